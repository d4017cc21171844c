package nav

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/level"
)

const (
	byContact = level.ByTouch | level.ByStanding
	byBodies  = level.ByApproach | byContact

	startSteps = 256 // toward maxMoverSteps, for each mover that another or a trigger starts
)

// mechanism is movers that move as one, such as the leaves of a door.
type mechanism struct {
	members []int
	swept   level.Box
	// The graph has it at its usual stop, or without it if that is absent. At
	// each of its other stops, it has the places that are there only then.
	usual  uint8
	others []uint8

	train     bool
	automatic bool // it opens for a body that walks at it, so its usual stop is its end
	turns     bool
	crushes   bool
	lifts     bool // it is made to carry bodies, or a link has it do so

	activators []activator
	// In seconds: from an activator to its start, on its way, and at its end, which may be for ever.
	delay, travel, stay float32
}

// activator is a trigger or a mover with which a body starts other movers.
type activator struct {
	trigger *level.Trigger
	mover   int // if it is no trigger
}

// berth is a mechanism, counted from 1, at a stop. The zero value is none.
type berth struct {
	mechanism uint16
	stop      uint8
}

func (m *mechanism) returns() bool { return m.stay < math.MaxFloat32 }

// cycle returns the longest that it takes to come round to a stop, if nothing holds it up.
func (m *mechanism) cycle() float32 {
	if !m.returns() {
		return m.delay + m.travel
	}
	return m.delay + 2*m.travel + m.stay
}

// machinery is a level's movers as one body meets them.
type machinery struct {
	movers     []mover
	mechanisms []mechanism
	grid       moverGrid
}

func (m *machinery) mechanism(number uint16) *mechanism { return &m.mechanisms[number-1] }

// findMechanisms sorts the level's movers into those that are as good as fixed, and mechanisms.
func (b *builder) findMechanisms() {
	all := b.level.Movers()
	if len(all) == 0 {
		return
	}
	b.machinery = &machinery{}
	for i := range all {
		b.movers = append(b.movers, newMover(&all[i]))
	}
	starts := b.findStarts()
	for i := range b.movers {
		m := &b.movers[i]
		if b.isFixed(m, starts[i]) {
			continue
		}
		for j := 0; j < i && m.mechanism == 0; j++ {
			if other := &b.movers[j]; other.mechanism != 0 && b.moveAsOne(m, other, starts[i], starts[j]) {
				m.mechanism = other.mechanism
			}
		}
		if m.mechanism == 0 {
			b.mechanisms = append(b.mechanisms, mechanism{swept: m.swept, activators: starts[i].activators})
			m.mechanism = uint16(len(b.mechanisms))
		}
		b.enlist(i, starts[i])
	}
	b.grid = newMoverGrid(b.movers)
}

// isFixed reports whether a mover never moves, or by less than a step, and gives such a one its pose.
func (b *builder) isFixed(m *mover, s start) bool {
	if !m.solid {
		return true
	}
	if m.Kind != level.Train {
		return !m.spins() && (s.by == 0 && !s.byOthers || m.stir() <= b.body.StepHeight)
	}
	if m.stir() > b.body.StepHeight {
		return false
	}
	m.fixed.Position = m.fixed.Position.Add(m.swept.Center().Sub(m.fixed.Bounds(m.Bounds).Center()))
	return true
}

func (b *builder) moveAsOne(m, other *mover, s, others start) bool {
	if m.Kind == level.Train || other.Kind == level.Train || m.spins() || other.spins() {
		return false
	}
	if m.Group != 0 && m.Group == other.Group {
		return true
	}
	return s.by == others.by && len(s.activators) > 0 && slices.Equal(s.activators, others.activators) &&
		m.swept.Grow(b.body.width()).Overlaps(other.swept)
}

// enlist adds a mover to its mechanism.
func (b *builder) enlist(i int, s start) {
	m := &b.movers[i]
	whole := b.mechanism(m.mechanism)
	whole.members = append(whole.members, i)
	whole.swept = whole.swept.Union(m.swept)
	whole.turns = whole.turns || m.turns()
	whole.crushes = whole.crushes || m.Blocking == level.Crush || m.Blocking == level.Wait && m.Damage > 0
	whole.lifts = whole.lifts || m.Kind == level.Lift
	whole.delay = max(whole.delay, s.delay)
	whole.travel = max(whole.travel, m.seconds())
	// A train that waits to be started and then stops is a door that never shuts.
	if m.spins() || m.Kind == level.Train && !(s.byOthers && m.Ending == level.Stop) {
		b.enlistTrain(whole, m, s)
		return
	}
	whole.stay = max(whole.stay, float32(m.Stay.Seconds()))
	if m.Stay < 0 || m.Kind == level.Train {
		whole.stay = math.MaxFloat32
	}
	if b.body.CannotActivate {
		return
	}
	whole.automatic = whole.automatic || s.by&level.ByApproach != 0 || s.by&byContact == level.ByTouch && m.Kind == level.Door
	whole.others = nil
	if whole.automatic {
		whole.usual = atEnd
	} else if s.by&byBodies != 0 || len(s.activators) > 0 {
		whole.others = []uint8{atEnd}
	}
}

// enlistTrain finds the stops at which a train stays long enough for the body to get on.
func (b *builder) enlistTrain(whole *mechanism, m *mover, s start) {
	whole.train = true
	whole.usual = absent
	switch {
	case m.spins(), s.byOthers:
	case m.Ending == level.Stop:
		whole.usual = atEnd
	default:
		const strides = 4 // of the body's width
		for stop := range m.Route {
			if m.dwell(stop, b.tolerance()) >= strides*b.body.width()/b.body.Speed {
				whole.others = append(whole.others, uint8(stop))
			}
		}
	}
}

// start is what starts a mover, or another of its group.
type start struct {
	by         level.Activation
	byOthers   bool // a trigger or a mover lists it
	activators []activator
	delay      float32 // the most seconds after one of those
}

func (b *builder) findStarts() []start {
	starts := make([]start, len(b.movers))
	groups := map[int][]int{}
	for i := range b.movers {
		groups[b.movers[i].Group] = append(groups[b.movers[i].Group], i)
	}
	groupOf := func(i int) []int {
		if group := b.movers[i].Group; group != 0 {
			return groups[group]
		}
		return []int{i}
	}
	for i := range b.movers {
		for _, j := range groupOf(i) {
			starts[j].by |= b.movers[i].Activation
		}
	}
	triggers := b.level.Triggers()
	for i := range triggers {
		t := &triggers[i]
		b.spread(starts, groupOf, t.Activates, 0, activator{trigger: t}, t.Kind == level.Volume)
	}
	for i := range b.movers {
		m := &b.movers[i]
		if m.Activation == 0 {
			continue
		}
		for _, j := range groupOf(i) {
			b.spread(starts, groupOf, b.movers[j].Activates, b.movers[j].seconds(), activator{mover: i}, m.Activation&byBodies != 0)
		}
	}
	return starts
}

// spread follows an activator from the movers that it lists to all that those start in turn.
func (b *builder) spread(starts []start, groupOf func(int) []int, listed []int, delay float32, by activator, usable bool) {
	type wave struct {
		listed []int
		delay  float32
	}
	if len(listed) == 0 {
		return
	}
	seen := map[int]bool{}
	for waves := []wave{{listed, delay}}; len(waves) > 0 && b.spend(len(waves[0].listed)); waves = waves[1:] {
		for _, first := range waves[0].listed {
			if seen[first] {
				continue
			}
			for _, i := range groupOf(first) {
				b.spend(startSteps)
				seen[i] = true
				s := &starts[i]
				s.byOthers = true
				if usable && !b.body.CannotActivate {
					s.activators = append(s.activators, by)
					s.delay = max(s.delay, waves[0].delay)
				}
				waves = append(waves, wave{b.movers[i].Activates, waves[0].delay + b.movers[i].seconds()})
			}
		}
	}
}
