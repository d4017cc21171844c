package netsync_test

import (
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// A server and a client in one process, as in a listen server. The client sees
// a crate appear, take damage and die.
func Example() {
	world := ecs.NewWorld(game.Schema)
	crate, err := game.SpawnCrate(world, game.CrateArgs{})
	if err != nil {
		log.Fatal(err)
	}
	world.AddSystem("rot", func(ecs.Tick) { game.SendDamage(world, crate, &game.Damage{Amount: 6}) })
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	if err != nil {
		log.Fatal(err)
	}

	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(game.Schema, clientEnd, netsync.ClientConfig{Immediate: true})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnChange(client, func(_ ecs.Entity, _, now *game.Health) {
		if now != nil {
			fmt.Println("lost", now.Lost, "of", now.MaxHealth)
		}
	})
	client.OnLeave(func(_ ecs.Entity, died bool) { fmt.Println("died:", died) })

	for range 5 {
		server.Step()
		client.Update(time.Now())
	}
	// Output:
	// lost 12 of 30
	// lost 18 of 30
	// lost 24 of 30
	// died: true
}

// A command goes to the server, which answers every client with an event.
func ExampleOnCommand() {
	server, err := netsync.NewServer(ecs.NewWorld(game.Schema), netsync.ServerConfig{})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnCommand(server, func(from *netsync.Peer, say game.Say) {
		game.EmitChat(server.World(), ecs.None, game.Chat{Text: from.Greeting() + ": " + say.Text})
	})

	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(game.Schema, clientEnd, netsync.ClientConfig{Greeting: "red", Immediate: true})
	if err != nil {
		log.Fatal(err)
	}
	netsync.OnEvent(client, func(_ ecs.Entity, chat game.Chat) { fmt.Println(chat.Text) })
	if err := netsync.Send(client, game.Say{Text: "hello"}); err != nil {
		log.Fatal(err)
	}

	for range 2 {
		server.Step()
		client.Update(time.Now())
	}
	// Output: red: hello
}

// A client gets the towers within its radius, and every crate.
func ExampleRule() {
	world := ecs.NewWorld(game.Schema)
	for _, kind := range []ecs.Kind{game.KindCrate, game.KindTower} {
		for _, x := range []float32{50, 500} {
			if _, err := world.Spawn(kind, game.BodyValues{Position: ecs.Some(mgl32.Vec3{x, 0, 0})}.Apply); err != nil {
				log.Fatal(err)
			}
		}
	}
	g := nettest.NewGame(new(testing.T), world, netsync.ServerConfig{
		Position: netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position }),
		Radius:   100,
		Rules:    map[ecs.Kind]netsync.Rule{game.KindCrate: {Interest: netsync.Always}},
		OnEnter:  func(p *netsync.Peer) { p.SetViewpoint(mgl32.Vec3{}) },
	})
	player := g.Connect(netsync.ClientConfig{}, nettest.Conditions{})
	mirror := player.World()
	player.OnEnter(func(e ecs.Entity) {
		fmt.Println(mirror.KindName(mirror.KindOf(e)), ecs.Get[game.Body](mirror, e).Position.X())
	})
	g.Run(time.Second)
	// Unordered output:
	// Crate 50
	// Crate 500
	// Tower 50
}

// A world ticks 60 times a second. Its client is sent 20 frames a second, and what is far only in a few of those.
func ExampleRule_sendRate() {
	world := ecs.NewWorld(game.Schema, ecs.Rate(60))
	var crates []ecs.Entity
	for _, x := range []float32{10, 90} {
		crate, err := world.Spawn(game.KindCrate, game.BodyValues{Position: ecs.Some(mgl32.Vec3{x, 0, 0})}.Apply)
		if err != nil {
			log.Fatal(err)
		}
		crates = append(crates, crate)
	}
	world.AddSystem("spin", func(ecs.Tick) {
		for _, crate := range crates {
			ecs.Get[game.Body](world, crate).Yaw++
		}
	})
	g := nettest.NewGame(new(testing.T), world, netsync.ServerConfig{
		Position: netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position }),
		Radius:   100,
		SendRate: 20,
		Rules:    map[ecs.Kind]netsync.Rule{game.KindCrate: {FarSendRate: 4, Far: 80}},
		OnEnter:  func(p *netsync.Peer) { p.SetViewpoint(mgl32.Vec3{}) },
	})
	player := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	g.Run(2 * time.Second)

	changes := map[ecs.Entity]int{}
	netsync.OnChange(player.Client, func(e ecs.Entity, _, _ *game.Body) { changes[e]++ })
	g.Run(time.Second)
	fmt.Println("near:", changes[player.Mirrored(crates[0])], "far:", changes[player.Mirrored(crates[1])])
	// Output: near: 20 far: 4
}

// The client runs the server's step at once, so its avatar moves before the
// server has heard of the input.
func ExampleStepFunc() {
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		body := ecs.Get[game.Body](s.World, s.Entity)
		body.Position = body.Position.Add(netsync.Input[game.Input](s).Move.Vec3(0).Mul(10 * s.Seconds()))
	}}
	world := ecs.NewWorld(game.Schema)
	avatar, err := game.SpawnPlayer(world, game.PlayerArgs{})
	if err != nil {
		log.Fatal(err)
	}
	g := nettest.NewGame(new(testing.T), world, netsync.ServerConfig{
		Steps:   steps,
		OnEnter: func(p *netsync.Peer) { p.SetAvatar(avatar) },
	})
	player := g.Join(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: 400 * time.Millisecond})
	g.Run(2 * time.Second)
	moved := func(w *ecs.World, e ecs.Entity) bool { return ecs.Get[game.Body](w, e).Position.X() > 0 }

	netsync.SetInput(player, game.Input{Move: mgl32.Vec2{1, 0}})
	for _, wait := range []time.Duration{100 * time.Millisecond, time.Second} {
		g.Run(wait)
		fmt.Println("client:", moved(player.World(), player.Avatar()), "server:", moved(world, avatar))
	}
	fmt.Println("corrections:", player.Stats().Corrections)
	// Output:
	// client: true server: false
	// client: true server: true
	// corrections: 0
}
