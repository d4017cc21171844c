package nav

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

const (
	leaf    = "kind: door, name: gate, min: [390u, 60u, 0], max: [410u, 140u, 70u], "
	button  = "{kind: button, min: [200u, 0, 20u], max: [232u, 8u, 52u], move: -y, activates: gate}"
	slab    = "name: gate, min: [300u, 50u, 0], max: [400u, 150u, 8u], move: [0, 0, 292u], time: 1s, damage: 50, "
	deck    = "min: [200u, 50u, 190u], max: [300u, 150u, 200u], "
	onlyBy  = "activation: [], "
	ravine  = hall + "boxes: [{min: [0, 0, 0], max: [200u, 200u, 200u]}, {min: [600u, 0, 0], max: [800u, 200u, 200u]}]\n"
	noWay   = ""
	noClaim = "-"
)

var (
	doorway = door("60u", "140u") + "\n"
	cliff   = ledge("300u")
)

func ends(perMetre float32) (from, to vec) {
	return vec{80, 100, 550}.Mul(perMetre / 32), vec{720, 100, 550}.Mul(perMetre / 32)
}

// stepsOf names a path's moves, and where it starts a mover.
func stepsOf(path []Waypoint) string {
	var steps []string
	for _, w := range path {
		if w.guard == pressing || w.Trigger != nil && w.Trigger.Kind == level.Volume {
			steps = append(steps, "press")
		} else {
			steps = append(steps, w.Move.String())
		}
	}
	return strings.Join(slices.Compact(steps), " ")
}

func TestCoursesWithMovers(t *testing.T) {
	for i, c := range []struct {
		name, text, there, back string
		needsTelling            bool
	}{
		{name: "door", text: doorway + "movers: [{" + leaf + "}]", there: "walk", back: "walk"},
		{name: "slow door", text: doorway + "movers: [{" + leaf + "time: 5s}]", there: "walk", back: "walk"},
		{name: "door by touch", text: doorway + "movers: [{" + leaf + "activation: touch, time: 2s}]", there: "walk", back: "walk"},
		{name: "sinking door", text: doorway + "movers: [{" + leaf + "activation: touch, move: [0, 0, -69u]}]", there: "walk", back: "walk"},
		{name: "swinging door", text: doorway + "movers: [{" + leaf + "pivot: [400u, 60u, 0], turn: 90, time: 2s, reach: 200u}]", there: "walk", back: "walk"},
		{name: "door to be shot", text: doorway + "movers: [{" + leaf + "activation: damage}]"},
		{name: "dead door", text: doorway + "movers: [{" + leaf + onlyBy + "}]"},
		{name: "button", text: doorway + "movers: [{" + leaf + onlyBy + "time: 2s}, " + button + "]", there: "walk press walk"},
		{name: "button and crusher", text: doorway + "movers: [{" + leaf + onlyBy + "blocked: crush, time: 2s}, " + button + "]", there: "walk press walk"},
		{name: "button too far", text: doorway + "movers: [{" + leaf + onlyBy + "time: 100ms, stay: 200ms}, " + button + "]"},
		{name: "button too high", text: doorway + "movers: [{" + leaf + onlyBy + "}, {kind: button, min: [200u, 0, 200u], max: [232u, 8u, 232u], move: -y, activates: gate}]"},
		{name: "floor button", text: doorway + "movers: [{" + leaf + onlyBy + "}, {kind: button, min: [200u, 0, 0], max: [260u, 50u, 6u], move: -z, activates: gate}]", there: "walk press walk"},
		{name: "tight door by button", text: door("41u", "73u") + "\nmovers: [{kind: door, name: gate, min: [390u, 41u, 0], max: [410u, 73u, 70u], activation: []}, " + button + "]", there: "walk press walk"},
		{name: "two leaves", there: "walk press walk", text: doorway + `movers:
- {kind: door, name: a, min: [390u, 60u, 0], max: [410u, 100u, 70u], move: -y, activation: []}
- {kind: door, name: b, min: [390u, 100u, 0], max: [410u, 140u, 70u], move: +y, activation: []}
- {kind: button, min: [200u, 0, 20u], max: [232u, 8u, 52u], move: -y, activates: [a, b]}`},
		{name: "volume", text: doorway + "movers: [{" + leaf + onlyBy + "}]\ntriggers: [{min: [384u, 60u, 0], max: [416u, 140u, 70u], activates: gate}]", there: "walk press walk", back: "walk press walk"},
		{name: "resting bridge", text: ravine + "movers: [{kind: door, min: [200u, 50u, 190u], max: [600u, 150u, 200u], move: -x, activation: damage}]", there: "walk", back: "walk"},
		{name: "bridge by button", there: "walk press walk", needsTelling: true, text: ravine + `movers:
- {kind: door, name: gate, min: [200u, 50u, 0], max: [600u, 150u, 10u], move: [0, 0, 190u], time: 2s, stay: 4s, activation: []}
- {kind: button, min: [100u, 0, 220u], max: [132u, 8u, 252u], move: -y, activates: gate}`},
		{name: "lift", text: cliff + "movers: [{kind: lift, " + slab + "}]", there: "walk ride walk", back: "walk drop walk"},
		{name: "door as a lift", text: cliff + "movers: [{kind: door, " + slab + onlyBy + "}]\ntriggers: [{min: [342u, 92u, 8u], max: [358u, 108u, 16u], activates: gate}]", there: "walk press ride walk", back: "walk drop walk"},
		{name: "lift with a button", text: cliff + "movers: [{kind: lift, " + slab + onlyBy + "}, {kind: button, min: [330u, 150u, 20u], max: [362u, 158u, 52u], move: +y, activates: gate}]", there: "walk press ride walk", back: "walk drop walk"},
		{name: "lift that is called down", there: "walk press walk ride walk", back: noClaim, needsTelling: true, text: cliff +
			"movers: [{kind: lift, name: gate, min: [300u, 50u, 292u], max: [400u, 150u, 300u], move: [0, 0, -292u], time: 2s, activation: []}, " + button + "]"},
		{name: "lift into a roof", text: hall + "boxes: [{min: [400u, 0, 0], max: [800u, 200u, 300u]}, {min: [280u, 0, 320u], max: [420u, 200u, 600u]}]\nmovers: [{kind: lift, " + slab + "}]"},
		{name: "ferry", text: ravine + "movers: [{kind: train, " + deck + "path: [[0, 0, 0], [300u, 0, 0]], wait: 1s, time: 2s}]", there: "walk ride walk", back: "walk ride walk", needsTelling: true},
		{name: "bobbing ferry", text: ravine + "movers: [{kind: bobbing, min: [350u, 50u, 190u], max: [450u, 150u, 200u], move: [150u, 0, 0], period: 8s}]", there: "walk ride walk", back: "walk ride walk", needsTelling: true},
		{name: "train that never stops", text: ravine + "movers: [{kind: train, min: [200u, 50u, 190u], max: [600u, 150u, 200u], path: [[0, 0, 0], [0, 0, 200u]], time: 1s}]"},
		{name: "swaying bridge", text: ravine + "movers: [{kind: bobbing, min: [200u, 50u, 190u], max: [600u, 150u, 200u], move: [0, 0, 4u]}]", there: "walk", back: "walk"},
		{name: "round a crusher", text: hall + "movers: [{kind: bobbing, min: [300u, 0, 100u], max: [500u, 130u, 200u], move: [0, 0, 100u], period: 500ms, blocked: crush}]", there: "walk", back: "walk"},
		{name: "round a fan", text: hall + "movers: [{kind: rotating, min: [340u, 55u, 0], max: [460u, 65u, 60u], spin: 200, damage: 100}]", there: "walk", back: "walk"},
	} {
		t.Run(c.name, func(t *testing.T) {
			// Every other course is tried in metres too.
			for _, perMetre := range []float32{32, 1}[:1+i%2] {
				g := course(t, c.text, perMetre, soldier(perMetre))
				from, to := ends(perMetre)
				for _, want := range []string{c.there, c.back} {
					if want != noClaim {
						checkCourse(t, g, from, to, want, true)
					}
					if want != noClaim && !c.needsTelling && perMetre == 32 {
						checkCourse(t, g, from, to, want, false)
					}
					from, to = to, from
				}
			}
		})
	}
}

func checkCourse(t *testing.T, g *Graph, from, to vec, want string, told bool) {
	t.Helper()
	w := newWalker(t, g, from)
	if !told {
		w.movers = nil
	}
	path, ok := g.PathAmong(w.movers, from, to)
	if got := stepsOf(path); got != want || ok != (want != noWay) {
		t.Errorf("from %v, told %v: steps %q, want %q", from, told, got, want)
	} else if ok {
		if err := w.follow(path); err != nil || apart(w.position(), to) > 2*g.body.Spacing {
			t.Errorf("from %v, told %v: ended at %v: %v", from, told, w.position(), err)
		}
	}
}

// activate starts one of the level's movers, as another body would.
func (w *walker) activate(mover int) {
	components.SendActivate(w.world, components.SpaceOf(w.world).Mover(mover), &components.Activate{})
}

func (w *walker) mustTravel(t *testing.T, to vec, want string) {
	t.Helper()
	path, _ := w.graph.PathAmong(w.movers, w.position(), to)
	if got := stepsOf(path); got != want {
		t.Fatalf("from %v: steps %q, want %q", w.position(), got, want)
	}
	if err := w.follow(path); err != nil {
		t.Fatal(err)
	}
}

func TestALiftThatLeavesIsAwaitedClearOfItsShaft(t *testing.T) {
	g := course(t, cliff+"movers: [{kind: lift, "+slab+"blocked: crush}]", 32, soldier(32))
	from, to := ends(32)
	waits := 0
	for delay := range 8 { // up to when the body is aboard
		w := newWalker(t, g, from)
		path, _ := g.Path(from, to)
		w.start(path)
		w.run(ecs.Duration(delay) * 100 * ecs.Millisecond)
		w.activate(0)
		for range 100 {
			w.world.Step()
			if w.last.Status == Lost {
				path, _ = g.PathAmong(w.movers, w.position(), to)
				w.start(path)
			}
		}
		if w.last.Status != Arrived || w.isHurt() || w.position().Z() < 300 {
			t.Errorf("it left after %d ticks: the body is at %v, %+v, hurt: %v", delay, w.position(), w.last, w.isHurt())
		}
		if w.waited > 3 {
			waits++
		}
	}
	if waits < 4 {
		t.Errorf("the body waited for it only %d times", waits)
	}
}

func TestABodyThatIsCrowdedUnderALintelGetsOffTheLift(t *testing.T) {
	g := course(t, hall+`boxes: [{min: [400u, 0, 0], max: [800u, 200u, 300u]}, {min: [280u, 0, 100u], max: [300u, 200u, 400u]}]
movers: [{kind: lift, name: gate, min: [300u, 0, 0], max: [400u, 200u, 8u], move: [0, 0, 292u], time: 1s}]`, 32, soldier(32))
	from, to := vec{80, 100, 30}, vec{720, 100, 550}
	w := newWalker(t, g, from)
	crowd := components.BodyValues{Min: ecs.Some(vec{-35, -99, 0}), Max: ecs.Some(vec{35, 99, 60})}
	if _, err := w.world.Spawn(ecs.NoKind, components.At(vec{360, 100, 8.1}), crowd.Apply); err != nil {
		t.Fatal(err)
	}
	path, _ := g.Path(from, to)
	w.start(path)
	w.run(4 * ecs.Second)
	if w.last.Status != Lost || w.position().X() > 285 {
		t.Errorf("at %v: %+v", w.position(), w.last)
	}
}

func TestPathsStartOnAndUnderALift(t *testing.T) {
	g := course(t, cliff+"movers: [{kind: lift, "+slab+"blocked: crush}]", 32, soldier(32))
	_, to := ends(32)
	w := newWalker(t, g, vec{350, 100, 100})
	w.run(500 * ecs.Millisecond)
	w.mustTravel(t, to, "ride walk")

	w = newWalker(t, g, vec{350, 100, 100})
	w.run(2 * ecs.Second)
	w.mustTravel(t, to, "walk")

	w = newWalker(t, g, vec{80, 100, 100})
	w.activate(0)
	w.run(2 * ecs.Second)
	ecs.Get[components.Transform](w.world, w.entity).Position = vec{350, 100, 24.1}
	w.mustTravel(t, to, "walk ride walk")
}

func TestPathsKnowWhatHasBeenStarted(t *testing.T) {
	from, to := ends(32)
	w := newWalker(t, course(t, doorway+"movers: [{"+leaf+onlyBy+"stay: 5s}, "+button+"]", 32, soldier(32)), from)
	w.activate(0)
	w.run(ecs.Second)
	w.mustTravel(t, to, "walk")

	w = newWalker(t, course(t, cliff+"movers: [{kind: lift, "+slab+"stay: forever}]", 32, soldier(32)), from)
	w.activate(0)
	w.run(2 * ecs.Second)
	if path, ok := w.graph.PathAmong(w.movers, from, to); ok {
		t.Error("a path takes a lift that has gone for good:", stepsOf(path))
	}
}

func TestAFollowerGivesUpOnWhatNeverComes(t *testing.T) {
	from, to := ends(32)
	g := course(t, cliff+"movers: [{kind: lift, "+slab+"}]", 32, soldier(32))
	w := newWalker(t, g, from)
	path, _ := g.Path(from, to)
	w.start(path)
	for range 100 {
		w.activate(0)
		w.world.Step()
	}
	if w.last.Status != Lost || w.waited < 4 || w.position().X() > 285 {
		t.Errorf("at %v after a wait of %v s: %+v", w.position(), w.waited, w.last)
	}
}

func TestMoversAreNoPlaceToStop(t *testing.T) {
	g := course(t, cliff+"movers: [{kind: lift, "+slab+"}]", 32, soldier(32))
	shaft := level.Box{Min: vec{300, 50, 0}, Max: vec{400, 150, 299}}
	path, _ := g.Path(vec{80, 100, 30}, vec{350, 100, 40})
	spots := []vec{path[len(path)-1].Position}
	for i := range g.Places() {
		spots = append(spots, g.Place(i))
	}
	for _, p := range spots {
		if g.body.Box.Translate(p).Overlaps(shaft) {
			t.Fatalf("%v is in the shaft", p)
		}
	}
	if g.Straight(vec{80, 100, 24}, vec{350, 100, 32}) {
		t.Error("a straight walk goes onto the lift")
	}
	for keys, want := range map[string]bool{"": true, "activation: damage": false} {
		if got := course(t, doorway+"movers: [{"+leaf+keys+"}]", 32, soldier(32)).Straight(vec{80, 100, 24}, vec{720, 100, 24}); got != want {
			t.Errorf("a straight walk through a door with %q: %v", keys, got)
		}
	}
}

func TestABodyThatCannotActivate(t *testing.T) {
	body := soldier(32)
	body.CannotActivate = true
	for _, text := range []string{
		doorway + "movers: [{" + leaf + "}]",
		doorway + "movers: [{" + leaf + onlyBy + "}, " + button + "]",
		cliff + "movers: [{kind: lift, " + slab + "}]",
	} {
		if path, ok := course(t, text, 32, body).Path(ends(32)); ok {
			t.Errorf("it goes %q in %s", stepsOf(path), text)
		}
	}
}

func TestSteeringAmongMoversDoesNotAllocate(t *testing.T) {
	from, to := ends(32)
	w := newWalker(t, course(t, cliff+"movers: [{kind: lift, "+slab+"}]", 32, soldier(32)), from)
	path, _ := w.graph.Path(from, to)
	for w.start(path); w.last.Status == Moving; w.world.Step() {
		memory, last := w.memory, w.last
		if n := testing.AllocsPerRun(1, func() { w.steer() }); n != 0 {
			t.Fatalf("%v allocations at %v", n, w.position())
		}
		w.memory, w.last = memory, last
	}
}

func TestTooMuchWorkOnMoversIsRefused(t *testing.T) {
	source := level.Source{Brushes: []level.Brush{level.BoxBrush(level.Box{Max: vec{200, 200, 10}}, level.Solid, 0)}}
	for i := range level.MaxMovers {
		source.Movers = append(source.Movers, level.Mover{
			Activation: level.ByTouch, Activates: []int{(i + 1) % level.MaxMovers}, Route: []level.Waypoint{{Travel: time.Second}, {}},
		})
	}
	l, err := level.New(source)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Build(l, soldier(32)); err == nil || !strings.Contains(err.Error(), "movers need more than the limit") {
		t.Error(err)
	}
}
