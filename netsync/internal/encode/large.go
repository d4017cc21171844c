package encode

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Large records take turns in a share of their own, so that they and the rest never starve each other.

const (
	// mostChained is the most datagrams that a record is chained across. Few longer chains would survive a bad link.
	mostChained = 8
	// mostSending is how many transfers take turns. A few let a short one pass a long one, and all would make each slow and stale.
	mostSending = 4
	// leastTransfer is the bytes below which a record is better repeated than waited for.
	leastTransfer = 256
)

// largeRecord is a slot that needs a transfer, or has one.
type largeRecord struct {
	dueRecord
	transfer *transfer
	dueBytes int
	room     int // for its pieces in this frame
}

// separateLarge moves the records that are likely to be large off the due ones, and lists the transfers.
func (e *Encoder) separateLarge() {
	s := e.stream
	e.large = e.large[:0]
	e.settlesLate = false
	e.unsettled = false
	if !s.hadLarge && !e.store.Protocol.HasArrays {
		return
	}
	for slot, t := range s.transfers {
		if !t.isCurrent(&s.states[slot]) {
			s.endTransfer(slot)
		}
		t.urgent = false
	}
	e.due = slices.DeleteFunc(e.due, func(d dueRecord) bool {
		state := &s.states[d.slot]
		switch {
		case state.status != visible:
			return false
		case state.large && s.transfers[d.slot] != nil:
			s.transfers[d.slot].urgent = d.priority == urgent
		case d.priority != urgent && (state.large || e.hasLargeArrays(state)):
			e.large = append(e.large, largeRecord{dueRecord: d})
		default:
			state.large = false
			return false
		}
		return true
	})
	for slot, t := range s.transfers { // they are sorted before their order matters
		e.large = append(e.large, largeRecord{dueRecord: dueRecord{slot: slot}, transfer: t, dueBytes: t.dueBytes(s.acked.Frame)})
	}
}

// hasLargeArrays reports whether a slot needs all of its arrays, and those may not fit a datagram.
func (e *Encoder) hasLargeArrays(state *slotState) bool {
	const partWords = partBits / 64
	versions := e.store.Versions(state.versions)
	return arrayWords(versions.Shape, state.level) >= partWords && !e.hasBaseline(state, versions)
}

func arrayWords(shape *layout.Shape, level layout.Level) (words int) {
	for i := range shape.Arrays {
		if level.Sees(shape.Arrays[i].Level) {
			words += shape.Arrays[i].Words
		}
	}
	return words
}

func (e *Encoder) seesArrays(state *slotState) bool {
	return e.store.Protocol.HasArrays && arrayWords(e.store.Versions(state.versions).Shape, state.level) > 0
}

// isTooLarge reports whether an encoded record needs a transfer. What is predicted, or has no arrays, is chained if it can be, which is sooner.
func (e *Encoder) isTooLarge(d *dueRecord) bool {
	state := &e.stream.states[d.slot]
	size := int(d.end - d.start)
	if size <= packetRoom || state.status != visible {
		return false
	}
	return size > mostChained*packetRoom || d.priority != urgent && e.seesArrays(state)
}

// separateEncoded moves the chosen records that have proved too large off the due ones.
func (e *Encoder) separateEncoded() {
	e.due = slices.DeleteFunc(e.due, func(d dueRecord) bool {
		if !e.isTooLarge(&d) {
			return false
		}
		e.stream.hadLarge = true
		e.stream.states[d.slot].large = true
		e.large = append(e.large, largeRecord{dueRecord: d})
		e.bodyBits -= int(d.end - d.start)
		return true
	})
}

// largeClaim returns about the bytes that the large records could use.
func (e *Encoder) largeClaim() (bytes int) {
	for i := range e.large {
		if e.large[i].transfer == nil {
			return maxFrameBytes
		}
		bytes += e.large[i].dueBytes
	}
	return min(bytes, maxFrameBytes)
}

// chooseLarge shares some bytes among the large records, starting transfers as it gets to them. It returns how many it used.
func (e *Encoder) chooseLarge(room int) (used int) {
	sending := e.sortLarge()
	count := len(e.due)
	for i := range e.large {
		r := &e.large[i]
		left := room - used
		if r.priority == urgent {
			left = max(left, maxFrameBytes/2)
			e.settlesLate = true
		}
		if r.transfer == nil && left > 0 && (sending < mostSending || r.priority == urgent) {
			used += e.startLarge(r)
			sending += min(r.dueBytes, 1)
		}
		if r.dueBytes > 0 && left > 0 {
			r.room = min(r.dueBytes, left)
			used += r.room
			e.stream.states[r.slot].priority = 0
			if r.room == r.dueBytes {
				sending--
			}
		}
		if !r.encoded && !e.isWhole(r) {
			e.header.Partial = true
			e.unsettled = e.unsettled || r.priority == urgent
		}
	}
	if len(e.due) > count {
		slices.SortFunc(e.due, func(a, b dueRecord) int { return int(a.slot - b.slot) })
	}
	return used
}

// sortLarge adds a frame's wait to each, and puts the most pressing first. It counts the transfers that have pieces to send.
func (e *Encoder) sortLarge() (sending int) {
	s := e.stream
	for i := range e.large {
		r := &e.large[i]
		state := &s.states[r.slot]
		r.encoded = false
		sending += min(r.dueBytes, 1)
		state.priority += float32(s.view.Terms(int(r.slot)).Priority * e.selection.Closeness(int(r.slot)))
		if r.priority == urgent || r.transfer != nil && r.transfer.urgent {
			r.priority = urgent
		} else {
			r.priority = state.priority
		}
	}
	slices.SortFunc(e.large, func(a, b largeRecord) int { return cmp.Or(cmp.Compare(b.priority, a.priority), int(a.slot-b.slot)) })
	return sending
}

// startLarge gives a record its transfer. One that is short after all joins the due ones, and it returns its bytes.
func (e *Encoder) startLarge(r *largeRecord) int {
	s := e.stream
	state := &s.states[r.slot]
	t := e.startTransfer(r.slot)
	state.large = len(t.bytes) >= leastTransfer
	if !state.large {
		e.encodeVersion(r.slot, &r.body)
		e.due = append(e.due, r.dueRecord)
		e.bodyBits += int(r.end - r.start)
		return len(t.bytes)
	}
	if s.transfers == nil {
		s.transfers = map[int32]*transfer{}
	}
	s.transfers[r.slot] = t
	state.noteSent(t.frame)
	state.repeated = false
	r.transfer = t
	r.dueBytes = t.dueBytes(s.acked.Frame)
	return 0
}

// isWhole reports whether a client that gets all of this frame is sure to have a large record's entity as it is now.
func (e *Encoder) isWhole(r *largeRecord) bool {
	t := r.transfer
	return t != nil && r.room == t.missing*packet.PieceBytes && e.stream.states[r.slot].changed <= t.frame
}

// writeLarge follows a frame's other records.
func (e *Encoder) writeLarge(sent *sentFrame) {
	for i := range e.large {
		if r := &e.large[i]; r.room > 0 && !e.writeTransfer(r.transfer, r.room, sent) {
			e.header.Partial = true
			e.unsettled = e.unsettled || r.priority == urgent
		}
	}
	clear(e.large)
	if e.unsettled {
		e.writeHead(packet.CopiedForm, packet.UnsettledGap)
	}
}
