package encode

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// predictedCommands is what a client needs to tell which of them a frame includes.
type predictedCommands struct {
	run       int64 // as packets state it
	changedIn int64 // the frame from which they have, or 0
	touched   []touchedSlot
}

// touchedSlot is one that a client's prediction of a command changed. If the server's run did too, it is as urgent as the avatar.
type touchedSlot struct {
	slot  int
	frame int64
}

// NoteTouched takes an entity that a predicted command names, or that the client changed as it predicted it.
func (c *Client) NoteTouched(e ecs.Entity, origin Origin) {
	const most = 4 * packet.MaxTouched
	slot, ok := c.viewer.View.Slot(e)
	if !ok {
		return
	}
	p := &c.stream.predicted
	if len(p.touched) == most {
		p.touched = slices.Delete(p.touched, 0, 1)
	}
	p.touched = append(p.touched, touchedSlot{int(slot), origin.Frame})
}

// serveCommands follows the review of a frame that the send rate allows.
func (e *Encoder) serveCommands() {
	e.progress = packet.Progress{}
	protocol := e.store.Protocol
	if protocol.HasAnswers || e.client.answers.Waiting() > 0 {
		e.sendAnswers()
	}
	if protocol.HasPredictedCommands {
		e.servePredicted()
	}
}

func (e *Encoder) servePredicted() {
	s := e.stream
	p := &s.predicted
	if run := e.client.session.Received(); run != p.run || p.changedIn == 0 {
		p.run = run
		p.changedIn = e.store.Frame
	}
	e.progress.HasCommands = s.acked.Frame < p.changedIn
	e.progress.Commands = p.run
	p.touched = slices.DeleteFunc(p.touched, func(t touchedSlot) bool {
		state := &s.states[t.slot]
		return state.status == free || state.changed < t.frame || state.acked >= t.frame
	})
	for _, t := range p.touched {
		e.makeUrgent(t.slot)
	}
}

func (e *Encoder) makeUrgent(slot int) {
	e.stream.takeTurnNow(slot)
	i, listed := slices.BinarySearchFunc(e.due, slot, func(d dueRecord, slot int) int { return int(d.slot) - slot })
	if !listed {
		e.due = slices.Insert(e.due, i, dueRecord{slot: int32(slot)})
	}
	e.due[i].priority = urgent
}
