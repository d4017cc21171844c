package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// plan says what becomes of the entities of one saved shape.
type plan struct {
	old         *snapshot.Shape
	shape       int                    // in the new world's, or [model.Gone] if they are dropped
	kept, split []*model.ComponentPair // as in [model.Plan]
	moves       []move
	plainMoves  []plainMove
	unsaved     bool             // whether they are dropped because today's schema does not save their kind
	losses      []Loss           // that each of them has
	open        []model.FieldRef // the new parameters that get no value
}

// move is a field that stays.
type move struct {
	model.FieldMove
	// follows says that it takes today's value where it had its kind's.
	follows bool
}

func (m *move) isFollowed(words []uint64, old *snapshot.Shape) bool {
	return m.follows && slices.Equal(m.OldWords(words), m.OldWords(old.Template))
}

// plainMove is a plain Go component that stays.
type plainMove struct{ from, to, words int }

func (p *plan) lose(what, why string, _ model.Cause) {
	p.losses = append(p.losses, Loss{What: what, Why: why})
}

// move fills to, which starts as the new shape's template.
func (p *plan) move(from, to []uint64, lose model.Lose) {
	for i := range p.moves {
		if m := &p.moves[i]; !m.isFollowed(from, p.old) {
			m.Convert(from, to, lose)
		}
	}
	for _, m := range p.plainMoves {
		copy(to[m.to:][:m.words], from[m.from:])
	}
}

// planShape takes the kind and further components that a hook has asked for, or nil.
func (m *migration) planShape(old *snapshot.Shape, become *model.Kind, gain []int) *plan {
	p := &plan{old: old, shape: model.Gone}
	_, kind := m.mapping.Kind(old.Kind)
	if kind != nil && kind.Transient {
		p.unsaved = true
		return p
	}
	firstPlain, _ := slices.BinarySearch(old.Components, len(m.save.schema.Components))
	origin := model.Origin{Kind: old.Kind, Components: old.Components[:firstPlain], Resources: old.Resources, Saved: true, Become: become, Gain: gain}
	planned := m.mapping.Plan(origin, p.lose)
	if planned == nil {
		return p
	}
	p.kept = planned.Kept
	p.split = planned.Split
	if !old.Resources || len(old.Components) > 0 { // else they are as the world was made
		p.open = planned.Unset
	}
	shape := snapshot.Shape{Kind: planned.Kind, Resources: old.Resources, Components: planned.Components, Template: planned.Words, Open: planned.Open}
	shape.Added = slices.DeleteFunc(slices.Clone(planned.Components), func(id int) bool {
		return slices.ContainsFunc(p.kept, func(c *model.ComponentPair) bool { return c.New.ID == id })
	})
	for _, stays := range planned.Moves {
		p.moves = append(p.moves, move{stays, m.follows(stays, old, &shape)})
	}
	m.forgetUnset(p.open, &shape)
	m.planPlain(p, old, &shape)
	p.shape = len(m.world.Shapes)
	m.world.Shapes = append(m.world.Shapes, shape)
	return p
}

// forgetUnset keeps the zero of a parameter that has no value from passing for an enum's first.
func (m *migration) forgetUnset(unset []model.FieldRef, shape *snapshot.Shape) {
	words := shape.Template
	for _, id := range shape.Components {
		c := &m.mapping.New.Components[id]
		for _, ref := range unset {
			if ref.Component == id {
				f := &c.Fields[ref.Field]
				f.Type.Forget(f.Cut(words))
			}
		}
		words = words[c.Words:]
	}
}

// follows reports whether a field is a parameter that has a value in both shapes, of which today's replaces the old.
func (m *migration) follows(f model.FieldMove, old, now *snapshot.Shape) bool {
	if !f.Old.Parameter || !f.New.Parameter || slices.Contains(old.Open, oldRef(f)) || slices.Contains(now.Open, newRef(f)) {
		return false
	}
	tuned := tunedField{FieldRef: oldRef(f)}
	wasOwn := m.save.schema.Kind(old.Kind).Has(f.From.ID)
	if wasOwn {
		tuned.kind = old.Kind
	}
	if _, lost := m.lostTuning[tuned]; lost {
		return false
	}
	// A default does not replace the value of a kind that lacks the field's new component.
	return !f.Moved || !wasOwn || m.mapping.New.Kind(now.Kind).Has(f.To.ID)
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

func (m *migration) openLoss(open model.FieldRef) Loss {
	return Loss{What: m.mapping.New.FieldName(open), Why: model.WhyUnset}
}
