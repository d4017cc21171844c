package lens

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestRelativesKeepToTheView(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	rock, _ := w.Spawn(hamlet.KindRock)
	bag, _ := w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: rock}))
	pouch, _ := w.Spawn(hamlet.KindItem)
	_, _ = w.Spawn(hamlet.KindGuard, ecs.With(hamlet.Aim{At: bag, Fears: bag}))
	hidden, _ := w.Spawn(hamlet.KindGuard, ecs.With(hamlet.Aim{At: bag}))
	netsync.SetRule(w, hidden, netsync.Rule{Interest: netsync.OwnerOnly})
	l := New(w)
	set(t, l, pouch, "Held.by", bag.String())
	check := func(v View, want ...string) {
		t.Helper()
		var got []string
		for _, group := range v.Detail(bag).Relatives {
			got = append(got, fmt.Sprint(group.Role, " ", group.Field, " ", group.Entities))
		}
		if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	check(l.As(nil), "parent Held.by [{#2.1 Rock }]", "children Held.by [{#4.1 Item }]",
		"linked from Aim.at [{#5.1 Guard } {#6.1 Guard }]", "linked from Aim.fears [{#5.1 Guard }]")

	marks := map[string]string{}
	for _, c := range l.As(nil).Detail(hidden).Components {
		for _, value := range c.Values {
			marks[value.Path] = fmt.Sprint(value.Relation, " ", value.Unsaved)
		}
	}
	for path, want := range map[string]string{"Aim.at": "link false", "Aim.hint": " false", "Memory.mood": " true", "Route.goal": " true"} {
		if marks[path] != want {
			t.Errorf("the relation of %s, and whether it is unsaved: got %q, want %q", path, marks[path], want)
		}
	}

	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	player := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	g.Settle()
	check(l.As(player.Peer()), "parent Held.by [{#2.1 Rock }]", "children Held.by [{#4.1 Item }]", "linked from Aim.at [{#5.1 Guard }]")
}
