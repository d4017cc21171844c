package main

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"sync"

	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// startPlayers spreads them over the zones.
func (r *run) startPlayers(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var playing sync.WaitGroup
	for number := range r.players {
		p := &player{number: number, addresses: r.addresses, board: r.board, random: rand.New(rand.NewPCG(r.seed, uint64(1+number))), log: r.log}
		p.config = join.Config{
			Schema: Schema, Client: netsync.ClientConfig{Token: accountOf(number), Timeout: r.patience},
			Patience: r.patience, Dialer: r.newDialer(number),
		}
		p.lastTried.Store(int64(number))
		playing.Go(func() { p.play(ctx) })
	}
	return func() {
		cancel()
		playing.Wait()
	}
}

func (r *run) newDialer(player int) join.Dialer {
	dial := join.Folder(filepath.Join(r.dir, "players", accountOf(player))).Dialer(quicnet.NewIdentity())
	if r.patience == 0 {
		return dial
	}
	return func(ctx context.Context, to join.Destination) (netsync.Conn, error) {
		ctx, stop := context.WithTimeout(ctx, r.patience)
		defer stop()
		return dial(ctx, to)
	}
}
