package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/chitin-ecs/chitin/codegen/internal/gofiles"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// importPathPattern keeps flags and relative paths away from the go command.
var importPathPattern = regexp.MustCompile(`^\w[\w.~+-]*(/[\w~+-][\w.~+-]*)*$`)

func (l *loader) locate(item *node) (string, bool) {
	if !importPathPattern.MatchString(item.Text) || strings.Contains(item.Text, "...") || strings.HasSuffix(item.Text, ".yaml") {
		l.Errorf(item.Pos, "%s is not the path of a Go package; to add a file to this schema, use include", yamldoc.Quote(item.Text))
		return "", false
	}
	dir, err := l.options.Locate(item.Text, l.rootDir)
	if err != nil {
		l.Errorf(item.Pos, "cannot find the Go package %s: %s", item.Text, strings.Join(strings.Fields(err.Error()), " "))
	}
	return dir, err == nil
}

// goList asks the go command, which knows about modules, replacements,
// workspaces and vendoring. The package need not compile.
func goList(importPath, fromDir string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("go", "list", "-e", "-find", "-json=Dir,Error", importPath)
	command.Dir, command.Stderr = fromDir, &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go list: %w: %s", err, &stderr)
	}
	var found struct {
		Dir   string
		Error struct{ Err string }
	}
	if err := json.Unmarshal(output, &found); err != nil {
		return "", fmt.Errorf("go list: %w", err)
	}
	if found.Dir == "" {
		return "", errors.New(found.Error.Err + " (a folder is a package once it has a Go file, so generate it first)")
	}
	return found.Dir, nil
}

func (l *loader) namePackage(pkg *Package) {
	clause := gofiles.Read(pkg.Dir).Name
	for _, sections := range pkg.sections {
		key := sections["package"]
		name, ok := l.String(key)
		switch {
		case !ok:
		case !isPackageName(name):
			l.Errorf(key.Pos, "%s cannot be the name of a Go package", yamldoc.Quote(name))
		case clause != "" && name != clause:
			l.Errorf(key.Pos, "the Go files in this folder are in package %s, not %s", clause, name)
		case pkg.Name != "" && name != pkg.Name:
			l.Errorf(key.Pos, "the package is already named %s at %s", pkg.Name, pkg.Pos)
		default:
			pkg.Name, pkg.Pos = name, key.Pos
		}
	}
	if pkg.Name == "" {
		pkg.Name = clause
	}
	if pkg.Name == "" {
		pkg.Name = gofiles.GeneratedName(pkg.Dir)
	}
	if pkg.Name == "" && pkg.Path == "" {
		pkg.Name = l.options.DefaultPackage
	}
	if pkg.Name == "" {
		pkg.Name = nameFromFolder(pkg.Dir)
	}
}

// isPackageName also refuses the names that the go command gives a meaning.
func isPackageName(name string) bool {
	return token.IsIdentifier(name) && name != "_" && name != "documentation" && !strings.HasSuffix(name, "_test")
}

func nameFromFolder(dir string) string {
	name := strings.Map(func(char rune) rune {
		if unicode.IsLetter(char) || unicode.IsDigit(char) {
			return unicode.ToLower(char)
		}
		return -1
	}, filepath.Base(identity(dir)))
	if !isPackageName(name) {
		return "game" + name
	}
	return name
}
