package save_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/testgame"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func spawn(t testing.TB, w *ecs.World, kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind, inits...)
	must(t, err)
	return e
}

func step(w *ecs.World, ticks int) {
	for range ticks {
		w.Step()
	}
}

func marshal(t testing.TB, w *ecs.World) []byte {
	t.Helper()
	data, err := save.Marshal(w, nil)
	must(t, err)
	return data
}

func saved(t testing.TB, w *ecs.World) *save.Save {
	t.Helper()
	s, err := save.Parse(marshal(t, w))
	must(t, err)
	return s
}

// trail is a plain Go component.
type trail struct {
	Seen   bool
	Length float64
	Label  ecs.String[[5]byte]
	Points ecs.List[int16, [3]int16]
}

// busyWorld changes at random in every way that a world can, and each choice
// depends on the order of its rows.
func busyWorld(t testing.TB, options ...ecs.Option) *ecs.World {
	w := ecs.NewWorld(testgame.Schema, options...)
	ecs.NewAccess[trail](w)
	query := ecs.NewQuery[struct{ Entities []ecs.Entity }](w)
	kinds := w.Kinds()
	label := testgame.LabelValues{Text: ecs.Some("größe")}.Apply
	w.AddSystem("churn", func(tick ecs.Tick) {
		random, living := w.Rand(), []ecs.Entity{ecs.None}
		for table := range query.Tables() {
			living = append(living, table.Entities...)
		}
		pick := func() ecs.Entity { return living[random.IntN(len(living))] }
		for range 6 {
			// Errors are part of the play: the entity may be gone, or need what is removed.
			switch e, kind := pick(), kinds[random.IntN(len(kinds))]; random.IntN(12) {
			case 0, 1, 2:
				if len(living) < 60 && kind == testgame.KindSign {
					spawn(t, w, kind, label)
				} else if len(living) < 60 {
					spawn(t, w, kind)
				}
			case 3:
				testgame.SendDamage(w, e, &testgame.Damage{Amount: 300 * random.Float32()})
			case 4:
				w.Despawn(e)
			case 5:
				_ = w.Become(e, kind)
			case 6:
				_ = ecs.Add[testgame.Shield](w, e)
				_ = ecs.Remove[testgame.Turret](w, pick())
			case 7:
				_ = ecs.Add[testgame.Turret](w, e, testgame.TurretValues{Target: ecs.Some(pick())}.Apply)
			case 8:
				testgame.TurretExplode.Once(w, e, ecs.Duration(random.IntN(5000)))
				testgame.TurretScan.Every(w, pick(), ecs.Duration(random.IntN(400)))
				testgame.TurretShoot.Stop(w, pick())
			case 9:
				_ = ecs.Add[trail](w, e, ecs.With(trail{true, random.Float64(), ecs.StringOf[[5]byte]("abc"), ecs.ListOf[[3]int16, int16](-1, 2)}))
			case 10:
				ecs.Resource[testgame.Match](w).Leader = e
			default:
				if bag := ecs.Get[testgame.Bag](w, e); bag != nil {
					bag.Slots.Append(testgame.Slot{Item: kind, Count: 3, From: pick()})
					bag.Mood, bag.Perks = testgame.Mood(random.IntN(5)), testgame.Perks(random.Uint64())
					bag.Secret, bag.Count, bag.Since = -random.Int64(), random.Uint64(), tick.Now
					bag.Tilt = mgl32.QuatRotate(random.Float32(), mgl32.Vec3{0, 0, 1})
					bag.Note.Set("not text: \xff\x80")
				}
			}
		}
	})
	return w
}
