package inspect_test

import (
	"fmt"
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

func TestItShowsWhatAMirrorGainsFromAServerOfAnotherVersion(t *testing.T) {
	path := filepath.Join(t.TempDir(), "schema.yaml")
	write(t, path, `package: winter
components: {Frost: {state: {chill: {type: int, default: 7654, replicate: all}}}}
entities: {Snowman: {components: {Frost: , Body: }}}`)
	schema, err := dynamic.Load(path, testgame.Schema)
	must(t, err)
	w := ecs.NewWorld(schema)
	kind, _ := w.KindNamed("Snowman")
	snowman := spawn(t, w, kind, 0, 0)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	p := g.ConnectWith(testgame.Schema, netsync.ClientConfig{}, nettest.Conditions{})
	m := &match{t: t, w: p.World(), Game: g}
	m.inspector = newInspector(t, g.Loop, m.w, inspect.Config{})
	g.Settle()

	m.post("scene", `{}`)
	shown := m.post("frame", fmt.Sprintf(`{"world": %d, "selected": "%v"}`, m.frame(`{}`).World, p.Mirrored(snowman))).Body.String()
	for _, want := range []string{"Snowman", "Frost", `"7654"`} {
		equal(t, want+" is shown", strings.Contains(shown, want), true)
	}
}
