package level

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

// scales are units of length, from kilometres to below Quake's.
var scales = []float32{0.001, 1, 32, 1000}

func mustBuild(t testing.TB, source Source) *Level {
	t.Helper()
	l, err := New(source)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// dice makes random geometry within 20 times its scale of the origin.
type dice struct {
	*rand.Rand
	scale float32
}

func newDice(seed uint64, scale float32) dice { return dice{rand.New(rand.NewPCG(seed, 1)), scale} }

func (d dice) within(reach float32) vec {
	return vec{d.Float32()*2 - 1, d.Float32()*2 - 1, d.Float32()*2 - 1}.Mul(reach * d.scale)
}

func (d dice) box(reach float32) Box { return BoxAround(d.within(reach), d.within(reach)) }

func (d dice) body() Box {
	if d.IntN(3) == 0 {
		return Box{}
	}
	return d.box(1).Grow(d.scale / 10)
}

// block is a turned box, whose collisions can be worked out without planes.
type block struct {
	center, half vec
	axes         [3]vec
	contents     Contents
}

func (d dice) blocks(count int) ([]block, Source) {
	var source Source
	blocks := make([]block, count)
	for i := range blocks {
		turn := mgl32.QuatIdent()
		if i%3 != 0 {
			turn = mgl32.QuatRotate(d.Float32()*7, d.within(1).Normalize())
		}
		b := block{center: d.within(20), half: d.box(2).Grow(d.scale / 50).Size(), contents: []Contents{Solid, Solid, Clip, Water}[d.IntN(4)]}
		brush := Brush{Contents: b.contents}
		for axis := range 3 {
			n := turn.Rotate(unit(axis, 1))
			b.axes[axis] = n
			brush.Sides = append(brush.Sides,
				Side{Plane: Plane{n, n.Dot(b.center) + b.half[axis]}},
				Side{Plane: Plane{n.Mul(-1), b.half[axis] - n.Dot(b.center)}})
		}
		blocks[i], source.Brushes = b, append(source.Brushes, brush)
	}
	source.Visibility = &Visibility{Clusters: 1, Sets: []byte{1}}
	return blocks, source
}

// firstTouch applies the separating axis theorem to every block. It returns
// the earliest time at which the moving box, grown by margin, overlaps one.
func firstTouch(blocks []block, box Box, from, to vec, mask Contents, margin float32) float32 {
	earliest := float32(math.Inf(1))
	for _, b := range blocks {
		if b.contents&mask == 0 {
			continue
		}
		axes := b.axes[:]
		for i := range 3 {
			axes = append(axes, unit(i, 1), unit(i, 1).Cross(b.axes[0]), unit(i, 1).Cross(b.axes[1]), unit(i, 1).Cross(b.axes[2]))
		}
		enter, leave := float32(0), float32(1)
		for _, n := range axes {
			if n.Len() < 1e-4 {
				continue
			}
			n = n.Normalize()
			reach := margin
			for i := range 3 {
				reach += abs(n[i])*box.Size()[i]/2 + abs(n.Dot(b.axes[i]))*b.half[i]
			}
			offset, rate := n.Dot(from.Add(box.Center()).Sub(b.center)), n.Dot(to.Sub(from))
			t0, t1 := (-reach-offset)/rate, (reach-offset)/rate
			enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
		}
		if enter <= leave {
			earliest = min(earliest, enter)
		}
	}
	return earliest
}

func TestTraceAgreesWithBruteForce(t *testing.T) {
	for seed, scale := range scales {
		d := newDice(uint64(seed), scale)
		blocks, source := d.blocks(120)
		l := mustBuild(t, source)
		var blocked, inside, free int
		for range 1500 {
			box, from, mask := d.body(), d.within(22), []Contents{Solid, BlocksBodies, Water}[d.IntN(3)]
			to := from.Add(d.within(25))
			hit := l.Trace(box, from, to, mask)
			earliest := firstTouch(blocks, box, from, to, mask, 2*l.Skin())
			latest := firstTouch(blocks, box, from, to, mask, -l.Skin())
			if hit.Fraction < min(earliest, 1) || hit.Fraction > latest || hit.Blocked && earliest > 1 ||
				hit.StartSolid && earliest > 0 || !hit.StartSolid && latest == 0 {
				t.Fatalf("scale %v: %v from %v to %v gave %+v, want a fraction from %v to %v", scale, box, from, to, hit, earliest, latest)
			}
			if got := l.Contents(box, from)&mask != 0; got && earliest > 0 || !got && latest == 0 {
				t.Fatalf("scale %v: Contents of %v at %v has mask %v: %v", scale, box, from, mask, got)
			}
			switch {
			case hit.StartSolid:
				inside++
			case hit.Blocked:
				blocked++
			default:
				free++
			}
		}
		if min(blocked, inside, free) < 25 {
			t.Errorf("scale %v: lopsided cases: %d blocked, %d inside, %d free", scale, blocked, inside, free)
		}
	}
}

func TestSlidingNeverEndsInsideABrush(t *testing.T) {
	for seed, scale := range scales {
		d := newDice(uint64(seed), scale)
		_, source := d.blocks(400)
		l := mustBuild(t, source)
		slides := 0
		for range 300 {
			box, at := d.body(), d.within(15)
			if l.Trace(box, at, at, Solid).StartSolid {
				continue
			}
			move := d.within(4)
			for range 40 {
				hit := l.Trace(box, at, at.Add(move), Solid)
				if hit.StartSolid {
					t.Fatalf("scale %v: %v slid into a brush at %v", scale, box, at)
				}
				at = hit.Position
				if move = move.Sub(hit.Normal.Mul(move.Dot(hit.Normal))); hit.Blocked {
					slides++
				} else {
					move = at.Mul(-0.2).Add(d.within(2))
				}
			}
		}
		if slides < 400 {
			t.Errorf("scale %v: only %d slides", scale, slides)
		}
	}
}

// tiles is a floor of two slabs that meet at x = 0, with its top at z = 0.
func tiles(t testing.TB, scale float32) *Level {
	return mustBuild(t, Source{Brushes: []Brush{
		BoxBrush(Box{vec{-10, -10, -1}.Mul(scale), vec{0, 10, 0}.Mul(scale)}, Solid, 0),
		BoxBrush(Box{vec{0, -10, -1}.Mul(scale), vec{10, 10, 0}.Mul(scale)}, Solid, 0),
	}})
}

func TestSeamsAndRestingContact(t *testing.T) {
	for _, scale := range scales {
		l := tiles(t, scale)
		at := func(x, z float32) vec { return vec{x, 0, z}.Mul(scale) }
		body := Box{vec{-0.3, -0.3, -0.9}.Mul(scale), vec{0.3, 0.3, 0.8}.Mul(scale)}
		for _, c := range []struct {
			name     string
			box      Box
			from, to vec
			blocked  bool
		}{
			{"a ray down the seam", Box{}, at(0, 1), at(0, -2), true},
			{"a ray up from the surface", Box{}, at(3, 0), at(5, 1), false},
			{"a ray down from the surface", Box{}, at(3, 0), at(3, -2), true},
			{"a resting box slides over the seam", body, at(-5, 0.9), at(5, 0.9), false},
			{"a resting box leaves", body, at(0, 0.9), at(0, 2), false},
			{"a resting box is held up", body, at(0, 0.9), at(0, -5), true},
			{"a very long fall", body, at(1, 5), at(1, -1e5), true},
		} {
			if hit := l.Trace(c.box, c.from, c.to, Solid); hit.Blocked != c.blocked || hit.StartSolid || c.blocked && hit.Normal != (vec{0, 0, 1}) {
				t.Errorf("scale %v: %s: %+v", scale, c.name, hit)
			}
		}
		if got := l.Contents(Box{}, at(0, -0.5)); got != Solid {
			t.Errorf("scale %v: a point in the seam has contents %v", scale, got)
		}
		if hit := l.Ray(at(0, -0.5), at(0, -3), Solid); !hit.StartSolid {
			t.Errorf("scale %v: a ray from within the seam: %+v", scale, hit)
		}
	}
}

func TestUnstick(t *testing.T) {
	l := tiles(t, 1)
	body := Box{}.Grow(0.5)
	for _, x := range []float32{3, 0, 0.45} {
		got, ok := l.Unstick(body, vec{x, 0, 0.4}, 0.3, Solid)
		if !ok || got.Z() < 0.5 || got.Sub(vec{x, 0, 0.4}).Len() > 0.3 {
			t.Errorf("x = %v: got %v, %v", x, got, ok)
		}
	}
	if got, ok := l.Unstick(body, vec{3, 0, 2}, 0, Solid); !ok || got != (vec{3, 0, 2}) {
		t.Errorf("a free box moved to %v, %v", got, ok)
	}
	if got, ok := l.Unstick(body, vec{3, 0, -0.5}, 0.3, Solid); ok {
		t.Errorf("a buried box got out to %v", got)
	}
}

func TestFloorsAreWhereDropsEnd(t *testing.T) {
	d := newDice(7, 1)
	_, source := d.blocks(200)
	l := mustBuild(t, source)
	landings := 0
	for range 2000 {
		box, from := d.body(), d.within(20)
		floors := l.AppendFloors(nil, box, from.Vec2(), Solid)
		hit := l.Trace(box, from, from.Sub(vec{0, 0, 100}), Solid)
		found := !hit.Blocked || hit.StartSolid || hit.Normal.Z() < 0.1
		for _, floor := range floors {
			if l.Trace(box, floor.Position, floor.Position, Solid).StartSolid {
				t.Fatalf("%v does not fit on the floor at %v", box, floor.Position)
			}
			if floor.Position.Sub(hit.Position).Len() < 20*l.Skin() && floor.Normal == hit.Normal {
				found = true
				landings++
			}
		}
		if !found {
			t.Fatalf("%v lands at %v, which is not among %v", box, hit.Position, floors)
		}
	}
	if landings < 300 {
		t.Errorf("only %d landings", landings)
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	l := station(t)
	body, from, to := Box{}.Grow(0.3), vec{4, 2, 1}, vec{30, 2, 1}
	clusters := make([]Cluster, 0, 64)
	touched := 0
	allocations := testing.AllocsPerRun(10, func() {
		l.Trace(body, from, to, BlocksBodies)
		l.Ray(from, to, Solid)
		l.Contents(body, from)
		l.Unstick(body, vec{4, 2, 0.2}, 1, Solid)
		l.Sees(l.Cluster(from), l.Cluster(to))
		l.AppendClusters(clusters, body.Translate(from))
		for range l.Touching(body, from, to) {
			touched++
		}
	})
	if allocations != 0 || touched == 0 {
		t.Errorf("%v allocations, %d triggers touched", allocations, touched)
	}
}

func station(t testing.TB) *Level {
	t.Helper()
	l, err := ReadFile("testdata/station.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return l
}
