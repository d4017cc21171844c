package netsync_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// A change to any of these digests is a change to the wire format, or to what a client draws.
func TestTrafficAndMirrorsAreAsRecorded(t *testing.T) {
	narrow := nettest.Conditions{RoundTrip: tick, Loss: 0.02, Bandwidth: 6000}
	for _, c := range []struct {
		name          string
		rate, clients int
		link          nettest.Conditions
		want          string
	}{
		{"clean", 10, 3, clean, "6a86004898eb 6fafe885d1c0"},
		{"awful", 10, 3, awful, "3616c300f62b e3c35d5997d0"},
		{"fast", 60, 2, internet, "c84af6b1120c 0c3a8716d2f8"},
		{"narrow", 30, 2, narrow, "fb3f54e4e3eb 33e90599cfc2"},
		{"crowded", 10, 66, internet, "0a4d5c1c5105 b4948465783d"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := playSkirmish(t, c.rate, c.clients, c.link); got != c.want {
				t.Errorf("the digests of traffic and mirrors are %q, and were %q", got, c.want)
			}
		})
	}
}

// skirmish is a seeded match that uses each part of the protocol.
type skirmish struct {
	t                *testing.T
	g                *nettest.Game
	random           *rand.Rand
	players          []*nettest.Player
	props            []ecs.Entity
	traffic, mirrors hash.Hash
}

func playSkirmish(t *testing.T, rate, clients int, link nettest.Conditions) string {
	s := &skirmish{t: t, random: rand.New(rand.NewPCG(1, 2)), traffic: sha256.New(), mirrors: sha256.New()}
	steps := []netsync.StepFunc{walk, shootRockets}
	s.g = nettest.NewGame(t, s.newWorld(rate), placed(netsync.ServerConfig{
		Radius: 60, MaxClients: clients, Steps: steps, Log: slog.New(slog.DiscardHandler),
		Rules: map[ecs.Kind]netsync.Rule{game.KindChest: {Interest: netsync.Teammates, Priority: 3}},
		OnEnter: func(p *netsync.Peer) {
			team := 1 + s.random.IntN(2)
			p.SetTeam(team)
			p.SetAvatar(spawn(t, p.Server().World(), game.KindPlayer, s.place(), onTeam(uint8(team))))
		},
	}))
	netsync.OnCommand(s.g.Server, func(p *netsync.Peer, say game.Say) {
		game.EmitChat(p.Server().World(), p.Avatar(), game.Chat(say))
	})
	for range clients {
		p := s.g.Connect(netsync.ClientConfig{Steps: steps}, link)
		p.FrameRate = 20
		s.players = append(s.players, p)
	}
	s.g.Run(2 * time.Second)
	for _, p := range s.players[:2] {
		s.watch(p)
	}
	for turn := range 100 {
		s.change()
		s.interrupt(turn, rate)
		s.g.Run(tick)
	}
	return fmt.Sprintf("%x %x", s.traffic.Sum(nil)[:6], s.mirrors.Sum(nil)[:6])
}

func shootRockets(s *netsync.Step) {
	if trigger(s) {
		from := body(s.World, s.Entity).Position
		_, _ = s.Spawn(game.KindRocket, ecs.With(game.Body{Position: from, Velocity: mgl32.Vec3{40, 0, 0}})) // the kind exists
		netsync.Effect(s, s.Entity, game.Fired{Aim: netsync.Input[game.Input](s).Aim})
	}
}

func (s *skirmish) place() float32 { return float32(s.random.IntN(200) - 100) }

func (s *skirmish) newWorld(rate int) *ecs.World {
	w := ecs.NewWorld(game.Schema, ecs.Rate(rate))
	drift(w)
	s.props = nil
	for i := range 60 {
		kind := []ecs.Kind{game.KindCrate, game.KindChest, game.KindTower}[i%3]
		s.props = append(s.props, spawn(s.t, w, kind, s.place(), onTeam(uint8(i%4))))
	}
	return w
}

// watch digests all that follows a player's handshake, and all that it is shown.
func (s *skirmish) watch(p *nettest.Player) {
	s.watchLink(p)
	netsync.OnEvent(p.Client, func(subject ecs.Entity, e game.Chat) { s.mirrors.Write(fmt.Appendln(nil, subject, e)) })
	netsync.OnEvent(p.Client, func(subject ecs.Entity, e game.Fired) { s.mirrors.Write(fmt.Appendln(nil, subject, e)) })
	netsync.OnEvent(p.Client, func(subject ecs.Entity, e game.Impact) { s.mirrors.Write(fmt.Appendln(nil, subject, e)) })
	p.OnLeave(func(e ecs.Entity, died bool) { s.mirrors.Write(fmt.Appendln(nil, e, died)) })
	p.OnFrame = func() { s.mirrors.Write(binary.LittleEndian.AppendUint64(nil, p.World().Hash())) }
}

func (s *skirmish) watchLink(p *nettest.Player) {
	// Clients are served in parallel, so each has a digest of its own.
	own := sha256.New()
	p.Link.ToClient.Watch = func(data []byte, _ bool) { own.Write(data) }
	p.Link.ToServer.Watch = func(data []byte, _ bool) { s.traffic.Write(own.Sum(data[:len(data):len(data)])) }
}

func (s *skirmish) change() {
	w := s.g.Server.World()
	p := s.players[s.random.IntN(min(len(s.players), 4))]
	move := mgl32.Vec2{float32(s.random.IntN(3) - 1), 0}
	netsync.SetInput(p, game.Input{Move: move, Aim: float32(s.random.IntN(3)), Fire: s.random.IntN(2) == 0})
	i := s.random.IntN(len(s.props))
	e := s.props[i]
	switch s.random.IntN(8) {
	case 0:
		game.EmitImpact(w, e, game.Impact{Victim: s.props[0]})
		game.EmitChat(w, e, game.Chat{Text: "gone"})
		w.Despawn(e)
		s.props[i] = spawn(s.t, w, game.KindCrate, s.place())
	case 1:
		s.g.Server.SetRule(e, netsync.Rule{Interest: netsync.Interest(1 << s.random.IntN(4))})
	case 2:
		p.Peer().Control(e)
	case 3:
		p.Peer().SetTeam(s.random.IntN(3))
	case 4:
		check(s.t, netsync.Send(p.Client, game.Say{Text: "hello"}))
	case 5:
		body(w, p.Peer().Avatar()).Position[0] = s.place()
	default:
		body(w, e).Velocity[0] = s.place() / 4
	}
}

func (s *skirmish) interrupt(turn, rate int) {
	switch turn {
	case 20, 25:
		s.g.Loop.SetPaused(turn == 20)
	case 35:
		s.g.Loop.SetSpeed(0.5)
	case 45:
		s.g.Loop.SetSpeed(1)
	case 55:
		s.players[1].Stall(time.Second)
	case 60:
		check(s.t, s.g.Server.Tune(s.g.Server.World().Raw().Values()))
	case 70:
		s.players[0].Reconnect()
		s.watchLink(s.players[0])
	case 85:
		check(s.t, s.g.Server.ChangeWorld(s.newWorld(rate)))
	}
}
