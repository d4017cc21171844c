package demo

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// migration takes what was recorded to today's schema. With the same schema, it changes nothing.
type migration struct {
	mapping *stored.Mapping
	schema  *stored.Schema // today's
	steps   [][]tap.Step   // by old component
	twin    *ecs.World     // has today's values, whatever the demo gives the client
	losses  map[save.Loss]bool

	entity tap.Entity
	old    []uint64
}

// plan says what becomes of the entities of one recorded shape.
type plan struct {
	dropped bool
	shape   snapshot.Shape
	moves   []move
}

// move is a component that stays, and where its words start.
type move struct {
	component, from, to int
}

func newMigration(r *reel, schema *ecs.Schema) *migration {
	twin := ecs.NewWorld(schema, ecs.Mirror())
	m := &migration{schema: stored.Describe(twin), steps: r.steps, twin: twin, losses: map[save.Loss]bool{}}
	m.mapping = stored.Map(r.schema, m.schema)
	return m
}

func (m *migration) lose(what, why string) { m.losses[save.Loss{What: what, Why: why}] = true }

// values returns the kinds' values as they were, and today's for all that is new.
func (m *migration) values(old []uint64) []uint64 {
	values := m.twin.Raw().Values()
	m.mapping.ConvertValues(old, values)
	return values
}

func (m *migration) plan(old tap.Shape) *plan {
	kind := ecs.NoKind
	if oldKind, newKind := m.mapping.Kind(old.Kind); newKind != nil {
		kind = newKind.Kind
	} else if oldKind != nil {
		m.lose(oldKind.Name, "the kind is gone, and its entities with it")
		return &plan{dropped: true}
	}
	p := &plan{shape: stored.KeeperOf(m.twin).Complete(uint32(kind), m.mapping.Members(old.Kind, old.Components), old.Resources)}
	p.dropped = old.Resources && len(p.shape.Components) == 0
	starts, words := map[int]int{}, 0
	for _, id := range p.shape.Components {
		starts[id], words = words, words+m.schema.Components[id].Words
	}
	from := headWords
	for _, id := range old.Components {
		if c := &m.mapping.Components[id]; c.New == nil {
			m.lose(c.Old.Name, "the component is gone")
		} else if to, stays := starts[c.ID]; !stays {
			m.lose(c.Old.Name, "the entity's kind no longer has it")
		} else {
			p.moves = append(p.moves, move{id, from, to})
		}
		from += m.mapping.Components[id].Old.Words
	}
	return p
}

// convert returns an entity as it is today, which holds until the next call, or nil if there is none.
func (m *migration) convert(slot int, e entity) *tap.Entity {
	if e.shape == nil {
		return nil
	}
	if e.shape.plan == nil {
		e.shape.plan = m.plan(e.shape.Shape)
	}
	p := e.shape.plan
	if p.dropped {
		return nil
	}
	words, lose := append(m.entity.Words[:0], p.shape.Template...), m.lose
	for _, move := range p.moves {
		c := &m.mapping.Components[move.component]
		m.old = append(m.old[:0], e.words[move.from:][:c.Old.Words]...)
		for _, step := range m.steps[move.component] {
			m.old[step.Word] = layout.FloatOfSteps(int64(m.old[step.Word]), step.Size)
		}
		c.Convert(m.old, words[move.to:], lose)
	}
	m.entity = tap.Entity{
		Shape: tap.Shape{Kind: ecs.Kind(p.shape.Kind), Resources: p.shape.Resources, Components: p.shape.Components},
		Name:  ecs.Entity(slot + 1), Avatar: e.words[avatarWord] != 0, Teleports: int64(e.words[teleportsWord]), Words: words,
	}
	return &m.entity
}

func (m *migration) event(old tap.Event) (tap.Event, bool) {
	c := &m.mapping.Records[ecs.EventRecord][old.ID]
	if c.New == nil {
		m.lose(c.Old.Name, "the event is gone")
		return tap.Event{}, false
	}
	e := tap.Event{ID: c.ID, Subject: old.Subject, Words: c.New.Initial()}
	c.Convert(old.Words, e.Words, m.lose)
	return e, true
}
