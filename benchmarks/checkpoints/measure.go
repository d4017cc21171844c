package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const tickLength = 100 * time.Millisecond

// run is a zone whose ticks are timed.
type run struct {
	zone *store.Zone
	game *nettest.Game
	// stepped is when the server's own work on the last tick ended, and added what the zone took after that.
	stepped time.Time
	added   time.Duration
}

type fatal struct{}

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

func measure(o options) (_ report, err error) {
	dir, err := os.MkdirTemp("", "checkpoints")
	if err != nil {
		return report{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	ctx := context.Background()
	db, err := store.Open(ctx, filepath.Join(dir, "game.db"))
	if err != nil {
		return report{}, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	zone, err := db.Claim(ctx, "square", store.Config{
		NewCharacter: func(p *netsync.Peer) (ecs.Entity, error) {
			return spawnHolder(p.Server().World(), KindHero, itemsPerHero)
		},
		Interval: time.Hour, MinInterval: time.Nanosecond,
	})
	if err != nil {
		return report{}, err
	}
	defer func() { err = errors.Join(err, zone.Close(ctx)) }()
	r := &run{zone: zone}
	if err := r.start(o); err != nil {
		return report{}, err
	}
	return r.takeCheckpoints(o.checkpoints)
}

func (r *run) start(o options) error {
	w := ecs.NewWorld(Schema, ecs.Seed(1))
	if err := populate(w, o.entities-o.players*(1+itemsPerHero)); err != nil {
		return err
	}
	server, err := r.zone.NewServer(w, netsync.ServerConfig{
		Position: netsync.From(func(t *components.Transform) mgl32.Vec3 { return t.Position }), Radius: 1000, MaxClients: o.players,
		AfterStep: func() { r.stepped = time.Now() },
	})
	if err != nil {
		return err
	}
	loop := ecs.NewLoop(server)
	loop.AfterStep(func() { r.added = time.Since(r.stepped) })
	r.game = nettest.Drive(fatal{}, server, loop)
	for range o.players {
		r.game.Connect(netsync.ClientConfig{}, nettest.Conditions{}).FrameRate = 2
	}
	r.game.RunUntil(func() bool { return len(server.Peers()) == o.players })
	return nil
}

// tick runs one in real time, and returns the server's own work.
func (r *run) tick() time.Duration {
	time.Sleep(time.Until(r.stepped.Add(tickLength)))
	r.game.Tick()
	times := r.game.Server.TickTimes()
	return times.Receive + times.Simulate + times.Capture + times.Send
}

func (r *run) takeCheckpoints(count int) (report, error) {
	var added, idle, writing, stored []time.Duration
	for i := range count {
		idle = append(idle, r.tick(), r.tick())
		r.zone.Checkpoint()
		r.tick()
		added = append(added, r.added)
		copied := time.Now()
		for waiting := true; waiting; {
			writing = append(writing, r.tick())
			status := r.zone.Status()
			if status.Err != nil {
				return report{}, status.Err
			}
			waiting = status.Checkpoints == i
		}
		stored = append(stored, time.Since(copied))
	}
	w := r.game.Server.World()
	start := time.Now()
	_, err := save.Marshal(w, nil)
	return report{
		Marshal: ratio(time.Since(start)), Entities: w.Len(), Players: len(r.game.Server.Peers()),
		First: ratio(added[0]), Median: ratio(median(added)), Worst: ratio(slices.Max(added)),
		Idle: ratio(median(idle)), Writing: ratio(median(writing)), StoredMs: 1000 * median(stored).Seconds(),
	}, err
}

func ratio(d time.Duration) float64 { return float64(d) / float64(tickLength) }

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
