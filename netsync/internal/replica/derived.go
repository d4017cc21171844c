package replica

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// transition is the time in which an entity glides to where it is derived to be, or back. It is exactly there afterwards.
const transition = 300 * time.Millisecond

// derivedDisplay draws derived fields, and hides the jump when what they are derived from changes.
type derivedDisplay struct {
	replica *Replica
	shown   []*Entity // those with a derivedState that was used in the last update
	// passed is the time since the last update, and passedBefore that update's.
	passed, passedBefore time.Duration
	words, expected      []uint64
}

type derivedState struct {
	shape *layout.Shape
	// underived is what the world held before its fields were derived, and altered says that it differs now.
	underived []uint64
	altered   bool
	// drawn and drawnBefore are of the last two updates.
	drawn, drawnBefore []uint64
	smoothing          Smoothing
	left               time.Duration // of a transition
	listed             bool
}

// Derive works out the derived fields, once all else is shown, after some time.
func (r *Replica) Derive(passed time.Duration) {
	d := &r.derived
	d.replica = r
	d.passedBefore = d.passed
	d.passed = passed
	r.World.Raw().Derive(r.ShownTick()*1000/float64(r.Timeline.Rate), d)
}

// underive puts back what was shown, since an entity that has not changed is not written again.
func (r *Replica) underive() {
	for _, e := range r.derived.shown {
		if e.derived.altered && !e.gone {
			r.Protocol.Scatter(e.derived.shape, e.Handle, e.derived.underived)
		}
		e.derived.altered = false
		e.derived.listed = false
	}
	clear(r.derived.shown)
	r.derived.shown = r.derived.shown[:0]
}

// Underived lends what the world would hold for an entity if none of its fields were derived, or nil if it holds that.
func (e *Entity) Underived() []uint64 {
	if e.derived == nil || !e.derived.altered {
		return nil
	}
	return e.derived.underived
}

// ShapeShown returns the shape that the mirror shows for one of the server's entities, or nil if there is none.
func (r *Replica) ShapeShown(handle ecs.Entity) *layout.Shape {
	if e := r.Entity(handle); e != nil && e.Shape != nil && r.Protocol.HasShape(handle, e.Shape) {
		return e.Shape
	}
	return r.Protocol.ShapeOfEntity(handle)
}

// mayDerive reports whether this client can be told to derive some of an entity's lanes.
func (e *Entity) mayDerive() bool {
	return slices.ContainsFunc(e.Shape.Derivations, func(d layout.Derivation) bool {
		return e.predicted || e.Shape.Lanes[d.While].Level == layout.Public || e.Words[d.While] != 0
	})
}

// Deriving is for the world.
func (d *derivedDisplay) Deriving(handle ecs.Entity) {
	e := d.replica.Entity(handle)
	if e == nil || e.Shape == nil || e.derived == nil && !e.mayDerive() {
		return
	}
	if e.derived == nil {
		e.derived = &derivedState{}
	}
	state := e.derived
	state.underived = append(state.underived[:0], e.Words...)
	d.replica.Protocol.Gather(e.Shape, handle, state.underived)
	state.listed = true
	d.shown = append(d.shown, e)
}

// Derived is for the world.
func (d *derivedDisplay) Derived(handle ecs.Entity) {
	e := d.replica.Entity(handle)
	if e == nil || e.derived == nil || !e.derived.listed {
		return
	}
	state := e.derived
	d.words = append(d.words[:0], state.underived...)
	d.replica.Protocol.Gather(e.Shape, handle, d.words)
	if state.shape != nil && state.shape != e.Shape {
		state.reshape(e.Shape, d.words)
	}
	state.shape = e.Shape

	switch {
	case state.drawn == nil || layout.Teleported(state.drawn, d.words) || d.replica.config.Immediate:
		state.left = 0
		state.drawn = append(state.drawn[:0], d.words...)
	case state.changesSource(d.words):
		d.startTransition(state)
	}
	if state.left > 0 {
		before := state.left
		state.left = max(before-d.passed, 0)
		state.smoothing.fade(state.shape, d.words, eased(state.left)/eased(before))
		d.replica.Protocol.Scatter(state.shape, handle, d.words)
	}
	state.altered = !slices.Equal(d.words, state.underived)
	state.drawnBefore = append(state.drawnBefore[:0], state.drawn...)
	copy(state.drawn, d.words)
}

// eased returns the share of a jump that is still hidden, with some of its transition left.
func eased(left time.Duration) float32 {
	share := float32(left) / float32(transition)
	return share * share * (3 - 2*share)
}

func (s *derivedState) changesSource(words []uint64) bool {
	return slices.ContainsFunc(s.shape.Derivations, func(d layout.Derivation) bool { return words[d.While] != s.drawn[d.While] })
}

// startTransition hides the difference from where the entity would have gone on to.
func (d *derivedDisplay) startTransition(state *derivedState) {
	d.expected = append(d.expected[:0], state.drawn...)
	if d.passedBefore > 0 {
		const farthest = 2 // updates' worth, so that a stall does not throw it far
		state.shape.Mix(d.expected, state.drawnBefore, -min(float32(d.passed)/float32(d.passedBefore), farthest))
	}
	for i := range d.expected {
		if !slices.ContainsFunc(state.shape.Derivations, func(of layout.Derivation) bool { return slices.Contains(of.Derived, i) }) {
			d.expected[i] = d.words[i]
		}
	}
	state.smoothing.Clear()
	state.smoothing.Absorb(state.shape, d.expected, d.words)
	state.left = transition
}

// reshape moves what was drawn into another shape's lanes. Those that are new have the words given.
func (s *derivedState) reshape(shape *layout.Shape, words []uint64) {
	move := func(old []uint64) []uint64 {
		moved := slices.Clone(words)
		for i := range shape.Lanes {
			if j, ok := s.shape.Find(&shape.Lanes[i]); ok {
				moved[i] = old[j]
			}
		}
		return moved
	}
	s.drawn = move(s.drawn)
	s.drawnBefore = move(s.drawnBefore)
	s.left = 0
}

// Newest lends the words of one of the world's components in an entity's
// newest version that has arrived, or nil if that is the one shown.
func (r *Replica) Newest(handle ecs.Entity, component int) []uint64 {
	e := r.Entity(handle)
	if e == nil || e.predicted || e.history.Len() == 0 {
		return nil
	}
	v := e.history.At(e.history.Len() - 1)
	if v.Frame() == e.shown {
		return nil
	}
	return r.Protocol.OwnWords(r.Protocol.Shape(v.Shape()), component, e.Handle, r.wordsOf(e, v))
}

// componentOf lends the words of an entity's component in one of its versions, or nil if that lacks it.
func (r *Replica) componentOf(e *Entity, v history.Version, component int) []uint64 {
	shape := r.Protocol.Shape(v.Shape())
	if !shape.Has(component) {
		return nil
	}
	return r.Protocol.Overlay(shape, component, e.Handle, r.wordsOf(e, v))
}

// wordsOf lends an entity's words in one of its versions.
func (r *Replica) wordsOf(e *Entity, v history.Version) []uint64 {
	shape := r.Protocol.Shape(v.Shape())
	r.words = e.arrays.Append(r.Protocol.RestoreAll(r.words, shape, v.Values()), v.Frame())
	for _, lane := range shape.Refs {
		r.words[lane] = uint64(r.Resolve(v.Values()[lane]))
	}
	r.Protocol.FillUnsent(shape, levelOf(v), r.words)
	return r.words
}
