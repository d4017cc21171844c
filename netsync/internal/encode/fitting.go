package encode

import (
	"sync"

	"github.com/chitin-ecs/chitin/netsync/internal/coding"
)

// fitting has learners fit their codes while the world steps, which leaves other processors idle.
// The next frame waits for it, so the tables do not depend on timing.
type fitting struct {
	turns   []fitTurn
	started bool
	running sync.WaitGroup
	job     func() // kept, so that a tick allocates nothing
}

type fitTurn struct {
	learner  *coding.Learner
	mostHeld int // samples
}

// StartFitting fits codes to the last frame on another goroutine. It comes at the start of a tick.
func (l *Learners) StartFitting() {
	f := &l.fitting
	if f.started || !f.hasWork() {
		return
	}
	if f.job == nil {
		f.job = func() {
			defer f.running.Done()
			f.fit()
		}
	}
	f.started = true
	f.running.Add(1)
	go f.job()
}

func (f *fitting) hasWork() bool {
	for _, turn := range f.turns {
		if turn.learner.HasWork(turn.mostHeld) {
			return true
		}
	}
	return false
}

func (f *fitting) fit() {
	for _, turn := range f.turns {
		turn.learner.Learn(turn.mostHeld)
	}
}

// finish does the work itself if nothing started it.
func (f *fitting) finish() {
	if f.started {
		f.running.Wait()
	} else {
		f.fit()
	}
	f.started = false
	clear(f.turns)
	f.turns = f.turns[:0]
}
