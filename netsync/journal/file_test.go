package journal_test

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	later "github.com/chitin-ecs/chitin/netsync/journal/internal/after"
	game "github.com/chitin-ecs/chitin/netsync/journal/internal/before"
)

var keep = flag.String("keep", "", "write a small journal to this `file`, such as testdata/current.journal")

const headerBytes = 12

func keptFile(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	check(t, err)
	return data
}

// kept returns a journal of today's format and simulation.
func kept(t testing.TB) []byte { return keptFile(t, "current.journal") }

func runners[T any](w *ecs.World) (all []T) {
	for table := range ecs.NewQuery[struct{ Runner []T }](w).Tables() {
		all = append(all, table.Runner...)
	}
	return all
}

func TestKeptJournalReplays(t *testing.T) {
	if *keep != "" {
		check(t, os.WriteFile(*keep, smallJournal(t), 0o666))
	}
	for _, test := range []struct {
		name, unchecked string
		data            []byte
	}{
		{name: "today's", data: kept(t)},
		{"format 1", "from version 1 of Chitin's simulation", keptFile(t, "format1.journal")},
		{"a later simulation's", "from version 99 of Chitin's simulation", withSimulation(kept(t), 99)},
	} {
		j, err := journal.Parse(test.data)
		check(t, err)
		w := newWorld(999)
		replay, err := startReplay(t, j, w)
		check(t, err)
		if err := finish(replay); err != nil {
			t.Fatalf("%s journal: %v; if the simulation has changed, see simulationVersion", test.name, err)
		}
		if why := replay.WhyUnchecked(); !strings.Contains(why, test.unchecked) || replay.Checking() != (test.unchecked == "") {
			t.Errorf("%s journal is unchecked because %q", test.name, why)
		}
		if r := runners[game.Runner](w); w.Tick() != 23 || len(r) != 1 || r[0].Said.String() != "grüß ann" || r[0].Speed != 7 || r[0].Waves == 0 {
			t.Errorf("at tick %d of %s journal the runners are %+v", w.Tick(), test.name, r)
		}
	}
}

func withSimulation(data []byte, version byte) []byte {
	_, rest, _ := stored.CutSection(data[headerBytes:])
	return append(stored.AppendSection(bytes.Clone(data[:headerBytes]), []byte{version, 0, 0, 0}), rest...)
}

func TestOnlyAnotherVersionMayDiffer(t *testing.T) {
	for why, data := range map[string][]byte{"differed since tick 1": kept(t), "from version 1": keptFile(t, "format1.journal")} {
		j, err := journal.Parse(data)
		check(t, err)
		w := newWorld(1)
		w.AddSystem("a new rule", func(ecs.Tick) { ecs.Resource[game.Match](w).Away++ })
		r, err := startReplay(t, j, w)
		check(t, err)
		checking := r.Checking()
		if _, differs := errors.AsType[*journal.Mismatch](finish(r)); differs != checking {
			t.Errorf("checking: %v; a mismatch: %v", checking, differs)
		}
		check(t, finish(r))
		if !strings.Contains(r.WhyUnchecked(), why) || w.Tick() != j.LastTick() {
			t.Errorf("it ends at tick %d, unchecked because %q", w.Tick(), r.WhyUnchecked())
		}
	}
}

func TestLaterSchemaReplaysByName(t *testing.T) {
	recorded, err := replay(t, kept(t))
	check(t, err)
	j, err := journal.Parse(kept(t))
	check(t, err)
	w := ecs.NewWorld(later.Schema)
	before := w.Hash()
	_, err = j.Load(w)
	losses, _ := errors.AsType[save.Losses](err)
	if len(losses) != 2 || losses[0].What != "game.Match.away" || losses[1].What != "game.Wave" || w.Hash() != before {
		t.Fatalf("got %v", err)
	}

	r, lost, err := j.LoadWithLosses(w)
	check(t, err)
	server, err := netsync.NewServer(w, netsync.ServerConfig{
		OnEnter: func(p *netsync.Peer) {
			e, _ := w.Spawn(later.KindPlayer)
			p.SetAvatar(e)
		},
		Steps: []netsync.StepFunc{func(s *netsync.Step) {
			input, body := netsync.Input[later.Input](s), ecs.Get[later.Body](w, s.Entity)
			body.Position[0] += float32(input.Walk[0] * ecs.Get[later.Runner](w, s.Entity).Pace)
			body.Position[1] += input.Aim
		}},
	})
	check(t, err)
	netsync.OnCommand(server, func(p *netsync.Peer, say later.Say) {
		runner := ecs.Get[later.Runner](w, p.Avatar())
		runner.Said, runner.Mood = ecs.StringOf[[32]byte](say.Text), say.Mood
	})
	r.OnEntry = func([]byte) error { return nil }
	check(t, finish(r))

	runner, avatar := runners[later.Runner](w)[0], server.Peers()[0].Avatar()
	if !strings.Contains(r.WhyUnchecked(), "schema has changed") || !slices.Equal(lost, losses) || runner.Said.String() != "grüß ann" || runner.Mood != later.MoodFurious || runner.Pace != 7 || runner.Reach != 2 {
		t.Errorf("it lost %v, and has %+v", lost, runner)
	}
	if got, want := ecs.Get[later.Body](w, avatar).Position, ecs.Get[game.Body](recorded, avatar).Position; got != want || want[0] == 0 {
		t.Errorf("the player walked to %v, and then to %v", want, got)
	}
}

// stride spares the tests most of the schema's bytes.
const stride = 7

func TestCutJournalReplaysUpToTheCut(t *testing.T) {
	data := kept(t)
	var reached int64
	for length := 0; length < len(data); length += stride {
		w, err := replay(t, data[:length])
		if !errors.Is(err, journal.ErrTruncated) || w.Tick() < reached {
			t.Fatalf("%d bytes give %v at tick %d, and fewer reached %d", length, err, w.Tick(), reached)
		}
		reached = w.Tick()
	}
	if reached != 23 {
		t.Errorf("all but the last bytes reach tick %d", reached)
	}

	rest := data[headerBytes:]
	for range 11 {
		_, rest, _ = stored.CutSection(rest)
	}
	zeroed := slices.Concat(data[:len(data)-len(rest)], make([]byte, 100))
	if w, err := replay(t, zeroed); !errors.Is(err, journal.ErrTruncated) || w.Tick() != 7 {
		t.Errorf("zeros at the end give %v at tick %d", err, w.Tick())
	}
}

func TestDamageIsFound(t *testing.T) {
	data := kept(t)
	for at := headerBytes; at < len(data); at += stride {
		damaged := bytes.Clone(data)
		damaged[at] ^= 0x10
		if _, err := replay(t, damaged); !errors.Is(err, journal.ErrCorrupt) {
			t.Fatalf("damage at byte %d gives %v", at, err)
		}
	}
	newer := bytes.Clone(data)
	newer[8]++
	saved, err := save.Marshal(newWorld(1), nil)
	check(t, err)
	for want, file := range map[error][]byte{journal.ErrNewer: newer, journal.ErrForeign: saved, journal.ErrCorrupt: append(data, 1)} {
		if _, err := replay(t, file); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzReplay(f *testing.F) { fuzzSections(f, kept(f)) }

func FuzzReplayWithAccounts(f *testing.F) {
	data, _ := accountsJournal(f)
	fuzzSections(f, data)
}

// fuzzSections replaces one section of a journal, with good checksums.
func fuzzSections(f *testing.F, data []byte) {
	var sections [][]byte
	for rest := data[headerBytes:]; len(rest) > 0; {
		var section []byte
		section, rest, _ = stored.CutSection(rest)
		f.Add(uint8(len(sections)), section)
		sections = append(sections, section)
	}
	f.Fuzz(func(t *testing.T, place uint8, content []byte) {
		_, _ = journal.Parse(content)
		file := bytes.Clone(data[:headerBytes])
		for i, section := range sections {
			if i == int(place)%len(sections) {
				section = content
			}
			file = stored.AppendSection(file, section)
		}
		j, err := journal.Parse(file)
		if err != nil {
			return
		}
		w := newWorld(1)
		r, _, err := j.LoadWithLosses(w)
		if err != nil {
			return
		}
		server, err := netsync.NewServer(w, serverConfig(func() *ecs.World { return w }))
		check(t, err)
		handleCommands(server)
		r.OnEntry = func([]byte) error { return nil }
		if _, differs := errors.AsType[*journal.Mismatch](finish(r)); differs {
			_ = finish(r)
		}
	})
}
