package webnet

import (
	"bufio"
	"context"
	"io"
)

// link is a WebSocket or a WebTransport session, on either end and in any program.
type link struct {
	in  *bufio.Reader
	out io.Writer
	// close ends whatever waits on the link. It never blocks, and may be called again.
	close func()
	// datagrams is nil for a WebSocket.
	datagrams datagramLink
}

type datagramLink interface {
	// SendDatagram may block. It fails for one that is too large.
	SendDatagram([]byte) error
	ReceiveDatagram(context.Context) ([]byte, error)
}

func newLink(stream io.ReadWriter, datagrams datagramLink, close func()) link {
	return link{in: bufio.NewReader(stream), out: stream, close: close, datagrams: datagrams}
}
