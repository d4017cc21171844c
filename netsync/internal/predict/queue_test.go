package predict

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// perTick is the steps in a tick of these tests.
const perTick = 2

// sender adds steps to a queue in order.
type sender struct {
	Queue
	input  *layout.Record
	number int64
}

// newSender returns one whose queue is running, with its usual slack.
func newSender() *sender {
	s := &sender{Queue: NewQueue(0), input: layout.New(ecs.NewWorld(game.Schema)).Input}
	s.Restart()
	s.StartReading(s.input, false)
	s.number = s.Next()
	s.send(startingSlack+perTick, 0)
	s.tick()
	return s
}

func (s *sender) send(count int, fire int64) {
	for range count {
		s.Add(s.number, 0, []int64{0, 0, 0, fire})
		s.number++
	}
}

func (s *sender) tick() (taken []Taken) {
	run, _ := s.Due(perTick, 1, 0)
	for range run {
		taken = append(taken, s.Take())
	}
	return taken
}

func TestStepsThatArriveInBurstsRunEvenly(t *testing.T) {
	s := newSender()
	for tick := range 30 {
		if tick%3 == 0 {
			s.send(3*perTick, 0)
		}
		if taken := s.tick(); len(taken) != perTick || taken[1].Values == nil {
			t.Fatalf("tick %d ran %+v", tick, taken)
		}
	}
}

func TestAQueueWaitsForLateStepsAndThenRunsNeutralOnes(t *testing.T) {
	s := newSender()
	var counts []int
	for range 9 {
		counts = append(counts, len(s.tick()))
	}
	if want := []int{2, 1, 0, 0, 0, 0, 1, 2, 2}; !slices.Equal(counts, want) {
		t.Errorf("it ran %v steps, want %v", counts, want)
	}
	if taken := s.tick()[0]; taken.Values != nil || taken.Lost || !s.Overrun() {
		t.Errorf("it ran %+v, and overrun is %v", taken, s.Overrun())
	}
}

func TestAClientThatSendsTooFastGainsNoTime(t *testing.T) {
	const ticks = 100
	s := newSender()
	run := 0
	for range ticks {
		s.send(10*perTick, 0)
		run += len(s.tick())
	}
	if run != ticks*perTick {
		t.Errorf("it ran %d steps in %d ticks", run, ticks)
	}
}

func TestAStepIsLimitedAndCountsOnceAndAGapIsLost(t *testing.T) {
	s := newSender()
	s.Add(s.number+1, 0, []int64{500, 0, 0, 0})
	s.Add(s.number+1, 0, []int64{1, 0, 0, 0})
	for range startingSlack {
		s.Take()
	}
	if gap := s.Take(); !gap.Lost {
		t.Errorf("the gap is %+v", gap)
	}
	if taken := s.Take(); taken.Values[0] != 100 {
		t.Errorf("the step is %+v", taken)
	}
}

func TestInAPauseAButtonStaysDownButDoesNotGoDown(t *testing.T) {
	s := newSender()
	s.send(1, 1)
	s.StartReading(s.input, true)
	s.send(1, 1)
	s.send(1, 0)
	s.send(2, 1)
	var fire []int64
	for s.Next() < s.number {
		fire = append(fire, s.Take().Values[3])
	}
	if got := fire[startingSlack:]; !slices.Equal(got, []int64{1, 1, 0, 0, 0}) {
		t.Errorf("the button goes %v", got)
	}
	if _, base := s.At(s.number - 1); base[3] != 1 {
		t.Errorf("the next steps would be based on %v", base)
	}
}

func TestAStepThatHasRunStaysAsABaseWhenTheQueueGrows(t *testing.T) {
	s := newSender()
	first := s.number
	s.send(perTick, 1)
	for range 4 {
		s.tick()
	}
	s.Add(first+100, 0, []int64{0, 0, 0, 0})
	if _, base := s.At(first); !slices.Equal(base, []int64{0, 0, 0, 1}) {
		t.Errorf("it reads as %v", base)
	}
}
