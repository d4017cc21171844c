package schema

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

type named interface{ decl() *Decl }

type reportFunc = func(pos Pos, format string, args ...any)

// namespace holds one sort of declaration, from all packages.
type namespace[T named] struct {
	byName map[string][]T
	all    []T
}

// add reports a name that its package already has, which takes two sections or files.
func (ns *namespace[T]) add(l *loader, item T) bool {
	d := item.decl()
	for _, other := range ns.byName[d.Name] {
		if other.decl().Package == d.Package {
			l.Errorf(d.Pos, "%s is already declared at %s", yamldoc.Quote(d.Name), other.decl().Pos)
			return false
		}
	}
	if ns.byName == nil {
		ns.byName = map[string][]T{}
	}
	ns.byName[d.Name] = append(ns.byName[d.Name], item)
	ns.all = append(ns.all, item)
	return true
}

// matches returns what name can mean in from. A package's names shadow those
// of the packages that it imports; "package.Name" picks one.
func (ns *namespace[T]) matches(from *Package, name string) []T {
	visible := func(name, qualifier string) (found []T) {
		for _, item := range ns.byName[name] {
			if pkg := item.decl().Package; (pkg == from || from.sees[pkg]) && (qualifier == "" || qualifier == pkg.Name) {
				found = append(found, item)
			}
		}
		return found
	}
	found := visible(name, "")
	if qualifier, rest, ok := strings.Cut(name, "."); ok && len(found) == 0 {
		return visible(rest, qualifier)
	}
	return slices.DeleteFunc(slices.Clone(found), func(item T) bool {
		return slices.ContainsFunc(found, func(nearer T) bool { return nearer.decl().Package.sees[item.decl().Package] })
	})
}

// find looks up the name in n, and reports one that is unknown or ambiguous.
func (ns *namespace[T]) find(report reportFunc, from *Package, n *node, what string, builtins ...string) (T, bool) {
	found := ns.matches(from, n.Text)
	switch {
	case len(found) == 1:
		return found[0], true
	case len(found) > 1:
		report(n.Pos, "%s is ambiguous; write %s", yamldoc.Quote(n.Text),
			yamldoc.Alternatives(mapped(found, func(item T) string { return item.decl().Qualified() })))
	default:
		report(n.Pos, "unknown %s %s%s", what, yamldoc.Quote(n.Text), lazyText(func() string {
			return yamldoc.Hint(n.Text, append(ns.visibleNames(from, strings.Contains(n.Text, ".")), builtins...)).String()
		}))
	}
	var none T
	return none, false
}

func (ns *namespace[T]) visibleNames(from *Package, qualified bool) (names []string) {
	for _, item := range ns.all {
		switch d := item.decl(); {
		case d.Package != from && !from.sees[d.Package]:
		case qualified:
			names = append(names, d.Qualified())
		default:
			names = append(names, d.Name)
		}
	}
	return names
}

// lazyText is part of a message that is worked out only if the message is kept.
type lazyText func() string

func (text lazyText) String() string { return text() }

// hintAmong suggests one of the declarations for a misspelt name.
func hintAmong[T named](name string, known []T) lazyText {
	return func() string { return yamldoc.Hint(name, namesOf(known)).String() }
}

func namesOf[T named](items []T) []string {
	return mapped(items, func(item T) string { return item.decl().Name })
}

// checkName reports a name that cannot become an exported Go name.
func (l *loader) checkName(n *node) {
	first, _ := utf8.DecodeRuneInString(n.Text)
	foreign := func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	switch {
	case utf8.RuneCountInString(n.Text) > maxNameLength:
		l.Errorf(n.Pos, "a name may have at most %d characters", maxNameLength)
	case !unicode.IsLetter(first) || strings.ContainsFunc(n.Text, foreign):
		l.Errorf(n.Pos, "%s cannot be a name: start with a letter, and use only letters, digits and _", yamldoc.Quote(n.Text))
	case !unicode.IsUpper(unicode.ToUpper(first)):
		l.Errorf(n.Pos, "%s cannot be a name: Go needs a first letter that has a capital form", yamldoc.Quote(n.Text))
	}
}

func (l *loader) newDecl(pkg *Package, key, body *node) Decl {
	l.checkName(key)
	return Decl{Name: key.Text, Pos: key.Pos, Package: pkg, body: body}
}

// describe reads the doc and was keys.
func (l *loader) describe(d *Decl, keys map[string]*node) {
	if !keys["doc"].IsNull() {
		d.Doc, _ = l.String(keys["doc"])
	}
	for _, name := range l.names(keys["was"]) {
		d.Was = append(d.Was, name.Text)
		d.wasAt = append(d.wasAt, name.Pos)
	}
}
