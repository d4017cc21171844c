package save

import (
	"cmp"
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// migration takes a saved world to the schema of the world that loads it. With
// the same schema, it changes nothing.
type migration struct {
	save    *Save
	schema  *stored.Schema
	plain   []snapshot.Plain
	mapping *stored.Mapping
	twin    *ecs.World // has the new values, so that the world need not until it is sure to load
	plans   []*plan    // by old shape
	world   *snapshot.World
	losses  map[Loss]int
}

func migrate(s *Save, w *ecs.World) (*snapshot.World, Losses, error) {
	old := s.world
	m := &migration{save: s, schema: stored.Describe(w), plain: stored.KeeperOf(w).Plain(), twin: twinOf(w), losses: map[Loss]int{}}
	m.mapping = stored.Map(s.schema, m.schema)
	m.world = &snapshot.World{Tick: old.Tick, Rate: old.Rate, Random: old.Random, Values: w.Raw().Values(), Free: slices.Clone(old.Free)}
	m.keepTuning(m.world.Values)
	if err := m.twin.Raw().SetValues(m.world.Values); err != nil {
		return nil, nil, err
	}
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

// kind returns today's number for a kind, or false if it is gone.
func (m *migration) kind(kind ecs.Kind) (ecs.Kind, bool) {
	if _, now := m.mapping.Kind(kind); now != nil {
		return now.Kind, true
	}
	return ecs.NoKind, kind == ecs.NoKind
}

func (m *migration) moveRows() error {
	var total int64
	for _, row := range m.save.world.Rows {
		if p := m.plans[row.Shape]; p.shape != stored.Gone {
			total += int64(len(m.world.Shapes[p.shape].Template))
		}
	}
	if total > maxWords {
		return errors.New("with today's schema, its world would be too large")
	}
	words, lose := make([]uint64, total), m.lose
	for _, row := range m.save.world.Rows {
		p := m.plans[row.Shape]
		for _, loss := range p.losses {
			m.losses[loss]++
		}
		if p.shape == stored.Gone {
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
	world, shape := m.world, stored.KeeperOf(m.twin).Complete(uint32(ecs.NoKind), nil, true)
	if len(shape.Components) == 0 || slices.ContainsFunc(m.save.schema.Components, func(c stored.Group) bool { return c.Resource }) {
		return
	}
	shape.Added = shape.Components
	e := 1<<32 | uint64(1+len(world.Rows)+len(world.Free))
	world.Rows = append(world.Rows, snapshot.Row{Entity: e, Shape: len(world.Shapes), Words: shape.Template})
	world.Shapes = append(world.Shapes, shape)
}

// moveRules leaves out the rules of entities that are dropped, whose loss is listed.
func (m *migration) moveRules(plans map[uint64]*plan) {
	for _, rule := range m.save.world.Rules {
		if p := plans[rule.Entity]; p == nil || p.shape != stored.Gone {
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
		case c.Thinkers[t.Thinker] == stored.Gone:
			m.lose(c.Old.Name+"."+c.Old.Thinkers[t.Thinker].Name, "the thinker is gone")
		default:
			t.ThinkerID = snapshot.ThinkerID{Component: c.ID, Thinker: c.Thinkers[t.Thinker]}
			m.world.Timers = append(m.world.Timers, t)
		}
	}
	for _, c := range m.mapping.Components {
		for i := 0; c.New != nil && i < len(c.New.Thinkers); i++ {
			if old := slices.Index(c.Thinkers, i); old < 0 || c.Old.Thinkers[old].Manual {
				m.world.Start = append(m.world.Start, snapshot.ThinkerID{Component: c.ID, Thinker: i})
			}
		}
	}
}
