package host_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

// A change to the rules or values of Outpost or the stock components changes these hashes. No other may.
func TestBotMatchesKeepTheirHashes(t *testing.T) {
	for _, golden := range []struct {
		config host.MatchConfig
		ticks  int64
		hash   uint64
	}{
		{host.MatchConfig{Seed: 3, Bots: 16}, 600, 0xf3fb591c11c78450},
		{host.MatchConfig{Seed: 11, Bots: 6}, 900, 0xf7df89adaad4a3b8},
		{host.MatchConfig{Map: yard, Seed: 1, Bots: 5}, 400, 0x6299d4251e821ec2},
	} {
		if got := play(t, golden.config, golden.ticks).World().Hash(); got != golden.hash {
			t.Errorf("seed %d with %d bots: the hash is %#x, want %#x", golden.config.Seed, golden.config.Bots, got, golden.hash)
		}
	}
}
