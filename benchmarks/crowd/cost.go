package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"time"

	"github.com/chitin-ecs/chitin/benchmarks/internal/child"
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const (
	roomSize  = 16
	frameRate = 60
)

// cost is what a whole server process takes, over QUIC and on the real clock. Bytes are those of IPv4 packets.
type cost struct {
	Clients     int     `json:"clients"`
	Rooms       int     `json:"rooms"`
	Seconds     float64 `json:"seconds"`
	CPU         float64 `json:"cpu_ms_per_client_s"`
	EmptyMiB    float64 `json:"resident_mib_empty"`
	ResidentMiB float64 `json:"resident_mib"`
	Down        float64 `json:"bytes_per_client_s"`
	Up          float64 `json:"bytes_from_client_s"`
	PacketsDown float64 `json:"packets_per_client_s"`
	PacketsUp   float64 `json:"packets_from_client_s"`
	Playing     float64 `json:"share_alive"`
}

func (c cost) String() string {
	return fmt.Sprintf("%d clients in %d rooms for %.0f s, alive for %.0f%% of it\n", c.Clients, c.Rooms, c.Seconds, 100*c.Playing) +
		fmt.Sprintf("processor:     %.2f ms a second for each client\n", c.CPU) +
		fmt.Sprintf("memory:        %.0f MiB resident, and %.0f before anyone came\n", c.ResidentMiB, c.EmptyMiB) +
		fmt.Sprintf("to a client:   %.0f bytes a second, in %.0f packets\n", c.Down, c.PacketsDown) +
		fmt.Sprintf("from a client: %.0f bytes a second, in %.0f packets", c.Up, c.PacketsUp)
}

// liveCrowd is players of a server in another process.
type liveCrowd struct {
	session
	server  *child.Process
	at      addresses
	links   []*join.Session
	traffic traffic
	closers []func()

	frames, framesAlive int
}

func measureCost(config settings) (c cost, err error) {
	c.Clients = config.clients
	c.Rooms = (config.clients + roomSize - 1) / roomSize
	crowd, err := startCrowd(config, c.Rooms)
	if err != nil {
		return c, err
	}
	defer func() { err = errors.Join(err, crowd.close()) }()
	empty, err := scrape(crowd.at.Metrics)
	if err != nil {
		return c, err
	}
	for i := range config.clients {
		if err := crowd.addPlayer(roomName(i % c.Rooms)); err != nil {
			return c, err
		}
	}
	if err := crowd.play(config.length / 3); err != nil { // for all to have spawned and met
		return c, err
	}

	before, err := scrape(crowd.at.Metrics)
	if err != nil {
		return c, err
	}
	crowd.traffic.reset()
	crowd.frames = 0
	crowd.framesAlive = 0
	start := time.Now()
	if err := crowd.play(config.length); err != nil {
		return c, err
	}
	after, err := scrape(crowd.at.Metrics)
	c.Seconds = time.Since(start).Seconds()
	each := 1 / c.Seconds / float64(c.Clients)
	c.CPU = 1000 * (after.cpuSeconds - before.cpuSeconds) * each
	c.EmptyMiB = empty.residentBytes / (1 << 20)
	c.ResidentMiB = after.residentBytes / (1 << 20)
	c.Down = float64(crowd.traffic.down.bytes.Load()) * each
	c.Up = float64(crowd.traffic.up.bytes.Load()) * each
	c.PacketsDown = float64(crowd.traffic.down.packets.Load()) * each
	c.PacketsUp = float64(crowd.traffic.up.packets.Load()) * each
	c.Playing = float64(crowd.framesAlive) / float64(crowd.frames)
	return c, err
}

func startCrowd(config settings, rooms int) (*liveCrowd, error) {
	spec := maps.Builtin
	if len(config.maps) > 0 {
		spec = config.maps[0]
	}
	place, err := maps.Load(spec)
	if err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &liveCrowd{session: session{random: rand.New(rand.NewPCG(config.seed, 0)), graphs: map[string]*nav.Graph{}}}
	c.findMap = func([32]byte) (*maps.Map, bool) { return place, true }
	c.graph(place)
	command := exec.Command(program)
	command.Env = append(os.Environ(), asServer+"=1")
	c.server, err = child.Start("the server", command)
	if err != nil {
		return nil, err
	}
	c.at, err = child.Call[addresses](c.server, "start", serverSettings{Map: spec, Rooms: rooms, Seed: config.seed})
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *liveCrowd) addPlayer(room string) error {
	address, stop, err := c.traffic.relay(c.at.Game)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, stop)
	link, err := join.Dial(context.Background(), join.Config{
		Schema: game.Schema, Client: netsync.ClientConfig{Greeting: fmt.Sprint("player ", len(c.links)), Steps: game.Steps()},
		Dialer: join.Folder("").Dialer(quicnet.NewIdentity()), To: join.Destination{Address: address, Key: c.at.Key, Room: room}, Patience: -1,
	})
	if err != nil {
		return err
	}
	p := &player{Player: &nettest.Player{Client: link.Client}, session: &c.session, builds: len(c.links)%7 < 2}
	p.prepare(frameRate)
	c.players = append(c.players, p)
	c.links = append(c.links, link)
	return nil
}

// play spreads the players' frames over each period, as their machines are not in step.
func (c *liveCrowd) play(length time.Duration) error {
	start := time.Now()
	gap := time.Second / frameRate / time.Duration(len(c.links))
	for turn := 0; time.Since(start) < length; turn++ {
		time.Sleep(time.Until(start.Add(time.Duration(turn) * gap)))
		i := turn % len(c.links)
		p := c.players[i]
		p.play()
		if err := errors.Join(c.links[i].Update(time.Now()), c.failure); err != nil {
			return err
		}
		c.frames++
		if components.Living(p.World(), p.Avatar()) {
			c.framesAlive++
		}
	}
	return nil
}

func (c *liveCrowd) close() error {
	err := c.server.Close()
	for _, link := range c.links {
		link.Close()
	}
	for _, stop := range c.closers {
		stop()
	}
	return err
}
