package quicnet

import (
	"errors"
	"net"
	"os"
	"testing"
	"time"

	"golang.org/x/net/ipv4"
)

// batchPair returns a server's socket, and a plain one that sends to it.
func batchPair(t *testing.T, host string) (*batchSocket, *net.UDPConn) {
	t.Helper()
	opened, err := openServerSocket(net.JoinHostPort(host, "0"))
	if err != nil && host == "::1" {
		t.Skip("there is no IPv6 here")
	}
	must(t, err)
	server := opened.(*batchSocket)
	t.Cleanup(func() { _ = server.Close() }) // a test may have
	client, err := net.DialUDP("udp", nil, server.LocalAddr().(*net.UDPAddr))
	must(t, err)
	t.Cleanup(func() { must(t, client.Close()) })
	must(t, errors.Join(server.SetReadDeadline(time.Now().Add(patience)), client.SetReadDeadline(time.Now().Add(patience))))
	return server, client
}

func emptyMessages() []ipv4.Message {
	messages := make([]ipv4.Message, 8)
	for i := range messages {
		messages[i].Buffers = [][]byte{make([]byte, 64)}
	}
	return messages
}

func TestBatchesAreReadAndAnsweredInOrderAndClosingSendsTheRest(t *testing.T) {
	const count = 2*packetsInCall + 3
	for _, host := range []string{"127.0.0.1", "::1"} {
		t.Run(host, func(t *testing.T) {
			server, client := batchPair(t, host)
			for i := range count {
				_, err := client.Write(numbered(i, 4+i%9))
				must(t, err)
			}
			messages := emptyMessages()
			for read := 0; read < count; {
				n, err := server.ReadBatch(messages, 0)
				must(t, err)
				for _, m := range messages[:n] {
					_, _, err := server.WriteMsgUDP(m.Buffers[0][:m.N], nil, m.Addr.(*net.UDPAddr))
					must(t, err)
				}
				read += n
			}
			must(t, server.Close())
			for i := range count {
				answer := make([]byte, 64)
				n, err := client.Read(answer)
				if err != nil || n != 4+i%9 || number(answer) != i {
					t.Fatalf("answer %d is %v: %v", i, answer[:n], err)
				}
			}
			if _, _, err := server.WriteMsgUDP(nil, nil, client.LocalAddr().(*net.UDPAddr)); !errors.Is(err, net.ErrClosed) {
				t.Errorf("a write after closing gives %v", err)
			}
		})
	}
}

func TestAPacketThatCannotBeSentLosesOnlyItself(t *testing.T) {
	server, client := batchPair(t, "127.0.0.1")
	to := client.LocalAddr().(*net.UDPAddr)
	must(t, server.write(new(messageHeaders), []*outgoing{
		{data: numbered(1, 4), to: to}, {data: numbered(2, 1<<17), to: to}, {data: numbered(3, 4), to: to},
	}))
	for _, want := range []int{1, 3} {
		got := make([]byte, 4)
		if _, err := client.Read(got); err != nil || number(got) != want {
			t.Fatalf("got %v, want %d: %v", got, want, err)
		}
	}
}

func TestADeadlineEndsAReadOfBatches(t *testing.T) {
	server, _ := batchPair(t, "127.0.0.1")
	must(t, server.SetReadDeadline(time.Now().Add(time.Millisecond)))
	if _, _, err := server.ReadFrom(nil); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAnAddressIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range []string{"192.0.2.1:27960", "[2001:db8::1]:1", "[fe80::1%3]:65535"} {
		address, err := net.ResolveUDPAddr("udp", text)
		must(t, err)
		var raw socketAddress
		raw.encode(address)
		if got := raw.decode().String(); got != text {
			t.Errorf("%s reads as %s", text, got)
		}
	}
}

func TestAReaderThatHasRunDryWakesForEachNextPacket(t *testing.T) {
	server, client := batchPair(t, "127.0.0.1")
	packet := make([]byte, 4)
	for i := range 200 {
		time.AfterFunc(time.Duration(i%5)*50*time.Microsecond, func() { _, _ = client.Write(numbered(i, 4)) })
		if _, _, err := server.ReadFrom(packet); err != nil || number(packet) != i {
			t.Fatalf("packet %d reads as %v: %v", i, packet, err)
		}
	}
}
