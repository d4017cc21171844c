package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/netsync"
)

const period = 100 * time.Millisecond

// player is a real client, which decodes all that it is sent and runs about at random.
type player struct {
	*netsync.Client
	load   workload
	key    netsync.Key
	random *rand.Rand
	yaw    float32
}

func newPlayer(load workload, number int, key netsync.Key, conn netsync.Conn) (*player, error) {
	client, err := netsync.NewClient(load.schema, conn, netsync.ClientConfig{Immediate: true})
	random := rand.New(rand.NewPCG(1, uint64(number)))
	return &player{client, load, key, random, 360 * random.Float32()}, err
}

func (p *player) frame(now time.Time) {
	p.yaw += 10*p.random.Float32() - 5
	p.load.steer(p)
	p.Update(now)
}

// viewsOf returns what each player's mirror holds.
func viewsOf(players []*player) (all []views.View, err error) {
	for i, p := range players {
		if err := p.Err(); err != nil {
			return nil, fmt.Errorf("client %d: %w", i+1, err)
		}
		entities, values := p.load.read(p.World())
		all = append(all, views.View{Client: p.key.String(), Entities: values, Avatar: slices.Index(entities, p.Avatar())})
	}
	return all, nil
}

// clients is all the players, as the server's side of the benchmark drives them.
type clients interface {
	// wait lets them play until the next tick is due.
	wait()
	// counters returns their running totals, or fails if they cannot play.
	counters() (counters, error)
	// finish stops them, and returns their views.
	finish() ([]views.View, error)
	close() error
}

// counters are what players in another process have done so far.
type counters struct {
	CPU    time.Duration
	Frames int64
	// Up and Down are the traffic of the players that have a relay.
	Relays   int
	Up, Down traffic
}
