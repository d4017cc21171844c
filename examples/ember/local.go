//go:build !js

package main

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"

	"github.com/chitin-ecs/chitin/examples/ember/zones"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// localServer returns the address of the server on this machine. If none answers, it runs one in this process, until stop.
func localServer(listen, dir string) (address string, stop func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	listen = join.WithPort(listen, join.DefaultPort)
	address = listen
	if listen[0] == ':' { // every network
		address = "127.0.0.1" + listen
	}
	if _, err := join.Query(ctx, address); err == nil {
		return address, func() {}, nil
	}
	warnings := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	server, err := host.New(zones.Game(), host.Config{Listen: listen, Dir: dir, Seed: uint64(rand.Uint32()), Log: warnings})
	if err != nil {
		return "", nil, err
	}
	ended := make(chan error)
	go func() { ended <- server.Run(context.Background()) }()
	return address, func() {
		if err := errors.Join(server.Close("the player who ran it has left"), <-ended); err != nil {
			log.Print(err)
		}
	}, nil
}
