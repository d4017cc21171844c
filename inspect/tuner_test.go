package inspect_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/inspect/internal/yard"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// desk is a designer's copy of the yard's YAML, on a machine with no Go.
type desk struct {
	t     *testing.T
	dir   string
	tuner *inspect.Tuner
	lines chan string
}

func newDesk(t *testing.T) *desk {
	t.Setenv("PATH", "")
	d := &desk{t: t, dir: filepath.Join(t.TempDir(), "my values"), lines: make(chan string, 1000)}
	must(t, os.Mkdir(d.dir, 0o777))
	for _, name := range []string{"schema.yaml", "kinds.yaml"} {
		write(t, d.path(name), read(t, "internal/yard/"+name))
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) Write(line []byte) (int, error) {
	d.lines <- string(line)
	return len(line), nil
}

func (d *desk) tryStart() (err error) {
	if d.tuner, err = inspect.NewTuner(yard.Schema, d.dir, slog.New(slog.NewTextHandler(d, nil))); err == nil {
		tuner := d.tuner
		d.t.Cleanup(func() { must(d.t, tuner.Close()) })
	}
	return err
}

func (d *desk) edit(name, old, now string) {
	d.t.Helper()
	text := read(d.t, d.path(name))
	if !strings.Contains(text, old) {
		d.t.Fatalf("%s has no %q", name, old)
	}
	write(d.t, d.path(name), strings.Replace(text, old, now, 1))
}

func (d *desk) awaitLog(text string) {
	d.t.Helper()
	for deadline, seen := time.After(20*time.Second), ""; !strings.Contains(seen, text); {
		select {
		case line := <-d.lines:
			seen += line
		case <-deadline:
			d.t.Fatalf("the log has no %q:\n%s", text, seen)
		}
	}
}

func (d *desk) world() *ecs.World {
	w := ecs.NewWorld(yard.Schema)
	d.tuner.Apply(w)
	return w
}

func knightHealth(w *ecs.World) float32 {
	return ecs.OfKind[components.Health](w, yard.KindKnight).MaxHealth
}

func TestUnchangedFilesGiveTheValuesThatWereBuilt(t *testing.T) {
	for _, c := range []struct {
		schema *ecs.Schema
		dir    string
	}{
		{yard.Schema, "internal/yard"}, {yard.Schema, "../components"}, {components.Schema, "../components"}, {testgame.Schema, "../internal/testgame"},
	} {
		tuner, err := inspect.NewTuner(c.schema, c.dir, nil)
		must(t, err)
		must(t, tuner.Close())
		if !slices.Equal(tuner.Values(), ecs.NewWorld(c.schema).Raw().Values()) {
			t.Errorf("%s gives other values to %s", c.dir, c.schema.Package)
		}
	}
}

func TestValuesApplyAtStart(t *testing.T) {
	d := newDesk(t)
	d.edit("schema.yaml", "default: 80", "default: 81")
	d.edit("schema.yaml", "default: 3}", "default: 4}")
	d.edit("schema.yaml", "{maxHealth: 20}", "{maxHealth: 21}")
	d.edit("schema.yaml", "Raider has", "Docs may change:")
	d.edit("kinds.yaml", "        lean:", "        motto: onward\n        lean:")
	must(t, d.tryStart())
	d.awaitLog("Health.maxHealth: 20 -> 21 for Scout, Stranger")

	w := d.world()
	body, _ := ecs.ComponentID[components.Body](w)
	equal(t, "an amended default", ecs.Unpacked[components.Body](w, w.Raw().Template(ecs.NoKind, body)).Mass, 81)
	equal(t, "a struct's default in a resource", ecs.Resource[yard.Siege](w).Waves.Items()[1].Size, 4)
	equal(t, "a value from requires", ecs.OfKind[components.Health](w, yard.KindScout).MaxHealth, 21)
	equal(t, "an inherited value", ecs.OfKind[yard.Raider](w, yard.KindKnight).Motto.String(), "onward")
}

func TestASaveReachesServerClientsAndTheNextWorld(t *testing.T) {
	d := newDesk(t)
	must(t, d.tryStart())
	w := d.world()
	follower, err := w.Spawn(yard.KindKnight)
	must(t, err)
	own, err := w.Spawn(yard.KindKnight, yard.RaiderValues{Speed: ecs.Some[float32](9)}.Apply)
	must(t, err)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	player := g.Join(netsync.ClientConfig{Immediate: true}, nettest.Conditions{RoundTrip: 100 * time.Millisecond})
	run := func(ticks int) {
		for range ticks {
			d.tuner.Apply(g.Server.World())
			g.Tick()
		}
	}

	d.edit("kinds.yaml", "speed: 2", "speed: 2.5")
	d.awaitLog("Raider.speed: 2 -> 2.5 for Knight")
	run(7)
	equal(t, "the follower", ecs.Get[yard.Raider](w, follower).Speed, 2.5)
	equal(t, "one with its own value", ecs.Get[yard.Raider](w, own).Speed, 9)
	g.Settle()
	equal(t, "the client's kind", ecs.OfKind[yard.Raider](player.World(), yard.KindKnight).Speed, 2.5)

	// An undo that comes before the server has switched still wins.
	d.edit("kinds.yaml", "speed: 2.5", "speed: 7")
	d.awaitLog("2.5 -> 7")
	run(1)
	d.edit("kinds.yaml", "speed: 7", "speed: 2.5")
	d.awaitLog("7 -> 2.5")
	run(10)
	equal(t, "after an undo", ecs.Get[yard.Raider](w, follower).Speed, 2.5)

	must(t, g.Server.ChangeWorld(ecs.NewWorld(yard.Schema)))
	run(15)
	equal(t, "a world that was not prepared", ecs.OfKind[yard.Raider](player.World(), yard.KindKnight).Speed, 2.5)
}

func TestEveryWayOfSavingWorks(t *testing.T) {
	d := newDesk(t)
	must(t, d.tryStart())
	file, clean := d.path("kinds.yaml"), read(t, d.path("kinds.yaml"))
	elsewhere := filepath.Join(t.TempDir(), "linked.yaml")
	for i, save := range []func(text string){
		func(text string) { write(t, file, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")) },
		func(text string) { write(t, file, "\xff\xfe"+strings.Join(strings.Split(text, ""), "\x00")+"\x00") },
		func(text string) { write(t, file, strings.TrimSpace(strings.ReplaceAll(text, "  ", "    "))) },
		func(text string) { write(t, file+".tmp", text); must(t, os.Rename(file+".tmp", file)) },
		func(text string) {
			must(t, os.Rename(file, file+"~"))
			d.awaitLog("cannot read")
			write(t, file, text)
		},
		func(text string) {
			must(t, os.Rename(d.dir, d.dir+" old"))
			d.awaitLog("no such file")
			write(t, filepath.Join(d.dir+" old", "kinds.yaml"), text)
			must(t, os.CopyFS(d.dir, os.DirFS(d.dir+" old")))
		},
		func(text string) {
			write(t, elsewhere, text)
			must(t, os.Remove(file))
			must(t, os.Symlink(elsewhere, file))
		},
		func(text string) { write(t, elsewhere, text) },
	} {
		health := "20" + string(rune('0'+i))
		save(strings.Replace(clean, "120", health, 1))
		d.awaitLog("-> " + health)
		equal(t, "health", knightHealth(d.world()), float32(200+i))
	}
}

func TestABadSaveChangesNothing(t *testing.T) {
	d := newDesk(t)
	must(t, d.tryStart())
	d.edit("kinds.yaml", "120", "130")
	d.awaitLog("-> 130")
	d.edit("kinds.yaml", "speed: 2", "speed: fast")
	d.edit("kinds.yaml", "130", "140")
	d.awaitLog("kinds.yaml:12:16: expected a number")
	equal(t, "while it is broken", knightHealth(d.world()), 130)
	d.edit("kinds.yaml", "speed: fast", "speed: 2")
	d.awaitLog("130 -> 140")

	whole := read(t, d.path("kinds.yaml"))
	write(t, d.path("kinds.yaml"), strings.TrimSuffix(whole, "0\n"))
	d.awaitLog("half-written")
	equal(t, "cut inside a number", knightHealth(d.world()), 140)

	shorter := strings.TrimSuffix(whole, "        maxHealth: 140\n")
	write(t, d.path("kinds.yaml"), shorter+"...\n")
	d.awaitLog("140 -> 20")
	write(t, d.path("kinds.yaml"), whole)
	d.awaitLog("20 -> 140")
	write(t, d.path("kinds.yaml"), shorter)
	d.awaitLog("140 -> 20") // as an undo, it needs no dots
}

// loadsOften marks a test that reads the stock schema many times, and has no goroutines to check.
func loadsOften(t *testing.T) {
	if testing.Short() {
		t.Skip("it is left out under -short")
	}
}

func TestAFileCutAtAnyLineIsRefused(t *testing.T) {
	loadsOften(t)
	d := newDesk(t)
	d.edit("kinds.yaml", "speed: 2", "speed: 4")
	d.edit("schema.yaml", "default: 80", "default: 90")
	for _, name := range []string{"schema.yaml", "kinds.yaml"} {
		whole, cut := read(t, d.path(name)), ""
		for line := range strings.Lines(whole) {
			write(t, d.path(name), cut)
			if err := d.tryStart(); err == nil || !strings.Contains(err.Error(), name+":") {
				t.Errorf("%s, cut before %q: %v", name, line, err)
			}
			cut += line
		}
		write(t, d.path(name), whole)
	}
	must(t, d.tryStart())
}

func TestAChangeOfStructureNeedsGoGenerate(t *testing.T) {
	loadsOften(t)
	for _, c := range [][4]string{
		{"schema.yaml", "      next: Wave\n", "      next: Wave\n      mood: int\n", "schema.yaml:38:7: the field yard.Raider.mood is new"},
		{"schema.yaml", "      next: Wave\n", "", "the field yard.Raider.next is gone"},
		{"schema.yaml", "      facing: quat\n      next: Wave\n", "      next: Wave\n      facing: quat\n", "yard.Raider.next has moved ahead of"},
		{"schema.yaml", "min: 0,", "min: 1,", "speed was float, parameter, min 0, replicate all, and is now float, parameter, min 1"},
		{"schema.yaml", "capacity: 4", "capacity: 5", "is now list of up to 5 Wave"},
		{"schema.yaml", "        default: 80", "        default: 80\n        replicate: all", "the field components.Body.mass was"},
		{"schema.yaml", "    requires:", "    messages: [Die]\n    requires:", "what yard.Raider handles was [], and is now [Die]"},
		{"schema.yaml", "    requires:", "    replicate: all\n    requires:", "the replicate of yard.Raider was not given, and is now all"},
		{"schema.yaml", "    requires:", "    thinkers: {Roam: 1s}\n    requires:", "the thinker yard.Raider.Roam is new"},
		{"schema.yaml", "/components]", "/components, example.com/more]", "the program was built without it"},
		{"kinds.yaml", "  Stranger:", "  Ghost:\n  Stranger:", "kinds.yaml:6:3: the kind yard.Ghost is new"},
		{"kinds.yaml", "[Raider]", "[Raider, Team]", "the kind yard.Stranger was"},
		{"kinds.yaml", "speed: 2", "speed: null", "what yard.Knight leaves open was [], and is now [Raider.speed]"},
	} {
		d := newDesk(t)
		d.edit(c[0], c[1], c[2])
		if err := d.tryStart(); err == nil || !strings.Contains(err.Error(), c[3]) || !strings.Contains(err.Error(), "go generate") {
			t.Errorf("want %q, got %v", c[3], err)
		}
	}
}

func TestATunerSaysWhatItLacks(t *testing.T) {
	for want, schema := range map[string]*ecs.Schema{
		"nowhere/schema.yaml: no such file": yard.Schema, "run go generate": {Package: "old"}, "no schema": nil,
	} {
		if _, err := inspect.NewTuner(schema, "nowhere", nil); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
