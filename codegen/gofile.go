package codegen

import (
	"bytes"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/internal/gofiles"
	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

const (
	ecsPath  = "github.com/chitin-ecs/chitin/ecs"
	genPath  = "github.com/chitin-ecs/chitin/ecs/gensupport"
	wirePath = "github.com/chitin-ecs/chitin/netsync/wire"
	mglPath  = "github.com/go-gl/mathgl/mgl32"
)

// goFile builds one Go file, and imports packages as their names are used.
type goFile struct {
	schema  *schema.Schema
	own     gofiles.Package
	body    bytes.Buffer
	imports map[string]importedAs // by path
}

type importedAs struct{ name, local string }

func newGoFile(s *schema.Schema, own gofiles.Package) *goFile {
	return &goFile{schema: s, own: own, imports: map[string]importedAs{}}
}

// line adds a line of code. Text from a schema must reach it through
// strconv.Quote, goName or comment.
func (g *goFile) line(format string, args ...any) {
	fmt.Fprintf(&g.body, format+"\n", args...)
}

// comment adds paragraphs as a line comment, skipping empty ones.
func (g *goFile) comment(paragraphs ...string) {
	paragraphs = slices.DeleteFunc(paragraphs, func(text string) bool { return strings.TrimSpace(text) == "" })
	for text := range strings.Lines(strings.Join(paragraphs, "\n\n")) {
		text = yamldoc.Printable(strings.Join(strings.Fields(text), " "))
		if strings.HasPrefix(text, "+build") || strings.HasPrefix(text, "Code generated") {
			text = strconv.Quote(text) // Go's tools would act on it
		}
		g.line("// %s", text)
	}
}

// importName returns the name by which this file knows a package. That is the
// package's own, unless something else in scope has it.
func (g *goFile) importName(importPath, name string) string {
	if known, ok := g.imports[importPath]; ok {
		return known.local
	}
	local := name
	for n := 2; g.taken(local); n++ {
		local = fmt.Sprintf("pkg%d", n)
	}
	g.imports[importPath] = importedAs{name, local}
	return local
}

func (g *goFile) taken(name string) bool {
	if _, declared := g.own.Names[name]; declared || types.Universe.Lookup(name) != nil || generatedPattern.MatchString(name) {
		return true
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(g.imports)), func(other importedAs) bool { return other.local == name })
}

func (g *goFile) library(importPath, name string) string {
	return g.importName(importPath, path.Base(importPath)) + "." + name
}

func (g *goFile) ecs(name string) string  { return g.library(ecsPath, name) }
func (g *goFile) gen(name string) string  { return g.importName(genPath, "gen") + "." + name }
func (g *goFile) wire(name string) string { return g.library(wirePath, name) }
func (g *goFile) mgl(name string) string  { return g.library(mglPath, name) }

// from returns a Go name that pkg's generated file declares.
func (g *goFile) from(pkg *schema.Package, name string) string {
	if pkg == g.schema.Root {
		return name
	}
	return g.importName(pkg.Path, pkg.Name) + "." + name
}

// typeName returns the Go type of a component, message, struct or enum.
func (g *goFile) typeName(d *schema.Decl) string { return g.from(d.Package, goName(d.Name)) }

func (g *goFile) importDecl() string {
	var standard, others []string
	for _, importPath := range slices.Sorted(maps.Keys(g.imports)) {
		spec := strconv.Quote(importPath)
		if as := g.imports[importPath]; as.local != as.name || as.name != path.Base(importPath) {
			spec = as.local + " " + spec
		}
		if strings.Contains(importPath, "/") {
			others = append(others, spec)
		} else {
			standard = append(standard, spec)
		}
	}
	switch all := slices.Concat(standard, others); len(all) {
	case 0:
		return ""
	case 1:
		return "import " + all[0] + "\n\n"
	}
	return "import (\n" + strings.Join(standard, "\n") + "\n\n" + strings.Join(others, "\n") + "\n)\n\n"
}

func (g *goFile) finish(header string) ([]byte, error) {
	source := header + "package " + g.schema.Root.Name + "\n\n" + g.importDecl()
	formatted, err := format.Source(append([]byte(source), g.body.Bytes()...))
	if err != nil {
		return nil, fmt.Errorf("the generator made invalid Go, which is a bug in Chitin: %w", err)
	}
	return formatted, nil
}

// block adds count entries between two lines, which close up if there are none.
func (g *goFile) block(opening, closing string, count int, entry func(i int)) {
	if count == 0 {
		g.line("%s%s", opening, closing)
		return
	}
	g.line("%s", opening)
	for i := range count {
		entry(i)
	}
	g.line("%s", closing)
}
