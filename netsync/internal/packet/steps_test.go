package packet

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// firstStep is just before the step's 16 bits wrap.
const firstStep = 1<<16 - 2

// heldSteps has each step's view, and then its input.
type heldSteps map[int64][]int64

func (heldSteps) Next() int64 { return firstStep + 10 }

func (h heldSteps) At(number int64) (view int64, values []int64) {
	if step, ok := h[number]; ok {
		return step[0], step[1:]
	}
	return 0, nil
}

func (h heldSteps) Add(number, view int64, values []int64) {
	h[number] = append([]int64{view}, values...)
}

func someSteps(count int64) heldSteps {
	steps := heldSteps{}
	for i := range count {
		steps.Add(firstStep+i, 1<<32+43*i+i/3*42, []int64{i * i, -50, 7 << i, i % 2})
	}
	return steps
}

func TestOnlyWholeRunsOfStepsAreRead(t *testing.T) {
	input := layout.New(ecs.NewWorld(game.Schema)).Input
	for _, count := range []int{1, 2, 9} {
		steps := someSteps(int64(count))
		var w bitio.Writer
		new(StepWriter).Write(&w, input, StepRun{First: firstStep, Count: count}, steps.At)
		data := w.Append(nil)
		for size := range len(data) + 1 {
			r := bitio.NewReader(data[:size])
			got := heldSteps{}
			new(StepReader).Read(&r, input, 1<<32-9, got)
			if size == len(data) && !reflect.DeepEqual(got, steps) || size < len(data) && (len(got) > 0 || !r.Failed()) {
				t.Errorf("%d bytes of %d gave %v, for %v", size, len(data), got, steps)
			}
		}
	}
}

func TestBasedStepsAreReadOnlyByOneWhoHoldsTheirBase(t *testing.T) {
	input := layout.New(ecs.NewWorld(game.Schema)).Input
	steps := someSteps(6)
	for name, c := range map[string]struct{ held, want heldSteps }{
		"with": {someSteps(1), steps}, "without": {heldSteps{}, heldSteps{}},
	} {
		var w bitio.Writer
		new(StepWriter).Write(&w, input, StepRun{First: firstStep + 1, Count: 5, Based: true}, steps.At)
		r := reread(&w)
		new(StepReader).Read(r, input, 0, c.held)
		if !reflect.DeepEqual(c.held, c.want) || Malformed(r, "datagram") != nil {
			t.Errorf("%s the base it holds %v: %v", name, c.held, Malformed(r, "datagram"))
		}
	}
}

func TestAColumnReadsAsItWasWrittenAndIsNeverLongerThanSparse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		changes := make([]int64, 1+random.IntN(MaxSteps))
		scale, density := random.IntN(64), random.Float64()
		sparse := 2
		for i := range changes {
			switch chance := random.Float64(); {
			case chance > 0.98:
				changes[i] = math.MinInt64
			case chance < density:
				changes[i] = int64(random.Uint64()) >> scale
			}
			sparse += 1 + bitio.UintLen(bitio.Zigzag(changes[i]))
		}
		var w bitio.Writer
		writeColumn(&w, changes)
		r := reread(&w)
		got := make([]int64, len(changes))
		readColumn(r, got)
		if !slices.Equal(got, changes) || Malformed(r, "column") != nil || w.Len() > sparse {
			t.Fatalf("%v takes %d bits, and reads as %v", changes, w.Len(), got)
		}
	}
}

func TestViewsThatMoveByWholeTicksAreReadAsWritten(t *testing.T) {
	input := layout.New(ecs.NewWorld(game.Schema)).Input
	steps, got := heldSteps{}, heldSteps{}
	for i, tick := range []int64{5, 5, 6, 8, 7} {
		steps.Add(firstStep+int64(i), 3+tick*wholeTick, make([]int64, 4))
	}
	var w bitio.Writer
	new(StepWriter).Write(&w, input, StepRun{First: firstStep, Count: len(steps)}, steps.At)
	new(StepReader).Read(reread(&w), input, 0, got)
	if !reflect.DeepEqual(got, steps) {
		t.Errorf("%v read as %v", steps, got)
	}
}
