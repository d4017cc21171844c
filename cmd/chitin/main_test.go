package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func chitin(args ...string) (status int, stdout, stderr string) {
	var out, problems strings.Builder
	status = run(args, &out, &problems)
	return status, out.String(), problems.String()
}

var repoRoot, _ = filepath.Abs("../..")

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func mkdir(t testing.TB, path string) string {
	t.Helper()
	must(t, os.Mkdir(path, 0o777))
	return path
}

const towers = `package: game
messages: {Die: }
components:
  Health: {parameters: {max: float, owner: entity}, defaults: {max: 100}, messages: [Die]}
  Turret: {requires: {Health: {max: 220}}, state: {shots: {type: int, default: 3}}}
entities:
  Tower: {components: [Turret]}
`

func TestWrongCommandLines(t *testing.T) {
	for line, want := range map[string]string{
		"":                                     "no command given",
		"chekc":                                `did you mean "check"?`,
		"check a.yaml b.yaml":                  `unexpected argument "b.yaml"`,
		"gen --json":                           "flag provided but not defined",
		"compat old.yaml":                      "compat needs the old schema and the new",
		"new game --module game --template 3d": `there is no template "3d"`,
		"play --listen :1":                     "the server's flags go after --",
		"new game":                             "new needs a folder and a module path",
		"fma game.go":                          `"game.go" is not a package`,
	} {
		status, stdout, stderr := chitin(strings.Fields(line)...)
		if status != 2 || stdout != "" || !strings.Contains(stderr, want) || !strings.HasSuffix(stderr, usage) {
			t.Errorf("chitin %s: status %d, %s%s", line, status, stdout, stderr)
		}
	}
	if status, stdout, _ := chitin("gen", "--help"); status != 0 || stdout != usage {
		t.Errorf("help: status %d, %s", status, stdout)
	}
}

func TestCheckShowsEveryProblemWithItsLine(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "schema.yaml", "components:\n  Health:\n  Tesla: {requires: [Helth]}\n  health:\n")
	const want = `schema.yaml:3:22: unknown component "Helth"; did you mean "Health"?
      Tesla: {requires: [Helth]}
                         ^
schema.yaml:4:3: the component health needs the Go name Health, which clashes with the component Health (schema.yaml:2:3); choose another name
      health:
      ^
`
	for _, command := range []string{"check", "gen"} {
		if status, stdout, stderr := chitin(command); status != 1 || stdout != "" || stderr != want {
			t.Errorf("%s: status %d, %s%s", command, status, stdout, stderr)
		}
	}
}

func TestGenNamesWhatToFillInOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "schema.yaml", towers)
	for _, step := range []struct {
		command, stdout string
		files           int
	}{
		{"check", "", 1},
		{"gen", "health_handlers.go: fill in Health.HandleDie\n", 3},
		{"gen", "", 3},
	} {
		status, stdout, stderr := chitin(step.command)
		if files, _ := filepath.Glob("*"); status != 0 || stdout != step.stdout || len(files) != step.files {
			t.Errorf("%s: status %d, files %v, %s%s", step.command, status, files, stdout, stderr)
		}
	}
}

func TestExplain(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "towers.yaml", towers)
	const listing = `Tower
  Health (required by Turret)
    max: 220
    owner: (given at spawn)
  Turret
    shots: 3
  on Die: Health

`
	if status, stdout, stderr := chitin("explain", "towers.yaml"); status != 0 || stdout != listing {
		t.Errorf("status %d, %s%s", status, stdout, stderr)
	}
	const object = `{"package":"game","entities":{"Tower":{"components":["Health","Turret"],` +
		`"parameters":{"Health.max":"220","Health.owner":null},"handlers":{"Die":["Health"]},"state":{"Turret.shots":"3"}}}}`
	if status, stdout, stderr := chitin("explain", "towers.yaml", "--json"); status != 0 || strings.Join(strings.Fields(stdout), "") != object {
		t.Errorf("status %d, %s%s", status, stdout, stderr)
	}
}
