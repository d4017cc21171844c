package main

import (
	"context"
	"crypto/ed25519"
	"errors"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/tokens"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const tickRate = 30

// settings are what a real server has from its flags.
type settings struct {
	address      string
	identity     quicnet.Identity
	siteKey      ed25519.PublicKey
	database     string // a file, or a postgres:// URL
	leastVersion int
	onListening  func(address string)
}

// serveMatch runs one match until ctx ends. Anyone may join, and nothing is kept.
func serveMatch(ctx context.Context, game release, s settings) error {
	server, err := netsync.NewServer(ecs.NewWorld(game.Schema, ecs.Rate(tickRate)), netsync.ServerConfig{
		OnEnter: func(p *netsync.Peer) {
			miner, err := game.NewCharacter(p)
			if err != nil {
				p.Kick(err.Error())
				return
			}
			p.SetAvatar(miner)
		},
	})
	if err != nil {
		return err
	}
	game.Handle(server)
	listener, err := listen(server, s)
	if err != nil {
		return err
	}
	ecs.NewLoop(server).Run(ctx)
	server.Close("the match is over")
	return listener.Close()
}

// serveLive runs the mine until ctx ends. Players log in, and the database keeps it and their miners.
func serveLive(ctx context.Context, game release, s settings) (err error) {
	db, err := store.Open(ctx, s.database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	zone, err := db.Claim(ctx, "mine", store.Config{NewCharacter: game.NewCharacter, Migrate: game.Migrate})
	if err != nil {
		return err
	}
	defer func() { _ = zone.Close(ctx) }() // Run closes it too. This frees it after an error below

	w := ecs.NewWorld(game.Schema, ecs.Rate(tickRate))
	if _, err := zone.Load(w); err != nil {
		return err
	}
	server, err := zone.NewServer(w, netsync.ServerConfig{
		Login:         tokens.Check(s.siteKey),
		LeastVersion:  s.leastVersion,
		UpdateMessage: "get the new version at live.example.com",
	})
	if err != nil {
		return err
	}
	game.Handle(server)
	listener, err := listen(server, s)
	if err != nil {
		return err
	}
	err = zone.Run(ctx, ecs.NewLoop(server))
	return errors.Join(err, listener.Close())
}

func listen(server *netsync.Server, s settings) (*quicnet.Listener, error) {
	listener, err := quicnet.Listen(s.address, quicnet.ListenConfig{Identity: s.identity, Accept: server.Accept})
	if err == nil {
		s.onListening(listener.Addr().String())
	}
	return listener, err
}
