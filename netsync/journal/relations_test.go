package journal_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/camp"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func newCamp() *ecs.World {
	w := ecs.NewWorld(camp.Schema)
	ecs.OnCycle(w, func(*ecs.CycleError) { ecs.Resource[camp.Match](w).Round++ })
	return w
}

func handleCampCommands(s *netsync.Server) {
	netsync.OnCommand(s, func(_ *netsync.Peer, put camp.Put) { ecs.Get[camp.Held](s.World(), put.Item).By = put.Into })
	netsync.OnCommand(s, func(_ *netsync.Peer, burn camp.Burn) {
		_, _ = s.World().Spawn(camp.KindRock) // whose handle shows which have been freed
		s.World().Despawn(burn.Item)
	})
}

func TestUnsavedStateAndRelationsInAPauseReplay(t *testing.T) {
	w := newCamp()
	guard, _ := w.Spawn(camp.KindGuard, camp.MemoryValues{Mood: ecs.Some[int32](9)}.Apply, camp.RouteValues{Goal: ecs.Some[int32](4)}.Apply)
	spark, _ := w.Spawn(camp.KindSpark)
	bag, _ := w.Spawn(camp.KindItem, ecs.With(camp.Held{By: spark}))
	pouch, _ := w.Spawn(camp.KindItem, ecs.With(camp.Held{By: bag}))
	ecs.Resource[camp.Scratch](w).Count = 1
	var file bytes.Buffer
	recorder, err := journal.Record(&file, w, nil)
	check(t, err)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	handleCampCommands(g.Server)
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	g.Settle()

	g.Loop.SetPaused(true)
	for _, put := range [][2]ecs.Entity{{bag, guard}, {bag, pouch}} {
		check(t, netsync.Send(p.Client, camp.Put{Item: p.Mirrored(put[0]), Into: p.Mirrored(put[1])}))
		g.Run(time.Second)
	}
	for _, burnt := range []ecs.Entity{guard, spark} {
		check(t, netsync.Send(p.Client, camp.Burn{Item: p.Mirrored(burnt)}))
		g.Run(time.Second)
	}
	g.Loop.SetPaused(false)
	g.Run(time.Second)
	check(t, recorder.Close())
	if cycles := ecs.Resource[camp.Match](w).Round; cycles != 1 || w.Alive(pouch) {
		t.Fatalf("there were %d cycles, and the pouch lives: %t", cycles, w.Alive(pouch))
	}

	j, err := journal.Parse(file.Bytes())
	check(t, err)
	again := newCamp()
	r, err := j.Load(again)
	check(t, err)
	server, err := netsync.NewServer(again, netsync.ServerConfig{})
	check(t, err)
	handleCampCommands(server)
	check(t, finish(r))
	if again.Hash() != w.Hash() {
		t.Error("the replay ends in another world")
	}
}
