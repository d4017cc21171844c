package model

import (
	"fmt"
	"slices"
)

// Change says how something differs.
type Change uint8

// The changes.
const (
	Added   Change = iota // only the new schema has it
	Removed               // only the old one has it
	Changed               // Old and New say how it is in each
	Moved                 // in the new schema it comes ahead of Old, which it used to follow
)

// Decl identifies a declaration.
type Decl struct {
	// Section is component, resource, field, thinker, kind, type, input, command, event, struct or message.
	Section string
	Name    string // qualified
}

func (d Decl) String() string { return "the " + d.Section + " " + d.Name }

// Difference is one way in which two schemas differ, in words to show.
type Difference struct {
	Change   Change
	Subject  string // as in "the field game.Health.lost", or "what game.Health requires"
	Old, New string
	// At is the new schema's declaration that it is in. It is zero for one that is removed from the top level.
	At Decl
}

// Differences lists all in which the schemas differ, but for the values that
// tuning can change and earlier names. To compare less, match two schemas'
// [Schema.Protocol], [Schema.Public] or [Schema.Storage].
func (m *Mapping) Differences() []Difference {
	d := &differ{old: m.Old, now: m.New}
	compareLists(d, Decl{}, m.Old.Enums, m.New.Enums, func(e *Enum) Decl { return Decl{"type", e.Name} }, d.enum)
	compareLists(d, Decl{}, m.Old.Components, m.New.Components, componentDecl, d.component)
	compareLists(d, Decl{}, m.Old.Kinds, m.New.Kinds, func(k *Kind) Decl { return Decl{"kind", k.Name} }, d.kind)
	for role := range roles {
		compareLists(d, Decl{}, m.Old.Records(role), m.New.Records(role), recordDecl, d.record)
	}
	if len(d.found) == 0 { // anything added or removed moves the rest
		return d.moved
	}
	return d.found
}

func componentDecl(c *Component) Decl {
	if c.Resource {
		return Decl{"resource", c.Name}
	}
	return Decl{"component", c.Name}
}

func recordDecl(r *Record) Decl {
	return Decl{[roles]string{"input", "command", "event", "struct", "message"}[r.Role], r.Name}
}

type differ struct {
	old, now     *Schema
	found, moved []Difference
}

// compareLists compares the declarations of one list, which is part of owner.
func compareLists[T named](d *differ, owner Decl, old, now []T, declOf func(*T) Decl, compare func(at Decl, old, now *T)) {
	pairs := pair(old, now)
	oldIndexes := slices.Repeat([]int{Gone}, len(now))
	for i, at := range pairs {
		if at != Gone {
			oldIndexes[at] = i
		}
	}
	inOrder := true
	for i, was := range oldIndexes {
		at := declOf(&now[i])
		if was == Gone || declOf(&old[was]).Section != at.Section {
			d.found = append(d.found, Difference{Change: Added, Subject: at.String(), At: at})
			continue
		}
		if name := declOf(&old[was]).Name; name != at.Name {
			d.found = append(d.found, Difference{Changed, "the name of " + at.String(), name, at.Name, at})
		}
		compare(at, &old[was], &now[i])
		if inOrder && was > i {
			d.moved = append(d.moved, Difference{Change: Moved, Subject: at.String(), Old: declOf(&old[i]).String(), At: at})
			inOrder = false
		}
	}
	for i, at := range pairs {
		if decl := declOf(&old[i]); at == Gone || declOf(&now[at]).Section != decl.Section {
			d.found = append(d.found, Difference{Change: Removed, Subject: decl.String(), At: owner})
		}
	}
}

// compare adds a difference if describe has other words for the two. It leaves out packages where it can.
func compare[T any](d *differ, at Decl, subject string, old, now *T, describe func(describer, *T) string) {
	for _, qualified := range []bool{false, true} {
		was := describe(describer{d.old, qualified}, old)
		is := describe(describer{d.now, qualified}, now)
		if was != is {
			d.found = append(d.found, Difference{Changed, subject, was, is, at})
			return
		}
	}
}

func (d *differ) enum(at Decl, old, now *Enum) { compare(d, at, at.String(), old, now, describer.enum) }

func (d *differ) component(at Decl, old, now *Component) {
	d.fields(at, old.Fields, now.Fields)
	compare(d, at, "the replicate of "+at.Name, old, now, describer.replicate)
	compare(d, at, at.String(), old, now, describer.mandatory)
	compare(d, at, at.String(), &old.Transient, &now.Transient, describer.saved)
	compare(d, at, fmt.Sprintf("what %s derives", at.Name), &old.Derives, &now.Derives, describer.derives)
	compare(d, at, fmt.Sprintf("what %s requires", at.Name), old, now, describer.requires)
	compare(d, at, fmt.Sprintf("what %s handles", at.Name), old, now, describer.handlers)
	declOf := func(t *Thinker) Decl { return Decl{"thinker", at.Name + "." + t.Name} }
	compareLists(d, at, old.Thinkers, now.Thinkers, declOf, func(at Decl, old, now *Thinker) {
		compare(d, at, at.String(), old, now, describer.period)
	})
}

func (d *differ) kind(at Decl, old, now *Kind) {
	compare(d, at, at.String(), old, now, describer.members)
	compare(d, at, at.String(), &old.Transient, &now.Transient, describer.saved)
	compare(d, at, "the interest of "+at.Name, &old.Interest, &now.Interest, describer.interest)
	compare(d, at, fmt.Sprintf("what %s extends", at.Name), old, now, describer.extends)
	compare(d, at, fmt.Sprintf("what %s leaves open", at.Name), old, now, describer.open)
}

func (d *differ) record(at Decl, old, now *Record) {
	d.fields(at, old.Fields, now.Fields)
	compare(d, at, "the delivery of "+at.String(), old, now, describer.delivery)
	compare(d, at, at.String(), old, now, describer.command)
	if old.Reply != nil && now.Reply != nil {
		d.fields(Decl{at.Section, now.Reply.Name}, old.Reply.Fields, now.Reply.Fields)
	}
}

func (d *differ) fields(owner Decl, old, now []Field) {
	declOf := func(f *Field) Decl { return Decl{"field", owner.Name + "." + f.Name} }
	compareLists(d, owner, old, now, declOf, func(at Decl, old, now *Field) {
		compare(d, at, at.String(), old, now, describer.field)
		// Where the schemas list their structs, each is compared once, as a record.
		listed := len(d.old.Structs) > 0 && len(d.now.Structs) > 0
		was, is := innermost(&old.Type), innermost(&now.Type)
		if !listed && was.Base == TypeStruct && is.Base == TypeStruct {
			d.fields(at, was.Fields, is.Fields)
		}
	})
}

// innermost returns the items' type for a list or array, however deep.
func innermost(t *Type) *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}
