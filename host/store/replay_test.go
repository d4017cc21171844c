package store_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

type newServerFunc = func(*ecs.World, netsync.ServerConfig) (*netsync.Server, error)

// giveAnItem makes each session change its character.
func giveAnItem(p *netsync.Peer) {
	w := p.Server().World()
	_, _ = w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: p.Avatar()}), ecs.With(hamlet.Memory{Kept: int32(w.Tick())}))
}

// replayed returns the error that ends a replay, which must compare hashes.
func replayed(t *testing.T, recording []byte, newServer newServerFunc) (*ecs.World, error) {
	t.Helper()
	j, err := journal.Parse(recording)
	must(t, err)
	w := ecs.NewWorld(hamlet.Schema)
	replay, err := j.Load(w)
	must(t, err)
	equal(t, "checking", replay.Checking(), true)
	_, err = newServer(w, netsync.ServerConfig{OnEnter: giveAnItem})
	must(t, err)
	for err == nil {
		err = replay.Step()
	}
	return w, err
}

func newReplay(t testing.TB) *store.Zone {
	zone, err := store.NewReplay(store.Config{NewCharacter: newGuard, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	return zone
}

func TestAJournalReplaysStoredCharacters(t *testing.T) {
	db := openFile(t)
	config := netsync.ServerConfig{OnEnter: giveAnItem}
	g := start(t, db, setup{server: config})
	g.join("ann")
	g.join("bob")
	g.close()

	var first, second bytes.Buffer
	var recorder *journal.Recorder
	record := func(out io.Writer, w *ecs.World) {
		var err error
		recorder, err = journal.Record(out, w, nil)
		must(t, err)
	}
	g = start(t, db, setup{server: config, prepare: func(w *ecs.World) { record(&first, w) }})
	ann, _ := g.join("ann")
	g.join("bob")
	g.join("cy")
	g.leave(ann)
	g.await("the release", func() bool { return g.zone.Status().Held == 2 })
	elsewhere := start(t, db, setup{name: "mainland", server: config})
	elsewhere.join("ann")
	elsewhere.close()
	ann, _ = g.join("ann")
	g.checkpoint()
	must(t, recorder.Close())
	itemsAtFirst := itemsIn(g.world())

	_, err := g.zone.Release(ann.Peer())
	must(t, err)
	next := ecs.NewWorld(hamlet.Schema)
	record(&second, next)
	must(t, g.Server.ChangeWorld(next))
	g.Settle()
	itemsAtSecond := itemsIn(next)
	must(t, recorder.Close())

	for recording, want := range map[*bytes.Buffer]string{&first: itemsAtFirst, &second: itemsAtSecond} {
		w, err := replayed(t, recording.Bytes(), newReplay(t).NewServer)
		if !errors.Is(err, io.EOF) {
			t.Errorf("the replay ends with: %v", err)
		}
		equal(t, "items", itemsIn(w), want)
		_, err = replayed(t, recording.Bytes(), netsync.NewServer)
		contains(t, err, "use store.NewReplay")
	}
}

func FuzzRecordedCharacter(f *testing.F) {
	schema := save.SchemaOf(ecs.NewWorld(hamlet.Schema))
	hash := schema.Hash()
	header := binary.LittleEndian.AppendUint32(hash[:], uint32(len(schema.Marshal())))
	f.Add(slices.Concat(header, schema.Marshal(), []byte("an entity")))
	f.Add([]byte("short"))
	f.Fuzz(func(t *testing.T, record []byte) {
		if data, err := newReplay(t).ReadRecorded(record); err == nil && !bytes.HasSuffix(record, data) {
			t.Errorf("got %x, which is not the record's end", data)
		}
	})
}
