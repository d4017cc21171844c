package console_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/console"
)

// game is a console with a few settings and commands.
type game struct {
	*console.Console
	out     strings.Builder
	dir     string
	fov     *console.Var[int]
	name    *console.Var[string]
	noclip  *console.Var[bool]
	version *console.Var[string]
	forward *console.Button
}

func newGame(dir string) *game {
	g := &game{dir: dir}
	g.Console = console.New(console.Config{Out: &g.out, Dir: dir, Keys: []string{"W", "Up", "x", ";"}})
	g.fov = g.Int("fov", 90, 60, 130, console.Saved, "field of view")
	g.name = g.Text("name", "Player", console.Saved, "what others see")
	g.noclip = g.Bool("noclip", false, console.Cheat, "fly")
	g.version = g.Text("version", "1", console.ReadOnly, "")
	g.Float("volume", 0.8, 0, 1, console.Saved, "loudness")
	g.Duration("timeLimit", 45*time.Minute, time.Second, time.Hour, 0, "of a match")
	g.Choice("quality", "low", []string{"low", "medium", "high"}, console.Saved, "detail")
	g.forward = g.Button("forward", "walk")
	g.Add(console.Command{
		Name: "kick", Usage: "PLAYER [REASON...]", Help: "removes a player",
		Run:      func(call console.Call) error { call.Printf("kicked %q", call.Args); return nil },
		Complete: func([]string) []string { return []string{"Big Bob", "Big Ben", "a;quit"} },
	})
	g.Add(console.Command{Name: "give", Flags: console.Cheat, Run: func(console.Call) error { return os.ErrInvalid }})
	g.Exec("bind w +forward")
	return g
}

// started returns a game that has loaded dir and a command line.
func started(t testing.TB, dir string, args ...string) *game {
	t.Helper()
	g := newGame(dir)
	must(t, g.Load(args))
	return g
}

// printed returns the lines printed since it was last called, joined by |.
func (g *game) printed() string {
	defer g.out.Reset()
	text := strings.ReplaceAll(strings.TrimSuffix(g.out.String(), "\n"), "\n", "|")
	return strings.ReplaceAll(text, g.dir+string(filepath.Separator), "")
}

func (g *game) run(line string) string {
	g.Exec(line)
	return g.printed()
}

func (g *game) update() string {
	g.Update()
	return g.printed()
}

// folder makes a config folder from names and their texts.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		must(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600))
	}
	return dir
}

func savedConfig(t testing.TB, dir string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "config.cfg"))
	must(t, err)
	return string(data)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}

func contains(t testing.TB, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%.300q lacks %q", got, want)
	}
}
