package netsync_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// timedVersion is a server with one client, and what they have taken.
type timedVersion struct {
	server       *netsync.Server
	client       *netsync.Client
	network      *nettest.Network
	tick, update time.Duration
}

func newTimedVersion(b *testing.B, schema *ecs.Schema) *timedVersion {
	w := ecs.NewWorld(after.Schema)
	for range 1000 {
		spawnKind(b, w, after.KindPlayer)
	}
	players := ecs.NewQuery[struct {
		Body   []after.Body
		Health []after.Health
	}](w)
	w.AddSystem("change", func(ecs.Tick) {
		for table := range players.Tables() {
			for i := range table.Body {
				table.Body[i].Position[0] += 0.1
				table.Health[i].Left = int32(w.Rand().IntN(100))
			}
		}
	})
	server, err := netsync.NewServer(w, netsync.ServerConfig{Budget: 1 << 20})
	check(b, err)
	v := &timedVersion{server: server, network: nettest.NewNetwork(1)}
	link := v.network.Connect(perfect)
	v.client, err = netsync.NewClient(schema, link.ClientEnd, netsync.ClientConfig{})
	check(b, err)
	server.Accept(link.ServerEnd)
	return v
}

func (v *timedVersion) run() {
	start := time.Now()
	v.server.Step()
	stepped := time.Now()
	for range 6 {
		v.network.Advance(tick / 6)
		v.client.Update(v.network.Now())
	}
	v.tick += stepped.Sub(start)
	v.update += time.Since(stepped)
}

// BenchmarkAnotherVersion gives each side's time with a client of another version, over that with one of the same.
func BenchmarkAnotherVersion(b *testing.B) {
	b.Run("every component differs", func(b *testing.B) { compareVersions(b, before.Schema) })
	b.Run("one is added", func(b *testing.B) {
		path := filepath.Join(b.TempDir(), "schema.yaml")
		check(b, os.WriteFile(path, []byte("package: later\ncomponents: {Glow: {replicate: all}}"), 0o600))
		later, err := dynamic.Load(path, after.Schema)
		check(b, err)
		compareVersions(b, later)
	})
}

func compareVersions(b *testing.B, schema *ecs.Schema) {
	same, other := newTimedVersion(b, after.Schema), newTimedVersion(b, schema)
	for b.Loop() {
		same.run()
		other.run()
	}
	check(b, other.client.Err())
	b.ReportMetric(float64(other.tick)/float64(same.tick), "server-ratio")
	b.ReportMetric(float64(other.update)/float64(same.update), "client-ratio")
	b.ReportMetric(float64(other.client.Stats().Received)/float64(same.client.Stats().Received), "bytes-ratio")
}
