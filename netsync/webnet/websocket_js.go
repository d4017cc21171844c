package webnet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"syscall/js"

	"github.com/chitin-ecs/chitin/internal/dom"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// browserSocket is a WebSocket as a stream. It needs no lock, as a page has one thread that nothing pre-empts.
type browserSocket struct {
	socket  js.Value
	open    context.Context
	arrived bytes.Buffer
	news    conns.Signal
}

func openWebSocket(ctx context.Context, url string) (link, error) {
	socket, err := construct("WebSocket", url)
	if err != nil {
		return link{}, err
	}
	socket.Set("binaryType", "arraybuffer")
	open, shut := context.WithCancel(context.Background())
	s := &browserSocket{socket: socket, open: open, news: conns.NewSignal()}
	opened := make(chan struct{})
	var listeners dom.Listeners
	listeners.On(socket, "open", func(js.Value) { close(opened) })
	listeners.On(socket, "close", func(js.Value) { shut() })
	listeners.On(socket, "message", s.receive)
	context.AfterFunc(open, func() {
		socket.Call("close")
		listeners.Close()
	})
	select {
	case <-opened:
		return newLink(s, nil, shut), nil
	case <-open.Done():
		return link{}, errors.New("it could not be opened") // browsers give no cause
	case <-ctx.Done():
		shut()
		return link{}, ctx.Err()
	}
}

func (s *browserSocket) receive(event js.Value) {
	if data := event.Get("data"); data.Type() == js.TypeObject {
		s.arrived.Write(fromJS(js.Global().Get("Uint8Array").New(data)))
		s.news.Raise()
	}
}

// Read gives all that arrived before the socket closed.
func (s *browserSocket) Read(to []byte) (int, error) {
	for s.arrived.Len() == 0 && s.news.Wait(s.open) {
	}
	return s.arrived.Read(to)
}

func (s *browserSocket) Write(data []byte) (int, error) {
	if s.socket.Get("readyState").Int() != s.socket.Get("OPEN").Int() {
		return 0, io.ErrClosedPipe
	}
	s.socket.Call("send", toJS(data))
	return len(data), nil
}
