package host_test

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

func TestRestartsKeepEveryRecordingAndHideIt(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	for range 2 {
		f := start(t, host.Config{Dir: in("server"), Journals: in("journals"), Demo: in("served.demo")})
		f.Run(time.Second)
		wantText(t, f.run("save lunch"), "saved")
		f.close()
		must(t, play(t, host.MatchConfig{Map: yard, Journal: in("bots.journal"), Demo: in("bots.demo")}, 10).Save(in("bots.save")))
	}

	counts := map[string]int{}
	must(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == dir {
			return err
		}
		if runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		counts[filepath.Ext(path)]++
		switch filepath.Ext(path) {
		case ".journal":
			replayed(t, path)
		case ".demo":
			demoLength(t, path)
		}
		return nil
	}))
	if counts[".journal"] != 4 || counts[".demo"] != 4 || counts[".save"] != 2 {
		t.Errorf("the files are %v", counts)
	}
}

func TestAnUncheckedReplayOutlastsAnEditThatNoLongerApplies(t *testing.T) {
	skipIfShort(t)
	path := filepath.Join(t.TempDir(), "journal")
	w := play(t, host.MatchConfig{Map: yard, Bots: 2}, 1).World()
	recorder, err := journal.Create(path, w, []byte(`{"map": "`+yard+`", "mapName": "yard", "bots": 4}`))
	must(t, err)
	recorder.Step() // the replay has more bots, and so differs from here on
	recorder.AddEntry([]byte(`{"edit": {"Field": "Client.name", "Value": "edited"}}`))
	recorder.Step()
	must(t, recorder.Close())

	var log transcript
	r, err := host.NewReplay(host.Source{File: path}, slog.New(slog.NewTextHandler(&log, nil)))
	must(t, err)
	wantError(t, r.Step(), "first differs")
	for err == nil {
		err = r.Step()
	}
	if !errors.Is(err, io.EOF) || r.Result().Ticks != 3 {
		t.Errorf("it ends at tick %d with %v", r.Result().Ticks, err)
	}
	wantText(t, log.String(), "no longer applies")
}
