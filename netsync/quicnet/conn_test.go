package quicnet

// What every transport must do is tested in package webnet, on this one too.

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

func numbered(n, size int) []byte {
	data := make([]byte, size)
	binary.BigEndian.PutUint32(data, uint32(n))
	return data
}

func number(data []byte) int { return int(binary.BigEndian.Uint32(data)) }

func TestOddReasons(t *testing.T) {
	s := serve(t)
	const unknown = netsync.Moved + 1
	if !strings.HasPrefix(unknown.String(), "cause ") {
		t.Fatalf("the new cause %q would arrive as Lost", unknown)
	}
	from, to := s.connect(t)
	from.Close(netsync.Disconnect{Cause: unknown, Text: "x" + strings.Repeat("é", 5000)})
	if got := ending(t, to); got.Cause != netsync.Lost || got.Text != "x"+strings.Repeat("é", 449) {
		t.Errorf("got %v", got)
	}
	to, raw := s.connectRaw(t)
	must(t, raw.CloseWithError(256+quic.ApplicationErrorCode(netsync.Kicked), "from the future"))
	if got := ending(t, to); got != (netsync.Disconnect{Cause: netsync.Lost, Text: "from the future"}) {
		t.Errorf("got %v", got)
	}
}

// stall sends numbered messages to an end that is not reading, until no more are taken.
func stall(t *testing.T, from netsync.Conn, size int) (sent int) {
	t.Helper()
	for refusals := 0; refusals < 50; {
		switch err := from.SendMessage(numbered(sent, size)); {
		case errors.Is(err, netsync.ErrBacklog):
			refusals++
			time.Sleep(time.Millisecond)
		case err != nil || sent*size > netsync.MaxQueuedBytes+2*netsync.MaxMessageBytes:
			t.Fatalf("after %d bytes: %v", sent*size, err)
		default:
			sent++
		}
	}
	if (sent+1)*(size+4) < netsync.MaxQueuedBytes {
		t.Fatalf("only %d bytes were taken", sent*size)
	}
	return sent
}

func TestStalledReaderStillLearnsWhy(t *testing.T) {
	simulate(t, func(t *testing.T, network *simNetwork) {
		s := network.serve("192.0.2.1", NewIdentity())
		from, to := network.host("198.51.100.1", linkConditions{roundTrip: time.Millisecond}).connect(s)
		stall(t, from, 100_000)
		why := netsync.Disconnect{Cause: netsync.Kicked, Text: strings.Repeat("x", conns.MaxText)}
		from.Close(why)
		must(t, s.Close())
		if got := ending(t, to); got != why {
			t.Errorf("got %v", got)
		}
	})
}

func TestNewestDatagramsWinOnAClient(t *testing.T) {
	from, to := serve(t).connect(t)
	const extra = 10
	for i := range heldDatagrams {
		to.(*dialled).datagrams <- numbered(i, 4)
	}
	for i := range extra {
		must(t, from.(*conn).link.SendDatagram(numbered(heldDatagrams+i, 4)))
	}
	must(t, from.SendMessage(nil))
	next(t, to.ReceiveMessage)
	time.Sleep(200 * time.Millisecond) // they have arrived, but another goroutine queues them
	for i := range heldDatagrams {
		if got := number(next(t, to.ReceiveDatagram)); got != extra+i {
			t.Fatalf("got datagram %d, want %d", got, extra+i)
		}
	}
}

func TestUnsentBatchIsReplaced(t *testing.T) {
	to, raw := serve(t).connectRaw(t)
	from := newConn(raw)
	from.SendDatagrams([][]byte{numbered(1, 4), numbered(2, 4)})
	from.SendDatagrams([][]byte{make([]byte, netsync.MaxDatagramBytes+1), numbered(3, 4)})
	go from.run()
	defer HangUp(from)
	if got := number(next(t, to.ReceiveDatagram)); got != 3 {
		t.Errorf("datagram %d arrived, but was replaced or too large", got)
	}
}

func TestBrokenStreamEndsTheConnection(t *testing.T) {
	checkLeaks(t)
	s := serve(t)
	for name, test := range map[string]struct {
		data   string
		finish func(*quic.SendStream) error
	}{
		"huge length":  {data: "\xff\xff\xff\xff\xff\xff\xff\xfe"},
		"one too long": {data: "\x80\x20\x00\x02"},
		"only padding": {"\x01", (*quic.SendStream).Close},
		"cut short":    {"\x14abc", (*quic.SendStream).Close},
		"no farewell":  {"\x02a", (*quic.SendStream).Close},
		"reset":        {"\x14abc", func(s *quic.SendStream) error { s.CancelWrite(3); return nil }},
	} {
		c, raw := s.connectRaw(t)
		stream, err := raw.OpenUniStream()
		must(t, err)
		_, err = stream.Write([]byte(test.data))
		must(t, err)
		if test.finish != nil {
			must(t, test.finish(stream))
		}
		if got := ending(t, c); got.Cause != netsync.Misbehaved {
			t.Errorf("%s: got %v", name, got)
		}
		if _, err := raw.AcceptStream(t.Context()); reasonOf(err).Cause != netsync.Misbehaved {
			t.Errorf("%s: the sender was told %v", name, err)
		}
	}
}

func TestOnlyTwoStreamsAreAllowed(t *testing.T) {
	t.Parallel() // closing waits for an answer that never comes
	_, raw := serve(t).connectRaw(t)
	_, first := raw.OpenUniStream()
	_, second := raw.OpenUniStream()
	_, third := raw.OpenUniStream()
	_, twoWay := raw.OpenStream()
	if first != nil || second != nil || third == nil || twoWay == nil {
		t.Errorf("first: %v; second: %v; third: %v; two-way: %v", first, second, third, twoWay)
	}
}
