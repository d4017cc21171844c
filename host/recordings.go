package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

// recordings are nil unless they are being written.
type recordings struct {
	journal *journal.Recorder
	demo    *demo.Recorder
}

// AddEntry adds to the match's journal, if it has one. See [journal.Recorder.AddEntry]. An edit from the inspector is the entry {"edit": EDIT}.
func (r *Room) AddEntry(entry []byte) {
	if r.journal != nil {
		r.journal.AddEntry(entry)
	}
}

// startRecordings fails only for a path that was mistyped. A disk that the last run has filled must not stop this one.
func (r *Room) startRecordings(atStart bool) error {
	for _, start := range []func() error{r.startJournal, r.startDemo} {
		err := start()
		isMistyped := errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR)
		if atStart && isMistyped {
			return err
		} else if err != nil {
			r.log.Error("a recording cannot start", "err", err)
		}
	}
	return nil
}

func (r *Room) startDemo() (err error) {
	path := r.server.config.Demo
	if path == "" {
		return nil
	}
	if r.place != 0 {
		extension := filepath.Ext(path)
		path = strings.TrimSuffix(path, extension) + "-" + r.name + extension
	}
	r.demo, err = demo.Create(path, r.net, nil)
	return err
}

// startJournal names the file by the time and the map, and never replaces one.
func (r *Room) startJournal() (err error) {
	dir := r.server.config.Journals
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	m := r.rotation.match
	subject := filepath.Base(m.Title)
	if m.Title == "" {
		subject = r.name
	} else if r.place != 0 {
		subject = r.name + "-" + subject
	}
	for number := r.rotation.matches; ; number++ {
		path := filepath.Join(dir, fmt.Sprintf("%s-%d-%s.journal", time.Now().UTC().Format("20060102-150405"), number, subject))
		if _, err := os.Lstat(path); err != nil {
			r.journal, err = journal.Create(path, m.world, m.note())
			return err
		}
	}
}

func (r *Room) switchJournal() {
	if err := errors.Join(r.endJournal(), r.startJournal()); err != nil {
		r.log.Error("a journal is missing or cut short", "err", err)
	}
}

func (r *Room) checkRecordings() {
	if r.journal != nil && r.journal.Err() != nil {
		r.log.Error("the journal has stopped", "err", r.endJournal())
	}
	if r.demo != nil && r.demo.Err() != nil {
		r.log.Error("the demo has stopped", "err", r.endDemo())
	}
}

func (r *Room) endRecordings() error { return errors.Join(protect(r.endJournal), protect(r.endDemo)) }

func (r *Room) endJournal() error {
	recorder := r.journal
	r.journal = nil
	if recorder == nil {
		return nil
	}
	return recorder.Close()
}

func (r *Room) endDemo() error {
	recorder := r.demo
	r.demo = nil
	if recorder == nil {
		return nil
	}
	return recorder.Close()
}
