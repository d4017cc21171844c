package quicnet

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

// Each link is offered more than it carries, under default settings.
func TestTheViewStaysFreshOnANarrowLink(t *testing.T) {
	bandwidths := []int{5_000, 16_000, 100_000}
	if testing.Short() {
		bandwidths = bandwidths[:1]
	}
	for _, bandwidth := range bandwidths {
		for _, loss := range []float64{0, 0.05} {
			for _, queue := range []time.Duration{200 * time.Millisecond, 2 * time.Second} {
				t.Run(fmt.Sprint(bandwidth, " B/s, loss ", loss, ", queue ", queue), func(t *testing.T) {
					simulate(t, func(t *testing.T, network *simNetwork) {
						playOverloaded(t, network, linkConditions{roundTrip: 100 * time.Millisecond, bandwidth: bandwidth, queue: queue, loss: loss, seed: 1})
					})
				})
			}
		}
	}
}

func playOverloaded(t *testing.T, network *simNetwork, link linkConditions) {
	world := ecs.NewWorld(testgame.Schema)
	for range 1200 {
		_, err := world.Spawn(testgame.KindRocket)
		must(t, err)
	}
	var now, said atomic.Int64
	bodies := ecs.NewQuery[struct{ Body []testgame.Body }](world)
	world.AddSystem("scatter", func(tick ecs.Tick) {
		for table := range bodies.Tables() {
			for i := range table.Body {
				table.Body[i].Position = mgl32.Vec3{world.Rand().Float32(), world.Rand().Float32(), world.Rand().Float32()}.Mul(1e4)
			}
		}
		now.Store(int64(tick.Now))
		if server, _ := ecs.Service[*netsync.Server](world); tick.Number%10 == 0 && len(server.Peers()) > 0 {
			testgame.EmitChat(world, ecs.None, testgame.Chat{Text: strings.Repeat("x", 100)})
			said.Add(1)
		}
	})
	server, err := netsync.NewServer(world, netsync.ServerConfig{})
	must(t, err)
	client, heard := network.runServer(server).join(network.host("198.51.100.1", link), netsync.ClientConfig{}), int64(0)
	netsync.OnEvent(client, func(ecs.Entity, testgame.Chat) { heard++ })

	play(t, client, 20*time.Second, nil)
	before := client.Stats().Received
	var ages []ecs.Duration
	play(t, client, 20*time.Second, func() { ages = append(ages, ecs.Time(now.Load()).Sub(client.Now())) })
	slices.Sort(ages)
	median, perSecond := ages[len(ages)/2], int(client.Stats().Received-before)/20
	t.Logf("the view is %v old, and at worst %v; %d B/s; %d of %d", median, ages[len(ages)-1], perSecond, heard, said.Load())

	oldest := 700 * ecs.Millisecond
	if link.bandwidth <= 5_000 { // where one full packet takes a quarter of a second
		oldest = 900 * ecs.Millisecond
	}
	// QUIC's own congestion control allows about 60 kB/s at 5% loss.
	if median > oldest || said.Load()-heard > 2 || perSecond < min(link.bandwidth, 60_000)/3 {
		t.Fail()
	}
}
