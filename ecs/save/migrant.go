package save

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Option adjusts a load.
type Option func(*options)

type options struct{ hooks []func(*Migrant) error }

// Migrate gives a load a hook, for changes that `was` cannot say. It is called for each saved entity, and last
// for the resources if either schema has any, before the world changes. An error fails the load. It must not use the world.
// Several hooks run in their order, and all see the values as they were saved. A nil one is skipped.
func Migrate(hook func(*Migrant) error) Option {
	return func(o *options) {
		if hook != nil {
			o.hooks = append(o.hooks, hook)
		}
	}
}

// Migrant is a saved entity on its way to today's schema. It reads by the names that the save has, as in
// "Purse" and "Purse.coins", with a package in front if need be. It and its values hold only until the hook returns.
type Migrant struct {
	save   *Save
	entity ecs.Entity
	shape  *snapshot.Shape
	words  []uint64

	taken     []string
	inits     []ecs.Init
	become    ecs.Opt[ecs.Kind]
	despawned bool
	err       error // the first wrong read
}

// Save returns the save that is being loaded.
func (m *Migrant) Save() *Save { return m.save }

// Entity returns the handle that the entity has in the save.
func (m *Migrant) Entity() ecs.Entity { return m.entity }

// Kind returns the name of the entity's kind in the save, without a package, or "" if it had none.
func (m *Migrant) Kind() string { return kindName(m.save.schema, m.shape.Kind) }

// IsResources reports whether this stands for the world's resources, which it has as components.
func (m *Migrant) IsResources() bool { return m.shape.Resources }

// Has reports whether the save has a component or a field of the entity.
func (m *Migrant) Has(name string) bool {
	c, rest, _ := m.component(name)
	return c != nil && (rest == "" || m.Old(name).typ != nil)
}

// Old returns a field as it was saved. The name may go on into structs, as in "Body.size.width".
func (m *Migrant) Old(name string) Value {
	v := Value{migrant: m, name: name}
	c, rest, words := m.component(name)
	if c == nil {
		return v
	}
	fields := c.Fields
	for part := range strings.SplitSeq(rest, ".") {
		v.typ = nil
		v.find(fields, part, words)
		if v.typ == nil {
			break
		}
		fields = v.typ.Fields
		words = v.words
	}
	return v
}

// Take is Old, and says that the hook deals with the field, so that nothing of it counts as lost. It also
// takes the name of a component, a thinker, or a field of a list's structs, as a [Loss] gives them.
func (m *Migrant) Take(name string) Value {
	m.taken = append(m.taken, name)
	return m.Old(name)
}

// Set gives the entity values, and any components that they need, once the rest has been mapped by name. What would
// have gone into a field that is given does not count as lost. An init may run twice.
func (m *Migrant) Set(inits ...ecs.Init) { m.inits = append(m.inits, inits...) }

// Become makes the entity one of another kind, as if its kind had been renamed to that.
func (m *Migrant) Become(kind ecs.Kind) { m.become = ecs.Some(kind) }

// Despawn leaves the entity out, which is no loss. Its children are lost, unless the hook despawns or moves them.
func (m *Migrant) Despawn() { m.despawned = true }

func (m *Migrant) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

// component finds the one that a name starts with, and returns the rest of the name. A package's own hides an imported one.
func (m *Migrant) component(name string) (found *model.Component, rest string, words []uint64) {
	declared := m.save.schema.Components
	start := 0
	for _, id := range m.shape.Components {
		if id >= len(declared) {
			break
		}
		c := &declared[id]
		if after, ok := cutName(name, c.Name); ok && !c.Transient {
			found, rest, words = c, after, m.words[start:]
		}
		start += c.Words
	}
	return found, rest, words
}

// cutName returns what follows a declaration's name, with or without its package, and a dot.
func cutName(name, qualified string) (rest string, ok bool) {
	if rest, ok := cutPart(name, qualified); ok {
		return rest, true
	}
	return cutPart(name, model.ShortName(qualified))
}

func cutPart(name, start string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(name, start)
	if !ok || rest == "" {
		return "", ok
	}
	return strings.CutPrefix(rest, ".")
}

// isTaken reports whether what a loss names, or something that holds it, is among the names that a hook has taken.
func isTaken(taken []string, what string) bool {
	return slices.ContainsFunc(taken, func(name string) bool {
		_, qualified := cutPart(what, name)
		_, short := cutPart(model.ShortName(what), name)
		return qualified || short
	})
}

// settles is isTaken, but also holds for a component whose saved fields are all taken.
func (m *Migrant) settles(what string) bool {
	if len(m.taken) == 0 {
		return false
	}
	if isTaken(m.taken, what) {
		return true
	}
	c := m.save.schema.Component(what)
	return c != nil && len(c.Fields) > 0 &&
		!slices.ContainsFunc(c.Fields, func(f model.Field) bool { return !f.Transient && !isTaken(m.taken, what+"."+f.Name) })
}

// Declares reports whether the save's schema has a component, resource or kind, a field as in "Purse.coins",
// or an enum's value as in "Ore.Stone". It tells a game which of its migrations a save needs.
func (s *Save) Declares(name string) bool {
	for i := range s.schema.Components {
		c := &s.schema.Components[i]
		if rest, ok := cutName(name, c.Name); ok && (rest == "" || model.FieldIndex(c.Fields, rest) >= 0) {
			return true
		}
	}
	for _, enum := range s.schema.Enums {
		if rest, ok := cutName(name, enum.Name); ok && (rest == "" || slices.Contains(enum.Values, rest)) {
			return true
		}
	}
	return slices.ContainsFunc(s.schema.Kinds, func(k model.Kind) bool { return name == k.Name || name == model.ShortName(k.Name) })
}
