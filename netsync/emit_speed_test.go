package netsync_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
)

// An event to four clients should cost the same however many others there are.
func BenchmarkEmitToFour(b *testing.B) {
	for _, clients := range []int{4, 1000} {
		c := newCampsite(b, netsync.ServerConfig{MaxClients: clients})
		for range clients {
			c.Connect(watching, perfect).FrameRate = 10
		}
		c.Run(time.Second)
		party, chest := c.Server.Group("party"), c.spawn(camp.KindVault)
		for _, p := range c.Server.Peers()[:4] {
			party.Add(p)
		}
		party.Subscribe(chest)
		measure := func(name string, emit func()) {
			b.Run(fmt.Sprint(name, " among ", clients), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					emit()
					if i%1000 == 999 {
						b.StopTimer()
						c.Tick()
						b.StartTimer()
					}
				}
			})
		}
		measure("a group", func() { netsync.EmitTo(party, ecs.None, camp.Pinged{}) })
		measure("subscribers", func() { camp.EmitLooted(c.w, chest, camp.Looted{}) })
	}
}
