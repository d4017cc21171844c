package particle_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/particle"
)

type vec = mgl32.Vec3

func parse(t *testing.T, effect string) *particle.Effect {
	t.Helper()
	library, err := particle.Parse("e.yaml", []byte("effects: {e: "+effect+"}"))
	if err != nil {
		t.Fatal(err)
	}
	return library.Get("e")
}

func seen(s *particle.System) (out draw.Effects) {
	seal.Open(s)(&out)
	return out
}

func TestAParticlesLife(t *testing.T) {
	s := particle.NewSystem(nil)
	effect := parse(t, `{particles: {size: [2, 6], vary: 0, speed: 10, spread: 0, gravity: 8, delay: 500ms, life: 2s, color: ["#ff0000", "#0000ff"], blend: cover}}`)
	s.Burst(effect, particle.Source{Direction: vec{5, 0, 0}, Velocity: vec{0, 1, 0}, Scale: 2})
	if n := len(seen(s).Sprites); n != 0 {
		t.Error("it shows during its delay")
	}
	for range 150 {
		s.Step(0.01)
	}
	got := seen(s).Sprites[0]
	if got.Position.Sub(vec{20, 1, -8}).Len() > 0.2 || mgl32.Abs(got.Radius[0]-4) > 0.01 || got.Color[0].Sub(mgl32.Vec4{0.25, 0, 0.25, 0.5}).Len() > 0.01 {
		t.Errorf("halfway it is %+v", got)
	}
	if s.Step(1.1); s.Len() != 0 {
		t.Error("it outlives its life")
	}
}

func TestATrailTakesARangeOfLives(t *testing.T) {
	s := particle.NewSystem(nil)
	effect := parse(t, "{trail: {size: 1, life: [1s, 3s]}}")
	for range 1000 {
		s.Stream(effect, particle.Source{}, vec{1, 0, 0})
	}
	s.Step(2)
	if n := s.Len(); n < 450 || n > 550 {
		t.Errorf("%d of 1000 pieces last two seconds, want about half", n)
	}
}

func TestStreamsKeepTheirRateAtAnyFrameRate(t *testing.T) {
	effect := parse(t, "{particles: [{size: 1, rate: 400, life: 9s}, {size: 1, spacing: 0.5, life: 9s}], light: {radius: 5}}")
	for _, frames := range []int{10, 1000} {
		s := particle.NewSystem(nil)
		for range frames {
			s.Step(1 / float32(frames))
			s.Stream(effect, particle.Source{}, vec{300 / float32(frames), 0, 0})
		}
		if n, lights := s.Len(), len(seen(s).Lights); n < 930 || n > 1070 || lights != 1 {
			t.Errorf("%d frames make %d particles and %d lights, want about 1000 and 1", frames, n, lights)
		}
	}
}

func TestBouncesStayInTheLevel(t *testing.T) {
	l, _, _ := fixture.Load(t)
	s := particle.NewSystem(l)
	s.Burst(parse(t, "{particles: {count: 50, size: 1, speed: 90, gravity: 9, bounce: 0.8, life: 9s}}"), particle.Source{Position: vec{3, 3, 2}})
	for range 60 {
		s.Step(0.05)
	}
	for _, sprite := range seen(s).Sprites {
		if p := sprite.Position; min(p[0], p[1], p[2]) < 0 || p[0] > 12 || p[1] > 8 || p[2] > 4 {
			t.Errorf("one is at %v", p)
		}
	}
}

func TestTheNewReplacesTheOld(t *testing.T) {
	s, effect := particle.NewSystem(nil), parse(t, "{particles: {count: 50, size: 1}, light: {radius: 1}, mark: {radius: 1}}")
	for i := range 200 {
		s.Burst(effect, particle.Source{Position: vec{float32(i), 0, 0}})
	}
	s.Burst(nil, particle.Source{})
	all := seen(s)
	if len(all.Sprites) != particle.MaxParticles || len(all.Lights) != particle.MaxLights || len(all.Marks) != particle.MaxMarks {
		t.Fatalf("%d particles, %d lights and %d marks", len(all.Sprites), len(all.Lights), len(all.Marks))
	}
	for _, mark := range all.Marks {
		if mark.Position[0] < 200-particle.MaxMarks {
			t.Errorf("the old mark at %v is kept", mark.Position)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "e.yaml:1:1: the file has no effects",
		"effects: {e: {}}":                      "has nothing to see",
		"effects: {e: {particles: {count: 2}}}": `"size"`,
		"effects: {e: {particles: {size: 1, shape: smok}}}":      `did you mean "smoke"?`,
		"effects: {e: {particles: {size: 1, count: 5000}}}":      "1024",
		"effects: {e: {particles: {size: 1, life: 2}}}":          "e.yaml:1:42: ",
		"effects: {e: {particles: {size: 1, speed: [1, 2, 3]}}}": "from 1 to 2 items",
		"effects: {e: {trail: {size: 1, color: []}}}":            "expected a colour",
	} {
		if _, err := particle.Parse("e.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fixture.Effects)
	f.Fuzz(func(t *testing.T, text string) {
		library, err := particle.Parse("e.yaml", []byte(text))
		if err != nil {
			return
		}
		s := particle.NewSystem(nil)
		for _, e := range library.All() {
			s.Burst(e, particle.Source{})
			s.Step(0.1)
			s.Stream(e, particle.Source{}, vec{1, 0, 0})
		}
		for _, sprite := range seen(s).Sprites {
			if !(sprite.Position.Len()+sprite.Color[0].Len()+sprite.Radius[0] < 1e30) {
				t.Fatalf("got %+v", sprite)
			}
		}
	})
}
