package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

// Room is one world at a time, with its players. Its methods are for its own goroutine, unless they say otherwise.
// A panic there ends the room, and no other.
type Room struct {
	server   *Server
	name     string
	private  bool
	place    int // among the game's rooms, or onDemand
	log      *slog.Logger
	openedAt time.Time

	net  *netsync.Server
	loop *ecs.Loop
	zone *store.Zone // or nil

	now      time.Duration // the real time that its loop has advanced
	failure  error
	rotation rotation
	recordings
	people
	chat chatState
	vote *vote // or nil
	// pausedUntil is when a pause by vote ends, or 0.
	pausedUntil time.Duration
	toldOfDrain bool
	topics      topics
	closers     []func() error
	finished    bool

	lastTurn atomic.Int64 // on the server's clock
	report   atomic.Pointer[roomReport]
	ending   atomic.Pointer[farewell]
	stopped  context.Context
	stop     func()
	done     chan struct{} // closed once it has ended, and closeErr is set
	closeErr error

	postedMutex sync.Mutex
	posted      []func()

	// The server's mutex guards these.
	keys     map[netsync.Key]bool // that have a session
	arrivals map[netsync.Key][]*arrival
}

func newRoom(s *Server, config RoomConfig, place int, seed uint64) *Room {
	r := &Room{
		server: s, name: config.Name, private: config.Private, place: place, log: s.log, done: make(chan struct{}),
		rotation: rotation{fixed: config.Map, seed: seed},
		keys:     map[netsync.Key]bool{}, arrivals: map[netsync.Key][]*arrival{},
	}
	if place > 0 || len(s.game.Rooms) > 1 {
		r.log = s.log.With("room", r.name)
	}
	r.visitors = map[*netsync.Peer]*visitor{}
	r.stopped, r.stop = context.WithCancel(context.Background())
	return r
}

// Name returns the room's. Any goroutine may call it.
func (r *Room) Name() string { return r.name }

// Server returns the server that has the room. Any goroutine may call it.
func (r *Room) Server() *Server { return r.server }

// Log returns the server's, with the room's name. Any goroutine may call it.
func (r *Room) Log() *slog.Logger { return r.log }

// Net returns the network server, which stays the same from match to match. To end it, call [Room.Close].
func (r *Room) Net() *netsync.Server { return r.net }

// Loop returns the loop that steps the room, and can pause it.
func (r *Room) Loop() *ecs.Loop { return r.loop }

// Zone returns the room's part of the database, or nil if the game stores nothing.
func (r *Room) Zone() *store.Zone { return r.zone }

// World returns the world of the present match.
func (r *Room) World() *ecs.World { return r.rotation.match.world }

// Close ends the room after this turn, and tells its players why. One of the game's own rooms then opens afresh. Any goroutine may call it.
func (r *Room) Close(reason string) { r.end(farewell{reason: reason, comeBack: r.place != onDemand}) }

func (r *Room) end(f farewell) {
	if r.ending.CompareAndSwap(nil, &f) {
		r.stop()
	}
}

// Post has work run between ticks, unless the room ends first. It does not wait. Any goroutine may call it.
func (r *Room) Post(work func()) {
	r.postedMutex.Lock()
	defer r.postedMutex.Unlock()
	if r.ending.Load() == nil {
		r.posted = append(r.posted, work)
	}
}

func (r *Room) runPosted() {
	r.postedMutex.Lock()
	posted := r.posted
	r.posted = nil
	r.postedMutex.Unlock()
	for _, work := range posted {
		work()
	}
}

// call runs work between ticks, and waits for it. It is for the console.
func (r *Room) call(work func() error) error {
	if !r.server.running.Load() {
		return r.guard(work)
	}
	var taken atomic.Bool
	result := make(chan error, 1)
	r.loop.Post(func() {
		if taken.CompareAndSwap(false, true) {
			result <- r.guard(work)
		}
	})
	select {
	case err := <-result:
		return err
	case <-r.done:
	case <-time.After(stallTime):
	}
	if taken.CompareAndSwap(false, true) {
		return fmt.Errorf("the room %s does not answer", r.name)
	}
	return <-result
}

// guard ends the room if work panics.
func (r *Room) guard(work func() error) error {
	if r.failure != nil || r.finished {
		return fmt.Errorf("the room %s has ended", r.name)
	}
	err := protect(work)
	if _, panicked := errors.AsType[*panicError](err); panicked {
		r.fail(err)
	}
	return err
}

func (r *Room) fail(err error) {
	if r.failure == nil {
		r.failure = err
		r.server.metrics.RoomFailures.Inc()
		logError(r.log, "the room has failed", err)
	}
	r.end(farewell{reason: "the room has failed", comeBack: true})
}

// start gives the room its goroutine.
func (r *Room) start() {
	r.lastTurn.Store(int64(r.server.now()))
	go func() {
		defer r.finish()
		_ = r.guard(func() error { // it logs a panic
			r.loop.Run(r.stopped)
			return nil
		})
	}()
}

// finish ends the room, between turns. After a failure it stores nothing, as the world may be half changed.
func (r *Room) finish() {
	if r.finished {
		return
	}
	r.server.removeRoom(r)
	why := r.ending.Load()
	if r.failure != nil && r.zone != nil {
		r.discardZone()
	}
	r.closeErr = r.endRecordings()
	if err := protect(func() error { r.net.Close(why.reason); return nil }); err != nil {
		r.fail(err)
	}
	r.closeArrivals(why.reason)
	r.closeErr = errors.Join(r.closeErr, r.release())
	if r.closeErr != nil && r.server.open.Err() == nil {
		logError(r.log, "the room did not close cleanly", r.closeErr)
	}
	if r.server.open.Err() == nil {
		r.log.Info("room closed", "why", why.reason)
	}
	r.finished = true
	close(r.done)
}

// awaitEnd reports false if ctx ends first.
func (r *Room) awaitEnd(ctx context.Context) bool {
	select {
	case <-r.done:
	case <-ctx.Done():
	}
	return isClosed(r.done)
}

// abandon undoes a room that could not be opened.
func (r *Room) abandon(err error) {
	r.failure = err
	r.end(farewell{})
	_ = errors.Join(r.endRecordings(), r.release()) // the first error is the one to tell
}

// release stores the room, and frees what it holds.
func (r *Room) release() (err error) {
	for _, closer := range r.closers {
		err = errors.Join(err, closer())
	}
	if r.zone == nil {
		return err
	}
	if r.failure != nil {
		r.discardZone()
		return err
	}
	ctx, stop := context.WithTimeout(context.Background(), closingTime)
	defer stop()
	return errors.Join(err, protect(func() error { return r.zone.Close(ctx) }))
}

func (r *Room) discardZone() {
	ctx, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	r.zone.Discard(ctx)
}
