package coding

import (
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

const quietContexts = 200

// flood gives a learner four times what it may hold, spread over the contexts from 1 on.
func flood(l *Learner, eachRound func()) {
	for range 4 * MostHeld / quietContexts {
		for context := range quietContexts {
			l.SeeNumber(1+context, 4711)
		}
		l.Learn(MostHeld)
		eachRound()
	}
}

func numberBits(l *Learner, context int, value int64) int {
	var w bitio.Writer
	l.Freeze()
	l.Tables().WriteNumber(&w, context, value)
	return w.Len()
}

func TestALearnerHoldsABoundedNumberOfSamples(t *testing.T) {
	l := NewPrivateLearner(NewTables(1 + quietContexts))
	flood(l, func() {
		held := 0
		for _, c := range l.contexts[1:] {
			held += len(c.recent)
		}
		if held > MostHeld {
			t.Fatalf("it holds %d samples, and may hold %d", held, MostHeld)
		}
	})
}

func TestDroppingSamplesKeepsCodesAndSparesBusyContexts(t *testing.T) {
	l := NewPrivateLearner(NewTables(1 + quietContexts))
	busiest, fitAt := 0, 0
	flood(l, func() {
		for range 10 {
			l.SeeNumber(0, 4711)
		}
		busy := l.contexts[0]
		if fitted := busy.fitAt >= 2*fitAt || busy.fitAt >= fitAt+refitEvery; len(busy.recent) < busiest && !fitted {
			t.Fatalf("the busy context went from %d samples to %d", busiest, len(busy.recent))
		}
		busiest = len(busy.recent)
		fitAt = busy.fitAt
	})
	for context := range 1 + quietContexts {
		if size := numberBits(l, context, 4711); size != 1 {
			t.Fatalf("the only value of context %d takes %d bits, want 1", context, size)
		}
	}
}

func TestAContextHoldsNoSamplesThatItsNextFitWouldNotUse(t *testing.T) {
	l := NewPrivateLearner(NewTables(1))
	for range 4*window + 1000 {
		l.SeeNumber(0, 4711)
		l.Learn(MostHeld)
	}
	if l.held != 0 {
		t.Errorf("it holds %d samples", l.held)
	}
}

func TestAContextThatLostItsSamplesGoesOnLearning(t *testing.T) {
	l := NewPrivateLearner(NewTables(1 + quietContexts))
	flood(l, func() {})
	for context := 1; context <= quietContexts; context += 40 {
		for range 3 * window {
			l.SeeNumber(context, 815)
			l.Learn(MostHeld)
		}
		if size := numberBits(l, context, 815); size > 2 {
			t.Errorf("the new habit of context %d takes %d bits", context, size)
		}
	}
}
