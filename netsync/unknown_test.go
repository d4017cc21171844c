package netsync_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// A save that has lost an enum's value leaves one with no name.
func TestAnUnnamedValueReachesClientsUnnamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "schema.yaml")
	err := os.WriteFile(path, []byte(`package: game
enums: {Ore: [Wood, Iron]}
components: {Vein: {state: {ore: {type: Ore, replicate: all}, layers: {type: array, of: Ore, length: 2, replicate: all}}}}
entities: {Rock: {interest: always, components: [Vein]}}
events: {Mined: {fields: [{name: ore, type: Ore}, {name: layers, type: array, of: Ore, length: 2}]}}`), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	schema, err := dynamic.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	w := ecs.NewWorld(schema)
	rock, _ := w.Spawn(w.Kinds()[0])
	if err := dynamic.Set(w, rock, "Vein", dynamic.Values{"ore": model.Unknown, "layers": []int{1, model.Unknown}}); err != nil {
		t.Fatal(err)
	}
	game := nettest.NewGame(t, w, netsync.ServerConfig{})
	player := game.Connect(netsync.ClientConfig{}, nettest.Conditions{})
	var seen ecs.Entity
	player.OnEnter(func(e ecs.Entity) { seen = e })
	game.Run(time.Second)
	if vein, _ := dynamic.Get(player.World(), seen, "Vein"); fmt.Sprint(vein) != "map[layers:[Iron 65535] ore:65535]" {
		t.Errorf("the client has %v", vein)
	}

	words := []uint64{model.Unknown, model.Unknown<<16 | 1}
	event := layout.New(w).Events[0]
	if sent := event.Restore(nil, event.Limit(nil, words), layout.SameHandle); fmt.Sprint(sent) != fmt.Sprint(words) {
		t.Errorf("an event's %#x is sent as %#x", words, sent)
	}
}
