package netsync_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestJournalsAndDemosHoldArrays(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w := ecs.NewWorld(tiles.Schema)
	park := spawnTiles(t, w, tiles.KindPark)
	check(ecs.Add[tiles.Chunk](w, park))
	fillRandomly(rand.New(rand.NewPCG(7, 7)), ecs.Get[tiles.Chunk](w, park).Tiles[:])
	handle := func(s *netsync.Server) {
		netsync.OnCall(s, func(_ *netsync.Peer, stamp tiles.Stamp) (tiles.StampReply, error) {
			ecs.Get[tiles.Chunk](s.World(), park).Tiles[stamp.Key[0]] = stamp.Cells[99].Light
			garden := ecs.Get[tiles.Garden](s.World(), park)
			garden.Notes.Set(stamp.Key)
			garden.Plants[2].At[1] = 1.3
			return tiles.StampReply{}, nil
		})
	}
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	handle(g.Server)
	var journalFile, serverFile, clientFile, emptyFile bytes.Buffer
	empty := nettest.NewGame(t, ecs.NewWorld(tiles.Schema), netsync.ServerConfig{})
	ofEmpty, err := demo.Record(&emptyFile, empty.Server, nil)
	check(err)
	empty.Tick()
	journaller, err := journal.Record(&journalFile, w, nil)
	check(err)
	ofServer, err := demo.Record(&serverFile, g.Server, nil)
	check(err)
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	ofClient, err := demo.Record(&clientFile, p.Client, nil)
	check(err)
	for i := range byte(20) {
		check(netsync.Send(p.Client, tiles.Stamp{Key: []byte{200 + i}, Cells: [100]tiles.Cell{99: {Light: 9}}}))
		g.Tick()
	}
	g.Run(time.Second)
	check(errors.Join(journaller.Close(), ofServer.Close(), ofClient.Close(), ofEmpty.Close()))

	for file, notes := range map[*bytes.Buffer]string{&serverFile: "db", &clientFile: ""} {
		player, err := demo.NewPlayer(bytes.NewReader(file.Bytes()), tiles.Schema)
		check(err)
		var shown ecs.Entity
		player.Client().OnEnter(func(e ecs.Entity) { shown = e })
		player.Seek(player.Length())
		player.Update(time.Now())
		mirror := player.Client().World()
		garden := ecs.Get[tiles.Garden](mirror, shown)
		if *ecs.Get[tiles.Chunk](mirror, shown) != *ecs.Get[tiles.Chunk](w, park) || garden.Notes.String() != notes || garden.Plants[2].At != (mgl32.Vec2{0, 1.25}) {
			t.Errorf("the demo has the notes %v and the plants %v, or other tiles", garden.Notes, garden.Plants)
		}
		if size := file.Len() - emptyFile.Len(); size > 6000 {
			t.Errorf("the demo takes %d bytes more than one of an empty world", size)
		}
	}

	recorded, err := journal.Parse(journalFile.Bytes())
	check(err)
	again := ecs.NewWorld(tiles.Schema)
	replay, err := recorded.Load(again)
	check(err)
	server, err := netsync.NewServer(again, netsync.ServerConfig{})
	check(err)
	handle(server)
	for err == nil {
		err = replay.Step()
	}
	if !errors.Is(err, io.EOF) || again.Hash() != w.Hash() {
		t.Errorf("the replay ended with %v, or in another state", err)
	}
}
