package fma

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// directive is the comment that exempts code. Any text may follow it, after a space.
const directive = "//chitin:allow-fma"

// source is the code of the checked packages.
type source struct {
	files    map[string]*file // by the compiler's name
	uses     []use
	mistakes []Finding // directives that are misspelt
}

type file struct {
	path   string
	exempt []lineRange
}

type lineRange struct{ first, last int }

// use is a mention of a function from a package that is not checked.
type use struct {
	at       position
	function *types.Func
	name     string // such as Sin, or Vec3.Dot
}

func (u use) symbol() string { return u.function.Pkg().Path() + "." + u.name }

func readSource(packages []*goPackage) (*source, error) {
	byPath := map[string]*goPackage{}
	for _, p := range packages {
		byPath[p.ImportPath] = p
	}
	fset := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		p := cmp.Or(byPath[path], byPath["vendor/"+path], new(goPackage))
		return os.Open(p.Export)
	})}
	code := &source{files: map[string]*file{}}
	for _, p := range packages {
		if p.DepOnly {
			continue
		}
		var trees []*ast.File
		for _, name := range p.GoFiles {
			tree, err := code.addFile(fset, p, name)
			if err != nil {
				return nil, err
			}
			trees = append(trees, tree)
		}
		info := types.Info{Uses: map[*ast.Ident]types.Object{}}
		if _, err := config.Check(p.ImportPath, fset, trees, &info); err != nil {
			return nil, fmt.Errorf("%w\nrun the command as \"go tool chitin\", so that the same Go builds it and the packages", err)
		}
		for identifier, object := range info.Uses {
			function, ok := object.(*types.Func)
			if !ok || function.Pkg() == nil {
				continue
			}
			if owner := byPath[function.Pkg().Path()]; owner != nil && owner.DepOnly {
				at := fset.PositionFor(identifier.Pos(), false)
				code.uses = append(code.uses, use{position{file: p.compiledName(filepath.Base(at.Filename)), line: at.Line}, function, functionName(function)})
			}
		}
	}
	return code, nil
}

func functionName(function *types.Func) string {
	receiver := function.Signature().Recv()
	if receiver == nil {
		return function.Name()
	}
	unqualified := types.TypeString(receiver.Type(), func(*types.Package) string { return "" })
	return plainSymbol(unqualified) + "." + function.Name()
}

func (s *source) addFile(fset *token.FileSet, p *goPackage, name string) (*ast.File, error) {
	f := &file{path: filepath.Join(p.Dir, name)}
	s.files[p.compiledName(name)] = f
	text, err := os.ReadFile(f.path)
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseFile(fset, f.path, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	lines := fset.File(tree.Pos())
	for _, group := range tree.Comments {
		for _, comment := range group.List {
			switch word := strings.Fields(comment.Text)[0]; {
			case word == directive:
				f.exempt = append(f.exempt, scope(lines, text, tree, comment))
			case strings.HasPrefix(word, "//chitin:"):
				s.mistakes = append(s.mistakes, Finding{f.path, lines.Line(comment.Pos()), word + " is not a directive: write " + directive})
			}
		}
	}
	return tree, nil
}

// scope returns the lines that a directive exempts: the file's if it is above the package clause,
// its own if it follows code, and otherwise those of the declaration or statement below it.
func scope(lines *token.File, text []byte, tree *ast.File, comment *ast.Comment) lineRange {
	if comment.Pos() < tree.Package {
		return lineRange{1, lines.LineCount()}
	}
	line := lines.Line(comment.Pos())
	covered := lineRange{line, line}
	if before := text[lines.Offset(lines.LineStart(line)):lines.Offset(comment.Pos())]; len(bytes.TrimSpace(before)) > 0 {
		return covered
	}
	end := tree.FileEnd // of the innermost node around the comment
	for node := range ast.Preorder(tree) {
		switch node.(type) {
		case *ast.CommentGroup, *ast.Comment:
			continue
		}
		if node.Pos() > comment.Pos() {
			if node.Pos() < end {
				covered.last = lines.Line(node.End())
			}
			break
		}
		if node != tree && node.End() > comment.Pos() {
			end = node.End()
		}
	}
	return covered
}

func (s *source) exempt(at position) bool {
	f := s.files[at.file]
	return f != nil && slices.ContainsFunc(f.exempt, func(r lineRange) bool { return r.first <= at.line && at.line <= r.last })
}

// asksForFMA reports whether a line calls [math.FMA], which is the same everywhere.
func (s *source) asksForFMA(line position) bool {
	return slices.ContainsFunc(s.uses, func(u use) bool { return u.at == line && u.symbol() == "math.FMA" })
}

// report adds a finding, unless its place is exempt or outside the checked packages.
func (s *source) report(findings []Finding, at position, message string) []Finding {
	f := s.files[at.file]
	if f == nil || s.exempt(at) {
		return findings
	}
	return append(findings, Finding{f.path, at.line, message})
}
