package journal

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Mismatch is the error of the first tick after which a replay's world is not the recorded one.
type Mismatch struct {
	Tick               int64
	Recorded, Replayed uint64 // the hashes
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("the replay first differs at tick %d: the journal has the hash %016x, and the world %016x", m.Tick, m.Recorded, m.Replayed)
}

// Replay runs a journal in a world.
type Replay struct {
	// OnEntry gets each [Recorder.AddEntry]. An entry with no OnEntry, or an error from it, ends the replay.
	OnEntry func(entry []byte) error

	world     *ecs.World
	cursor    *cursor
	migration *migration
	unchecked string // why hashes are not compared
	atStart   error  // a mismatch that is yet to be reported
	end       error
}

// Load makes a world the one that the journal starts with, values and all. Give
// the world its systems, hooks and services first. Afterwards, give it a server
// with the game's config and command handlers, if the recorded world had clients.
//
// If today's schema has no place for something, the error is a [save.Losses].
// After an error the world is as it was. The options are for the starting world, which may be loaded twice.
func (j *Journal) Load(w *ecs.World, options ...save.Option) (*Replay, error) {
	r, _, err := j.load(w, false, options)
	return r, err
}

// LoadWithLosses is [Journal.Load] with consent to lose data. It returns what the replay goes without.
func (j *Journal) LoadWithLosses(w *ecs.World, options ...save.Option) (*Replay, []save.Loss, error) {
	return j.load(w, true, options)
}

func (j *Journal) load(w *ecs.World, consent bool, options []save.Option) (*Replay, []save.Loss, error) {
	r := &Replay{world: w, migration: newMigration(j.schema, w)}
	sameStorage := len(model.Match(j.schema.Storage(), w.Raw().Model().Storage()).Differences()) == 0
	r.unchecked = j.whyUnchecked(sameStorage)
	r.cursor, _ = j.begin() // Parse has been this far
	ahead, _ := j.begin()
	losses := r.migration.losses(j.values, ahead)
	if len(losses) > 0 && !consent {
		return nil, nil, sorted(append(losses, j.lossesAtStart(w, options)...))
	}

	first, _ := r.migration.convert(session.Action{Kind: session.Tuned, Words: j.values})
	hasValues := func() bool { return slices.Equal(w.Raw().Values(), first.Words) }
	// A world that the game has made just as before is left alone, so its hooks need not allow for loading.
	if !sameStorage || len(options) > 0 || w.Hash() != j.hash || !hasValues() {
		var lost []save.Loss
		var err error
		if consent {
			lost, err = j.start.LoadWithLosses(w, options...)
		} else {
			err = j.start.Load(w, options...)
		}
		// A save gives way to today's values, and a journal must not.
		if err == nil && !hasValues() {
			_ = w.Raw().SetValues(first.Words) // they are as many as it has
			_, err = j.start.LoadWithLosses(w, options...)
		}
		if err != nil {
			return nil, nil, err
		}
		losses = sorted(append(losses, lost...))
	}
	if err := w.Raw().SettleRelations(); err != nil { // as the recorder did
		return nil, nil, fmt.Errorf("journal: %w", err)
	}
	r.atStart = r.compare(j.hash)
	return r, losses, nil
}

// lossesAtStart lists what loading would drop, and leaves the world alone.
func (j *Journal) lossesAtStart(w *ecs.World, options []save.Option) []save.Loss {
	lost, _ := j.start.LoadWithLosses(ecs.NewWorld(w.Raw().Schema(), ecs.Mirror()), options...)
	for _, known := range w.Raw().PlainComponents() {
		lost = slices.DeleteFunc(lost, func(loss save.Loss) bool { return loss.What == known.Name })
	}
	return lost
}

// Checking reports whether Step compares hashes. It cannot if the journal is from another version of
// Chitin's simulation, or the schema's components, kinds or enums have changed. It stops after a [*Mismatch].
func (r *Replay) Checking() bool { return r.unchecked == "" }

// WhyUnchecked says why [Replay.Checking] is false, in words to show. Otherwise it is empty.
func (r *Replay) WhyUnchecked() string { return r.unchecked }

// Step repeats all that led up to the next tick, and runs the tick: through the
// world's server, if it has one. After a [*Mismatch] the replay may go on. Any
// other error is its end: [io.EOF] where the journal was closed, and
// [ErrTruncated] where it was cut short, as by a crash.
func (r *Replay) Step() error {
	if err := r.atStart; err != nil {
		r.atStart = nil
		return err
	}
	for r.end == nil {
		action, err := r.cursor.next()
		if err == nil && (action.Kind == session.Ticked || action.Kind == session.Ended) {
			if mismatch := r.compare(uint64(action.Number)); mismatch != nil || action.Kind == session.Ticked {
				return mismatch
			}
		} else if err == nil {
			err = r.apply(action)
		}
		r.end = err
		if err != nil && err != io.EOF { //nolint:errorlint // one from OnEntry that wraps it is no clean end
			r.end = fmt.Errorf("the journal stops after tick %d: %w", r.world.Tick(), err)
		}
	}
	return r.end
}

func (r *Replay) compare(recorded uint64) error {
	if !r.Checking() {
		return nil
	}
	if hash := r.world.Hash(); hash != recorded {
		r.unchecked = fmt.Sprintf("the replay has differed since tick %d", r.world.Tick())
		return &Mismatch{Tick: r.world.Tick(), Recorded: recorded, Replayed: hash}
	}
	return nil
}

func (r *Replay) apply(action session.Action) error {
	action, kept := r.migration.convert(action)
	switch {
	case !kept:
		return nil
	case action.Kind == session.Tuned:
		return r.world.Raw().SetValues(action.Words)
	case action.Kind == session.Settled:
		return r.world.Raw().SettleRelations()
	case action.Kind == session.Entry && r.OnEntry == nil:
		return errors.New("it has an entry, and the replay has no OnEntry")
	case action.Kind == session.Entry:
		return r.OnEntry([]byte(action.Text))
	}

	server, served := ecs.Service[*netsync.Server](r.world)
	switch {
	case action.Kind == session.Ticking && served:
		server.Step()
	case action.Kind == session.Ticking:
		r.world.Step()
	case served:
		apply, _ := ecs.Service[session.Applier](r.world)
		return apply(action)
	case action.Kind != session.Entered:
		return errors.New("it has clients, and the world has no server")
	}
	return nil
}
