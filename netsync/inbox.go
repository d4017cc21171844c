package netsync

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// inbox is what a client knows of the frames that have arrived. Only the newest
// is ever added to: a datagram of an older one is dropped.
type inbox struct {
	number int64 // of the first datagram of the newest frame that has begun to arrive
	newest heldFrame
	// older goes back to the one that the server last counted from.
	older      []heldFrame
	unreported int // frames since the last acknowledgement
	reports    int // how many more datagrams are to carry one

	// whole is the last frame that left nothing out, and before is the newest frame's predecessor.
	whole, before int64
	// doubted is the last frame that lost something after one that did too. What
	// was in both is not sent again until the server hears of that.
	doubted int64
	// settled is the last frame that had all that this client predicts, and step the last step run by then.
	settled frameID
	step    int64

	// The datagrams of the newest frame that are parts of a chain.
	waiting uint64
	chains  [maxParts][]byte
	packet  []byte
}

// repeatedReports is how many datagrams carry each acknowledgement, if input makes that many.
const repeatedReports = 3

type heldFrame struct {
	frameID
	stored  uint64 // a bit for each part
	parts   int    // 0 until the last has come
	partial bool
}

func (f heldFrame) complete() bool { return f.parts > 0 && bits.OnesCount64(f.stored) == f.parts }

func (c *Client) readDatagram(data []byte) *Disconnect {
	if len(data) <= prefixSize || len(data) > MaxDatagramBytes {
		return misbehaved("it sent a datagram of %d bytes", len(data))
	}
	in := &c.inbox
	number, part := widen(uint64(data[0])|uint64(data[1])<<8, 16, max(c.meter.End(), in.number)), int(data[2]&partMask)
	if !c.meter.Note(c.elapsed, number+int64(part)) {
		return nil
	}
	c.noteDelivered(len(data))
	switch {
	case number < in.number:
		return nil
	case number > in.number:
		in.number = number
		in.waiting = 0
	}

	first, last, packet := part, part, data[prefixSize:]
	if data[2]&(moreFlag|continuesFlag) != 0 {
		first, last, packet = in.chain(part, data)
		if packet == nil {
			return nil
		}
	}
	return c.readPacket(packet, first, last)
}

// identify returns the frame that a header stands for, by the one that it counts from.
func (in *inbox) identify(h *header) (frameID, bool) {
	from := in.newest.frameID
	if number := in.number - h.datagrams; number != from.number {
		i, found := slices.BinarySearchFunc(in.older, number, func(f heldFrame, number int64) int { return cmp.Compare(f.number, number) })
		if !found {
			return frameID{}, false
		}
		from = in.older[i].frameID
		in.older = slices.Delete(in.older, 0, i)
	} else {
		in.older = in.older[:0]
	}
	id := frameID{in.number, from.frame + h.lag, from.tick + h.ticks}
	if id.number == in.newest.number {
		return id, id == in.newest.frameID
	}
	return id, id.frame > in.newest.frame && max(id.frame, id.tick) <= maxFrame
}

func (c *Client) startFrame(id frameID) {
	c.tellListeners()
	in, old := &c.inbox, c.inbox.newest
	if old.stored != 0 {
		parts := max(old.parts, bits.Len64(old.stored)+flag(old.parts == 0))
		lost := max(min(id.number-old.number-int64(parts), id.frame-old.frame-1), 0) // frames, at most
		c.clock.spacing = math.Ceil(float64(id.frame-old.frame) / float64(1+lost))
		if c.clock.spacing > 1 {
			c.clock.skippedAt = id.frame
		}
		if damaged := lost + int64(flag(!old.complete())); damaged > 0 {
			if damaged > 1 || !old.complete() && c.clock.lostAt == old.frame {
				in.doubted = id.frame - 1
			}
			c.clock.lostAt = id.frame
		}
	}
	in.older = append(in.older, old)
	in.before = old.frame
	in.newest = heldFrame{frameID: id}
	in.unreported++
	c.timeline.Note(id.frame, id.tick)
}

// chain keeps a datagram, and returns its packet if all the parts of that are here.
func (in *inbox) chain(part int, data []byte) (first, last int, packet []byte) {
	in.chains[part], in.waiting = append(in.chains[part][:0], data...), in.waiting|1<<part
	for first = part; in.chains[first][2]&continuesFlag != 0; first-- {
		if first == 0 || in.waiting>>(first-1)&1 == 0 {
			return 0, 0, nil
		}
	}
	for last = part; in.chains[last][2]&moreFlag != 0; last++ {
		if in.waiting>>(last+1)&1 == 0 {
			return 0, 0, nil
		}
	}
	in.packet = in.packet[:0]
	for _, piece := range in.chains[first : last+1] {
		in.packet = append(in.packet, piece[prefixSize:]...)
	}
	return first, last, in.packet
}

func (c *Client) readPacket(packet []byte, first, last int) *Disconnect {
	in, r := &c.inbox, bitio.NewReader(packet)
	h := readHeader(&r, hasInput(c.protocol), c.sampler.next)
	book := c.books[flag(h.oddBook)]
	id, ok := in.identify(&h)
	switch {
	case r.Failed() || !ok || book.Book == nil:
		return misbehaved("it sent a malformed datagram")
	case id.frame <= book.since:
		return nil // it is in tables that have since been replaced
	case len(in.older) == maxUnacked:
		return &Disconnect{Lost, "the server hears no acknowledgements"}
	case id != in.newest.frameID:
		ticks := id.tick - in.newest.tick
		c.startFrame(id)
		c.noteInputState(&h, ticks)
	}
	c.readUnreliableEvents(&r)
	if why := c.readRecords(&r, book.Book, h.lag); why != nil {
		return why
	}

	in.newest.stored |= 2<<last - 1<<first
	if h.last {
		in.newest.parts = last + 1
		in.newest.partial = h.partial
	}
	if in.newest.complete() && !in.newest.partial && id.frame-h.lag >= in.doubted {
		in.whole = id.frame
	}
	if h.settles || in.newest.complete() {
		in.settled = id
		in.step = h.step
	}
	return nil
}

// sendDatagrams sends acknowledgements and steps, if there is news or it has been a while.
func (c *Client) sendDatagrams() {
	in, s := &c.inbox, &c.sampler
	if c.elapsed-c.sent >= keepAlive {
		in.reports = max(in.reports, 1)
	}
	if in.reports < repeatedReports && s.unsent == 0 && c.elapsed-c.sent < keepAlive {
		return
	}
	// The newest steps go first. Older ones need more datagrams only if they were never sent.
	oldest, unsent := s.oldestToSend(c.pace.Speed), s.next-int64(s.unsent)
	for end := s.next; ; {
		end -= int64(c.sendDatagram(end, int(min(end-oldest, maxStepsSent))))
		if end <= max(unsent, oldest) {
			break
		}
	}
	s.unsent = 0
	c.conn.SendDatagrams(c.batch.all())
	c.batch.reset()
}

// sendDatagram sends as many as fit of the steps before end, and returns how many that is.
func (c *Client) sendDatagram(end int64, count int) int {
	in, w := &c.inbox, &c.writer
	for ; ; count-- {
		w.Reset()
		w.Bool(in.reports > 0)
		if in.reports > 0 {
			c.writeAcks(w)
		}
		if hasInput(c.protocol) {
			w.Uint(uint64(c.stats.Corrections))
			c.sampler.write(w, c.protocol.Input, end, count)
		}
		if w.Len() < 8*MaxDatagramBytes {
			break
		}
	}
	c.bytes = w.Append(c.bytes[:0])
	c.batch.add(c.bytes)
	c.stats.Sent += int64(len(c.bytes))
	if in.reports > 0 {
		in.reports--
		in.unreported = 0
		c.sent = c.elapsed
	}
	return count
}

func (c *Client) writeAcks(w *bitio.Writer) {
	in := &c.inbox
	frames := make([]heldFrame, 0, maxAcks)
	if in.newest.stored != 0 {
		frames = append(frames, in.newest)
	}
	for _, f := range slices.Backward(in.older) {
		if f.stored == 0 || len(frames) >= min(max(in.unreported, 1)+repeatedAcks, maxAcks) {
			break
		}
		frames = append(frames, f)
	}
	w.Small(len(frames))
	for i, f := range frames {
		if i == 0 {
			w.Bits(uint64(uint16(f.number)), 16)
		} else {
			w.Uint(uint64(frames[i-1].number - f.number - 1))
		}
		w.Uint(f.stored)
	}
	w.Bits(uint64(c.delivered)%(1<<deliveredBits), deliveredBits)
	w.Bits(uint64(math.Round(255*c.meter.Loss())), 8)
	if c.protocol.HasReliableEvents {
		w.Int(c.commands.Received())
	}
}
