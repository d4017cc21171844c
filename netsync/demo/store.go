package demo

import (
	"errors"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

var errTooMuch = errors.New("it has more at once than a client holds")

// restart starts the client afresh, with all that the last frame read has.
func (p *Player) restart() error {
	p.replica.Discard()
	p.replica.LeaveWorld()
	before := packet.FrameID{Frame: 1, Tick: p.read.tick - 1}
	p.replica.EnterWorld(&packet.World{FrameID: before, Rate: p.read.rate, Values: p.migration.values(p.state.values)})
	p.delta.tuned = false
	p.delta.changes = p.delta.changes[:0]
	for slot := range p.state.slots {
		p.delta.changes = append(p.delta.changes, change{slot: slot})
	}
	return p.store()
}

// store gives the client what the last frame read has changed, as datagrams would.
func (p *Player) store() error {
	r := p.replica
	frame := r.Timeline.Frame(p.read.tick)
	r.BeginFrame(packet.FrameID{Frame: frame, Tick: p.read.tick})
	if p.delta.tuned {
		r.Tune(packet.Tuning{Tick: p.read.tick, Values: p.migration.values(p.state.values)})
	}
	for _, c := range p.delta.changes {
		if e := p.migration.convert(p.state.slots[c.slot]); e != nil {
			p.storeEntity(c.slot, frame, e)
		} else {
			r.Remove(c.slot, c.died, 0)
		}
		if r.CheckLoad() != nil {
			return errTooMuch
		}
	}
	for _, old := range p.delta.events {
		if e, ok := p.migration.event(old); ok {
			r.Emit(e.ID, int64(e.Subject), r.Protocol.Events[e.ID].Limit(nil, e.Words))
		}
		if r.CheckLoad() != nil {
			return errTooMuch
		}
	}
	r.EndFrame()
	return nil
}

func (p *Player) storeEntity(slot int, frame int64, e *convertedEntity) {
	protocol := p.replica.Protocol
	kind := protocol.KindIndex(e.Kind)
	if e.Resources {
		kind = layout.Resources
	}
	shape := protocol.ShapeOf(kind, e.Components)
	values := layout.Resize(&p.values, len(shape.Lanes))
	values[layout.TeleportLane] = int64(e.words[teleportsWord])
	values[shape.KeyLane] = 0
	values[shape.RoleLane] = packet.WatchedRole
	if e.words[avatarWord]&1 != 0 {
		values[shape.RoleLane] = packet.AvatarRole
	}
	for i, at := range wordsOfLanes(protocol, shape) {
		lane := &shape.Lanes[i]
		values[i] = protocol.Quantise(lane, e.words[at])
		if lane.Form == layout.Ref && values[i] != 0 {
			values[i] = packet.Reference(int(values[i]&packet.MaxSlots)-1, frame)
		}
	}
	arrays := layout.Resize(&p.arrays, shape.ArrayWords)
	for i := range shape.Arrays {
		a := &shape.Arrays[i]
		values[a.Lane] = 0
		copy(a.InArrays(arrays), wordsOfArray(protocol, shape, a, e.words))
	}
	p.replica.StateLag(int64(e.words[avatarWord] >> 1)) // one that no server states leaves the last
	p.replica.Store(slot, shape, layout.Owner, values, arrays, 0)
}
