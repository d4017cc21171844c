package ecs

import (
	"fmt"
	"strings"
)

// Init sets values on an entity that is being spawned or changed. The Apply
// method of a generated Values or Args struct is one, and so is [With]. An
// Init must not use the world.
type Init func(*Draft)

// With gives an entity the whole of a component, adding it if need be.
func With[T any](value T) Init {
	return func(d *Draft) {
		*Edit[T](d) = value
		d.giveAll()
	}
}

// Draft holds the components of an entity that is being spawned or changed.
type Draft struct {
	world   *World
	shape   *shape
	row     int // where its bytes start in the world's staging area
	editing *component
	// given lists the fields that were set, if tracking.
	given    []fieldRef
	tracking bool
	err      error
}

// fieldRef names one field of a component, or all of them.
type fieldRef struct {
	component *component
	field     int
}

const allFields = -1

// Edit returns the draft's T, adding it if need be. The pointer holds until the
// next Edit. Only fields that are set with [Put] count as given.
func Edit[T any](d *Draft) *T {
	c := componentOf[T](d.world)
	if !d.shape.table.mask.has(c.id) {
		d.grow(c)
	}
	d.editing = c
	return pointerTo[T](d.world.staging, d.row+d.shape.table.offsets[c.id])
}

// Put sets a field of the component last passed to [Edit], if value is present.
// field is its index among the component's fields.
func Put[T any](d *Draft, field int, to *T, value Opt[T]) {
	if value.OK {
		*to = value.Value
		d.give(field)
	}
}

// PutString is [Put] for a string. Text that does not fit is an error.
func PutString[Storage comparable](d *Draft, field int, to *String[Storage], value Opt[string]) {
	if value.OK {
		d.giveIfFits(field, to.Set(value.Value))
	}
}

// PutList is [Put] for a list. Items that do not fit are an error.
func PutList[T any, Storage comparable](d *Draft, field int, to *List[T, Storage], value Opt[[]T]) {
	if value.OK {
		d.giveIfFits(field, to.Set(value.Value))
	}
}

func (d *Draft) give(field int) {
	if d.tracking {
		d.given = append(d.given, fieldRef{d.editing, field})
	}
}

func (d *Draft) giveAll() { d.give(allFields) }

func (d *Draft) giveIfFits(field int, fits bool) {
	d.give(field)
	if !fits {
		f := &d.editing.fields[field]
		d.err = fmt.Errorf("%s.%s exceeds its capacity of %d", d.editing.name, f.Name, f.Type.Capacity)
	}
}

func (d *Draft) wasGiven(ref fieldRef) bool {
	for _, given := range d.given {
		if given.component == ref.component && (given.field == ref.field || given.field == allFields) {
			return true
		}
	}
	return false
}

// startDraft stages a copy of the shape's template.
func (w *World) startDraft(s *shape, tracking bool) *Draft {
	d := &w.draft
	d.shape, d.row, d.given, d.err = s, w.stage(s.template), d.given[:0], nil
	d.tracking = tracking || len(s.open) > 0
	return d
}

// grow adds a component and its requirements.
func (d *Draft) grow(c *component) {
	w, from := d.world, d.shape
	if c.resource {
		panic("ecs: " + c.name + " is a resource, so no entity can have it")
	}
	to := w.shapeWith(from, c)
	row := w.stage(to.template)
	for _, kept := range from.table.components {
		copy(to.table.cut(w.staging[row:], kept), from.table.cut(w.staging[d.row:], kept))
	}
	// No open parameter can have been given untracked: there was none until now.
	d.shape, d.row, d.tracking = to, row, d.tracking || len(to.open) > 0
}

// finish reports parameters that are still open, but for those of components in had.
func (d *Draft) finish(had *mask) error {
	if d.err != nil {
		return d.err
	}
	var missing []string
	for _, ref := range d.shape.open {
		if !had.has(ref.component.id) && !d.wasGiven(ref) {
			missing = append(missing, ref.component.name+"."+ref.component.fields[ref.field].Name)
		}
	}
	if missing != nil {
		return fmt.Errorf("no value for the open parameter %s", strings.Join(missing, ", "))
	}
	return nil
}

// stage appends a row to the staging area and returns where it starts.
func (w *World) stage(row []byte) int {
	start := len(w.staging)
	w.staging = append(w.staging, row...)
	return start
}
