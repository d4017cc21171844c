package session

import (
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

func TestMoreLossCallsForMoreCopiesAndReorderingForNone(t *testing.T) {
	var m UplinkMeter
	var number uint64
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		loss   float64
		copies int
	}{{0, 2}, {0.008, 3}, {0.05, 4}, {0.2, 5}, {0, 2}} {
		for range 1500 {
			for _, sent := range []uint64{number + 1, number, number} {
				if sent == number || random.Float64() >= 2*c.loss {
					m.Note(sent % (1 << packet.SequenceBits))
				}
			}
			number += 2
		}
		if m.Copies() != c.copies {
			t.Errorf("a loss of %v reads as %v, and calls for %d copies", c.loss, m.loss, m.Copies())
		}
	}
}
