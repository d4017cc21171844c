package host_test

import (
	"runtime"
	"testing"

	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

// A change to Outpost's rules or values changes these hashes. A change to the library must not.
func TestBotMatchesKeepTheirHashes(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the hashes are those of amd64: other processors round floats differently")
	}
	for _, golden := range []struct {
		config host.MatchConfig
		ticks  int64
		hash   uint64
	}{
		{host.MatchConfig{Seed: 3, Bots: 16}, 600, 0x783d5e5ec942c7a4},
		{host.MatchConfig{Seed: 11, Bots: 6}, 900, 0xb41b458627524869},
		{host.MatchConfig{Map: yard, Seed: 1, Bots: 5}, 400, 0x30c2b23662b9e6e6},
	} {
		if got := play(t, golden.config, golden.ticks).World().Hash(); got != golden.hash {
			t.Errorf("seed %d with %d bots: the hash is %#x, want %#x", golden.config.Seed, golden.config.Bots, got, golden.hash)
		}
	}
}
