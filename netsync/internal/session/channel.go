package session

// Channel is one end of a session's reliable channel. It numbers what it sends
// from 0, and keeps each item until the other end acknowledges it, so it goes on
// over another connection. A connection must deliver items once and in order.
type Channel[T any] struct {
	queue []queued[T]
	bytes int
	// The numbers of queue[0], of the next to send, and of the first never sent.
	first, next, unsent int64
	unsentBytes         int // from next on
	received            int64
	// These add up the items' extra bytes: of all, and from next on.
	extra, unsentExtra int
}

type queued[T any] struct {
	item         T
	bytes, extra int
}

// What a channel keeps before it refuses more.
const (
	MostBytes = 4 << 20
	MostItems = 1 << 18
)

// Queue adds an item, and reports false if the channel is full.
func (c *Channel[T]) Queue(item T, bytes int) bool {
	if c.bytes+bytes > MostBytes || len(c.queue) == MostItems {
		return false
	}
	c.queue = append(c.queue, queued[T]{item: item, bytes: bytes})
	c.bytes += bytes
	c.unsentBytes += bytes
	return true
}

// SetExtra says how many more bytes go with an item on this connection. They count in its size, but do not fill the channel.
func (c *Channel[T]) SetExtra(number int64, bytes int) {
	q := &c.queue[number-c.first]
	c.extra += bytes - q.extra
	if number >= c.next {
		c.unsentExtra += bytes - q.extra
	}
	q.extra = bytes
}

// Queued returns how many items there have been, which is the next one's number.
func (c *Channel[T]) Queued() int64 { return c.first + int64(len(c.queue)) }

// Acknowledged returns how many items the other end is known to have.
func (c *Channel[T]) Acknowledged() int64 { return c.first }

// InFlight returns how many items were sent on this connection and are not acknowledged.
func (c *Channel[T]) InFlight() int { return int(c.next - c.first) }

// InFlightBytes returns their size.
func (c *Channel[T]) InFlightBytes() int { return c.bytes + c.extra - c.WaitingBytes() }

// Waiting returns how many items have yet to be sent on this connection.
func (c *Channel[T]) Waiting() int { return int(c.Queued() - c.next) }

// WaitingBytes returns their size.
func (c *Channel[T]) WaitingBytes() int { return c.unsentBytes + c.unsentExtra }

// Excess returns about how many waiting bytes are past half of what the channel holds.
func (c *Channel[T]) Excess() int { return max(c.unsentBytes-MostBytes/2, c.Waiting()-MostItems/2, 0) }

// At returns an item that is not acknowledged yet.
func (c *Channel[T]) At(number int64) *T { return &c.queue[number-c.first].item }

// Send returns the next waiting item, which the caller must put on the connection.
func (c *Channel[T]) Send() *T {
	q := &c.queue[c.next-c.first]
	c.next++
	c.unsent = max(c.unsent, c.next)
	c.unsentBytes -= q.bytes
	c.unsentExtra -= q.extra
	return &q.item
}

// Acknowledge takes the other end's count of received items. It reports false
// if that is more than were sent on this connection. An old count does nothing.
func (c *Channel[T]) Acknowledge(count int64) bool {
	if count > c.next {
		return false
	}
	c.drop(count)
	return true
}

// AcknowledgeAny is [Channel.Acknowledge] for items that may have been sent before [Channel.Rewind].
func (c *Channel[T]) AcknowledgeAny(count int64) bool {
	if count > c.next && count <= c.unsent {
		c.resume(count)
	}
	return c.Acknowledge(count)
}

// Rewind has all that is not acknowledged sent again.
func (c *Channel[T]) Rewind() { c.resume(c.first) }

func (c *Channel[T]) drop(until int64) {
	for ; c.first < until; c.first++ {
		c.bytes -= c.queue[0].bytes
		c.extra -= c.queue[0].extra
		c.queue[0] = queued[T]{}
		c.queue = c.queue[1:]
	}
}

// canResume reports whether the other end can have received that many items.
func (c *Channel[T]) canResume(count int64) bool { return count >= c.first && count <= c.unsent }

// resume starts on a new connection, after the items that the other end has. canResume must hold.
func (c *Channel[T]) resume(count int64) {
	c.drop(count)
	c.next = count
	c.unsentBytes = c.bytes
	c.unsentExtra = c.extra
}

// restart starts again with another end that knows nothing of this one. Items that
// were never sent still will be. It returns how many it gives up, which may or may not have arrived.
func (c *Channel[T]) restart() (lost int) {
	lost = int(c.unsent - c.first)
	c.drop(c.unsent)
	*c = Channel[T]{queue: c.queue, bytes: c.bytes, unsentBytes: c.bytes, extra: c.extra, unsentExtra: c.extra}
	return lost
}

// Abandon gives up all that is not acknowledged, and returns how many items that is.
func (c *Channel[T]) Abandon() (lost int) {
	lost = len(c.queue)
	end := c.Queued()
	*c = Channel[T]{first: end, next: end, unsent: end, received: c.received}
	return lost
}

// Receive counts an item from the other end.
func (c *Channel[T]) Receive() { c.received++ }

// Received returns how many items have come from the other end.
func (c *Channel[T]) Received() int64 { return c.received }
