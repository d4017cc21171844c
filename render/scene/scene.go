package scene

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/bake"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/particle"
)

// Scene is what one frame shows. Keep one, and call Begin each frame. Once its
// lists have grown it allocates nothing. It is not safe for concurrent use.
type Scene struct {
	// Look lasts from frame to frame. New gives it values that suit most levels.
	Look Look

	sealed
	stage   *Stage
	view    view
	seconds float64
	cluster level.Cluster
	objects []Object
	decals  []Decal
	effects draw.Effects

	// The rest is remade by gather.
	list         draw.List
	possible     []*face // by the visibility sets
	possibleFrom level.Cluster
	shown        []*face // the opaque ones in view
	counts       []int32
	offsets      []uintptr
	clusters     []level.Cluster
	moverLooks   []draw.Mover // by index; apart, as cgo takes only memory that holds no pointers
	shownMovers  []shownMover
	placed       []placed
	meshes       map[*draw.Mesh]int // numbered as they come
	painted      []paintedDecal
	rivals       []*Decal
	sorted       []sortedSprite
	polygons     [2][]draw.DecalVertex
}

// sealed is for package render.
type sealed = seal.Box[func(image.Point, draw.Detail) *draw.List]

// New returns an empty scene on a stage. With no stage, objects are lit as in a studio.
func New(stage *Stage) *Scene {
	s := &Scene{
		Look:  Look{Exposure: 1, Tint: mgl32.Vec3{1, 1, 1}, Saturation: 1, Contrast: 0.15, Vignette: 0.25, Bloom: 1},
		stage: stage, possibleFrom: math.MinInt32, meshes: map[*draw.Mesh]int{},
	}
	if stage != nil {
		s.effects.Poses = make([]level.Pose, len(stage.movers))
		s.moverLooks = make([]draw.Mover, len(stage.movers))
	}
	s.sealed = seal.In(s.gather)
	s.Begin(Camera{}, 0)
	return s
}

// Begin empties the scene for a new frame. The seconds, from any start, drive
// what moves by itself, such as creep and lightning.
func (s *Scene) Begin(camera Camera, seconds float64) {
	near := float32(0.1)
	if s.stage != nil {
		near = cmp.Or(s.stage.level.Bounds().Size().Len()/4096, near)
		s.cluster = s.stage.level.Cluster(camera.Position)
		copy(s.effects.Poses, s.stage.rest)
	}
	s.view, s.seconds = newView(camera, near), seconds
	s.objects, s.decals = s.objects[:0], s.decals[:0]
	s.effects = draw.Effects{Poses: s.effects.Poses, Sprites: s.effects.Sprites[:0], Lights: s.effects.Lights[:0], Marks: s.effects.Marks[:0]}
}

// Add adds an object.
func (s *Scene) Add(o Object) {
	if o.Model != nil && o.Fade < 1 && o.Unbuilt < 1 {
		s.objects = append(s.objects, o)
	}
}

// AddLight adds a light. Where there are more than the quality allows, those that show most count.
func (s *Scene) AddLight(l Light) {
	if l.Radius > 0 {
		s.effects.Lights = append(s.effects.Lights, draw.NewLight(l.Position, l.Radius, l.Color, cmp.Or(l.Intensity, 1)))
	}
}

// AddDecal adds a decal. Creep lies lowest, then blots, spots and rings.
func (s *Scene) AddDecal(d Decal) { s.decals = append(s.decals, d) }

// AddParticles adds all that is now alive in a system. It also tells the
// system where the movers are, so call [Scene.PlaceMover] first.
func (s *Scene) AddParticles(system *particle.System) { seal.Open(system)(&s.effects) }

// clockWrap keeps the shaders' time precise in a float32.
const clockWrap = 3600

// gather culls and sorts the frame for a picture of some size. The result
// is valid until the next call.
func (s *Scene) gather(size image.Point, detail draw.Detail) *draw.List {
	look := &s.Look
	s.list.View = draw.View{
		ViewProjection: s.view.frame(size), Eye: s.view.eye, Time: float32(math.Mod(s.seconds, clockWrap)),
		Fog: draw.Linear(look.Fog).Vec4(0), Grade: draw.Linear(look.Tint).Mul(look.Exposure).Vec4(look.Saturation),
		Contrast: look.Contrast, Vignette: look.Vignette, Bloom: look.Bloom,
	}
	if look.FogDistance > 0 {
		s.list.Fog[3] = 1 / look.FogDistance
	}
	if s.list.Background = look.Background; s.stage != nil {
		s.list.Level = &s.stage.mesh
	}
	s.painted = s.painted[:0]
	for _, d := range s.decals {
		s.paint(d)
	}
	for _, m := range s.effects.Marks {
		s.paintOn(Decal{Position: m.Position, Radius: m.Radius, Color: m.Color, Glow: m.Glow}, m.On)
	}
	s.gatherSurfaces()
	s.gatherMovers()
	s.gatherObjects(detail)
	s.gatherDecals()
	s.gatherSprites(detail.SpriteLayers * float32(size.X*size.Y))
	s.gatherLights(detail.Lights)
	return &s.list
}

// sees reports whether any of a ball may show.
func (s *Scene) sees(center mgl32.Vec3, radius float32) bool {
	if !s.view.seesBall(center, radius) {
		return false
	}
	if s.stage == nil || s.stage.level.Sees(s.cluster, s.stage.level.Cluster(center)) {
		return true
	}
	s.clusters = s.stage.level.AppendClusters(s.clusters[:0], level.BoxAround(center).Grow(radius))
	return bake.SeesAny(s.stage.level, s.cluster, s.clusters)
}

func (s *Scene) gatherLights(most int) {
	lights := s.list.Lights[:0]
	for _, l := range s.effects.Lights {
		l.Rank = draw.Luma(l.Color) / (1 + l.Position.Sub(s.view.eye).LenSqr()*l.Falloff)
		if l.Rank > 1e-3 && s.sees(l.Position, 0.85/draw.Sqrt(l.Falloff)) {
			lights = append(lights, l)
		}
	}
	slices.SortStableFunc(lights, func(a, b draw.Light) int { return cmp.Compare(b.Rank, a.Rank) })
	if len(lights) > most {
		// The weakest fade out before they are dropped, so that none pops.
		for i := range lights[:most] {
			lights[i].Color = lights[i].Color.Mul(mgl32.Clamp(0.3+3*(1-lights[most].Rank/lights[i].Rank), 0, 1))
		}
		lights = lights[:most]
	}
	s.list.Lights = lights
}
