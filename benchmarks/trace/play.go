package main

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const period = 100 * time.Millisecond

type report struct {
	Ticks int  `json:"ticks"`
	Bytes int  `json:"bytes"`
	Exact bool `json:"exact"`
	// TableBytes is the part of Bytes that is code tables.
	TableBytes int `json:"table_bytes"`
	// QuakeBytes is as recorded, which is with a baseline one tick old.
	QuakeBytes int64 `json:"quake3_recorded_bytes"`
	// Staleness is the mean number of ticks since the client last equalled the trace.
	Staleness float64 `json:"staleness_ticks"`
}

func play(trace []snapshot, lag int, loss float64) (report, error) {
	const handshakeTicks = 2
	world := ecs.NewWorld(Schema, ecs.StartTick(max(trace[0].milliseconds/period.Milliseconds()-1-handshakeTicks, 0)))
	server, err := netsync.NewServer(world, netsync.ServerConfig{Budget: 1 << 30})
	if err != nil {
		return report{}, err
	}
	network := nettest.NewNetwork(1)
	link := network.Connect(nettest.Conditions{})
	server.Accept(link.ServerEnd)
	client, err := netsync.NewClient(Schema, link.ClientEnd, netsync.ClientConfig{Immediate: true})
	if err != nil {
		return report{}, err
	}
	// All the delay is on the way back, so that the client can be compared on each tick.
	exchange := func(back time.Duration) {
		link.RoundTrip = 0
		server.Step()
		link.RoundTrip = 2 * back
		client.Update(network.Now())
		network.Advance(period)
	}
	for range handshakeTicks {
		exchange(0)
	}

	r := report{Ticks: len(trace), Exact: true}
	link.Loss = loss
	link.ToClient.Watch = func(data []byte, reliable bool) {
		if r.Bytes += len(data); reliable {
			r.TableBytes += len(data)
		}
	}
	shown, entities, stale := ecs.NewQuery[struct{ Entities []ecs.Entity }](client.World()), map[int32]ecs.Entity{}, 0
	for _, snapshot := range trace {
		err := apply(world, entities, snapshot.states)
		exchange(time.Duration(lag) * period)
		if err := errors.Join(err, client.Err()); err != nil {
			return r, err
		}
		var states []state
		for table := range shown.Tables() {
			for _, e := range table.Entities {
				states = append(states, stateOf(client.World(), e))
			}
		}
		slices.SortFunc(states, func(a, b state) int { return int(a.Identity.Number - b.Identity.Number) })
		if stale++; slices.EqualFunc(states, snapshot.states, func(a, b state) bool { return a.same(&b) }) {
			stale = 0
		}
		r.Exact, r.Staleness = r.Exact && stale == 0, r.Staleness+float64(stale)/float64(len(trace))
		r.QuakeBytes += snapshot.quakeBits
	}
	r.QuakeBytes /= 8
	return r, nil
}

// apply makes the world hold a snapshot. A number that is in two running snapshots is one entity.
func apply(w *ecs.World, entities map[int32]ecs.Entity, states []state) error {
	for _, number := range slices.Sorted(maps.Keys(entities)) {
		if !slices.ContainsFunc(states, func(s state) bool { return s.Identity.Number == number }) {
			w.Despawn(entities[number])
			delete(entities, number)
		}
	}
	for i := range states {
		s := &states[i]
		e, known := entities[s.Identity.Number]
		var err error
		if !known {
			e, err = w.Spawn(s.kind())
		} else if w.KindOf(e) != s.kind() {
			err = w.Become(e, s.kind())
		}
		if err != nil {
			return err
		}
		entities[s.Identity.Number] = e
		s.store(w, e)
	}
	return nil
}
