package webnet

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

// narrowLink is a stream whose buffers are as deep as TCP's may be.
type narrowLink struct {
	mutex     sync.Mutex
	stoppedAt time.Time // for 5 s
}

// carry passes bytes on at a rate, 50 ms late.
func (n *narrowLink) carry(from, to net.Conn, bytesPerSecond int) {
	type piece struct {
		data []byte
		at   time.Time
	}
	pieces := make(chan piece, 1<<16)
	go func() {
		defer close(pieces)
		for {
			data := make([]byte, 1000)
			size, err := from.Read(data)
			if err != nil {
				return
			}
			pieces <- piece{data[:size], time.Now().Add(50 * time.Millisecond)}
		}
	}()
	for p := range pieces {
		n.mutex.Lock()
		resumes := n.stoppedAt.Add(5 * time.Second)
		n.mutex.Unlock()
		time.Sleep(max(time.Until(p.at), time.Until(resumes)))
		time.Sleep(time.Duration(len(p.data)) * time.Second / time.Duration(bytesPerSecond))
		_, _ = to.Write(p.data) // or the test is over
	}
}

func TestStaleStateIsDroppedBeforeItQueues(t *testing.T) {
	for name, test := range map[string]struct {
		bytesPerSecond int
		stops          bool
		leastReceived  int
		worstAge       time.Duration // of what arrives, but for what the stop itself held
	}{
		"wide":    {bytesPerSecond: 1e6, leastReceived: 299, worstAge: 100 * time.Millisecond},
		"narrow":  {bytesPerSecond: 4000, leastReceived: 100, worstAge: 2 * time.Second},
		"stopped": {bytesPerSecond: 20_000, stops: true, leastReceived: 240, worstAge: 400 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				serverSocket, serverSide := net.Pipe()
				clientSide, clientSocket := net.Pipe()
				var path narrowLink
				var carriers sync.WaitGroup
				t.Cleanup(carriers.Wait)
				carriers.Go(func() { path.carry(serverSide, clientSide, test.bytesPerSecond) })
				carriers.Go(func() { path.carry(clientSide, serverSide, test.bytesPerSecond) })
				server := running(t, serverSocket)
				client := running(t, clientSocket)

				const tick = 100 * time.Millisecond
				received := 0
				stale := 0
				for now := range 300 {
					if now == 100 && test.stops {
						path.mutex.Lock()
						path.stoppedAt = time.Now()
						path.mutex.Unlock()
					}
					server.SendDatagrams([][]byte{append(binary.AppendUvarint(nil, uint64(now)), make([]byte, 1000)...)})
					time.Sleep(tick)
					for data, ok := client.ReceiveDatagram(); ok; data, ok = client.ReceiveDatagram() {
						sentAt, _ := binary.Uvarint(data)
						received++
						if time.Duration(now+1-int(sentAt))*tick > test.worstAge {
							stale++
						}
					}
				}
				if received < test.leastReceived || stale > 0 && !test.stops || stale > 6 {
					t.Errorf("%d frames arrived, and %d were stale", received, stale)
				}
				if rtt := server.RoundTrip(); name == "wide" && rtt.Round(10*time.Millisecond) != 100*time.Millisecond {
					t.Errorf("the round trip is %v", rtt)
				}
			})
		})
	}
}

func TestAStalledReaderGetsOnlyFreshDatagrams(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := net.Pipe()
		from := running(t, a)
		to := running(t, b)
		for i := range 1000 {
			from.SendDatagrams([][]byte{binary.AppendUvarint(nil, uint64(i))})
			time.Sleep(100 * time.Millisecond)
		}
		to.mutex.Lock()
		held := len(to.arrived)
		to.mutex.Unlock()
		data, _ := to.ReceiveDatagram()
		if first, _ := binary.Uvarint(data); held != heldDatagrams || first != 981 {
			t.Errorf("it held %d, and gave number %d first", held, first)
		}
	})
}

// smallDatagrams refuses those that some browsers do.
type smallDatagrams chan []byte

func (s smallDatagrams) SendDatagram(data []byte) error {
	if len(data) > 1024 {
		return errors.New("too large")
	}
	s <- slices.Clone(data)
	return nil
}

func (smallDatagrams) ReceiveDatagram(context.Context) ([]byte, error) { return nil, io.EOF }

func TestADatagramThatTheLinkRefusesTakesTheStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := net.Pipe()
		small := make(smallDatagrams, 2)
		l := linkOver(a)
		l.datagrams = small
		from := newConn(l, peer{})
		go from.run()
		to := running(t, b)
		from.SendDatagrams([][]byte{make([]byte, 1100), make([]byte, 10)})
		synctest.Wait()
		if large, _ := to.ReceiveDatagram(); len(large) != 1100 || len(small) != 1 {
			t.Errorf("%d bytes came by the stream, and %d datagrams by the link", len(large), len(small))
		}
	})
}

func TestABrokenStreamEndsTheConnection(t *testing.T) {
	record := func(kind recordType, data string) string { return string(appendRecord(nil, kind, []byte(data))) }
	for data, want := range map[string]string{
		"\xff\xff\xff\xff\xff":                                               "too great a length",
		record(messageRecord, strings.Repeat("x", 1<<20+1)):                  "a length of 1048577",
		record(datagramRecord, strings.Repeat("x", 1151)):                    "a length of 1151",
		record(farewellRecord, ""):                                           "a length of 0",
		record(handshakeRecord, "again"):                                     "out of place",
		record(pongRecord, ""):                                               "ping that was never sent",
		record(creditRecord, "\x01"):                                         "messages that were never sent",
		record(creditRecord, ""):                                             "messages that were never sent",
		strings.Repeat(record(messageRecord, strings.Repeat("x", 1<<20)), 6): "more messages than there was credit for",
	} {
		synctest.Test(t, func(t *testing.T) {
			a, b := net.Pipe()
			c := running(t, a)
			go b.Write([]byte(data)) //nolint:errcheck // it may be cut off
			_, _, told := readRecord(bufio.NewReader(b), true)
			wantError(t, told, want)
			if why := c.Closed(); why.Cause != netsync.Misbehaved {
				t.Errorf("%s: it ended with %v", want, why)
			}
		})
	}
}

func TestCreditForUnreadMessagesDoesNotLiftTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := net.Pipe()
		c := running(t, a)
		message := make([]byte, 100_000)
		for sent := 0; c.SendMessage(message) == nil; sent += len(message) {
			if sent > 2*netsync.MaxQueuedBytes {
				t.Fatalf("%d bytes wait for a peer that reads nothing", sent)
			}
			_, err := b.Write(appendRecord(nil, creditRecord, binary.AppendUvarint(nil, uint64(costOf(message)))))
			must(t, err)
			synctest.Wait()
		}
	})
}

func TestAnIdleWebSocketIsNeverSilentForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := net.Pipe()
		running(t, a)
		for range 100 {
			must(t, b.SetReadDeadline(time.Now().Add(30*time.Second)))
			_, err := b.Read(make([]byte, 100))
			must(t, err)
		}
	})
}

func TestClosingIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, _ := net.Pipe()
		c := running(t, a)
		start := time.Now()
		c.Close(netsync.Disconnect{})
		c.HangUp()
		if took := time.Since(start); took != time.Second {
			t.Errorf("it took %v of virtual time", took)
		}
	})
}

type recordedStream struct{ io.Reader }

func (recordedStream) Write(data []byte) (int, error) { return len(data), nil }

func FuzzStream(f *testing.F) {
	f.Add(appendFarewell(appendRecord(appendRecord(nil, pingRecord, nil), messageRecord, []byte("hello")), netsync.Disconnect{Text: "bye"}))
	f.Add(appendRecord(appendRecord(nil, handshakeRecord, append([]byte{version}, make([]byte, 40)...)), handshakeRecord, make([]byte, 96)))
	f.Fuzz(func(t *testing.T, data []byte) {
		replay := func() link { return newLink(recordedStream{strings.NewReader(string(data))}, nil, func() {}) }
		c := newConn(replay(), peer{})
		c.run()
		if c.Closed() == nil {
			t.Error("it has ended with no reason")
		}
		_, _ = replay().challenge(fuzzIdentity, func(_, _ string) error { return nil })
		_, _ = replay().greet("http://localhost", DialConfig{Identity: fuzzIdentity})
	})
}
