package session

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Goodbye is the last message of an orderly close, but for the items that it counts.
type Goodbye struct {
	Queued   int64 // all that its sender has put in the reliable channel
	Received int64
}

func (g Goodbye) write(w *bitio.Writer) *bitio.Writer {
	packet.Start(w, packet.GoodbyeMessage)
	w.Int(g.Queued)
	w.Int(g.Received)
	return w
}

// ReadGoodbye reads the rest of the message.
func ReadGoodbye(r *bitio.Reader) *Goodbye {
	g := &Goodbye{Queued: r.Int(), Received: r.Int()}
	if min(g.Queued, g.Received) < 0 {
		r.Fail()
	}
	return g
}

// Missing returns how many items never came, which is no more than a channel holds.
func (g *Goodbye) Missing(received int64) int {
	return int(min(max(g.Queued-received, 0), MostItems))
}
