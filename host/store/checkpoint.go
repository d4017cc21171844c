package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
)

// schedule says when the next checkpoint is taken.
type schedule struct {
	copiedAt time.Time
	wanted   bool // as soon as MinInterval allows
	urgent   bool // and without waiting for that
	writing  bool
	// requested is for the callers of [Zone.Checkpoint] since the last copy, and promised for those before.
	requested chan struct{}
	promised  []chan struct{}
}

// checkpoint is the world and the zone's characters at one moment.
type checkpoint struct {
	at    time.Time
	note  []byte
	world []byte // once encoded
	// records starts with those of roots, which get their data when the copy is encoded.
	records []record
	roots   []ecs.Entity
}

// record is what a checkpoint writes for a character.
type record struct {
	character *character
	state     state
	exits     int
}

// Checkpoint asks for one as soon as [Config.MinInterval] allows. The channel is closed once all that has
// happened so far is stored, which is never if the lease is lost. Any goroutine may call it.
func (z *Zone) Checkpoint() <-chan struct{} {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.wanted = true
	if z.requested == nil {
		z.requested = make(chan struct{})
	}
	return z.requested
}

// CheckpointNow is [Zone.Checkpoint] without the wait for MinInterval, for a player who is on the way to another zone.
func (z *Zone) CheckpointNow() <-chan struct{} {
	done := z.Checkpoint()
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.urgent = true
	return done
}

func (z *Zone) afterStep() {
	if z.fatalError() != nil {
		z.server.Close("the server can no longer store its world")
		return
	}
	if tick := z.server.World().Tick(); tick != z.lastTick {
		z.lastTick = tick
		z.adoptAvatars()
	}
	if z.closing || z.isReplay() || !z.isDue() {
		return
	}
	next, err := z.takeCheckpoint()
	if err != nil {
		z.noteCheckpoint(nil, err)
		return
	}
	z.checkpoints <- next
}

// isDue is false while the database is down, as a copy would only grow stale.
func (z *Zone) isDue() bool {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	since := time.Since(z.copiedAt)
	return !z.writing && z.leaseErr == nil && (z.urgent || since >= z.config.Interval || z.wanted && since >= z.config.MinInterval)
}

// takeCheckpoint is all that a checkpoint does on the server's goroutine.
func (z *Zone) takeCheckpoint() (*checkpoint, error) {
	w := z.server.World()
	next := &checkpoint{at: time.Now()}
	if z.config.Note != nil {
		next.note = z.config.Note(w)
	}
	present := z.inWorld()
	if err := z.copy.Take(w); err != nil {
		return nil, err
	}
	z.mutex.Lock()
	defer z.mutex.Unlock()
	for _, c := range present {
		next.roots = append(next.roots, z.rootOf(c))
		next.records = append(next.records, record{c, state{schema: save.SchemaOf(w)}, c.exits})
	}
	for _, c := range z.held {
		if c.hasUnstoredExit() {
			next.records = append(next.records, record{c, c.state, c.exits})
		}
	}
	if z.requested != nil {
		z.promised = append(z.promised, z.requested)
		z.requested = nil
	}
	z.copiedAt = next.at
	z.wanted = false
	z.urgent = false
	z.writing = true
	z.copyTime = time.Since(next.at)
	return next, nil
}

func (z *Zone) encode(next *checkpoint) error {
	trees, err := z.copy.Split(next.roots)
	if err != nil {
		return err
	}
	for i, data := range trees {
		next.records[i].state.data = data
	}
	if !z.config.CharactersOnly {
		next.world, err = z.copy.Marshal(next.note)
	}
	return err
}

// commit writes a checkpoint, of which nothing counts before its last transaction. Writing it again, or a later one over it, does no harm.
func (z *Zone) commit(ctx context.Context, next *checkpoint) error {
	world, err := z.writeParts(ctx, next.world)
	if err != nil {
		return err
	}
	return z.writeInTurn(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := z.writeWorld(ctx, tx, world); err != nil {
			return err
		}
		if err := writeSchemas(ctx, tx, next.records); err != nil {
			return err
		}
		return z.writeCharacters(ctx, tx, next.records)
	})
}

func writeSchemas(ctx context.Context, tx *sql.Tx, records []record) error {
	written := map[*save.Schema]bool{}
	for _, r := range records {
		if schema := r.state.schema; !written[schema] {
			written[schema] = true
			hash := schema.Hash()
			_, err := tx.ExecContext(ctx, `INSERT INTO chitin_schemas (hash, data) VALUES ($1, $2) ON CONFLICT DO NOTHING`, hash[:], schema.Marshal())
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// writeCharacters leaves a dead one's last data in its row, for an operator who has to bring it back.
func (z *Zone) writeCharacters(ctx context.Context, tx *sql.Tx, records []record) error {
	const held = ` WHERE account = $1 AND name = $2 AND zone = $3 AND fence = $4`
	living, err := tx.PrepareContext(ctx, `UPDATE chitin_characters SET alive = TRUE, saved = `+z.lease.dialect.now+`, schema_hash = $5, data = $6`+held)
	if err != nil {
		return err
	}
	for _, r := range records {
		c := r.character
		hash := r.state.schema.Hash()
		if r.state.data == nil {
			err = fenced(tx.ExecContext(ctx, `UPDATE chitin_characters SET alive = FALSE`+held, c.key.account, c.key.name, z.lease.zone, c.fence))
		} else {
			err = fenced(living.ExecContext(ctx, c.key.account, c.key.name, z.lease.zone, c.fence, hash[:], r.state.data))
		}
		if err != nil {
			return err
		}
	}
	return nil // the transaction closes its statement
}

// noteCheckpoint takes a checkpoint's outcome. After an error, its characters stay held for the next.
func (z *Zone) noteCheckpoint(written *checkpoint, err error) {
	z.report(&z.checkpointErr, err)
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.writing = false
	if err != nil {
		z.wanted = true
		z.urgent = false
		return
	}
	z.storedAt = written.at
	z.count++
	for _, r := range written.records {
		r.character.storedExits = r.exits
	}
	for _, done := range z.promised {
		close(done)
	}
	z.promised = nil
}
