package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

type Hero struct{ Visits int }

// serve runs a server until its one player has entered.
func serve(db *store.Store) error {
	ctx, stop := context.WithCancel(context.Background()) // or signal.NotifyContext
	defer stop()
	zone, err := db.Claim(ctx, "island", store.Config{
		NewCharacter: func(p *netsync.Peer) (ecs.Entity, error) {
			return p.Server().World().Spawn(ecs.NoKind, ecs.With(Hero{}))
		},
	})
	if err != nil {
		return err
	}
	w := ecs.NewWorld(nil)
	heroes := ecs.NewAccess[Hero](w)
	found, err := zone.Load(w)
	if err != nil {
		return err
	}
	fmt.Println("the world was stored:", found)

	server, err := zone.NewServer(w, netsync.ServerConfig{
		Login: func(context.Context, netsync.Login) (netsync.Account, error) {
			return netsync.Account{ID: "ann"}, nil // a real one checks the token
		},
		OnEnter: func(p *netsync.Peer) {
			hero := heroes.Get(p.Avatar())
			hero.Visits++
			fmt.Println(p.Account().ID, "is here for visit", hero.Visits)
			stop()
		},
	})
	if err != nil {
		return err
	}
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	if _, err := netsync.NewClient(nil, clientEnd, netsync.ClientConfig{}); err != nil {
		return err
	}
	return zone.Run(ctx, ecs.NewLoop(server))
}

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	db, err := store.Open(context.Background(), filepath.Join(dir, "game.db")) // or "postgres://..."
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	for range 2 {
		if err := serve(db); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// the world was stored: false
	// ann is here for visit 1
	// the world was stored: true
	// ann is here for visit 2
}
