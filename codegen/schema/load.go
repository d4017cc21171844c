package schema

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// FileName is the name under which an imported package keeps its schema.
const FileName = "schema.yaml"

// Options adjusts [Load]. The zero value checks a schema strictly.
type Options struct {
	// Explore turns unknown types, and values that cannot be checked, into
	// warnings, so that a CBSE file resolves before its types are mapped. The
	// result is for reading, not for generating.
	Explore bool
	// AtRunTime says that no Go will be generated, so the schema may import a program's.
	AtRunTime bool
	// Locate returns the folder of the Go package importPath, as seen from the
	// folder of the file given to Load. Nil asks the go command.
	Locate func(importPath, fromDir string) (string, error)
	// ImportFrom is the folder that Locate gets in place of the file's, for a copy that is outside its Go module.
	ImportFrom string
	// DefaultPackage names the schema's package in place of its folder, if neither the YAML nor a Go file does.
	DefaultPackage string
	// Read returns a file's content. Nil reads the disk.
	Read func(path string) ([]byte, error)
	// Verify runs further checks, whose errors join those of Load. It is called
	// even if there are errors, when the schema may be partly resolved, but not
	// for one that lacks a file or is too large to link.
	Verify func(s *Schema, errorf func(pos Pos, format string, args ...any))
}

// Load reads the schema in the file at path, with all that it includes and
// imports. Any error is a [Diagnostics] that lists every problem found.
func Load(path string, options Options) (*Schema, error) {
	if options.Locate == nil {
		options.Locate = goList
	}
	if options.Read == nil {
		options.Read = yamldoc.Read
	}
	l := &loader{options: options, schema: &Schema{}, rootDir: cmp.Or(options.ImportFrom, filepath.Dir(path)), byDir: map[string]*Package{}}
	l.schema.Root = l.readPackage(path, "", Pos{File: path})
	// Without one of its files, most names of a schema would seem unknown.
	if !l.incomplete && l.resolve() && options.Verify != nil {
		options.Verify(l.schema, l.Errorf)
	}
	if err := l.Err(); err != nil {
		return nil, err
	}
	l.schema.Warnings = l.Diagnostics()
	return l.schema, nil
}

type node = yamldoc.Node

// progress tracks a walk that must notice cycles.
type progress uint8

const (
	unvisited progress = iota
	visiting
	visited
)

// loader is the state of one Load.
type loader struct {
	yamldoc.Report
	options    Options
	schema     *Schema
	rootDir    string
	byDir      map[string]*Package
	importing  []*Package
	fileCount  int
	incomplete bool

	types      namespace[named] // *Enum, *Struct and *spelling
	messages   namespace[*Message]
	commands   namespace[*Message]
	events     namespace[*Message]
	components namespace[*Component]
	kinds      namespace[*Kind]
	spellings  []*spelling
	typePath   []string // the structs and spellings being resolved
}

// resolve runs each pass over all packages, as later passes need every name.
// It reports whether the schema was small enough to go through them all.
func (l *loader) resolve() bool {
	for _, pkg := range l.schema.Packages {
		l.declare(pkg)
	}
	if !l.checkCounts() {
		return false
	}
	for _, pass := range []func(*Package){
		l.amendEnums, l.defineTypes, l.defineMessages, l.defineFields,
		l.defineComponents, l.defineKinds, l.amendComponents, l.amendKinds, l.amendEvents,
	} {
		for _, pkg := range l.schema.Packages {
			pass(pkg)
		}
	}
	if !l.link() {
		return false
	}
	l.checkMoves()
	l.check()
	return true
}

// doubtf reports what CBSE lets pass: an error, unless the caller is exploring.
func (l *loader) doubtf(pos Pos, format string, args ...any) {
	if l.options.Explore {
		l.Warnf(pos, format, args...)
	} else {
		l.Errorf(pos, format, args...)
	}
}

var sectionKeys = []string{
	"package", "import", "include", "general", "enums", "flags", "structs", "types", "messages",
	"components", "resources", "entities", "amend", "input", "commands", "events",
}

func (l *loader) readPackage(path, importPath string, from Pos) *Package {
	pkg := &Package{Path: importPath, Dir: filepath.Dir(path), Pos: Pos{File: path, Line: 1, Col: 1}, sees: map[*Package]bool{}}
	pkg.paths = map[string]string{}
	l.byDir[identity(pkg.Dir)] = pkg
	l.readFile(pkg, path, from, nil)
	l.namePackage(pkg)

	l.importing = append(l.importing, pkg)
	for _, sections := range pkg.sections {
		for _, item := range l.names(sections["import"]) {
			l.readImport(pkg, item)
		}
	}
	l.importing = l.importing[:len(l.importing)-1]

	for _, other := range l.schema.Packages {
		if other.Name == pkg.Name {
			l.Errorf(pkg.Pos, "this package and %s are both named %s; the packages of one world need different names", other.Path, pkg.Name)
			l.incomplete = true
		}
	}
	l.schema.Packages = append(l.schema.Packages, pkg)
	return pkg
}

// readFile adds a file to pkg, after the files that it includes.
func (l *loader) readFile(pkg *Package, path string, from Pos, including []string) {
	file := identity(path)
	if start := slices.IndexFunc(including, func(other string) bool { return pkg.paths[file] == other }); start >= 0 {
		l.Errorf(from, "files include each other: %s", cycle(including[start:]))
		return
	}
	if _, read := pkg.paths[file]; read {
		return
	}
	pkg.paths[file] = path
	root := l.parseFile(path, from)
	if root == nil || !root.IsNull() && root.Kind != yamldoc.Map {
		l.Expected(root, "a schema, with keys such as components and entities")
		l.incomplete = true
		return
	}
	sections := l.Fields(root, sectionKeys...)
	for _, item := range l.names(sections["include"]) {
		included := filepath.FromSlash(item.Text)
		if !filepath.IsAbs(included) {
			included = filepath.Join(filepath.Dir(path), included)
		}
		l.readFile(pkg, included, item.Pos, append(including, path))
	}
	pkg.Files = append(pkg.Files, path)
	pkg.roots = append(pkg.roots, root)
	pkg.sections = append(pkg.sections, sections)
}

func (l *loader) parseFile(path string, from Pos) *node {
	if l.fileCount++; l.fileCount > MaxFiles {
		l.Errorf(from, "a schema may read at most %d files", MaxFiles)
		return nil
	}
	data, err := l.options.Read(path)
	if err != nil {
		l.Errorf(from, "cannot read %s: %v", path, err)
		return nil
	}
	return l.Parse(path, data)
}

func (l *loader) readImport(pkg *Package, item *node) {
	dir, ok := l.locate(item)
	if !ok {
		l.incomplete = true
		return
	}
	imported := l.byDir[identity(dir)]
	if start := slices.Index(l.importing, imported); start >= 0 {
		l.Errorf(item.Pos, "packages import each other: %s", cycle(mapped(l.importing[start:], func(p *Package) string { return p.Name })))
		l.incomplete = true
		return
	}
	if imported == nil {
		imported = l.readPackage(filepath.Join(dir, FileName), item.Text, item.Pos)
	}
	if imported.Name == "main" && !l.options.AtRunTime {
		l.Errorf(item.Pos, "%s is a program (package main), which Go cannot import", item.Text)
	}
	if slices.Contains(pkg.Imports, imported) {
		return
	}
	pkg.Imports = append(pkg.Imports, imported)
	pkg.sees[imported] = true
	for indirect := range imported.sees {
		pkg.sees[indirect] = true
	}
}

// names reads a list of scalars, or one scalar without the brackets.
func (l *loader) names(n *node) []*node {
	if n.Is(yamldoc.Scalar) {
		return []*node{n}
	}
	var names []*node
	for _, item := range l.List(n) {
		if item.Kind == yamldoc.Scalar {
			names = append(names, item)
		} else {
			l.Expected(item, "a name")
		}
	}
	return names
}

// identity returns one spelling for all the paths of a file.
func identity(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// cycle returns "A -> B -> A" for the names A and B.
func cycle(names []string) string { return strings.Join(names, " -> ") + " -> " + names[0] }

func mapped[In, Out any](items []In, convert func(In) Out) []Out {
	out := make([]Out, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}
