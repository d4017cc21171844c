package session

import (
	"math/rand/v2"
	"testing"
)

func TestAChannelDeliversOnceAndInOrderAcrossConnections(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var from, to Channel[int64]
	var wire []int64
	for range 20_000 {
		switch action := random.IntN(20); {
		case action < 5:
			from.Queue(from.Queued(), 3)
		case action < 11 && from.Waiting() > 0:
			wire = append(wire, *from.Send())
		case action < 17 && len(wire) > 0:
			if wire[0] != to.Received() {
				t.Fatalf("item %d arrives in place of %d", wire[0], to.Received())
			}
			to.Receive()
			wire = wire[1:]
		case action == 17:
			if !from.Acknowledge(to.Received() - random.Int64N(3)) {
				t.Fatal("a true acknowledgement is refused")
			}
		case action == 18:
			if !from.canResume(to.Received()) {
				t.Fatal("it cannot resume")
			}
			from.resume(to.Received())
			wire = nil
		}
		if from.WaitingBytes() != 3*from.Waiting() {
			t.Fatalf("%d items wait, with %d bytes", from.Waiting(), from.WaitingBytes())
		}
	}
	if to.Received() < 2000 {
		t.Errorf("only %d arrived", to.Received())
	}
}

func TestAChannelRefusesCountsThatCannotBe(t *testing.T) {
	var c Channel[string]
	for range 3 {
		c.Queue("", 1)
	}
	c.Send()
	c.Send()
	if c.Acknowledge(3) || !c.Acknowledge(1) || c.canResume(0) || c.canResume(3) {
		t.Error("it takes a count of more than it sent, or fewer than were acknowledged")
	}
}

func TestARestartGivesUpOnlyWhatWasSent(t *testing.T) {
	var c Channel[string]
	for _, item := range []string{"confirmed", "sent", "waiting"} {
		c.Queue(item, 1)
	}
	c.Send()
	c.Send()
	c.Acknowledge(1)
	c.Receive()
	if lost := c.restart(); lost != 1 || c.Queued() != 1 || c.Received() != 0 || *c.Send() != "waiting" {
		t.Errorf("it gave up %d, and has %+v", lost, c)
	}
}

func TestAChannelIsBounded(t *testing.T) {
	for size, want := range map[int]int{0: MostItems, 1 << 20: 4} {
		var c Channel[struct{}]
		for c.Queue(struct{}{}, size) {
		}
		if lost := c.Abandon(); lost != want {
			t.Errorf("it took %d items of %d bytes", lost, size)
		}
	}
}
