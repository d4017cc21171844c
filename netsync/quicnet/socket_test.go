package quicnet

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"testing"
	"time"
)

func TestConnectionOutlastsAFailureToSend(t *testing.T) {
	s := serve(t)
	server, client := s.connect(t)
	for _, end := range []struct {
		from   *conn
		socket net.PacketConn
		read   func() ([]byte, bool)
	}{
		{server.(*conn), s.socket, client.ReceiveMessage},
		{client.(*dialled).conn, client.(*dialled).socket, server.ReceiveMessage},
	} {
		must(t, end.socket.SetWriteDeadline(time.Unix(1, 0))) // every write now fails
		before := end.from.link.ConnectionStats().PacketsSent
		must(t, end.from.SendMessage([]byte("still here")))
		await(t, "the message to be tried again", func() bool {
			return end.from.Closed() != nil || end.from.link.ConnectionStats().PacketsSent > before+2
		})
		must(t, end.socket.SetWriteDeadline(time.Time{}))
		if why := end.from.Closed(); why != nil {
			t.Fatalf("it ended with %v", why)
		}
		if got := string(next(t, end.read)); got != "still here" {
			t.Errorf("got %q", got)
		}
	}
}

func TestOnlyAPatientOpenSocketHidesErrors(t *testing.T) {
	opened, err := openSocket(netip.MustParseAddr("127.0.0.1"))
	must(t, err)
	socket := opened.(*udpSocket)
	expect := func(want error) {
		t.Helper()
		self := socket.LocalAddr().(*net.UDPAddr)
		_, plain := socket.WriteTo([]byte{0}, self)
		_, _, withOptions := socket.WriteMsgUDP([]byte{0}, nil, self)
		if !errors.Is(plain, want) || !errors.Is(withOptions, want) {
			t.Errorf("got %v and %v, want %v", plain, withOptions, want)
		}
	}
	must(t, socket.SetWriteDeadline(time.Unix(1, 0)))
	expect(os.ErrDeadlineExceeded)
	socket.patient.Store(true)
	expect(nil)
	must(t, socket.Close())
	expect(net.ErrClosed)
}
