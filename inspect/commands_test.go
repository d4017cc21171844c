package inspect_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// The client's schema has no limit, which need not be the same on both sides.
func TestTheClientsTableCountsCommandsPastTheirLimit(t *testing.T) {
	source, err := os.ReadFile("../internal/testgame/schema.yaml")
	must(t, err)
	_, say, _ := strings.Cut(string(source), "\n  Say: ")
	say, _, _ = strings.Cut(say, "\n")
	limited := strings.Replace(string(source), say, "{limit: {count: 2, per: 1h}, fields: "+say+"}", 1)
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(t, os.WriteFile(path, []byte("package: testgame\n"+limited), 0o600))
	schema, err := dynamic.Load(path)
	must(t, err)

	m := &match{t: t, w: ecs.NewWorld(schema)}
	m.Game = nettest.NewGame(t, m.w, netsync.ServerConfig{Log: slog.New(slog.DiscardHandler)})
	m.inspector = newInspector(t, m.Loop, m.w, inspect.Config{})
	serverEnd, clientEnd := netsync.Pipe(netsync.Key{})
	m.Server.Accept(serverEnd)
	client, err := netsync.NewClient(testgame.Schema, clientEnd, netsync.ClientConfig{})
	must(t, err)
	client.OnRefused(func(*netsync.CommandError) {})
	for range 5 {
		must(t, netsync.Send(client, testgame.Say{}))
	}
	for range 4 {
		m.Tick()
		client.Update(m.Network.Now())
	}
	equal(t, "in the table", m.frame(`{"tab": "clients"}`).Clients[0].Limited, 3)
	equal(t, "on the client", client.Stats().LimitedCommands, 3)
}
