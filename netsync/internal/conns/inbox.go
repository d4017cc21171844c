package conns

import (
	"bytes"
	"context"
	"encoding/binary"
	"sync"
)

const (
	idleInboxBytes = 4 << 10 // of memory that an empty inbox keeps
	// AwaitedMisses is how often a server must ask for another message before it counts as waiting
	// for the client. One that has read a hello may just be slow to send the first datagram.
	AwaitedMisses = 4
)

// Inbox holds the messages that have arrived until they are read. They lie end
// to end, so that a flood of empty ones takes no more memory than it took bytes.
type Inbox struct {
	mutex   sync.Mutex
	records bytes.Buffer
	limit   int
	taken   int // of netsync's own messages, in all
	misses  int // reads that found nothing, since the last message
	hasRoom Signal
}

// NewInbox returns one that is full at a number of bytes.
func NewInbox(limit int) *Inbox { return &Inbox{limit: limit, hasRoom: NewSignal()} }

// Put is for one goroutine, which has seen that there is room.
func (in *Inbox) Put(message []byte) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.records.Write(binary.AppendUvarint(in.records.AvailableBuffer(), uint64(len(message))))
	in.records.Write(message)
}

// Take returns the oldest message, if there is one.
func (in *Inbox) Take() ([]byte, bool) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.records.Len() == 0 {
		in.misses++
		return nil, false
	}
	length, _ := binary.ReadUvarint(&in.records) // Put wrote it
	message := bytes.Clone(in.records.Next(int(length)))
	if in.records.Len() == 0 && in.records.Cap() > idleInboxBytes {
		in.records = bytes.Buffer{}
	}
	if len(message) == 0 || message[0] != 0 {
		in.taken++
	}
	in.misses = 0
	in.hasRoom.Raise()
	return message, true
}

// WaitForRoom also returns once ctx has ended.
func (in *Inbox) WaitForRoom(ctx context.Context) {
	for in.IsFull() && in.hasRoom.Wait(ctx) {
	}
}

// IsFull reports whether it has reached its limit.
func (in *Inbox) IsFull() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.records.Len() >= in.limit
}

// Held returns its size in bytes.
func (in *Inbox) Held() int {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.records.Len()
}

// SetLimit changes the size at which it is full.
func (in *Inbox) SetLimit(limit int) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.limit = limit
	in.hasRoom.Raise()
}

func (in *Inbox) takenCount() int {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.taken
}

// isAwaited reports whether the reader lacks a message: its first, or one that it keeps asking for.
func (in *Inbox) isAwaited() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.records.Len() == 0 && (in.taken == 0 || in.misses >= AwaitedMisses)
}
