package codegen_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen"
)

// modulePath is the import path of a tree's top folder.
const modulePath = "example.com/m"

var repoRoot, _ = filepath.Abs("..")

// tree is a temporary folder of packages.
type tree struct {
	testing.TB
	root string
}

func newTree(t testing.TB, files map[string]string) tree {
	tr := tree{t, t.TempDir()}
	for name, text := range files {
		tr.write(name, text)
	}
	return tr
}

func (tr tree) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

func (tr tree) path(name string) string { return filepath.Join(tr.root, name) }

func (tr tree) write(name, text string) {
	tr.Helper()
	tr.must(errors.Join(os.MkdirAll(filepath.Dir(tr.path(name)), 0o777), os.WriteFile(tr.path(name), []byte(text), 0o666)))
}

func (tr tree) read(name string) string {
	tr.Helper()
	data, err := os.ReadFile(tr.path(name))
	tr.must(err)
	return string(data)
}

// contents returns every file by its path.
func (tr tree) contents() map[string]string {
	files := map[string]string{}
	tr.must(fs.WalkDir(os.DirFS(tr.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = tr.read(name)
		}
		return err
	}))
	return files
}

// locate finds the tree's packages without the go command.
func (tr tree) locate(importPath, _ string) (string, error) {
	return tr.path(strings.TrimPrefix(importPath, modulePath)), nil
}

func (tr tree) generate(dir string) ([]codegen.File, error) {
	return codegen.Generate(tr.path(dir+"/schema.yaml"), codegen.Options{Locate: tr.locate})
}

func (tr tree) gen(dir string) error {
	files, err := tr.generate(dir)
	if err != nil {
		return err
	}
	return codegen.Write(files)
}

// cbseDir returns the folder of recorded cases, which are kept outside the repository.
func cbseDir(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(repoRoot, "..", "shared", "cbse")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the CBSE cases are not in ../shared/cbse, beside the repository")
	}
	return dir
}

// including returns a schema that includes a file where it lies.
func including(path, rest string) string { return "include: ['" + path + "']\n" + rest }

// unvanquished returns a schema that maps the C++ types of Unvanquished's own file.
func unvanquished(t testing.TB) string {
	return including(filepath.Join(cbseDir(t), "unvanquished.yaml"), `
enums:
  team_t: [TEAM_NONE, TEAM_ALIENS, TEAM_HUMANS]
  meansOfDeath_t: [MOD_UNKNOWN, MOD_BURN]
types:
  "gentity_t*": entity
  "gclient_t*": entity
  "Entity*&": entity
  "const missileAttributes_t*": kind
  "float&": float
  "glm::vec3&": vec3
  "Util::optional<glm::vec3>": {type: vec3, optional: true}
`)
}
