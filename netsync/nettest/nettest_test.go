package nettest_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// carry sends a numbered datagram and message every 10 ms, and returns the numbers as they arrive.
func carry(t *testing.T, seed uint64, conditions nettest.Conditions) (datagrams, messages []int) {
	network := nettest.NewNetwork(seed)
	link := network.Connect(conditions)
	drain := func(receive func() ([]byte, bool), into *[]int) {
		for data, ok := receive(); ok; data, ok = receive() {
			*into = append(*into, int(data[0])<<8|int(data[1]))
		}
	}
	for i := range 4200 {
		if packet := []byte{byte(i >> 8), byte(i)}; i < 4000 {
			link.ServerEnd.SendDatagrams([][]byte{packet})
			if err := link.ServerEnd.SendMessage(packet); err != nil {
				t.Fatal(err)
			}
		}
		network.Advance(10 * time.Millisecond)
		drain(link.ClientEnd.ReceiveDatagram, &datagrams)
		drain(link.ClientEnd.ReceiveMessage, &messages)
	}
	return datagrams, messages
}

func TestALinkHasItsConditionsAndRepeatsExactly(t *testing.T) {
	conditions := nettest.Conditions{RoundTrip: 100 * time.Millisecond, Loss: 0.25, Duplication: 0.5, Reordering: 0.1}
	datagrams, messages := carry(t, 1, conditions)
	overtaken, newest := 0, 0
	for _, n := range datagrams {
		if n < newest {
			overtaken++
		}
		newest = max(newest, n)
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(datagrams))))
	for name, c := range map[string][2]float64{
		"loss":        {1 - float64(distinct)/4000, 0.25},
		"duplication": {float64(len(datagrams))/float64(distinct) - 1, 0.5},
		"reordering":  {float64(overtaken) / float64(len(datagrams)), 0.1},
	} {
		if math.Abs(c[0]-c[1]) > 0.03 {
			t.Errorf("%s is %.3f", name, c[0])
		}
	}
	if len(messages) != 4000 || !slices.IsSorted(messages) {
		t.Errorf("%d messages came, or out of order", len(messages))
	}
	again, _ := carry(t, 1, conditions)
	if other, _ := carry(t, 2, conditions); !slices.Equal(again, datagrams) || slices.Equal(other, datagrams) {
		t.Error("the run does not follow from the seed")
	}
}

func TestACutHoldsMessagesAndClosingFollowsThem(t *testing.T) {
	network := nettest.NewNetwork(1)
	link := network.Connect(nettest.Conditions{RoundTrip: time.Second})
	link.Cut(time.Second)
	link.ClientEnd.SendDatagrams([][]byte{{1}})
	for range 3 {
		if err := link.ClientEnd.SendMessage(make([]byte, netsync.MaxMessageBytes)); err != nil {
			t.Fatal(err)
		}
	}
	if err := link.ClientEnd.SendMessage(make([]byte, netsync.MaxMessageBytes)); !errors.Is(err, netsync.ErrBacklog) {
		t.Errorf("a full queue gives %v", err)
	}
	network.Advance(time.Second)
	link.ClientEnd.Close(netsync.Disconnect{Cause: netsync.Left})
	for _, arrived := range []bool{false, true} {
		network.Advance(499 * time.Millisecond)
		_, datagram := link.ServerEnd.ReceiveDatagram()
		if _, message := link.ServerEnd.ReceiveMessage(); datagram || message != arrived || (link.ServerEnd.Closed() != nil) != arrived {
			t.Errorf("at %v: datagram %v, message %v, closed %v", network.Now(), datagram, message, link.ServerEnd.Closed())
		}
	}
}

type recorder struct{ failure string }

func (*recorder) Helper()                             {}
func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func TestSettleFailsWhileSomethingKeepsChanging(t *testing.T) {
	var r recorder
	w := ecs.NewWorld(game.Schema)
	w.AddSystem("count", func(ecs.Tick) { ecs.Resource[game.Match](w).Round++ })
	g := nettest.NewGame(&r, w, netsync.ServerConfig{})
	g.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: time.Second})
	g.Settle()
	if !strings.Contains(r.failure, "player 1") || !strings.Contains(r.failure, "Match.round") {
		t.Errorf("got %q", r.failure)
	}
}

func TestDrivenServerLosesAPlayerThatLeaves(t *testing.T) {
	server, err := netsync.NewServer(ecs.NewWorld(game.Schema), netsync.ServerConfig{})
	if err != nil {
		t.Fatal(err)
	}
	g := nettest.Drive(t, server, ecs.NewLoop(server))
	player := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	player.OnFrame = func() { t.Fatal("it has a frame after leaving") }
	player.Leave()
	g.Run(time.Second)
	if len(server.Peers()) != 0 {
		t.Error("the server still has it")
	}
}

func ExampleGame() {
	t := new(testing.T) // the test's own
	world := ecs.NewWorld(game.Schema)
	crate, _ := game.SpawnCrate(world, game.CrateArgs{})

	g := nettest.NewGame(t, world, netsync.ServerConfig{})
	player := g.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: 200 * time.Millisecond, Loss: 0.25})
	player.Link.Cut(3 * time.Second)
	game.SendDamage(world, crate, &game.Damage{Amount: 12})
	g.Settle()

	fmt.Println(ecs.Get[game.Health](player.World(), player.Mirrored(crate)).Lost)
	// Output: 12
}
