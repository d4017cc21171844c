package schema

import (
	"hash/fnv"
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// noneName is how a file writes no entity, no kind and no flags.
const noneName = "none"

// entries returns a section's entries, over all of the package's files.
func (l *loader) entries(pkg *Package, section string) (pairs []yamldoc.Pair) {
	for _, sections := range pkg.sections {
		pairs = append(pairs, l.Map(sections[section])...)
	}
	return pairs
}

// subsection returns one key of general or amend, from each of the package's files.
func (l *loader) subsection(pkg *Package, section, key string) (nodes []*node) {
	allowed := map[string][]string{
		"general": {"common_entity_attributes", "mandatory_components"},
		"amend":   {"enums", "flags", "components", "resources", "entities", "events"},
	}
	for _, sections := range pkg.sections {
		if n := l.Fields(sections[section], allowed[section]...)[key]; !n.IsNull() {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// declare enters a package's names, so that order within files does not matter.
func (l *loader) declare(pkg *Package) {
	l.declareTypes(pkg)
	pkg.Messages = l.declareMessages(pkg, "messages", &l.messages)
	pkg.Commands = l.declareMessages(pkg, "commands", &l.commands)
	pkg.Events = l.declareMessages(pkg, "events", &l.events)

	for _, list := range l.subsection(pkg, "general", "common_entity_attributes") {
		if len(l.List(list)) > 0 && len(pkg.Components) == 0 {
			attributes := &Component{Decl: Decl{Name: "Attributes", Pos: list.Pos, Package: pkg}, Attributes: true}
			l.components.add(l, attributes)
			pkg.Components = append(pkg.Components, attributes)
			pkg.Mandatory = append(pkg.Mandatory, Use{Component: attributes, Pos: list.Pos})
		}
	}
	for _, section := range []string{"components", "resources"} {
		for _, pair := range l.entries(pkg, section) {
			component := &Component{Decl: l.newDecl(pkg, pair.Key, pair.Value), Resource: section == "resources"}
			if l.components.add(l, component) {
				pkg.Components = append(pkg.Components, component)
			}
		}
	}
	for _, pair := range l.entries(pkg, "entities") {
		kind := &Kind{Decl: l.newDecl(pkg, pair.Key, pair.Value)}
		if kind.Name == noneName {
			l.Errorf(kind.Pos, "a kind cannot be named none, which means no kind")
		}
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(kind.Qualified())) // a hash never fails
		kind.ID = hash.Sum32()
		if l.kinds.add(l, kind) {
			pkg.Kinds = append(pkg.Kinds, kind)
		}
	}
}

func (l *loader) declareMessages(pkg *Package, section string, names *namespace[*Message]) (messages []*Message) {
	for _, pair := range l.entries(pkg, section) {
		if message := (&Message{Decl: l.newDecl(pkg, pair.Key, pair.Value)}); names.add(l, message) {
			messages = append(messages, message)
		}
	}
	return messages
}

func (l *loader) declareTypes(pkg *Package) {
	add := func(item named) bool {
		if d := item.decl(); isReserved(d.Name) {
			l.Errorf(d.Pos, "%s is a built-in type; choose another name", d.Name)
			return false
		}
		return l.types.add(l, item)
	}
	for _, section := range []string{"enums", "flags"} {
		for _, pair := range l.entries(pkg, section) {
			enum := &Enum{Decl: l.newDecl(pkg, pair.Key, pair.Value), Flags: section == "flags", byName: map[string]*EnumValue{}}
			values := pair.Value
			if values.Is(yamldoc.Map) {
				keys := l.Fields(values, "doc", "values")
				l.describe(&enum.Decl, keys)
				values = keys["values"]
			}
			before := l.ErrorCount()
			if len(l.appendValues(pkg, enum, values)) == 0 && !enum.Flags && l.ErrorCount() == before {
				l.Errorf(enum.Pos, "the enum %s needs at least one value", enum.Name)
			}
			if add(enum) {
				pkg.Enums = append(pkg.Enums, enum)
			}
		}
	}
	for _, pair := range l.entries(pkg, "structs") {
		if s := (&Struct{Decl: l.newDecl(pkg, pair.Key, pair.Value)}); add(s) {
			pkg.Structs = append(pkg.Structs, s)
		}
	}
	for _, pair := range l.entries(pkg, "types") {
		if s := (&spelling{Decl: Decl{Name: pair.Key.Text, Pos: pair.Key.Pos, Package: pkg, body: pair.Value}}); add(s) {
			l.spellings = append(l.spellings, s)
		}
	}
}

// appendValues adds the items of list, each Name or {Name: {was: Old}}, to an enum, and returns those added.
func (l *loader) appendValues(pkg *Package, enum *Enum, list *node) []*EnumValue {
	start, limit := len(enum.Values), maxEnumValues
	if enum.Flags {
		limit = maxFlagValues
	}
	for _, item := range l.List(list) {
		var options *node
		if len(item.Pairs) == 1 {
			item, options = item.Pairs[0].Key, item.Pairs[0].Value
		}
		switch first := enum.byName[item.Text]; {
		case item.Kind == yamldoc.Null && item.Text != "":
			l.Errorf(item.Pos, "YAML reads %s as no value; write it in quotes", item.Text)
		case item.Kind != yamldoc.Scalar:
			l.Expected(item, "a name")
		case first != nil:
			l.Errorf(item.Pos, "%s already has the value %s, at %s", enum.Name, yamldoc.Quote(item.Text), first.Pos)
		case enum.Flags && item.Text == noneName:
			l.Errorf(item.Pos, "a flag cannot be named none, which means no flags")
		case len(enum.Values) == limit:
			l.Errorf(item.Pos, "%s may have at most %d values", enum.Name, limit)
			return slices.Clone(enum.Values[start:])
		default:
			value := &EnumValue{Decl: l.newDecl(pkg, item, options), Enum: enum, Index: len(enum.Values)}
			l.describe(&value.Decl, l.Fields(options, "was"))
			enum.Values = append(enum.Values, value)
			enum.byName[value.Name] = value
		}
	}
	checkWas(l, enum.Values)
	return slices.Clone(enum.Values[start:])
}
