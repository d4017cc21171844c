package level

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// warren returns a map of rooms on a grid, with some doors, and clutter.
func warren(d dice, side int) string {
	var rooms, boxes strings.Builder
	write := func(list *strings.Builder, low, high vec) {
		low, high = low.Mul(d.scale), high.Mul(d.scale)
		fmt.Fprintf(list, "- {min: [%f, %f, %f], max: [%f, %f, %f]}\n", low[0], low[1], low[2], high[0], high[1], high[2])
	}
	for i := range side * side {
		corner := vec{float32(i % side), float32(i / side), 0}.Mul(10)
		write(&rooms, corner, corner.Add(vec{8, 8, 3 + 3*d.Float32()}))
		if door := corner.Add(vec{8, 6 * d.Float32(), 0}); d.IntN(4) > 0 {
			write(&rooms, door, door.Add(vec{2, 2, 2.5}))
		}
		if door := corner.Add(vec{6 * d.Float32(), 8, 0}); d.IntN(4) > 0 {
			write(&rooms, door, door.Add(vec{2, 2, 2.5}))
		}
		crate := corner.Add(vec{7 * d.Float32(), 7 * d.Float32(), 0})
		write(&boxes, crate, crate.Add(vec{1, 1, 1 + 4*d.Float32()}))
	}
	return fmt.Sprintf("entities: [{class: start, at: [%f, %[1]f, %[1]f]}]\n", 0.01*d.scale) + "rooms:\n" + rooms.String() + "boxes:\n" + boxes.String()
}

func mustParse(t testing.TB, text string) *Level {
	t.Helper()
	l, err := Parse("map.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestVisibilityNeverHidesAClearLine(t *testing.T) {
	for seed, scale := range scales {
		d := newDice(uint64(seed), scale)
		scattered := Source{}
		for range 60 {
			scattered.Brushes = append(scattered.Brushes, BoxBrush(d.box(8).Translate(d.within(20)), Solid, 0))
		}
		for name, l := range map[string]*Level{"warren": mustParse(t, warren(d, 4)), "scattered": mustBuild(t, scattered)} {
			d := newDice(uint64(seed), scale)
			for i := range 20000 {
				// The far end of a ray is the hardest point to see, and some begin far outside.
				from := l.Bounds().Center().Add(d.within(20))
				if name == "warren" {
					from[2] = d.Float32() * 2.5 * scale
				}
				if i%10 == 0 {
					from = d.within(500)
				}
				aim := l.Bounds().Center().Add(d.within(20))
				aim[2] *= float32(i % 2)
				hit := l.Ray(from, from.Add(aim.Sub(from).Mul(2)), Solid)
				a, b := l.Cluster(from), l.Cluster(hit.Position)
				if !hit.StartSolid && (!l.Sees(a, b) || !l.Sees(b, a)) {
					t.Fatalf("%s at scale %v: %v is hidden from %v", name, scale, hit.Position, from)
				}
			}
		}
	}
}

func TestVisibilityHidesMostOfAWarren(t *testing.T) {
	d := newDice(1, 1)
	l := mustParse(t, warren(d, 8))
	middle := func(i int) Cluster { return l.Cluster(vec{float32(i%8)*10 + 0.01, float32(i/8)*10 + 4, 2}) }
	seen := 0
	for i := range 64 * 64 {
		if l.Sees(middle(i/64), middle(i%64)) {
			seen++
		}
	}
	t.Logf("%d clusters, %d%% of room pairs potentially visible", l.Clusters(), seen*100/(64*64))
	if seen > 64*64/4 {
		t.Errorf("%d of %d pairs of rooms are potentially visible", seen, 64*64)
	}
}

func TestWhatHidesAndWhatDoesNot(t *testing.T) {
	const hall = "materials: {glass: {translucent: true}}\nrooms: [{min: [0, 0, 0], max: [10, 4, 3]}]\nboxes: [{min: [5, 0, 0], max: [6, 4, 3], %s}]"
	for partition, want := range map[string]bool{"contents: solid": false, "material: glass": true, "contents: clip": true, "contents: water": true} {
		l := mustParse(t, fmt.Sprintf(hall, partition))
		if got := l.Sees(l.Cluster(vec{1, 2, 1}), l.Cluster(vec{9, 2, 1})); got != want {
			t.Errorf("through %s: Sees = %v", partition, got)
		}
	}
}

func TestClustersOfABox(t *testing.T) {
	l := station(t)
	hall, corridor, wall := vec{11.5, 2, 1}, vec{13, 2, 1}, vec{5, 5, -0.1}
	got := l.AppendClusters(nil, BoxAround(hall, corridor))
	if l.Cluster(hall) == l.Cluster(corridor) || !slices.Contains(got, l.Cluster(hall)) || !slices.Contains(got, l.Cluster(corridor)) {
		t.Errorf("a box from cluster %d to %d reaches %v", l.Cluster(hall), l.Cluster(corridor), got)
	}
	if got := l.AppendClusters(nil, BoxAround(wall)); !slices.Equal(got, []Cluster{NoCluster}) {
		t.Errorf("a box in the floor reaches %v", got)
	}
	if !l.Sees(l.Cluster(wall), l.Cluster(hall)) || !l.Sees(l.Cluster(hall), NoCluster) {
		t.Error("NoCluster is hidden")
	}
}

func BenchmarkParseWarren(b *testing.B) {
	text := warren(newDice(1, 1), 10)
	for b.Loop() {
		mustParse(b, text)
	}
}
