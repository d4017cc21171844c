package ecs_test

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// modelEntity is what an entity should be, in the simplest terms.
type modelEntity struct {
	kind     ecs.Kind
	health   ecs.Opt[game.Health]
	position ecs.Opt[position]
	frozen   bool
	// nextScan and scans describe its turret, if it has one.
	nextScan ecs.Opt[ecs.Time]
	scans    int32
}

// reference applies each change at once, which must give what the world has after a flush.
type reference struct {
	world    *ecs.World
	handles  []ecs.Entity // dead ones too
	entities map[ecs.Entity]*modelEntity
}

var maxHealth = map[ecs.Kind]float32{game.KindCrate: 30, game.KindPlayer: 100}

func (m *reference) change(t *rapid.T) {
	w := m.world
	kind := rapid.SampledFrom([]ecs.Kind{game.KindCrate, game.KindPlayer, game.KindRocket}).Draw(t, "kind")
	action := rapid.IntRange(0, 9).Draw(t, "action")
	if action < 2 || len(m.handles) == 0 {
		e, err := w.Spawn(kind)
		if err != nil || m.entities[e] != nil {
			t.Fatalf("spawned %v: %v", e, err)
		}
		m.handles, m.entities[e] = append(m.handles, e), &modelEntity{}
		m.entities[e].become(kind)
		return
	}
	e := rapid.SampledFrom(m.handles).Draw(t, "entity")
	want, alive := m.entities[e]
	if !alive {
		want = &modelEntity{}
	}
	var err error
	switch action {
	case 2:
		if !w.Despawn(e) {
			err = ecs.ErrNoEntity
		}
		delete(m.entities, e)
	case 3:
		want.position = ecs.Some(position{X: rapid.Float32Range(0, 9).Draw(t, "x")})
		err = ecs.Add[position](w, e, ecs.With(want.position.Value))
	case 4:
		want.position, err = ecs.Opt[position]{}, ecs.Remove[position](w, e)
	case 5:
		want.frozen, err = true, ecs.Add[frozen](w, e)
	case 6:
		want.frozen, err = false, ecs.Remove[frozen](w, e)
	case 7:
		want.become(kind)
		err = w.Become(e, kind)
	case 8:
		want.nextScan = ecs.Some(want.nextScan.Or(w.Now() + 250))
		err = ecs.Add[game.Turret](w, e)
	case 9:
		want.nextScan, want.scans, err = ecs.Opt[ecs.Time]{}, 0, ecs.Remove[game.Turret](w, e)
	}
	if (err == nil) != alive {
		t.Fatalf("action %d on %v, which is alive: %v: %v", action, e, alive, err)
	}
}

func (e *modelEntity) become(kind ecs.Kind) {
	e.kind = kind
	e.health.Value.MaxHealth, e.health.OK = maxHealth[kind]
	if !e.health.OK {
		e.health.Value = game.Health{}
	}
}

func (m *reference) damage(t *rapid.T) {
	if len(m.handles) == 0 {
		return
	}
	e := rapid.SampledFrom(m.handles).Draw(t, "entity")
	want := m.entities[e]
	handles := want != nil && want.health.OK
	if game.SendDamage(m.world, e, &game.Damage{Amount: 20}) != handles {
		t.Fatalf("%v should handle damage: %v", e, handles)
	}
	if handles {
		if want.health.Value.Lost += 20; want.health.Value.Lost >= want.health.Value.MaxHealth {
			delete(m.entities, e)
		}
	}
}

func (m *reference) step(*rapid.T) {
	m.world.Step()
	for _, e := range m.entities {
		for e.nextScan.OK && e.nextScan.Value <= m.world.Now() {
			e.nextScan.Value += 250
			e.scans++
		}
	}
}

func optional[T any](value *T) ecs.Opt[T] {
	if value == nil {
		return ecs.Opt[T]{}
	}
	return ecs.Some(*value)
}

func (m *reference) check(t *rapid.T) {
	w := m.world
	if err := ecs.CheckStorage(w); err != nil {
		t.Fatal(err)
	}
	for _, e := range m.handles {
		got := modelEntity{
			kind: w.KindOf(e), frozen: ecs.Has[frozen](w, e), scans: optional(ecs.Get[game.Turret](w, e)).Value.Scans,
			health: optional(ecs.Get[game.Health](w, e)), position: optional(ecs.Get[position](w, e)),
		}
		got.nextScan.Value, got.nextScan.OK = game.TurretScan.Due(w, e)
		if want := optional(m.entities[e]); got != want.Value || w.Alive(e) != want.OK {
			t.Fatalf("%v is %+v, want %+v", e, got, want)
		}
	}
	if w.Len() != len(m.entities) {
		t.Fatalf("%d entities, want %d", w.Len(), len(m.entities))
	}
}

func TestWorldAgreesWithAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &reference{world: ecs.NewWorld(game.Schema), entities: map[ecs.Entity]*modelEntity{}}
		query := ecs.NewQuery[struct {
			Entities []ecs.Entity
			Position []position
			_        ecs.Without[frozen]
		}](m.world)
		t.Repeat(map[string]func(*rapid.T){
			"change": m.change, "damage": m.damage, "step": m.step, "": m.check,
			"batch": func(t *rapid.T) {
				m.world.Batch(func() {
					for range rapid.IntRange(1, 40).Draw(t, "changes") {
						m.change(t)
					}
				})
			},
			"query": func(t *rapid.T) {
				want := map[ecs.Entity]position{}
				for e, entity := range m.entities {
					if entity.position.OK && !entity.frozen {
						want[e] = entity.position.Value
					}
				}
				for table := range query.Tables() {
					for i, e := range table.Entities {
						if p, ok := want[e]; !ok || p != table.Position[i] {
							t.Fatalf("the query has %v at %v", e, table.Position[i])
						}
						delete(want, e)
					}
				}
				if len(want) > 0 {
					t.Fatalf("the query misses %v", want)
				}
			},
		})
	})
}
