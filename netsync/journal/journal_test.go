package journal_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	game "github.com/chitin-ecs/chitin/netsync/journal/internal/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func wantReplay(t *testing.T, data []byte, recorded *ecs.World) {
	t.Helper()
	w, err := replay(t, data)
	check(t, err)
	if w.Hash() != recorded.Hash() || w.Tick() != recorded.Tick() {
		t.Fatalf("the replay ends at tick %d with %x, and the recording at %d with %x", w.Tick(), w.Hash(), recorded.Tick(), recorded.Hash())
	}
}

func TestWhateverClientsDoReplays(t *testing.T) {
	var seen float32
	for seed := range uint64(12) {
		s := newSession(t, seed)
		players := []*nettest.Player{s.join("first", awful)}
		for range 60 {
			switch p := players[s.random.IntN(len(players))]; s.random.IntN(13) {
			case 0, 1:
				players = append(players, s.join(strings.Repeat("x", len(players)), awful))
			case 2:
				s.join("pest", awful)
			case 3:
				p.Close()
			case 4:
				p.Link.Cut(time.Duration(s.random.IntN(6000)) * time.Millisecond)
			case 5:
				p.Reconnect()
			case 6:
				_ = netsync.Send(p.Client, game.Say{Text: "rude"})
			case 7:
				if peer := p.Peer(); peer != nil {
					peer.Kick("from the console")
				}
			case 8:
				check(t, s.Server.Tune(withSpeed(float32(s.random.IntN(20)))))
			case 9:
				s.recorder.AddEntry([]byte("ball"))
				addBall(s.Server.World())
			case 10:
				s.Loop.SetPaused(true)
			case 11:
				old, recorder, file := s.Server.World(), s.recorder, s.file
				check(t, s.Server.ChangeWorld(s.record(t, s.random.Uint64())))
				s.Tick()
				check(t, recorder.Close())
				wantReplay(t, file.Bytes(), old)
			}
			s.Run(time.Duration(s.random.IntN(900)) * time.Millisecond)
			s.Loop.SetPaused(false)
			for table := range ecs.NewQuery[struct{ Runner []game.Runner }](s.Server.World()).Tables() {
				seen += table.Runner[0].Seen
			}
		}
		s.Server.Close("good night")
		check(t, s.recorder.Close())
		wantReplay(t, s.file.Bytes(), s.Server.World())
	}
	if seen == 0 {
		t.Error("no step rewound anything")
	}
}

func TestMismatchNamesTheFirstTick(t *testing.T) {
	j, err := journal.Parse(smallJournal(t))
	check(t, err)
	w := newWorld(1)
	w.AddSystem("fault", func(tick ecs.Tick) {
		if tick.Number >= 17 {
			w.Rand().Uint64()
		}
	})
	r, err := startReplay(t, j, w)
	check(t, err)
	if m, ok := errors.AsType[*journal.Mismatch](finish(r)); !ok || m.Tick != 17 || m.Replayed != w.Hash() || !strings.Contains(m.Error(), "tick 17") {
		t.Fatalf("got %v", m)
	}
	if err := finish(r); err != nil || r.Checking() || w.Tick() != j.LastTick() {
		t.Errorf("it goes on to tick %d of %d, with %v", w.Tick(), j.LastTick(), err)
	}
}

func TestChangeWithNoEntryIsFound(t *testing.T) {
	for _, ticksAfter := range []int{0, 3} {
		s := newSession(t, 1)
		s.Run(time.Second)
		addBall(s.Server.World())
		for range ticksAfter {
			s.Tick()
		}
		check(t, s.recorder.Close())
		_, err := replay(t, s.file.Bytes())
		if m, ok := errors.AsType[*journal.Mismatch](err); !ok || m.Tick != int64(10+min(ticksAfter, 1)) {
			t.Errorf("with %d more ticks: %v", ticksAfter, err)
		}
	}
}

func TestHooksThatKnowNothingOfLoading(t *testing.T) {
	counting := func(seed uint64) *ecs.World {
		w := newWorld(seed)
		ecs.OnAdd(w, func(ecs.Entity, *game.Body) { ecs.Resource[game.Match](w).Joined++ })
		return w
	}
	var file bytes.Buffer
	recorder, err := journal.Record(&file, counting(1), nil)
	check(t, err)
	recorder.Step()
	check(t, recorder.Close())
	j, err := journal.Parse(file.Bytes())
	check(t, err)

	r, err := j.Load(counting(1))
	check(t, err)
	check(t, finish(r))
	r, err = j.Load(counting(2))
	check(t, err)
	if m, ok := errors.AsType[*journal.Mismatch](r.Step()); !ok || m.Tick != 0 {
		t.Errorf("after a load that the hook spoils: %v", m)
	}
}

func TestWorldWithNoServerFromMidMatch(t *testing.T) {
	w, path := newWorld(3), filepath.Join(t.TempDir(), "match.journal")
	player, _ := w.Spawn(game.KindPlayer)
	check(t, w.Raw().SetValues(withSpeed(11)))
	w.Step()
	recorder, err := journal.Create(path, w, []byte("park"))
	check(t, err)
	ecs.NewLoop(recorder).Advance(300 * time.Millisecond)
	check(t, recorder.Tune(withSpeed(12)))
	if recorder.Tune([]uint64{1}) == nil {
		t.Error("it took too few values")
	}
	recorder.Step()
	check(t, errors.Join(recorder.Close(), recorder.Close()))

	j, err := journal.ReadFile(path)
	check(t, err)
	again := newWorld(4)
	r, err := j.Load(again)
	check(t, err)
	if speed := ecs.Get[game.Runner](again, player).Speed; speed != 11 || string(j.Note()) != "park" || j.LastTick() != 5 {
		t.Errorf("speed %v, note %q and last tick %d", speed, j.Note(), j.LastTick())
	}
	check(t, finish(r))
	if again.Hash() != w.Hash() || !r.Checking() || r.Step() != io.EOF { //nolint:errorlint // it is promised bare
		t.Error("the replay differs")
	}
}

func TestRecordedValuesWinOverTodays(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	follower, _ := w.Spawn(game.KindPlayer)
	own, _ := w.Spawn(game.KindPlayer, game.RunnerValues{Speed: ecs.Some[float32](8)}.Apply)
	var file bytes.Buffer
	recorder, err := journal.Record(&file, w, nil)
	check(t, errors.Join(err, recorder.Close()))

	j, err := journal.Parse(file.Bytes())
	check(t, err)
	today := ecs.NewWorld(schemaWithSpeed(8))
	r, err := j.Load(today)
	check(t, errors.Join(err, finish(r)))
	speeds := []float32{ecs.OfKind[game.Runner](today, game.KindPlayer).Speed, ecs.Get[game.Runner](today, follower).Speed, ecs.Get[game.Runner](today, own).Speed}
	if !slices.Equal(speeds, []float32{5, 5, 8}) {
		t.Errorf("the speeds are %v", speeds)
	}
}

func TestPanicIsReplayed(t *testing.T) {
	panics := func(run func()) (value any) {
		defer func() { value = recover() }()
		run()
		return nil
	}
	s := newSession(t, 1)
	netsync.OnCommand(s.Server, func(*netsync.Peer, game.Wave) { panic("a fault") })
	s.join("ann", nettest.Conditions{})
	if panics(func() { s.Run(time.Minute) }) == nil {
		t.Fatal("nobody waved")
	}
	check(t, s.recorder.Close())

	j, err := journal.Parse(s.file.Bytes())
	check(t, err)
	w := newWorld(1)
	r, err := startReplay(t, j, w)
	check(t, err)
	server, _ := ecs.Service[*netsync.Server](w)
	netsync.OnCommand(server, func(*netsync.Peer, game.Wave) { panic("a fault") })
	if got := panics(func() { _ = finish(r) }); got != "a fault" || w.Tick() != s.Server.World().Tick() {
		t.Errorf("got %v at tick %d", got, w.Tick())
	}
}

func TestMisuseIsNamed(t *testing.T) {
	want := func(err error, text string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
	s := newSession(t, 1)
	path := filepath.Join(t.TempDir(), "kept")
	check(t, os.WriteFile(path, []byte("kept"), 0o600))
	_, err := journal.Create(path, s.Server.World(), nil)
	want(err, "already has one")
	if kept, _ := os.ReadFile(path); string(kept) != "kept" {
		t.Error("a refusal cost the file")
	}
	s.join("ann", awful)
	s.Run(2 * time.Second)
	s.recorder.AddEntry(make([]byte, journal.MaxNoteBytes+1))
	want(s.recorder.Close(), "the limit is")
	_, err = journal.Record(io.Discard, s.Server.World(), nil)
	want(err, "before clients enter")
	_, err = journal.Create(filepath.Join(path, "below"), newWorld(1), nil)
	want(err, "cannot write the journal")
	_, err = journal.ReadFile(t.TempDir())
	want(err, "not an ordinary file")

	j, err := journal.Parse(smallJournal(t))
	check(t, err)
	r, err := j.Load(newWorld(1))
	check(t, err)
	want(finish(r), "has no server")
	r, err = startReplay(t, j, newWorld(1))
	check(t, err)
	r.OnEntry = nil
	want(finish(r), "no OnEntry")
}

// smallDisk is full after some bytes.
type smallDisk struct {
	bytes.Buffer
	room int
}

var errFull = errors.New("the disk is full")

func (d *smallDisk) Write(data []byte) (int, error) {
	n, _ := d.Buffer.Write(data[:min(len(data), d.room-d.Len())])
	if n < len(data) {
		return n, errFull
	}
	return n, nil
}

func TestFullDiskStopsOnlyTheJournal(t *testing.T) {
	w, disk := newWorld(1), &smallDisk{room: 4000}
	recorder, err := journal.Record(disk, w, nil)
	check(t, err)
	for range 1000 {
		recorder.Step()
	}
	if !errors.Is(recorder.Err(), errFull) || !errors.Is(recorder.Close(), errFull) || w.Tick() != 1000 {
		t.Errorf("got %v at tick %d", recorder.Err(), w.Tick())
	}
	if again, err := replay(t, disk.Bytes()); !errors.Is(err, journal.ErrTruncated) || again.Tick() < 20 {
		t.Errorf("its replay has %v at tick %d", err, again.Tick())
	}
}
