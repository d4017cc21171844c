package predict

import (
	"math"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// Queue holds a client's steps until the server runs them. It runs a tick's worth on each
// tick, however they arrive, so that others see steady motion. Its figures count steps.
type Queue struct {
	input        *layout.Record
	ring         inputRing
	paused       bool
	muted        inputRing // the input of steps that arrived in a pause
	next, newest int64
	credit       int // the most that may be run
	owed         int // that were due lately, and were waited for
	waited       int // for the first
	started      bool
	slack        int
	// tolerance is the backlog that a change of pace explains, since the client hears of it late.
	tolerance float64
	excused   int // how many more may be missing for that reason
}

// NewQueue returns one whose numbers are beyond a step. [Queue.Restart] or [Queue.Resume] must follow.
func NewQueue(after int64) Queue { return Queue{newest: after} }

// Restart numbers the next step beyond any that may still be on its way.
func (q *Queue) Restart() {
	next := max(q.newest, q.next) + 2*mostSteps
	*q = Queue{ring: q.ring, next: next, newest: next - 1, slack: startingSlack}
}

// Resume is Restart for a new connection. A player who was in play gets no more time to start in, or it could hover.
func (q *Queue) Resume() {
	before := *q
	q.Restart()
	q.started = before.started
	q.waited = before.waited
	q.owed = before.owed
}

// Next returns the number of the next step to run.
func (q *Queue) Next() int64 { return q.next }

// Slack returns how many steps were left after the last tick, or less than none if some were missing.
func (q *Queue) Slack() int { return q.slack }

// Overrun reports whether the last step that ran was later than any that has arrived.
func (q *Queue) Overrun() bool { return q.newest < q.next-1 }

// NotePaceChange allows for the time that the client takes to hear of a new pace.
func (q *Queue) NotePaceChange(roundTrip time.Duration, speed float64) {
	q.tolerance = float64(roundTrip/stepTime) + catchUp
	q.excused = int(q.tolerance * max(speed, 1))
}

// StartReading comes before the steps that a turn adds. In a pause no button goes down, since the
// client took the step before it heard of that.
func (q *Queue) StartReading(input *layout.Record, paused bool) {
	q.input = input
	q.paused = paused
}

// At lends the view time and input of a recent step as it arrived, or nil.
func (q *Queue) At(number int64) (view int64, values []int64) {
	if row := q.ring.find(number); row != nil {
		return row.view(), row.values()
	}
	return 0, nil
}

// Add copies a step that has arrived, unless it has before or its time is past. Input out of range is limited.
func (q *Queue) Add(number, view int64, values []int64) {
	if number < q.next || number <= q.newest && q.ring.find(number) != nil {
		return
	}
	q.next = max(q.next, number+1-mostSteps)
	q.newest = max(q.newest, number)
	row := q.ring.put(q.next-1, number, view, values)
	q.input.Trim(row.values())
	_ = q.input.Clamp(row.values())
	if q.paused {
		q.mute(number, row.values())
	}
}

// mute keeps a copy of a step's input in which no button goes down. Later steps may be based on the original.
func (q *Queue) mute(number int64, values []int64) {
	muted := q.muted.put(q.next-1, number, 0, values).values()
	before := q.toRun(number - 1)
	for i := range q.input.Lanes {
		if q.input.Lanes[i].Button && (before == nil || before[i] == 0) {
			muted[i] = 0
		}
	}
}

// toRun returns the input that a step runs with, or nil if it has not arrived.
func (q *Queue) toRun(number int64) []int64 {
	if row := q.muted.find(number); row != nil {
		return row.values()
	}
	_, values := q.At(number)
	return values
}

// Due returns how many steps to run on a tick that usually has so many, and how many of those have not arrived.
func (q *Queue) Due(usual int, speed float64, roundTrip time.Duration) (run, short int) {
	scaled := func(steps int) int { return int(math.Ceil(float64(steps) * max(speed, 1))) }
	slack, patience := scaled(startingSlack), scaled(catchUp)
	queued := int(max(q.newest+1-q.next, 0))
	q.credit = min(q.credit+usual, usual+patience)
	if !q.started {
		q.waited += usual
		switch {
		case queued > slack:
			usual = min(usual, queued-slack)
		case q.waited <= 2*usual+scaled(int((time.Second+2*roundTrip)/stepTime)):
			return 0, 0
		}
		q.started = true
	}

	run = min(usual, queued)
	if queued-usual > scaled(maxBacklog)+int(q.tolerance) {
		run = min(q.credit, queued-slack)
		q.next = q.newest + 1 - int64(run+slack)
		usual = run
		queued = run + slack
	}
	q.tolerance = max(q.tolerance-float64(usual)/25, 0) // slower than the client mends it

	// The world does not wait long for a player: past its patience, time goes on with neutral input.
	short = usual - run
	if short == 0 {
		q.owed = max(q.owed-min(usual, 1), 0)
	}
	q.owed += max(short-q.excused, 0)
	q.excused = max(q.excused-usual, 0)
	if q.owed > patience {
		run += min(q.owed-patience, short)
		q.owed = patience
	}
	q.credit -= run
	q.slack = queued - usual
	return run, short
}

// Taken is a step that is due.
type Taken struct {
	Number, View int64
	// Values is lent, and is nil if the step has not arrived. Then Lost says that a later one has.
	Values []int64
	Lost   bool
}

// Take takes the next step off the queue.
func (q *Queue) Take() Taken {
	number := q.next
	q.next++
	if row := q.ring.find(number); row != nil {
		return Taken{Number: number, View: row.view(), Values: q.toRun(number)}
	}
	return Taken{Number: number, Lost: number < q.newest}
}

// Prefetch sends for the steps that it holds.
func (q *Queue) Prefetch() { prefetch.Slice(q.ring.rows) }
