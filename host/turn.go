package host

import (
	"time"
)

// stepper is a room as its loop sees it.
type stepper struct{ *Room }

func (s stepper) Rate() int                  { return s.net.Rate() }
func (s stepper) Skip(skipped time.Duration) { s.net.Skip(skipped) }
func (s stepper) Step()                      { s.turn(s.tick) }

// Idle runs in a pause, and between slow ticks.
func (s stepper) Idle() { s.turn(s.net.Idle) }

func (s stepper) Elapse(elapsed time.Duration, speed float64, paused bool) {
	s.now += elapsed
	s.net.Elapse(elapsed, speed, paused)
}

func (r *Room) turn(step func()) {
	r.server.updateByHand()
	if r.ending.Load() == nil {
		_ = r.guard(func() error { // it logs a panic
			r.beforeStep()
			step()
			r.afterStep()
			return nil
		})
	}
	if r.ending.Load() != nil && !r.server.running.Load() {
		r.finish()
	}
}

func (r *Room) beforeStep() {
	r.runPosted()
	r.deliverMessages()
	if r.now >= r.sweepAt {
		r.sweepAt = r.now + sweepPeriod
		r.sweep()
		r.advanceVote()
		r.advanceDrain()
	}
	// It comes last, as a world that is being left sends no more events.
	if !r.rotate() {
		r.prefetch()
	}
}

func (r *Room) tick() {
	s := r.server
	start := time.Now()
	if s.tuner != nil {
		s.tuner.Apply(r.World())
	}
	if s.game.BeforeTick != nil && r.net.World() == r.World() {
		s.game.BeforeTick(r)
	}
	r.net.Step()
	s.metrics.NoteTick(time.Since(start), r.net.TickTimes())
}

func (r *Room) afterStep() {
	r.checkRecordings()
	if r.zone != nil && isClosed(r.zone.Lost()) {
		r.fail(r.zone.Status().Err)
	}
	if r.now >= r.reportAt {
		r.reportAt = r.now + reportPeriod
		r.publishReport()
	}
	r.lastTurn.Store(int64(r.server.now()))
	r.server.health.noteTurn()
}
