package replica

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// commandProgress is what an inbox knows of the effects of the client's commands.
type commandProgress struct {
	// These count the commands that had run by the newest frame, and by the settled one.
	run, settled int64
	// ifWhole holds once its frame is.
	ifWhole coverage
	// coming is in order, and covered is the last frame whose answers may be shown.
	coming  []coverage
	covered int64
}

// coverage says that the versions up to a frame have all that the answers up to an earlier one follow.
type coverage struct{ frame, answers int64 }

// readProgress follows the header of one of the newest frame's packets.
func (r *Replica) readProgress(in *bitio.Reader, last bool) {
	p := &r.inbox.commands
	frame := r.inbox.newest.Frame
	read := packet.ReadProgress(in, r.Protocol, last, r.channel.Acknowledged())
	if read.HasCommands {
		p.run = read.Commands
	}
	if read.HasHeld {
		p.cover(coverage{frame, frame - read.Held})
	}
	if read.HasHeld && last {
		p.ifWhole = coverage{frame, frame - read.HeldIfWhole}
	}
}

// endPacket follows the records of a packet.
func (p *commandProgress) endPacket(in *inbox) {
	if in.settled == in.newest.FrameID {
		p.settled = p.run
	}
	if p.ifWhole.frame == in.newest.Frame && in.newest.complete() {
		p.cover(p.ifWhole)
	}
}

func (p *commandProgress) cover(c coverage) {
	const most = 4096
	last := len(p.coming) - 1
	switch {
	case c.answers <= p.covered, last >= 0 && c.answers <= p.coming[last].answers:
	case len(p.coming) == most:
		p.coming[last] = c
	default:
		p.coming = append(p.coming, c)
	}
}

// advanceCoverage follows the showing of an update's versions.
func (r *Replica) advanceCoverage() {
	p := &r.inbox.commands
	for len(p.coming) > 0 && r.showsAll(p.coming[0]) {
		p.covered = p.coming[0].answers
		p.coming = p.coming[1:]
	}
}

func (r *Replica) showsAll(c coverage) bool {
	if r.clock.frame < float64(c.frame) || r.config.Predicts && r.inbox.settled.Frame < c.frame {
		return false
	}
	for _, e := range r.entities.active {
		if !r.HasDrawn(e, c.frame) {
			return false
		}
	}
	return true
}

// HasDrawn reports whether an entity is drawn as of a frame, or later. A child, and blended lanes, may be behind the display clock.
func (r *Replica) HasDrawn(e *Entity, frame int64) bool {
	now := r.clock.frame
	if now < float64(frame) {
		return false
	}
	i := e.history.Find(frame)
	if i >= 0 && r.waitsToShow(e, e.history.At(i)) {
		return false
	}
	if i < 0 {
		return true
	}
	v := e.history.At(i)
	if r.waitsToShow(e, v) {
		return false
	}
	if e.Shape == nil || !e.Shape.Blends || e.predicted || e.gone || r.config.Immediate {
		return true
	}
	if layout.Stepped(v.Values()[layout.TeleportLane]) {
		now -= r.Timeline.StepTicks()
	}
	return now-r.easeLag(e.lagging) >= float64(v.Frame())
}

// Covers reports whether all that some answers follow has been shown, and its hooks have run.
func (r *Replica) Covers(head packet.AnswersHead) bool {
	return head.Frame <= r.inbox.commands.covered && head.Events <= r.reliableShown()
}

// SettledCommands returns how many of the client's commands had run by the settled frame, in a schema that predicts some.
func (r *Replica) SettledCommands() int64 { return r.inbox.commands.settled }

// SettledWords lends the words of an entity's component as of the settled frame, or nil.
func (r *Replica) SettledWords(e *Entity, component int) []uint64 {
	i := e.history.Find(r.inbox.settled.Frame)
	if i < 0 || e.gone {
		return nil
	}
	v := e.history.At(i)
	words := r.componentOf(e, v, component)
	if words != nil && e.Shape != nil {
		r.keepShownParents(e, v, component, words)
	}
	return words
}

// Rewrite has the next update give an entity the server's values again.
func (r *Replica) Rewrite(e *Entity) {
	if !e.gone {
		e.blended = true
		r.entities.activate(e)
	}
}
