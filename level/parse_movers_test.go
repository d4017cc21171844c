package level

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

const floorText = "boxes: [{min: [-9, -9, -1], max: [9, 9, 0]}]\n"

func TestKeysOfMovers(t *testing.T) {
	const ms = time.Millisecond
	middle := vec{2, 0.5, 1}
	leg := func(way, angles vec, travel time.Duration) []Waypoint {
		return []Waypoint{{Position: middle, Travel: travel}, {Position: middle.Add(way), Angles: angles, Travel: travel}}
	}
	for keys, want := range map[string]Mover{
		"kind: door": {Route: leg(vec{0, 0, 1.9375}, vec{}, 750*ms), Activation: ByApproach, Reach: 4, Stay: 2000 * ms},
		"kind: door, move: -x, speed: 1, stay: forever, activation: [touch, damage], blocked: crush, damage: 5, ease: true": {
			Route: leg(vec{-3.875, 0, 0}, vec{}, 3875*ms), Activation: ByTouch | ByDamage, Reach: 4, Stay: -1, Blocking: Crush, Damage: 5, Ease: true,
		},
		"kind: door, turn: -90, time: 2s, reach: 7, stay: 0": {Route: leg(vec{}, vec{-90, 0, 0}, 2000*ms), Activation: ByApproach, Reach: 7},
		"kind: button, move: +y": {
			Kind: Button, Route: leg(vec{0, 0.5, 0}, vec{}, 250*ms), Activation: ByTouch | ByStanding, Reach: 4, Stay: time.Second,
		},
		"kind: lift, move: [0, 0, 6], activation: []": {Kind: Lift, Route: leg(vec{0, 0, 6}, vec{}, 1500*ms), Reach: 4, Stay: 2000 * ms},
		"kind: train, wait: 1s, ending: stop, phase: 3s, path: [[0, 0, 0], {move: [8, 0, 0], wait: 0}, {move: [8, 0, 0], turn: 45, speed: 1}]": {
			Kind: Train, Ending: Stop, Phase: 3000 * ms, Route: []Waypoint{
				{Position: middle, Wait: time.Second, Travel: 2000 * ms},
				{Position: vec{10, 0.5, 1}, Travel: 500 * ms},
				{Position: vec{10, 0.5, 1}, Angles: vec{45, 0, 0}, Wait: time.Second, Travel: 8000 * ms},
			},
		},
		"kind: rotating, pivot: [0, 0, 0], spin: [0, 0, 10]": {Kind: Train, Route: []Waypoint{{}}, Spin: vec{0, 0, 10}},
		"kind: bobbing, period: 2s": {
			Kind: Train, Ease: true, Phase: 500 * ms,
			Route: []Waypoint{{Position: vec{2, 0.5, -1}, Travel: time.Second}, {Position: vec{2, 0.5, 3}, Travel: time.Second}},
		},
	} {
		got := mustParse(t, floorText+"movers: [{min: [0, 0, 0], max: [4, 1, 2], "+keys+"}]").Movers()[0]
		pose := got.Route[0].Pose()
		if box := pose.Bounds(got.Bounds); box.Size() != (vec{4, 1, 2}) || !got.Ease && box.Min != (vec{}) || len(got.Surfaces) != 6 {
			t.Errorf("%s: it starts in %v, with %d surfaces", keys, box, len(got.Surfaces))
		}
		want.Brushes, want.Surfaces, want.Bounds = got.Brushes, got.Surfaces, got.Bounds
		want.Entity, want.shape, want.way, want.level = got.Entity, got.shape, got.way, got.level
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives\n%+v, want\n%+v", keys, got, want)
		}
	}
}

func TestMoversTakeAsLongInAnyUnit(t *testing.T) {
	for _, unit := range []float32{0.001, 1, 32, 1000} {
		text := fmt.Sprintf(`
boxes: [{min: [0, 0, -%[1]f], max: [%[1]f, %[1]f, 0]}]
movers:
  - {kind: lift, min: [0, 0, 0], max: [%[1]f, %[1]f, %[1]f], move: [0, 0, %[2]f]}
  - {kind: train, min: [0, 0, 0], max: [%[1]f, %[1]f, %[1]f], path: [[0, 0, 0], [%[2]f, 0, 0]]}`, unit, 2*unit)
		for _, m := range mustParse(t, text).Movers() {
			if m.Route[0].Travel != 2*time.Second {
				t.Errorf("in units of %v a %s takes %v", unit, m.Entity.Class, m.Route[0].Travel)
			}
		}
	}
}

func TestNamesLinkMovers(t *testing.T) {
	l := mustParse(t, floorText+`
triggers: [{min: [0, 0, 0], max: [1, 1, 1], activates: [lift, pair]}]
movers:
  - &box {kind: door, min: [0, 0, 0], max: [1, 1, 1]}
  - {<<: *box, name: pair, group: hall}
  - {<<: *box, name: pair, activation: approach}
  - {<<: *box, group: hall}
  - {<<: *box, kind: lift, name: lift, move: +z, activates: last}
  - {<<: *box, kind: button, move: +z, activates: pair}
  - {<<: *box, name: last}`)
	var got []string
	for _, m := range l.Movers() {
		got = append(got, fmt.Sprint(m.Activation&ByApproach != 0, m.Group, m.Activates))
	}
	want := []string{"true 0 []", "false 1 []", "true 0 []", "false 1 []", "false 0 [6]", "false 0 [1 2]", "true 0 []"}
	if !slices.Equal(got, want) || !slices.Equal(l.Triggers()[0].Activates, []int{1, 2, 4}) {
		t.Errorf("got %q, and the trigger activates %v", got, l.Triggers()[0].Activates)
	}
}

func TestMoversAreNoPartOfTheWorld(t *testing.T) {
	l, err := ReadFile("testdata/works.yaml")
	if err != nil {
		t.Fatal(err)
	}
	hall, beyond := vec{8, 2, 1}, vec{18, 2, 2}
	if !l.Sees(l.Cluster(hall), l.Cluster(beyond)) || l.Ray(hall, beyond, Solid).Blocked {
		t.Error("the shut door hides the room beyond it")
	}
	train := l.Movers()[3]
	if len(train.Brushes) != 2 || l.Materials()[train.Surfaces[8].Material].Name != "paint" {
		t.Errorf("the train is %+v", train)
	}
	isLiftTop := func(corners [3]vec) bool { return corners[0].Z() == 0.25 && corners[0].Y() >= 8 }
	if !slices.ContainsFunc(slices.Collect(l.Ground()), isLiftTop) {
		t.Error("the ground lacks the top of the lift")
	}
}

func TestMistakesInMovers(t *testing.T) {
	const box = "min: [0, 0, 0], max: [1, 1, 1], "
	for _, c := range [][3]string{
		{"{kind: dor, " + box + "}", "dor,", `did you mean "door"?`},
		{"{" + box + "}", "{", "kind"},
		{"door", "door", "a mapping"},
		{"{kind: door}", "{", "no shape"},
		{"{kind: door, min: [0, 0, 0]}", "{", "max"},
		{"{kind: door, contents: clip, boxes: [{" + box + "}]}", "clip", "each of the boxes"},
		{"{kind: lift, " + box + "}", "{", "move"},
		{"{kind: rotating, " + box + "}", "{", "spin"},
		{"{kind: door, " + box + "path: []}", "path", "path"},
		{"{kind: door, " + box + "move: up}", "up", "+z"},
		{"{kind: door, " + box + "speed: 1, time: 1s}", "1s", "not both"},
		{"{kind: door, " + box + "turn: 90, speed: 45}", "45", "give it a time"},
		{"{kind: door, " + box + "speed: 1e-9}", "{", "24h"},
		{"{kind: door, " + box + "stay: 3}", "3", "unit"},
		{"{kind: door, " + box + "activation: touch, reach: 3}", "3", "no effect"},
		{"{kind: door, " + box + "activation: [aproach]}", "aproach", `did you mean "approach"?`},
		{"{kind: door, " + box + "name: gate, activates: gates}", "gates", `did you mean "gate"?`},
		{"{kind: door, " + box + "pivot: [1e9, 0, 0], move: [1e9, 0, 0], time: 1s}", "{", "past the limit"},
		{"{kind: train, " + box + "path: [[0, 0, 0]]}", "[[", "2 to 64 waypoints"},
		{"{kind: train, " + box + "path: [[0, 0, 0], {at: [1, 1, 1]}]}", "at:", "move"},
		{"{kind: bobbing, " + box + "period: 0s}", "0s", "above 0"},
	} {
		_, err := Parse("map.yaml", []byte(floorText+"movers:\n- "+c[0]))
		place := fmt.Sprintf("map.yaml:3:%d: ", 3+strings.Index(c[0], c[1]))
		message, _, _ := strings.Cut(fmt.Sprint(err), "\n")
		if !strings.HasPrefix(message, place) || !strings.Contains(message, c[2]) || strings.Count(err.Error(), "map.yaml") != 1 {
			t.Errorf("%s: got %v, want one message, at %s with %q", c[0], err, place, c[2])
		}
	}
}

func TestTooManyMoversAreRefused(t *testing.T) {
	const door = "- {kind: door, min: [0, 0, 0], max: [1, 1, 1], name: a, activates: a}\n"
	for want, count := range map[string]int{"the limit is 4096": MaxMovers + 1, "links to movers": 1100} {
		if _, err := Parse("map.yaml", []byte(floorText+"movers:\n"+strings.Repeat(door, count))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %q", err, want)
		}
	}
}
