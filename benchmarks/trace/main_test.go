package main

import (
	"errors"
	"io/fs"
	"math"
	"testing"
)

// Quake 3's bytes are from the traces' README. Bytes do not depend on the machine.
func TestRealMatchesArriveExactlyInFewerBytes(t *testing.T) {
	for name, quake := range map[string]map[int]float64{
		"ffa_wrackdm17": {1: 605949, 3: 1190380},
		"ctf_oasago2":   {1: 781278, 3: 1445572},
	} {
		trace, err := readTrace("../../../shared/traces/" + name)
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("the traces are not beside this clone")
		}
		if err != nil {
			t.Fatal(err)
		}
		for lag, goal := range map[int]float64{1: 0.40, 3: 0.38} {
			if r, err := play(trace, lag, 0); err != nil || !r.Exact || float64(r.Bytes) > goal*quake[lag] {
				t.Errorf("%s at lag %d: %+v, %v", name, lag, r, err)
			}
		}
	}
}

func TestLagCostsBytesAndLossCostsExactness(t *testing.T) {
	var trace []snapshot
	for i := range 200 {
		var s state
		s.Identity.Number, s.Identity.EType = int32(i/10), int32(i/7%15)
		s.Motion.Position = [3]float32{float32(i) / 3, float32(math.NaN()), float32(math.Copysign(0, -1))}
		trace = append(trace, snapshot{milliseconds: int64(100 * i), states: []state{s}})
	}
	quick, _ := play(trace, 1, 0)
	slow, _ := play(trace, 3, 0)
	lossy, _ := play(trace, 1, 0.2)
	if !quick.Exact || !slow.Exact || slow.Bytes <= quick.Bytes || lossy.Exact || lossy.Staleness < 0.1 {
		t.Errorf("%+v\n%+v\n%+v", quick, slow, lossy)
	}
}
