package encode

import (
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

const (
	partBytes  = packet.MaxDatagramBytes - packet.PrefixBytes
	partBits   = 8 * partBytes
	headRoom   = 128 // bits, for a packet's header and one record's head
	packetRoom = partBits - headRoom
)

// sendPackets divides the chosen records among datagrams that each stand alone.
// Only a record too large for one is chained across several, or cut into pieces.
func (e *Encoder) sendPackets() {
	s := e.stream
	sent := s.startFrame(e.store.Frame, s.acked.Tick+e.header.Ticks)
	sent.records = slices.Grow(sent.records, len(e.due))
	e.datagrams.Reset()
	e.payload.Reset()
	e.payload.Copy(&e.events, 0, e.events.Len())
	e.payload.Bool(false) // no more events
	e.writeRecords(sent)

	s.link.SendDatagrams(&e.datagrams)
	sent.parts = e.datagrams.Len()
	sent.after = s.link.Budget.Sent()
	s.nextNumber += int64(sent.parts)
	if e.Costs != nil {
		e.countFrame()
	}
}

// urgentFirst counts the urgent records. If there will be several datagrams
// it moves those to the front, so that prediction needs only the first.
func (e *Encoder) urgentFirst() (count int) {
	several := e.bodyBits+e.events.Len() > packetRoom
	for i := range e.due {
		if e.due[i].priority != urgent {
			continue
		}
		if d := e.due[i]; several {
			copy(e.due[count+1:i+1], e.due[count:i])
			e.due[count] = d
		}
		count++
	}
	return count
}

func (e *Encoder) writeRecords(sent *sentFrame) {
	e.findCopies()
	urgentLeft := e.urgentFirst()
	empty := e.events.Len() == 0
	nextSlot := 0
	for i := 0; i < len(e.due); i++ {
		if urgentLeft == 0 && !empty {
			i, nextSlot = e.writeRun(i, nextSlot, sent)
			if i == len(e.due) {
				break
			}
		}
		d := &e.due[i]
		copies, copyBits := e.copier.after(d.slot)
		size := int(d.end-d.start) + copyBits
		if e.datagrams.Len()+(e.payload.Len()+size+2*headRoom)/partBits+2 > packet.MaxParts {
			e.header.Partial = true
			continue
		}
		if !empty && e.payload.Len()+size > packetRoom {
			e.endPacket(urgentLeft == 0, false)
			e.payload.Bool(false)
			nextSlot = 0
		}
		if int(d.slot) < nextSlot {
			e.writeHead(packet.RestartForm, 0)
			nextSlot = 0
		}
		e.writeLag(d.slot)
		e.writeHead(d.form, int(d.slot)-nextSlot)
		e.payload.Copy(&e.bodies.bits, int(d.start), int(d.end))
		nextSlot = int(d.slot) + 1
		empty = false
		if d.priority == urgent {
			urgentLeft--
		}
		e.noteSent(d.slot, sent)
		e.writeCopies(copies, sent)
	}
	if len(e.large) > 0 {
		e.writeLarge(sent)
	}
	e.endPacket(urgentLeft == 0, true)
}

// writeRun is the quick way for records that need nothing but a head and a body in the present packet.
// It stops at the first that needs more, and returns its index and the slot that follows the last one written.
func (e *Encoder) writeRun(i, nextSlot int, sent *sentFrame) (stop, slot int) {
	s := e.stream
	part := e.datagrams.Len()
	if s.learning.learner != nil || e.Costs != nil || len(e.copier.copies) > 0 || part+3 > packet.MaxParts {
		return i, nextSlot
	}
	frame := e.store.Frame
	heads := s.tables.ShortCodes(layout.HeadContext)
	due, states, records := e.due, s.states, sent.records
	for ; i < len(due); i++ {
		d := &due[i]
		gap := int(d.slot) - nextSlot
		size := int(d.end - d.start)
		if gap < 0 || e.payload.Len()+size > packetRoom {
			break
		}
		e.writeLag(d.slot)
		if head, count := heads.Of(headOf(d.form, gap)); count > 0 && gap < packet.LongGap && count+size <= 64 {
			e.payload.Bits(head|e.bodies.bits.At(int(d.start), size)<<(count%64), count+size)
		} else {
			e.writeHead(d.form, gap)
			e.payload.Copy(&e.bodies.bits, int(d.start), int(d.end))
		}
		nextSlot = int(d.slot) + 1
		states[d.slot].noteSent(frame)
		records = append(records, sentRecord(int(d.slot)*packet.MaxParts+part))
	}
	sent.records = records
	return i, nextSlot
}

func (e *Encoder) noteSent(slot int32, sent *sentFrame) {
	if e.stream.learning.learner != nil {
		e.learn(slot)
	}
	if e.Costs != nil {
		e.countRecord(slot)
	}
	e.stream.states[slot].noteSent(e.store.Frame)
	sent.records = append(sent.records, sentRecord(int(slot)*packet.MaxParts+e.datagrams.Len()))
}

func headOf(form packet.Form, gap int) int64 {
	return int64(min(gap, packet.LongGap))*int64(packet.Forms) + int64(form)
}

func (e *Encoder) writeHead(form packet.Form, gap int) {
	e.writeNumber(layout.HeadContext, headOf(form, gap))
	if gap >= packet.LongGap {
		e.writeNumber(layout.GapContext, int64(gap-packet.LongGap))
	}
}

func (e *Encoder) writeNumber(context int, value int64) {
	e.stream.tables.WriteNumber(&e.payload, context, value)
	if learner := e.stream.learning.learner; learner != nil {
		learner.SeeNumber(context, value)
	}
}

func (e *Encoder) endPacket(urgentDone, last bool) {
	e.header.Last = last
	e.header.Settles = urgentDone && e.datagrams.Len() == 0 && !e.settlesLate
	e.packet.Reset()
	e.header.Write(&e.packet, e.store.Protocol.HasInput())
	e.writeProgress(last)
	e.packet.Copy(&e.payload, 0, e.payload.Len())
	e.payload.Reset()

	e.buffer = e.packet.Append(e.buffer[:0])
	number := e.stream.nextNumber
	for start := 0; start < len(e.buffer); start += partBytes {
		end := min(start+partBytes, len(e.buffer))
		part := byte(e.datagrams.Len())
		if end < len(e.buffer) {
			part |= packet.MoreFlag
		}
		if start > 0 {
			part |= packet.ContinuesFlag
		}
		e.datagrams.Add([]byte{byte(number), byte(number >> 8), part}, e.buffer[start:end])
	}
}
