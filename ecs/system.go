package ecs

import (
	"fmt"
	"slices"
	"strings"
)

// Tick describes the step that a system is running.
type Tick struct {
	Number  int64    // the first is 1
	Now     Time     // at its end
	Elapsed Duration // since the last; it varies by a millisecond if the rate does not divide 1000
}

// Seconds returns the tick's length in seconds.
func (t Tick) Seconds() float32 { return t.Elapsed.Seconds() }

// Phase is a part of the tick. As a [SystemOption] it puts a system there.
type Phase int8

// The phases. Thinkers run between Early and Main, which is the default.
const (
	Early Phase = iota - 1
	Main
	Late
)

// SystemOption is a [Phase], [Before] or [After].
type SystemOption interface{ place(*system) }

func (p Phase) place(s *system) { s.phase = min(max(p, Early), Late) }

// Before runs a system ahead of the one named.
type Before string

func (b Before) place(s *system) { s.before = append(s.before, string(b)) }

// After runs a system later than the one named.
type After string

func (a After) place(s *system) { s.after = append(s.after, string(a)) }

type system struct {
	name          string
	run           func(Tick)
	phase         Phase
	before, after []string
}

type schedule struct {
	added []*system
	order []*system // nil until needed
}

// AddSystem runs a function on every tick. Within a phase, systems run as they
// were added unless [Before] or [After] says otherwise. It panics if the name is
// taken, and the next Step panics if an order names no system or cannot be met.
func (w *World) AddSystem(name string, run func(Tick), options ...SystemOption) {
	if w.schedule.named(name) != nil {
		panic(fmt.Sprintf("ecs: there is already a system named %q", name))
	}
	s := &system{name: name, run: run}
	for _, option := range options {
		option.place(s)
	}
	w.schedule = schedule{added: append(w.schedule.added, s)}
}

// Systems names the systems in the order that they run.
func (w *World) Systems() (names []string) {
	for _, s := range w.schedule.sorted() {
		names = append(names, s.name)
	}
	return names
}

func (sc *schedule) named(name string) *system {
	if i := slices.IndexFunc(sc.added, func(s *system) bool { return s.name == name }); i >= 0 {
		return sc.added[i]
	}
	return nil
}

func (sc *schedule) sorted() []*system {
	if sc.order != nil {
		return sc.order
	}
	var order []*system
	var visit func(s *system, path []string)
	visit = func(s *system, path []string) {
		if i := slices.Index(path, s.name); i >= 0 {
			panic("ecs: each of these systems must run after the next: " + strings.Join(append(path[i:], s.name), ", "))
		}
		if slices.Contains(order, s) {
			return
		}
		for _, name := range slices.Concat(s.before, s.after) {
			if sc.named(name) == nil {
				panic(fmt.Sprintf("ecs: the system %q is ordered against %q, which does not exist", s.name, name))
			}
		}
		for _, other := range sc.added {
			if other.phase < s.phase || slices.Contains(s.after, other.name) || slices.Contains(other.before, s.name) {
				visit(other, append(path, s.name))
			}
		}
		order = append(order, s)
	}
	for _, s := range sc.added {
		visit(s, nil)
	}
	sc.order = order
	return order
}

// Step runs one tick, without looking at any clock.
func (w *World) Step() {
	if w.holds > 0 || w.sendDepth > 0 || w.parallel {
		panic("ecs: Step was called from inside a system, handler, query or batch")
	}
	systems := w.schedule.sorted()
	w.endLoans()
	before := w.Now()
	w.tick++
	tick := Tick{Number: w.tick, Now: w.Now(), Elapsed: w.Now().Sub(before)}
	for len(systems) > 0 && systems[0].phase == Early {
		w.runSystem(systems[0], tick)
		systems = systems[1:]
	}
	start := w.probe.start()
	w.think()
	w.endLoans()
	w.probe.finish("", start)
	for _, s := range systems {
		w.runSystem(s, tick)
	}
	w.settleRelations()
	w.Derive()
	w.trimDeferred()
}

func (w *World) runSystem(s *system, tick Tick) {
	start := w.probe.start()
	w.holds++
	s.run(tick)
	w.release()
	w.endLoans()
	w.probe.finish(s.name, start)
}

// Rate returns the ticks in a second.
func (w *World) Rate() int { return w.rate }

// Tick returns the number of the running tick, or between steps of the last.
func (w *World) Tick() int64 { return w.tick }

// Now returns the time of that tick.
func (w *World) Now() Time { return w.timeOf(w.tick) }

func (w *World) timeOf(tick int64) Time { return Time(tick * 1000 / int64(w.rate)) }
