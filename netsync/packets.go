package netsync

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// sentFrame remembers which records went in which datagram, until they are acknowledged.
type sentFrame struct {
	frame   int64
	parts   int
	acked   uint64
	applied uint64 // the parts whose records are noted as held
	records []sentRecord
}

// sentRecord is a slot, above the number of the first part of its packet.
type sentRecord uint32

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
	sent := &l.sent[w.frame%sentFrames]
	if sent.records == nil && len(l.spares) > 0 {
		sent.records, l.spares = l.spares[len(l.spares)-1], l.spares[:len(l.spares)-1]
	}
	*sent = sentFrame{frame: w.frame, records: slices.Grow(sent.records[:0], len(w.due))}
	w.datagrams.reset()
	w.payload.Reset()
	w.payload.Bool(w.events.Len() > 0)
	w.payload.Copy(&w.events, 0, w.events.Len())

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

	sent.parts, w.batch = len(w.datagrams.ends), w.batch[:0]
	for i := range sent.parts {
		w.batch = append(w.batch, w.datagrams.at(i))
	}
	l.conn.SendDatagrams(w.batch)
	if w.peer.spend(len(w.datagrams.data)); w.counting {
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
		w.datagrams.add([]byte{byte(w.frame), byte(w.frame >> 8), byte(part)}, w.buffer[start:end])
	}
}

// acknowledge takes a client's word that it has stored some parts of a frame.
func (p *Peer) acknowledge(frame int64, parts uint64) *Disconnect {
	l := p.link
	if frame > p.server.frame {
		return misbehaved("it acknowledged a frame that was never sent")
	}
	sent := &l.sent[uint64(frame)%sentFrames]
	if sent.frame != frame || frame == 0 {
		return nil // too old to matter
	}
	if parts>>sent.parts != 0 {
		return misbehaved("it acknowledged a datagram that was never sent")
	}
	news := parts &^ sent.acked
	if news == 0 {
		return nil
	}
	sent.acked, l.unapplied = sent.acked|news, l.unapplied|1<<(uint64(frame)%sentFrames)
	l.heard, l.newestAcked = p.server.clock, max(l.newestAcked, frame)
	for l.counted = max(l.counted, frame-sentFrames); l.counted < frame-ackedFrames; l.counted++ {
		if old := &l.sent[uint64(l.counted)%sentFrames]; old.frame == l.counted && old.parts > 0 {
			p.stats.noteLoss(bits.OnesCount64(old.acked), old.parts)
		}
	}
	return nil
}

// applyAcks notes what the client now holds. It is left until the client is
// served, which is in parallel and needs the same memory.
func (l *link) applyAcks() {
	for ; l.unapplied != 0; l.unapplied &= l.unapplied - 1 {
		sent := &l.sent[bits.TrailingZeros64(l.unapplied)]
		news := sent.acked &^ sent.applied
		for _, r := range sent.records {
			prefetch.Value(&l.views.slots[r/maxParts])
		}
		for _, r := range sent.records {
			if news>>(r%maxParts)&1 != 0 {
				l.views.noteAcked(int(r/maxParts), sent.frame)
			}
		}
		if sent.applied = sent.acked; bits.OnesCount64(sent.applied) == sent.parts && sent.records != nil {
			l.spares, sent.records = append(l.spares, sent.records), nil
		}
	}
}
