package ecs

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// OwnModel is [Raw.Model] as it was before any [Raw.Adopt].
func (r Raw) OwnModel() *model.Schema { return r.w.ownModel }

// ComponentIDs returns how many ids are taken, by plain components too.
func (r Raw) ComponentIDs() int { return len(r.w.components) }

// Adopt gives a [Mirror] a model that extends its own, in place of any that it adopted before. The model may have other
// kinds and values, more enum values, and more components, which get no Go type. Their ids must follow
// [Raw.ComponentIDs], and stay within [MaxComponents]. Entities lose the components that an earlier model added.
func (r Raw) Adopt(m *model.Schema) {
	w := r.w
	w.mustBeSerial()
	w.retireAdopted()
	w.model = m
	w.tuned = m
	for id := len(w.components); id < len(m.Components); id++ {
		w.addComponent(&m.Components[id], nil)
	}
	for _, s := range w.shapes {
		if s != nil {
			w.fillTemplate(s)
		}
	}
	w.addKinds()
	w.fitEntities()
}

// retireAdopted ends the components that the last model added. Their ids stay taken, since queries hold masks of ids.
func (w *World) retireAdopted() {
	for _, c := range w.components[len(w.ownModel.Components):] {
		c.declared = false
	}
}

func (c *component) isRetired() bool { return c.untyped && !c.declared }

// fitEntities takes retired components from all entities, and gives the world the model's resources.
func (w *World) fitEntities() {
	w.Batch(func() {
		resources := w.resourceMask()
		for _, t := range slices.Clone(w.ordered) {
			kept := t.mask
			for _, c := range t.components {
				if c.isRetired() {
					kept.remove(c.id)
				}
			}
			for _, e := range t.entities {
				members := kept
				if e == w.root {
					members = resources
				}
				if members != t.mask {
					to := w.shapeOf(w.futureOf(e).kind, members)
					_ = w.reshape(e, to, to, nil) // with no inits, nothing can be wrong
				}
			}
		}
		if w.root == None {
			w.spawnRoot()
		}
	})
}
