package ecs

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"
)

// Stepper is what a [Loop] runs: a [World], or a server around one. If it also
// has a method Idle(), a paused loop calls that in place of Step, at normal speed.
// If it has Skip(time.Duration), that gets the real time which the loop drops after a stall.
type Stepper interface {
	Step()
	Rate() int
}

// Pacer is a [Stepper] that keeps real time, as a server does. A type that
// wraps a server passes on these calls, or its clients know nothing of the speed.
type Pacer interface {
	Stepper
	// Elapse gets the real time that has passed, before each Step and Idle that it led to.
	Elapse(elapsed time.Duration, speed float64, paused bool)
	// Idle runs in a pause, and also every 100 ms between ticks that are further apart.
	Idle()
}

const (
	// maxCatchUp bounds the real time that a loop makes up for after a stall.
	maxCatchUp = 500 * time.Millisecond
	// idleInterval is the longest that a running loop leaves a [Pacer] alone.
	idleInterval = 100 * time.Millisecond
)

// Loop turns real time into ticks. Any goroutine may call Post, and set or read the pause and the speed.
type Loop struct {
	stepper Stepper
	pacer   Pacer         // the stepper, if it is one
	quiet   time.Duration // real time since a running loop last called Step or Idle
	owed    time.Duration // simulated time that has not been stepped
	idled   time.Duration // real time in a pause since the last Idle
	after   []*func()
	wake    chan struct{}

	mutex  sync.Mutex
	paused bool
	speed  float64
	posted []func()
}

// NewLoop returns a running loop at normal speed.
func NewLoop(stepper Stepper) *Loop {
	pacer, _ := stepper.(Pacer)
	return &Loop{stepper: stepper, pacer: pacer, speed: 1, wake: make(chan struct{}, 1)}
}

// SetPaused stops or resumes stepping.
func (l *Loop) SetPaused(paused bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.paused = paused
}

// SetSpeed sets how many simulated seconds pass in a real one, from 0.01 to 100.
func (l *Loop) SetSpeed(speed float64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.speed = 0.01
	if speed > l.speed {
		l.speed = min(speed, 100)
	}
}

// Speed returns what SetSpeed has set.
func (l *Loop) Speed() float64 {
	speed, _ := l.pace()
	return speed
}

// Paused reports whether the loop is paused.
func (l *Loop) Paused() bool {
	_, paused := l.pace()
	return paused
}

func (l *Loop) pace() (speed float64, paused bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.speed, l.paused
}

// Post has work run between ticks, on the goroutine that runs the loop, even in a
// pause. [Loop.Run] wakes for it, and [Loop.Advance] starts with it. Post does not wait.
func (l *Loop) Post(work func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.posted = append(l.posted, work)
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *Loop) runPosted() {
	l.mutex.Lock()
	posted := l.posted
	l.posted = nil
	l.mutex.Unlock()
	for _, work := range posted {
		work()
	}
}

// AfterStep has a function run after each tick, until stop is called.
func (l *Loop) AfterStep(run func()) (stop func()) {
	l.after = append(l.after, &run)
	return func() {
		l.after = slices.DeleteFunc(slices.Clone(l.after), func(other *func()) bool { return other == &run })
	}
}

// Step runs one tick now, even in a pause.
func (l *Loop) Step() {
	l.stepper.Step()
	for _, run := range l.after {
		(*run)()
	}
}

func (l *Loop) period() time.Duration { return time.Second / time.Duration(l.stepper.Rate()) }

// Advance runs the ticks that are due after more real time has passed, and
// returns how many. Time beyond half a second, or one tick if that is longer, is
// skipped, so that a stall does not cause a longer one.
func (l *Loop) Advance(elapsed time.Duration) (ticks int) {
	l.runPosted()
	speed, paused := l.pace()
	if paused {
		l.idle(l.skipBeyond(elapsed, l.period()), speed)
		return 0
	}
	elapsed = l.skipBeyond(elapsed, time.Duration(float64(l.period())/speed))
	l.owed += time.Duration(float64(elapsed) * speed)
	for !paused && l.owed >= l.period() {
		l.owed -= l.period()
		afterTick := min(time.Duration(float64(l.owed)/speed), elapsed)
		l.elapse(elapsed-afterTick, speed, false)
		elapsed = afterTick
		l.quiet = 0
		l.Step()
		ticks++
		l.runPosted() // catching up can take long
		paused = l.Paused()
	}
	l.owed %= l.period() // a tick that pauses the loop is the last
	l.elapse(elapsed, speed, false)
	l.quiet += elapsed
	if l.pacer != nil && l.quiet >= idleInterval && !paused {
		l.quiet = 0
		l.pacer.Idle()
	}
	return ticks
}

// skipBeyond returns as much of some real time as the loop makes up for, and tells the stepper of the rest.
func (l *Loop) skipBeyond(elapsed, tick time.Duration) time.Duration {
	most := max(maxCatchUp, tick)
	if elapsed <= most {
		return max(elapsed, 0)
	}
	if skipper, ok := l.stepper.(interface{ Skip(time.Duration) }); ok {
		skipper.Skip(elapsed - most)
	}
	return most
}

func (l *Loop) elapse(elapsed time.Duration, speed float64, paused bool) {
	if l.pacer != nil {
		l.pacer.Elapse(elapsed, speed, paused)
	}
}

func (l *Loop) idle(elapsed time.Duration, speed float64) {
	l.idled += elapsed
	for l.idled >= l.period() {
		l.idled -= l.period()
		afterIdle := min(l.idled, elapsed)
		l.elapse(elapsed-afterIdle, speed, true)
		elapsed = afterIdle
		if idler, ok := l.stepper.(interface{ Idle() }); ok {
			idler.Idle()
		}
	}
	l.elapse(elapsed, speed, true)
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
			return
		case <-l.wake:
		case <-timer.C:
		}
		now := time.Now()
		l.Advance(now.Sub(last))
		last = now
		timer.Reset(min(l.UntilNext(), maxCatchUp/2) - time.Since(now))
	}
}

// UntilNext returns the real time until [Loop.Advance] has something to do.
func (l *Loop) UntilNext() time.Duration {
	speed, paused := l.pace()
	if paused {
		return l.period() - l.idled
	}
	untilTick := time.Duration(math.Ceil(float64(l.period()-l.owed) / speed))
	if l.pacer != nil {
		return min(untilTick, idleInterval-l.quiet)
	}
	return untilTick
}
