package ecs

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Rehearse runs inits on the words of an entity that does not exist, and spawns nothing. It changes
// the words of the shape's components in the schema, and leaves the plain ones alone.
// It returns the components that the inits add, and the fields that they give.
func (r Raw) Rehearse(of *snapshot.Shape, words []uint64, inits []Init) (gained []int, given []model.FieldRef, err error) {
	w := r.w
	declared, _ := slices.BinarySearch(of.Components, len(w.model.Components))
	members := maskOf(of.Components[:declared])
	from := w.shapeOf(w.byKind.get(uint64(of.Kind)), members)
	staged := len(w.staging)
	d := w.startDraft(from, true)
	d.rehearsing = true
	defer func() {
		w.staging = w.staging[:staged]
		d.rehearsing = false
	}()
	convert := func(with func(*component) wordsFunc) {
		rest := words
		for _, c := range from.table.components {
			if c.wordCount > 0 {
				with(c)(startOf(d.bytes(c)), rest[:c.wordCount])
				rest = rest[c.wordCount:]
			}
		}
	}
	convert(func(c *component) wordsFunc { return c.unpack })
	for _, init := range inits {
		init(d)
	}
	if err := d.finish(&d.shape.table.mask); err != nil {
		return nil, nil, err
	}
	convert(func(c *component) wordsFunc { return c.pack })

	for _, c := range d.shape.table.components {
		if !c.declared {
			return nil, nil, fmt.Errorf("%s is not in the schema", c.name)
		}
		if c.resource && !of.Resources {
			return nil, nil, fmt.Errorf("%s is a resource, so no entity can have it", c.name)
		}
		if !members.has(c.id) {
			gained = append(gained, c.id)
		}
		for i := range c.fields {
			if d.wasGiven(fieldRef{c, i}) {
				given = append(given, model.FieldRef{Component: c.id, Field: i})
			}
		}
	}
	return gained, given, nil
}
