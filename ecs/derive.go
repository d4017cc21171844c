package ecs

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// deriver is a component whose Derive method works out fields of others.
type deriver struct {
	*component
	method  deriveFunc
	targets []int // the components whose fields it derives
	// while is the index of the entity field that must name something, or -1.
	while  int
	offset uintptr // of that field
}

func (w *World) addDeriver(c *component, m *model.Component, bound *binding.Component) {
	if len(m.Derives.Fields) == 0 || bound == nil {
		return
	}
	d := &deriver{component: c, method: binding.As[deriveFunc](bound.Derive), while: model.FieldIndex(m.Fields, m.Derives.While)}
	if d.while >= 0 {
		d.offset = c.fieldOffset(d.while)
	}
	for _, field := range m.Derives.Fields {
		d.targets = append(d.targets, w.model.Component(field[:strings.LastIndexByte(field, '.')]).ID)
	}
	w.derivers = append(w.derivers, d)
}

// holds reports whether a value of the component derives its fields now.
func (d *deriver) holds(value pointer) bool {
	return d.while < 0 || *typed[Entity](past(value, d.offset)) != None
}

// Derivation is what a component's Derive method gets: the world at one moment. That is the end of a tick on a
// server, what is drawn on a client, and the past for a rewind. The method must not keep it.
type Derivation struct {
	World  *World
	Entity Entity
	// Milliseconds is the moment, as a [Time] with a fraction.
	Milliseconds float64
	// Final says that the result is the world's own state, and not just drawn or rewound.
	Final bool

	display Display
	// done has, by entity index, the last pass that reached it. That ends a cycle too.
	done []uint32
	pass uint32

	history History // or nil, for what the world holds
	copies  []pastCopy
	memory  []uint64
}

// pastCopy is a component as it was. Its value is nil if the entity had none.
type pastCopy struct {
	entity    Entity
	component *component
	value     pointer
}

// Derived returns an entity's T at the moment, or nil. For another entity, it has its own derived fields already.
func Derived[T any](d *Derivation, e Entity) *T {
	c := d.World.byType.get(keyOf[T]())
	if c == nil {
		return nil
	}
	d.derive(e)
	return typed[T](d.find(c, e))
}

// Derive works out all derived fields. [World.Step] ends with it, so call it only to have them sooner.
func (w *World) Derive() {
	if len(w.derivers) > 0 {
		w.deriveAll(float64(w.Now()), nil)
	}
}

// Display is what shows a world, and adjusts derived fields to be drawn.
type Display interface {
	// Deriving comes before an entity's fields are derived, and Derived before other entities read them.
	Deriving(e Entity)
	Derived(e Entity)
}

// Derive is [World.Derive] for a moment between ticks, in a world that is only drawn.
func (r Raw) Derive(milliseconds float64, display Display) {
	if len(r.w.derivers) > 0 {
		r.w.deriveAll(milliseconds, display)
	}
}

func (w *World) deriveAll(milliseconds float64, display Display) {
	w.mustBeSerial()
	w.holds++
	defer w.release()
	d := w.startDerivation(milliseconds)
	d.display = display
	d.Final = !w.mirror
	for _, deriver := range w.derivers {
		for _, t := range w.ordered {
			if !t.mask.has(deriver.id) {
				continue
			}
			for row, e := range t.entities {
				if display != nil || deriver.holds(t.at(deriver.component, uint32(row))) {
					d.derive(e)
				}
			}
		}
	}
}

func (w *World) startDerivation(milliseconds float64) *Derivation {
	d := &w.derivation
	*d = Derivation{
		World: w, Milliseconds: milliseconds,
		done: d.done, pass: d.pass + 1, copies: d.copies[:0], memory: d.memory[:0],
	}
	if d.pass == 0 {
		clear(d.done)
		d.pass++
	}
	return d
}

// reach reports whether an entity is new to this derivation.
func (d *Derivation) reach(e Entity) bool {
	if !d.World.Alive(e) {
		return false
	}
	if e.Index() >= len(d.done) {
		d.done = append(d.done, make([]uint32, e.Index()+1-len(d.done))...)
	}
	isNew := d.done[e.Index()] != d.pass
	d.done[e.Index()] = d.pass
	return isNew
}

func (d *Derivation) derive(e Entity) {
	if !d.reach(e) {
		return
	}
	caller := d.Entity
	shown := false
	for _, deriver := range d.World.derivers {
		value := d.find(deriver.component, e)
		if value == nil {
			continue
		}
		if d.display != nil && !shown {
			shown = true
			d.display.Deriving(e)
		}
		if deriver.holds(value) && (d.history == nil || deriver.isPublic()) {
			d.Entity = e
			deriver.method(value, d)
		}
	}
	d.Entity = caller
	if shown {
		d.display.Derived(e)
	}
}

// isPublic reports whether every client derives the fields, and so drew them that way.
func (d *deriver) isPublic() bool { return d.while < 0 || d.fields[d.while].Replicate == Everyone }

func (d *Derivation) find(c *component, e Entity) pointer {
	_, now := d.World.Raw().find(e, c.id)
	if d.history == nil && now != nil {
		c.noteWritten(e)
	}
	if d.history == nil || now == nil || !c.declared {
		return now
	}
	for _, kept := range d.copies {
		if kept.entity == e && kept.component == c {
			return kept.value
		}
	}
	kept := pastCopy{entity: e, component: c}
	if words, ok := d.history.Words(e, c.id); ok {
		kept.value = d.allocate(c.size)
		if c.unpack != nil {
			c.unpack(kept.value, words)
		}
	}
	d.copies = append(d.copies, kept)
	return kept.value
}

// allocate returns zeroed memory that stays where it is for the rest of the derivation.
func (d *Derivation) allocate(size uintptr) pointer {
	words := int(size/wordSize) + 1
	if len(d.memory)+words > cap(d.memory) {
		d.memory = make([]uint64, 0, 2*(cap(d.memory)+words))
	}
	start := len(d.memory)
	d.memory = d.memory[:start+words]
	clear(d.memory[start:])
	return untyped(&d.memory[start])
}

// History lends components as they were at some moment.
type History interface {
	Words(e Entity, component int) ([]uint64, bool)
}

// IsDerived reports whether a living entity has a component that may derive fields of another for every client.
func (r Raw) IsDerived(e Entity, component int) bool {
	return slices.ContainsFunc(r.w.derivers, func(d *deriver) bool {
		_, value := r.find(e, d.id)
		return value != nil && d.isPublic() && slices.Contains(d.targets, component)
	})
}

// DerivedFrom returns an entity's T at a moment in a history, or nil. The pointer holds until the world next derives.
func DerivedFrom[T any](w *World, history History, milliseconds float64, e Entity) *T {
	d := w.startDerivation(milliseconds)
	d.history = history
	return Derived[T](d, e)
}
