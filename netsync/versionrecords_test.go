package netsync_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestAFieldThatTheSenderLacksArrivesAsAUsableValue(t *testing.T) {
	one := uint64(math.Float32bits(1))
	load := func(more string, inInput bool) *ecs.Schema {
		fields := "[{name: a, type: int}]"
		input := "{a: int}"
		if more != "" {
			fields = "[{name: a, type: int}, {name: b, " + more + "}]"
		}
		if inInput {
			input = "{a: int, b: {" + more + "}}"
		}
		return loadSchema(t, fmt.Sprintf(`
structs: {Aim: {zoom: {type: int, default: 7}, turn: quat}}
entities: {Player: }
input: %s
commands: {Order: %s}
events: {News: {to: all, reliable: true, fields: %[2]s}}`, input, fields))
	}
	small := load("", false)
	for _, c := range []struct {
		field   string
		inInput bool
		want    []uint64
	}{
		{"type: quat", true, []uint64{5, 0, 0, 0, one}},
		{"type: Aim", true, []uint64{5, 7, 0, 0, 0, one}},
		{"type: duration, min: 1s", true, []uint64{5, 1000}},
		{"type: Aim, optional: true", false, []uint64{5, 0, 0, 0, 0, 0, 0}},
		{"type: array, of: quat, length: 1", false, []uint64{5, one, 0}}, // packed, with w first
		{"type: array, of: uint8, length: 3, min: 1", false, []uint64{5, 0x010101}},
		{"type: list, of: int, capacity: 2, min: 4", false, []uint64{5, 0, 0, 0}},
	} {
		large := load(c.field, c.inInput)
		got := map[string][]uint64{}
		keep := func(what string) func([]uint64) {
			return func(words []uint64) { got[what] = slices.Clone(words) }
		}
		keepInput := func(what string) netsync.ClientConfig {
			return netsync.ClientConfig{Steps: []netsync.StepFunc{func(s *netsync.Step) { keep(what)(netsync.InputWords(s)) }}}
		}

		g, _ := serveVersion(t, large, keepInput("the server's input"), netsync.ServerConfig{})
		netsync.OnCommandWords(g.Server, 0, keep("the command"))
		p := g.JoinWith(small, netsync.ClientConfig{}, clean)
		netsync.SetInputWords(p.Client, []uint64{5})
		check(t, netsync.SendWords(p.Client, 0, []uint64{5}))
		g.Run(time.Second)

		g, w := serveVersion(t, small, keepInput("unused"), netsync.ServerConfig{})
		p = g.JoinWith(large, keepInput("the client's input"), clean)
		netsync.SetInputWords(p.Client, []uint64{5})
		netsync.OnEventWords(p.Client, 0, keep("the event"))
		netsync.EmitWords(g.Server, &w.Raw().Model().Events[0], []uint64{5})
		g.Run(time.Second)

		records := []string{"the command", "the event"}
		if c.inInput {
			records = append(records, "the server's input", "the client's input")
		}
		for _, what := range records {
			if !slices.Equal(got[what], c.want) {
				t.Errorf("with {%s}, %s is %x, want %x", c.field, what, got[what], c.want)
			}
		}
	}
}

// visit connects a client to a game that is not driving it, and returns a function that runs both for a second.
func visit(client *netsync.Client, g *nettest.Game, conn func(netsync.Conn) netsync.Conn) (run func()) {
	link := g.Network.ConnectAs(netsync.Key{9}, clean)
	client.Reconnect(conn(link.ClientEnd))
	g.Server.Accept(link.ServerEnd)
	return func() {
		for range 50 {
			g.Run(20 * time.Millisecond)
			client.Update(g.Network.Now())
		}
	}
}

func whole(conn netsync.Conn) netsync.Conn { return conn }

func unconnected(t *testing.T, schema *ecs.Schema) *netsync.Client {
	_, nowhere := netsync.Pipe(netsync.Key{})
	client, err := netsync.NewClient(schema, nowhere, netsync.ClientConfig{})
	check(t, err)
	return client
}

func TestACommandThatWaitsThroughAnUpgradeKeepsWhatTheLastServerLacked(t *testing.T) {
	client := unconnected(t, after.Schema)
	old, _ := serveBefore(t, netsync.ServerConfig{})
	check(t, netsync.Send(client, after.Speak{Channel: 2, Text: "first"}))
	visit(client, old, whole)()

	pay := netsync.PredictCall(func(_ *netsync.Step, pay after.Pay) (after.PayReply, error) {
		wantEqual(t, "an entity of the last server", pay.To, ecs.None)
		return after.PayReply{Fee: 4}, nil
	})
	g, _ := serveVersion(t, after.Schema, netsync.ClientConfig{Commands: []netsync.CommandFunc{pay}}, netsync.ServerConfig{})
	var heard []after.Speak
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, c after.Speak) { heard = append(heard, c) })
	check(t, netsync.Send(client, after.Speak{Channel: 3, Text: "to the old server"}))
	run := visit(client, g, whole)
	waiting := []after.Speak{{Channel: 7, Text: "hi"}, {Channel: 8, Volume: 1}}
	for _, command := range waiting {
		check(t, netsync.Send(client, command))
	}
	var reply after.PayReply
	check(t, netsync.Call(client, after.Pay{To: client.Avatar()}, func(r after.PayReply, err error) {
		check(t, err)
		reply = r
	}))
	run()
	if !slices.Equal(heard, waiting) || reply.Fee != 4 {
		t.Errorf("the server heard %v, want %v, and replied %+v", heard, waiting, reply)
	}
}

// breaking is a connection that is lost after it has delivered some messages.
type breaking struct {
	netsync.Conn
	left int
}

func (b *breaking) ReceiveMessage() ([]byte, bool) {
	if b.left == 0 {
		b.Close(netsync.Disconnect{Cause: netsync.Lost})
		return nil, false
	}
	message, ok := b.Conn.ReceiveMessage()
	if ok {
		b.left--
	}
	return message, ok
}

func TestAClientOfAnotherVersionReturnsAfterABreakAnywhereInItsJoin(t *testing.T) {
	for messages := range 8 {
		client := unconnected(t, before.Schema)
		g, _ := serveAfter(t, netsync.ServerConfig{Linger: time.Minute})
		heard := 0
		netsync.OnCommand(g.Server, func(*netsync.Peer, after.Speak) { heard++ })
		check(t, netsync.Send(client, before.Say{Text: "hi"}))
		visit(client, g, func(conn netsync.Conn) netsync.Conn { return &breaking{conn, messages} })()
		visit(client, g, whole)()
		if !client.Joined() || heard != 1 {
			t.Errorf("after a break at message %d, it has the error %v, and was heard %d times", messages, client.Err(), heard)
		}
	}
}

func TestACommandThatWaitsWithAKindOfTheLastServerIsRefused(t *testing.T) {
	const commands = "commands: {Buy: [{name: what, type: kind}]}\n"
	own := loadSchema(t, commands+"entities: {Player: }")
	client := unconnected(t, own)
	var refused []error
	client.OnRefused(func(err *netsync.CommandError) { refused = append(refused, err.Err) })
	g, _ := serveVersion(t, loadSchema(t, commands+"entities: {Player: , Hat: }"), netsync.ClientConfig{}, netsync.ServerConfig{})
	visit(client, g, whole)()
	hat, _ := client.World().KindNamed("Hat")

	g, _ = serveVersion(t, own, netsync.ClientConfig{}, netsync.ServerConfig{})
	netsync.OnCommandWords(g.Server, 0, func(words []uint64) { t.Errorf("the server got %v", words) })
	run := visit(client, g, whole)
	check(t, netsync.SendWords(client, 0, []uint64{uint64(hat)}))
	run()
	if !slices.Equal(refused, []error{netsync.ErrIncompatible}) {
		t.Errorf("it was refused with %v", refused)
	}
}

func TestAResourceThatAServerLacksKeepsNothingOfTheLastOne(t *testing.T) {
	client := unconnected(t, after.Schema)
	g, w := serveAfter(t, netsync.ServerConfig{})
	ecs.Resource[after.Weather](w).Rain = 4
	visit(client, g, whole)()
	wantEqual(t, "the rain", ecs.Resource[after.Weather](client.World()).Rain, 4)
	g, _ = serveBefore(t, netsync.ServerConfig{})
	visit(client, g, whole)()
	wantEqual(t, "the rain on a server with no resources", ecs.Resource[after.Weather](client.World()).Rain, 0)
}
