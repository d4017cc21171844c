package session

import (
	"testing"
	"time"
)

func TestATurnCountsAsATickUnlessALoopReportedTheTime(t *testing.T) {
	var c Clock
	c.Turn(time.Second, false)
	c.Turn(time.Second, true)
	if c.Now() != 2*time.Second || c.Pace() != (Pace{Speed: 1, Paused: true}) {
		t.Errorf("with no loop: %v at %+v", c.Now(), c.Pace())
	}
	c.Elapse(time.Millisecond, Pace{Speed: 0.5})
	c.Turn(time.Second, true)
	if c.Now() != 2001*time.Millisecond || c.Pace() != (Pace{Speed: 0.5}) {
		t.Errorf("with a loop: %v at %+v", c.Now(), c.Pace())
	}
}

func TestTheTickStandsStillThroughAPausesFrames(t *testing.T) {
	ticks := []int64{50, 51, 52, 52, 52, 52, 53, 54, 54, 55} // from frame 10 on
	client, server := NewTimeline(10, 10, 50), NewTimeline(10, 10, 50)
	for i := 1; i < len(ticks); i++ {
		client.Note(int64(10+i), ticks[i])
		if ticks[i] != ticks[i-1] {
			server.Note(int64(10+i), ticks[i])
		}
	}
	for i := 1; i < len(ticks); i++ {
		if got, want := client.Tick(float64(10+i)-0.5), float64(ticks[i-1]+ticks[i])/2; got != want {
			t.Errorf("just before frame %d it is tick %v, want %v", 10+i, got, want)
		}
		if got := server.Frame(ticks[i]); ticks[i] != ticks[i-1] && got != int64(10+i) {
			t.Errorf("tick %d is in frame %d, want %d", ticks[i], got, 10+i)
		}
	}
}

func TestStepsEndJustBeforeTheTicksThatHoldThem(t *testing.T) {
	for rate := 1; rate <= 240; rate++ {
		timeline, aligned := NewTimeline(rate, 0, 0), true
		for tick := range int64(2 * rate) {
			since := timeline.SinceStep(tick)
			if since < 0 || since >= timeline.StepTicks() {
				t.Fatalf("at %d Hz, tick %d is %v ticks after a step", rate, tick, since)
			}
			aligned = aligned && since == 0
		}
		if aligned != timeline.Aligned() || timeline.Steps(int64(rate)) != 50 {
			t.Errorf("at %d Hz aligned is %v, and a second has %d steps", rate, timeline.Aligned(), timeline.Steps(int64(rate)))
		}
	}
}
