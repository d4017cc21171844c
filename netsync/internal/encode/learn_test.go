package encode

import (
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/coding"
)

func TestASmallServerKeepsFewSamples(t *testing.T) {
	for clients, learners := range map[int]int{1: 1, 4: 1, 16: 4, 32: 8, 64: 8} {
		if got, want := clients*samplesForEach(clients), learners*coding.MostHeld; got != want {
			t.Errorf("%d clients keep %d samples, want %d", clients, got, want)
		}
	}
}
