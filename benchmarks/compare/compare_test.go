package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/benchmarks/internal/swarmrun"
)

// project is a small stand-in for this one, with a history of its own.
type project struct {
	*testing.T
	root string
}

func (p project) write(name, text string) {
	p.Helper()
	path := filepath.Join(p.root, name)
	p.must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.must(os.WriteFile(path, []byte(text), 0o644))
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) git(args ...string) {
	p.Helper()
	_, err := swarmrun.Output(p.root, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"}, args...)...)
	p.must(err)
}

func (p project) commit() {
	p.Helper()
	p.git("add", "--all")
	p.git("commit", "--no-verify", "--message", "A version")
}

// version writes a library, a generator with its output, and a swarm, each of which gives one figure a value.
func (p project) version(value string) {
	generated := "package main\nconst generated = " + value
	p.write("library.go", "package library\nconst Value = "+value)
	p.write("generator/main.go", "package main\nimport \"os\"\nfunc main() { os.WriteFile(`gen.go`, []byte(`"+generated+"`), 0o644) }")
	p.write("benchmarks/go.mod", "module benchmarks\ngo 1.26\nrequire library v0.0.0\nreplace library => ../\n")
	p.write("benchmarks/internal/load/load.go", "package load\nconst Value = "+value)
	p.write("benchmarks/swarm/gen.go", generated)
	p.write("benchmarks/swarm/main.go", `package main
import ("benchmarks/internal/load"; "fmt"; "library")
`+"//go:generate go run library/generator"+`
func main() {
	fmt.Printf("{\"tick_ms_p50\": %d, \"tick_ms_p99\": %d, \"server_heap_mb\": %d}", library.Value, generated, load.Value+`+value+`)
}`)
}

func newProject(t *testing.T) project {
	p := project{t, t.TempDir()}
	p.write("go.mod", "module library\ngo 1.26\n")
	return p
}

func (p project) compare(commit string) (comparison, error) {
	return compare(filepath.Join(p.root, "benchmarks"), settings{commit: commit, cases: allCases()[:1], rounds: 2, ticks: 1}, p.Logf)
}

func (p project) wantError(commit, text string) {
	p.Helper()
	if _, err := p.compare(commit); err == nil || !strings.Contains(err.Error(), text) {
		p.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestTodaysSwarmRunsOnTheEarlierLibraryAndGenerator(t *testing.T) {
	p := newProject(t)
	p.git("init")
	p.version("8")
	p.commit()
	p.version("2")
	c, err := p.compare("HEAD")
	p.must(err)
	for _, want := range []row{{"spread", "tick_ms_p50", 8, 2, 0.25}, {"spread", "tick_ms_p99", 8, 2, 0.25}, {"spread", "server_heap_mb", 4, 4, 1}} {
		if !slices.Contains(c.Rows, want) {
			t.Errorf("%v is not in %v", want, c)
		}
	}
}

func TestWhatCannotBeCompared(t *testing.T) {
	p := newProject(t)
	p.wantError("HEAD", "no git history")
	p.git("init")
	p.commit()
	p.wantError("HEAD", "too early")
	p.wantError("0123abc", `no commit "0123abc"`)
	p.wantError("--all", `no commit "--all"`)

	p.version("8")
	p.write("library.go", "package library")
	p.commit()
	p.version("2")
	p.wantError("HEAD", "does not build against")

	if _, err := casesNamed("spread,throng"); err == nil {
		t.Error("an unknown case was accepted")
	}
}

func TestTheSwarmBuildsAgainstTheFirstRelease(t *testing.T) {
	module, err := swarmrun.Module()
	if err != nil {
		t.Fatal(err)
	}
	commit, err := resolve(filepath.Dir(module), firstRelease)
	if err != nil {
		t.Skip(err)
	}
	program, err := buildEarlier(module, commit, t.TempDir(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if r, err := program.Run("--case", "level", "--clients", "3", "--ticks", "3"); err != nil || r.Verified != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
}
