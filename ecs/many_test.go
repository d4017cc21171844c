package ecs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

type bodies struct {
	Entities []ecs.Entity
	Body     []game.Body
	Health   ecs.Optional[game.Health]
}

type thawed struct {
	Entities []ecs.Entity
	Position []position
	_        ecs.Without[frozen]
}

// twin plays a seeded game, with the calls for many entities or with those for one.
type twin struct {
	t       *testing.T
	many    bool
	world   *ecs.World
	bodies  *ecs.Query[bodies]
	thawed  *ecs.Query[thawed]
	handles []ecs.Entity // dead ones too
	log     []string     // what hooks saw and calls returned
	heard   []string     // by the observer
}

// newTwin with an observer takes none of the world's short cuts.
func newTwin(t *testing.T, seed uint64, many, observed bool) *twin {
	w := ecs.NewWorld(game.Schema, ecs.Seed(seed))
	g := &twin{t: t, many: many, world: w, bodies: ecs.NewQuery[bodies](w), thawed: ecs.NewQuery[thawed](w), handles: []ecs.Entity{ecs.None}}
	if observed {
		w.Raw().Observe(ecs.Observer{Changed: func(e ecs.Entity) {
			g.heard = append(g.heard, fmt.Sprint(e, w.Alive(e), g.bodies.Count()))
		}})
	}
	ecs.OnAdd(w, func(e ecs.Entity, _ *game.Gun) { g.hook("added", e) })
	ecs.OnRemove(w, func(e ecs.Entity, _ *game.Side) { g.hook("removed", e) })
	w.AddSystem("play", func(ecs.Tick) { g.actOften() })
	return g
}

func (g *twin) note(values ...any) { g.log = append(g.log, fmt.Sprint(values...)) }

func (g *twin) hook(what string, e ecs.Entity) {
	g.note(what, e, ecs.Latest[game.Body](g.world, e).Position, g.world.Len(), g.bodies.Count())
	if g.world.Rand().IntN(30) == 0 {
		g.act()
	}
}

func (g *twin) actOften() {
	for range g.world.Rand().IntN(7) {
		g.act()
	}
}

func (g *twin) act() {
	w := g.world
	random := w.Rand()
	kinds := []ecs.Kind{game.KindRocket, game.KindRocket, game.KindCrate, game.KindPlayer, game.KindTower, game.KindSign}
	kind := kinds[random.IntN(len(kinds))]
	e := g.handles[len(g.handles)-1-random.IntN(min(len(g.handles), 20))]
	switch random.IntN(14) {
	case 0, 1, 2:
		g.spawnBodies(kind, random.IntN(16))
	case 3:
		g.spawnThawed(random.IntN(600))
	case 4:
		g.note(despawnAll(g, g.bodies, func(rows bodies) []ecs.Entity { return rows.Entities }))
	case 5, 6:
		g.note(despawnAll(g, g.thawed, func(rows thawed) []ecs.Entity { return rows.Entities }))
	case 7, 8:
		g.note(w.Despawn(e))
	case 9:
		g.note(ecs.Add[frozen](w, e))
	case 10:
		g.note(game.SendDamage(w, e, &game.Damage{Amount: 40}))
	case 11:
		game.TurretExplode.Once(w, e, ecs.Second)
	case 12:
		g.note(w.Spawn(kind))
	default:
		g.note(ecs.Latest[game.Body](w, e), ecs.Latest[position](w, e), w.KindOf(e), ecs.Has[game.Body](w, e))
	}
}

func (g *twin) spawnBodies(kind ecs.Kind, count int) {
	w := g.world
	label := func(d *ecs.Draft) {
		if kind == game.KindSign {
			game.LabelValues{Text: ecs.Some("exit")}.Apply(d)
		}
	}
	if g.many {
		must(g.t, ecs.SpawnMany(w, kind, count, func(rows bodies) {
			g.handles = append(g.handles, rows.Entities...)
			for i := range rows.Body {
				rows.Body[i].Position[0] = w.Rand().Float32()
			}
			for i := range rows.Health {
				rows.Health[i].Lost = float32(i)
			}
		}, label))
		return
	}
	w.Batch(func() {
		for i := range count {
			x := w.Rand().Float32()
			hasHealth := ecs.OfKind[game.Health](w, kind) != nil
			g.handles = append(g.handles, spawn(g.t, w, kind, label, func(d *ecs.Draft) {
				ecs.Edit[game.Body](d).Position[0] = x
				if hasHealth {
					ecs.Edit[game.Health](d).Lost = float32(i)
				}
			}))
		}
	})
}

func (g *twin) spawnThawed(count int) {
	w := g.world
	moving := ecs.With(velocity{Y: 3})
	if g.many {
		must(g.t, ecs.SpawnMany(w, ecs.NoKind, count, func(rows thawed) {
			g.handles = append(g.handles, rows.Entities...)
			for i := range rows.Position {
				rows.Position[i].X = float32(i)
			}
		}, moving))
		return
	}
	w.Batch(func() {
		for i := range count {
			g.handles = append(g.handles, spawn(g.t, w, ecs.NoKind, ecs.With(position{X: float32(i)}), moving))
		}
	})
}

func despawnAll[View any](g *twin, query *ecs.Query[View], entities func(View) []ecs.Entity) (count int) {
	if g.many {
		return query.DespawnAll()
	}
	for rows := range query.Tables() {
		for _, e := range entities(rows) {
			if g.world.Despawn(e) {
				count++
			}
		}
	}
	return count
}

func (g *twin) play(way int) {
	switch way {
	case 0:
		g.act()
	case 1:
		g.world.Batch(g.actOften)
	default:
		g.world.Step()
	}
	must(g.t, ecs.CheckStorage(g.world))
	g.note(g.world.Hash(), g.world.Len())
}

func TestCallsForManyDoWhatCallsForOneDo(t *testing.T) {
	for seed := range uint64(25) {
		reference := newTwin(t, seed, false, true)
		observed := newTwin(t, seed, true, true)
		others := []*twin{observed, newTwin(t, seed, true, false), newTwin(t, seed, false, false)}
		ways := rand.New(rand.NewPCG(seed, 1))
		for round := range 40 {
			way := ways.IntN(3)
			reference.play(way)
			for i, other := range others {
				other.play(way)
				if !slices.Equal(other.log, reference.log) || !slices.Equal(other.handles, reference.handles) {
					t.Fatalf("seed %d, round %d: twin %d has\n%q\nand the reference\n%q", seed, round, i, other.log, reference.log)
				}
				other.log = nil
			}
			reference.log = nil
		}
		equal(t, "the observers heard the same", slices.Equal(observed.heard, reference.heard), true)
		distinct := slices.Compact(slices.Sorted(slices.Values(reference.handles)))
		equal(t, "distinct handles", len(distinct), len(reference.handles))
	}
}

func TestSpawnManySpawnsNoneAfterAnError(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	before := w.Hash()
	unreached := func(thawed) { t.Error("fill ran") }
	tooLong := game.LabelValues{Text: ecs.Some("more than twelve bytes")}.Apply
	wantError(t, ecs.SpawnMany(w, game.KindSign, 3, unreached), "open parameter Label.text")
	wantError(t, ecs.SpawnMany(w, game.KindRocket, 3, func(struct{ Label []game.Label }) {}), "open parameter Label.text")
	wantError(t, ecs.SpawnMany(w, game.KindSign, 3, unreached, tooLong), "capacity")
	wantError(t, ecs.SpawnMany(w, 12345, 3, unreached), "no kind")
	wantError(t, ecs.SpawnMany(w, game.KindRocket, -1, unreached), "count of -1")
	wantError(t, ecs.SpawnMany(w, game.KindRocket, math.MaxInt32, unreached), "no room")
	wantError(t, ecs.SpawnMany(w, game.KindRocket, 3, unreached, ecs.With(frozen{})), "excludes")
	must(t, ecs.SpawnMany(w, game.KindRocket, 0, unreached))
	equal(t, "hash", w.Hash(), before)
}

func TestFillKeepsItsColumnsWhileItSpawnsMore(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var first ecs.Entity
	must(t, ecs.SpawnMany(w, game.KindRocket, 2, func(rows bodies) {
		first = rows.Entities[0]
		must(t, ecs.SpawnMany[bodies](w, game.KindCrate, 5000, nil))
		equal(t, "created meanwhile", ecs.Has[game.Body](w, first), false)
		rows.Body[0].Position = mgl32.Vec3{1, 2, 3}
	}))
	equal(t, "position", ecs.Get[game.Body](w, first).Position, mgl32.Vec3{1, 2, 3})
	equal(t, "entities", w.Len(), 5002)
}

func TestDespawnAllRetiresAnIndexWhoseGenerationsHaveRunOut(t *testing.T) {
	w := ecs.NewWorld(nil)
	w.Despawn(spawn(t, w, ecs.NoKind))
	ecs.SkipToLastGeneration(w)
	var last ecs.Entity
	must(t, ecs.SpawnMany(w, ecs.NoKind, 1, func(rows thawed) { last = rows.Entities[0] }))
	equal(t, "despawned", ecs.NewQuery[thawed](w).DespawnAll(), 1)
	equal(t, "the index is used again", spawn(t, w, ecs.NoKind).Index() == last.Index(), false)
}

func TestCallsForManyPanicInAParallelQuery(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	spawn(t, w, game.KindRocket)
	query := ecs.NewQuery[bodies](w)
	wantPanic(t, "parallel", func() { query.Parallel(func(bodies) { query.DespawnAll() }) })
	wantPanic(t, "parallel", func() {
		query.Parallel(func(bodies) { _ = ecs.SpawnMany[bodies](w, game.KindRocket, 1, nil) })
	})
}
