package lens

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestASubscribersViewHasItsFieldsAndComponentsAndNotTheTeams(t *testing.T) {
	const source = `
package: vault
components:
  Chest: {state: {mark: {type: int, replicate: team}, gold: {type: int, replicate: subscribers}}}
  Trapped: {replicate: subscribers}
entities:
  Box: {components: [Chest]}
`
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(os.WriteFile(path, []byte(source), 0o600))
	schema, err := dynamic.Load(path)
	must(err)
	w := ecs.NewWorld(schema)
	kind, _ := w.KindNamed("Box")
	box, err := w.Spawn(kind)
	must(err)
	must(dynamic.Add(w, box, "Trapped", nil))
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	peer := g.Join(netsync.ClientConfig{}, nettest.Conditions{}).Peer()

	for _, want := range []string{"1 []", "2 [Chest.gold]"} {
		g.Settle()
		detail := New(w).As(peer).Detail(box)
		if got := fmt.Sprint(len(detail.Components), slices.Sorted(maps.Keys(texts(detail)))); got != want {
			t.Errorf("its components and fields are %s, want %s", got, want)
		}
		peer.Subscribe(box)
	}
	if got := New(w).As(nil).Detail(box).Components[0].Values[1].Audience; got != "subscribers" {
		t.Errorf("the audience reads %q", got)
	}
}
