package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const period = 100 * time.Millisecond

// player is a real client, which decodes all that it is sent and runs about at random.
type player struct {
	*netsync.Client
	key    netsync.Key
	random *rand.Rand
	yaw    float32
}

func newPlayer(number int, key netsync.Key, conn netsync.Conn) (*player, error) {
	client, err := netsync.NewClient(Schema, conn, netsync.ClientConfig{Immediate: true})
	random := rand.New(rand.NewPCG(1, uint64(number)))
	return &player{client, key, random, 360 * random.Float32()}, err
}

func (p *player) frame(now time.Time) {
	p.yaw += 10*p.random.Float32() - 5
	netsync.SetInput(p, Input{Yaw: p.yaw, Run: true})
	p.Update(now)
}

// crowd is the players, and the way that they reach the server.
type crowd struct {
	players []*player
	// wait lets the players play until the next tick is due.
	wait func()
	// rest stops them, and close ends their connections.
	rest, close func()
}

// inProcess runs on virtual time. Acknowledgements lag one, two or three ticks.
func inProcess(server *netsync.Server, count int) (*crowd, error) {
	network, c := nettest.NewNetwork(1), &crowd{rest: func() {}, close: func() {}}
	var arriving []netsync.Conn
	for i := range count {
		link := network.Connect(nettest.Conditions{RoundTrip: time.Duration(i%3)*period + period/2})
		arriving = append(arriving, link.ServerEnd)
		p, err := newPlayer(i, link.ServerEnd.Key(), link.ClientEnd)
		if err != nil {
			return nil, err
		}
		c.players = append(c.players, p)
	}
	c.wait = func() {
		// A server takes only so many handshakes at once.
		for accepted := count - len(arriving); len(arriving) > 0 && accepted-len(server.Peers()) < 1000; accepted++ {
			server.Accept(arriving[0])
			arriving = arriving[1:]
		}
		// Each player has one frame in a tick, just as the server's datagrams arrive.
		frames := func(after time.Duration, middling bool) {
			network.Advance(after)
			for i, p := range c.players {
				if (i%3 == 1) == middling {
					p.frame(network.Now())
				}
			}
		}
		frames(period/4, false)
		frames(period/2, true)
		network.Advance(period / 4)
	}
	return c, nil
}

// overQUIC runs in real time on loopback. Each player has a socket, and a frame for each step of input.
func overQUIC(server *netsync.Server, count int) (*crowd, error) {
	identity := quicnet.NewIdentity()
	listener, err := quicnet.Listen("127.0.0.1:0", quicnet.ListenConfig{Identity: identity, Accept: server.Accept})
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	var playing sync.WaitGroup
	c := &crowd{rest: func() { stop(); playing.Wait() }}
	c.close = func() { c.rest(); _ = listener.Close() }
	for i := range count {
		own := quicnet.NewIdentity()
		conn, err := quicnet.Dial(ctx, listener.Addr().String(), quicnet.DialConfig{Identity: own, Trust: quicnet.TrustKey(identity.Key())})
		var p *player
		if err == nil {
			p, err = newPlayer(i, own.Key(), conn)
		}
		if err != nil {
			c.close()
			return nil, fmt.Errorf("client %d: %w", i+1, err)
		}
		c.players = append(c.players, p)
	}
	for _, p := range c.players {
		playing.Go(func() {
			const frame = time.Duration(netsync.StepDuration) * time.Millisecond
			time.Sleep(time.Duration(p.random.Int64N(int64(frame))))
			for frames := time.Tick(frame); ctx.Err() == nil; <-frames {
				p.frame(time.Now())
			}
		})
	}
	ticks := time.Tick(period)
	c.wait = func() { <-ticks }
	return c, nil
}
