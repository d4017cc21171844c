package save

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Option adjusts a load.
type Option func(*options)

type options struct{ hooks []func(*Migrant) error }

// Migrate gives a load a hook, for changes that `was` cannot say. It is called for each saved entity, and last
// for the resources if either schema has any or a tuned value is lost, before the world changes. An error fails the load. It must not use the world.
// Several hooks run in their order, and all see the values as they were saved. A nil one is skipped.
func Migrate(hook func(*Migrant) error) Option {
	return func(o *options) {
		if hook != nil {
			o.hooks = append(o.hooks, hook)
		}
	}
}

// Migrant is a saved entity on its way to today's schema. It holds only during the hook's call and its inits.
type Migrant struct {
	Original
	save   *Save
	entity ecs.Entity
	others *originals // nil until a hook asks for one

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

// IsResources reports whether this stands for the world's resources, which it has as components.
func (m *Migrant) IsResources() bool { return m.shape.Resources }

// Take is Old, and says that the hook deals with the field, so that nothing of it counts as lost. It also
// takes the name of a component, a thinker, or a field of a list's structs, as a [Loss] gives them.
func (m *Migrant) Take(name string) Value {
	taken := name
	if c, rest, _ := m.component(name); c != nil { // and no other package's of that name
		taken = strings.TrimSuffix(c.Name+"."+rest, ".")
	}
	m.taken = append(m.taken, taken)
	return m.Old(name)
}

// Set gives the entity values, and any components that they need, once the rest has been mapped by name. What would
// have gone into a field that is given does not count as lost. An init may run twice.
func (m *Migrant) Set(inits ...ecs.Init) { m.inits = append(m.inits, inits...) }

// Become makes the entity one of another kind, as if its kind had been renamed to that. Fields that name the old kind do not change.
func (m *Migrant) Become(kind ecs.Kind) { m.become = ecs.Some(kind) }

// Despawn leaves the entity out, which is no loss. Its children are lost, unless the hook despawns or moves them.
func (m *Migrant) Despawn() { m.despawned = true }

func (m *Migrant) fail(err error) {
	if m.err == nil {
		m.err = err
	}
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
