package inspect

import (
	"cmp"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// Tuner follows the values in a folder of YAML files, for [Tuner.Apply] to give to worlds.
type Tuner struct {
	folder  *folder
	log     *slog.Logger
	watcher *fsnotify.Watcher
	watched map[string]bool // the files and folders whose events matter
	running sync.WaitGroup

	values atomic.Pointer[[]uint64]
	status atomic.Pointer[tuningStatus]
}

// tuningStatus is what the inspector shows of a tuner.
type tuningStatus struct {
	Dir     string         `json:"dir"`
	Problem string         `json:"problem"`
	Changes []tuningChange `json:"changes"` // the newest first
	Earlier int            `json:"earlier"` // changes that are no longer listed
}

type tuningChange struct {
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// NewTuner reads the schema's files in dir, and again whenever one is saved.
// It needs no Go toolchain, and no files of the packages that they import.
//
// If the files cannot be used now, the error holds their diagnostics. Later
// problems change nothing, and go to log, as each change does. A nil log is [slog.Default].
func NewTuner(schema *ecs.Schema, dir string, log *slog.Logger) (*Tuner, error) {
	f, err := newFolder(schema, dir)
	if err != nil {
		return nil, err
	}
	changes, err := f.read()
	if err != nil {
		return nil, err
	}
	t := &Tuner{folder: f, log: cmp.Or(log, slog.Default())}
	t.watcher, err = fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("inspect: cannot watch %s: %w", dir, err)
	}
	if _, err := t.watch(); err != nil {
		return nil, cmp.Or(err, t.watcher.Close())
	}
	t.values.Store(new(f.current.words()))
	t.status.Store(&tuningStatus{Dir: dir})
	t.publish(changes, nil)
	t.running.Go(t.run)
	return t, nil
}

// Values returns the last good values, for [ecs.Raw.SetValues]. Any goroutine may call it.
func (t *Tuner) Values() []uint64 { return slices.Clone(*t.values.Load()) }

// given is a world's service: the values that its server was last told of.
type given *[]uint64

// Apply gives a world the last good values. Call it on a new world before
// anything spawns, and then between ticks, as from [ecs.Loop.AfterStep].
//
// A world that a [netsync.Server] runs switches with its clients, as
// [netsync.Server.Tune] says, and any other at once. It panics if the world has another schema.
func (t *Tuner) Apply(w *ecs.World) {
	if w.Raw().Schema() != t.folder.root {
		panic("inspect: the world has another schema than the tuner")
	}
	values := t.values.Load()
	last, told := ecs.Service[given](w)
	if last == values {
		return
	}
	// A server that was told of other values may have yet to switch to them.
	// Any other world is compared each time, since a save may have been loaded into it.
	differs := told || !slices.Equal(*values, w.Raw().Values())
	if server := serverOf(w); server != nil {
		ecs.Provide(w, given(values))
		if differs {
			_ = server.Tune(*values) // it checks only that they fit the schema
		}
	} else if differs {
		_ = w.Raw().SetValues(*values)
	}
}

// serverOf returns the server that runs a world, or nil.
func serverOf(w *ecs.World) *netsync.Server {
	if server, ok := ecs.Service[*netsync.Server](w); ok && server.World() == w {
		return server
	}
	return nil
}

// Close stops watching. The last good values remain.
func (t *Tuner) Close() error {
	defer t.running.Wait()
	return t.watcher.Close()
}

func (t *Tuner) run() {
	reread := time.NewTimer(settleTime) // for a save between the first read and the watch
	defer reread.Stop()
	for {
		select {
		case event, open := <-t.watcher.Events:
			if !open {
				return
			}
			if t.watched[filepath.Clean(event.Name)] && event.Op != fsnotify.Chmod {
				reread.Reset(settleTime)
			}
		case err := <-t.watcher.Errors:
			if err != nil { // events may have been lost
				reread.Reset(settleTime)
			}
		case <-reread.C:
			changes, err := t.folder.read()
			added, watchErr := t.watch()
			if added || watchErr != nil {
				reread.Reset(rewatchTime)
			}
			t.publish(changes, cmp.Or(err, watchErr))
		}
	}
}

// watch follows the folders of the files, since an editor may save by putting a new file in an old one's place.
func (t *Tuner) watch() (added bool, err error) {
	t.watched = map[string]bool{}
	for _, file := range t.folder.files {
		for _, path := range []string{filepath.Join(realPath(filepath.Dir(file)), filepath.Base(file)), realPath(file)} {
			dir := filepath.Dir(path)
			t.watched[path] = true
			t.watched[dir] = true
			if slices.Contains(t.watcher.WatchList(), dir) {
				continue
			}
			added = true
			if failure := t.watcher.Add(dir); failure != nil {
				err = fmt.Errorf("inspect: cannot watch %s: %w", dir, failure)
			}
		}
	}
	return added, err
}

// realPath follows links, as far as the path exists.
func realPath(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute, path)
}

func (t *Tuner) publish(changes []string, err error) {
	status := *t.status.Load()
	problem := ""
	if err != nil {
		problem = err.Error()
	}
	if len(changes) > 0 {
		t.values.Store(new(t.folder.current.words()))
	}
	switch {
	case problem != "" && problem != status.Problem:
		t.log.Warn("tuning: the values stay as they are, because:")
		logLines(t.log.Warn, "", strings.Split(problem, "\n"))
	case problem == "" && status.Problem != "" && len(changes) == 0:
		t.log.Info("tuning: the files are good again, with the same values")
	}
	logLines(t.log.Info, "tuning: ", changes)

	var shown []tuningChange
	for _, change := range changes {
		shown = append(shown, tuningChange{time.Now(), change})
	}
	shown = append(shown, status.Changes...)
	status.Problem = problem
	status.Changes = shown[:min(len(shown), maxChangesShown)]
	status.Earlier += len(shown) - len(status.Changes)
	t.status.Store(&status)
}

func logLines(log func(string, ...any), prefix string, lines []string) {
	for _, line := range lines[:min(len(lines), maxLinesLogged)] {
		log(prefix + line)
	}
	if more := len(lines) - maxLinesLogged; more > 0 {
		log(fmt.Sprintf("%sand %d more lines", prefix, more))
	}
}
