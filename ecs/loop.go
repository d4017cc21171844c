package ecs

import (
	"context"
	"math"
	"sync"
	"time"
)

// Stepper is what a [Loop] runs: a [World], or a server around one. If it also
// has a method Idle(), a paused loop calls that in place of Step, at the unscaled rate.
type Stepper interface {
	Step()
	Rate() int
}

// maxCatchUp bounds the real time that a loop makes up for after a stall.
const maxCatchUp = 500 * time.Millisecond

// Loop turns real time into ticks. SetPaused and SetScale may be called from any goroutine.
type Loop struct {
	stepper Stepper
	owed    time.Duration // simulated time that has not been stepped
	idled   time.Duration // real time in a pause since the last Idle

	mutex  sync.Mutex
	paused bool
	scale  float64
}

// NewLoop returns a running loop at normal speed.
func NewLoop(stepper Stepper) *Loop { return &Loop{stepper: stepper, scale: 1} }

// SetPaused stops or resumes stepping.
func (l *Loop) SetPaused(paused bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.paused = paused
}

// SetScale sets how many simulated seconds pass in a real one, from 0.01 to 100.
func (l *Loop) SetScale(scale float64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.scale = 0.01
	if scale > l.scale {
		l.scale = min(scale, 100)
	}
}

func (l *Loop) pace() (scale float64, paused bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.paused {
		return 1, true
	}
	return l.scale, false
}

func (l *Loop) period() time.Duration { return time.Second / time.Duration(l.stepper.Rate()) }

// Advance runs the ticks that are due after more real time has passed, and
// returns how many. Time beyond half a second, or one tick if that is longer, is
// skipped, so that a stall does not cause a longer one.
func (l *Loop) Advance(elapsed time.Duration) (ticks int) {
	scale, paused := l.pace()
	elapsed = min(max(elapsed, 0), max(maxCatchUp, time.Duration(float64(l.period())/scale)))
	if paused {
		l.idle(elapsed)
		return 0
	}
	l.owed += time.Duration(float64(elapsed) * scale)
	for !paused && l.owed >= l.period() {
		l.owed -= l.period()
		l.stepper.Step()
		ticks++
		_, paused = l.pace()
	}
	l.owed %= l.period() // a tick that pauses the loop is the last
	return ticks
}

func (l *Loop) idle(elapsed time.Duration) {
	for l.idled += elapsed; l.idled >= l.period(); l.idled -= l.period() {
		if idler, ok := l.stepper.(interface{ Idle() }); ok {
			idler.Idle()
		}
	}
}

// Fraction returns how far the next tick has come, from 0 up to 1, for drawing
// between ticks. It stands still in a pause.
func (l *Loop) Fraction() float32 { return float32(l.owed) / float32(l.period()) }

// Run steps on the real clock until ctx ends.
func (l *Loop) Run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for last := time.Now(); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-timer.C:
			now := time.Now()
			l.Advance(now.Sub(last))
			last = now
			timer.Reset(min(l.untilNext(), maxCatchUp/2) - time.Since(now))
		}
	}
}

// untilNext returns the real time until Advance has something to do.
func (l *Loop) untilNext() time.Duration {
	scale, paused := l.pace()
	if paused {
		return l.period() - l.idled
	}
	return time.Duration(math.Ceil(float64(l.period()-l.owed) / scale))
}
