package schema

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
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
		amendment := ComponentAmendment{Component: c}
		for _, entry := range l.Map(pair.Value) {
			// A field may be named replicate or save too, but its options are a mapping.
			switch own := !entry.Value.Is(yamldoc.Map); {
			case own && entry.Key.Text == "replicate":
				l.readReplicate(pkg, c, entry.Value)
				amendment.Replicate = model.Some(c.Replicate)
			case own && entry.Key.Text == "save":
				l.readTransient(c, entry.Value)
				amendment.Save = model.Some(!c.Transient)
			default:
				l.amendComponentField(pkg, c, entry)
			}
		}
		if amendment.Replicate.OK || amendment.Save.OK {
			pkg.ComponentAmendments = append(pkg.ComponentAmendments, amendment)
		}
	}
}

func (l *loader) amendComponentField(pkg *Package, c *Component, entry yamldoc.Pair) {
	field := l.findField(l.Errorf, c, entry.Key)
	if field == nil {
		return
	}
	pkg.FieldAmendments = append(pkg.FieldAmendments, l.amendField(pkg, field, entry.Value, amendableKeys))
	// A package that marks a component as server-only must not break a game that replicates its fields.
	if field.Replicate != "" && c.Replicate == noneName && c.replicateBy != pkg {
		c.Replicate = ""
	}
}

func (l *loader) amendField(pkg *Package, field *Field, options *node, allowed []string) FieldAmendment {
	if !options.Is(yamldoc.Map) {
		l.Expected(options, "the options to change, as in {"+allowed[0]+": 5}")
		return FieldAmendment{Field: field}
	}
	keys, changed := l.Fields(options, allowed...), map[string]Pos{}
	for _, key := range allowed {
		if keys[key] != nil {
			l.readOption(pkg, field, &field.FieldOptions, key, keys[key])
			changed[key] = keys[key].Pos
		}
	}
	amendment := FieldAmendment{Field: field, Options: field.FieldOptions}
	amendment.Options.At = changed
	return amendment
}

func (l *loader) amendEvents(pkg *Package) {
	for _, pair := range l.amendments(pkg, "events") {
		event, ok := findImported(l, &l.events, pkg, pair.Key, "event")
		if !ok {
			continue
		}
		for _, entry := range l.Map(pair.Value) {
			field := fieldNamed(event.Fields, entry.Key.Text)
			if field == nil {
				l.Errorf(entry.Key.Pos, "%s has no field %s%s", event.Name, yamldoc.Quote(entry.Key.Text), hintAmong(entry.Key.Text, event.Fields))
				continue
			}
			pkg.EventAmendments = append(pkg.EventAmendments, EventAmendment{event, l.amendField(pkg, field, entry.Value, boundKeys)})
		}
	}
}

func (l *loader) amendKinds(pkg *Package) {
	for _, pair := range l.amendments(pkg, "entities") {
		kind, ok := findImported(l, &l.kinds, pkg, pair.Key, "kind")
		if !ok {
			continue
		}
		keys := l.Fields(pair.Value, "components", "interest", "save")
		amendment := KindAmendment{Kind: kind, Uses: l.readUses(pkg, keys["components"], false), Options: l.readKindOptions(keys)}
		kind.Interest = cmp.Or(amendment.Options.Interest, kind.Interest)
		kind.Save = cmp.Or(amendment.Options.Save, kind.Save)
		kind.amendments = append(kind.amendments, amendment)
		pkg.KindAmendments = append(pkg.KindAmendments, amendment)
	}
}
