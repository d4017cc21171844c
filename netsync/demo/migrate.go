package demo

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// migration takes what was recorded to today's schema. With the same schema, it changes nothing.
type migration struct {
	mapping *model.Mapping
	steps   [][]stepSize // by old component
	losses  map[save.Loss]bool

	entity convertedEntity
	old    []uint64
}

// convertedEntity is laid out as a recorded one, but no word of it is a count of steps.
type convertedEntity struct {
	entityType
	words []uint64
}

// follow takes the schema of the frames to come.
func (m *migration) follow(recorded *recordedSchema, today *model.Schema) {
	if m.mapping == nil || m.mapping.Old != recorded.Schema {
		m.mapping = model.Match(recorded.Schema, today).Merge()
		m.steps = recorded.steps
	}
}

func (m *migration) lose(what, why string, _ model.Cause) {
	if !model.IsHidden(what) {
		m.losses[save.Loss{What: what, Why: why}] = true
	}
}

// values returns the kinds' values as they were, and today's for all that is new.
func (m *migration) values(old []uint64) []uint64 {
	values := m.mapping.New.Values()
	m.mapping.ConvertValues(old, values, m.lose)
	return values
}

// convert returns an entity as it is today, which holds until the next call, or nil if there is none.
func (m *migration) convert(e entity) *convertedEntity {
	sh := e.shape
	if sh == nil {
		return nil
	}
	if !sh.planned {
		sh.plan = m.mapping.Plan(model.Origin{Kind: uint32(sh.Kind), Components: sh.Components, Resources: sh.Resources}, m.lose)
		sh.planned = true
	}
	if sh.plan == nil {
		return nil
	}
	words := append(append(m.entity.words[:0], e.words[:headWords]...), sh.plan.Words...)
	m.old = append(m.old[:0], e.words[headWords:]...)
	start := 0
	for _, id := range sh.Components {
		for _, step := range m.steps[id] {
			word := &m.old[start+step.Word]
			*word = layout.FloatOfSteps(int64(*word), step.Size)
		}
		start += m.mapping.Old.Components[id].Words
	}
	lose := m.lose
	for _, move := range sh.plan.Moves {
		move.Convert(m.old, words[headWords:], lose)
	}
	m.entity = convertedEntity{entityType{ecs.Kind(sh.plan.Kind), sh.Resources, sh.plan.Components}, words}
	return &m.entity
}

func (m *migration) event(old event) (event, bool) {
	r := &m.mapping.Records[model.EventRecord][old.ID]
	if r.New == nil {
		m.lose(r.Old.Name, "the event is gone", model.CauseRemoved)
		return event{}, false
	}
	e := event{ID: r.New.ID, Subject: old.Subject, Words: r.New.Initial()}
	r.Fields.Convert(old.Words, e.Words, m.lose)
	return e, true
}
