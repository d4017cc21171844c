package session

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestEachClaimGetsAllThatItAsksOrAnEqualShare(t *testing.T) {
	for _, c := range []struct {
		room         int
		claims, want []int
	}{
		{90, []int{100, 100, math.MaxInt}, []int{30, 30, 30}},
		{90, []int{10, 35, math.MaxInt}, []int{10, 35, 45}},
		{90, []int{0, 100, 20}, []int{0, 70, 20}},
		{90, []int{1, 2, 3}, []int{1, 2, 3}},
		{-5, []int{1, 2}, []int{0, 0}},
	} {
		got := slices.Clone(c.claims)
		Share(c.room, got)
		if !slices.Equal(got, c.want) {
			t.Errorf("%v share %d as %v, want %v", c.claims, c.room, got, c.want)
		}
	}
}

func TestWithNoAcknowledgementsItStopsAfterOneWindow(t *testing.T) {
	b, sent, frames := newBudget(0), 0, 0
	for now := time.Duration(0); now < 10*time.Second; now += 5 * time.Millisecond {
		if room, send := b.room(now, 100_000, false); send {
			b.count(room)
			b.Spend(room)
			sent += room
			frames++
		}
	}
	if sent > firstWindow || sent < firstWindow/2 || frames > 140 || frames < 100 {
		t.Errorf("it sent %d bytes in %d frames", sent, frames)
	}
}

func TestLossCountsWhatNeverArrivesAndNothingElse(t *testing.T) {
	var m LossMeter
	for i := range int64(4000) {
		now, number := time.Duration(i)*10*time.Millisecond, i^7 // each run of eight comes backward
		if number%10 == 0 {
			continue
		}
		if !m.Note(now, number) || m.Note(now, number) {
			t.Fatalf("it is wrong about whether %d is new", number)
		}
	}
	if math.Abs(m.Loss()-0.1) > 0.02 {
		t.Errorf("the loss is %v", m.Loss())
	}
}

func TestBackingOffTwiceDoesNotMakeTheRateOvershootLater(t *testing.T) {
	const link = 5000 // bytes in a second
	var l linkEstimate
	l.mark(0, 0)
	l.mark(time.Second, link)
	l.backOff(time.Second)
	l.backOff(time.Second)
	if math.Abs(l.limit-backOff*backOff*link) > 1 {
		t.Errorf("it backs off to %v", l.limit)
	}
	for l.limit < 1.1*link {
		l.grow(false)
	}
	if l.growth != leastGrowth {
		t.Errorf("just past the link's rate, it grows by %v", l.growth)
	}
}

func TestHeavySteadyLossIsSeldomTakenForAJump(t *testing.T) {
	const samples, datagrams, size = 1000, 80, 1200
	var l linkEstimate
	var r Report
	random := rand.New(rand.NewPCG(1, 1))
	sample := func(loss float64) (jumped bool) {
		r.SentAt += lossTime
		r.Passed += datagrams * size
		for range datagrams {
			if random.Float64() >= loss {
				r.Delivered += size
			}
		}
		return l.lossJumped(r)
	}
	jumps := 0
	for range samples {
		if sample(0.25) {
			jumps++
		}
	}
	noticed := sample(0.7)
	if jumps > 2 || !noticed {
		t.Errorf("%d of %d samples were taken for jumps, and for a real one it says %v", jumps, samples, noticed)
	}
}
