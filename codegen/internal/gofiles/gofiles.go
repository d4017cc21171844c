// Package gofiles reads what the Go files in a schema's folder declare. It only
// parses them: they cannot compile before the schema is generated.
package gofiles

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Generated is the name of the file that the generator owns.
const Generated = "schema_gen.go"

// Package is what a folder's own Go files declare, leaving out [Generated].
type Package struct {
	// Name is the package clause, or "" where there is no file to tell.
	Name string
	// Names holds the package-level declarations, and methods as "Type.Method".
	Names map[string]yamldoc.Pos
	// Broken holds a syntax error, after which Names may lack some.
	Broken error
}

// Read parses the Go files of dir. Files for other platforms and the package's
// own tests count, as their names clash just the same.
func Read(dir string) Package {
	pkg := Package{Names: map[string]yamldoc.Pos{}}
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed declares nothing
	fset := token.NewFileSet()
	var files []*ast.File
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name == Generated || !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_' {
			continue
		}
		file, err := parser.ParseFile(fset, filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil && pkg.Broken == nil {
			pkg.Broken = err
		}
		if file == nil || file.Name.Name == "" {
			continue
		}
		files = append(files, file)
		if built, _ := build.Default.MatchFile(dir, name); built && pkg.Name == "" && !strings.HasSuffix(name, "_test.go") {
			pkg.Name = file.Name.Name
		}
	}
	for _, file := range files {
		if file.Name.Name == pkg.Name || pkg.Name == "" && !strings.HasSuffix(file.Name.Name, "_test") {
			for _, decl := range file.Decls {
				pkg.record(fset, decl)
			}
		}
	}
	return pkg
}

// GeneratedName returns the package clause of dir's [Generated] file, or "".
func GeneratedName(dir string) string {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, Generated), nil, parser.PackageClauseOnly)
	if err != nil {
		return ""
	}
	return file.Name.Name
}

func (p *Package) record(fset *token.FileSet, decl ast.Decl) {
	add := func(prefix string, name *ast.Ident) {
		at := fset.Position(name.Pos())
		p.Names[prefix+name.Name] = yamldoc.Pos{File: at.Filename, Line: at.Line, Col: at.Column}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			add("", decl.Name)
		} else if len(decl.Recv.List) == 1 {
			add(receiverName(decl.Recv.List[0].Type)+".", decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add("", spec.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					add("", name)
				}
			}
		}
	}
}

func receiverName(expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		return receiverName(expr.X)
	case *ast.Ident:
		return expr.Name
	}
	return ""
}
