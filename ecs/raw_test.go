package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func idOf[T any](w *ecs.World) int {
	id, _ := ecs.ComponentID[T](w)
	return id
}

func TestDescriptionsOfComponentsAndKinds(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	infos := w.Raw().Model().Components
	equal(t, "Marker", infos[idOf[game.Marker](w)].Replicate, model.Some(model.Everyone))
	equal(t, "Badge", infos[idOf[game.Badge](w)].Replicate, model.Some(model.Teammates))
	equal(t, "Cursed", infos[idOf[game.Cursed](w)].Replicate, model.Some(model.Nobody))
	equal(t, "Traitor", infos[idOf[game.Traitor](w)].Replicate, model.Opt[model.Audience]{})
	for _, kind := range w.Raw().Kinds() {
		equal(t, kind.Name+" extends", kind.Extends, map[ecs.Kind]ecs.Kind{game.KindBigTower: game.KindTower}[kind.Kind])
	}

	w = ecs.NewWorld(gensupport.Package{Name: "test", Components: []gensupport.AnyComponent{
		gensupport.Component[position]{Name: "Position"},
		gensupport.Component[velocity]{Name: "Velocity", Requires: []gensupport.Use{{Component: "test.Position"}}},
		gensupport.Component[frozen]{Name: "Frozen", Requires: []gensupport.Use{{Component: "test.Velocity"}}},
	}}.Schema())
	for id, want := range []string{"[]", "[0]", "[0 1]"} {
		equal(t, fmt.Sprint("what ", id, " requires"), fmt.Sprint(w.Raw().Model().Components[id].Requires), want)
	}
}

func TestShapeTemplateIsWhatPlaceGives(t *testing.T) {
	w := ecs.NewWorld(game.Schema, ecs.Mirror())
	raw := w.Raw()
	values := raw.Values()
	for i := range values {
		values[i] ^= 1
	}
	must(t, raw.SetValues(values))
	health, shield, gun := idOf[game.Health](w), idOf[game.Shield](w), idOf[game.Gun](w)
	packed := func(e ecs.Entity, id int) []uint64 {
		words := make([]uint64, raw.Model().Components[id].Words)
		raw.Pack(e, id, words)
		return words
	}
	for _, kind := range append(w.Kinds(), ecs.NoKind) {
		for _, set := range [][]int{{health}, {health, shield}, {health, gun}, {shield}} {
			size := ecs.LongestIndex(w)
			template := raw.ShapeTemplate(kind, set, set[0])
			equal(t, "the size of the world's indexes", ecs.LongestIndex(w), size)
			e, err := raw.Place(ecs.None, kind, set)
			must(t, err)
			equal(t, fmt.Sprint(w.KindName(kind), set), fmt.Sprint(template), fmt.Sprint(packed(e, set[0])))
		}
	}
	match := idOf[game.Match](w)
	equal(t, "a resource", slices.Equal(raw.ShapeTemplate(ecs.NoKind, []int{match}, match), raw.Template(ecs.NoKind, match)), true)
}

func TestLatestFindsWhatWaitsToBeCreatedOrRemoved(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	old := spawn(t, w, game.KindCrate)
	var first ecs.Entity
	w.Batch(func() {
		first = spawn(t, w, game.KindCrate, ecs.With(game.Side{Team: 2}))
		second := spawn(t, w, game.KindBigTower)
		equal(t, "an init's value", ecs.Latest[game.Side](w, first).Team, 2)
		equal(t, "a kind's value", ecs.Latest[game.Health](w, second).MaxHealth, 400)
		equal(t, "a tag", ecs.Latest[game.Marker](w, second) != nil, true)
		equal(t, "a component that it lacks", ecs.Latest[game.Gun](w, first), nil)
		equal(t, "an unknown type", ecs.Latest[position](w, first), nil)
		w.Despawn(second)
		w.Despawn(old)
		equal(t, "one that will never be created", ecs.Latest[game.Health](w, second).MaxHealth, 400)
		equal(t, "a despawned entity", ecs.Latest[game.Health](w, old).MaxHealth, 30)
		kind, _ := w.Raw().LatestKind(old)
		equal(t, "its kind", kind, game.KindCrate)
	})
	equal(t, "once it is created", ecs.Latest[game.Side](w, first).Team, 2)
	spawn(t, w, game.KindCrate)
	equal(t, "once it is removed", ecs.Latest[game.Health](w, old), nil)
}

func TestARuleLastsAsLongAsItsEntity(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	raw, rule := w.Raw(), ecs.EntityRule{Interest: 8, Priority: 2, Filtered: true, Filter: "a filter"}
	has := func(e ecs.Entity) bool {
		got, ok := raw.Rule(e)
		return ok && got == rule
	}
	var staged, unborn ecs.Entity
	w.Batch(func() {
		staged = spawn(t, w, game.KindCrate)
		unborn = spawn(t, w, game.KindCrate)
		raw.SetRule(staged, rule)
		raw.SetRule(unborn, rule)
		w.Despawn(unborn)
	})
	equal(t, "one that was never made", has(unborn), false)
	must(t, w.Become(staged, game.KindTower))
	equal(t, "after a change of kind", has(staged), true)

	other := spawn(t, w, game.KindCrate)
	hash := w.Hash()
	raw.SetRule(other, rule)
	equal(t, "the hash", w.Hash(), hash)

	stop := raw.Observe(ecs.Observer{Changed: func(e ecs.Entity) { equal(t, "as it is removed", has(e), true) }})
	w.Despawn(staged)
	stop()
	raw.SetRule(staged, rule)
	equal(t, "once it is gone", has(staged), false)
	equal(t, "the next with its index", has(spawn(t, w, game.KindCrate)), false)
}

func TestPopulateRunsHooksOnceValuesAreThere(t *testing.T) {
	w := ecs.NewWorld(game.Schema, ecs.Mirror())
	kept := spawn(t, w, game.KindRocket)
	var log []string
	ecs.OnAdd(w, func(e ecs.Entity, s *game.Side) {
		log = append(log, fmt.Sprint("add ", s.Team))
		must(t, ecs.Add[game.Marker](w, e))
	})
	ecs.OnAdd(w, func(ecs.Entity, *game.Marker) { log = append(log, "mark") })
	ecs.OnRemove(w, func(_ ecs.Entity, s *game.Side) { log = append(log, fmt.Sprint("remove ", s.Team)) })
	give := func(e ecs.Entity, team uint8) ecs.Entity {
		must(t, ecs.Add[game.Side](w, e))
		ecs.Get[game.Side](w, e).Team = team
		return e
	}
	w.Raw().Populate(func() {
		w.Despawn(give(spawn(t, w, game.KindRocket), 1))
		give(spawn(t, w, game.KindChest), 2)
		must(t, ecs.Remove[game.Side](w, give(kept, 3)))
		w.Raw().Populate(func() { give(kept, 4) })
		equal(t, "hooks during fill", len(log), 0)
	})
	equal(t, "hooks", fmt.Sprint(log), "[add 2 add 4 mark mark]")
	log = nil
	w.Despawn(kept)
	spawn(t, w, game.KindChest)
	equal(t, "hooks afterwards", fmt.Sprint(log), "[remove 4 add 0 mark]")
}
