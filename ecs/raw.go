package ecs

import (
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Raw reaches a world by number and by word in place of by Go type. It is for
// replication and tools; a game has no need of it. Slices that it returns are
// the world's own, and only to be read.
type Raw struct{ w *World }

// Raw returns the world as replication and tools see it.
func (w *World) Raw() Raw { return Raw{w} }

// Schema returns the schema that the world was made from.
func (r Raw) Schema() *Schema { return r.w.schema }

// Model describes the linked schema, with the values that the world was made with. Only [Raw.Adopt]
// changes it. Plain Go components have the ids after its own, and a [Mirror] has no handlers or thinkers.
func (r Raw) Model() *model.Schema { return r.w.model }

// ComponentID returns T's id, or false if the schema does not declare it.
func ComponentID[T any](w *World) (int, bool) {
	if c := w.byType.get(keyOf[T]()); c != nil && c.declared {
		return c.id, true
	}
	return 0, false
}

// Unpacked returns the T that a component's words hold. T must be in the schema.
func Unpacked[T any](w *World, words []uint64) (value T) {
	if c := w.byType.get(keyOf[T]()); len(c.fields) > 0 {
		// Unpacking into value itself would move it to the heap.
		row := len(w.staging)
		w.staging = slices.Grow(w.staging, int(c.size))[:row+int(c.size)]
		clear(w.staging[row:])
		c.unpack(startOf(w.staging[row:]), words)
		value = *pointerTo[T](w.staging, row)
		w.staging = w.staging[:row]
	}
	return value
}

// KindInfo names a kind, and the one that it extends.
type KindInfo struct {
	Kind    Kind
	Name    string // qualified
	Extends Kind   // or [NoKind]
}

// Kinds lists the kinds, in the order of [World.Kinds].
func (r Raw) Kinds() (infos []KindInfo) {
	for _, k := range r.w.model.Kinds {
		infos = append(infos, KindInfo{Kind: Kind(k.ID), Name: k.Name, Extends: Kind(k.Extends)})
	}
	return infos
}

func (t *table) appendDeclared(ids []int) []int {
	for _, c := range t.components {
		if c.declared {
			ids = append(ids, c.id)
		}
	}
	return ids
}

// Shape returns a small number that stands for an entity's kind and set of
// components, or false if the entity is despawned or not yet created. It holds
// until [Observer.Forgot] is called.
func (r Raw) Shape(e Entity) (int, bool) {
	if s := r.w.slotOf(e); s != nil && s.table != nowhere {
		return int(s.shape), true
	}
	return 0, false
}

// ShapeInfo returns a shape's kind and the schema's components in it.
func (r Raw) ShapeInfo(shape int) (Kind, []int) {
	s := r.w.shapes[shape]
	return s.kind.id, s.table.appendDeclared(nil)
}

func (r Raw) find(e Entity, id int) (*component, pointer) {
	c := r.w.components[id]
	s := r.w.slotOf(e)
	if s == nil || c.columns[s.table] == nil {
		return c, nil
	}
	return c, rowOf(c.columns[s.table], s.row, c.size)
}

// Pack fills words from an entity's component, and reports whether it has one.
func (r Raw) Pack(e Entity, component int, words []uint64) bool {
	c, value := r.find(e, component)
	if value != nil && c.pack != nil {
		c.pack(value, words)
	}
	return value != nil
}

// Unpack sets an entity's component from words, and reports whether it has one.
func (r Raw) Unpack(e Entity, component int, words []uint64) bool {
	c, value := r.find(e, component)
	if value != nil && c.unpack != nil {
		c.unpack(value, words)
		c.noteWritten(e)
	}
	return value != nil
}

// With returns an Init that adds one of the schema's components if need be, and gives its fields values.
func (r Raw) With(component int, settings []model.Setting) Init {
	return func(d *Draft) {
		c := d.world.components[component]
		if !d.shape.table.mask.has(c.id) {
			d.grow(c)
		}
		if len(settings) == 0 {
			return
		}
		d.editing = c
		value := startOf(d.bytes(c))
		words := c.wordsOf(d.world.scratchWords[0], value)
		d.world.scratchWords[0] = words
		for _, setting := range settings {
			copy(c.cutField(words, setting.Field), setting.Words)
			d.MarkGiven(setting.Field, true)
		}
		c.unpack(value, words)
	}
}

// Add is [Add] for one of the schema's components.
func (r Raw) Add(e Entity, component int, inits ...Init) error {
	return r.w.add(e, r.w.components[component], inits)
}

// Remove is [Remove] for one of the schema's components.
func (r Raw) Remove(e Entity, component int) error { return r.w.remove(e, r.w.components[component]) }

// Place gives an entity a kind and exactly these of the schema's components,
// with no check of requirements or open parameters, and returns it. Plain
// components stay. Given [None], it spawns one.
func (r Raw) Place(e Entity, kind Kind, components []int) (Entity, error) {
	w := r.w
	k := w.byKind.get(uint64(kind))
	var members mask
	for _, id := range components {
		if id < 0 || id >= len(w.components) || !w.components[id].declared || w.components[id].resource {
			k = nil
		}
		members.add(id)
	}
	if k == nil {
		return None, errors.New("ecs: place: unknown kind or component")
	}
	if e == None {
		e = w.spawnDraft(w.startDraft(w.shapeOf(k, members), false))
		w.settle()
		return e, nil
	}
	from, err := w.futureShape(e)
	if err != nil {
		return None, err
	}
	for _, c := range from.table.components {
		if !c.declared {
			members.add(c.id)
		}
	}
	to := w.shapeOf(k, members)
	return e, w.reshape(e, to, to, nil)
}

// SetClock sets the tick and the rate of a [Mirror] world.
func (r Raw) SetClock(tick int64, rate int) {
	r.w.tick = tick
	Rate(rate)(r.w)
}
