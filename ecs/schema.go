package ecs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Schema is what one package's YAML declares. chitin gen writes one for a Go
// package, and package dynamic reads one at run time. A game passes it to
// [NewWorld], and never fills it in.
type Schema struct {
	Package string
	Path    string // the Go import path, or "" if it was read at run time
	Imports []*Schema
	// Sources has the package's YAML files, so that it can be tuned and extended on a
	// machine that lacks them. Included files come before those that include them.
	Sources []binding.Source
	// Linker joins the package with its imports. evaluate gives it the values that an Init sets.
	Linker interface {
		Link(evaluate func(*model.Component, *binding.Type, Init) ([]model.Setting, error)) binding.Schema
	}
}

func (s *Schema) link() binding.Schema {
	if s == nil || s.Linker == nil {
		return binding.Schema{Model: &model.Schema{}}
	}
	return s.Linker.Link(NewWorld(nil).evaluate)
}

// evaluate runs an Init on a draft of nothing, in a world that serves no other purpose.
func (w *World) evaluate(m *model.Component, t *binding.Type, init Init) (settings []model.Setting, err error) {
	c := w.plainComponent(t.Go)
	w.staging = w.staging[:0]
	d := w.startDraft(w.shapeWith(w.noKind.shape, c), true)
	init(d)
	switch {
	case len(d.shape.table.components) > 1:
		return nil, fmt.Errorf("the values for %s are another component's", m.Name)
	case d.overflow.component != nil:
		return nil, capacityError(m.Name, &m.Fields[d.overflow.field])
	case m.Words == 0:
		return nil, nil
	}
	words := make([]uint64, m.Words)
	binding.As[wordsFunc](t.Pack)(startOf(d.bytes(c)), words)
	for i := range m.Fields {
		if d.wasGiven(fieldRef{c, i}) {
			settings = append(settings, model.Setting{Field: i, Words: m.Fields[i].Cut(words)})
		}
	}
	return settings, nil
}

// build makes the world's components, records, messages and kinds from a model.
func (w *World) build(linked binding.Schema) {
	w.model = linked.Model
	if w.mirror {
		w.model = withoutMethods(w.model)
	}
	w.ownModel = w.model
	w.tuned = w.model

	for id := range w.model.Components {
		m := &w.model.Components[id]
		w.addComponent(m, linked.Components[m.Name])
	}
	w.addRecords(linked.Records)
	for _, m := range w.messages {
		m.orderHandlers()
	}

	w.shapeOf(w.noKind, mask{})
	w.addKinds()
	w.spawnRoot()
}

// addKinds makes the model's kinds the world's. Entities keep theirs.
func (w *World) addKinds() {
	before := w.byKind
	w.byKind = newLookup[kind]()
	w.byKind.put(uint64(NoKind), w.noKind)
	w.kinds = nil
	for i := range w.model.Kinds {
		m := &w.model.Kinds[i]
		k := cmp.Or(before.get(uint64(m.ID)), &kind{id: Kind(m.ID)})
		k.name = model.ShortName(m.Name)
		k.qualified = m.Name
		k.shape = w.shapeOf(k, maskOf(m.Components))
		w.kinds = append(w.kinds, k)
		w.byKind.put(uint64(k.id), k)
	}
}

func (w *World) resourceMask() (resources mask) {
	for id := range w.model.Components {
		if w.model.Components[id].Resource {
			resources.add(id)
		}
	}
	return resources
}

// spawnRoot makes the entity that carries the resources, if there are any.
func (w *World) spawnRoot() {
	if resources := w.resourceMask(); resources != (mask{}) {
		w.root = w.spawnDraft(w.startDraft(w.shapeOf(&kind{}, resources), false))
		w.living-- // it is not counted
	}
}

// withoutMethods returns the model of a mirror, in which no handler or thinker runs.
func withoutMethods(full *model.Schema) *model.Schema {
	bare := *full
	bare.Components = slices.Clone(full.Components)
	for id := range bare.Components {
		bare.Components[id].Handlers = nil
		bare.Components[id].Thinkers = nil
	}
	return &bare
}
