package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
)

// OnCreate takes a share from the neighbours, if the miner starts finished.
func (m *Mining) OnCreate(ctx MiningContext) { m.share(ctx) }

// OnRemove gives its share back.
func (m *Mining) OnRemove(ctx MiningContext) {
	m.update(ctx.World, ctx.Transform().Position, ctx.Entity)
}

// HandleFinishConstruction starts the mining.
func (m *Mining) HandleFinishConstruction(ctx MiningContext, _ *FinishConstruction) { m.share(ctx) }

// HandleDie ends it.
func (m *Mining) HandleDie(ctx MiningContext, _ *Die) { m.share(ctx) }

func (m *Mining) share(ctx MiningContext) {
	m.Efficiency = 0
	m.update(ctx.World, ctx.Transform().Position, ecs.None)
}

// update recomputes every working miner whose sphere meets this one's.
func (m *Mining) update(w *ecs.World, at mgl32.Vec3, leaving ecs.Entity) {
	for e := range SpaceOf(w).Near(at, 2*m.Range) {
		if other := working(w, e); other != nil && e != leaving {
			other.Efficiency = other.efficiency(w, ecs.Get[Transform](w, e).Position, e, leaving)
		}
	}
}

// EfficiencyAt returns what a new miner like this one would achieve at a position.
func (m *Mining) EfficiencyAt(w *ecs.World, at mgl32.Vec3) float32 {
	return m.efficiency(w, at, ecs.None, ecs.None)
}

func (m *Mining) efficiency(w *ecs.World, at mgl32.Vec3, self, leaving ecs.Entity) float32 {
	efficiency := float32(1)
	for e, distance := range SpaceOf(w).Near(at, 2*m.Range) {
		if other := working(w, e); other != nil && e != self && e != leaving {
			// Each gives up half of the volume that two equal spheres share.
			if r := distance / min(m.Range, other.Range); r < 2 {
				efficiency *= 1 - float32((float32(r*r*r)-float32(12*r)+16)/16/2)
			}
		}
	}
	return efficiency
}

func working(w *ecs.World, e ecs.Entity) *Mining {
	if m := ecs.Get[Mining](w, e); m != nil && ecs.Get[Buildable](w, e).Stage == StageStanding {
		return m
	}
	return nil
}
