package main

import (
	"context"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// play joins a server, digs once and leaves. It returns what the player saw.
// Each call has a new key, as if it were from another device.
func play(ctx context.Context, game release, address string, serverKey netsync.Key, token string) (string, error) {
	conn, err := quicnet.Dial(ctx, address, quicnet.DialConfig{Identity: quicnet.NewIdentity(), Trust: quicnet.TrustKey(serverKey)})
	if err != nil {
		return "", err
	}
	defer quicnet.HangUp(conn)
	client, err := netsync.NewClient(game.Schema, conn, netsync.ClientConfig{Token: token, Version: game.Version})
	if err != nil {
		return "", err
	}
	defer client.Close()

	var seen string
	if err := game.Play(client, func(text string) { seen = text }); err != nil {
		return "", err
	}
	for frames := time.Tick(time.Second / 60); seen == "" && client.Err() == nil; {
		client.Update(<-frames)
	}
	return seen, client.Err()
}
