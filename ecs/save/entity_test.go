package save_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
	after "github.com/chitin-ecs/chitin/ecs/save/internal/after"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func savedEntity(t testing.TB, w *ecs.World, e ecs.Entity) *save.Entity {
	t.Helper()
	data, err := save.MarshalEntity(w, e)
	must(t, err)
	parsed, err := save.ParseEntity(data)
	must(t, err)
	return parsed
}

// carry spawns a copy of an entity in another world.
func carry(t testing.TB, from *ecs.World, e ecs.Entity, to *ecs.World) ecs.Entity {
	t.Helper()
	spawned, err := savedEntity(t, from, e).Spawn(to)
	must(t, err)
	return spawned
}

func heldBy(holder ecs.Entity) ecs.Init { return ecs.With(hamlet.Held{By: holder}) }

func onlyChild(t testing.TB, w *ecs.World, parent ecs.Entity) ecs.Entity {
	t.Helper()
	children := slices.Collect(w.Children(parent))
	if len(children) != 1 {
		t.Fatalf("%v has the children %v", parent, children)
	}
	return children[0]
}

// crowdedHamlet has an entity for each handle that a small world uses.
func crowdedHamlet(t testing.TB, options ...ecs.Option) *ecs.World {
	w := ecs.NewWorld(hamlet.Schema, options...)
	for range 20 {
		spawn(t, w, hamlet.KindRock)
	}
	return w
}

// bookmark is a plain Go component.
type bookmark struct {
	Seen  ecs.List[ecs.Entity, [2]ecs.Entity]
	Since ecs.Time
	Count int64
}

func TestAnEntityTakesItsDescendantsAndItsReferencesFollow(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	stranger := spawn(t, w, hamlet.KindRock)
	guard := spawn(t, w, hamlet.KindGuard, heldBy(stranger))
	bag := spawn(t, w, hamlet.KindItem, heldBy(guard))
	coin := spawn(t, w, hamlet.KindItem, heldBy(bag), ecs.With(bookmark{Seen: ecs.ListOf[[2]ecs.Entity](guard, stranger), Since: 7, Count: int64(guard)}))
	spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{From: stranger, To: coin}))
	*ecs.Get[hamlet.Aim](w, guard) = hamlet.Aim{At: coin, Fears: stranger, Hint: w.Resources()}

	to := crowdedHamlet(t, ecs.StartTick(10))
	ecs.NewAccess[bookmark](to)
	newGuard := carry(t, w, guard, to)
	newCoin := onlyChild(t, to, onlyChild(t, to, newGuard))
	equal(t, "entities", to.Len(), 24)
	equal(t, "aim", *ecs.Get[hamlet.Aim](to, newGuard), hamlet.Aim{At: newCoin})
	equal(t, "its own parent", ecs.Get[hamlet.Held](to, newGuard).By, ecs.None)
	equal(t, "a child of two", *ecs.Get[hamlet.Tied](to, onlyChild(t, to, newCoin)), hamlet.Tied{To: newCoin})
	equal(t, "plain", *ecs.Get[bookmark](to, newCoin), bookmark{Seen: ecs.ListOf[[2]ecs.Entity](newGuard, ecs.None), Since: 1007, Count: int64(guard)})
	equal(t, "links", fmt.Sprint(slices.Collect(ecs.Referrers[hamlet.Aim](to, newCoin))), fmt.Sprint([]ecs.Entity{newGuard}))

	to.Despawn(newGuard)
	to.Step()
	equal(t, "after its death", to.Len(), 20)
	carry(t, w, guard, w)
	equal(t, "in its own world", w.Len(), 9)
}

func TestTimesAndHandlesMoveWhereverTheyAre(t *testing.T) {
	path := filepath.Join(t.TempDir(), "schema.yaml")
	must(t, os.WriteFile(path, []byte(`package: diary
structs:
  Visit: {who: entity, when: time}
components:
  Diary:
    state:
      born: time
      never: time
      early: time
      wait: duration
      packed: {type: array, of: time, length: 2}
      visits: {type: list, of: Visit, capacity: 3}
entities:
  Person: {components: [Diary]}
`), 0o600))
	schema, err := dynamic.Load(path)
	must(t, err)
	w := ecs.NewWorld(schema, ecs.StartTick(50))
	stranger := spawn(t, w, w.Kinds()[0])
	person := spawn(t, w, w.Kinds()[0])
	must(t, dynamic.Set(w, person, "Diary", dynamic.Values{
		"born": ecs.Time(4500), "early": ecs.Time(4000), "wait": ecs.Second, "packed": []any{ecs.Time(9000), ecs.Time(0)},
		"visits": []any{dynamic.Values{"who": person, "when": ecs.Time(1000)}, dynamic.Values{"who": stranger}},
	}))
	to := ecs.NewWorld(schema, ecs.Rate(50), ecs.StartTick(50))
	got, err := dynamic.Get(to, carry(t, w, person, to), "Diary")
	must(t, err)
	equal(t, "four seconds earlier", fmt.Sprint(got),
		"map[born:500ms early:-1ms never:0s packed:[5s 0s] visits:[map[when:-3s who:#1.1] map[when:0s who:none]] wait:1s]")
}

func TestThinkersGoOnByAnotherClock(t *testing.T) {
	w := ecs.NewWorld(before.Schema)
	e := spawn(t, w, before.KindTower)
	step(w, 1003) // to 50 ms past a run
	before.ClockRing.Once(w, e, 600)
	ticks := ecs.Get[before.Clock](w, e).Ticks

	to := ecs.NewWorld(before.Schema, ecs.Rate(100), ecs.StartTick(3))
	e = carry(t, w, e, to)
	step(to, 19)
	equal(t, "before it is due", ecs.Get[before.Clock](to, e).Ticks, ticks)
	step(to, 1)
	equal(t, "when it is due", ecs.Get[before.Clock](to, e).Ticks, ticks+1)
	step(to, 40)
	equal(t, "once the other has run", ecs.Get[before.Clock](to, e).Ticks, 0)
}

func TestASavedEntityLeavesOutWhatASaveDoes(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	guard := spawn(t, w, hamlet.KindGuard, ecs.With(hamlet.Memory{Kept: 1, Mood: 9}), ecs.With(hamlet.Route{Goal: 4}))
	spark := spawn(t, w, hamlet.KindSpark, heldBy(guard))
	spawn(t, w, hamlet.KindItem, heldBy(spark))
	spawn(t, w, hamlet.KindRock, ecs.With(hamlet.Following{Leader: guard}))
	ecs.Get[hamlet.Aim](w, guard).At = spark
	step(w, 15)

	to := ecs.NewWorld(hamlet.Schema)
	added := 0
	ecs.OnAdd(to, func(ecs.Entity, *hamlet.Memory) {
		added++
		equal(t, "loading", save.Loading(to), true)
	})
	e := carry(t, w, guard, to)
	step(to, 9)
	equal(t, "entities and hooks", [2]int{to.Len(), added}, [2]int{1, 1})
	equal(t, "aim", ecs.Get[hamlet.Aim](to, e).At, ecs.None)
	equal(t, "memory", *ecs.Get[hamlet.Memory](to, e), hamlet.Memory{Kept: 1, Mood: 5})
	equal(t, "route", *ecs.Get[hamlet.Route](to, e), hamlet.Route{Pace: 2, Created: 1})
	equal(t, "loading afterwards", save.Loading(to), false)

	for e, want := range map[ecs.Entity]error{spark: save.ErrUnsaved, ecs.None: ecs.ErrNoEntity, w.Resources(): ecs.ErrNoEntity} {
		_, err := save.MarshalEntity(w, e)
		equal(t, fmt.Sprint(err), errors.Is(err, want), true)
	}
}

func TestAnEntityFollowsTheTuningOfItsNewWorld(t *testing.T) {
	tuned := func(w *ecs.World, from, to float32) {
		values := w.Raw().Values()
		for i, word := range values {
			if word == uint64(math.Float32bits(from)) {
				values[i] = uint64(math.Float32bits(to))
			}
		}
		must(t, w.Raw().SetValues(values))
	}
	w := ecs.NewWorld(before.Schema)
	tuned(w, 30, 40)
	box := savedEntity(t, w, spawn(t, w, before.KindCrate))
	own := spawn(t, w, before.KindCrate, ecs.With(before.Life{MaxHealth: 7}))

	to := ecs.NewWorld(before.Schema)
	for _, want := range []float32{30, 50} {
		tuned(to, 30, want)
		e, err := box.Spawn(to)
		must(t, err)
		equal(t, "its kind's value", ecs.Get[before.Life](to, e).MaxHealth, want)
		equal(t, "OnCreate's coins", ecs.Get[before.Bag](to, e).Coins, 1)
	}
	equal(t, "its own value", ecs.Get[before.Life](to, carry(t, w, own, to)).MaxHealth, 7)
}

// The file has a tower of the first release, which is its own friend, 350 ms after it was built.
func goldenEntity(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/format2.entity")
	must(t, err)
	return data
}

func TestTheFirstSavedEntityStillOpensAndMigrates(t *testing.T) {
	saved, err := save.ParseEntity(goldenEntity(t))
	must(t, err)
	w := ecs.NewWorld(after.Schema, ecs.Rate(20))
	spawn(t, w, after.KindWall)
	e, err := saved.Spawn(w)
	must(t, err)
	step(w, 20)
	equal(t, "kind", w.KindOf(e), after.KindTurret)
	equal(t, "health", *ecs.Get[after.Health](w, e), after.Health{Most: 150, Lost: 3, Friend: e})
	equal(t, "a component that the kind gained", *ecs.Get[after.Armour](w, e), after.Armour{Plates: 4, Fitted: true})
	equal(t, "an old thinker and a new one", *ecs.Get[after.Clock](w, e), after.Clock{Ticks: 5, Chimes: 2})
}

func TestAFailedSpawnLeavesTheWorldAsItWas(t *testing.T) {
	old := ecs.NewWorld(before.Schema)
	box := savedEntity(t, old, spawn(t, old, before.KindCrate, ecs.With(before.Bag{Spare: 5})))
	ghost := savedEntity(t, old, spawn(t, old, before.KindGhost))
	w := ecs.NewWorld(after.Schema)
	untouched := marshal(t, w)

	_, err := box.Spawn(w)
	_, lossy := errors.AsType[save.Losses](err)
	equal(t, "losses", lossy, true)
	_, _, err = ghost.SpawnWithLosses(w)
	equal(t, "a kind that is gone fails", err != nil, true)
	errHook := errors.New("no")
	_, err = box.Spawn(w, save.Migrate(func(*save.Migrant) error { return errHook }))
	equal(t, "the hook's error", errors.Is(err, errHook), true)
	w.Batch(func() { _, _, err = box.SpawnWithLosses(w) })
	equal(t, "in a batch", errors.Is(err, save.ErrMidTick), true)
	equal(t, "untouched", bytes.Equal(marshal(t, w), untouched), true)

	e, err := box.Spawn(w, save.Migrate(func(m *save.Migrant) error {
		m.Set(after.BagValues{Coins: ecs.Some(uint8(m.Take("Bag.spare").Int()))}.Apply, after.HealthValues{Friend: ecs.Some(m.Entity())}.Apply)
		return nil
	}))
	must(t, err)
	equal(t, "what the hook moved", ecs.Get[after.Bag](w, e).Coins, 5)
	equal(t, "the handle that it set", ecs.Get[after.Health](w, e).Friend, e)
}

func TestAnEntitySpawnsUnderAServerWithItsRules(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	guard := spawn(t, w, hamlet.KindGuard)
	bag := spawn(t, w, hamlet.KindItem, heldBy(guard))
	netsync.SetRule(w, spawn(t, w, hamlet.KindItem, heldBy(bag)), netsync.Rule{Filter: func(*netsync.Peer, ecs.Entity) bool { return false }})

	to := crowdedHamlet(t)
	g := nettest.NewGame(t, to, netsync.ServerConfig{Log: slog.New(slog.DiscardHandler)})
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	bag = onlyChild(t, to, carry(t, w, guard, to))
	g.Settle()
	equal(t, "the bag is seen", p.Peer().Sees(bag), true)
	equal(t, "the secret is seen", p.Peer().Sees(onlyChild(t, to, bag)), false)
}

func TestExtractTakesAllAtOnce(t *testing.T) {
	w := ecs.NewWorld(hamlet.Schema)
	guard := spawn(t, w, hamlet.KindGuard)
	bag := spawn(t, w, hamlet.KindItem, heldBy(guard))
	rider := spawn(t, w, hamlet.KindGuard, heldBy(guard))
	w.Step()
	ecs.Get[hamlet.Held](w, bag).By = bag // which the next tick would undo
	var flagged []bool
	ecs.OnRemove(w, func(ecs.Entity, *hamlet.Memory) { flagged = append(flagged, save.Extracting(w) && !w.Alive(bag)) })
	data, err := save.Extract(w, guard, func(e ecs.Entity) bool { return e == rider })
	must(t, err)
	w.Step()
	equal(t, "hooks", fmt.Sprint(flagged, save.Extracting(w)), "[true] false")
	equal(t, "the rider alone stays", w.Len() == 1 && w.Alive(rider), true)

	for _, wrong := range []func([]byte) (*save.Entity, error){save.ParseEntity, save.SchemaOf(ecs.NewWorld(before.Schema)).ParseEntity} {
		_, err = wrong(data)
		equal(t, "error", fmt.Sprint(err), "cannot read the saved entity: it needs the schema that it was saved with")
	}
	schema, err := save.ParseSchema(save.SchemaOf(w).Marshal())
	must(t, err)
	saved, err := schema.ParseEntity(data)
	must(t, err)
	guard, err = saved.Spawn(w)
	must(t, err)
	equal(t, "the bag", w.KindOf(onlyChild(t, w, guard)), hamlet.KindItem)
}

func TestACopyIsTheWorldAsItWas(t *testing.T) {
	var copied save.Copy
	w := busyWorld(t, ecs.Seed(5))
	for range 30 {
		want := marshal(t, w)
		must(t, copied.Take(w))
		done := make(chan struct{})
		go func() {
			defer close(done)
			got, err := copied.Marshal(nil)
			equal(t, fmt.Sprint("the same, with the error ", err), bytes.Equal(got, want), true)
		}()
		step(w, 5)
		<-done
	}
}

func TestASplitPutsEachEntityInOnePlace(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := ecs.NewWorld(hamlet.Schema)
		all := []ecs.Entity{ecs.None}
		pick := func() ecs.Entity { return all[random.IntN(len(all))] }
		for number := range int32(30) {
			all = append(all, spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{From: pick(), To: pick()}), ecs.With(hamlet.Memory{Kept: number})))
		}
		var copied save.Copy
		must(t, copied.Take(w))
		trees, err := copied.Split([]ecs.Entity{pick(), pick(), pick(), ecs.None})
		must(t, err)
		rest, err := copied.Marshal(nil)
		must(t, err)

		parsed, err := save.Parse(rest)
		must(t, err)
		to := ecs.NewWorld(hamlet.Schema)
		must(t, parsed.Load(to))
		for _, data := range slices.DeleteFunc(trees, func(data []byte) bool { return data == nil }) {
			saved, err := save.SchemaOf(w).ParseEntity(data)
			must(t, err)
			_, err = saved.Spawn(to)
			must(t, err)
		}
		to.Step()
		numbers := map[int32]bool{}
		for table := range ecs.NewQuery[struct{ Memory []hamlet.Memory }](to).Tables() {
			for _, m := range table.Memory {
				numbers[m.Kept] = true
			}
		}
		equal(t, "entities and their numbers", [2]int{to.Len(), len(numbers)}, [2]int{30, 30})
	}
}

// trySpawning gives the sections good checksums. The entity must then be refused with the world untouched, or give a world that runs and saves.
func trySpawning(t *testing.T, schema, entities []byte) (spawns int) {
	_, _ = save.ParseSchema(stored.AppendSection(stored.AppendHeader(nil, "\x89CHSCMA\n", 2), schema))
	hash := sha256.Sum256(schema)
	data := stored.AppendHeader(nil, "\x89CHENTY\n", 2)
	for _, section := range [][]byte{hash[:], schema, entities} {
		data = stored.AppendSection(data, section)
	}
	saved, err := save.ParseEntity(data)
	if err != nil {
		return 0
	}
	for _, w := range []*ecs.World{ecs.NewWorld(after.Schema), crowdedHamlet(t)} {
		ecs.NewAccess[bookmark](w)
		untouched := marshal(t, w)
		if _, _, err := saved.SpawnWithLosses(w); err != nil {
			equal(t, "untouched after "+err.Error(), bytes.Equal(marshal(t, w), untouched), true)
			continue
		}
		w.Step()
		marshal(t, w)
		spawns++
	}
	return spawns
}

func seedEntities(t testing.TB) [][]byte {
	w := ecs.NewWorld(hamlet.Schema)
	bag := spawn(t, w, hamlet.KindItem, ecs.With(bookmark{Since: 1}))
	coin := spawn(t, w, hamlet.KindItem, heldBy(spawn(t, w, hamlet.KindRope, ecs.With(hamlet.Tied{From: bag}))))
	hamlet.HeldPass.Once(w, coin, 500)
	w.Raw().SetRule(coin, ecs.EntityRule{Interest: 1})
	data, err := save.MarshalEntity(w, bag)
	must(t, err)
	return [][]byte{goldenEntity(t), data}
}

func TestADamagedEntityIsHarmless(t *testing.T) {
	random, spawns := rand.New(rand.NewPCG(1, 1)), 0
	for _, data := range seedEntities(t) {
		_, schema, entities := sectionsOf(t, data)
		for range 400 {
			changed := slices.Clone(entities)
			changed[random.IntN(len(changed))] = byte(random.IntN(8))
			spawns += trySpawning(t, schema, changed)
		}
	}
	if spawns < 100 {
		t.Errorf("only %d spawns got past the checks, which tests too little", spawns)
	}
}

func FuzzSpawn(f *testing.F) {
	for _, data := range seedEntities(f) {
		_, schema, entities := sectionsOf(f, data)
		f.Add(schema, entities)
	}
	f.Fuzz(func(t *testing.T, schema, entities []byte) { trySpawning(t, schema, entities) })
}
