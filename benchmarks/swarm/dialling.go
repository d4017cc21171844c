package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/benchmarks/internal/child"
	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// playersVariable, in the environment, makes this program the clients' process of a run with --quic.
const playersVariable = "CHITIN_SWARM_PLAYERS"

// relayed is how many players reach the server through a relay. One for each would take the server's processors.
const relayed = 16

// dialsAtOnce is enough that a busy machine's delays do not add up.
const dialsAtOnce = 8

// invitation tells the clients' process what to play, and where.
type invitation struct {
	Address  string
	Key      netsync.Key
	Workload string
	Clients  int
}

// dialling is the clients' process. Each player has a socket, and a frame for each step of input.
type dialling struct {
	playing context.Context
	stop    context.CancelCauseFunc
	running sync.WaitGroup
	players []*player // complete once running is done
	relays  []*relay
	frames  atomic.Int64
	slow    atomic.Bool
}

func servePlayers() error {
	d := &dialling{}
	d.playing, d.stop = context.WithCancelCause(context.Background())
	return child.Serve(map[string]child.Method{
		"join":     child.Handle(d.join),
		"counters": child.Handle(d.counters),
		"slowDown": child.Handle(d.slowDown),
		"finish":   child.Handle(d.finish),
	})
}

// join starts to dial, and returns at once so that the server can tick.
func (d *dialling) join(to invitation) (none child.None, err error) {
	load, err := workloadNamed(to.Workload)
	if err != nil {
		return none, err
	}
	for range min(to.Clients, relayed) {
		r, err := startRelay(to.Address, d.stop)
		if err != nil {
			return none, err
		}
		d.relays = append(d.relays, r)
	}
	d.players = make([]*player, to.Clients)
	for first := range dialsAtOnce {
		d.running.Go(func() {
			for i := first; i < to.Clients; i += dialsAtOnce {
				if err := d.dial(to, load, i); err != nil {
					d.stop(fmt.Errorf("client %d: %w", i+1, err))
					return
				}
			}
		})
	}
	return none, nil
}

func (d *dialling) dial(to invitation, load workload, number int) error {
	address := to.Address
	if number < len(d.relays) {
		address = d.relays[number].address()
	}
	identity := quicnet.NewIdentity()
	conn, err := quicnet.Dial(d.playing, address, quicnet.DialConfig{Identity: identity, Trust: quicnet.TrustKey(to.Key)})
	if err != nil {
		return err
	}
	p, err := newPlayer(load, number, identity.Key(), conn)
	if err != nil {
		return err
	}
	d.players[number] = p
	d.running.Go(func() { d.play(p) })
	return nil
}

func (d *dialling) play(p *player) {
	const frame = time.Duration(netsync.StepDuration) * time.Millisecond
	time.Sleep(time.Duration(p.random.Int64N(int64(frame))))
	for frames := time.Tick(frame); d.playing.Err() == nil && !d.slow.Load(); <-frames {
		p.frame(time.Now())
		d.frames.Add(1)
	}
	// In slow motion it has one frame for each of the server's ticks.
	for now := time.Now(); d.playing.Err() == nil; now = now.Add(period) {
		p.frame(now)
		time.Sleep(slowPeriod)
	}
}

func (d *dialling) slowDown(none child.None) (child.None, error) {
	d.slow.Store(true)
	return none, nil
}

func (d *dialling) counters(child.None) (counters, error) {
	c := counters{CPU: processorTime(), Frames: d.frames.Load(), Relays: len(d.relays)}
	for _, r := range d.relays {
		r.up.addTo(&c.Up)
		r.down.addTo(&c.Down)
	}
	return c, context.Cause(d.playing)
}

func (d *dialling) finish(child.None) ([]views.View, error) {
	if err := context.Cause(d.playing); err != nil {
		return nil, err
	}
	d.stop(nil)
	d.running.Wait()
	return viewsOf(d.players)
}
