package codegen_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/model"
)

var (
	seed   = flag.Uint64("seed", 1, "of the random schemas")
	worlds = flag.Int("worlds", 12, "how many worlds of random schemas to compile")
)

// module is a Go module of generated packages, which one go command compiles and checks.
type module struct {
	tree
	aliases map[string]string // by import path
	checks  []string          // calls for testdata/probe
}

func newModule(t *testing.T) *module {
	repo := tree{t, repoRoot}
	_, requirements, _ := strings.Cut(repo.read("go.mod"), "\n")
	const chitin = "github.com/chitin-ecs/chitin"
	goMod := fmt.Sprintf("module %s\n%s\nrequire %s v0.0.0\nreplace %[3]s => %q\n", modulePath, requirements, chitin, repoRoot)
	return &module{tree: newTree(t, map[string]string{"go.mod": goMod, "go.sum": repo.read("go.sum")}), aliases: map[string]string{}}
}

// run runs the go command offline. Without the folder's path in it, its cache serves later runs.
func (m *module) run(command string, args ...string) (string, error) {
	cmd := exec.Command("go", append([]string{command, "-trimpath"}, args...)...)
	cmd.Dir, cmd.Env = m.root, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// add generates a package whose handlers record their calls, and has the probe
// check its world. It returns what the probe should find.
func (m *module) add(t *testing.T, dir string) string {
	t.Helper()
	tr := tree{t, m.root}
	s, err := schema.Load(m.path(dir+"/schema.yaml"), schema.Options{Locate: m.locate})
	tr.must(err)
	files, err := tr.generate(dir)
	tr.must(err)
	checkOutput(tr, dir, files)
	for i, file := range files[1:] {
		component := s.Root.Components[slices.IndexFunc(s.Root.Components, func(c *schema.Component) bool {
			return strings.HasPrefix(file.Skeletons[0], exported(c.Name)+".")
		})]
		content := bytes.Replace(file.Content, []byte("\n"), []byte("\nimport \""+modulePath+"/probe/trace\"\n"), 1)
		files[1+i].Content = bytes.ReplaceAll(content, []byte("{\n}"), fmt.Appendf(nil, "{ trace.Call(%q) }", component.Qualified()))
	}
	tr.must(codegen.Write(files))
	m.addCheck(dir, s)
	tr.write(dir+"/world.txt", describe(s))
	return describe(s)
}

func exported(name string) string {
	chars := []rune(name)
	chars[0] = unicode.ToUpper(chars[0])
	return string(chars)
}

func (m *module) addCheck(dir string, s *schema.Schema) {
	m.aliases[path.Join(modulePath, dir)] = fmt.Sprint("p", len(m.aliases))
	call := fmt.Sprintf("check(t, %q, %s.Schema", dir, m.aliases[path.Join(modulePath, dir)])
	for _, pkg := range s.Packages {
		alias := m.aliases[pkg.Path]
		if pkg == s.Root {
			alias = m.aliases[path.Join(modulePath, dir)]
		}
		for _, message := range pkg.Messages {
			call += fmt.Sprintf(", message[%s.%s](%q)", alias, exported(message.Name), message.Qualified())
		}
		for _, command := range pkg.Commands {
			call += recordPart(alias, command.Name, model.CommandRecord)
		}
		for _, event := range pkg.Events {
			call += recordPart(alias, event.Name, model.EventRecord)
		}
		if len(pkg.Input) > 0 {
			call += recordPart(alias, "Input", model.InputRecord)
		}
	}
	m.checks = append(m.checks, call+")")
}

// recordPart gives the role as a number, since another module cannot import its name.
func recordPart(alias, name string, role model.Role) string {
	return fmt.Sprintf(", record(func(w *ecs.World) ecs.Codec[%s.%s] { return ecs.CodecOf[%[1]s.%[2]s](w, %d) })", alias, exported(name), role)
}

func (m *module) probe() {
	m.must(os.CopyFS(m.path("probe"), os.DirFS("testdata/probe")))
	source := "package probe\nimport \"testing\"\nimport \"github.com/chitin-ecs/chitin/ecs\"\n"
	for _, importPath := range slices.Sorted(maps.Keys(m.aliases)) {
		source += fmt.Sprintf("import %s %q\n", m.aliases[importPath], importPath)
	}
	m.write("probe/worlds_test.go", source+"var _ ecs.World\nfunc TestWorlds(t *testing.T) {\n"+strings.Join(m.checks, "\n")+"\n}\n")
	if output, err := m.run("test", "-vet=all", "-count=1", "./..."); err != nil {
		m.Errorf("%v\n%s", err, regexp.MustCompile(`(?m)^\?.*\n`).ReplaceAllString(output, ""))
	}
}

// Every package must compile and pass go vet, link at run time as codegen/schema
// resolves it, and pack and unpack as model.Type.Words says.
func TestGeneratedPackagesRun(t *testing.T) {
	m := newModule(t)
	t.Run("diamond", m.addDiamond)
	t.Run("CBSE", m.addRecordedCases)
	t.Run("Unvanquished", m.addUnvanquished)
	t.Run("random", m.addRandomWorlds)
	t.Run("empty", func(t *testing.T) {
		m.write("empty/schema.yaml", "")
		m.add(t, "empty")
	})
	m.probe()
}

func (m *module) addDiamond(t *testing.T) {
	tree{t, m.root}.must(os.CopyFS(m.root, os.DirFS("testdata/diamond")))
	for _, dir := range []string{"base", "left", "right", "game"} {
		m.add(t, dir)
	}
	if err := codegen.Check(m.path("game/schema.yaml"), codegen.Options{}); err != nil {
		t.Errorf("when the go command finds the imports: %v", err)
	}
}

// recorded is what the CBSE Toolchain resolved a schema to.
type recorded struct {
	Error    string
	Entities map[string]struct{ Handlers map[string][]string }
}

func readRecord(t *testing.T, name string) (record recorded) {
	cases := tree{t, cbseDir(t)}
	cases.must(json.Unmarshal([]byte(cases.read(name+".json")), &record))
	return record
}

func (m *module) addRecordedCases(t *testing.T) {
	cases, _ := filepath.Glob(filepath.Join(cbseDir(t), "made-*.yaml"))
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range cases {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		m.write(name+"/schema.yaml", including(file, ""))
		if refusal := readRecord(t, name).Error; refusal == "" {
			m.add(t, name)
		} else if m.gen(name) == nil {
			t.Errorf("%s is generated in spite of: %s", name, refusal)
		}
	}
}

func (m *module) addUnvanquished(t *testing.T) {
	m.write("unvanquished/schema.yaml", unvanquished(t))
	_, egg, _ := strings.Cut(m.add(t, "unvanquished"), "kind unvanquished.Egg,")
	egg, _, _ = strings.Cut(strings.ReplaceAll(egg, "unvanquished.", ""), "\nkind ")
	want := readRecord(t, "unvanquished").Entities["Egg"].Handlers["Die"]
	if !strings.Contains(egg, fmt.Sprint("on Die ", want)) {
		t.Errorf("an Egg should get Die in the order %v:\n%s", want, egg)
	}
}

// addRandomWorlds adds chains of packages, each importing the one before. Check
// refuses most attempts for a clash, and all that it accepts goes into the module.
func (m *module) addRandomWorlds(t *testing.T) {
	const chain, attempts = 3, 500
	for i := range *worlds {
		world, imports := randomWorld{Rand: rand.New(rand.NewPCG(*seed, uint64(i)))}, ""
		for n := range chain {
			dir := fmt.Sprintf("random%d/p%d", i, n)
			for attempt := 0; ; attempt++ {
				next := world
				m.write(dir+"/schema.yaml", imports+next.schema())
				err := codegen.Check(m.path(dir+"/schema.yaml"), codegen.Options{Locate: m.locate})
				if err == nil {
					world, imports = next, "import: "+path.Join(modulePath, dir)+"\n"
					break
				}
				if _, ok := errors.AsType[schema.Diagnostics](err); !ok || attempt == attempts {
					t.Fatal(err)
				}
			}
			m.add(t, dir)
		}
	}
}

func TestWrongMethodsAreCompileErrorsThatNameThem(t *testing.T) {
	m := newModule(t)
	for dir, source := range map[string]string{
		"missing": "",
		"message": "func (*Egg) HandleDie(EggContext, *Hatch) {}",
		"context": "func (*Egg) HandleDie(NestContext, *Die) {}",
		"hook":    "func (*Egg) HandleDie(EggContext, *Die) {}\nfunc (*Egg) OnRemove() {}",
	} {
		m.write(dir+"/schema.yaml", "messages: {Die: , Hatch: }\ncomponents: {Egg: {messages: [Die]}, Nest: }")
		m.write(dir+"/egg.go", "package game\n"+source)
		files, err := m.generate(dir)
		m.must(err)
		m.must(codegen.Write(files[:1]))
	}
	output, _ := m.run("build", "./...")
	for _, want := range []string{"missing/.*HandleDie undefined", `message/.*\(\*Egg\).HandleDie`, `context/.*\(\*Egg\).HandleDie`, `hook/.*\(\*Egg\).OnRemove`} {
		if !regexp.MustCompile(want).MatchString(filepath.ToSlash(output)) {
			t.Errorf("no %s in\n%s", want, output)
		}
	}
}
