package netsync

import (
	"math/bits"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// inbox is what a client knows of the frames that have arrived. Only the newest
// is ever added to: a datagram of an older one is dropped, as if lost.
type inbox struct {
	start  int64 // the world's frames come after this one
	newest heldFrame
	older  [ackedFrames - 1]heldFrame
	unsent bool // there is news to acknowledge
	paused bool

	// whole is the last frame that left nothing out, and before is the newest frame's predecessor.
	whole, before int64
	// doubted is the last frame that lost something after one that did too. What
	// was in both is not sent again until the server hears of that.
	doubted int64
	// settled is the last frame that had all that this client predicts, and step the last step run by then.
	settled, step int64

	// The datagrams of the newest frame that are parts of a chain.
	waiting uint64
	chains  [maxParts][]byte
	packet  []byte
}

type heldFrame struct {
	frame   int64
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
	frame, part := widen(uint64(data[0])|uint64(data[1])<<8, 16, in.newest.frame), int(data[2]&partMask)
	switch {
	case frame > maxFrame:
		return misbehaved("its frame number is too large")
	case frame <= in.start || frame < in.newest.frame:
		return nil
	case frame > in.newest.frame:
		c.startFrame(frame)
	case (in.newest.stored|in.waiting)>>part&1 != 0:
		return nil
	}

	first, last, packet := part, part, data[prefixSize:]
	if data[2]&(moreFlag|continuesFlag) != 0 {
		if first, last, packet = in.chain(part, data); packet == nil {
			return nil
		}
	}
	return c.readPacket(packet, first, last)
}

func (c *Client) startFrame(frame int64) {
	c.tellListeners()
	in := &c.inbox
	if old := in.newest; old.frame > in.start {
		c.stats.noteLoss(bits.OnesCount64(old.stored), max(old.parts, bits.Len64(old.stored)+flag(old.parts == 0)))
		for range min(frame-old.frame-1, sentFrames) {
			c.stats.noteLoss(0, 1)
		}
		if damaged := frame - old.frame - int64(flag(old.complete())); damaged > 0 {
			if damaged > 1 || !old.complete() && c.clock.lostAt == old.frame {
				in.doubted = frame - 1
			}
			c.clock.lostAt = frame
		}
	}
	if in.newest.stored != 0 {
		copy(in.older[1:], in.older[:])
		in.older[0] = in.newest
	}
	in.before, in.newest, in.waiting, in.paused = in.newest.frame, heldFrame{frame: frame}, 0, false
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
	switch {
	case r.Failed() || book.Book == nil:
		return misbehaved("it sent a malformed datagram")
	case in.newest.frame <= book.since:
		return nil // it is in tables that have since been replaced
	}
	if r.Bool() {
		c.readEvents(&r, in.newest.frame)
	}
	if why := c.readRecords(&r, book.Book, h.lag); why != nil {
		return why
	}

	if in.newest.stored == 0 && hasInput(c.protocol) {
		c.stats.LateInputs += int64(max(-h.slack, 0))
		c.sampler.noteSlack(h.slack)
	}
	in.newest.stored, in.unsent = in.newest.stored|(2<<last-1<<first), true
	if h.last {
		in.newest.parts, in.newest.partial = last+1, h.partial
	}
	if in.newest.complete() && !in.newest.partial && in.newest.frame-int64(h.lag) >= in.doubted {
		in.whole = in.newest.frame
	}
	if h.settles || in.newest.complete() {
		in.settled, in.step = in.newest.frame, h.step
	}
	return nil
}

// sendDatagram sends acknowledgements and steps, if there is news or it has been a while.
func (c *Client) sendDatagram() {
	const keepAlive = 250 * time.Millisecond
	if !c.inbox.unsent && c.sampler.unsent == 0 && c.elapsed-c.sent < keepAlive {
		return
	}
	for count := c.sampler.toSend(); ; count-- {
		c.writer.Reset()
		c.inbox.writeAcks(&c.writer)
		if hasInput(c.protocol) {
			c.writer.Uint(uint64(c.stats.Corrections))
			c.sampler.write(&c.writer, c.protocol.Input, count)
		}
		if c.writer.Len() < 8*MaxDatagramBytes {
			break
		}
	}
	c.bytes = c.writer.Append(c.bytes[:0])
	c.batch[0] = c.bytes
	c.conn.SendDatagrams(c.batch[:])
	c.stats.Sent += int64(len(c.bytes))
	c.inbox.unsent, c.sampler.unsent, c.sent = false, 0, c.elapsed
}

func (in *inbox) writeAcks(w *bitio.Writer) {
	frames := make([]heldFrame, 0, ackedFrames)
	if in.newest.stored != 0 {
		frames = append(frames, in.newest)
	}
	for _, f := range in.older {
		if f.stored != 0 && in.newest.frame-f.frame <= sentFrames {
			frames = append(frames, f)
		}
	}
	w.Small(len(frames))
	for i, f := range frames {
		if i == 0 {
			w.Bits(uint64(uint16(f.frame)), 16)
		} else {
			w.Small(int(frames[i-1].frame - f.frame - 1))
		}
		w.Uint(f.stored)
	}
}
