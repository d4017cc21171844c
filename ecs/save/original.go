package save

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Original is an entity as a save has it. It reads by the save's names, as in "Purse" and
// "Purse.coins", with a package in front if need be. It and its values hold only during the hook's call and its inits.
type Original struct {
	reader *Migrant // whose load a wrong read fails
	shape  *snapshot.Shape
	words  []uint64
}

// Kind returns the name of the entity's kind in the save, without a package, or "" if it had none.
func (o Original) Kind() string { return kindName(o.reader.save.schema, o.shape.Kind) }

// Has reports whether the save has a component or a field of the entity.
func (o Original) Has(name string) bool {
	c, rest, _ := o.component(name)
	return c != nil && (rest == "" || o.Old(name).typ != nil)
}

// Old returns a field as it was saved. The name may go on into structs, as in "Body.size.width".
func (o Original) Old(name string) Value {
	v := Value{migrant: o.reader, name: name}
	c, rest, words := o.component(name)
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

// component finds the one that a name starts with, and returns the rest of the name. A package's own hides an imported one.
func (o Original) component(name string) (found *model.Component, rest string, words []uint64) {
	declared := o.reader.save.schema.Components
	start := 0
	for _, id := range o.shape.Components {
		if id >= len(declared) {
			break
		}
		c := &declared[id]
		if after, ok := cutName(name, c.Name); ok && !c.Transient {
			found, rest, words = c, after, o.words[start:]
		}
		start += c.Words
	}
	return found, rest, words
}

// originals is a copy of all of a save's entities, as a file can only be read in order.
type originals struct {
	byHandle  map[ecs.Entity]Original
	resources ecs.Entity
}

// Other returns another entity of the save, whatever hooks do to it. One that is not in the save has nothing.
// The first call copies all the save's entities, until the load ends.
func (m *Migrant) Other(e ecs.Entity) Original {
	if other, ok := m.readOthers().byHandle[e]; ok {
		return other
	}
	return Original{reader: m, shape: &snapshot.Shape{}}
}

// Resources is [Migrant.Other] for the save's resources. A saved entity comes with none.
func (m *Migrant) Resources() Original { return m.Other(m.readOthers().resources) }

func (m *Migrant) readOthers() *originals {
	if m.others != nil {
		return m.others
	}
	world := m.save.world
	m.others = &originals{byHandle: make(map[ecs.Entity]Original, world.Rows.Len)}
	for row := range world.Rows.All {
		shape := &world.Shapes[row.Shape]
		m.others.byHandle[ecs.Entity(row.Entity)] = Original{m, shape, slices.Clone(row.Words())}
		if shape.Resources {
			m.others.resources = ecs.Entity(row.Entity)
		}
	}
	return m.others
}
