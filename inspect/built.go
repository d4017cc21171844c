package inspect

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

// builtFolder starts the paths of the files that a program carries.
const builtFolder = "(built in)"

// built is the schema that a program was generated from, as files that the
// schema's loader can read with neither the go command nor the disk.
type built struct {
	packages []*ecs.Schema // the root first
	files    map[string]string
	byPath   map[string]*ecs.Schema // by Go import path
}

func newBuilt(root *ecs.Schema) (*built, error) {
	b := &built{files: map[string]string{}, byPath: map[string]*ecs.Schema{}}
	return b, b.add(root)
}

func (b *built) add(pkg *ecs.Schema) error {
	if pkg == nil {
		return errors.New("inspect: a world with no schema has nothing to tune")
	}
	if slices.Contains(b.packages, pkg) {
		return nil
	}
	var names, paths []string
	for i, source := range pkg.Sources {
		names = append(names, fmt.Sprint(i+1, "-", filepath.Base(source.Name)))
		b.files[filepath.Join(folderOf(pkg), names[i])] = source.YAML
		imports := parse(source.YAML).Get("import")
		for _, item := range append(new(yamldoc.Report).List(imports), imports) {
			if item.Is(yamldoc.Scalar) && !slices.Contains(paths, item.Text) {
				paths = append(paths, item.Text)
			}
		}
	}
	if len(names) == 0 || len(paths) != len(pkg.Imports) {
		return fmt.Errorf("inspect: the generated code of the package %s does not carry its YAML; run go generate", pkg.Package)
	}
	b.packages, b.files[topFile(pkg)] = append(b.packages, pkg), including(pkg, names...)
	for i, imported := range pkg.Imports {
		b.byPath[paths[i]] = imported
		if err := b.add(imported); err != nil {
			return err
		}
	}
	return nil
}

func folderOf(pkg *ecs.Schema) string { return filepath.Join(builtFolder, pkg.Package) }
func topFile(pkg *ecs.Schema) string  { return filepath.Join(folderOf(pkg), schema.FileName) }

// including returns a schema that only names the package and its files.
func including(pkg *ecs.Schema, files ...string) string {
	for i, file := range files {
		files[i] = strconv.Quote(filepath.ToSlash(file))
	}
	return fmt.Sprintf("{package: %q, include: [%s]}", pkg.Package, strings.Join(files, ", "))
}

// parse returns nil for text that is not YAML.
func parse(text string) *yamldoc.Node { return new(yamldoc.Report).Parse("", []byte(text)) }

// mainFile returns the file that chitin gen was given, as it would be in dir.
func mainFile(pkg *ecs.Schema, dir string) string {
	return filepath.Join(dir, filepath.Base(pkg.Sources[len(pkg.Sources)-1].Name))
}

// packageIn returns the package whose files a folder holds: the one that its
// schema names, or else the one named like the folder, or else the root.
func (b *built) packageIn(dir string) *ecs.Schema {
	var report yamldoc.Report // loading reports what is wrong
	absolute, _ := filepath.Abs(dir)
	declared, _ := report.String(report.ReadFile(filepath.Join(dir, schema.FileName)).Get("package"))
	for _, name := range []string{declared, filepath.Base(absolute)} {
		if i := slices.IndexFunc(b.packages, func(pkg *ecs.Schema) bool { return pkg.Package == name }); i >= 0 {
			return b.packages[i]
		}
	}
	return b.packages[0]
}

// load resolves the schema as it was built.
func (b *built) load() (*schema.Schema, error) { return b.loadWith(nil, "", nil) }

// loadWith takes one package's files from dir, through read.
func (b *built) loadWith(pkg *ecs.Schema, dir string, read func(path string) ([]byte, error)) (*schema.Schema, error) {
	return schema.Load(topFile(b.packages[0]), schema.Options{
		Locate: func(importPath, _ string) (string, error) {
			if imported := b.byPath[importPath]; imported != nil {
				return folderOf(imported), nil
			}
			return "", errors.New("the program was built without it; " + needsGenerate)
		},
		Read: func(path string) ([]byte, error) {
			text, carried := b.files[path]
			switch {
			case pkg != nil && path == topFile(pkg) && filepath.IsAbs(dir):
				return []byte(including(pkg, mainFile(pkg, dir))), nil
			case pkg != nil && path == topFile(pkg):
				return []byte(including(pkg, filepath.Join("..", "..", mainFile(pkg, dir)))), nil
			case carried:
				return []byte(text), nil
			case read == nil:
				return nil, fs.ErrNotExist
			}
			return read(path)
		},
	})
}

// docsOf returns the doc texts of a schema's components and fields, if its generated code carries them.
func docsOf(root *ecs.Schema) map[string]string {
	docs := map[string]string{}
	b, err := newBuilt(root)
	if err != nil {
		return docs
	}
	resolved, err := b.load()
	if err != nil {
		return docs
	}
	for _, c := range resolved.Components {
		docs[c.Qualified()] = c.Doc
		for _, field := range c.Fields {
			docs[c.Qualified()+"."+field.Name] = field.Doc
		}
	}
	return docs
}
