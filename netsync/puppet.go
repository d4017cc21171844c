package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Puppet runs steps with no client, so that bots act through the same input as
// players. It needs no server, and one Puppet serves any number of entities.
type Puppet struct {
	step         Step
	functions    []StepFunc
	input, words []uint64
	values       []int64
	shapes       map[int]*layout.Shape // by the world's shape
}

// NewPuppet returns a puppet for a world.
func NewPuppet(w *ecs.World, steps ...StepFunc) *Puppet {
	protocol := layout.New(w)
	shapes := map[int]*layout.Shape{}
	w.Raw().Observe(ecs.Observer{Forgot: func() {
		clear(shapes)
		protocol.Sweep(func(func(int) bool) {})
	}})
	return &Puppet{step: Step{World: w, protocol: protocol}, functions: steps, input: make([]uint64, len(protocol.Input.Lanes)), shapes: shapes}
}

func (p *Puppet) inputWorld() *ecs.World { return p.step.World }
func (p *Puppet) scratch() *[]uint64     { return &p.words }

func (p *Puppet) setInput(record int, words []uint64) {
	copy(p.input[p.step.protocol.Inputs[record].First:], words)
}

// Run runs the steps that fall in the world's present tick for an entity, with
// the input last set, rounded and bounded as a player's is. Call it from a system.
func (p *Puppet) Run(tick ecs.Tick, e ecs.Entity) {
	s := &p.step
	id, exists := s.World.Raw().Shape(e)
	if !exists {
		return
	}
	if p.shapes[id] == nil {
		p.shapes[id] = s.protocol.ShapeOfEntity(e)
	}
	shape := p.shapes[id]
	if server, ok := ecs.Service[*Server](s.World); ok && server.world == s.World {
		server.store.NotePuppet(e)
	}
	record := s.protocol.Input
	p.values = record.Limit(p.values, p.input)
	s.input = record.Restore(s.input[:0], p.values, layout.SameHandle)
	s.View = Moment{world: s.World}

	s.Entity = e
	first := int64(tick.Now.Add(-tick.Elapsed))/int64(StepDuration) + 1
	last := int64(tick.Now) / int64(StepDuration)
	for s.Number = first; s.Number <= last && s.World.Alive(e); s.Number++ {
		s.run(p.functions)
		s.protocol.RoundPredicted(shape, e)
	}
}
