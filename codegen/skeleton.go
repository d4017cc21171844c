package codegen

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/internal/gofiles"
	"github.com/chitin-ecs/chitin/codegen/schema"
)

// skeletonFiles returns a new file for each component that lacks one of its methods.
func skeletonFiles(s *schema.Schema, own gofiles.Package) (files []File, err error) {
	entries, err := os.ReadDir(s.Root.Dir)
	if err != nil {
		return nil, err
	}
	taken := mapped(entries, os.DirEntry.Name)
	for _, c := range s.Root.Components {
		g := newGoFile(s, own)
		methods := g.skeletons(c)
		if len(methods) == 0 {
			continue
		}
		content, err := g.finish("")
		if err != nil {
			return nil, err
		}
		name := freeFileName(c.Name, taken)
		taken = append(taken, name)
		files = append(files, File{Path: filepath.Join(s.Root.Dir, name), Content: content, Skeletons: methods})
	}
	return files, nil
}

// skeletons adds c's missing methods, and returns their names.
func (g *goFile) skeletons(c *schema.Component) (methods []string) {
	name, self := goName(c.Name), receiver(&c.Decl)
	missing := func(method string) bool {
		_, written := g.own.Names[name+"."+method]
		if !written {
			methods = append(methods, name+"."+method)
		}
		return !written
	}
	signature := func(method, parameter string) {
		g.line("func (%s *%s) %s(ctx %s, %s) {\n}\n", self, name, method, contextName(c), parameter)
	}
	parameter := "m"
	if self == parameter {
		parameter = "msg"
	}
	for i, method := range handlerMethods(c) {
		if missing(method) {
			message := g.typeName(&c.Handlers[i].Message.Decl)
			g.line("// %s runs when the entity is sent [%s].", method, message)
			signature(method, parameter+" *"+message)
		}
	}
	for _, thinker := range c.Thinkers {
		if method := thinkMethod(thinker); missing(method) {
			g.line("// %s runs when the thinker [%s] is due.", method, thinkerName(c, thinker))
			signature(method, "elapsed "+g.ecs("Duration"))
		}
	}
	if len(c.Derives) > 0 && missing(deriveMethod) {
		g.line("// %s works out the fields that the component derives. It reaches them, and other entities, by [%s].", deriveMethod, g.ecs("Derived"))
		g.line("func (%s *%s) %s(ctx *%s) {\n}\n", self, name, deriveMethod, g.ecs("Derivation"))
	}
	return methods
}

var wordBoundary = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// freeFileName returns a name such as acid_tube_handlers.go. The suffix keeps
// Go from reading a component's name as a platform or a test.
func freeFileName(component string, taken []string) string {
	stem := fmt.Sprintf("%.50s_handlers", strings.ToLower(wordBoundary.ReplaceAllString(component, "${1}_$2")))
	name := stem + ".go"
	for n := 2; slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, name) }); n++ {
		name = fmt.Sprintf("%s%d.go", stem, n)
	}
	return name
}
