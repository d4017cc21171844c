package schema

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// amendments returns the entries under one key of amend.
func (l *loader) amendments(pkg *Package, key string) (pairs []yamldoc.Pair) {
	for _, n := range l.subsection(pkg, "amend", key) {
		pairs = append(pairs, l.Map(n)...)
	}
	return pairs
}

// findImported looks past the package's own names, which it has no need to amend.
func findImported[T named](l *loader, names *namespace[T], pkg *Package, name *node, what string) (T, bool) {
	importsOnly := &Package{sees: pkg.sees}
	if own := names.matches(pkg, name.Text); len(own) == 1 && len(names.matches(importsOnly, name.Text)) == 0 {
		l.Errorf(name.Pos, "amend is for what is imported; change %s where it is declared, at %s", name.Text, own[0].decl().Pos)
		return own[0], false
	}
	return names.find(l.Errorf, importsOnly, name, "imported "+what)
}

func (l *loader) amendEnums(pkg *Package) {
	for _, section := range []string{"enums", "flags"} {
		for _, pair := range l.amendments(pkg, section) {
			found, ok := findImported(l, &l.types, pkg, pair.Key, "type")
			if !ok {
				continue
			}
			enum, isEnum := found.(*Enum)
			if !isEnum || enum.Flags != (section == "flags") {
				l.Errorf(pair.Key.Pos, "%s is not declared under %s", pair.Key.Text, section)
				continue
			}
			stranger := slices.IndexFunc(enum.Values, func(v *EnumValue) bool { return v.Package != pkg && !pkg.sees[v.Package] })
			if stranger >= 0 {
				other := enum.Values[stranger]
				l.Errorf(pair.Key.Pos, "package %s also extends %s, at %s, and the values would collide; make one of the two import the other",
					other.Package.Name, enum.Name, other.Pos)
			}
			if values := l.appendValues(pkg, enum, pair.Value); len(values) > 0 {
				pkg.EnumAmendments = append(pkg.EnumAmendments, EnumAmendment{enum, values})
			}
		}
	}
}

func (l *loader) amendComponents(pkg *Package) {
	for _, pair := range slices.Concat(l.amendments(pkg, "components"), l.amendments(pkg, "resources")) {
		c, ok := findImported(l, &l.components, pkg, pair.Key, "component")
		if !ok {
			continue
		}
		for _, entry := range l.Map(pair.Value) {
			// A field may be named replicate too, but its options are a mapping.
			if entry.Key.Text == "replicate" && !entry.Value.Is(yamldoc.Map) {
				l.readReplicate(pkg, c, entry.Value)
				pkg.ComponentAmendments = append(pkg.ComponentAmendments, ComponentAmendment{c, c.Replicate})
			} else if field := l.findField(l.Errorf, c, entry.Key); field != nil {
				l.amendField(pkg, field, entry)
			}
		}
	}
}

func (l *loader) amendField(pkg *Package, field *Field, entry yamldoc.Pair) {
	if !entry.Value.Is(yamldoc.Map) {
		l.Expected(entry.Value, "the options to change, as in {default: 5}")
		return
	}
	keys, changed := l.Fields(entry.Value, amendableKeys...), map[string]Pos{}
	for _, key := range amendableKeys {
		if keys[key] != nil {
			l.readOption(pkg, field, &field.FieldOptions, key, keys[key])
			changed[key] = keys[key].Pos
		}
	}
	// A package that marks a component as server-only must not break a game that replicates its fields.
	if c := field.Owner; field.Replicate != "" && c.Replicate == noneName && c.replicateBy != pkg {
		c.Replicate = ""
	}
	amendment := FieldAmendment{Field: field, Options: field.FieldOptions}
	amendment.Options.At = changed
	pkg.FieldAmendments = append(pkg.FieldAmendments, amendment)
}

func (l *loader) amendKinds(pkg *Package) {
	for _, pair := range l.amendments(pkg, "entities") {
		kind, ok := findImported(l, &l.kinds, pkg, pair.Key, "kind")
		if !ok {
			continue
		}
		amendment := KindAmendment{Kind: kind, Uses: l.readUses(pkg, l.Fields(pair.Value, "components")["components"], false)}
		kind.amendments = append(kind.amendments, amendment)
		pkg.KindAmendments = append(pkg.KindAmendments, amendment)
	}
}
