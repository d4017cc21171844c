package netsync_test

import (
	"errors"
	"fmt"
	"log"
	"log/slog"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
)

// joinBags returns a server for a world with a client that has joined it, and a function that updates the client and then runs some ticks.
func joinBags(world *ecs.World, commands ...netsync.CommandFunc) (*netsync.Server, *netsync.Client, func(ticks int)) {
	server, err := netsync.NewServer(world, netsync.ServerConfig{Commands: commands, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	server.Accept(serverEnd)
	client, err := netsync.NewClient(bags.Schema, clientEnd, netsync.ClientConfig{Commands: commands})
	if err != nil {
		log.Fatal(err)
	}
	now := time.Unix(0, 0)
	run := func(ticks int) {
		client.Update(now)
		for range ticks {
			now = now.Add(100 * time.Millisecond)
			server.Step()
			client.Update(now)
		}
	}
	run(10)
	return server, client, run
}

// The schema has:
//
//	Craft:
//	  fields: [{name: number, type: int}]
//	  reply: [{name: made, type: entity}, {name: note, type: string, capacity: 16}]
func ExampleCall() {
	server, client, run := joinBags(ecs.NewWorld(bags.Schema))
	netsync.OnCall(server, func(_ *netsync.Peer, craft bags.Craft) (bags.CraftReply, error) {
		if craft.Number > 10 {
			return bags.CraftReply{}, errors.New("you have no such recipe")
		}
		made, err := server.World().Spawn(bags.KindApple, bags.SignValues{Number: ecs.Some(craft.Number)}.Apply)
		return bags.CraftReply{Made: made}, err
	})

	for _, number := range []int32{7, 11} {
		err := netsync.Call(client, bags.Craft{Number: number}, func(reply bags.CraftReply, err error) {
			if err != nil {
				fmt.Println(err)
				return
			}
			fmt.Println("made number", ecs.Get[bags.Sign](client.World(), reply.Made).Number)
		})
		if err != nil {
			log.Fatal(err)
		}
	}
	run(10)
	// Output:
	// made number 7
	// bags.Craft: refused: you have no such recipe
}

// The schema has a Bag whose slots are predicted, and:
//
//	MoveItem:
//	  fields: [{name: from, type: entity}, {name: to, type: entity}]
//	  predicted: true
func ExamplePredict() {
	locked := false // which only the server knows
	moveItem := func(s *netsync.Step, move bags.MoveItem) error {
		from, to := ecs.Get[bags.Bag](s.World, move.From), ecs.Get[bags.Bag](s.World, move.To)
		switch {
		case from == nil || to == nil || from.Slots.Len() == 0 || to.Slots.Len() == to.Slots.Cap():
			return errors.New("that does not fit")
		case !s.Predicting && locked:
			return errors.New("it is locked")
		}
		to.Slots.Append(from.Slots.Items()[0])
		from.Slots.Delete(0)
		return nil
	}

	world := ecs.NewWorld(bags.Schema)
	full, _ := world.Spawn(bags.KindChest)
	empty, _ := world.Spawn(bags.KindChest)
	ecs.Get[bags.Bag](world, full).Slots.Set([]int32{1, 2})
	server, client, run := joinBags(world, netsync.Predict(moveItem))
	client.OnRefused(func(err *netsync.CommandError) { fmt.Println(err.Text) })
	move := bags.MoveItem{From: netsync.Mirrored(server.Peers()[0], client, full), To: netsync.Mirrored(server.Peers()[0], client, empty)}
	show := func(when string) {
		fmt.Println(when, ecs.Get[bags.Bag](client.World(), move.From).Slots, ecs.Get[bags.Bag](client.World(), move.To).Slots)
	}

	for range 2 {
		if err := netsync.Send(client, move); err != nil {
			log.Fatal(err)
		}
		run(0)
		show("at once:")
		run(10)
		show("later:")
		locked = true
	}
	// Output:
	// at once: [2] [1]
	// later: [2] [1]
	// at once: [] [1 2]
	// it is locked
	// later: [2] [1]
}

// The schema has:
//
//	Shout:
//	  fields: [{name: number, type: int}]
//	  limit: {count: 5, per: 1s}
func ExampleClient_OnRefused() {
	server, client, run := joinBags(ecs.NewWorld(bags.Schema))
	netsync.OnCommand(server, func(_ *netsync.Peer, shout bags.Shout) { fmt.Print(shout.Number, " ") })
	client.OnRefused(func(err *netsync.CommandError) { fmt.Println(errors.Is(err, netsync.ErrLimited), err) })
	for number := range int32(6) {
		if err := netsync.Send(client, bags.Shout{Number: number}); err != nil {
			log.Fatal(err)
		}
	}
	run(10)
	// Output:
	// 0 1 2 3 4 true bags.Shout: sent too often
}
