package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// plan says what becomes of the entities of one saved shape.
type plan struct {
	shape      int      // in the new world's, or [model.Gone] if they are dropped
	template   []uint64 // the saved shape's
	moves      []move
	plainMoves []plainMove
	unsaved    bool   // whether they are dropped because today's schema does not save their kind
	losses     []Loss // that each of them has
}

// move is a component of the schema that stays.
type move struct {
	model.Move
	// follows says which old fields take today's value where they had their kind's.
	follows []bool
}

// plainMove is a plain Go component that stays.
type plainMove struct{ from, to, words int }

func (p *plan) lose(what, why string, _ model.Cause) {
	p.losses = append(p.losses, Loss{What: what, Why: why})
}

func (p *plan) keeps(c *model.ComponentPair) bool {
	return slices.ContainsFunc(p.moves, func(m move) bool { return m.ComponentPair == c })
}

// move fills to, which starts as the new shape's template.
func (p *plan) move(from, to []uint64, lose model.Lose) {
	for _, m := range p.moves {
		old := from[m.From:]
		for i, follows := range m.follows {
			f := &m.Fields[i]
			if !unsavedField(f) && (!follows || !slices.Equal(f.Old.Cut(old), f.Old.Cut(p.template[m.From:]))) {
				f.Convert(old, to[m.To:], lose)
			}
		}
	}
	for _, m := range p.plainMoves {
		copy(to[m.to:][:m.words], from[m.from:])
	}
}

// shapeOf returns a shape whose components are all new to its entities.
func shapeOf(planned *model.Plan, resources bool) snapshot.Shape {
	return snapshot.Shape{
		Kind: planned.Kind, Resources: resources, Components: planned.Components,
		Template: planned.Words, Open: planned.Open, Added: slices.Clone(planned.Components),
	}
}

func (m *migration) planShape(old *snapshot.Shape) *plan {
	p := &plan{shape: model.Gone, template: old.Template}
	_, kind := m.mapping.Kind(old.Kind)
	if kind != nil && kind.Transient {
		p.unsaved = true
		return p
	}
	firstPlain, _ := slices.BinarySearch(old.Components, len(m.save.schema.Components))
	planned := m.mapping.Plan(old.Kind, m.lastingComponents(kind, old.Components[:firstPlain]), old.Resources, p.lose)
	if planned == nil {
		return p
	}
	shape := shapeOf(planned, old.Resources)
	for _, stays := range planned.Moves {
		if unsavedComponent(stays.ComponentPair) {
			continue
		}
		stays.From = m.save.startOf(old, stays.Old.ID) // the plan knows of only some components
		p.moves = append(p.moves, move{stays, following(stays.ComponentPair, old, &shape)})
		shape.Added = slices.DeleteFunc(shape.Added, func(id int) bool { return id == stays.New.ID })
	}
	m.planPlain(p, old, &shape)
	m.noteOpen(p, &shape)
	p.shape = len(m.world.Shapes)
	m.world.Shapes = append(m.world.Shapes, shape)
	return p
}

// following finds the parameters that have a value in both shapes.
func following(c *model.ComponentPair, old, now *snapshot.Shape) []bool {
	follows := make([]bool, len(c.Fields))
	for i, f := range c.Fields {
		follows[i] = f.New != nil && f.Old.Parameter && f.New.Parameter &&
			!slices.Contains(old.Open, model.FieldRef{Component: c.Old.ID, Field: i}) &&
			!slices.Contains(now.Open, model.FieldRef{Component: c.New.ID, Field: f.Index})
	}
	return follows
}

// planPlain adds to a shape the old one's plain Go components that the world still knows.
func (m *migration) planPlain(p *plan, old, shape *snapshot.Shape) {
	starts := map[int]int{} // among the old words, by today's id
	from := 0
	for _, id := range old.Components {
		if index := id - len(m.save.schema.Components); index >= 0 {
			saved := &m.save.plain[index]
			if now, why := m.findPlain(saved, starts); now != nil {
				starts[now.ID] = from
			} else {
				p.lose(saved.Name, why, model.CauseRemoved)
			}
		}
		from += m.save.wordsOf(id)
	}
	for _, plain := range m.plain {
		if from, stays := starts[plain.ID]; stays {
			p.plainMoves = append(p.plainMoves, plainMove{from: from, to: len(shape.Template), words: plain.Words})
			shape.Components = append(shape.Components, plain.ID)
			shape.Template = append(shape.Template, make([]uint64, plain.Words)...)
		}
	}
}

// findPlain returns the world's like of a saved plain component, unless its id is taken, or else why there is none.
func (m *migration) findPlain(saved *snapshot.Plain, taken map[int]int) (found *snapshot.Plain, why string) {
	why = "the world does not know this plain Go component: call ecs.NewAccess for it before loading"
	for i, now := range m.plain {
		if _, isTaken := taken[now.ID]; isTaken || now.Name != saved.Name {
			continue
		}
		if now.Layout == saved.Layout && now.Words == saved.Words {
			return &m.plain[i], ""
		}
		why = "the fields of this plain Go component have changed"
	}
	return nil, why
}

// noteOpen lists the open parameters that the save has no value for.
func (m *migration) noteOpen(p *plan, shape *snapshot.Shape) {
	given := map[model.FieldRef]bool{}
	for _, move := range p.moves {
		for _, f := range move.Fields {
			given[model.FieldRef{Component: move.New.ID, Field: f.Index}] = !f.Old.Transient
		}
	}
	for _, open := range shape.Open {
		if c := &m.mapping.New.Components[open.Component]; !given[open] && !c.Transient && !c.Fields[open.Field].Transient {
			p.lose(c.Name+"."+c.Fields[open.Field].Name, "the parameter is new and has no default, so it is zero", model.CauseRemoved)
		}
	}
}
