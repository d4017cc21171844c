package webnet_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func numbered(n, size int) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(n)), make([]byte, size-4)...)
}

func wantNumbered(t *testing.T, receive func() ([]byte, bool), count int) {
	t.Helper()
	for i := range count {
		if got := binary.BigEndian.Uint32(next(t, receive)); int(got) != i {
			t.Fatalf("number %d arrived in place of %d", got, i)
		}
	}
}

func TestEachEndKnowsTheOther(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		l := listen(t)
		identity := quicnet.NewIdentity()
		clientEnd := over.dial(t, l.place, identity)
		serverEnd := <-l.accepted
		address := serverEnd.(netsync.Addresser).RemoteAddress()
		if clientEnd.Key() != l.key || serverEnd.Key() != identity.Key() || !address.Addr().Unmap().IsLoopback() {
			t.Errorf("the server is %v, and the client %v at %v", clientEnd.Key(), serverEnd.Key(), address)
		}

		impostor := l.place
		impostor.key = identity.Key()
		_, err := over(t, impostor, identity)
		if wrong, ok := errors.AsType[*quicnet.KeyError](err); !ok || wrong.Got != l.key || len(l.accepted) > 0 {
			t.Errorf("with the wrong key: %v", err)
		}
	})
}

func TestEachEndGetsACopyOfWhatWasSent(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		a, b := listen(t).connect(t, over)
		for from, to := range map[netsync.Conn]netsync.Conn{a: b, b: a} {
			full := bytes.Repeat([]byte{7}, netsync.MaxDatagramBytes)
			sent := bytes.Clone(full)
			from.SendDatagrams([][]byte{make([]byte, netsync.MaxDatagramBytes+1), sent, []byte("small")})
			clear(sent)
			got := [][]byte{next(t, to.ReceiveDatagram), next(t, to.ReceiveDatagram)}
			if !bytes.Equal(got[0], full) || string(got[1]) != "small" {
				t.Fatalf("the datagrams arrived as %.20q", got)
			}
			sizes := []int{0, 1, 15, 16, 31, 32, 8192, netsync.MaxMessageBytes, 5}
			for i, size := range sizes {
				message := bytes.Repeat([]byte{byte(i + 1)}, size)
				must(t, from.SendMessage(message))
				clear(message)
			}
			for i, size := range sizes {
				if got := next(t, to.ReceiveMessage); !bytes.Equal(got, bytes.Repeat([]byte{byte(i + 1)}, size)) {
					t.Fatalf("a message of %d bytes arrived as %d others", size, len(got))
				}
			}
			tooLong := from.SendMessage(make([]byte, netsync.MaxMessageBytes+1))
			if tooLong == nil || from.RoundTrip() <= 0 || from.Closed() != nil {
				t.Errorf("too long: %v; round trip %v; closed %v", tooLong, from.RoundTrip(), from.Closed())
			}
		}
	})
}

func TestAClientsSmallBatchesAllLeave(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		to, from := listen(t).connect(t, over)
		for i := range 5 {
			from.SendDatagrams([][]byte{numbered(i, 20)})
		}
		wantNumbered(t, to.ReceiveDatagram, 5)
	})
}

func TestReasonFollowsTheQueuedMessages(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		l := listen(t)
		for cause := netsync.Lost; cause <= netsync.Moved; cause++ {
			from, to := l.connect(t, over)
			if cause%2 == 1 {
				from, to = to, from
			}
			for i := range 20 {
				must(t, from.SendMessage(numbered(i, 2000)))
			}
			from.Close(netsync.Disconnect{Cause: cause, Text: "naïve\nreason"})
			from.Close(netsync.Disconnect{Text: "second thoughts"})
			must(t, from.SendMessage([]byte("too late")))
			wantEnding(t, from, cause, "naïve\nreason")
			wantEnding(t, to, cause, "naïve\nreason")
			for i := range 21 {
				if got, ok := to.ReceiveMessage(); ok != (i < 20) || ok && !bytes.Equal(got, numbered(i, 2000)) {
					t.Fatalf("message %d: %v, %.8q", i, ok, got)
				}
			}
		}
		from, to := l.connect(t, over)
		from.Close(netsync.Disconnect{Cause: netsync.Moved + 1, Text: "x" + strings.Repeat("é", 5000)})
		wantEnding(t, to, netsync.Lost, "x"+strings.Repeat("é", 449))
	})
}

func TestStalledReaderHoldsUpOnlyItsOwnMessages(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		l := listen(t)
		for _, size := range []int{500, 100_000} {
			from, to := l.connect(t, over)
			sent := 0
			for refusals := 0; refusals < 50 && sent*size < 2*netsync.MaxQueuedBytes; time.Sleep(time.Millisecond) {
				for from.SendMessage(numbered(sent, size)) == nil && sent*size < 2*netsync.MaxQueuedBytes {
					sent++
				}
				refusals++
			}
			if (sent+1)*(size+4) < netsync.MaxQueuedBytes || sent*size > netsync.MaxQueuedBytes+2*netsync.MaxMessageBytes {
				t.Fatalf("%d bytes were taken", sent*size)
			}
			next(t, func() ([]byte, bool) {
				from.SendDatagrams([][]byte{[]byte("still here")}) // as on each tick, since the burst may overflow the socket
				return to.ReceiveDatagram()
			})
			other, otherClient := l.connect(t, over)
			must(t, other.SendMessage(nil))
			next(t, otherClient.ReceiveMessage)
			wantNumbered(t, to.ReceiveMessage, sent)
			await(t, "room again", func() bool { return from.SendMessage(make([]byte, netsync.MaxMessageBytes)) == nil })
		}
	})
}

func TestClosingTheListenersTellsEveryClient(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		l := listen(t)
		_, first := l.connect(t, over)
		told, second := l.connect(t, over)
		told.Close(netsync.Disconnect{Cause: netsync.Shutdown, Text: "back in five"})
		l.close(t)
		wantEnding(t, first, netsync.Shutdown, "")
		wantEnding(t, second, netsync.Shutdown, "back in five")
	})
}

func TestSilentConnectionsMakeWayForNewcomers(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes hundreds of connections")
	}
	forEachTransport(t, func(t *testing.T, over transport) {
		l := listen(t)
		oldest, oldestClient := l.connect(t, over)
		for count := 1; oldest.Closed() == nil; count++ {
			if count > 1000 {
				t.Fatal("they would take all of a server's places")
			}
			l.connect(t, over)
		}
		wantEnding(t, oldestClient, netsync.Full, "too many clients are connecting from your address")
	})
}
