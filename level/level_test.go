package level

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestNewRefusesBadSources(t *testing.T) {
	cube := BoxBrush(Box{}.Grow(1), Solid, 0)
	repeated := func(sides int) Brush { return Brush{Sides: slices.Repeat(cube.Sides[:1], sides)} }
	chain := &Visibility{Clusters: 1, Sets: []byte{1}}
	for i := range int32(2 * maxSplitDepth) {
		chain.Splits = append(chain.Splits, Split{Front: i + 1, Back: -1})
	}
	for want, source := range map[string]Source{
		"brush 1: its sides do not enclose": {Brushes: []Brush{cube, {Sides: cube.Sides[:5]}}},
		"brush 0: its sides do not enclose": {Brushes: []Brush{{Sides: cube.Sides[:2]}}},
		"257 sides; the limit is 256":       {Brushes: []Brush{repeated(MaxSides + 1)}},
		"too many brushes with many sides":  {Brushes: slices.Repeat([]Brush{repeated(MaxSides)}, 100)},
		"262145 brushes; the limit is":      {Brushes: make([]Brush, MaxBrushes+1)},
		"lie 2000 deep on average":          {Brushes: slices.Repeat([]Brush{cube}, 2000)},
		"deeper than the limit of 4096":     {Visibility: chain},
		"there is no material 1":            {Brushes: []Brush{BoxBrush(Box{}.Grow(1), Solid, 1)}},
		"its distance +Inf is out of range": {Brushes: []Brush{BoxBrush(Box{}.Grow(float32(math.Inf(1))), Solid, 0)}},
		"trigger 0: its target":             {Triggers: []Trigger{{Target: vec{float32(math.NaN())}}}},
		"surface 0: there is no lightmap 0": {Surfaces: []Surface{{}}},
		"are not the sets of 9 clusters":    {Visibility: &Visibility{Clusters: 9, Sets: make([]byte, 9)}},
		"its child 1 does not make a tree":  {Visibility: &Visibility{Clusters: 1, Sets: []byte{1}, Splits: []Split{{Front: 1, Back: 1}, {Front: -1, Back: -1}}}},
	} {
		if _, err := New(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALevelWithNothingInIt(t *testing.T) {
	insideOut := BoxBrush(Box{}.Grow(-1), Solid, 0)
	for _, source := range []Source{{}, {Brushes: []Brush{insideOut}}} {
		l := mustBuild(t, source)
		from, to := vec{-5, 0, 0}, vec{5, 0, 0}
		if hit := l.Ray(from, to, Solid); hit != (Hit{Fraction: 1, Position: to}) || !l.Sees(l.Cluster(from), l.Cluster(to)) {
			t.Errorf("something is in the way: %+v", hit)
		}
	}
}

func TestTouchingIsSweptAndInMapOrder(t *testing.T) {
	slab := func(x float32) Brush { return BoxBrush(Box{vec{x, -1, -1}, vec{x + 0.01, 1, 1}}, 0, 0) }
	l := mustBuild(t, Source{Triggers: []Trigger{
		{Damage: 1, Brushes: []Brush{slab(30), slab(10)}},
		{Damage: 2, Brushes: []Brush{slab(200)}},
		{Damage: 3, Brushes: []Brush{slab(5)}},
	}})
	var got []float32
	for trigger := range l.Touching(Box{}, vec{}, vec{100, 0, 0}) {
		got = append(got, trigger.Damage)
	}
	if !slices.Equal(got, []float32{1, 3}) {
		t.Errorf("touched %v", got)
	}
}

func TestARampIsDrawnAsAWedge(t *testing.T) {
	for _, rises := range []Heading{West, East, South, North} {
		l := mustBuild(t, Source{Brushes: []Brush{RampBrush(Box{vec{-2, -2, 0}, vec{2, 2, 3}}, rises, Solid, 0)}})
		var corners []int
		for _, s := range l.Surfaces() {
			corners = append(corners, len(s.Vertices))
		}
		slices.Sort(corners)
		over := unit(rises.axis(), rises.sign())
		height := l.Ray(over.Add(vec{0, 0, 9}), over, Solid).Position.Z()
		if !slices.Equal(corners, []int{3, 3, 4, 4, 4}) || abs(height-2.25) > 0.001 {
			t.Errorf("heading %d: faces with %v corners, height %v", rises, corners, height)
		}
	}
}
