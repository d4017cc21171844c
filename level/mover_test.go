package level

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRotation(t *testing.T) {
	for _, c := range [][3]vec{
		{{90, 0, 0}, {1, 0, 0}, {0, 1, 0}},
		{{0, 90, 0}, {1, 0, 0}, {0, 0, 1}},
		{{0, 0, 90}, {0, 1, 0}, {0, 0, 1}},
		{{90 + 3600, 0, 90}, {0, 0, 1}, {1, 0, 0}},
	} {
		pose := Pose{vec{1, 2, 3}, Rotation(c[0])}
		if got := pose.Turn(c[1]); got.Sub(c[2]).Len() > 1e-6 {
			t.Errorf("%v turns %v to %v, want %v", c[0], c[1], got, c[2])
		}
		if got := pose.ToLocal(pose.ToWorld(c[1])); got.Sub(c[1]).Len() > 1e-6 {
			t.Errorf("%v brings %v back as %v", c[0], c[1], got)
		}
	}
}

// The same brushes, fixed in a level in the same pose, give the right answers.
func TestMoverTraceAgreesWithALevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	within := func(r float32) vec {
		return vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * r)
	}
	brushes := []Brush{BoxBrush(Box{vec{-2, -1, -1}, vec{0, 1, 0}}, Solid, 0), RampBrush(Box{vec{0, -1, -1}, vec{2, 1, 1}}, East, Solid, 0)}
	holder, err := New(Source{Movers: []Mover{{Brushes: brushes, Route: []Waypoint{{Position: vec{8, 8, 8}}}}}})
	if err != nil {
		t.Fatal(err)
	}
	m := &holder.Movers()[0]
	blocked := 0
	for round := range 40 {
		pose := Pose{Position: within(5)}
		if round%2 == 1 {
			pose.Rotation = Rotation(within(180))
		}
		fixed := fix(t, brushes, pose)
		for i := range 100 {
			box := Box{}.Grow(0.3 * float32(i%2))
			from := pose.Position.Add(within(1).Normalize().Mul(5))
			to := pose.Position.Add(within(2))
			got, want := m.Trace(pose, box, from, to, Solid), fixed.Trace(box, from, to, Solid)
			mayStopShort := pose.Turned() && i%2 == 1
			if got.Fraction > want.Fraction+1e-3 || !mayStopShort && (got.Fraction < want.Fraction-1e-3 || got.Normal.Sub(want.Normal).Len() > 1e-3) {
				t.Fatalf("in %v, from %v to %v: got %+v, want %+v", pose, from, to, got, want)
			}
			if _, inside := m.Overlap(pose, box, got.Position, Solid); inside {
				t.Fatalf("in %v, a trace from %v to %v ends inside", pose, from, to)
			}
			if got.Blocked {
				blocked++
			}
		}
	}
	if blocked < 1000 || blocked > 3000 {
		t.Errorf("%d of 4000 traces were blocked, so one outcome is barely tested", blocked)
	}
}

func fix(t *testing.T, brushes []Brush, pose Pose) *Level {
	var source Source
	for _, b := range brushes {
		placed := Brush{Contents: b.Contents}
		for _, side := range b.Sides {
			normal := pose.Turn(side.Normal)
			placed.Sides = append(placed.Sides, Side{Plane: Plane{normal, side.Distance + normal.Dot(pose.Position)}})
		}
		source.Brushes = append(source.Brushes, placed)
	}
	l, err := New(source)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestOverlapGivesTheShortestWayOut(t *testing.T) {
	m := &mustParse(t, floorText+"movers: [{kind: door, min: [-2, -1, 0], max: [2, 1, 4]}]").Movers()[0]
	pose := Pose{vec{0, 0, 2}, Rotation(vec{90, 0, 0})}
	body, at := Box{}.Grow(0.5), vec{1.25, 0, 2}
	out, inside := m.Overlap(pose, body, at, Solid)
	if !inside || out.Sub(vec{0.25, 0, 0}).Len() > 1e-3 {
		t.Fatalf("got %v, %v", out, inside)
	}
	if _, inside := m.Overlap(pose, body, at.Add(out), Solid); inside {
		t.Error("it is still inside")
	}
}

func TestNewRefusesBadMovers(t *testing.T) {
	route := []Waypoint{{}}
	for want, source := range map[string]Source{
		"mover 0: its route has 0 waypoints":    {Movers: []Mover{{}}},
		"mover 0: waypoint 0 is out of range":   {Movers: []Mover{{Route: []Waypoint{{Travel: -1}}}}},
		"mover 0: its spin [NaN 0 0]":           {Movers: []Mover{{Route: route, Spin: vec{float32(math.NaN())}}}},
		"mover 0: there is no mover 1":          {Movers: []Mover{{Route: route, Activates: []int{1}}}},
		"mover 0: surface 0: there is no light": {Movers: []Mover{{Route: route, Surfaces: []Surface{{}}}}},
		"trigger 0: there is no mover 0":        {Triggers: []Trigger{{Activates: []int{0}}}},
		"4097 movers; the limit is 4096":        {Movers: make([]Mover, MaxMovers+1)},
	} {
		if _, err := New(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestInMoversWay(t *testing.T) {
	for keys, places := range map[string]map[vec]bool{
		"kind: door, move: [8, 8, 0]":            {{1, 0, 0.5}: true, {5, 4, 0.5}: true, {9, 8, 0.5}: true, {8, 0, 0.5}: false, {5, 4, 1.3}: false},
		"kind: door, pivot: [0, 0, 0], turn: 90": {{0, 1.9, 0.5}: true, {1, 1, 0.5}: true, {0, 2.5, 0.5}: false, {1, 1, 1.3}: false},
		"kind: rotating, spin: [5, 5, 0]":        {{1, 0, 1.6}: true, {1, 0, 2}: false},
		"kind: door, contents: trim":             {{1, 0, 0.5}: false},

		"kind: train, path: [[0, 0, 0], [8, 0, 0], [8, 8, 0]]":               {{5, 4, 0.5}: true, {5, -1, 0.5}: false},
		"kind: train, path: [[0, 0, 0], [8, 0, 0], [8, 8, 0]], ending: stop": {{5, 4, 0.5}: false, {9, 4, 0.5}: true},
		"kind: train, path: [[0, 0, 0], [8, 0, 0], [8, 8, 0]], spline: true": {{5, -1, 0.5}: true, {5, -5, 0.5}: false},
	} {
		l := mustParse(t, floorText+"movers: [{min: [0, -0.25, 0], max: [2, 0.25, 1], "+keys+"}]")
		for at, want := range places {
			if got := l.InMoversWay(BoxAround(at).Grow(0.25)); got != want {
				t.Errorf("%s: at %v it is %v", keys, at, got)
			}
		}
	}
}
