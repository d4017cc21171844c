package nav

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

var lengthPattern = regexp.MustCompile(`\b[0-9]+u\b`)

// course builds a graph for a map whose lengths, such as 32u, are in Quake's unit.
func course(t testing.TB, text string, perMetre float32, body Body) *Graph {
	t.Helper()
	text = lengthPattern.ReplaceAllStringFunc(text, func(length string) string {
		value, _ := strconv.Atoi(strings.TrimSuffix(length, "u"))
		return strconv.FormatFloat(float64(float32(value)*perMetre/32), 'f', -1, 32)
	})
	l, err := level.Parse("course.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return mustBuild(t, l, body)
}

func mustBuild(t testing.TB, l *level.Level, body Body) *Graph {
	t.Helper()
	g, err := Build(l, body)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func movesOf(path []Waypoint) string {
	var moves []string
	for _, w := range path {
		moves = append(moves, w.Move.String())
	}
	return strings.Join(slices.Compact(moves), " ")
}

const hall = "rooms: [{min: [0, 0, 0], max: [800u, 200u, 600u]}]\n"

// ledge fills the far half of the hall to a height.
func ledge(height string) string {
	return hall + "boxes: [{min: [400u, 0, 0], max: [800u, 200u, " + height + "]}]\n"
}

func door(low, high string) string {
	return `rooms:
- {min: [0, 0, 0], max: [380u, 200u, 600u]}
- {min: [380u, ` + low + `, 0], max: [420u, ` + high + `, 70u]}
- {min: [420u, 0, 0], max: [800u, 200u, 600u]}`
}

func pit(end string) string {
	return hall + "boxes: [{min: [0, 0, 0], max: [300u, 200u, 200u]}, {min: [" + end + ", 0, 0], max: [800u, 200u, 200u]}]"
}

func TestCourses(t *testing.T) {
	for _, c := range []struct{ name, text, there, back string }{
		{"flat", hall, "walk", "walk"},
		{"step", ledge("18u"), "walk", "walk"},
		{"low ledge", ledge("36u"), "walk jump walk", "walk drop walk"},
		{"high ledge", ledge("60u"), noWay, "walk drop walk"},
		{"cliff", ledge("450u"), noWay, noWay},
		{"ramp", ledge("200u") + "ramps: [{min: [190u, 0, 0], max: [400u, 200u, 200u], rises: +x}]", "walk", "walk"},
		{"steep ramp", ledge("200u") + "ramps: [{min: [290u, 0, 0], max: [400u, 200u, 200u], rises: +x}]", noWay, "walk drop walk"},
		{"stairs", ledge("192u") + "stairs: [{min: [208u, 0, 0], max: [400u, 200u, 192u], rises: +x, steps: 12}]", "walk", "walk"},
		{"tight door", door("41u", "73u"), "walk", "walk"},
		{"another tight door", door("48u", "80u"), "walk", "walk"},
		{"slit", door("41u", "69u"), noWay, noWay},
		{"low beam", hall + "boxes: [{min: [380u, 0, 50u], max: [420u, 200u, 600u]}]", noWay, noWay},
		{"gap", pit("420u"), "walk jump walk", "walk jump walk"},
		{"chasm", pit("600u"), noWay, noWay},
		{"pad", ledge("200u") + "triggers: [{min: [200u, 80u, 0], max: [240u, 120u, 8u], launchTo: [400u, 100u, 300u]}]", "walk launch walk", "walk drop walk"},
		{"upright pad", ledge("200u") + "triggers: [{min: [340u, 80u, 0], max: [380u, 120u, 8u], launchTo: [360u, 100u, 260u]}]", "walk launch walk", "walk drop walk"},
		{"teleporter", door("0", "9u") + "\ntriggers: [{min: [300u, 0, 0], max: [340u, 40u, 60u], teleportTo: [500u, 100u, 40u]}]", "walk teleport walk", noWay},
		{"round lava", hall + "boxes: [{min: [200u, 60u, 0], max: [600u, 200u, 4u], contents: lava}]", "walk", "walk"},
		{"lava", hall + "boxes: [{min: [200u, 0, 0], max: [600u, 200u, 4u], contents: lava}]", noWay, noWay},
		{"round a hurt volume", hall + "triggers: [{min: [300u, 0, 0], max: [500u, 140u, 600u], damage: 1}]", "walk", "walk"},
	} {
		for _, perMetre := range []float32{32, 1} {
			g := course(t, c.text, perMetre, soldier(perMetre))
			from, to := vec{80, 100, 550}.Mul(perMetre/32), vec{720, 100, 550}.Mul(perMetre/32)
			for _, want := range []string{c.there, c.back} {
				path, ok := g.Path(from, to)
				if got := movesOf(path); got != want || ok != (want != noWay) {
					t.Errorf("%s, %v per metre, from %v: moves %q, want %q", c.name, perMetre, from, got, want)
				} else if ok {
					r := runner{level: g.level, body: g.body, Motion: Motion{Position: g.settle(from)}}
					if err := r.follow(g, path); err != nil || apart(r.Position, to) > 2*g.body.Spacing {
						t.Errorf("%s, %v per metre, from %v: ended at %v: %v", c.name, perMetre, from, r.Position, err)
					}
				}
				from, to = to, from
			}
		}
	}
}

func TestTheBodyDecides(t *testing.T) {
	tiny, grounded, wheeled := soldier(32), soldier(32), soldier(32)
	tiny.Box = level.Box{}.Grow(10)
	grounded.JumpSpeed = 0
	wheeled.JumpSpeed, wheeled.StepHeight = 0, 0
	for name, c := range map[string]struct {
		text string
		body Body
		want bool
	}{
		"a small body fits a slit":     {door("41u", "69u"), tiny, true},
		"without a jump, no ledge":     {ledge("36u"), grounded, false},
		"without a step, no kerb":      {ledge("4u"), wheeled, false},
		"without a step, still a ramp": {ledge("50u") + "ramps: [{min: [200u, 0, 0], max: [400u, 200u, 50u], rises: +x}]", wheeled, true},
	} {
		if _, ok := course(t, c.text, 32, c.body).Path(vec{80, 100, 300}, vec{720, 100, 300}); ok != c.want {
			t.Errorf("%s: found a path: %v", name, ok)
		}
	}
}

func TestPathsAreStraightRepeatableAndConcurrent(t *testing.T) {
	from, to := vec{60, 50, 30}, vec{700, 140, 30}
	want, _ := course(t, hall, 32, soldier(32)).Path(from, to)
	if len(want) != 2 {
		t.Errorf("an empty hall takes %d waypoints", len(want))
	}
	g := course(t, hall, 32, soldier(32))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got, _ := g.Path(from, to); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
	for _, nowhere := range []vec{{1e30, 0, 0}, {float32(math.NaN()), 0, 0}, {400, 100, -500}} {
		if path, ok := g.Path(from, nowhere); ok {
			t.Errorf("found %v to %v", path, nowhere)
		}
	}
}

func TestPlacesAreThoseAroundTheEntities(t *testing.T) {
	g := course(t, ledge("450u")+"entities: [{class: start, at: [600u, 100u, 500u]}]", 32, soldier(32))
	if g.Places() == 0 {
		t.Fatal("no places")
	}
	for i := range g.Places() {
		if p := g.Place(i); mgl32.Abs(p.Z()-474) > 0.1 {
			t.Fatalf("%v is not on the ledge", p)
		}
	}
}

func TestABlockedFollowerGivesUpWithoutAllocating(t *testing.T) {
	g := course(t, hall, 32, soldier(32))
	held := Motion{Position: g.settle(vec{80, 100, 30}), Grounded: true}
	path, _ := g.Path(held.Position, vec{720, 100, 30})
	f := g.Follow(path)
	first := f.Steer(held, stepSeconds)
	allocations := testing.AllocsPerRun(60, func() { f.Steer(held, stepSeconds) })
	if last := f.Steer(held, stepSeconds); first.Status != Moving || last.Status != Lost || allocations != 0 {
		t.Errorf("first %+v, last %+v, %v allocations", first, last, allocations)
	}
}

func TestBadBodiesAreRefused(t *testing.T) {
	l := course(t, hall, 32, soldier(32)).level
	for want, change := range map[string]func(*Body){
		"needs a width":           func(b *Body) { b.Box = level.Box{} },
		"needs a Gravity":         func(b *Body) { b.Gravity = 0 },
		"JumpSpeed is NaN":        func(b *Body) { b.JumpSpeed = float32(math.NaN()) },
		"MinNormalZ is above 1":   func(b *Body) { b.MinNormalZ = 45 },
		"more than the body's":    func(b *Body) { b.Spacing = 31 },
		"columns; the limit is 8": func(b *Body) { *b = soldier(0.1) },
	} {
		body := soldier(32)
		change(&body)
		if _, err := Build(l, body); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
