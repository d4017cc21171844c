package save

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// edit is an entity that a hook has changed.
type edit struct {
	plan  *plan
	words []uint64
}

// hookRunner shows a migration's entities to the game's hooks, and counts the losses that they leave.
type hookRunner struct {
	*migration
	hooks   []func(*Migrant) error
	schema  *ecs.Schema
	scratch *ecs.World // for running inits, so that the loading world is untouched
	migrant Migrant
	// variants has the plans for entities that get another kind or more components.
	variants map[variant]*plan
	buffer   []uint64
}

type variant struct {
	old  *snapshot.Shape
	kind *model.Kind
	gain string
}

// runHooks is in place of [migration.countLosses].
func (m *migration) runHooks(hooks []func(*Migrant) error, schema *ecs.Schema) error {
	m.edits = map[uint64]edit{}
	m.taken = map[uint64][]string{}
	h := &hookRunner{migration: m, hooks: hooks, schema: schema, variants: map[variant]*plan{}}
	for row, p := range m.migrants {
		if err := h.run(row, p); err != nil {
			return fmt.Errorf("migrating %s: %w", h.migrant.describe(), err)
		}
	}
	for row := range m.rows.All {
		m.survey(row, m.planOfRow(row))
	}
	return nil
}

// migrants yields the entities that hooks see, and last the resources.
func (m *migration) migrants(yield func(snapshot.Row, *plan) bool) {
	hasResources := false
	for _, resources := range []bool{false, true} {
		for row := range m.rows.All {
			p := m.plans[row.Shape]
			hasResources = hasResources || p.old.Resources
			if p.old.Resources == resources && !p.unsaved && !yield(row, p) {
				return
			}
		}
	}
	if !hasResources && len(m.lostTuning) > 0 { // which only their call can take
		yield(snapshot.Row{Words: func() []uint64 { return nil }}, &plan{old: &snapshot.Shape{Resources: true}, shape: model.Gone})
	}
}

func (m *Migrant) describe() string {
	if m.IsResources() {
		return "the resources"
	}
	return fmt.Sprint(cmp.Or(m.Kind(), "the entity"), " ", m.entity)
}

func (h *hookRunner) run(row snapshot.Row, p *plan) error {
	e := &h.migrant
	*e = Migrant{
		Original: Original{e, p.old, row.Words()}, save: h.save, entity: ecs.Entity(row.Entity),
		others: e.others, taken: e.taken[:0], inits: e.inits[:0],
	}
	for _, hook := range h.hooks {
		// A wrong read comes first, as its zero may be why the hook fails.
		if err := hook(e); err != nil || e.err != nil {
			return cmp.Or(e.err, err)
		}
	}
	if e.IsResources() {
		if e.despawned || e.become.OK {
			return errors.New("they cannot be despawned or get a kind")
		}
		maps.DeleteFunc(h.lostTuning, func(_ tunedField, loss Loss) bool { return e.settles(loss.What) })
	}
	if e.despawned {
		h.edits[row.Entity] = edit{plan: &plan{old: p.old, shape: model.Gone}}
		return nil
	}
	if len(e.taken) > 0 && h.save.world.Timers.Len > 0 {
		h.taken[row.Entity] = slices.Clone(e.taken)
	}
	var given []model.FieldRef
	if e.become.OK || len(e.inits) > 0 {
		changed, set, err := h.edit(p)
		if err != nil || e.err != nil { // an init may read too
			return cmp.Or(e.err, err)
		}
		h.edits[row.Entity] = changed
		p = changed.plan
		given = set
	}
	h.count(p, given)
	return nil
}

// edit applies what the hooks have asked for, and returns the fields that they gave.
func (h *hookRunner) edit(p *plan) (edit, []model.FieldRef, error) {
	e := &h.migrant
	var kind *model.Kind
	if e.become.OK {
		kind = h.mapping.New.Kind(uint32(e.become.Value))
		if kind == nil {
			return edit{}, nil, fmt.Errorf("today's schema has no kind %d", e.become.Value)
		}
		p = h.variant(p.old, kind, nil)
	}
	if p.shape == model.Gone {
		return edit{}, nil, errors.New("it is given values, but today's schema has no place for it; an entity whose kind is gone must Become another")
	}
	words, gained, given, err := h.rehearse(p)
	if len(gained) > 0 && e.IsResources() {
		return edit{}, nil, fmt.Errorf("they cannot have the component %s", h.mapping.New.Components[gained[0]].Name)
	}
	if len(gained) > 0 { // the inits must find those components' values too
		p = h.variant(p.old, kind, gained)
		words, _, given, err = h.rehearse(p)
	}
	h.words += int64(len(words))
	if h.words > maxWords {
		err = errWorldTooLarge
	}
	return edit{p, words}, given, err
}

func (h *hookRunner) rehearse(p *plan) (words []uint64, gained []int, given []model.FieldRef, err error) {
	words = h.moveWords(p, h.migrant.words, nil, model.IgnoreLoss)
	if len(h.migrant.inits) == 0 {
		return words, nil, nil, nil
	}
	if h.scratch == nil {
		h.scratch = ecs.NewWorld(h.schema, ecs.Mirror())
	}
	gained, given, err = h.scratch.Raw().Rehearse(&h.world.Shapes[p.shape], words, h.migrant.inits)
	return words, gained, given, err
}

func (h *hookRunner) variant(old *snapshot.Shape, kind *model.Kind, gain []int) *plan {
	key := variant{old, kind, fmt.Sprint(gain)}
	if h.variants[key] == nil {
		h.variants[key] = h.planShape(old, kind, gain)
	}
	return h.variants[key]
}

// count lists the losses of the migrant that the hooks have not dealt with.
func (h *hookRunner) count(p *plan, given []model.FieldRef) {
	e := &h.migrant
	dropped := p.shape == model.Gone && !e.IsResources()
	for _, loss := range p.losses {
		if dropped || !e.settles(loss.What) {
			h.losses[loss]++
		}
	}
	if p.shape == model.Gone {
		return
	}
	for _, open := range p.open {
		if !slices.Contains(given, open) {
			h.losses[h.openLoss(open)]++
		}
	}
	lose := func(what, why string, cause model.Cause) {
		if !e.settles(what) {
			h.lose(what, why, cause)
		}
	}
	h.buffer = snapshot.Resize(h.buffer, len(h.world.Shapes[p.shape].Template))
	for i := range p.moves {
		if move := &p.moves[i]; !move.isFollowed(e.words, p.old) && !slices.Contains(given, newRef(move.FieldMove)) {
			move.Convert(e.words, h.buffer, lose)
		}
	}
}
