//go:build !js

package webnet

import (
	"context"
	"fmt"
	"io"

	"github.com/coder/websocket"
)

// socketStream is a WebSocket as a stream. The library's own answers a text message with a closing handshake, which nothing can interrupt.
type socketStream struct {
	socket  *websocket.Conn
	open    context.Context
	message io.Reader // or nil
}

func webSocketLink(socket *websocket.Conn) link {
	socket.SetReadLimit(-1) // records have their own
	open, shut := context.WithCancel(context.Background())
	context.AfterFunc(open, func() { _ = socket.CloseNow() }) // the farewell does the work of a closing handshake
	return newLink(&socketStream{socket: socket, open: open}, nil, shut)
}

func (s *socketStream) Read(to []byte) (n int, err error) {
	for n == 0 && err == nil {
		if s.message == nil {
			err = s.startMessage()
			continue
		}
		n, err = s.message.Read(to)
		if err == io.EOF { //nolint:errorlint // the library wraps that of the socket
			s.message = nil
			err = nil
		}
	}
	return n, err
}

func (s *socketStream) startMessage() error {
	kind, message, err := s.socket.Reader(s.open)
	if err != nil {
		return err
	}
	s.message = message
	if kind != websocket.MessageBinary {
		return fmt.Errorf("%w: it has a message of text", errMalformed)
	}
	return nil
}

func (s *socketStream) Write(data []byte) (int, error) {
	if err := s.socket.Write(s.open, websocket.MessageBinary, data); err != nil {
		return 0, err
	}
	return len(data), nil
}
