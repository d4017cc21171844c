package ecs

import (
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Init sets values on an entity that is being spawned or changed. The Apply
// method of a generated Values or Args struct is one, and so is [With]. An
// Init must not use the world.
type Init func(*Draft)

// With gives an entity the whole of a component, adding it if need be.
func With[T any](value T) Init {
	return func(d *Draft) {
		*Edit[T](d) = value
		d.MarkGiven(allFields, true)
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
	overflow fieldRef // a string or list that was given more than it holds
	// rehearsing says that no entity will come of it, and that the caller refuses a resource.
	rehearsing bool
}

// fieldRef names one field of a component, or all of them.
type fieldRef struct {
	component *component
	field     int
}

const allFields = -1

// Edit returns the draft's T, adding it if need be. The pointer holds until the
// next Edit. Setting a field through it does not count as giving it: see [Draft.MarkGiven].
func Edit[T any](d *Draft) *T {
	return inline(func() *T {
		c := d.world.byType.get(keyOf[T]())
		if c == nil || !d.shape.table.mask.has(c.id) {
			c = componentOf[T](d.world)
			d.grow(c)
		}
		d.editing = c
		return pointerTo[T](d.world.staging, d.row+d.shape.table.offsets[c.id])
	})
}

// MarkGiven says that an Init has set a field of the component last passed to [Edit],
// by its index. Only such a field fills an open parameter, or changes a component that the
// entity already has. If the value did not fit, the spawn or change fails.
func (d *Draft) MarkGiven(field int, fits bool) {
	if d.tracking {
		d.given = append(d.given, fieldRef{d.editing, field})
	}
	if !fits {
		d.overflow = fieldRef{d.editing, field}
	}
}

func capacityError(component string, f *model.Field) error {
	return fmt.Errorf("%s.%s exceeds its capacity of %d", component, f.Name, f.Type.Capacity)
}

func (d *Draft) bytes(c *component) []byte { return d.shape.table.cut(d.world.staging[d.row:], c) }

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
	d.shape = s
	d.row = w.stage(s.template)
	d.given = d.given[:0]
	d.overflow = fieldRef{}
	d.tracking = tracking || len(s.open) > 0
	return d
}

// grow adds a component and its requirements.
func (d *Draft) grow(c *component) {
	w := d.world
	from := d.shape
	if c.resource && !d.rehearsing {
		panic("ecs: " + c.name + " is a resource, so no entity can have it")
	}
	to := w.shapeWith(from, c)
	row := w.stage(to.template)
	for _, kept := range from.table.components {
		copy(to.table.cut(w.staging[row:], kept), from.table.cut(w.staging[d.row:], kept))
	}
	// No open parameter can have been given untracked: there was none until now.
	d.tracking = d.tracking || len(to.open) > 0
	d.shape = to
	d.row = row
}

// finish reports parameters that are still open, but for those of components in had.
func (d *Draft) finish(had *mask) error {
	if c := d.overflow.component; c != nil {
		return capacityError(c.name, &c.fields[d.overflow.field])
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
