package ecs

import (
	"cmp"
	"container/heap"

	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Thinker names one of component C's timed methods. The generated constants
// are its values. A periodic thinker starts by itself with its component.
//
// Periods and delays count from the running tick or, inside a thinker, from
// when that one was due, so no remainder is lost. The methods do nothing for an
// entity that has no C.
type Thinker[C any] int

// Start runs the thinker at its declared period, from now. A manual thinker has
// none, so it runs on every tick.
func (t Thinker[C]) Start(w *World, e Entity) { t.control(w, e, declaredPeriod, 0) }

// Every runs the thinker at another period, from now.
func (t Thinker[C]) Every(w *World, e Entity, period Duration) { t.control(w, e, givenPeriod, period) }

// Once runs the thinker after a delay of at least a millisecond, and then stops it.
func (t Thinker[C]) Once(w *World, e Entity, delay Duration) { t.control(w, e, once, delay) }

// Stop stops the thinker.
func (t Thinker[C]) Stop(w *World, e Entity) { t.control(w, e, stopped, 0) }

// Due returns when the thinker next runs, or false if it is stopped.
func (t Thinker[C]) Due(w *World, e Entity) (Time, bool) {
	if th := t.in(w); th != nil && w.Alive(e) {
		if timer := w.timers.find(e, th); timer != nil {
			return timer.due, true
		}
	}
	return 0, false
}

func (t Thinker[C]) in(w *World) *thinker {
	if c := w.byType.get(keyOf[C]()); c != nil && uint(t) < uint(len(c.thinkers)) {
		return c.thinkers[t]
	}
	return nil
}

func (t Thinker[C]) control(w *World, e Entity, mode timerMode, period Duration) {
	w.mustBeSerial()
	th := t.in(w)
	s := w.slotOf(e)
	if th == nil || s == nil {
		return
	}
	order := timing{thinker: th, mode: mode, period: period, from: w.thinkingTime()}
	if w.unstarted(s) || w.future[e] != nil {
		w.changes = append(w.changes, change{entity: e, timing: order})
		return
	}
	w.setTimer(e, order)
}

type thinker struct {
	call      thinkFunc
	period    periodFunc // nil for a manual thinker
	component *component
	order     int    // among its component's
	id        uint16 // among the world's, which are in the order of their components
}

// addThinkers gives a component its thinkers. Without a Go type they have no
// method to call, but keep their schedule, which is hashed and saved.
func (w *World) addThinkers(c *component, thinkers []model.Thinker, bound *binding.Component) {
	for i, m := range thinkers {
		th := &thinker{call: func(pointer, Context, Duration) {}, component: c, order: i, id: uint16(len(w.thinkers))}
		if bound != nil {
			th.call = w.lendingThinker(c, binding.As[thinkFunc](bound.Thinkers[i]))
		}
		if m.Field != "" {
			offset := c.fieldOffset(model.FieldIndex(c.fields, m.Field))
			th.period = func(component pointer) Duration { return Duration(loadUint(component, offset, wordSize)) }
		} else if m.Period > 0 {
			th.period = func(pointer) Duration { return Duration(m.Period) }
		}
		c.thinkers = append(c.thinkers, th)
		w.thinkers = append(w.thinkers, th)
	}
}

type timerMode uint8

const (
	stopped timerMode = iota
	once
	declaredPeriod
	givenPeriod
)

// timing says how a thinker is to run.
type timing struct {
	thinker *thinker
	mode    timerMode
	period  Duration
	from    Time
}

// timer is a running thinker. Its fields are small, so that it fits 48 bytes.
type timer struct {
	due     Time
	from    Time
	period  Duration
	entity  Entity
	next    *timer // of the same entity, or in the free list
	at      int32  // in the heap
	thinker uint16 // its id
	mode    timerMode
}

// timers is a heap of the running thinkers, so only those that are due cost anything.
type timers struct {
	heap     []*timer
	first    []*timer // by entity index
	free     *timer
	thinking Opt[Time] // when the running thinker was due
}

func compareTimers(a, b *timer) int {
	if a.due != b.due {
		return cmp.Compare(a.due, b.due)
	}
	if a.entity != b.entity {
		return cmp.Compare(a.entity.Index(), b.entity.Index())
	}
	return cmp.Compare(a.thinker, b.thinker)
}

func (ts *timers) Len() int           { return len(ts.heap) }
func (ts *timers) Less(i, j int) bool { return compareTimers(ts.heap[i], ts.heap[j]) < 0 }

func (ts *timers) Swap(i, j int) {
	ts.heap[i], ts.heap[j] = ts.heap[j], ts.heap[i]
	ts.heap[i].at = int32(i)
	ts.heap[j].at = int32(j)
}

func (ts *timers) Push(item any) {
	t := item.(*timer)
	t.at = int32(len(ts.heap))
	ts.heap = append(ts.heap, t)
}

func (ts *timers) Pop() any {
	ts.heap = ts.heap[:len(ts.heap)-1]
	return nil
}

func (ts *timers) find(e Entity, th *thinker) *timer {
	if e.Index() >= len(ts.first) {
		return nil
	}
	t := ts.first[e.Index()]
	for t != nil && t.thinker != th.id {
		t = t.next
	}
	return t
}

func (ts *timers) stopIf(e Entity, ends func(thinker uint16) bool) {
	if e.Index() >= len(ts.first) {
		return
	}
	for link := &ts.first[e.Index()]; *link != nil; {
		if t := *link; ends(t.thinker) {
			heap.Remove(ts, int(t.at))
			*link = t.next
			t.next = ts.free
			ts.free = t
		} else {
			link = &t.next
		}
	}
}

func (w *World) stopOtherThinkers(e Entity, keeps *mask) {
	w.timers.stopIf(e, func(id uint16) bool { return !keeps.has(w.thinkers[id].component.id) })
}

func (w *World) thinkingTime() Time { return w.timers.thinking.Or(w.Now()) }

func (w *World) setTimer(e Entity, order timing) {
	ts := &w.timers
	ts.stopIf(e, func(id uint16) bool { return id == order.thinker.id })
	if order.mode == stopped || !w.tables[w.slots[e.Index()].table].mask.has(order.thinker.component.id) {
		return
	}
	t := ts.free
	if t == nil {
		t = new(timer)
	}
	ts.free = t.next
	*t = timer{entity: e, thinker: order.thinker.id, mode: order.mode, period: order.period, from: order.from}
	t.due = w.nextDue(t)
	ts.add(t)
}

func (ts *timers) add(t *timer) {
	index := t.entity.Index()
	if missing := index + 1 - len(ts.first); missing > 0 {
		ts.first = append(ts.first, make([]*timer, missing)...)
	}
	t.next = ts.first[index]
	ts.first[index] = t
	heap.Push(ts, t)
}

func (w *World) thinkersComponent(t *timer) pointer {
	s := &w.slots[t.entity.Index()]
	return w.tables[s.table].at(w.thinkers[t.thinker].component, s.row)
}

func (w *World) nextDue(t *timer) Time {
	period := t.period
	declared := w.thinkers[t.thinker].period
	switch {
	case t.mode == once:
		period = max(period, Millisecond)
	case t.mode == declaredPeriod && declared != nil:
		period = declared(w.thinkersComponent(t))
	}
	if period <= 0 {
		return w.timeOf(w.tick + 1)
	}
	const forever = 1 << 60 // so that the sum cannot wrap into the past
	return t.from.Add(min(period, forever))
}

// think runs the thinkers that are due, earliest first.
func (w *World) think() {
	ts := &w.timers
	now := w.Now()
	for len(ts.heap) > 0 && ts.heap[0].due <= now {
		t := ts.heap[0]
		e := t.entity
		th := w.thinkers[t.thinker]
		due := t.due
		elapsed := t.due.Sub(t.from)
		component := w.thinkersComponent(t)
		if t.mode == once {
			w.setTimer(e, timing{thinker: th})
		} else {
			t.from = due
			t.due = w.nextDue(t)
			heap.Fix(ts, 0)
		}
		ts.thinking = Some(due)
		w.holds++
		th.call(component, Context{w, e}, elapsed)
		w.release()
	}
	ts.thinking = Opt[Time]{}
}
