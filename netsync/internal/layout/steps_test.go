package layout

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

func TestAFloatGoesAsItsNearestMultipleOrAsItIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, step := range []float64{1e-9, 0.01, 1, 1e37} {
		for range 20_000 {
			word := uint64(random.Uint32())
			got := FloatOfSteps(floatSteps(word, step), step)
			was, now := float64(wire.Float(word)), float64(wire.Float(got))
			if got != word && !(math.Abs(now-was) <= step/2+math.Abs(was)/(1<<23)) {
				t.Fatalf("with a step of %g, %g arrives as %g", step, was, now)
			}
		}
	}
}

func TestAnIntegerGoesAsItsNearestMultipleThatFits(t *testing.T) {
	for _, c := range []struct {
		base             model.Base
		step             float64
		value, wantValue int64
	}{
		{model.TypeInt64, 10, 50_000_000_000_000_014, 50_000_000_000_000_010},
		{model.TypeInt64, 10, math.MaxInt64, math.MaxInt64 / 10 * 10},
		{model.TypeInt64, 10, math.MinInt64, math.MinInt64 / 10 * 10},
		{model.TypeInt64, 2, math.MinInt64, math.MinInt64},
		{model.TypeUint64, 10, -1, -6}, // as unsigned
		{model.TypeUint64, 1, -1, -1},
		{model.TypeInt32, 10, -25, -20},
		{model.TypeInt32, 10, -26, -30},
		{model.TypeInt32, 10, 35, 40},
		{model.TypeInt8, 10, 127, 120},
		{model.TypeInt8, 10, -128, -120},
		{model.TypeUint8, 100, 255, 200},
	} {
		var f flattener
		var p Protocol
		f.field("", &model.Field{Type: model.Type{Base: c.base, Step: c.step}}, 0)
		if got := int64(p.Restore(&f.lanes[0], p.Quantise(&f.lanes[0], uint64(c.value)))); got != c.wantValue {
			t.Errorf("%+v arrives as %d", c, got)
		}
	}
}

func TestUsualStepsAreTheSameAsAnyOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	usual := 0
	for range 100_000 {
		l := Lane{Form: Fixed, fine: true, Step: []float64{0.01, 0.125, 1, 1e-9, 1e28}[random.IntN(5)]}
		word := uint64(random.Uint32())
		if random.IntN(2) == 0 { // half of these are ties
			word = wire.FromFloat(float32(float64(random.IntN(2000)-1000) / 2 * l.Step))
		}
		steps, ok := l.UsualSteps(word)
		if want := floatSteps(word, l.Step); ok && steps != want {
			t.Fatalf("%v in steps of %v is %d, want %d", wire.Float(word), l.Step, steps, want)
		}
		usual += int(wire.FromBool(ok))
	}
	if usual < 50_000 {
		t.Errorf("only %d are usual", usual)
	}
}
