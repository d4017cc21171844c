package host

import "time"

// ticker is the server as its loop sees it.
type ticker struct{ *Server }

func (t ticker) Rate() int { return t.net.Rate() }

func (t ticker) Step() {
	if t.stopped.Err() != nil {
		return
	}
	// What the console answers is an event, which a world that is being left would not send.
	if !t.rotate() {
		t.runConsole()
	}
	t.prefetch()
	if t.tuner != nil {
		t.tuner.Apply(t.round.world)
	}
	if t.reclaimBy != 0 && t.round.world.Now() >= t.reclaimBy {
		_, t.reclaimBy = t.round.make(change{DropAbsent: true}), 0 // that change cannot fail
	}
	t.net.Step()
	t.finishTick()
}

func (t ticker) Elapse(elapsed time.Duration, speed float64, paused bool) {
	t.net.Elapse(elapsed, speed, paused)
}

func (t ticker) Skip(skipped time.Duration) { t.net.Skip(skipped) }

// Idle runs in a pause, and between slow ticks.
func (t ticker) Idle() {
	if t.stopped.Err() == nil {
		t.runConsole()
		t.net.Idle()
		t.finishTick()
	}
}

func (s *Server) finishTick() {
	s.noteNames()
	if j := s.round.journal; j != nil && j.Err() != nil {
		s.log.Error("the journal has stopped", "err", s.round.endJournal())
	}
	if s.demo != nil && s.demo.Err() != nil {
		s.log.Error("the demo has stopped", "err", s.demo.Close())
		s.demo = nil
	}
	if s.quit != nil {
		s.net.Close(*s.quit)
		s.stop()
	}
}
