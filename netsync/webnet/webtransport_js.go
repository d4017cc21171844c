package webnet

import (
	"context"
	"errors"
	"io"
	"syscall/js"
)

// browserSession is a WebTransport session with its one stream.
type browserSession struct {
	open                           context.Context
	reader, writer                 js.Value
	unread                         []byte
	datagrams                      js.Value
	datagramReader, datagramWriter js.Value
}

func openWebTransport(ctx context.Context, offered offer) (link, error) {
	options := map[string]any{"congestionControl": "low-latency"}
	var hashes []any
	for _, hash := range offered.Hashes {
		hashes = append(hashes, map[string]any{"algorithm": "sha-256", "value": toJS(hash)})
	}
	if len(hashes) > 0 {
		options["serverCertificateHashes"] = hashes
	}
	session, err := construct("WebTransport", offered.WebTransport, options)
	if err != nil {
		return link{}, err
	}
	open, shut := context.WithCancel(context.Background())
	go func() {
		_, _ = await(open, session.Get("closed")) // the stream reports the end; this keeps it out of the console
		<-open.Done()
		session.Call("close")
	}()
	s := &browserSession{open: open}
	if err := s.connect(ctx, session); err != nil {
		shut()
		return link{}, err
	}
	return newLink(s, s, shut), nil
}

func (s *browserSession) connect(ctx context.Context, session js.Value) error {
	if _, err := await(ctx, session.Get("ready")); err != nil {
		return err
	}
	stream, err := await(ctx, session.Call("createBidirectionalStream"))
	if err != nil {
		return err
	}
	s.reader = stream.Get("readable").Call("getReader")
	s.writer = stream.Get("writable").Call("getWriter")

	s.datagrams = session.Get("datagrams")
	// Browsers keep one datagram each way unless they are told otherwise. The standard has renamed these.
	for _, name := range []string{"incomingHighWaterMark", "outgoingHighWaterMark", "incomingMaxBufferedDatagrams", "outgoingMaxBufferedDatagrams"} {
		s.datagrams.Set(name, heldDatagrams)
	}
	writable := s.datagrams.Get("writable")
	if writable.IsUndefined() {
		writable = s.datagrams.Call("createWritable") // its newer form
	}
	s.datagramReader = s.datagrams.Get("readable").Call("getReader")
	s.datagramWriter = writable.Call("getWriter")
	return nil
}

func readChunk(ctx context.Context, reader js.Value) ([]byte, error) {
	chunk, err := await(ctx, reader.Call("read"))
	switch {
	case err != nil:
		return nil, err
	case chunk.Get("done").Bool():
		return nil, io.EOF
	}
	return fromJS(chunk.Get("value")), nil
}

func (s *browserSession) Read(to []byte) (n int, err error) {
	if len(s.unread) == 0 {
		s.unread, err = readChunk(s.open, s.reader)
	}
	n = copy(to, s.unread)
	s.unread = s.unread[n:]
	return n, err
}

func (s *browserSession) Write(data []byte) (int, error) {
	if _, err := await(s.open, s.writer.Call("write", toJS(data))); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (s *browserSession) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	return readChunk(ctx, s.datagramReader)
}

func (s *browserSession) SendDatagram(data []byte) error {
	if len(data) > s.datagrams.Get("maxDatagramSize").Int() {
		return errors.New("the datagram is too large") // the browser would drop it in silence
	}
	_, err := await(s.open, s.datagramWriter.Call("write", toJS(data)))
	return err
}
