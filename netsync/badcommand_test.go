package netsync_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

func recordOf[C any](w *ecs.World) *layout.Record {
	return layout.New(w).Commands[ecs.CodecOf[C](w, model.CommandRecord).ID]
}

func rawAnswers(w *ecs.World, first int64, answers ...packet.Answer) []byte {
	var message bitio.Writer
	packet.AnswersHead{First: first}.Write(&message)
	for _, a := range answers {
		message.Bool(true)
		a.Write(&message, layout.New(w))
	}
	message.Bool(false)
	return message.Append(nil)
}

func TestAServerThatForgesAnswersIsDropped(t *testing.T) {
	w := ecs.NewWorld(bags.Schema)
	write := packet.Answer{Command: recordOf[bags.Write](w)}
	for name, message := range map[string][]byte{
		"to a command that was not sent": rawAnswers(w, 0, packet.Answer{Number: 1, Command: write.Command}),
		"to a negative command":          rawAnswers(w, 0, packet.Answer{Number: -1, Command: write.Command}),
		"of another type":                rawAnswers(w, 0, packet.Answer{Command: recordOf[bags.Drop](w), Values: []int64{1}}),
		"twice":                          rawAnswers(w, 0, write, write),
		"out of order":                   rawAnswers(w, 5, write),
		"of an unknown outcome":          rawAnswers(w, 0, packet.Answer{Command: write.Command, Outcome: packet.SessionEnded}),
		"with a long text":               rawAnswers(w, 0, packet.Answer{Command: write.Command, Outcome: packet.Refused, Text: strings.Repeat("x", 601)}),
	} {
		t.Run(name, func(t *testing.T) {
			g := newBagGame(t, netsync.ServerConfig{})
			p := g.Join(watching, perfect)
			g.Stall(time.Hour)
			a := call(t, p, bags.Write{})
			check(t, p.Link.ServerEnd.SendMessage(message))
			g.Run(tick)
			wantCause(t, p.Err(), netsync.Misbehaved, "malformed")
			if a.count != 1 {
				t.Errorf("the call had %d answers", a.count)
			}
		})
	}
}

func TestAnAbsurdStepHoldsACommandOnlyBriefly(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	runs := countRuns[bags.SetSpeed](g.Server)
	p := g.enter(g.predicting(), clean)
	p.Stall(time.Hour) // it would not accept the count of commands
	for _, after := range []int64{math.MaxInt64, math.MinInt64, netsync.NextStep(p.Client) + 1000} {
		command := packet.Command{Record: recordOf[bags.SetSpeed](g.world), Values: []int64{0}, After: after, Touched: []int64{-1, math.MaxInt64, 1}}
		check(t, p.Link.ClientEnd.SendMessage(command.Write(new(bitio.Writer)).Append(nil)))
	}
	g.Run(900 * time.Millisecond)
	if *runs != 3 {
		t.Errorf("%d ran", *runs)
	}
}

func TestAClientThatConfirmsAnswersThatItNeverHadIsDropped(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{})
	p := g.enter(watching, clean)
	message := packet.Start(new(bitio.Writer), packet.AnswersTakenMessage)
	message.Int(1)
	check(t, p.Link.ClientEnd.SendMessage(message.Append(nil)))
	wantCause(t, waitForEnd(g.Game, p), netsync.Misbehaved, "malformed")
}

func TestAClientThatNeverConfirmsAnswersFillsOnlyABoundedQueue(t *testing.T) {
	g := newBagGame(t, netsync.ServerConfig{Timeout: time.Hour, Budget: 1 << 30})
	p := g.enter(watching, perfect)
	peer := p.Peer()
	p.Stall(time.Hour)
	command := packet.Command{Record: recordOf[bags.Shout](g.world), Values: []int64{0}}
	message := command.Write(new(bitio.Writer)).Append(nil)
	for range 70_000 {
		check(t, p.Link.ClientEnd.SendMessage(message))
	}
	g.Run(2 * time.Minute)
	if why := p.Link.ClientEnd.Closed(); why == nil || !strings.Contains(why.Text, "more answers") {
		t.Errorf("after %d refusals, the connection's end is %v", peer.Stats().LimitedCommands, why)
	}
}

// recordCommands returns the scripts of a session with every sort of command and answer.
func recordCommands(t testing.TB) (toClient, toServer []byte) {
	g := newBagGame(t, netsync.ServerConfig{})
	link := g.Network.Connect(perfect)
	link.ToClient.Watch = func(data []byte, reliable bool) { toClient = appendPacket(toClient, data, reliable) }
	link.ToServer.Watch = func(data []byte, reliable bool) { toServer = appendPacket(toServer, data, reliable) }
	client, err := netsync.NewClient(bags.Schema, link.ClientEnd, g.predicting())
	check(t, err)
	client.OnRefused(func(*netsync.CommandError) {})
	g.Server.Accept(link.ServerEnd)
	for range 10 {
		check(t, sendEverySort(client, func() {}))
		g.Tick()
		client.Update(g.Network.Now())
		toClient = append(toClient, 0, 0)
		toServer = append(toServer, 0, 0)
	}
	check(t, client.Err())
	return toClient, toServer
}

// sendEverySort makes one call, unless it fails.
func sendEverySort(c *netsync.Client, answered func()) error {
	var bag ecs.Entity
	for table := range ecs.NewQuery[struct {
		Entity []ecs.Entity
		Bag    []bags.Bag
	}](c.World()).Tables() {
		bag = table.Entity[0]
	}
	return errors.Join(
		netsync.Send(c, bags.MoveItem{From: c.Avatar(), To: bag}), netsync.Send(c, bags.Drop{}),
		netsync.Send(c, bags.Shout{}), netsync.Send(c, bags.Shout{}), netsync.Send(c, bags.SetSpeed{Speed: 3}),
		netsync.Call(c, bags.Craft{}, func(bags.CraftReply, error) { answered() }))
}

func FuzzAnswers(f *testing.F) {
	script, _ := recordCommands(f)
	f.Add(script)
	f.Fuzz(func(t *testing.T, script []byte) {
		server, end := netsync.Pipe(netsync.Key{})
		client, err := netsync.NewClient(bags.Schema, end, netsync.ClientConfig{Commands: new(bagGame).commands()})
		check(t, err)
		client.OnRefused(func(*netsync.CommandError) {})
		open, now := 0, time.Unix(0, 0)
		send := func() {
			if sendEverySort(client, func() { open-- }) == nil {
				open++
			}
		}
		send()
		perform(script, server, func() {
			now = now.Add(tick)
			client.Update(now)
			send()
		})
		client.Close()
		client.Update(now)
		if open != 0 {
			t.Errorf("there were %d more calls than answers", open)
		}
	})
}

func FuzzCommands(f *testing.F) {
	_, script := recordCommands(f)
	f.Add(script)
	f.Fuzz(func(t *testing.T, script []byte) {
		g := newBagGame(t, netsync.ServerConfig{})
		shouts := countRuns[bags.Shout](g.Server)
		end, client := netsync.Pipe(netsync.Key{})
		g.Server.Accept(end)
		perform(script, client, g.Server.Step)
		if most := 5 * (ecs.Duration(g.world.Now()).Seconds() + 2.1); float32(*shouts) > most {
			t.Errorf("%d commands ran in %v", *shouts, g.world.Now())
		}
	})
}
