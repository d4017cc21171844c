package netsync_test

import (
	"bytes"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// beside runs a bad client's mischief while a good one walks, and checks that the good one noticed nothing.
func beside(t *testing.T, steps []netsync.StepFunc, mischief func(g *nettest.Game, bad *nettest.Player)) {
	t.Helper()
	g, w := newMatch(t, steps)
	good, bad := play(g, steps, clean), play(g, nil, clean)
	netsync.SetInput(good, east)
	start, tickBefore := g.Network.Now(), w.Tick()
	mischief(g, bad)
	g.Run(time.Second)
	seconds := g.Network.Now().Sub(start).Seconds()
	walked := float64(body(w, good.Peer().Avatar()).Position[0]) / runSpeed
	if stats := good.Peer().Stats(); good.Err() != nil || stats.Corrections+stats.LateInputs != 0 || math.Abs(walked-seconds) > 0.4 || w.Tick() == tickBefore {
		t.Errorf("in %v s the good client walked for %v s, with %+v: %v", seconds, walked, stats, good.Err())
	}
}

var walking = []netsync.StepFunc{walk}

func datagram(write func(w *bitio.Writer)) [][]byte {
	var w bitio.Writer
	write(&w)
	return [][]byte{w.Append(nil)}
}

func TestAClientThatSendsNonsenseIsDroppedWithAReason(t *testing.T) {
	ack := func(number int64, parts uint64, events int64) [][]byte {
		return datagram(func(w *bitio.Writer) {
			w.Bool(true)
			w.Small(1)
			w.Bits(uint64(number), 16)
			w.Uint(parts - 1)
			w.Bool(true)
			w.Bits(0, 28+8)
			w.Int(events)
			w.Bits(0, 4+1)
			w.Small(0)
		})
	}
	for want, send := range map[string]func(conn netsync.Conn, last int64){
		"malformed datagram":           func(c netsync.Conn, _ int64) { c.SendDatagrams([][]byte{{0, 0, 0, 0, 0, 0, 7}}) },
		"malformed message":            func(c netsync.Conn, _ int64) { check(t, c.SendMessage([]byte("GET / HTTP/1.1"))) },
		"message of 100000 bytes":      func(c netsync.Conn, _ int64) { check(t, c.SendMessage(make([]byte, 100_000))) },
		"frame that was never sent":    func(c netsync.Conn, last int64) { c.SendDatagrams(ack(last+50, 1, 0)) },
		"event that was never sent":    func(c netsync.Conn, last int64) { c.SendDatagrams(ack(last, 1, 1)) },
		"datagram that was never sent": func(c netsync.Conn, last int64) { c.SendDatagrams(ack(last, 1<<9, 0)) },
		"Build.at: NaN": func(c netsync.Conn, _ int64) {
			check(t, c.SendMessage(netsync.RawCommand(1, func(w *bitio.Writer) {
				w.Int(3)
				for range 3 {
					w.Bits(wire.FromFloat(float32(math.NaN())), 32)
				}
				w.Int(0)
				w.Int(0)
			})))
		},
		"not UTF-8": func(c netsync.Conn, _ int64) {
			check(t, c.SendMessage(netsync.RawCommand(0, func(w *bitio.Writer) { w.Int(1); w.Bits(0xff, 8) })))
		},
	} {
		beside(t, walking, func(g *nettest.Game, bad *nettest.Player) {
			send(bad.Link.ClientEnd, netsync.LastDatagram(bad.Peer()))
			wantCause(t, waitForEnd(g, bad), netsync.Misbehaved, want)
		})
	}
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	beside(t, walking, func(g *nettest.Game, bad *nettest.Player) {
		w, peer := g.Server.World(), bad.Peer()
		bad.Stall(time.Hour)
		chat := game.Chat{Text: string(make([]byte, 2000))}
		for range 30 {
			for range 100 {
				game.EmitChat(w, ecs.None, chat)
			}
			g.Tick()
		}
		why := bad.Link.ServerEnd.Closed()
		if peer.Connected() || why == nil {
			t.Fatal("6 MB wait for it")
		}
		wantCause(t, *why, netsync.Lost, "stopped reading")
	})
}

func TestAFloodIsTakenAtAFixedPace(t *testing.T) {
	beside(t, walking, func(g *nettest.Game, bad *nettest.Player) {
		said := 0
		netsync.OnCommand(g.Server, func(*netsync.Peer, game.Say) { said++ })
		for range 100_000 {
			check(t, netsync.Send(bad.Client, game.Say{}))
		}
		g.Run(4 * time.Second)
		if said < 250 || said > 300 {
			t.Errorf("%d commands ran in 4 s", said)
		}
	})
}

func TestAFastClockGainsNoSpeed(t *testing.T) {
	for _, factor := range []float64{1.1, 2, 10} {
		beside(t, walking, func(g *nettest.Game, bad *nettest.Player) {
			bad.Stall(time.Hour)
			netsync.SetInput(bad, east)
			for clock, frame := g.Network.Now(), 0; frame < 1000; frame++ {
				clock = clock.Add(time.Duration(factor * float64(20*time.Millisecond)))
				bad.Update(clock)
				g.Run(20 * time.Millisecond)
			}
			if seconds := body(g.Server.World(), bad.Peer().Avatar()).Position[0] / runSpeed; seconds > 20.3 || seconds < 15 {
				t.Errorf("at %v times the speed it walked %v s in 20", factor, seconds)
			}
		})
	}
}

func TestInputOutOfRangeIsLimited(t *testing.T) {
	var worst []game.Input
	steps := []netsync.StepFunc{walk, func(s *netsync.Step) {
		if input := netsync.Input[game.Input](s); input.Move[1] != 0 {
			worst = append(worst, input)
		}
	}}
	beside(t, steps, func(g *nettest.Game, bad *nettest.Player) {
		bad.Stall(time.Second)
		bad.Link.ClientEnd.SendDatagrams(datagram(func(w *bitio.Writer) {
			w.Bool(false)
			w.Bits(0, 4+1)
			w.Small(1)
			w.Bits(uint64(uint16(netsync.NextStep(bad.Client))), 16)
			w.Bool(false)
			w.Bits(math.MaxUint32, 32)
			w.Int(math.MaxInt64)
			w.Int(-5000)
			w.Bits(wire.FromFloat(float32(math.NaN())), 32)
			w.Int(9)
		}))
	})
	if !slices.Equal(worst, []game.Input{{Move: mgl32.Vec2{1, -1}, Fire: true}}) {
		t.Errorf("the step got %v", worst)
	}
}

func TestAStormOfConnectionsDoesNotFloodTheLog(t *testing.T) {
	var log bytes.Buffer
	g, _ := newGame(t, netsync.ServerConfig{Log: slog.New(slog.NewTextHandler(&log, nil))})
	good := g.Join(watching, clean)
	var links []*nettest.Link
	for i := range 5000 {
		link := g.Network.Connect(perfect)
		links = append(links, link)
		if i%2 == 0 {
			check(t, link.ClientEnd.SendMessage([]byte("hello\nlevel=ERROR")))
		}
		g.Server.Accept(link.ServerEnd)
		if i%250 == 0 {
			g.Tick()
		}
	}
	g.Run(11 * time.Second)
	open := slices.ContainsFunc(links, func(l *nettest.Link) bool { return l.ClientEnd.Closed() == nil })
	if lines := bytes.Count(log.Bytes(), []byte("\n")); open || lines > 120 || lines < 20 || !good.Joined() {
		t.Errorf("%d lines; some still open: %v; %v", lines, open, good.Err())
	}
}

// A damaged stream may pass for a good one, or end the connection with a reason, but does nothing else.
func TestDamagedTrafficNeverPanicsEitherEnd(t *testing.T) {
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		if body(s.World, s.Entity) != nil {
			walk(s)
		}
	}}
	dropped := 0
	for seed := range uint64(60) {
		g, w := newMatch(t, steps)
		random := rand.New(rand.NewPCG(seed, 1))
		c := chaos{t: t, server: g.Server, random: random, rated: seed%4 == 2}
		p := g.Connect(netsync.ClientConfig{Steps: steps}, perfect)
		collect[game.Impact](p)
		netsync.OnChange(p.Client, func(ecs.Entity, *game.Bag, *game.Bag) {})
		p.FrameRate = 20
		from := time.Duration(seed/2) * 75 * time.Millisecond
		[]*nettest.Direction{p.Link.ToClient, p.Link.ToServer}[seed%2].Watch = func(data []byte, _ bool) {
			if g.Network.Now().Sub(time.Unix(0, 0)) >= from {
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
		}
		for i := 0; i < 40 && p.Err() == nil; i++ {
			for range 10 {
				c.act()
			}
			game.EmitImpact(w, c.any(), game.Impact{Victim: c.any()})
			g.Tick()
		}
		if p.Err() != nil {
			dropped++
			wantCause(t, p.Err(), netsync.Misbehaved, "it ")
		}
	}
	if dropped < 40 {
		t.Errorf("only %d connections noticed", dropped)
	}
}
