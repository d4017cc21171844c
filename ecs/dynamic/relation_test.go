package dynamic_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
)

func TestRelationsNeedNoGoType(t *testing.T) {
	w := ecs.NewWorld(load(t, "../../internal/hamlet/schema.yaml"))
	rock := spawn(t, w, "Rock")
	rope := spawn(t, w, "Rope", with(t, w, "Tied", dynamic.Values{"to": rock}))
	guard := spawn(t, w, "Guard")
	must(t, dynamic.Set(w, guard, "Aim", dynamic.Values{"fears": rope}))
	fears, err := dynamic.Relation(w, "Aim", "fears")
	must(t, err)
	equal(t, "children", fmt.Sprint(slices.Collect(w.Children(rock))), fmt.Sprint([]ecs.Entity{rope}))
	equal(t, "links", fmt.Sprint(slices.Collect(fears.Referrers(rope))), fmt.Sprint([]ecs.Entity{guard}))
	w.Despawn(rock)
	w.Step()
	equal(t, "living", w.Len(), 1)

	for names, want := range map[[2]string]string{
		{"Aim", "hint"}: "dynamic: the schema gives hamlet.Aim.hint no relation",
		{"Aim", "to"}:   "dynamic: hamlet.Aim has no field to",
		{"Aims", "at"}:  "dynamic: the schema has no component Aims",
	} {
		_, err := dynamic.Relation(w, names[0], names[1])
		equal(t, "the error", fmt.Sprint(err), want)
	}
}
