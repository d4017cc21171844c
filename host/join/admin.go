package join

import (
	"context"
	"errors"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/netsync"
)

// Administer runs a line on the console of the server at the other end of a new connection, and joins no room.
// It gives output each line of the answer, which may hold any text.
func Administer(ctx context.Context, conn netsync.Conn, line string, output func(string)) error {
	if line == "" || len(line) > control.MaxLineBytes {
		return errors.New("the line is empty, or longer than 4 KiB")
	}
	var ok *bool
	c := &control.Conn{Conn: conn, OnMessage: func(m control.Message) bool {
		if m.Output != nil {
			output(*m.Output)
		}
		ok = m.Done
		return ok == nil
	}}
	c.Send(control.Message{Hello: &control.Hello{Line: line}})
	for {
		closed := conn.Closed() // first, so that what came before it is read
		c.ReceiveMessage()
		switch {
		case ok != nil && *ok:
			return nil
		case ok != nil:
			return errors.New("the command failed")
		case closed != nil:
			return *closed
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(10 * time.Millisecond):
		}
	}
}
