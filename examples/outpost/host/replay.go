package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

// Replay runs the journal of a [Match], or of one of a [Server]'s.
type Replay struct {
	*round
	replay   *journal.Replay
	lastTick int64
}

// NewReplay returns a replay at its start. log may be nil.
func NewReplay(from Source, log *slog.Logger) (*Replay, error) {
	j, err := journal.ReadFile(from.File)
	if err != nil {
		return nil, err
	}
	r := &Replay{lastTick: j.LastTick()}
	if err := r.open(j, from, orSilent(log)); err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", from.File, err)
	}
	return r, nil
}

func (r *Replay) open(j *journal.Journal, from Source, log *slog.Logger) (err error) {
	if r.round, err = roundFor(j.Note(), from, nil); err != nil {
		return err
	}
	if from.AcceptLosses {
		var lost []save.Loss
		r.replay, lost, err = j.LoadWithLosses(r.world)
		logLosses(log, lost)
	} else {
		r.replay, err = j.Load(r.world)
	}
	if err != nil {
		return err
	}
	r.replay.OnEntry = func(entry []byte) error {
		var c change
		if json.Unmarshal(entry, &c) != nil {
			return errors.New("it has an entry that is not from Outpost")
		}
		err := r.make(c)
		if err != nil && c.Edit != nil && !r.Checking() { // the world may have taken another course
			log.Warn("an edit in the journal no longer applies", "tick", r.world.Tick(), "err", err)
			return nil
		}
		return err
	}
	if r.Served {
		_, err = r.serve()
	}
	return err
}

// Step runs the next tick, and ends as [journal.Replay.Step] does.
func (r *Replay) Step() error { return r.replay.Step() }

// Checking reports whether hashes are being compared, as [journal.Replay.Checking] does.
func (r *Replay) Checking() bool { return r.replay.Checking() }

// WhyUnchecked says why they are not, as [journal.Replay.WhyUnchecked] does.
func (r *Replay) WhyUnchecked() string { return r.replay.WhyUnchecked() }

// LastTick returns the tick that the journal ends with.
func (r *Replay) LastTick() int64 { return r.lastTick }
