package save

import (
	"cmp"
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// migration takes a saved world to the schema of the world that loads it. With
// the same schema, it changes nothing.
type migration struct {
	save    *Save
	plain   []snapshot.Plain
	mapping *model.Mapping // to the schema with the values that the world will have
	plans   []*plan        // by old shape
	world   *snapshot.World
	losses  map[Loss]int
}

func migrate(s *Save, w *ecs.World) (*snapshot.World, Losses, error) {
	old := s.world
	values := w.Raw().Values()
	s.keepTuning(model.Match(s.schema, w.Raw().Model()), values)
	tuned, err := w.Raw().Model().WithValues(values)
	if err != nil {
		return nil, nil, err
	}
	m := &migration{save: s, plain: w.Raw().PlainComponents(), mapping: model.Match(s.schema, tuned), losses: map[Loss]int{}}
	m.world = &snapshot.World{Tick: old.Tick, Rate: old.Rate, Random: old.Random, Values: values, Free: slices.Clone(old.Free)}
	for i := range old.Shapes {
		m.plans = append(m.plans, m.planShape(&old.Shapes[i]))
	}
	if err := m.moveRows(); err != nil {
		return nil, nil, err
	}
	m.addResources()
	plans := make(map[uint64]*plan, len(old.Rows))
	for _, row := range old.Rows {
		plans[row.Entity] = m.plans[row.Shape]
	}
	m.moveTimers(plans)
	m.moveRules(plans)

	var losses Losses
	for loss, count := range m.losses {
		losses = append(losses, Loss{loss.What, loss.Why, count})
	}
	slices.SortFunc(losses, func(a, b Loss) int { return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.Why, b.Why)) })
	return m.world, losses, nil
}

func (m *migration) lose(what, why string) { m.losses[Loss{What: what, Why: why}]++ }

func (m *migration) moveRows() error {
	var total int64
	for _, row := range m.save.world.Rows {
		if p := m.plans[row.Shape]; p.shape != model.Gone {
			total += int64(len(m.world.Shapes[p.shape].Template))
		}
	}
	if total > maxWords {
		return errors.New("with today's schema, its world would be too large")
	}
	words := make([]uint64, total)
	lose := m.lose
	for _, row := range m.save.world.Rows {
		p := m.plans[row.Shape]
		for _, loss := range p.losses {
			m.losses[loss]++
		}
		if p.shape == model.Gone {
			next := uint32(row.Entity>>32) + 1
			m.world.Free = append(m.world.Free, uint64(next)<<32|uint64(uint32(row.Entity)))
			continue
		}
		size := copy(words, m.world.Shapes[p.shape].Template)
		p.move(row.Words, words[:size], lose)
		m.world.Rows = append(m.world.Rows, snapshot.Row{Entity: row.Entity, Shape: p.shape, Words: words[:size]})
		words = words[size:]
	}
	return nil
}

// addResources makes their entity if the saved schema had none.
func (m *migration) addResources() {
	if slices.ContainsFunc(m.save.schema.Components, func(c model.Component) bool { return c.Resource }) {
		return
	}
	planned := m.mapping.Plan(uint32(ecs.NoKind), nil, true, m.lose)
	if planned == nil {
		return
	}
	world := m.world
	shape := shapeOf(planned, true)
	e := 1<<32 | uint64(1+len(world.Rows)+len(world.Free))
	world.Rows = append(world.Rows, snapshot.Row{Entity: e, Shape: len(world.Shapes), Words: shape.Template})
	world.Shapes = append(world.Shapes, shape)
}

// moveRules leaves out the rules of entities that are dropped, whose loss is listed.
func (m *migration) moveRules(plans map[uint64]*plan) {
	for _, rule := range m.save.world.Rules {
		if p := plans[rule.Entity]; p == nil || p.shape != model.Gone {
			m.world.Rules = append(m.world.Rules, rule)
		}
	}
}

func (m *migration) moveTimers(plans map[uint64]*plan) {
	for _, t := range m.save.world.Timers {
		c := &m.mapping.Components[t.Component]
		switch p := plans[t.Entity]; {
		case c.New == nil || p != nil && !p.keeps(c):
			// It goes with its component, whose loss is listed.
		case c.Thinkers[t.Thinker] == model.Gone:
			m.lose(c.Old.Name+"."+c.Old.Thinkers[t.Thinker].Name, "the thinker is gone")
		default:
			t.ThinkerID = snapshot.ThinkerID{Component: c.New.ID, Thinker: c.Thinkers[t.Thinker]}
			m.world.Timers = append(m.world.Timers, t)
		}
	}
	for _, c := range m.mapping.Components {
		for i := 0; c.New != nil && i < len(c.New.Thinkers); i++ {
			if old := slices.Index(c.Thinkers, i); old < 0 || c.Old.Thinkers[old].Manual() {
				m.world.Start = append(m.world.Start, snapshot.ThinkerID{Component: c.New.ID, Thinker: i})
			}
		}
	}
}
