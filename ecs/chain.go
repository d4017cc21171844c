package ecs

import (
	"fmt"

	"github.com/chitin-ecs/chitin/internal/workers"
)

// sendChain tracks the running sends that are nested deeper than shallowSends, to
// tell a cycle from a long chain. A chain always ends, since no entity is created
// while a send runs.
type sendChain struct {
	running map[recipient]bool
	repeats int // running sends whose recipient was already handling one
}

type recipient struct {
	entity  Entity
	message *message
}

// sendDeep is the rest of [Send] for a depth that the mailbox has no room for.
func sendDeep[M any](w *World, to Entity, m *M, kind *message) {
	held := new(M)
	*held = *m
	w.chain.run(recipient{to, kind}, func() {
		if w.sendDepth%sendsPerStack == 0 {
			workers.OnNewStack(func() { w.dispatch(to, kind, untyped(held)) })
		} else {
			w.dispatch(to, kind, untyped(held))
		}
	})
	*m = *held
}

func (c *sendChain) run(to recipient, send func()) {
	if c.running[to] {
		if c.repeats == MaxSendDepth {
			panic(to.message.cycleError(to.entity))
		}
		c.repeats++
		send()
		c.repeats--
		return
	}
	if c.running == nil {
		c.running = map[recipient]bool{}
	}
	c.running[to] = true
	send()
	delete(c.running, to)
}

// dispatch calls an entity's handlers. [Send] has its own copy of the loop, to save a call.
func (w *World) dispatch(to Entity, kind *message, held pointer) {
	s := w.slots[to.Index()]
	w.sendDepth++
	for d := kind.routes[s.table]; d != nil; d = d.next {
		d.call(rowOf(d.column, s.row, d.size), Context{w, to}, held)
		if w.takeStop() {
			break
		}
	}
	w.sendDepth--
}

func (m *message) cycleError(to Entity) error {
	return fmt.Errorf("ecs: a cycle of sends: handlers have sent %s on %d times, last to %v; one of them must stop sending it", m.goType, MaxSendDepth, to)
}
