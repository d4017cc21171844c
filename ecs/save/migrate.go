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
	save       *Save
	plain      []snapshot.Plain
	mapping    *model.Mapping // to the schema with the values that the world will have
	lostTuning lostTuning
	// rows has the save's, and one for the resources if it has none.
	rows  snapshot.List[snapshot.Row]
	plans []*plan // by the rows' shapes; nil for one that no entity has
	words int64   // that the new world's entities have, at most
	// shapeAt has one more than the old shape of each index, if a thinker or rule needs to know.
	shapeAt []uint16
	world   *snapshot.World
	losses  map[Loss]int
	dropped int // rows

	// These are by entity, and nil unless there are hooks.
	edits map[uint64]edit
	taken map[uint64][]string

	thinkerNames map[snapshot.ThinkerID]string
}

func migrate(s *Save, w *ecs.World, given []Option) (*snapshot.World, Losses, error) {
	if s.tree { // which a hook can get hold of
		return nil, nil, errors.New("it is of one entity, and not of a world")
	}
	values := w.Raw().Values()
	lost := s.keepTuning(model.Match(s.schema, w.Raw().Model()).Merge(), values)
	tuned, err := w.Raw().Model().WithValues(values)
	if err != nil {
		return nil, nil, err
	}
	if s.loadsAll {
		tuned = savingAll(tuned)
	}
	world, losses, err := migrateBy(model.Match(s.schema, tuned), s, w, lost, given)
	if err == nil {
		world.Values = values
	}
	return world, losses, err
}

// migrateBy converts the entities, of a world or of one tree.
func migrateBy(mapping *model.Mapping, s *Save, w *ecs.World, lost lostTuning, given []Option) (*snapshot.World, Losses, error) {
	var o options
	for _, option := range given {
		option(&o)
	}
	old := s.world
	m := &migration{
		save: s, plain: w.Raw().PlainComponents(), mapping: mapping.Merge(), lostTuning: lost, rows: old.Rows,
		losses: map[Loss]int{}, thinkerNames: map[snapshot.ThinkerID]string{},
	}
	m.world = &snapshot.World{Tick: old.Tick, Rate: old.Rate, Random: old.Random}
	if err := m.planShapes(); err != nil {
		return nil, nil, err
	}
	if !s.tree {
		m.addResources()
	}
	if len(o.hooks) == 0 {
		m.countLosses()
	} else if err := m.runHooks(o.hooks, w.Raw().Schema()); err != nil {
		return nil, nil, err
	}
	for _, loss := range m.lostTuning {
		m.losses[loss]++
	}
	m.moveRows()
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

var errWorldTooLarge = errors.New("with today's schema, its world would be too large")

func (m *migration) planShapes() error {
	old := m.save.world
	m.plans = make([]*plan, len(old.Shapes))
	for i, count := range m.save.rowCounts {
		if count == 0 {
			continue
		}
		p := m.planShape(&old.Shapes[i], nil, nil)
		m.plans[i] = p
		if p.shape != model.Gone {
			m.words += int64(count) * int64(len(m.world.Shapes[p.shape].Template))
		}
		if m.words > maxWords {
			return errWorldTooLarge
		}
	}
	if old.Timers.Len+old.Rules.Len > 0 {
		m.shapeAt = make([]uint16, 1+old.Rows.Len+old.Free.Len)
	}
	return nil
}

// addResources makes their entity if the saved schema had none.
func (m *migration) addResources() {
	if slices.ContainsFunc(m.save.schema.Components, func(c model.Component) bool { return c.Resource }) {
		return
	}
	p := m.planShape(&snapshot.Shape{Resources: true}, nil, nil)
	if p.shape == model.Gone {
		return
	}
	row := snapshot.Row{
		Entity: 1<<32 | uint64(1+m.rows.Len+m.save.world.Free.Len), Shape: len(m.plans),
		Words: func() []uint64 { return nil },
	}
	m.plans = append(m.plans, p)
	m.rows = concat(m.rows, snapshot.List[snapshot.Row]{Len: 1, All: slices.Values([]snapshot.Row{row})})
}

// survey counts a row if it is dropped, and lets planOf find it.
func (m *migration) survey(row snapshot.Row, p *plan) {
	if p.shape == model.Gone {
		m.dropped++
	}
	if index := ecs.Entity(row.Entity).Index(); index < len(m.shapeAt) {
		m.shapeAt[index] = uint16(row.Shape + 1)
	}
}

// countLosses finds all that the entities would lose.
func (m *migration) countLosses() {
	for i, count := range m.save.rowCounts {
		if count == 0 {
			continue
		}
		for _, loss := range m.plans[i].losses {
			m.losses[loss] += count
		}
		for _, open := range m.plans[i].open {
			m.losses[m.openLoss(open)] += count
		}
	}
	lose := m.lose
	var words []uint64
	for row := range m.rows.All {
		p := m.plans[row.Shape]
		m.survey(row, p)
		if len(p.moves) > 0 {
			words = m.moveWords(p, row.Words(), words, lose)
		}
	}
}

// planOf returns the plan of the entity that has a handle's index, or nil.
func (m *migration) planOf(entity uint64) *plan {
	if index := ecs.Entity(entity).Index(); index < len(m.shapeAt) && m.shapeAt[index] > 0 {
		return m.planOfRow(snapshot.Row{Entity: entity, Shape: int(m.shapeAt[index] - 1)})
	}
	return nil
}

func (m *migration) planOfRow(row snapshot.Row) *plan {
	if changed, ok := m.edits[row.Entity]; ok {
		return changed.plan
	}
	return m.plans[row.Shape]
}

// moveWords returns an entity's new words, in buffer if they fit.
func (m *migration) moveWords(p *plan, old, buffer []uint64, lose model.Lose) []uint64 {
	template := m.world.Shapes[p.shape].Template
	buffer = snapshot.Resize(buffer, len(template))
	copy(buffer, template)
	p.move(old, buffer, lose)
	return buffer
}

// moveRows lists the entities that stay, and frees the handles of the others.
func (m *migration) moveRows() {
	m.world.Rows = snapshot.List[snapshot.Row]{Len: m.rows.Len - m.dropped, All: m.yieldKept}
	m.world.Free = m.save.world.Free
	if m.dropped > 0 {
		m.world.Free = concat(m.world.Free, snapshot.List[uint64]{Len: m.dropped, All: m.yieldDropped})
	}
}

func (m *migration) yieldKept(yield func(snapshot.Row) bool) {
	var old snapshot.Row
	var words []uint64
	move := func() []uint64 {
		if changed, ok := m.edits[old.Entity]; ok {
			words = append(words[:0], changed.words...)
		} else {
			words = m.moveWords(m.plans[old.Shape], old.Words(), words, model.IgnoreLoss)
		}
		return words
	}
	for old = range m.rows.All {
		shape := m.planOfRow(old).shape
		if shape != model.Gone && !yield(snapshot.Row{Entity: old.Entity, Shape: shape, Words: move}) {
			return
		}
	}
}

// yieldDropped gives the next handle of each entity that goes.
func (m *migration) yieldDropped(yield func(uint64) bool) {
	for row := range m.rows.All {
		if m.planOfRow(row).shape == model.Gone && !yield(row.Entity+1<<32) {
			return
		}
	}
}

// dropDescendants drops the entities that would die with those that are dropped. That is a loss, unless they go with an unsaved kind.
func (m *migration) dropDescendants() {
	if m.dropped == 0 {
		return
	}
	children := childrenIn(m.world, m.mapping.New)
	if len(children) == 0 {
		return
	}
	gone := newEntitySet(m.world)
	for _, unsaved := range []bool{true, false} {
		for row := range m.rows.All {
			if p := m.planOfRow(row); p.shape != model.Gone || p.unsaved != unsaved {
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

// moveRule leaves out the rule of an entity that is dropped, whose loss is listed.
func (m *migration) moveRule(rule snapshot.Rule, _ model.Lose) (snapshot.Rule, bool) {
	p := m.planOf(rule.Entity)
	return rule, p == nil || p.shape != model.Gone
}

func (m *migration) moveTimer(t snapshot.Timer, lose model.Lose) (snapshot.Timer, bool) {
	c := &m.mapping.Components[t.Component]
	switch p := m.planOf(t.Entity); {
	case p != nil && slices.Contains(p.split, c):
	case c.New == nil || p != nil && !slices.Contains(p.kept, c):
		return t, false // it goes with its component, whose loss is listed
	case c.Thinkers[t.Thinker] != model.Gone:
		t.ThinkerID = snapshot.ThinkerID{Component: c.New.ID, Thinker: c.Thinkers[t.Thinker]}
		return t, true
	}
	if name := m.thinkerName(t.ThinkerID); !isTaken(m.taken[t.Entity], name) {
		lose(name, "the thinker is gone", model.CauseRemoved)
	}
	return t, false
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
