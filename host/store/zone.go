package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
)

// Zone is one server's part of a database: its world, and the characters of its players.
// Its methods are for the goroutine that steps the server, unless they say otherwise.
type Zone struct {
	config Config
	log    *slog.Logger
	lease  lease

	// These belong to the server's goroutine.
	stored    *save.Save // until it has been loaded
	note      []byte
	server    *netsync.Server
	players   map[*netsync.Peer]*character // nil for one whose character has been released
	roots     map[ecs.Entity]*character    // those that are in the world
	lastTick  int64
	warned    map[string]bool
	journaled map[[sha256.Size]byte]bool // the schemas that the world's journal has
	// closing says that the writer has stopped, and closed that all is stored.
	closing, closed bool
	// unfinished says that a call which runs the game's code has not returned, as after a panic.
	unfinished bool

	// copy belongs to the writer from a send on checkpoints until writing is false.
	copy        save.Copy
	checkpoints chan *checkpoint
	wake        chan struct{}
	stopWriter  func()
	lost        chan struct{}

	// turn is held for each transaction, so that no character is taken while it is being freed. It guards the fields below.
	turn    chan struct{}
	schemas map[[sha256.Size]byte]*save.Schema // that the database is known to have
	// strays says that the database may have this zone holding characters that are not in held.
	strays  bool
	freeing []chan struct{} // from [Zone.Release], for those among them

	// mutex guards the rest, and is never held while the database is used.
	mutex sync.Mutex
	held  map[characterKey]*character
	schedule
	health
}

// Claim takes the zone of a name, which is made if need be, and reads its world. If the last server to run it crashed,
// Claim waits for its lease to run out. If one still runs it, the error is [ErrHeld].
func (s *Store) Claim(ctx context.Context, name string, config Config) (*Zone, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := checkName("zone", name); err != nil {
		return nil, err
	}
	z := newZone(config, config.Log.With("zone", name))
	z.lease = lease{Store: s, zone: name, length: config.Lease}
	err = z.lease.take(ctx, func() { z.log.Info("waiting for the lease of the zone's last server to run out") })
	if err != nil {
		return nil, fmt.Errorf("store: cannot claim the zone %q: %w", name, err)
	}
	z.startWriter()
	if err := z.readWorld(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("store: cannot read the world of %q: %w", name, err), z.Close(ctx))
	}
	return z, nil
}

func newZone(config Config, log *slog.Logger) *Zone {
	return &Zone{
		config: config, log: log, warned: map[string]bool{}, journaled: map[[sha256.Size]byte]bool{},
		players: map[*netsync.Peer]*character{}, roots: map[ecs.Entity]*character{},
		checkpoints: make(chan *checkpoint, 1), wake: make(chan struct{}, 1), stopWriter: func() {},
		lost: make(chan struct{}), turn: make(chan struct{}, 1),
		schemas: map[[sha256.Size]byte]*save.Schema{}, held: map[characterKey]*character{},
	}
}

// Note returns what [Config.Note] gave for the stored world, or nil. It says what world to make for [Zone.Load].
func (z *Zone) Note() []byte { return z.note }

// HasWorld reports whether a stored world waits for [Zone.Load].
func (z *Zone) HasWorld() bool { return z.stored != nil }

// Load is [save.Save.Load] for the stored world. If there is none, it returns false and leaves w as it is.
func (z *Zone) Load(w *ecs.World) (found bool, err error) {
	if z.stored == nil {
		return false, nil
	}
	var losses []save.Loss
	if z.config.AcceptLosses {
		losses, err = z.stored.LoadWithLosses(w, save.Migrate(z.config.Migrate))
	} else {
		err = z.stored.Load(w, save.Migrate(z.config.Migrate))
	}
	if err != nil {
		return false, fmt.Errorf("store: the world of %q: %w", z.lease.zone, err)
	}
	for _, loss := range losses {
		z.log.Warn("the stored world has lost data", "loss", loss.String())
	}
	z.stored = nil
	return true, nil
}

// NewServer is [netsync.NewServer] for a server whose world and characters the zone keeps. A player's character is its
// avatar by the time that OnEnter runs, and is stored and despawned after OnLeave. With no Login, a client's key is its account.
func (z *Zone) NewServer(w *ecs.World, config netsync.ServerConfig) (*netsync.Server, error) {
	switch {
	case z.server != nil || z.closing:
		return nil, errors.New("store: the zone has had its server")
	case z.stored != nil:
		return nil, errors.New("store: the zone's stored world has not been loaded, and would be overwritten")
	case config.RecordState != nil || config.ReplayState != nil:
		return nil, errors.New("store: RecordState and ReplayState are the zone's to set")
	}
	// The first copy gets its memory from the system, which no tick should wait for.
	if err := z.copy.Take(w); err != nil {
		return nil, fmt.Errorf("store: %w", err)
	}
	server, err := netsync.NewServer(w, z.withHooks(config))
	if err != nil {
		return nil, err
	}
	z.server = server
	z.lastTick = w.Tick()
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.copiedAt = time.Now()
	return server, nil
}

// Run runs the server's loop until ctx ends or the lease is lost, and then closes the zone. After a panic, [Zone.Close] stores nothing.
func (z *Zone) Run(ctx context.Context, loop *ecs.Loop) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-z.lost:
			stop()
		case <-running.Done():
		}
	}()
	z.unfinished = true
	loop.Run(running)
	z.unfinished = false
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), z.config.Timeout)
	defer cancel()
	return z.Close(closing)
}

// Close closes the server, stores a last checkpoint, and frees the zone and its characters. Call it between ticks. It tries
// until ctx ends, and may then be called again. After nil, all has been stored.
//
// It may be deferred: after a panic in a tick or a hook it stores nothing, as the world may be half changed.
func (z *Zone) Close(ctx context.Context) error {
	if z.closed {
		return nil
	}
	z.closing = true
	z.stopWriter()
	if z.server != nil {
		z.closeServer()
	}
	if z.isReplay() {
		return nil
	}
	if err := z.fatalError(); err != nil {
		_ = z.giveUp(ctx) // or else it runs out
		return err
	}
	if z.server != nil {
		if err := z.storeLast(ctx); err != nil {
			return err
		}
	}
	z.closed = true
	if err := z.giveUp(ctx); err != nil {
		z.log.Warn("the zone is stored, but others must wait for its lease to run out", "err", err)
		return nil
	}
	z.turn <- struct{}{}
	z.forgetIdle()
	z.confirmFreed()
	<-z.turn
	return nil
}

// Discard frees the zone and stores nothing more, as after a panic that [Zone.Close] cannot know of. It runs none of the game's hooks.
func (z *Zone) Discard(ctx context.Context) {
	z.closing = true
	z.stopWriter()
	z.stop(errPanicked)
	_ = z.giveUp(ctx) // or else it runs out
}

func (z *Zone) giveUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, z.config.Timeout)
	defer cancel()
	return z.lease.giveUp(ctx)
}

var errPanicked = errors.New("store: the game has panicked, and its world may be half changed")

func (z *Zone) closeServer() {
	if z.unfinished || z.server.Panicked() {
		z.stop(errPanicked)
	}
	z.unfinished = true
	z.server.Close("")
	z.unfinished = false
}

func (z *Zone) storeLast(ctx context.Context) error {
	last, err := z.takeCheckpoint()
	if err == nil {
		err = z.encode(last)
	}
	if err != nil {
		return fmt.Errorf("store: cannot take the last checkpoint: %w", err)
	}
	for {
		err := z.commit(ctx, last)
		z.noteCheckpoint(last, err)
		if err == nil || errors.Is(err, ErrLeaseLost) {
			return err
		}
		if !sleep(ctx, z.config.retryInterval()) {
			return fmt.Errorf("store: cannot write the last checkpoint: %w", err)
		}
	}
}
