package client

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/scene"
)

const portraitWidth, portraitHeight = 384, 288

//go:embed hangar.yaml
var hangarMap []byte

// bakeHangar makes the room behind the main menu.
func bakeHangar() (*scene.Stage, error) {
	l, err := level.Parse("hangar.yaml", hangarMap)
	if err != nil {
		return nil, err
	}
	return scene.NewStage(l, nil), nil
}

// studio shows models outside a match: behind the main menu, and as the menus' pictures.
type studio struct {
	art     *assets.Art
	display display
	stage   *scene.Scene
	clock   float64

	hangar   *task[*scene.Stage] // nil until it is wanted
	inHangar bool                // until then, the models stand in the dark

	portraits map[string]*image.NRGBA
	wanted    string // is painted at the end of the frame
}

func newStudio(art *assets.Art, d display) *studio {
	return &studio{art: art, display: d, stage: scene.New(nil), portraits: map[string]*image.NRGBA{}}
}

func facing(degrees float32) mgl32.Quat {
	return mgl32.QuatRotate(mgl32.DegToRad(degrees), mgl32.Vec3{0, 0, 1})
}

// followHangar has the hangar baked when the main menu first shows, if not before, and then moves into it.
func (a *app) followHangar() error {
	s := a.studio
	if s.hangar == nil && a.opening == nil && a.match == nil {
		s.hangar = begin(bakeHangar)
	}
	if s.inHangar || s.hangar == nil || !s.hangar.finished() {
		return nil
	}
	s.inHangar = true
	s.stage = scene.New(s.hangar.value)
	return s.hangar.err
}

// backdrop returns the scene behind the main menu.
func (s *studio) backdrop(seconds float32) *scene.Scene {
	s.clock += float64(seconds)
	s.stage.Look.Vignette = 0.6
	s.stage.Begin(scene.Camera{Position: mgl32.Vec3{-230, 52, 55}, Forward: mgl32.Vec3{1, 0, -0.06}, FOV: 42}, s.clock)
	s.stand("Tyrant", mgl32.Vec3{30, -30, 0}, 140)
	s.stand("Dretch", mgl32.Vec3{-40, -48, 0}, 130)
	s.stand("Battlesuit", mgl32.Vec3{-30, 56, 0}, -145)
	s.stage.AddDecal(scene.Decal{Position: mgl32.Vec3{70, -90, 0}, Radius: 150, Pattern: scene.Creep, Color: mgl32.Vec4{0.36, 0.42, 0.14, 1}, Glow: 0.25})
	s.stage.AddLight(scene.Light{Position: mgl32.Vec3{-60, 130, 70}, Color: mgl32.Vec3{0.3, 0.6, 1}, Radius: 260, Intensity: 2})
	s.stage.AddLight(scene.Light{Position: mgl32.Vec3{-40, -120, 90}, Color: mgl32.Vec3{1, 0.6, 0.2}, Radius: 260, Intensity: 2})
	return s.stage
}

func (s *studio) stand(kind string, at mgl32.Vec3, yaw float32) {
	if m := s.art.Look(kind).Model; m != nil {
		at[2] -= m.Bounds().Min.Z()
		o := scene.Object{Model: m, Position: at, Rotation: facing(yaw), Shadow: true}
		o.Pose.Time = s.clock
		s.stage.Add(o)
	}
}

// portrait returns the picture of a kind, or nil until it is painted.
func (s *studio) portrait(kind string) *image.NRGBA {
	picture, painted := s.portraits[kind]
	if !painted && s.wanted == "" {
		s.wanted = kind
	}
	return picture
}

// paint makes one portrait that was asked for, so that a menu opens without a stall.
func (s *studio) paint() {
	kind := s.wanted
	if s.wanted = ""; kind == "" {
		return
	}
	s.portraits[kind] = nil
	m := s.art.Look(kind).Model
	if m == nil {
		return
	}
	sitting, bounds := scene.New(nil), m.Bounds()
	sitting.Look.Vignette, sitting.Look.Bloom, sitting.Look.Exposure = 0, 0, 1.3
	size, toward := bounds.Size(), mgl32.Vec3{-0.62, -0.72, -0.3}
	across := 0.62*size.Y() + 0.72*size.X()
	sitting.Begin(scene.Camera{Position: bounds.Center().Sub(toward.Mul(3.1 * max(size.Z()+0.3*across, 0.7*across))), Forward: toward, FOV: 20}, 0)
	sitting.Add(scene.Object{Model: m})
	picture, err := s.display.Capture(sitting, nil, portraitWidth, portraitHeight)
	if err != nil { // the menu works without it
		return
	}
	for i := 0; i < len(picture.Pix); i += 4 {
		picture.Pix[i+3] = uint8(min(32*max(int(picture.Pix[i])+int(picture.Pix[i+1])+int(picture.Pix[i+2])-4, 0), 255))
	}
	s.portraits[kind] = picture
}
