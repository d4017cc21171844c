package session

import (
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

func newLink(t *testing.T) (*Link, *Clock, *pipe) {
	t.Helper()
	conn := new(pipe)
	clock := new(Clock)
	l := NewLink(conn, clock, new(Traffic), false, 0)
	conn.expect(t, packet.WelcomeMessage)
	return l, clock, conn
}

func TestALinkReadsABurstAndThenAtASteadyRate(t *testing.T) {
	l, clock, conn := newLink(t)
	conn.messages = make([][]byte, 1000)
	read := func(turns int, ending bool) (count int) {
		for range turns {
			clock.Turn(tick, false)
			l.StartReading(ending)
			for ; l.MayRead(); count++ {
				l.ReceiveMessage()
			}
		}
		return count
	}
	got := [...]int{read(1, false), read(20, false), read(1, true)}
	if got != [...]int{messageBurst, messagesPerSecond, ReadsAtOnce} {
		t.Errorf("at first, in a second and at the end it read %v", got)
	}
}

func TestALinkSendsAKeepAliveOnlyAfterSilence(t *testing.T) {
	l, clock, conn := newLink(t)
	for range 3 * KeepAlive / tick {
		clock.Turn(tick, false)
		l.KeepAlive()
	}
	if len(conn.messages) != 3 || l.Silence() != 3*KeepAlive {
		t.Errorf("it sent %d messages, and heard nothing for %v", len(conn.messages), l.Silence())
	}
	conn.expect(t, packet.AliveMessage)
}

func TestALinkTellsEachPaceOnce(t *testing.T) {
	l, clock, conn := newLink(t)
	want := Pace{Speed: 0.5, Paused: true}
	clock.Elapse(tick, want)
	if !l.TellPace() || l.TellPace() {
		t.Error("the pace was not news exactly once")
	}
	if got := ReadPace(conn.expect(t, packet.PaceMessage)); got != want {
		t.Errorf("it told of %+v", got)
	}
}

func TestALinkFailsWhenAnOpenTransportIsFull(t *testing.T) {
	for _, closed := range []bool{false, true} {
		l, _, conn := newLink(t)
		conn.full = true
		conn.closed = closed
		l.Send([]byte{1})
		if failed := l.Failure() != nil; failed == closed {
			t.Errorf("closed %v: the failure is %v", closed, l.Failure())
		}
	}
}
