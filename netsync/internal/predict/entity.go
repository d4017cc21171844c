package predict

import (
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// predictedEntity is one that a client shows ahead of the server's state: one
// that its steps change, or one that they spawned, which flies on by its rates.
type predictedEntity struct {
	handle    ecs.Entity
	confirmed *replica.Entity // nil for a spawn that the server has not confirmed
	shape     *layout.Shape
	// words is the state after step, and before the state one step earlier.
	words, before []uint64
	step          int64
	key           int64
	stepped       bool // steps change it
	spawned       bool // the last run of its step spawned it
	smoothing     replica.Smoothing
	drawn         []uint64 // during a correction
}

// reset starts from a known state. Across a teleport or a change of shape there is nothing to smooth.
func (e *predictedEntity) reset(shape *layout.Shape, words []uint64, step int64) {
	if shape != e.shape || layout.Teleported(e.words, words) {
		e.snap()
	}
	e.shape = shape
	e.step = step
	e.words = append(e.words[:0], words...)
	e.before = append(e.before[:0], words...)
}

// snap gives up smoothing.
func (e *predictedEntity) snap() {
	e.smoothing.Clear()
	e.drawn = e.drawn[:0]
}

// at returns the state at a time, which counts in steps.
func (e *predictedEntity) at(time float64, into []uint64) []uint64 {
	words := append(into[:0], e.words...)
	if e.stepped {
		e.shape.Mix(words, e.before, float32(min(max(float64(e.step)-time, 0), 1)))
		return words
	}
	seconds := float32(max(time-float64(e.step), 0)) * float32(stepTime.Seconds())
	for i := range e.shape.Lanes {
		if l := &e.shape.Lanes[i]; l.Rate >= 0 && l.IsFloat() && e.shape.Lanes[l.Rate].IsFloat() {
			words[i] = wire.FromFloat(wire.Float(words[i]) + float32(wire.Float(e.words[l.Rate])*seconds))
		}
	}
	return words
}

// absorb hides a correction, which led to some words. Jumps in derived lanes are left to the replica.
func (e *predictedEntity) absorb(words []uint64) {
	if len(e.drawn) == 0 {
		return
	}
	e.smoothing.Absorb(e.shape, e.drawn, words)
	for _, d := range e.shape.Derivations {
		if e.drawn[d.While]|words[d.While] != 0 {
			e.smoothing.Forget(d.Derived)
		}
		if e.drawn[d.While] != words[d.While] {
			e.smoothing.Forget(d.Own)
		}
	}
}

// keepPredicted takes the server's values for every field that is not predicted.
func (e *predictedEntity) keepPredicted(words []uint64) {
	for i := range e.shape.Lanes {
		if !e.shape.Lanes[i].Predicted {
			e.words[i] = words[i]
			e.before[i] = words[i]
		}
	}
	for i := range e.shape.Arrays {
		if a := &e.shape.Arrays[i]; !a.Predicted {
			copy(a.InEntity(e.words), a.InEntity(words))
			copy(a.InEntity(e.before), a.InEntity(words))
		}
	}
}

// outcome hashes an entity's predicted fields, but for those that each side derives from its own state of another entity.
func outcome(e ecs.Entity, shape *layout.Shape, words []uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(e) * odd
	for i := range shape.Lanes {
		if shape.Lanes[i].Predicted && !shape.IsDerived(i, words) {
			hash = bits.RotateLeft64((hash^words[i])*odd, 29)
		}
	}
	for i := range shape.Arrays {
		if a := &shape.Arrays[i]; a.Predicted && !shape.IsDerived(a.Lane, words) {
			for _, word := range a.InEntity(words) {
				hash = bits.RotateLeft64((hash^word)*odd, 29)
			}
		}
	}
	return hash
}

// TakeOver is for the replica. An entity that a step spawned takes the place of
// its stand-in, and one that was drawn already glides to its predicted place.
func (p *Predictor) TakeOver(confirmed *replica.Entity, key int64) {
	p.stale = true
	i := slices.IndexFunc(p.entities, func(e *predictedEntity) bool { return e.confirmed == nil && e.key == key })
	if i >= 0 && confirmed.Handle == ecs.None && p.replica.World.Alive(p.entities[i].handle) {
		confirmed.Handle = p.entities[i].handle
		p.entities[i].confirmed = confirmed
		return
	}
	e := &predictedEntity{confirmed: confirmed}
	p.entities = append(p.entities, e)
	if drawn := p.replica.Drawn(confirmed); drawn != nil {
		e.reset(confirmed.Shape, drawn, p.sampler.next)
		e.smoothing.Slow(p.Lead())
	}
}

// Release is for the replica.
func (p *Predictor) Release(confirmed *replica.Entity) {
	i := slices.IndexFunc(p.entities, func(e *predictedEntity) bool { return e.confirmed == confirmed })
	p.stale = true
	p.disturbed = p.disturbed || p.entities[i].stepped
	p.entities = slices.Delete(p.entities, i, i+1)
}

// Spawn spawns what stands in for the server's entity of a key. A replay gets the same one again.
func (p *Predictor) Spawn(key int64, kind ecs.Kind, inits []ecs.Init) (ecs.Entity, error) {
	if i := slices.IndexFunc(p.entities, func(e *predictedEntity) bool { return e.key == key }); i >= 0 {
		p.entities[i].spawned = true
		return p.entities[i].handle, nil
	}
	handle, err := p.replica.World.Spawn(kind, inits...)
	if err == nil {
		p.entities = append(p.entities, &predictedEntity{handle: handle, key: key, spawned: true})
	}
	return handle, err
}

// dropSpawns takes away some of the spawns that the server has not confirmed.
func (p *Predictor) dropSpawns(wrong func(*predictedEntity) bool) {
	p.entities = slices.DeleteFunc(p.entities, func(e *predictedEntity) bool {
		if e.confirmed != nil || !wrong(e) {
			return false
		}
		p.replica.Hooks.QueueLeave(e.handle)
		return true
	})
}

// Shapes is for the replica.
func (p *Predictor) Shapes(yield func(int) bool) bool {
	for _, e := range p.entities {
		if e.shape != nil && !yield(e.shape.ID) {
			return false
		}
	}
	return true
}
