package demo_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

const tick = 100 * time.Millisecond

// scaled cuts a count for a short run.
func scaled(count int) int {
	if testing.Short() {
		return count / 8
	}
	return count
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func spawn(t testing.TB, w *ecs.World, kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind, inits...)
	must(t, err)
	return e
}

func at(x, y, z float32) ecs.Init { return ecs.With(game.Body{Position: mgl32.Vec3{x, y, z}}) }

// filming is a server that is being recorded.
type filming struct {
	*netsync.Server
	recorder *demo.Recorder
	file     bytes.Buffer
}

func film(t testing.TB, w *ecs.World) *filming {
	t.Helper()
	server, err := netsync.NewServer(w, netsync.ServerConfig{})
	must(t, err)
	f := &filming{Server: server}
	f.recorder, err = demo.Record(&f.file, server, []byte("note"))
	must(t, err)
	return f
}

func (f *filming) steps(ticks int) *filming {
	for range ticks {
		f.Step()
	}
	return f
}

func (f *filming) end(t testing.TB) []byte {
	t.Helper()
	must(t, f.recorder.Close())
	return f.file.Bytes()
}

// viewer is a player with a clock.
type viewer struct {
	*demo.Player
	world *ecs.World
	now   time.Time
}

func view(t testing.TB, data []byte, schema *ecs.Schema) *viewer {
	t.Helper()
	p, err := demo.NewPlayer(bytes.NewReader(data), schema)
	must(t, err)
	return &viewer{Player: p, world: p.Client().World()}
}

func (v *viewer) wait(d time.Duration) {
	v.now = v.now.Add(d)
	v.Update(v.now)
}

func (v *viewer) show(position time.Duration) {
	v.Seek(position)
	v.wait(0)
}

func (v *viewer) playToEnd(frame time.Duration) {
	for v.wait(0); v.Position() < v.Length(); {
		v.wait(frame)
	}
}

func entities(w *ecs.World) (all []ecs.Entity) {
	for table := range ecs.NewQuery[struct{ Entities []ecs.Entity }](w).Tables() {
		all = append(all, table.Entities...)
	}
	return all
}

// serial tells the entities of a busy world apart.
func serial(w *ecs.World, e ecs.Entity) string {
	if body := ecs.Get[game.Body](w, e); body != nil {
		return fmt.Sprint("#", body.Position.Z())
	}
	return "none"
}

// picture describes what is replicated of a world, with no handle in it.
func picture(w *ecs.World) string {
	match := ecs.Resource[game.Match](w)
	lines := []string{fmt.Sprintln(w.Tick(), w.Rate(), match.Round, serial(w, match.Leader), ecs.OfKind[game.Shield](w, game.KindTower).Absorbs)}
	for _, e := range entities(w) {
		line := fmt.Sprint(serial(w, e), " ", w.KindName(w.KindOf(e)), ecs.Get[game.Body](w, e), ecs.Get[game.Shield](w, e), ecs.Get[game.Gun](w, e))
		if turret := ecs.Get[game.Turret](w, e); turret != nil {
			line += " aims at " + serial(w, turret.Target)
		}
		if bag := ecs.Get[game.Bag](w, e); bag != nil {
			line += fmt.Sprint(" ", bag.Mood, bag.Perks, bag.Secret, bag.Exact, bag.Note.String())
			for _, slot := range bag.Slots.Items() {
				line += fmt.Sprint(" ", w.KindName(slot.Item), serial(w, slot.From))
			}
		}
		lines = append(lines, line+"\n")
	}
	slices.Sort(lines[1:])
	return strings.Join(lines, "")
}

// busyWorld changes at random in every way that a demo records. It notes each Impact in events.
func busyWorld(t testing.TB, events *[]string, options ...ecs.Option) *ecs.World {
	w, count := ecs.NewWorld(game.Schema, options...), 0
	kinds := []ecs.Kind{game.KindCrate, game.KindTower, game.KindBigTower, game.KindPlayer, game.KindRocket, game.KindChest}
	w.AddSystem("churn", func(ecs.Tick) {
		random, living := w.Rand(), append(entities(w), ecs.None)
		pick := func() ecs.Entity { return living[random.IntN(len(living))] }
		e, victim := pick(), pick()
		*events = append(*events, impact(w, e, game.Impact{Victim: victim}))
		game.EmitImpact(w, e, game.Impact{Victim: victim})
		for range 8 {
			// Errors are part of the play: the entity may be gone, or need what is removed.
			switch e, kind := pick(), kinds[random.IntN(len(kinds))]; random.IntN(10) {
			case 0, 1:
				count++
				if len(living) < 30 {
					spawn(t, w, kind, at(0, 0, float32(count)))
				}
			case 2:
				w.Despawn(e)
			case 3:
				_ = w.Become(e, kind)
			case 4:
				_ = ecs.Add[game.Shield](w, e, game.ShieldValues{Charge: ecs.Some(random.Int32())}.Apply)
				_ = ecs.Remove[game.Turret](w, pick())
			case 5:
				_ = ecs.Add[game.Turret](w, e, game.TurretValues{Target: ecs.Some(pick())}.Apply)
			case 6:
				*ecs.Resource[game.Match](w) = game.Match{Limit: ecs.Resource[game.Match](w).Limit, Round: random.Int32(), Leader: e}
			case 7:
				if body := ecs.Get[game.Body](w, e); body != nil {
					body.Position[0] = float32(random.IntN(200) - 100)
					body.Yaw = float32(random.IntN(90))
				}
			default:
				if bag := ecs.Get[game.Bag](w, e); bag != nil {
					bag.Slots.Append(game.Slot{Item: kind, From: pick()})
					bag.Mood = game.Mood(random.IntN(3))
					bag.Perks = game.Perks(random.IntN(4))
					bag.Secret = -random.Int64()
					bag.Exact = random.Float32()
					bag.Note.Set(strings.Repeat("größe", random.IntN(9)))
				}
			}
		}
	})
	return w
}

func impact(w *ecs.World, subject ecs.Entity, event game.Impact) string {
	return serial(w, subject) + " hits " + serial(w, event.Victim)
}

// still is the picture of a tick, and where it is in the demo.
type still struct {
	position time.Duration
	picture  string
}

// busyDemo has two worlds of that many ticks, with other rates, each tuned on the way.
func busyDemo(t testing.TB, ticks int) (data []byte, stills []still, events []string) {
	f, position := film(t, busyWorld(t, &events, ecs.Seed(1))), time.Duration(0)
	for i := range 2 * ticks {
		if i == ticks {
			must(t, f.ChangeWorld(busyWorld(t, &events, ecs.Seed(2), ecs.Rate(25), ecs.StartTick(500))))
		}
		if i%ticks == ticks/4 {
			must(t, f.Tune(withAbsorbs(f.World(), float32(i))))
		}
		f.Step()
		stills = append(stills, still{position, picture(f.World())})
		position += time.Second / time.Duration(f.Rate())
	}
	return f.end(t), stills, events
}

// withAbsorbs returns a world's values with another share for every shield.
func withAbsorbs(w *ecs.World, share float32) []uint64 {
	values := w.Raw().Values()
	for i := range values {
		if values[i] == wire.FromFloat(0.5) {
			values[i] = wire.FromFloat(share)
		}
	}
	return values
}
