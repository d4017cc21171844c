package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
	after "github.com/chitin-ecs/chitin/ecs/save/internal/after"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
)

func TestAHookDealsWithEveryLoss(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	ghost, stray := spawn(t, old, before.KindGhost), spawn(t, old, before.KindGhost)
	wall, box, gate := spawn(t, old, before.KindWall), spawn(t, old, before.KindCrate), spawn(t, old, before.KindGate)
	before.ClockRing.Once(old, spawn(t, old, before.KindTower), ecs.Hour)
	*ecs.Get[before.Life](old, ghost) = before.Life{MaxHealth: 100, Lost: 5, Friend: box}
	*ecs.Get[before.Bag](old, box) = before.Bag{Mood: before.MoodBored, Coins: 7, Spare: 2}

	w := ecs.NewWorld(after.Schema)
	var seen after.Temper
	ecs.OnAdd(w, func(_ ecs.Entity, bag *after.Bag) { seen = bag.Mood })
	var spares int64
	must(t, saved(t, old).Load(w, save.Migrate(nil), save.Migrate(func(m *save.Migrant) error {
		switch m.Kind() {
		case "Ghost":
			if m.Old("Life.friend").Entity() == ecs.None {
				m.Despawn()
			} else {
				m.Become(after.KindTurret)
			}
		case "Crate":
			spares += m.Take("game.Bag.spare").Int()
			if m.Old("Bag.mood").Name() == "Bored" {
				m.Set(after.BagValues{Mood: ecs.Some(after.TemperHappy)}.Apply, after.ArmourValues{Plates: ecs.Some[int32](8)}.Apply)
			}
		case "Wall":
			m.Set(ecs.With(after.Paint{}))
		case "Gate":
			m.Take("Rust")
			m.Set(after.LockValues{Code: ecs.Some[int32](1234)}.Apply)
		case "Tower":
			m.Take("Clock.Ring")
		}
		if m.IsResources() {
			m.Set(after.WeatherValues{Wind: ecs.Some(float32(spares))}.Apply)
		}
		return nil
	})))
	equal(t, "the ghost's kind", w.KindOf(ghost), after.KindTurret)
	equal(t, "its health", *ecs.Get[after.Health](w, ghost), after.Health{Most: 150, Lost: 5, Friend: box})
	equal(t, "the stray is alive", w.Alive(stray), false)
	equal(t, "the mood that OnAdd sees", seen, after.TemperHappy)
	equal(t, "what was not set", ecs.Get[after.Bag](w, box).Coins, 7)
	equal(t, "a gained component", *ecs.Get[after.Armour](w, box), after.Armour{Plates: 8, Fitted: true})
	equal(t, "a kept one", ecs.Has[after.Paint](w, wall), true)
	equal(t, "an open parameter", ecs.Get[after.Lock](w, gate).Code, 1234)
	equal(t, "a sum over the entities", ecs.Resource[after.Weather](w).Wind, 2)
	must(t, saved(t, w).Load(ecs.NewWorld(after.Schema)))
}

func TestWhatAHookLeavesIsStillALoss(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	first := spawn(t, old, before.KindCrate, ecs.With(before.Bag{Mood: before.MoodBored}))
	spawn(t, old, before.KindCrate, ecs.With(before.Bag{Mood: before.MoodBored}))
	spawn(t, old, before.KindGhost)
	losses, _ := errors.AsType[save.Losses](saved(t, old).Load(ecs.NewWorld(after.Schema), save.Migrate(func(m *save.Migrant) error {
		m.Take("Ghost")
		m.Take("Bag.spar")
		if m.Entity() == first && m.Old("Bag.spare").Int() == 0 {
			m.Set(after.BagValues{Mood: ecs.Some(after.TemperCalm)}.Apply)
		}
		return nil
	})))
	equal(t, "losses", fmt.Sprint([]save.Loss(losses)), "[game.Bag.mood: the value Bored is gone (1 in the save) "+
		"game.Bag.spare: the field is gone (2 in the save) game.Ghost: the kind is gone, and its entities with it (1 in the save)]")
}

func TestAFailedHookLeavesTheWorld(t *testing.T) {
	s, w := readGolden(t), ecs.NewWorld(after.Schema)
	spawn(t, w, after.KindBox)
	untouched := marshal(t, w)
	for want, hook := range map[string]func(*save.Migrant){
		"Crate #2.1: the saved entity has no field Bag.coin": func(m *save.Migrant) { m.Old("Bag.coin").Int() },
		"has the type enum in the save, which Int does not":  func(m *save.Migrant) { m.Old("Bag.mood").Int() },
		"today's schema has no kind 5":                       func(m *save.Migrant) { m.Become(5) },
		"is not in the schema":                               func(m *save.Migrant) { m.Set(ecs.With(trail{})) },
		"Bag.label exceeds its capacity":                     func(m *save.Migrant) { m.Set(after.BagValues{Label: ecs.Some(strings.Repeat("x", 21))}.Apply) },
		"Weather is a resource":                              func(m *save.Migrant) { m.Set(after.WeatherValues{Wind: ecs.Some[float32](1)}.Apply) },
		"has no field Bag.gems":                              func(m *save.Migrant) { m.Set(func(*ecs.Draft) { m.Old("Bag.gems").Int() }) },
		"has no field Life.lost":                             func(m *save.Migrant) { m.Other(ecs.None).Old("Life.lost").Int() },
		"the resources: refused":                             func(m *save.Migrant) { m.Set(after.HealthValues{Lost: ecs.Some[float32](1)}.Apply) },
	} {
		_, err := s.LoadWithLosses(w, save.Migrate(func(m *save.Migrant) error {
			if m.IsResources() {
				return errors.New("refused")
			}
			if m.Has("Bag") {
				hook(m)
			}
			return nil
		}))
		if err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(marshal(t, w), untouched) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTheResourcesGetNoComponent(t *testing.T) {
	_, err := readGolden(t).LoadWithLosses(ecs.NewWorld(after.Schema), save.Migrate(func(m *save.Migrant) error {
		m.Set(ecs.With(after.Paint{}))
		return nil
	}))
	equal(t, "error", fmt.Sprint(err), "cannot load the save: migrating the resources: they cannot have the component game.Paint")
}

func TestAHookThatDoesNothingChangesNothing(t *testing.T) {
	old := busyWorld(t, ecs.Seed(3))
	step(old, 100)
	w := busyWorld(t)
	must(t, saved(t, old).Load(w, save.Migrate(func(m *save.Migrant) error {
		m.Set(func(*ecs.Draft) {})
		return nil
	})))
	equal(t, "hash", w.Hash(), old.Hash())
}

func TestAHookReadsEveryType(t *testing.T) {
	old := worldOf(t, `
enums: {Ore: [Wood, Stone]}
flags: {Perks: [Fast, Quiet]}
structs: {Stack: {ore: Ore, count: uint8}}
components:
  All: {state: {b: bool, i: int8, f: angle, d: duration, t: time, v2: vec2, v3: vec3, q: quat, k: kind, p: Perks, one: Stack,
    s: {type: string, capacity: 12}, many: {type: array, of: Stack, length: 2}, cache: {type: int, save: false}}}
entities: {Thing: {components: [All]}}`)
	turn := mgl32.Quat{W: 0.5, V: mgl32.Vec3{0.5, -0.5, 0.5}}
	must(t, dynamic.Set(old, spawn(t, old, old.Kinds()[0]), "All", dynamic.Values{
		"b": true, "i": -3, "f": 1.5, "d": ecs.Second, "t": ecs.Time(20), "v2": mgl32.Vec2{1, 2}, "v3": mgl32.Vec3{3, 4, 5}, "q": turn, "k": "Thing",
		"p": []string{"Quiet"}, "one": dynamic.Values{"count": 4}, "s": "größer als", "many": []dynamic.Values{{}, {"ore": "Stone"}},
	}))
	s, got := saved(t, old), ""
	must(t, s.Load(old, save.Migrate(func(m *save.Migrant) error {
		f := func(name string) save.Value { return m.Old("All." + name) }
		got = fmt.Sprintln(f("b").Bool(), f("i").Int(), f("f").Float(), f("d").Duration(), f("t").Time(), f("v2").Vec2(), f("v3").Vec3(), f("q").Quat() == turn,
			f("k").Name(), f("p").Flags(), f("one.count").Int(), f("s").Text(), f("many").Items()[1].Field("ore").Name(), f("i").Type(), m.Has("All.cache"))
		return nil
	})))
	equal(t, "values", got, "true -3 1.5 1s 20ms [1 2] [3 4 5] true Thing [Quiet] 4 größer als Stone int8 false\n")
	for name, want := range map[string]bool{"All": true, "game.All.b": true, "Ore.Stone": true, "Thing": true, "All.x": false, "Ore.Iron": false, "Al": false} {
		equal(t, "declares "+name, s.Declares(name), want)
	}
}

func TestAHookMovesChildrenAndFillsNewResources(t *testing.T) {
	const held = "components: {Held: {state: {by: {type: entity, relation: parent}}}"
	old := worldOf(t, held+", Purse: {state: {coins: int}}}\nentities: {Player: {components: [Purse]}, Bag: {components: [Held]}, Gem: {components: [Held]}}")
	with := func(w *ecs.World, component string, values dynamic.Values) ecs.Init {
		init, err := dynamic.With(w, component, values)
		must(t, err)
		return init
	}
	player := spawn(t, old, old.Kinds()[0], with(old, "Purse", dynamic.Values{"coins": 5}))
	bag := spawn(t, old, old.Kinds()[1], with(old, "Held", dynamic.Values{"by": player}))
	moved := spawn(t, old, old.Kinds()[2], with(old, "Held", dynamic.Values{"by": bag}))
	spawn(t, old, old.Kinds()[2], with(old, "Held", dynamic.Values{"by": bag}))

	w := worldOf(t, held+"}\nresources: {Bank: {state: {coins: int}}}\nentities: {Player: , Gem: {components: [Held]}}")
	var coins int64
	losses, err := saved(t, old).LoadWithLosses(w, save.Migrate(func(m *save.Migrant) error {
		switch {
		case m.IsResources():
			bank, err := dynamic.WithResource(w, "Bank", dynamic.Values{"coins": coins})
			must(t, err)
			m.Set(bank)
		case m.Has("Purse"):
			coins += m.Take("Purse.coins").Int()
		case m.Kind() == "Bag":
			m.Despawn()
		case m.Entity() == moved:
			m.Set(with(w, "Held", dynamic.Values{"by": player}))
		}
		return nil
	}))
	must(t, err)
	equal(t, "losses", fmt.Sprint(losses), "[game.Gem: the entity goes with its parent (1 in the save)]")
	equal(t, "the moved gem", describe(w, moved, "Held"), fmt.Sprintf("Held[by:%v]", player))
	equal(t, "the bank", describe(w, w.Resources(), "Bank"), "Bank[coins:5]")
}

func TestAHookMigratesOneEntity(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	spawn(t, old, before.KindWall)
	ghost := spawn(t, old, before.KindGhost)
	*ecs.Get[before.Life](old, ghost) = before.Life{Lost: 5, Friend: ghost}
	data, err := save.MarshalEntity(old, ghost)
	must(t, err)
	stored, err := save.ParseEntity(data)
	must(t, err)

	w := ecs.NewWorld(after.Schema)
	for range 5 {
		spawn(t, w, after.KindWall)
	}
	e, err := stored.Spawn(w, save.Migrate(func(m *save.Migrant) error {
		m.Become(after.KindWall)
		m.Set(after.HealthValues{Friend: ecs.Some(m.Old("Life.friend").Entity()), Lost: ecs.Some(float32(m.Old("Life.lost").Int() * 2))}.Apply)
		return nil
	}))
	must(t, err)
	equal(t, "kind", w.KindOf(e), after.KindWall)
	equal(t, "health", *ecs.Get[after.Health](w, e), after.Health{Lost: 10, Friend: e})
}

func TestAHookReadsOtherEntitiesAndEditsAList(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	box, ghost := spawn(t, old, before.KindCrate), spawn(t, old, before.KindGhost)
	ecs.Get[before.Life](old, box).Friend = ghost
	ecs.Get[before.Life](old, ghost).Lost = 7
	ecs.Get[before.Bag](old, box).Slots.Set([]before.Slot{{Item: before.KindTower, Count: 2}, {Item: before.KindGhost, Count: 3}})
	ecs.Resource[before.Match](old).Round = 10

	w := ecs.NewWorld(after.Schema)
	must(t, saved(t, old).Load(w, save.Migrate(func(m *save.Migrant) error {
		if m.Kind() == "Ghost" {
			m.Despawn()
		}
		if !m.Has("Bag") {
			return nil
		}
		friend := m.Other(m.Old("Life.friend").Entity())
		equal(t, "the friend", friend.Kind(), "Ghost")
		equal(t, "the friend's friend is saved", m.Other(friend.Old("Life.friend").Entity()).Has("Life"), false)
		coins := friend.Old("Life.lost").Int()*m.Resources().Old("Match.round").Int() + m.Take("Bag.spare").Int()
		m.Set(after.BagValues{Coins: ecs.Some(uint8(coins))}.Apply)
		for i, slot := range m.Old("Bag.slots").Items() {
			if slot.Field("item").Name() == "Ghost" {
				m.Take("Bag.slots.item")
				m.Set(func(d *ecs.Draft) { ecs.Edit[after.Bag](d).Slots.Items()[i].Item = after.KindWall })
			}
		}
		return nil
	})))
	bag := ecs.Get[after.Bag](w, box)
	equal(t, "coins", bag.Coins, 70)
	equal(t, "the first slot", bag.Slots.Items()[0], after.Slot{Wear: 0.5, Amount: 2, Item: after.KindTurret, Tilt: mgl32.QuatIdent()})
	equal(t, "the second", bag.Slots.Items()[1], after.Slot{Wear: 0.5, Amount: 3, Item: after.KindWall, Tilt: mgl32.QuatIdent()})
}

func TestTakeCoversOnlyTheComponentThatItReads(t *testing.T) {
	old := ecs.NewWorld(schemaOf(t, "package: mod\ncomponents: {Bag: {state: {spare: int}}}", before.Schema))
	own, err := dynamic.With(old, "Bag", dynamic.Values{"spare": 5})
	must(t, err)
	spawn(t, old, before.KindCrate, own)
	w := ecs.NewWorld(schemaOf(t, "package: mod\ncomponents: {Bag: }", after.Schema))
	losses, err := saved(t, old).LoadWithLosses(w, save.Migrate(func(m *save.Migrant) error {
		if m.Has("Bag") {
			equal(t, "the spare", m.Take("Bag.spare").Int(), 5)
		}
		return nil
	}))
	must(t, err)
	equal(t, "losses", lostNames(losses), "Bag.spare")
}

func TestAHookTakesATunedValueInAWorldWithNoResources(t *testing.T) {
	const rock = "\ncomponents: {Vein: {parameters: {ore: {type: Ore, default: Iron}}}}"
	old := worldOf(t, "enums: {Ore: [Wood, Stone, Iron]}"+rock)
	tune(t, old, 2, 1)
	w := worldOf(t, "enums: {Ore: [Wood, Iron]}"+rock)
	equal(t, "it is a loss", saved(t, old).Load(w) != nil, true)
	must(t, saved(t, old).Load(w, save.Migrate(func(m *save.Migrant) error {
		m.Take("Vein.ore")
		return nil
	})))
}
