package journal_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func newHamlet() *ecs.World {
	w := ecs.NewWorld(hamlet.Schema)
	ecs.OnCycle(w, func(*ecs.CycleError) { ecs.Resource[hamlet.Match](w).Round++ })
	return w
}

func handleHamletCommands(s *netsync.Server) {
	netsync.OnCommand(s, func(_ *netsync.Peer, put hamlet.Put) { ecs.Get[hamlet.Held](s.World(), put.Item).By = put.Into })
	netsync.OnCommand(s, func(_ *netsync.Peer, burn hamlet.Burn) {
		_, _ = s.World().Spawn(hamlet.KindRock) // whose handle shows which have been freed
		s.World().Despawn(burn.Item)
	})
}

func TestUnsavedStateAndRelationsInAPauseReplay(t *testing.T) {
	w := newHamlet()
	guard, _ := w.Spawn(hamlet.KindGuard, hamlet.MemoryValues{Mood: ecs.Some[int32](9)}.Apply, hamlet.RouteValues{Goal: ecs.Some[int32](4)}.Apply)
	spark, _ := w.Spawn(hamlet.KindSpark)
	bag, _ := w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: spark}))
	pouch, _ := w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: bag}))
	ecs.Resource[hamlet.Scratch](w).Count = 1
	var file bytes.Buffer
	recorder, err := journal.Record(&file, w, nil)
	check(t, err)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	handleHamletCommands(g.Server)
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	g.Settle()

	g.Loop.SetPaused(true)
	for _, put := range [][2]ecs.Entity{{bag, guard}, {bag, pouch}} {
		check(t, netsync.Send(p.Client, hamlet.Put{Item: p.Mirrored(put[0]), Into: p.Mirrored(put[1])}))
		g.Run(time.Second)
	}
	for _, burnt := range []ecs.Entity{guard, spark} {
		check(t, netsync.Send(p.Client, hamlet.Burn{Item: p.Mirrored(burnt)}))
		g.Run(time.Second)
	}
	g.Loop.SetPaused(false)
	g.Run(time.Second)
	check(t, recorder.Close())
	if cycles := ecs.Resource[hamlet.Match](w).Round; cycles != 1 || w.Alive(pouch) {
		t.Fatalf("there were %d cycles, and the pouch lives: %t", cycles, w.Alive(pouch))
	}

	j, err := journal.Parse(file.Bytes())
	check(t, err)
	again := newHamlet()
	r, err := j.Load(again)
	check(t, err)
	server, err := netsync.NewServer(again, netsync.ServerConfig{})
	check(t, err)
	handleHamletCommands(server)
	check(t, finish(r))
	if again.Hash() != w.Hash() {
		t.Error("the replay ends in another world")
	}
}
