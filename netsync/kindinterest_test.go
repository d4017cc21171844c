package netsync_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
)

func TestAKindsInterestHoldsUnlessARuleSetsAnother(t *testing.T) {
	type rules = map[ecs.Kind]netsync.Rule
	amended, err := dynamic.Load("testdata/amended_camp.yaml", camp.Schema)
	check(t, err)
	always := netsync.Rule{Interest: netsync.Always}
	for name, c := range map[string]struct {
		amended      bool
		kind         ecs.Kind
		rules        rules
		own          *netsync.Rule
		near, afield bool
	}{
		"always":                   {kind: camp.KindBeacon, near: true, afield: true},
		"owner":                    {kind: camp.KindStash},
		"through extends":          {kind: camp.KindBigStash},
		"amended":                  {amended: true, kind: camp.KindTorch},
		"amended, through extends": {amended: true, kind: camp.KindBigStash, near: true, afield: true},
		"a rule with none":         {kind: camp.KindBigStash, rules: rules{camp.KindBigStash: {Priority: 2, SendRate: 5}}},
		"its own rule with none":   {kind: camp.KindBigStash, own: &netsync.Rule{Priority: 2}},
		"a rule":                   {kind: camp.KindStash, rules: rules{camp.KindStash: {Interest: netsync.Nearby}}, near: true},
		"its own rule":             {kind: camp.KindStash, own: &always, near: true, afield: true},
		"the base's rule":          {kind: camp.KindBigStash, rules: rules{camp.KindStash: always}, near: true, afield: true},
		"before the base's rule":   {kind: camp.KindCache, rules: rules{camp.KindStash: always}},
		"a rule that hides it":     {kind: camp.KindBeacon, rules: rules{camp.KindBeacon: {Interest: netsync.OwnerOnly}}, own: &netsync.Rule{}},
	} {
		schema := camp.Schema
		if c.amended {
			schema = amended
		}
		site := newCampsiteIn(t, ecs.NewWorld(schema), netsync.ServerConfig{Rules: c.rules})
		near, afield := site.join(0, perfect), site.join(far, perfect)
		heard := collect[camp.Clanged](near)
		var e ecs.Entity
		site.w.Batch(func() {
			e = site.spawn(c.kind)
			camp.EmitClanged(site.w, e, camp.Clanged{})
			if c.own != nil {
				netsync.SetRule(site.w, e, *c.own)
			}
		})
		site.Settle()
		if near.Peer().Sees(e) != c.near || afield.Peer().Sees(e) != c.afield || (len(*heard) > 0) != c.near {
			t.Errorf("%s: seen from near %v and from far %v, with %d events", name, near.Peer().Sees(e), afield.Peer().Sees(e), len(*heard))
		}
	}
}
