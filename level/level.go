package level

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Source is what a level is made of. Only Brushes is needed.
type Source struct {
	Name    string
	Gravity float32    // in units per second squared; 0 leaves it to the game
	Ambient mgl32.Vec3 // the light that reaches everywhere

	Brushes   []Brush
	Materials []Material // if empty, one plain material
	Triggers  []Trigger
	Movers    []Mover
	Entities  []Entity
	Lights    []Light
	Surfaces  []Surface // drawn as well as the brushes that are not Hidden
	Lightmaps []*image.RGBA

	// Visibility, if nil, is computed from the brushes.
	Visibility *Visibility

	// Warnings is what a reader left out of its file, for [Level.Warnings].
	Warnings []string
}

// Level is a world's geometry. It never changes, and any number of
// goroutines may use it at once. The slices and pointers that its methods
// return are its own: read them only.
type Level struct {
	source     Source
	materials  []Material
	triggers   []Trigger
	movers     []Mover
	surfaces   []Surface
	visibility *Visibility

	world        tree
	volumes      tree    // the triggers' brushes
	volumeOwners []int32 // the trigger of each hull in volumes
	bounds       Box
	skin         float32
}

// New checks a source and builds a level of it. The level keeps what the
// source points to, so the caller must not change that afterwards.
func New(source Source) (*Level, error) {
	l := &Level{
		source:     source,
		materials:  source.Materials,
		triggers:   slices.Clone(source.Triggers),
		movers:     slices.Clone(source.Movers),
		surfaces:   slices.Clone(source.Surfaces),
		visibility: source.Visibility,
	}
	if len(l.materials) == 0 {
		l.materials = []Material{plainMaterial}
	}
	for _, step := range []func() error{l.checkSize, l.buildWorld, l.buildTriggers, l.buildMovers, l.buildSurfaces, l.buildVisibility} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	l.source.Brushes = nil
	return l, nil
}

var plainMaterial = Material{Name: "plain", Color: mgl32.Vec3{0.5, 0.5, 0.5}}

// Name returns the level's title, which may be empty.
func (l *Level) Name() string { return l.source.Name }

// Gravity returns the gravity that the map was made for, or 0 if it does not say.
func (l *Level) Gravity() float32 { return l.source.Gravity }

// Ambient returns the light that reaches everywhere.
func (l *Level) Ambient() mgl32.Vec3 { return l.source.Ambient }

// Bounds returns the box around all brushes but those of triggers.
func (l *Level) Bounds() Box { return l.bounds }

// Skin returns the gap that a trace leaves between a body and what it hits:
// about two millionths of the level's largest coordinate, in any unit.
func (l *Level) Skin() float32 { return l.skin }

// Materials returns the materials that sides and surfaces refer to.
func (l *Level) Materials() []Material { return l.materials }

// Entities returns the map's entities, in its order.
func (l *Level) Entities() []Entity { return l.source.Entities }

// Triggers returns the map's triggers, in its order.
func (l *Level) Triggers() []Trigger { return l.triggers }

// Lights returns the lights that are not baked into lightmaps.
func (l *Level) Lights() []Light { return l.source.Lights }

// Surfaces returns everything that there is to draw.
func (l *Level) Surfaces() []Surface { return l.surfaces }

// Lightmaps returns the baked light that surfaces refer to.
func (l *Level) Lightmaps() []*image.RGBA { return l.source.Lightmaps }

// Warnings returns a line for each sort of thing in the map that was left out
// or changed, such as a Quake 3 map's flares. Show them to whoever chose the map.
func (l *Level) Warnings() []string { return l.source.Warnings }

// checkSize refuses an oversized source before any work is spent on it.
func (l *Level) checkSize() error {
	count, work := 0, 0.0
	add := func(brushes []Brush) {
		count += len(brushes)
		for _, b := range brushes {
			sides := float64(min(len(b.Sides), MaxSides))
			work += float64(sides * sides * sides)
		}
	}
	add(l.source.Brushes)
	for _, t := range l.triggers {
		add(t.Brushes)
	}
	for i := range l.movers {
		add(l.movers[i].Brushes)
	}
	if len(l.movers) > MaxMovers {
		return fmt.Errorf("the level has %d movers; the limit is %d", len(l.movers), MaxMovers)
	}
	if count > MaxBrushes {
		return fmt.Errorf("the level has %d brushes; the limit is %d", count, MaxBrushes)
	}
	if work > maxBrushWork {
		return fmt.Errorf("the level has too many brushes with many sides: their sides cubed add up to %.0f; the limit is %d", work, maxBrushWork)
	}
	return nil
}

func (l *Level) buildWorld() error {
	hulls, err := l.hulls(l.source.Brushes, func(b Brush, h *hull, edges []edge) {
		if !b.Hidden {
			l.surfaces = appendSurfaces(l.surfaces, b, edges, 2*h.bounds.magnitude()*skinShare, l.materials)
		}
	})
	if err != nil {
		return err
	}
	l.bounds = boundsOf(hulls)
	footprint := func(b Box) float64 { return float64(b.Size().X()) * float64(b.Size().Y()) }
	var covered float64
	for i := range hulls {
		covered += float64(footprint(hulls[i].bounds))
	}
	if layers := covered / footprint(l.bounds); layers > MaxLayers {
		return fmt.Errorf("the level's brushes lie %.0f deep on average; the limit is %d", layers, MaxLayers)
	}
	l.world = newTree(slices.DeleteFunc(hulls, func(h hull) bool { return h.contents == 0 }))
	l.skin = l.bounds.magnitude() * skinShare
	return nil
}

func (l *Level) buildTriggers() error {
	var all []hull
	for i := range l.triggers {
		t := &l.triggers[i]
		hulls, err := l.hulls(t.Brushes, func(_ Brush, h *hull, _ []edge) {
			h.contents = ^Contents(0)
			l.volumeOwners = append(l.volumeOwners, int32(i))
		})
		if err == nil && !inRange(t.Target[:]...) {
			err = fmt.Errorf("its target %v is out of range", t.Target)
		}
		if err != nil {
			return fmt.Errorf("trigger %d: %w", i, err)
		}
		t.Bounds = boundsOf(hulls)
		all = append(all, hulls...)
	}
	l.volumes = newTree(all)
	if l.skin == 0 {
		l.skin = boundsOf(all).magnitude() * skinShare
	}
	return nil
}

// hulls makes a hull of each brush that is not empty, and shows it to made.
func (l *Level) hulls(brushes []Brush, made func(Brush, *hull, []edge)) ([]hull, error) {
	hulls := make([]hull, 0, len(brushes))
	var edges []edge
	for i, b := range brushes {
		err := l.checkSides(b.Sides)
		if err == nil {
			edges, err = appendEdges(edges[:0], b.Sides)
		}
		if err != nil {
			return nil, fmt.Errorf("brush %d: %w", i, err)
		}
		if len(edges) > 0 {
			hulls = append(hulls, newHull(b, edges))
			made(b, &hulls[len(hulls)-1], edges)
		}
	}
	return hulls, nil
}

func boundsOf(hulls []hull) Box {
	if len(hulls) == 0 {
		return Box{}
	}
	bounds := hulls[0].bounds
	for i := range hulls {
		bounds = bounds.Union(hulls[i].bounds)
	}
	return bounds
}

func (l *Level) checkSides(sides []Side) error {
	if len(sides) > MaxSides {
		return fmt.Errorf("it has %d sides; the limit is %d", len(sides), MaxSides)
	}
	for i, s := range sides {
		switch {
		case !(abs(detmath.Len(s.Normal)-1) < 1e-3):
			return fmt.Errorf("side %d: its normal %v does not have length 1", i, s.Normal)
		case !inRange(s.Distance):
			return fmt.Errorf("side %d: its distance %v is out of range", i, s.Distance)
		case s.Material < 0 || s.Material >= len(l.materials):
			return fmt.Errorf("side %d: there is no material %d", i, s.Material)
		}
	}
	return nil
}

func (l *Level) buildSurfaces() error { return l.boundSurfaces(l.surfaces) }

func (l *Level) boundSurfaces(surfaces []Surface) error {
	for i := range surfaces {
		s := &surfaces[i]
		if err := l.checkSurface(s); err != nil {
			return fmt.Errorf("surface %d: %w", i, err)
		}
		s.Bounds = BoxAround(s.Vertices[0].Position)
		for _, v := range s.Vertices {
			s.Bounds = s.Bounds.Union(BoxAround(v.Position))
		}
		if !inRange(s.Bounds.magnitude()) {
			return fmt.Errorf("surface %d: a vertex is out of range", i)
		}
	}
	return nil
}

func (l *Level) checkSurface(s *Surface) error {
	switch {
	case s.Material < 0 || s.Material >= len(l.materials):
		return fmt.Errorf("there is no material %d", s.Material)
	case s.Lightmap < NoLightmap || s.Lightmap >= len(l.source.Lightmaps):
		return fmt.Errorf("there is no lightmap %d", s.Lightmap)
	case len(s.Indices) == 0 || len(s.Indices)%3 != 0:
		return errors.New("its indices do not make whole triangles")
	case int64(slices.Max(s.Indices)) >= int64(len(s.Vertices)):
		return fmt.Errorf("there is no vertex %d", slices.Max(s.Indices))
	}
	return nil
}
