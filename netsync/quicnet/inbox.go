package quicnet

import (
	"bytes"
	"context"
	"sync"

	"github.com/quic-go/quic-go/quicvarint"
)

// inbox holds the messages that have arrived until they are read. They lie end
// to end, so that a flood of empty ones takes no more memory than it took bytes.
type inbox struct {
	mutex   sync.Mutex
	records bytes.Buffer
	limit   int
	taken   int // of netsync's own messages, in all
	misses  int // reads that found nothing, since the last message
	hasRoom signal
}

func newInbox() *inbox { return &inbox{limit: heldMessageBytes, hasRoom: make(signal, 1)} }

// put is for one goroutine, which has waited for room.
func (in *inbox) put(message []byte) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.records.Write(quicvarint.Append(in.records.AvailableBuffer(), uint64(len(message))))
	in.records.Write(message)
}

func (in *inbox) take() ([]byte, bool) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.records.Len() == 0 {
		in.misses++
		return nil, false
	}
	length, _ := quicvarint.Read(&in.records) // put wrote it
	message := bytes.Clone(in.records.Next(int(length)))
	if in.records.Len() == 0 && in.records.Cap() > idleInboxBytes {
		in.records = bytes.Buffer{}
	}
	if len(message) == 0 || message[0] != 0 {
		in.taken++
	}
	in.misses = 0
	in.hasRoom.raise()
	return message, true
}

// waitForRoom also returns once ctx has ended.
func (in *inbox) waitForRoom(ctx context.Context) {
	for in.isFull() && in.hasRoom.wait(ctx) {
	}
}

func (in *inbox) isFull() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.records.Len() >= in.limit
}

// expectLastMessages makes room for all that a sender can have queued.
func (in *inbox) expectLastMessages() {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.limit = lastMessageBytes
	in.hasRoom.raise()
}

func (in *inbox) takenCount() int {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.taken
}

// isAwaited reports whether the reader lacks a message: its first, or one that it keeps asking for.
func (in *inbox) isAwaited() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.records.Len() == 0 && (in.taken == 0 || in.misses >= awaitedMisses)
}
