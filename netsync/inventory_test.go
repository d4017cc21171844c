package netsync_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// giveUnlessInside is the predicted function of a game whose items may hold each other.
func giveUnlessInside(s *netsync.Step, c bags.Give) error {
	held := ecs.Get[bags.Held](s.World, c.Item)
	if held == nil || !s.World.Alive(c.To) || s.World.DescendsFrom(c.To, c.Item) {
		return errLocked
	}
	held.By = c.To
	return nil
}

func allWith[T any](w *ecs.World) (all []ecs.Entity) {
	for table := range w.Raw().Tables() {
		for _, e := range table.Entities() {
			if ecs.Has[T](w, e) {
				all = append(all, e)
			}
		}
	}
	return all
}

// checkItems requires each item to be below a root, and to be found from its parent.
func checkItems(w *ecs.World) error {
	items := allWith[bags.Held](w)
	for _, item := range items {
		parent := ecs.Get[bags.Held](w, item).By
		if !w.Alive(parent) {
			return fmt.Errorf("%v has the parent %v, which is not alive", item, parent)
		}
		if !slices.Contains(slices.Collect(w.Children(parent)), item) {
			return fmt.Errorf("%v is not among its parent's children", item)
		}
		if w.DescendsFrom(parent, item) {
			return fmt.Errorf("%v is inside itself", item)
		}
	}
	return nil
}

func TestPlayersMoveNestedItemsThroughWorldsAndBadLinks(t *testing.T) {
	for _, seed := range sampled([]uint64{0, 2, 3, 5, 13, 22}) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { moveNestedItems(t, seed) })
	}
}

func moveNestedItems(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	commands := []netsync.CommandFunc{netsync.Predict(giveUnlessInside)}
	var steps []netsync.StepFunc
	if seed/2%2 == 1 { // then what a client owns is predicted as its avatar is
		steps = append(steps, func(*netsync.Step) {})
	}
	w := ecs.NewWorld(bags.Schema, ecs.Rate(20))
	chest := place(t, w, bags.KindChest)
	for range 6 {
		ecs.Get[bags.Held](w, place(t, w, bags.KindTorch)).By = chest
	}
	g := nettest.NewGame(t, w, netsync.ServerConfig{
		Commands: commands, Steps: steps, Log: quiet, Budget: []int{0, 1200}[seed%2], SendRate: []int{0, 0, 4}[seed%3],
		Rules: map[ecs.Kind]netsync.Rule{bags.KindChest: {Interest: netsync.Subscribers}, bags.KindTorch: {SendRate: 2}},
		OnEnter: func(p *netsync.Peer) {
			p.SetAvatar(place(t, p.Server().World(), bags.KindPlayer))
			p.Subscribe(chest)
		},
	})
	g.Network = nettest.NewNetwork(seed)
	netsync.OnCall(g.Server, func(from *netsync.Peer, _ bags.Craft) (reply bags.CraftReply, err error) {
		reply.Made, err = g.Server.World().Spawn(bags.KindTorch, ecs.With(bags.Held{By: from.Avatar()}))
		g.Server.SetOwner(reply.Made, from)
		return reply, err
	})
	var players []*nettest.Player
	for _, link := range []nettest.Conditions{internet, awful} {
		p := g.Join(netsync.ClientConfig{Commands: commands, Steps: steps}, link)
		p.OnRefused(func(*netsync.CommandError) {})
		p.OnFrame = func() {
			if err := checkItems(p.World()); err != nil {
				t.Fatal(err)
			}
		}
		players = append(players, p)
	}

	pick := func(from []ecs.Entity) ecs.Entity {
		if len(from) == 0 {
			return ecs.None
		}
		return from[random.IntN(len(from))]
	}
	var calls []*answers[bags.CraftReply]
	for i := range 200 {
		w := g.Server.World()
		p := players[random.IntN(len(players))]
		switch action := random.IntN(30); {
		case i%70 == 69:
			data, err := save.Marshal(w, nil)
			check(t, err)
			saved, err := save.Parse(data)
			check(t, err)
			next := ecs.NewWorld(bags.Schema, ecs.Rate(20))
			check(t, errors.Join(saved.Load(next), g.Server.ChangeWorld(next)))
		case action == 0:
			p.Reconnect()
		case action == 1:
			g.Loop.SetPaused(random.IntN(3) == 0)
		case action == 2:
			p.Peer().Unsubscribe(chest)
		case action < 5:
			p.Peer().Subscribe(chest)
		case action == 5:
			w.Despawn(pick(allWith[bags.Held](w)))
		case action < 8:
			calls = append(calls, call(t, p, bags.Craft{}))
		default:
			items := allWith[bags.Held](p.World())
			check(t, netsync.Send(p.Client, bags.Give{Item: pick(items), To: pick(append(allWith[bags.Bag](p.World()), items...))}))
		}
		g.Run(time.Duration(10+random.IntN(80)) * time.Millisecond)
	}
	g.Run(4 * time.Second)
	g.Settle()
	check(t, checkItems(g.Server.World()))
	for _, p := range players {
		w := g.Server.World()
		for _, item := range allWith[bags.Held](w) {
			hidden := w.DescendsFrom(item, chest) && !p.Peer().Subscribes(chest)
			if shown := p.Mirrored(item) != ecs.None; shown == hidden {
				t.Errorf("%v is shown: %v, and should be hidden: %v", item, shown, hidden)
			}
		}
	}
	if slices.ContainsFunc(calls, func(a *answers[bags.CraftReply]) bool { return a.count != 1 || a.err != nil }) {
		t.Error("a call did not get one reply")
	}
}
