package main

import (
	"crypto/ed25519"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/examples/live/tokens"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func TestAReleaseThatForgetsItsHookLosesNothing(t *testing.T) {
	siteKey, site, err := ed25519.GenerateKey(nil)
	check(err)
	ann, err := tokens.Sign(site, "ann", time.Now().Add(time.Hour))
	check(err)
	s := settings{address: "127.0.0.1:0", identity: quicnet.NewIdentity(), siteKey: siteKey, database: filepath.Join(t.TempDir(), "game.db")}
	forgetful := release2
	forgetful.Migrate = nil
	for _, stage := range []struct {
		game release
		want string
	}{{release1, "rocks 1"}, {forgetful, "cannot be loaded"}, {release2, "ore 2, gems 0, experience 110"}} {
		if seen := host(serveLive, stage.game, s, visit{"Ann", stage.game, ann}); !strings.Contains(seen, stage.want) {
			t.Errorf("got %q, want %q", seen, stage.want)
		}
	}
}

func Example() {
	main()
	// Output:
	// One match:
	// - Ann: depth 1, rocks 1
	// - Ann again: depth 2, rocks 1
	// With logins and a database:
	// - Ann: depth 1, rocks 1
	// - Bo: depth 2, rocks 1
	// - Cy, with an old token: refused: your login has expired
	// After a restart:
	// - Ann: depth 3, rocks 2
	// After the upgrade:
	// - Ann, with the old client: depth 4, rocks 3
	// - Ann, with the new one: depth 5, ore 4, gems 1, experience 220
	// With a least version:
	// - Bo, with the old client: incompatible: get the new version at live.example.com (the client has version 1, and the server needs 2 or later)
	// - Bo, with the new one: depth 6, ore 2, gems 0, experience 110
}
