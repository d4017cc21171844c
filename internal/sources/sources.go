// Package sources loads schemas at run time, with neither the go command nor the
// files of imported packages: those come from the YAML that each [ecs.Schema] carries.
// Package dynamic makes worlds from it, and the inspector reads tuned files with it.
package sources

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Folder starts the paths of the files that a program carries.
const Folder = "(built in)"

const rebuild = "the program was built without it; a change of structure needs `go generate` and a restart"

// Set is the YAML of some packages and of all that they import.
type Set struct {
	packages []*ecs.Schema // the first root first
	files    map[string]string
	byPath   map[string]*ecs.Schema // by Go import path
}

// Of gathers the YAML that schemas carry.
func Of(roots ...*ecs.Schema) (*Set, error) {
	s := &Set{files: map[string]string{}, byPath: map[string]*ecs.Schema{}}
	for _, root := range roots {
		if err := s.add(root); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Set) add(pkg *ecs.Schema) error {
	if pkg == nil {
		return errors.New("there is no schema")
	}
	if known := s.Named(pkg.Package); known == pkg {
		return nil
	} else if known != nil {
		return fmt.Errorf("two packages are named %s", pkg.Package)
	}
	if len(pkg.Sources) == 0 {
		return fmt.Errorf("the generated code of the package %s does not carry its YAML; run go generate", pkg.Package)
	}
	s.packages = append(s.packages, pkg)
	s.byPath[pkg.Path] = pkg
	for _, imported := range pkg.Imports {
		if err := s.add(imported); err != nil {
			return err
		}
	}
	var names []string
	for i, source := range pkg.Sources {
		name := fmt.Sprint(i+1, "-", filepath.Base(source.Name))
		names = append(names, name)
		s.files[filepath.Join(folderOf(pkg), name)] = source.YAML
	}
	s.files[topFile(pkg)] = s.topYAML(pkg.Package, unnamedImports(pkg), names...)
	return nil
}

// unnamedImports returns those that a package's YAML need not name: all of them, if it was read at run time.
func unnamedImports(pkg *ecs.Schema) []*ecs.Schema {
	if pkg.Path != "" {
		return nil
	}
	return pkg.Imports
}

func folderOf(pkg *ecs.Schema) string { return filepath.Join(Folder, pkg.Package) }
func topFile(pkg *ecs.Schema) string  { return filepath.Join(folderOf(pkg), schema.FileName) }

// topYAML returns a schema that only lists a package's files, and imports that those do not name.
func (s *Set) topYAML(name string, imports []*ecs.Schema, files ...string) string {
	var paths, quoted []string
	for _, imported := range imports {
		importPath := fmt.Sprint("built-in/", slices.Index(s.packages, imported))
		s.byPath[importPath] = imported
		paths = append(paths, importPath)
	}
	for _, file := range files {
		quoted = append(quoted, strconv.Quote(filepath.ToSlash(file)))
	}
	text := fmt.Sprintf("import: [%s]\ninclude: [%s]\n", strings.Join(paths, ", "), strings.Join(quoted, ", "))
	if name != "" {
		text += fmt.Sprintf("package: %q\n", name)
	}
	return text
}

// fromTop returns a path on disk as a top file, which lies two folders down, must include it.
func fromTop(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join("..", "..", file)
}

// Named returns the package of a name, or nil.
func (s *Set) Named(name string) *ecs.Schema {
	for _, pkg := range s.packages {
		if pkg.Package == name {
			return pkg
		}
	}
	return nil
}

// MainFile returns the file that chitin gen was given, as it would be in dir.
func MainFile(pkg *ecs.Schema, dir string) string {
	return filepath.Join(dir, filepath.Base(pkg.Sources[len(pkg.Sources)-1].Name))
}

// PackageIn returns the package whose files a folder holds: the one that its
// schema names, or else the one named like the folder, or else the first root.
func (s *Set) PackageIn(dir string) *ecs.Schema {
	var report yamldoc.Report // loading reports what is wrong
	absolute, _ := filepath.Abs(dir)
	declared, _ := report.String(report.ReadFile(filepath.Join(dir, schema.FileName)).Get("package"))
	for _, name := range []string{declared, filepath.Base(absolute)} {
		if pkg := s.Named(name); pkg != nil {
			return pkg
		}
	}
	return s.packages[0]
}

// Load resolves the first root as it was built.
func (s *Set) Load() (*schema.Schema, error) {
	return s.load(topFile(s.packages[0]), nil, rebuild, func(string) ([]byte, error) { return nil, fs.ErrNotExist })
}

// LoadWith resolves the first root, but takes one package's files from dir, through read.
func (s *Set) LoadWith(pkg *ecs.Schema, dir string, read func(path string) ([]byte, error)) (*schema.Schema, error) {
	top := s.topYAML(pkg.Package, unnamedImports(pkg), fromTop(MainFile(pkg, dir)))
	return s.load(topFile(s.packages[0]), map[string]string{topFile(pkg): top}, rebuild, read)
}

// LoadFile resolves a new package, which imports some of the set whether or not it
// says so. The last of its Files only includes the others, and is not on disk.
func (s *Set) LoadFile(file string, imports []*ecs.Schema) (*schema.Schema, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	if _, err := yamldoc.Read(file); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file, err)
	}
	// In a folder of its own, its name cannot depend on Go files that a player will not have.
	top := filepath.Join("(run time)", filepath.Base(filepath.Dir(absolute)), schema.FileName)
	return s.load(top, map[string]string{top: s.topYAML("", imports, fromTop(file))}, "pass its schema to dynamic.Load", yamldoc.Read)
}

// load looks for a file in replaced, then in the set, and then asks read.
// remedy is the advice for an import that the set lacks.
func (s *Set) load(top string, replaced map[string]string, remedy string, read func(path string) ([]byte, error)) (*schema.Schema, error) {
	return schema.Load(top, schema.Options{
		AtRunTime: true,
		Locate:    func(importPath, _ string) (string, error) { return s.locate(importPath, remedy) },
		Read: func(path string) ([]byte, error) {
			for _, files := range []map[string]string{replaced, s.files} {
				if text, ok := files[path]; ok {
					return []byte(text), nil
				}
			}
			return read(path)
		},
	})
}

func (s *Set) locate(importPath, remedy string) (string, error) {
	imported := s.byPath[importPath]
	if imported == nil {
		return "", errors.New(remedy)
	}
	return folderOf(imported), nil
}
