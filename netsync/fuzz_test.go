package netsync_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
)

// A script is what one end sent: for each packet, two bytes with its length and
// whether it is reliable, and then the packet. An empty one ends a tick.
func appendPacket(script, packet []byte, reliable bool) []byte {
	head := uint16(len(packet)) << 1
	if reliable {
		head |= 1
	}
	return append(binary.LittleEndian.AppendUint16(script, head), packet...)
}

func perform(script []byte, conn netsync.Conn, tick func()) {
	for ticks := 0; len(script) >= 2 && ticks < 50; {
		head := binary.LittleEndian.Uint16(script)
		packet := script[2:][:min(int(head>>1), len(script)-2)]
		script = script[2+len(packet):]
		switch {
		case head == 0:
			ticks++
			tick()
		case head&1 == 1:
			_ = conn.SendMessage(packet) // the other end may have closed
		default:
			conn.SendDatagrams([][]byte{packet})
		}
	}
	tick()
	tick()
}

var fuzzSteps = []netsync.StepFunc{func(s *netsync.Step) {
	if ecs.Has[game.Body](s.World, s.Entity) && ecs.Has[game.Gun](s.World, s.Entity) {
		walk(s)
		if trigger(s) {
			_, _ = s.Spawn(game.KindRocket)
		}
		netsync.Rewind[game.Body](s.View, s.Entity)
	}
}}

// recordSession returns the scripts of a real session, with every sort of message.
func recordSession(t testing.TB, acts int, rated bool) (toClient, toServer []byte) {
	g, w := newMatch(t, fuzzSteps)
	c := chaos{t: t, server: g.Server, random: rand.New(rand.NewPCG(1, 1)), rated: rated}
	link := g.Network.Connect(perfect)
	link.ToClient.Watch = func(data []byte, reliable bool) { toClient = appendPacket(toClient, data, reliable) }
	link.ToServer.Watch = func(data []byte, reliable bool) { toServer = appendPacket(toServer, data, reliable) }
	client, err := netsync.NewClient(game.Schema, link.ClientEnd, netsync.ClientConfig{Steps: fuzzSteps})
	check(t, err)
	g.Server.Accept(link.ServerEnd)
	netsync.SetInput(client, game.Input{Move: east.Move, Fire: true})
	check(t, errors.Join(netsync.Send(client, game.Say{Text: "hi"}), netsync.Send(client, game.Build{What: game.KindTower})))
	for range 14 {
		for range acts {
			c.act()
		}
		game.EmitImpact(w, ecs.None, game.Impact{})
		game.EmitChat(w, ecs.None, game.Chat{Text: "hi"})
		g.Tick()
		client.Update(g.Network.Now())
		toClient = append(toClient, 0, 0)
		toServer = append(toServer, 0, 0)
	}
	check(t, client.Err())
	return toClient, toServer
}

func FuzzClient(f *testing.F) {
	for _, acts := range []int{0, 8, 40} {
		script, _ := recordSession(f, acts, acts > 8)
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		server, end := netsync.Pipe(netsync.Key{})
		client, err := netsync.NewClient(game.Schema, end, netsync.ClientConfig{Steps: fuzzSteps})
		check(t, err)
		shown := 0
		client.OnEnter(func(ecs.Entity) { shown++ })
		client.OnLeave(func(ecs.Entity, bool) { shown-- })
		netsync.OnChange(client, func(ecs.Entity, *game.Bag, *game.Bag) {})
		netsync.OnEvent(client, func(ecs.Entity, game.Impact) {})
		netsync.OnEvent(client, func(ecs.Entity, game.Chat) {})
		netsync.SetInput(client, game.Input{Fire: true})
		own, now := client.World().Len(), time.Unix(0, 0)
		perform(script, server, func() {
			now = now.Add(tick)
			client.Update(now)
			if client.World().Len()-own != shown {
				t.Fatalf("the hooks tell of %d entities, and the world has %d", shown, client.World().Len()-own)
			}
		})
		if why, ended := errors.AsType[netsync.Disconnect](client.Err()); ended && why.Cause != netsync.Mismatch {
			wantCause(t, why, netsync.Misbehaved, "it")
		}
	})
}

func FuzzServer(f *testing.F) {
	_, script := recordSession(f, 0, false)
	f.Add(script)
	f.Fuzz(func(t *testing.T, script []byte) {
		g, w := newMatch(t, fuzzSteps)
		netsync.OnCommand(g.Server, func(_ *netsync.Peer, b game.Build) {
			if ecs.OfKind[game.Turret](w, b.What) == nil || !(b.At.Len() < 1733) {
				t.Errorf("a handler got %+v", b)
			}
		})
		end, client := netsync.Pipe(netsync.Key{})
		g.Server.Accept(end)
		perform(script, client, g.Server.Step)
		for _, p := range g.Server.Peers() {
			if at := body(w, p.Avatar()).Position; !(at.Len() <= 1.5*runSpeed*ecs.Duration(w.Now()).Seconds()) {
				t.Errorf("the avatar got to %v in %v", at, w.Now())
			}
		}
	})
}

// compressing takes schemas expanded, as a mutation of a compressed one would seldom get far.
type compressing struct{ netsync.Conn }

func (c compressing) SendMessage(message []byte) error {
	return c.Conn.SendMessage(netsync.RecodeSchema(message, true))
}

// FuzzOtherVersion gives each end a real session with the other version, whose schema is among what is mutated.
func FuzzOtherVersion(f *testing.F) {
	g, w := serveAfter(f, netsync.ServerConfig{})
	spawnKind(f, w, after.KindSafe)
	link := g.Network.Connect(perfect)
	var toClient, toServer []byte
	record := func(script *[]byte) func([]byte, bool) {
		return func(data []byte, reliable bool) {
			if reliable {
				data = netsync.RecodeSchema(data, false)
			}
			*script = appendPacket(*script, data, reliable)
		}
	}
	link.ToClient.Watch = record(&toClient)
	link.ToServer.Watch = record(&toServer)
	client, err := netsync.NewClient(before.Schema, link.ClientEnd, playsBefore)
	check(f, err)
	g.Server.Accept(link.ServerEnd)
	for range 8 {
		after.EmitStruck(w, ecs.None, after.Struck{By: after.KindSafe})
		g.Tick()
		client.Update(g.Network.Now())
		toClient = append(toClient, 0, 0)
		toServer = append(toServer, 0, 0)
	}
	check(f, client.Err())
	f.Add(toClient, true)
	f.Add(toServer, false)

	f.Fuzz(func(t *testing.T, script []byte, forClient bool) {
		server, end := netsync.Pipe(netsync.Key{})
		if !forClient {
			g, _ := serveVersion(t, after.Schema, netsync.ClientConfig{}, netsync.ServerConfig{})
			g.Server.Accept(server)
			perform(script, compressing{end}, g.Server.Step)
			return
		}
		step := func(s *netsync.Step) {
			netsync.Effect(s, s.Entity, before.Hit{Damage: int32(netsync.Input[before.Input](s).Stance)})
		}
		client, err := netsync.NewClient(before.Schema, end, netsync.ClientConfig{Steps: []netsync.StepFunc{step}})
		check(t, err)
		netsync.OnChange(client, func(ecs.Entity, *before.Purse, *before.Purse) {})
		netsync.OnEvent(client, func(_ ecs.Entity, hit before.Hit) {
			if hit.Damage < 0 || hit.Damage > 100 {
				t.Errorf("a hook got %+v", hit)
			}
		})
		client.OnRefused(func(*netsync.CommandError) {})
		client.OnEnter(func(e ecs.Entity) { client.World().Describe(e) })
		netsync.SetInput(client, before.Input{Wave: true})
		check(t, netsync.Send(client, before.Say{Text: "hi"}))
		now := time.Unix(0, 0)
		perform(script, compressing{server}, func() {
			now = now.Add(tick)
			client.Update(now)
		})
	})
}
