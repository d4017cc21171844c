package snapshot

import (
	"cmp"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Mover rewrites the values that have a meaning only in one world: handles and times.
type Mover struct {
	schema *model.Schema
	plain  []Plain

	handle func(uint64) uint64
	shift  int64
}

// NewMover returns one for a schema, and the plain components whose ids follow its own.
func NewMover(schema *model.Schema, plain []Plain) *Mover {
	return &Mover{schema: schema, plain: plain}
}

// Move passes each handle among an entity's words through handle, and adds shift to each time that is set.
func (m *Mover) Move(shape *Shape, words []uint64, handle func(uint64) uint64, shift int64) {
	m.handle = handle
	m.shift = shift
	for _, id := range shape.Components {
		if id < len(m.schema.Components) {
			c := &m.schema.Components[id]
			m.moveFields(c.Fields, words)
			words = words[c.Words:]
			continue
		}
		plain := &m.plain[id-len(m.schema.Components)]
		for _, at := range plain.Handles {
			words[at] = handle(words[at])
		}
		for _, at := range plain.Times {
			words[at] = m.shifted(words[at])
		}
		words = words[plain.Words:]
	}
}

func (m *Mover) moveFields(fields []model.Field, words []uint64) {
	for i := range fields {
		m.moveValue(&fields[i].Type, fields[i].Cut(words))
	}
}

// moveValue is for a component's fields, which are never optional.
func (m *Mover) moveValue(t *model.Type, words []uint64) {
	switch {
	case t.Base == model.TypeEntity:
		words[0] = m.handle(words[0])
	case t.Base == model.TypeTime:
		words[0] = m.shifted(words[0])
	case t.Base == model.TypeStruct:
		m.moveFields(t.Fields, words)
	case t.Elem != nil && holdsHandleOrTime(t.Elem):
		items := t.Items()
		for i, item := range items.All(words) {
			m.moveValue(&items.Type, item)
			items.Set(words, i, item)
		}
	}
}

// shifted leaves a time of 0, which was never set, and makes no other 0.
func (m *Mover) shifted(time uint64) uint64 {
	if time == 0 {
		return 0
	}
	return uint64(cmp.Or(int64(time)+m.shift, -1))
}

func holdsHandleOrTime(t *model.Type) bool {
	for i := range t.Fields {
		if holdsHandleOrTime(&t.Fields[i].Type) {
			return true
		}
	}
	return t.Base == model.TypeEntity || t.Base == model.TypeTime || t.Elem != nil && holdsHandleOrTime(t.Elem)
}
