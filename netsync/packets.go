package netsync

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

const (
	partSize    = MaxDatagramBytes - prefixSize
	headRoom    = 128 // bits, for a packet's header and one record's head
	packetRoom  = 8*partSize - headRoom
	bitsPerPart = 8 * partSize
)

// sendPackets divides the chosen records among datagrams that each stand alone.
// Only a record too large for one is chained across several.
func (w *sender) sendPackets() {
	l := w.link
	sent := l.startFrame(w.frame, l.acked.tick+w.header.ticks, w.clock.Now())
	sent.records = slices.Grow(sent.records, len(w.due))
	w.datagrams.reset()
	w.payload.Reset()
	w.payload.Copy(&w.events, 0, w.events.Len())
	w.payload.Bool(false) // no more events

	urgentLeft := 0
	for i := range w.due {
		if w.due[i].priority == urgent {
			urgentLeft++
		}
	}
	if urgentLeft > 0 && w.bodies.Len()+w.events.Len() > packetRoom {
		// Prediction then needs only the first datagram, not them all.
		slices.SortStableFunc(w.due, func(a, b dueRecord) int {
			return cmp.Compare(flag(b.priority == urgent), flag(a.priority == urgent))
		})
	}

	next, empty := 0, w.events.Len() == 0
	for _, d := range w.due {
		size := int(d.end - d.start)
		if len(w.datagrams.ends)+(w.payload.Len()+size+2*headRoom)/bitsPerPart+2 > maxParts {
			w.header.partial = true
			continue
		}
		if !empty && w.payload.Len()+size > packetRoom {
			w.endPacket(urgentLeft == 0, false)
			w.payload.Bool(false)
			next = 0
		}
		if int(d.slot) < next {
			w.writeHead(restartForm, 0)
			next = 0
		}
		w.writeHead(d.form, int(d.slot)-next)
		w.payload.Copy(&w.bodies, int(d.start), int(d.end))
		next, empty, urgentLeft = int(d.slot)+1, false, urgentLeft-flag(d.priority == urgent)

		if w.learner != nil {
			w.learn(d.slot)
		}
		if w.counting {
			w.countRecord(d.slot)
		}
		l.views.slots[d.slot].noteSent(w.frame)
		sent.records = append(sent.records, sentRecord(int(d.slot)*maxParts+len(w.datagrams.ends)))
	}
	w.endPacket(urgentLeft == 0, true)

	batch := w.datagrams.all()
	sent.parts = len(batch)
	for _, datagram := range batch {
		w.peer.count(len(datagram))
	}
	l.conn.SendDatagrams(batch)
	l.budget.Spend(len(w.datagrams.data))
	l.nextNumber += int64(sent.parts)
	sent.after = l.budget.Sent()
	if w.counting {
		w.countFrame()
	}
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (w *sender) writeHead(f form, gap int) {
	w.writeNumber(layout.HeadContext, int64(min(gap, longGap))*int64(forms)+int64(f))
	if gap >= longGap {
		w.writeNumber(layout.GapContext, int64(gap-longGap))
	}
}

func (w *sender) writeNumber(context int, value int64) {
	w.link.book.WriteNumber(&w.payload, context, value)
	if w.learner != nil {
		w.learner.SeeNumber(context, value)
	}
}

func (w *sender) endPacket(urgentDone, last bool) {
	w.header.last, w.header.settles = last, urgentDone && len(w.datagrams.ends) == 0
	w.packet.Reset()
	w.header.write(&w.packet, hasInput(w.protocol))
	w.packet.Copy(&w.payload, 0, w.payload.Len())
	w.payload.Reset()

	w.buffer = w.packet.Append(w.buffer[:0])
	for start := 0; start < len(w.buffer); start += partSize {
		end := min(start+partSize, len(w.buffer))
		part := len(w.datagrams.ends) | moreFlag*flag(end < len(w.buffer)) | continuesFlag*flag(start > 0)
		w.datagrams.add([]byte{byte(w.link.nextNumber), byte(w.link.nextNumber >> 8), byte(part)}, w.buffer[start:end])
	}
}
