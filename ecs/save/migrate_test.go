package save_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	after "github.com/chitin-ecs/chitin/ecs/save/internal/after"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// The file has a crate and two towers, saved at tick 7 with the note below.
const (
	goldenFile = "testdata/format1.save"

	crate, tower, ownTower ecs.Entity = 1<<32 | 2, 1<<32 | 3, 2<<32 | 4
)

func readGolden(t testing.TB) *save.Save {
	t.Helper()
	s, err := save.ReadFile(goldenFile)
	must(t, err)
	equal(t, "note", string(s.Note()), `{"map":"station","seed":7}`)
	return s
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	w := ecs.NewWorld(before.Schema)
	must(t, readGolden(t).Load(w))
	equal(t, "entities, tick and rate", [3]int{w.Len(), int(w.Tick()), w.Rate()}, [3]int{3, 7, 20})
	equal(t, "match", *ecs.Resource[before.Match](w), before.Match{Round: 4, Leader: tower})
	equal(t, "life", *ecs.Get[before.Life](w, crate), before.Life{MaxHealth: 30, Lost: -12, Friend: ownTower})
	equal(t, "label", ecs.Get[before.Bag](w, crate).Label.String(), "größe")
	due, _ := before.ClockTick.Due(w, tower)
	equal(t, "the thinker is due at", due, 500)
	equal(t, "next handle", spawn(t, w, before.KindWall), 2<<32|5)
	equal(t, "next random number", w.Rand().Uint64(), ecs.NewWorld(nil, ecs.Seed(7)).Rand().Uint64())
}

func TestASaveOutlivesItsSchema(t *testing.T) {
	w := ecs.NewWorld(after.Schema)
	losses, err := readGolden(t).LoadWithLosses(w)
	must(t, err)
	if want := []save.Loss{{What: "game.Bag.spare", Why: "the field is gone", Count: 1}}; !slices.Equal(losses, want) {
		t.Errorf("lost %v", losses)
	}
	equal(t, "renamed kinds", [2]ecs.Kind{w.KindOf(crate), w.KindOf(tower)}, [2]ecs.Kind{after.KindBox, after.KindTurret})
	equal(t, "renamed, reordered and widened", *ecs.Get[after.Health](w, crate), after.Health{Most: 30, Lost: -12, Friend: ownTower})
	equal(t, "bag", *ecs.Get[after.Bag](w, crate), after.Bag{
		Coins: 200, At: mgl32.Vec3{1, 2, 0}, Label: ecs.StringOf[[20]byte]("größe"), Locked: true,
		Perks: after.PerksSilent | after.PerksFast, Mood: after.TemperFurious,
		Slots: ecs.ListOf[[5]after.Slot](after.Slot{Wear: 0.5, Amount: 9, Item: after.KindTurret, Tilt: mgl32.QuatIdent()}),
	})
	equal(t, "a value that follows its kind", ecs.Get[after.Health](w, tower).Most, 150)
	equal(t, "an entity's own value", ecs.Get[after.Health](w, ownTower).Most, 555)
	equal(t, "old resource", *ecs.Resource[after.Match](w), after.Match{Round: 4, Leader: tower})
	equal(t, "new resource", ecs.Resource[after.Weather](w).Wind, 2)

	step(w, 20) // from 350 ms to 1,350 ms
	equal(t, "a component that the kind gained", *ecs.Get[after.Armour](w, tower), after.Armour{Plates: 4, Fitted: true})
	equal(t, "an old thinker and a new one", *ecs.Get[after.Clock](w, tower), after.Clock{Ticks: 5, Chimes: 2})
}

func TestWhatWouldBeLostIsListedAndNeedsConsent(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	ghost, wall, box := spawn(t, old, before.KindGhost), spawn(t, old, before.KindWall), spawn(t, old, before.KindCrate)
	spawn(t, old, before.KindGhost)
	spawn(t, old, before.KindGate)
	before.ClockRing.Once(old, spawn(t, old, before.KindTower), ecs.Hour)
	must(t, ecs.Add[before.Paint](old, box))
	*ecs.Get[before.Bag](old, box) = before.Bag{
		Mood: before.MoodBored, Perks: before.PerksLucky | before.PerksFast, Coins: 256,
		Slots: ecs.ListOf[[2]before.Slot](before.Slot{Item: before.KindGhost}),
	}

	s, w := saved(t, old), ecs.NewWorld(after.Schema)
	spawn(t, w, after.KindBox)
	untouched := marshal(t, w)
	refusal, _ := errors.AsType[save.Losses](s.Load(w))
	equal(t, "error", refusal.Error(), `loading the save would lose data:
  game.Bag.coins: the value does not fit the type uint8, and becomes the nearest that does (1 in the save)
  game.Bag.mood: the value Bored is gone (1 in the save)
  game.Bag.perks: the value Lucky is gone (1 in the save)
  game.Bag.slots.item: the kind game.Ghost is gone, and becomes none (1 in the save)
  game.Bag.spare: the field is gone (1 in the save)
  game.Clock.Ring: the thinker is gone (1 in the save)
  game.Ghost: the kind is gone, and its entities with it (2 in the save)
  game.Lock.code: the parameter is new and has no default, so it is zero or unknown (1 in the save)
  game.Paint: the entity's kind no longer has it (1 in the save)
  game.Rust: the component is gone (1 in the save)`)
	equal(t, "the world is untouched", slices.Equal(marshal(t, w), untouched), true)

	losses, err := s.LoadWithLosses(w)
	must(t, err)
	equal(t, "the same losses", slices.Equal(losses, refusal), true)
	equal(t, "entities", w.Len(), 4)
	equal(t, "paint on the wall and on the box", [2]bool{ecs.Has[after.Paint](w, wall), ecs.Has[after.Paint](w, box)}, [2]bool{false, true})
	bag := ecs.Get[after.Bag](w, box)
	equal(t, "coins", bag.Coins, 255)
	equal(t, "perks", bag.Perks, after.PerksFast)
	spawn(t, w, after.KindWall)
	spawn(t, w, after.KindWall)
	equal(t, "a dropped entity's handle stays dead", w.Alive(ghost), false)
}

func TestTuningLastsUntilTheValueChangesAgain(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	box, turret := spawn(t, old, before.KindCrate), spawn(t, old, before.KindTower)
	retune(t, old, 30, 35)   // the next schema still says 30
	retune(t, old, 100, 110) // the next schema says 150
	s := saved(t, old)
	for tunedAtStart, want := range map[float32]float32{30: 35, 40: 40} {
		w := ecs.NewWorld(after.Schema)
		retune(t, w, 30, tunedAtStart)
		_, err := s.LoadWithLosses(w)
		must(t, err)
		equal(t, "the kind's", ecs.OfKind[after.Health](w, after.KindBox).Most, want)
		equal(t, "the box's", ecs.Get[after.Health](w, box).Most, want)
		equal(t, "the turret's", ecs.Get[after.Health](w, turret).Most, 150)
	}
}

func TestEventsMapByName(t *testing.T) {
	old, now := ecs.NewWorld(before.Schema), ecs.NewWorld(after.Schema)
	recorded, err := model.Decode(old.Raw().Model().Encode())
	must(t, err)
	from, to := ecs.CodecOf[before.Hit](old, model.EventRecord), ecs.CodecOf[after.Struck](now, model.EventRecord)
	conversion := model.Match(recorded, now.Raw().Model()).Records[model.EventRecord][from.ID]
	equal(t, "id", conversion.New.ID, to.ID)
	for hit, want := range map[before.Hit]after.Struck{
		{Damage: -3}:                      {Amount: -3},
		{Mood: ecs.Some(before.MoodCalm)}: {Mood: ecs.Some(after.TemperCalm)},
	} {
		words := make([]uint64, to.Words)
		conversion.Fields.Convert(from.Append(nil, hit), words, func(what, why string, _ model.Cause) { t.Error(what, why) })
		equal(t, "event", to.Value(words), want)
	}
}

func TestTheFirstFormatGivesTheStorageOfItsSchema(t *testing.T) {
	format, section, _ := sectionsOf(t, goldenBytes(t))
	recorded, err := stored.DecodeSchema(section, uint32(format))
	must(t, err)
	today := ecs.NewWorld(before.Schema).Raw().Model()
	if differences := model.Match(recorded.Storage(), today.Storage()).Differences(); len(differences) > 0 {
		t.Errorf("got %v", differences)
	}
}
