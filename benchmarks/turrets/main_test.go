package main

import (
	"fmt"
	"math"
	"testing"
)

func TestBothFieldsAreEquallyBusy(t *testing.T) {
	r, err := run(200)
	if err != nil {
		t.Fatal(err)
	}
	if r.Small.Engaged < 0.6 || r.Small.Damage < 5 || math.Abs(r.Large.Damage/r.Small.Damage-1) > 0.15 {
		t.Errorf("got %+v", r)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w, err := newField(200)
	if err != nil {
		t.Fatal(err)
	}
	timeTicks(w, warmUpTicks)
	if n := testing.AllocsPerRun(20, w.Step); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkTick is for profiling.
func BenchmarkTick(b *testing.B) {
	for _, turrets := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(turrets), func(b *testing.B) {
			w, err := newField(turrets)
			if err != nil {
				b.Fatal(err)
			}
			timeTicks(w, warmUpTicks)
			for b.Loop() {
				w.Step()
			}
		})
	}
}
