//go:build !js

package main

import (
	"context"
	"errors"
	"log"
	"time"

	"github.com/chitin-ecs/chitin/examples/ember/zones"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// localServer returns the address of the server on this machine. If none answers, it runs one in this process, until stop.
func localServer(listen, dir string) (address string, stop func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	address = loopback(join.WithPort(listen, join.DefaultPort))
	if _, err := join.Query(ctx, address); err == nil {
		return address, func() {}, nil
	}
	server, err := host.New(zones.Game(), host.Config{Listen: listen, Dir: dir})
	if err != nil {
		return "", nil, err
	}
	ended := make(chan error)
	go func() { ended <- server.Run(context.Background()) }()
	return address, func() {
		if err := errors.Join(server.Close("its player has gone home"), <-ended); err != nil {
			log.Print(err)
		}
	}, nil
}

// loopback gives a host to an address that listens on every network.
func loopback(address string) string {
	if address[0] == ':' {
		return "127.0.0.1" + address
	}
	return address
}
