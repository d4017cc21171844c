package main

import (
	"context"
	"errors"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
)

// fault harms one process, and returns once that runs again.
type fault struct {
	sort  string
	apply func(*run, context.Context) error
}

// A short stop lasts a quarter of a lease, and a long one more than a lease.
var faults = []fault{
	{"server_kill", (*run).killServer},
	{"server_short_stop", (*run).stopServerBriefly},
	{"server_long_stop", (*run).stopServerUntilTaken},
	{"nats_kill", (*run).killNode},
	{"nats_short_stop", (*run).stopNodeBriefly},
	{"nats_long_stop", (*run).stopNodeForLong},
}

func (r *run) inject(ctx context.Context, f fault) error {
	started := time.Now()
	if err := f.apply(r, ctx); err != nil {
		return err
	}
	r.faults[f.sort]++
	lasted := time.Since(started)
	if err := r.awaitRecovery(ctx, started); err != nil {
		return err
	}
	r.log.Printf("%s lasted %.1f s, and all worked again %.1f s later", f.sort, lasted.Seconds(), (time.Since(started) - lasted).Seconds())
	return nil
}

func (r *run) killServer(context.Context) error {
	server := r.servers[r.random.IntN(len(zones))]
	server.kill()
	return server.start()
}

func (r *run) stopServerBriefly(ctx context.Context) error {
	return r.stopBriefly(ctx, r.servers[r.random.IntN(len(zones))])
}

func (r *run) stopBriefly(ctx context.Context, p *process) error {
	if err := p.stop(); err != nil {
		return err
	}
	if err := r.awaitTime(ctx, r.lease/4); err != nil {
		return err
	}
	return p.resume()
}

func (r *run) awaitTime(ctx context.Context, length time.Duration) error {
	start := time.Now()
	return r.await(ctx, "a stop to pass", func() bool { return time.Since(start) > length })
}

// stopServerUntilTaken wakes a server whose world still has characters that have been played elsewhere since.
func (r *run) stopServerUntilTaken(ctx context.Context) error {
	zone := r.random.IntN(len(zones))
	name := zones[zone]
	stranded, err := r.stopWithPlayers(ctx, zone)
	if err != nil {
		return err
	}
	stoppedAt := time.Now()
	isTaken := func() bool { return r.latest.ended[name] && r.board.haveLeft(stranded, zone, stoppedAt) }
	if err := r.await(ctx, "the players of "+name+" to travel elsewhere", isTaken); err != nil {
		return err
	}
	ended := r.latest.worlds[name]
	if err := r.servers[zone].resume(); err != nil {
		return err
	}
	isReopened := func() bool {
		w := r.latest.worlds[name]
		return w != nil && ecs.Resource[Ledger](w).Openings > ecs.Resource[Ledger](ended).Openings
	}
	if err := r.await(ctx, "the woken server of "+name+" to start afresh", isReopened); err != nil {
		return err
	}
	if r.audit.checkFenced(name, ended, r.latest.worlds[name]) {
		r.fenced++
	}
	return nil
}

// stopWithPlayers returns some who are sure to be in the zone as its server stops. Others may be on their way in or out.
func (r *run) stopWithPlayers(ctx context.Context, zone int) (stranded []int, err error) {
	r.board.stayIn(zone)
	defer r.board.stayIn(nowhere)
	err = r.await(ctx, "players to stay in "+zones[zone], func() bool {
		stranded = r.board.staying()
		return len(stranded) >= 2
	})
	if err != nil {
		return nil, err
	}
	return stranded, r.db.betweenWrites(ctx, r.servers[zone].stop)
}

// busyNode picks one that a game server is connected to.
func (r *run) busyNode(ctx context.Context) (busy node, err error) {
	order := r.random.Perm(len(r.nodes))
	err = r.await(ctx, "a NATS node to have a client", func() bool {
		for _, i := range order {
			busy = r.nodes[i]
			if busy.hasClients(ctx) {
				return true
			}
		}
		return false
	})
	return busy, err
}

func (r *run) killNode(ctx context.Context) error {
	n, err := r.busyNode(ctx)
	if err != nil {
		return err
	}
	n.kill()
	if err := r.awaitTransfersWithout(ctx, n); err != nil {
		return err
	}
	return n.start()
}

func (r *run) stopNodeBriefly(ctx context.Context) error {
	n, err := r.busyNode(ctx)
	if err != nil {
		return err
	}
	return r.stopBriefly(ctx, n.process)
}

func (r *run) stopNodeForLong(ctx context.Context) error {
	n, err := r.busyNode(ctx)
	if err != nil {
		return err
	}
	if err := n.stop(); err != nil {
		return err
	}
	if err := r.awaitTime(ctx, r.lease); err != nil {
		return err
	}
	err = r.awaitTransfersWithout(ctx, n)
	return errors.Join(err, n.resume())
}

// awaitTransfersWithout shows that the two other nodes are enough.
func (r *run) awaitTransfersWithout(ctx context.Context, n node) error {
	start := time.Now()
	return r.await(ctx, "a transfer to each zone without "+n.name, func() bool { return r.board.hasEachZoneBeenReached(start) })
}
