package ecs

import (
	"reflect"
	"time"
)

// Probe measures a world for a tool. Its functions may be nil, which costs
// nothing, and must not change the world.
type Probe struct {
	// Timed follows each system, and the thinkers, whose name is "". The time
	// includes the spawns and despawns that they caused.
	Timed func(system string, took time.Duration)
	// Received gets a pointer to each message that an entity's handlers are about
	// to get. The message is valid only during the call.
	Received func(to Entity, message any)
}

// SetProbe replaces the world's probe. The zero Probe removes it.
func (r Raw) SetProbe(probe Probe) {
	r.w.probe = probe
	// The probe is one more handler, so that Send need not look for one.
	for _, m := range r.w.messages {
		m.probe = nil
		if probe.Received != nil {
			m.probe = &delivery{call: func(_ pointer, ctx Context, held pointer) {
				probe.Received(ctx.Entity, reflect.NewAt(m.goType, held).Interface())
			}}
		}
		for table, first := range m.routes {
			if first != nil && first.component == nil {
				first = first.next
			}
			m.routes[table] = m.withProbe(first)
		}
	}
}

func (m *message) withProbe(first *delivery) *delivery {
	if m.probe == nil || first == nil {
		return first
	}
	return &delivery{call: m.probe.call, next: first}
}

func (p *Probe) start() (now time.Time) {
	if p.Timed != nil {
		now = time.Now()
	}
	return now
}

func (p *Probe) finish(system string, start time.Time) {
	if p.Timed != nil && !start.IsZero() {
		p.Timed(system, time.Since(start))
	}
}
