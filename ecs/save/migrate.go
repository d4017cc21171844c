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
// the same schema, it changes nothing. It converts the long lists as they are read: once to find
// the losses, and again for the world.
type migration struct {
	save    *Save
	plain   []snapshot.Plain
	mapping *model.Mapping // to the schema with the values that the world will have
	plans   []*plan        // by old shape; nil for one that no entity has
	// shapeAt has one more than the old shape of each index, if a thinker or rule needs to know.
	shapeAt []uint16
	world   *snapshot.World
	losses  map[Loss]int

	thinkerNames map[snapshot.ThinkerID]string
}

func migrate(s *Save, w *ecs.World) (*snapshot.World, Losses, error) {
	old := s.world
	values := w.Raw().Values()
	s.keepTuning(model.Match(s.schema, w.Raw().Model()), values)
	tuned, err := w.Raw().Model().WithValues(values)
	if err != nil {
		return nil, nil, err
	}
	if s.loadsAll {
		tuned = savingAll(tuned)
	}
	m := &migration{
		save: s, plain: w.Raw().PlainComponents(), mapping: model.Match(s.schema, tuned),
		losses: map[Loss]int{}, thinkerNames: map[snapshot.ThinkerID]string{},
	}
	m.world = &snapshot.World{Tick: old.Tick, Rate: old.Rate, Random: old.Random, Values: values}
	if err := m.planShapes(); err != nil {
		return nil, nil, err
	}
	m.surveyRows()
	m.moveRows()
	m.addResources()
	m.world.Timers = moveList(old.Timers, m.moveTimer, m.lose)
	m.world.Rules = moveList(old.Rules, m.moveRule, m.lose)
	m.dropDescendants()
	m.startThinkers()

	var losses Losses
	for loss, count := range m.losses {
		losses = append(losses, Loss{loss.What, loss.Why, count})
	}
	slices.SortFunc(losses, func(a, b Loss) int { return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.Why, b.Why)) })
	return m.world, losses, nil
}

func (m *migration) lose(what, why string, _ model.Cause) { m.losses[Loss{What: what, Why: why}]++ }

func (m *migration) planShapes() error {
	m.plans = make([]*plan, len(m.save.world.Shapes))
	var words int64
	for i, count := range m.save.rowCounts {
		if count == 0 {
			continue
		}
		p := m.planShape(&m.save.world.Shapes[i])
		m.plans[i] = p
		for _, loss := range p.losses {
			m.losses[loss] += count
		}
		if p.shape != model.Gone {
			words += int64(count) * int64(len(m.world.Shapes[p.shape].Template))
		}
		if words > maxWords {
			return errors.New("with today's schema, its world would be too large")
		}
	}
	return nil
}

// surveyRows finds the values that would be lost, and each entity's shape.
func (m *migration) surveyRows() {
	old := m.save.world
	if old.Timers.Len+old.Rules.Len > 0 {
		m.shapeAt = make([]uint16, 1+old.Rows.Len+old.Free.Len)
	}
	lose := m.lose
	var words []uint64
	for row := range old.Rows.All {
		if index := ecs.Entity(row.Entity).Index(); index < len(m.shapeAt) {
			m.shapeAt[index] = uint16(row.Shape + 1)
		}
		if p := m.plans[row.Shape]; len(p.moves) > 0 {
			words = m.moveWords(row, words, lose)
		}
	}
}

// planOf returns the plan of the entity that has a handle's index, or nil.
func (m *migration) planOf(entity uint64) *plan {
	if index := ecs.Entity(entity).Index(); index < len(m.shapeAt) && m.shapeAt[index] > 0 {
		return m.plans[m.shapeAt[index]-1]
	}
	return nil
}

// moveWords returns an old row's new words, in buffer if they fit.
func (m *migration) moveWords(row snapshot.Row, buffer []uint64, lose model.Lose) []uint64 {
	p := m.plans[row.Shape]
	template := m.world.Shapes[p.shape].Template
	buffer = snapshot.Resize(buffer, len(template))
	copy(buffer, template)
	p.move(row.Words(), buffer, lose)
	return buffer
}

// moveRows lists the entities that stay, and frees the handles of the others.
func (m *migration) moveRows() {
	old := m.save.world
	dropped := 0
	for i, p := range m.plans {
		if p != nil && p.shape == model.Gone {
			dropped += m.save.rowCounts[i]
		}
	}
	m.world.Rows = snapshot.List[snapshot.Row]{Len: old.Rows.Len - dropped, All: m.yieldKept}
	m.world.Free = old.Free
	if dropped > 0 {
		m.world.Free = concat(old.Free, snapshot.List[uint64]{Len: dropped, All: m.yieldDropped})
	}
}

func (m *migration) yieldKept(yield func(snapshot.Row) bool) {
	var old snapshot.Row
	var words []uint64
	move := func() []uint64 {
		words = m.moveWords(old, words, model.IgnoreLoss)
		return words
	}
	for old = range m.save.world.Rows.All {
		shape := m.plans[old.Shape].shape
		if shape != model.Gone && !yield(snapshot.Row{Entity: old.Entity, Shape: shape, Words: move}) {
			return
		}
	}
}

// yieldDropped gives the next handle of each entity that goes.
func (m *migration) yieldDropped(yield func(uint64) bool) {
	for row := range m.save.world.Rows.All {
		if m.plans[row.Shape].shape == model.Gone && !yield(row.Entity+1<<32) {
			return
		}
	}
}

// dropDescendants drops the entities that would die with those that are dropped. That is a loss, unless they go with an unsaved kind.
func (m *migration) dropDescendants() {
	if !slices.ContainsFunc(m.plans, func(p *plan) bool { return p != nil && p.shape == model.Gone }) {
		return
	}
	children := childrenIn(m.world, m.mapping.New)
	if len(children) == 0 {
		return
	}
	gone := newEntitySet(m.world)
	for _, unsaved := range []bool{true, false} {
		for row := range m.save.world.Rows.All {
			if p := m.plans[row.Shape]; p.shape != model.Gone || p.unsaved != unsaved {
				continue
			}
			for _, c := range children.addDescendants(gone, row.Entity) {
				if !unsaved {
					m.lose(m.kindName(c.shape), "the entity goes with its parent", model.CauseRemoved)
				}
			}
		}
	}
	gone.removeFrom(m.world)
}

func (m *migration) kindName(newShape int) string {
	if kind := m.mapping.New.Kind(m.world.Shapes[newShape].Kind); kind != nil {
		return kind.Name
	}
	return "an entity of no kind"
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
	row := snapshot.Row{
		Entity: 1<<32 | uint64(1+world.Rows.Len+world.Free.Len), Shape: len(world.Shapes),
		Words: func() []uint64 { return shape.Template },
	}
	world.Rows = concat(world.Rows, snapshot.List[snapshot.Row]{Len: 1, All: slices.Values([]snapshot.Row{row})})
	world.Shapes = append(world.Shapes, shape)
}

// moveRule leaves out the rule of an entity that is dropped, whose loss is listed.
func (m *migration) moveRule(rule snapshot.Rule, _ model.Lose) (snapshot.Rule, bool) {
	p := m.planOf(rule.Entity)
	return rule, p == nil || p.shape != model.Gone
}

func (m *migration) moveTimer(t snapshot.Timer, lose model.Lose) (snapshot.Timer, bool) {
	c := &m.mapping.Components[t.Component]
	switch p := m.planOf(t.Entity); {
	case c.New == nil || p != nil && !p.keeps(c):
		return t, false // it goes with its component, whose loss is listed
	case c.Thinkers[t.Thinker] == model.Gone:
		lose(m.thinkerName(t.ThinkerID), "the thinker is gone", model.CauseRemoved)
		return t, false
	}
	t.ThinkerID = snapshot.ThinkerID{Component: c.New.ID, Thinker: c.Thinkers[t.Thinker]}
	return t, true
}

// thinkerName builds each old thinker's name only once.
func (m *migration) thinkerName(id snapshot.ThinkerID) string {
	if m.thinkerNames[id] == "" {
		c := m.mapping.Components[id.Component].Old
		m.thinkerNames[id] = c.Name + "." + c.Thinkers[id.Thinker].Name
	}
	return m.thinkerNames[id]
}

// startThinkers lists those that are new, or were manual.
func (m *migration) startThinkers() {
	for _, c := range m.mapping.Components {
		for i := 0; c.New != nil && i < len(c.New.Thinkers); i++ {
			if old := slices.Index(c.Thinkers, i); old < 0 || c.Old.Thinkers[old].Manual() {
				m.world.Start = append(m.world.Start, snapshot.ThinkerID{Component: c.New.ID, Thinker: i})
			}
		}
	}
}
