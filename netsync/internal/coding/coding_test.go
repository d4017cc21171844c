package coding

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// chestShape has lanes of every form, at every level, under several masks.
func chestShape() (*layout.Protocol, *layout.Shape) {
	p := layout.New(ecs.NewWorld(testgame.Schema))
	kind := p.KindIndex(testgame.KindChest)
	return p, p.ShapeOf(kind, p.Toggle(kind, nil))
}

// mutate changes some values: mostly in habitual ways, and sometimes to extremes.
func mutate(random *rand.Rand, shape *layout.Shape, base []int64) []int64 {
	values := slices.Clone(base)
	for range random.IntN(12) {
		i := random.IntN(len(values)) >> random.IntN(2) * 4 % len(values) >> random.IntN(6)
		edges := []int64{math.MinInt64, math.MaxInt64, -1, 1 << 31, 0x7fc00000, 0x7f800000, random.Int64()}
		value := []int64{base[i] + 3, 17, random.Int64N(1000), edges[random.IntN(len(edges))]}[random.IntN(4)]
		if shape.Lanes[i].Form == layout.Float {
			value = []int64{int64(uint32(value)), int64(wire.FromFloat(float32(value)))}[random.IntN(2)]
		}
		values[i] = value
	}
	return values
}

// train checks each entity against a copy of the tables that came over the wire.
// It returns that copy's last message, and the bits of each round.
func train(t testing.TB, rounds int) (message []byte, sizes []int) {
	p, shape := chestShape()
	random := rand.New(rand.NewPCG(1, 1))
	sent, held := NewTables(p.Contexts), NewTables(p.Contexts)
	learner := NewPrivateLearner(sent)
	for range rounds {
		size, base := 0, shape.Defaults
		for i := range 300 {
			if i%10 == 0 {
				base = shape.Defaults
			}
			d := Delta{Shape: shape, Level: layout.Owner, Base: base, Fresh: i%10 == 0, Now: int64(i) * 100, Age: 0.2, Lag: 0.1}
			values := mutate(random, shape, base)
			var w bitio.Writer
			sent.WriteEntity(&w, &d, values)
			learner.SeeEntity(&d, values)
			least := 0
			held.SizeEntity(&d, values, func(_ *layout.Lane, bits int) { least += bits })
			if w.Len() != least {
				t.Fatalf("it took %d bits, and the shortest binarisation has %d", w.Len(), least)
			}
			r := bitio.NewReader(w.Append(nil))
			if got := held.ReadEntity(&r, &d, nil, 0); !slices.Equal(got, values) || r.Failed() || r.Left() > 0 {
				t.Fatalf("got %v, want %v", got, values)
			}
			size += w.Len()
			base = values
		}
		learner.Learn(MostHeld)
		learner.Freeze()
		var w bitio.Writer
		learner.Tables().WriteChanges(&w, sent)
		message = w.Append(nil)
		r := bitio.NewReader(message)
		sent = learner.Tables()
		held = held.ReadChanges(&r)
		sizes = append(sizes, size)
	}
	return message, sizes
}

func TestAnyValuesSurviveEveryBookAndLaterBooksAreBetter(t *testing.T) {
	if _, sizes := train(t, 30); sizes[29]*10 > sizes[0]*9 {
		t.Errorf("rounds took %v bits", sizes)
	}
}

func TestALaneThatRepeatsAnEarlierOneCostsLittle(t *testing.T) {
	p, shape := chestShape()
	first := slices.IndexFunc(shape.Lanes, func(l layout.Lane) bool { return l.Form == layout.Text })
	second := first + 1
	random, learner := rand.New(rand.NewPCG(1, 1)), NewPrivateLearner(NewTables(p.Contexts))
	d, values := Delta{Shape: shape, Level: layout.Owner, Base: shape.Defaults}, slices.Clone(shape.Defaults)
	for range 500 {
		values[first] = random.Int64N(1 << 28)
		values[second] = values[first]
		learner.SeeEntity(&d, values)
		learner.Learn(MostHeld)
	}
	learner.Freeze()
	tables, size := learner.Tables(), 0
	tables.SizeEntity(&d, values, func(lane *layout.Lane, bits int) {
		if lane == &shape.Lanes[second] {
			size = bits
		}
	})
	if size != 1 {
		t.Errorf("the sibling took %d bits, want 1", size)
	}
	for _, values[second] = range []int64{values[first], 5, math.MinInt64} {
		var w bitio.Writer
		tables.WriteEntity(&w, &d, values)
		r := bitio.NewReader(w.Append(nil))
		if got := tables.ReadEntity(&r, &d, nil, 0); !slices.Equal(got, values) {
			t.Errorf("got %v, want %v", got, values)
		}
	}
}

func TestWhatOnlyTheOwnerKnowsNeverShapesTheTables(t *testing.T) {
	p, shape := chestShape()
	tables := func(secret int64) []byte {
		empty := NewTables(p.Contexts)
		learner := NewPrivateLearner(empty)
		for i := range int64(500) {
			values := slices.Clone(shape.Defaults)
			values[1] = i % 3
			for lane := shape.Visible[layout.Team]; lane < len(values); lane++ {
				values[lane] = secret
			}
			learner.SeeEntity(&Delta{Shape: shape, Level: layout.Owner, Base: shape.Defaults}, values)
			learner.Learn(MostHeld)
		}
		learner.Freeze()
		var w bitio.Writer
		learner.Tables().WriteChanges(&w, empty)
		return w.Append(nil)
	}
	if a, b := tables(0), tables(4711); !slices.Equal(a, b) || len(a) < 4 {
		t.Errorf("the tables are %x and %x", a, b)
	}
}

func FuzzTables(f *testing.F) {
	message, _ := train(f, 1)
	f.Add(message, []byte{0x5a, 0x3c, 0xff, 0x01, 0x77, 0x99})
	p, shape := chestShape()
	f.Fuzz(func(t *testing.T, message, entity []byte) {
		r, empty := bitio.NewReader(message), NewTables(p.Contexts)
		tables := empty.ReadChanges(&r)
		if r.Failed() {
			return
		}
		var w bitio.Writer
		tables.WriteChanges(&w, empty)
		if w.Len() > 8*len(message) {
			t.Errorf("%d bytes made tables of %d bits", len(message), w.Len())
		}
		r = bitio.NewReader(entity)
		for _, fresh := range []bool{true, false} {
			d := Delta{Shape: shape, Level: layout.Public, Base: shape.Defaults, Fresh: fresh, Age: 1}
			if values := tables.ReadEntity(&r, &d, nil, 0); len(values) != len(shape.Lanes) {
				t.Errorf("it read %d values", len(values))
			}
		}
	})
}

// learned returns the tables that a learner makes of some changes, as a client gets them.
func learned(t *testing.T, newLearner func(*Tables) *Learner, change func(i int) (*Delta, []int64)) *Tables {
	p, _ := chestShape()
	empty := NewTables(p.Contexts)
	learner := newLearner(empty)
	for i := range window {
		learner.SeeEntity(change(i))
		learner.Learn(MostHeld)
	}
	learner.Freeze()
	var w bitio.Writer
	learner.Tables().WriteChanges(&w, empty)
	r := bitio.NewReader(w.Append(nil))
	tables := empty.ReadChanges(&r)
	if r.Failed() {
		t.Fatal("the tables do not read")
	}
	return tables
}

// meanBits checks that changes survive, and returns what a lane of theirs takes, or with nil their masks.
func meanBits(t *testing.T, tables *Tables, of *layout.Lane, change func(i int) (*Delta, []int64)) float64 {
	const changes = 1000
	total := 0
	for i := range changes {
		d, values := change(i)
		var w bitio.Writer
		tables.WriteEntity(&w, d, values)
		r := bitio.NewReader(w.Append(nil))
		if got := tables.ReadEntity(&r, d, nil, 0); !slices.Equal(got, values) || r.Failed() || r.Left() > 0 {
			t.Fatalf("got %v, want %v", got, values)
		}
		tables.SizeEntity(d, values, func(lane *layout.Lane, bits int) {
			if lane == of {
				total += bits
			}
		})
	}
	return float64(total) / changes
}

func TestOnlyPrivateTablesKnowWhatFollowsAValue(t *testing.T) {
	_, shape := chestShape()
	lane := slices.IndexFunc(shape.Lanes, func(l layout.Lane) bool { return l.Form == layout.Text })
	cycle := []int64{900, 17, 4711, 3, 815, 42, 70000, 256}
	change := func(i int) (*Delta, []int64) {
		base, values := slices.Clone(shape.Defaults), slices.Clone(shape.Defaults)
		base[lane] = cycle[i%len(cycle)]
		values[lane] = cycle[(i+1)%len(cycle)]
		return &Delta{Shape: shape, Base: base}, values
	}
	if size := meanBits(t, learned(t, NewPrivateLearner, change), &shape.Lanes[lane], change); size > 1.5 {
		t.Errorf("the next in a cycle takes %.1f bits", size)
	}
	if code := learned(t, NewSharedLearner, change).codes[shape.Lanes[lane].Context]; len(code.cases) > 0 {
		t.Errorf("shared tables name %d values", len(code.cases))
	}
}

func TestMasksTooVariedToListTakeLessThanABitForEachLane(t *testing.T) {
	_, shape := chestShape()
	const lanes = 28
	first := slices.IndexFunc(shape.Lanes, func(l layout.Lane) bool { return l.Form == layout.Text })
	random := rand.New(rand.NewPCG(1, 1))
	change := func(int) (*Delta, []int64) {
		values := slices.Clone(shape.Defaults)
		for i := first; i < first+lanes; i += 2 { // lanes change in pairs
			values[i] = random.Int64N(2)
			values[i+1] = values[i]
		}
		return &Delta{Shape: shape, Base: shape.Defaults}, values
	}
	otherMasks := shape.Visible[layout.Team] / layout.MaskLanes
	if size := meanBits(t, learned(t, NewSharedLearner, change), nil, change) - float64(otherMasks); size > 0.7*lanes {
		t.Errorf("a mask of %d lanes takes %.1f bits", lanes, size)
	}
}
