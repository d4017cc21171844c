package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// plan says what becomes of the entities of one saved shape.
type plan struct {
	shape    int      // in the new world's, or [stored.Gone] if they are dropped
	template []uint64 // the saved shape's
	moves    []move
	losses   []Loss // that each of them has
}

// move is a component that stays.
type move struct {
	from, to   int
	conversion *stored.Conversion // nil for a plain component
	words      int                // of a plain component
	// follows says which old fields take today's value where they had their kind's.
	follows []bool
}

func (p *plan) lose(what, why string) { p.losses = append(p.losses, Loss{What: what, Why: why}) }

func (p *plan) keeps(c *stored.Conversion) bool {
	return slices.ContainsFunc(p.moves, func(m move) bool { return m.conversion == c })
}

// move fills to, which starts as the new shape's template.
func (p *plan) move(from, to []uint64, lose stored.Lose) {
	for _, m := range p.moves {
		from, to, template := from[m.from:], to[m.to:], p.template[m.from:]
		copy(to[:m.words], from)
		for i, follows := range m.follows {
			if f := &m.conversion.Fields[i]; !follows || !slices.Equal(f.Old.Cut(from), f.Old.Cut(template)) {
				f.Convert(from, to, lose)
			}
		}
	}
}

func (m *migration) planShape(old *snapshot.Shape) *plan {
	p := &plan{shape: stored.Gone, template: old.Template}
	savedKind := ecs.Kind(old.Kind)
	oldKind, newKind := m.mapping.Kind(savedKind)
	if oldKind != nil && newKind == nil {
		p.lose(oldKind.Name, "the kind is gone, and its entities with it")
		return p
	}
	kind, _ := m.kind(savedKind)
	shape := stored.KeeperOf(m.twin).Complete(uint32(kind), m.mapping.Members(savedKind, old.Components), old.Resources)
	starts, words := map[int]int{}, 0
	for _, id := range shape.Components {
		starts[id], words = words, words+m.schema.Components[id].Words
	}
	shape.Added = slices.Clone(shape.Components)

	from, plainMoves := 0, map[int]move{}
	for _, id := range old.Components {
		if id >= len(m.mapping.Components) {
			m.planPlain(p, &m.save.plain[id-len(m.mapping.Components)], from, plainMoves)
		} else if c := &m.mapping.Components[id]; c.New == nil {
			p.lose(c.Old.Name, "the component is gone")
		} else if to, stays := starts[c.ID]; !stays {
			p.lose(c.Old.Name, "the entity's kind no longer has it")
		} else {
			p.moves = append(p.moves, move{from: from, to: to, conversion: c, follows: following(c, id, old, &shape)})
			shape.Added = slices.DeleteFunc(shape.Added, func(added int) bool { return added == c.ID })
		}
		from += m.save.wordsOf(id)
	}
	for _, plain := range m.plain {
		if move, ok := plainMoves[plain.ID]; ok {
			move.to = len(shape.Template)
			p.moves, shape.Components = append(p.moves, move), append(shape.Components, plain.ID)
			shape.Template = append(shape.Template, make([]uint64, plain.Words)...)
		}
	}
	m.noteOpen(p, &shape)
	if !shape.Resources || len(shape.Components) > 0 {
		p.shape, m.world.Shapes = len(m.world.Shapes), append(m.world.Shapes, shape)
	}
	return p
}

// following finds the parameters that have a value in both shapes.
func following(c *stored.Conversion, oldID int, old, now *snapshot.Shape) []bool {
	follows := make([]bool, len(c.Fields))
	for i, f := range c.Fields {
		follows[i] = f.New != nil && f.Old.Parameter && f.New.Parameter &&
			!slices.Contains(old.Open, snapshot.FieldID{Component: oldID, Field: i}) &&
			!slices.Contains(now.Open, snapshot.FieldID{Component: c.ID, Field: f.Index})
	}
	return follows
}

// planPlain adds the move of a plain component to moves, by today's id.
func (m *migration) planPlain(p *plan, saved *snapshot.Plain, from int, moves map[int]move) {
	why := "the world does not know this plain Go component: call ecs.NewAccess for it before loading"
	for _, now := range m.plain {
		if _, taken := moves[now.ID]; taken || now.Name != saved.Name {
			continue
		}
		if now.Layout == saved.Layout && now.Words == saved.Words {
			moves[now.ID] = move{from: from, words: now.Words}
			return
		}
		why = "the fields of this plain Go component have changed"
	}
	p.lose(saved.Name, why)
}

// noteOpen lists the open parameters that the save has no value for.
func (m *migration) noteOpen(p *plan, shape *snapshot.Shape) {
	given := map[snapshot.FieldID]bool{}
	for _, move := range p.moves {
		for i := range move.follows {
			given[snapshot.FieldID{Component: move.conversion.ID, Field: move.conversion.Fields[i].Index}] = true
		}
	}
	for _, open := range shape.Open {
		if c := &m.schema.Components[open.Component]; !given[open] {
			p.lose(c.Name+"."+c.Fields[open.Field].Name, "the parameter is new and has no default, so it is zero")
		}
	}
}
