package journal_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

func TestARestartKeepsEachJournalAndHidesIt(t *testing.T) {
	dir := t.TempDir()
	want := []string{"crash", "crash again", "restart"}
	for _, note := range want {
		recorder, err := journal.Create(filepath.Join(dir, "match.journal"), newWorld(1), []byte(note))
		check(t, err)
		recorder.Step()
		check(t, recorder.Close())
	}
	paths, err := filepath.Glob(filepath.Join(dir, "match*.journal"))
	check(t, err)
	var notes []string
	for _, path := range paths {
		j, err := journal.ReadFile(path)
		check(t, err)
		notes = append(notes, string(j.Note()))
		info, err := os.Stat(path)
		check(t, err)
		if runtime.GOOS != "windows" && info.Mode() != 0o600 || j.LastTick() != 1 {
			t.Errorf("%s has the mode %v and %d ticks", path, info.Mode(), j.LastTick())
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(notes)), want) || notes[len(notes)-1] != "restart" {
		t.Errorf("%q have the notes %q", paths, notes)
	}
}

func TestNoSaveLoadsUnderAJournal(t *testing.T) {
	w := newWorld(1)
	data, err := save.Marshal(w, nil)
	check(t, err)
	saved, err := save.Parse(data)
	check(t, err)
	if _, err := journal.Record(&smallDisk{}, w, nil); err == nil {
		t.Fatal("a journal started on a full disk")
	}
	check(t, saved.Load(w))

	recorder, err := journal.Record(io.Discard, w, nil)
	check(t, err)
	recorder.Step()
	if err := saved.Load(w); err == nil || !strings.Contains(err.Error(), "by a journal") || w.Tick() != 1 {
		t.Errorf("loading gives %v, and tick %d", err, w.Tick())
	}
	check(t, recorder.Close())
	check(t, saved.Load(w))
}
