package client

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/input"
)

// copyOfYard returns a rig that plays the test map under another name, with a texture on its walls.
func copyOfYard(t *testing.T, name, texture string, log *strings.Builder) *rig {
	t.Helper()
	path := filepath.Join(t.TempDir(), name+".yaml")
	r := newRig(t, Options{Map: path, Log: log, Commands: []string{"+set", "seencontrols", "on"}})
	text, err := os.ReadFile(yard)
	r.must(err)
	textured := strings.Replace(string(text), "wall: {", "wall: {texture: "+texture+", ", 1)
	r.must(os.WriteFile(path, []byte(textured), 0o644))
	r.serve()
	r.untilMenu(menu.Team)
	return r
}

func TestTheBuiltInArtHasNoWarnings(t *testing.T) {
	if printed := newRig(t, Options{}).terminal.String(); printed != "" {
		t.Errorf("it printed %q", printed)
	}
}

func TestMissingTexturesAreNamed(t *testing.T) {
	var log strings.Builder
	r := copyOfYard(t, "bare", "panles", &log)
	const want = `map "bare": missing textures have stand-ins, 1 in all: ["panles"]`
	if !strings.Contains(r.terminal.String(), want) || !strings.Contains(log.String(), want) {
		t.Errorf("the console has %q and the log %q, want %q in both", r.terminal, &log, want)
	}
}

func TestWarningsPastTheLimitAreCounted(t *testing.T) {
	r := newRig(t, Options{})
	r.warn("art", make([]string, 23))
	if got, want := r.terminal.String(), strings.Repeat("art: \n", 20)+"art: and 3 more"; got != want {
		t.Errorf("it printed %q, want %q", got, want)
	}
}

func TestAMapWithALongNameIsFound(t *testing.T) {
	name := strings.Repeat("long", 20)
	if r := copyOfYard(t, name, "plain", new(strings.Builder)); r.venue.Name != name {
		t.Errorf("it plays on %q", r.venue.Name)
	}
}

func TestThePlayerIsToldOfTextThatIsCut(t *testing.T) {
	r := newMatch(t, 0)
	r.command("name x" + strings.Repeat("é", 20))
	r.untilPrinted(`others see "x` + strings.Repeat("é", 15) + `"`)
	r.command("say " + strings.Repeat("a", 201))
	r.untilPrinted("capacity of 200")

	r.tap("grave")
	r.terminal.Line.Set(strings.Repeat("a", 1020))
	r.send(input.Press, "ctrl")
	r.tap("v")
	r.untilPrinted("What you pasted is cut, as the line holds 1024 bytes")
}

// phrases returns the text that the last frame put together, which a canvas keeps only as triangles.
func (r *rig) phrases() string {
	return string(reflect.ValueOf(r.ui).Elem().FieldByName("scratch").Bytes())
}

func TestLongListsCountWhatTheyOmit(t *testing.T) {
	r := newMatch(t, 34)
	for i := range 20 {
		game.AddPlayer(r.server.World(), fmt.Sprint("Spectator number ", i), false)
	}
	r.tap("escape")
	r.run(5 * time.Second)
	r.send(input.Press, "tab")
	r.step()
	if got := r.phrases(); strings.Count(got, "and 4 more") != 2 || !strings.Contains(got, "and 16 more") {
		t.Errorf("with 17 in each team and 21 watching, the scoreboard has %q", got)
	}

	r.must(os.MkdirAll(r.path("demos"), 0o755))
	for i := range 13 {
		r.must(os.WriteFile(r.demoPath(fmt.Sprint(i)), nil, 0o644))
	}
	r.leave()
	r.menu.Open(menu.Demos)
	r.step()
	if got := r.phrases(); !strings.Contains(got, "and 3 more") {
		t.Errorf("with 13 demos, the menu has %q", got)
	}
}

func TestASentenceStartsWithAWholeCapital(t *testing.T) {
	if got := sentence(errors.New("été.yaml is missing")); got != "Été.yaml is missing" {
		t.Errorf("got %q", got)
	}
}
