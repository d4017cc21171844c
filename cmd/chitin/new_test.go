package main

import (
	"go/format"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

// offline prepares a test that builds programs.
func offline(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOSUMDB", "off") // go mod tidy would still ask it about what is in the cache
	t.Setenv("GOFLAGS", "-buildvcs=false")
}

func TestNewProjectReplicatesAFieldAddedToItsSchema(t *testing.T) {
	offline(t)
	dir := filepath.Join(t.TempDir(), "my games", "first")
	if status, _, stderr := chitin("new", dir, "--module", "example.com/first", "--replace", repoRoot); status != 0 {
		t.Fatal(stderr)
	}
	goIn := func(args ...string) string {
		t.Helper()
		output, err := goCommand(dir, args...)
		if err != nil {
			t.Fatalf("%v%s", err, output)
		}
		return string(output)
	}
	if line := "# yaml-language-server: $schema=chitin.schema.json\n"; !strings.HasPrefix(read(t, filepath.Join(dir, "schema.yaml")), line) {
		t.Errorf("schema.yaml does not start with %s", line)
	}
	if _, printed, _ := chitin("jsonschema"); read(t, filepath.Join(dir, "chitin.schema.json")) != printed {
		t.Error("the project's JSON Schema is not the tool's")
	}
	if output := goIn("test", "-vet=all", "./..."); !strings.HasPrefix(output, "ok") {
		t.Errorf("go test: %s", output)
	}
	file := filepath.Join(dir, "schema.yaml")
	write(t, file, strings.Replace(read(t, file), "state:\n", "state:\n      armour: {type: int, default: 4711, replicate: all}\n", 1))
	goIn("generate", "./...")
	if output := goIn("run", "."); !strings.Contains(output, "Armour:4711") {
		t.Errorf("go run: %s", output)
	}
}

func TestNewLeavesTheDiskAloneWhenItFails(t *testing.T) {
	offline(t)
	t.Chdir(t.TempDir())
	write(t, "notes.txt", "mine")
	for want, args := range map[string][]string{
		". is not empty":        {".", "--module", "example.com/game", "--replace", repoRoot},
		"add --replace":         {"game", "--module", "example.com/game"},
		"a clone of Chitin":     {"game", "--module", "example.com/game", "--replace", "."},
		"malformed module path": {"games/first", "--module", "my game", "--replace", repoRoot},
	} {
		status, _, stderr := chitin(append([]string{"new"}, args...)...)
		if entries, _ := os.ReadDir("."); status != 1 || !strings.Contains(stderr, want) || len(entries) != 1 {
			t.Errorf("%v: status %d, files %v, %s", args, status, entries, stderr)
		}
	}
}

func TestNewRemovesSubfoldersWhenItsLastStepFails(t *testing.T) {
	offline(t)
	t.Setenv("GOMODCACHE", t.TempDir()) // so that no module can be found
	empty := t.TempDir()
	for _, dir := range []string{empty, filepath.Join(empty, "games", "first")} {
		status, _, stderr := chitin("new", dir, "--module", "example.com/first", "--replace", repoRoot, "--template", "2d")
		entries, err := os.ReadDir(empty)
		if status != 1 || !strings.Contains(stderr, "go list") || len(entries) > 0 || err != nil {
			t.Errorf("%s: status %d, files %v, %v, %s", dir, status, entries, err, stderr)
		}
	}
}

func TestAGameIsNamedAfterItsModuleAsAHostAllows(t *testing.T) {
	for module, want := range map[string]string{
		"example.com/My_game-2":         "My_game-2",
		"example.com/coins/v2":          "coins",
		"coins.example.com":             "coins-example-com",
		"example.com/_~coins":           "coins",
		"example.com/_":                 "game",
		"x/" + strings.Repeat("a", 100): strings.Repeat("a", 64),
	} {
		if got := gameName(module); got != want {
			t.Errorf("%s is named %q, and not %q", module, got, want)
		}
	}
}

func TestThe2DTemplateIsFormattedWhateverItsModule(t *testing.T) {
	for _, module := range []string{"a.example/GAME_NAME", "z.example/MODULE_PATH"} {
		dir := t.TempDir()
		must(t, templates["2d"].copyTo(dir, module))
		for _, name := range []string{"main.go", "draw.go", "server/main.go", "game/game.go", "game/game_test.go"} {
			text := read(t, filepath.Join(dir, name))
			if formatted, err := format.Source([]byte(text)); string(formatted) != text {
				t.Errorf("gofmt would change %s: %v", name, err)
			}
			if !strings.HasPrefix(name, "game/") && !strings.Contains(text, `"`+module+`/game"`) {
				t.Errorf("%s does not import the game of %s", name, module)
			}
		}
		if ignored := read(t, filepath.Join(dir, ".gitignore")); !strings.Contains(ignored, "/web/\n") {
			t.Errorf("git would keep the page, as it ignores only\n%s", ignored)
		}
	}
}

func TestPublishedVersionComesFromBuildInfo(t *testing.T) {
	info := &debug.BuildInfo{Main: debug.Module{Path: chitinModule, Version: "v1.2.3", Sum: "h1:x"}}
	if version, err := publishedVersion(info, true); version != "v1.2.3" || err != nil {
		t.Errorf("got %q, %v", version, err)
	}
	info.Main.Sum = ""
	if version, err := publishedVersion(info, true); err == nil {
		t.Errorf("a clone's version %s cannot be fetched", version)
	}
}
