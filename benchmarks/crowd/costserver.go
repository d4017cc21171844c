package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/benchmarks/internal/child"
	outpost "github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/host"
)

// asServer, in the environment, makes this program the server of --cost.
const asServer = "CROWD_AS_SERVER"

type serverSettings struct {
	Map   string
	Rooms int
	Seed  uint64
}

type addresses struct{ Game, Key, Metrics string }

func roomName(index int) string { return fmt.Sprint("match", index+1) }

func serve() error {
	var server *host.Server
	err := child.Serve(map[string]child.Method{"start": child.Handle(func(settings serverSettings) (at addresses, err error) {
		server, at, err = startServer(settings)
		return at, err
	})})
	if server == nil {
		return err
	}
	return errors.Join(err, server.Close(""))
}

func startServer(settings serverSettings) (*host.Server, addresses, error) {
	g, err := outpost.NewGame(outpost.Options{})
	if err != nil {
		return nil, addresses{}, err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, addresses{}, err
	}
	config := host.Config{Listen: "127.0.0.1:0", Metrics: free.Addr().String(), Maps: []string{settings.Map}, Seed: settings.Seed, Commands: []string{"+bots", "0"}}
	for i := range settings.Rooms {
		config.Rooms = append(config.Rooms, host.RoomConfig{Name: roomName(i)})
	}
	if err := free.Close(); err != nil {
		return nil, addresses{}, err
	}
	server, err := host.New(g, config)
	if err != nil {
		return nil, addresses{}, err
	}
	go func() { _ = server.Run(context.Background()) }() // nobody can ask for a restart
	address, key := server.Address()
	return server, addresses{address.String(), key.String(), config.Metrics}, nil
}

// usage is the server's own account of its process.
type usage struct{ cpuSeconds, residentBytes float64 }

func scrape(address string) (usage, error) {
	response, err := http.Get("http://" + address + "/metrics")
	if err != nil {
		return usage{}, err
	}
	page, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	read := func(name string) float64 {
		_, rest, _ := strings.Cut(string(page), "\n"+name+" ")
		text, _, _ := strings.Cut(rest, "\n")
		value, missing := strconv.ParseFloat(text, 64)
		if missing != nil {
			err = errors.Join(err, errors.New("on this system the metrics lack "+name))
		}
		return value
	}
	u := usage{read("process_cpu_seconds_total"), read("process_resident_memory_bytes")}
	return u, err
}
