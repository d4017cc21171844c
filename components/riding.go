package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/level"
)

// Derive keeps a mover at its place on its carrier. One that has been attached no longer rides. Nor does one that
// has picked up its carrier, or each would lift the other for ever.
func (m *Mover) Derive(d *ecs.Derivation) {
	space := SpaceOf(d.World)
	if space.Root(d.Entity) != d.Entity || space.Holds(d.Entity, m.Carrier) {
		if d.Final {
			m.Carrier = ecs.None
		}
		return
	}
	under := ecs.Derived[Transform](d, m.Carrier)
	if d.Final {
		space.NoteRiderMoved(d.Entity)
		space.Carry(d.Entity)
		return
	}
	if carrier, ok := space.Collider(m.Carrier); ok && under != nil {
		carrier.Place(under)
		ecs.Derived[Transform](d, d.Entity).Position = carrier.Pose.ToWorld(m.Offset)
	}
}

// NoteRiderMoved is for a step of movement. If other code has moved a rider a little, its place on
// its carrier follows. If that has moved it further than a step, it no longer rides.
func (s *Space) NoteRiderMoved(e ecs.Entity) {
	m, t, body := s.movers.Get(e), s.transforms.Get(e), s.bodies.Get(e)
	moved := t.Position.Sub(m.Placed)
	if magnitude(moved) <= float32(s.wireSteps().position/2*1.01)+s.flatMargin(magnitude(t.Position)) {
		return
	}
	carrier, ok := s.Collider(m.Carrier)
	if !ok || detmath.Len(moved) > m.StepHeight+float32(detmath.Distance(body.Max, body.Min)/4) {
		m.Carrier = ecs.None
		return
	}
	m.Offset = m.Offset.Add(carrier.Pose.TurnBack(moved))
	m.Placed = t.Position
}

// Carry is for a step of movement. It takes a rider to its place on its carrier, or as near as walls let it.
func (s *Space) Carry(e ecs.Entity) {
	m, t := s.movers.Get(e), s.transforms.Get(e)
	carrier, ok := s.Collider(m.Carrier)
	if !ok {
		m.Carrier = ecs.None
		return
	}
	place := carrier.Pose.ToWorld(m.Offset)
	if place == m.Placed {
		return
	}
	box := s.bodies.Get(e).Box()
	switch {
	case !s.isTeleport(&carrier, place.Sub(m.Placed)):
		t.Position = s.Slide(box, m.Placed, place, m.Carrier)
	case s.movers.Get(m.Carrier) == nil && !s.traceScenery(box, place, place, level.BlocksBodies, m.Carrier).Blocked:
		t.Position = place
	default:
		m.Carrier = ecs.None
		return
	}
	m.Placed = t.Position
	if t.Position != place {
		m.Offset = carrier.Pose.ToLocal(t.Position)
	}
	s.Moved(e)
}

// isTeleport reports whether a carrier's move is longer than its own size and two ticks at its velocity.
func (s *Space) isTeleport(carrier *Collider, move mgl32.Vec3) bool {
	excess := detmath.Len(move) - detmath.Len(carrier.Bounds().Size())
	return excess > 0 && excess > 2*detmath.Len(s.Velocity(carrier.Entity))/float32(s.world.Rate())
}

// holder returns what an entity is attached to or rides, or none.
func (s *Space) holder(e ecs.Entity) ecs.Entity {
	if a := s.attachments.Get(e); a != nil && a.To != ecs.None {
		return a.To
	}
	if m := s.movers.Get(e); m != nil {
		return m.Carrier
	}
	return ecs.None
}

// Holds reports whether an entity is attached to another or rides it, directly or not.
func (s *Space) Holds(holder, e ecs.Entity) bool {
	for i := 0; i < maxHolders && e != ecs.None; i++ {
		e = s.holder(e)
		if e == holder {
			return e != ecs.None
		}
	}
	return false
}

// Velocity returns an entity's in the world: its own, and that of all that carry or hold it.
func (s *Space) Velocity(e ecs.Entity) (sum mgl32.Vec3) {
	for range maxHolders {
		t := s.transforms.Get(e)
		if t == nil {
			break
		}
		sum = sum.Add(t.Velocity)
		e = s.holder(e)
	}
	return sum
}

// rewindSweep moves a sweep to where its player was drawn, which is in the past if something else carries it.
func (s *Space) rewindSweep(sweep *Sweep) {
	holder := s.holder(sweep.Ignore)
	now := s.transforms.Get(holder)
	if now == nil {
		return
	}
	then, _, ok := sweep.Past.Seen(holder)
	if !ok {
		return
	}
	back := then.Position.Sub(now.Position)
	if carrier, ok := s.Collider(holder); ok {
		at := s.transforms.Get(sweep.Ignore).Position
		place := carrier.Pose.ToLocal(at)
		carrier.Place(&then)
		back = carrier.Pose.ToWorld(place).Sub(at)
	}
	sweep.From = sweep.From.Add(back)
	sweep.To = sweep.To.Add(back)
}

// VelocityStep returns what the game has velocities rounded to, or 0.
func (s *Space) VelocityStep() float32 { return s.wireSteps().velocity }

// wireSteps is what a Transform's fields are rounded to in one model.
type wireSteps struct {
	model              *model.Schema
	position, velocity float32
}

// wireSteps follows the model, which a client's world takes from a server of another version.
func (s *Space) wireSteps() wireSteps {
	if m := s.world.Raw().Model(); m != s.steps.model {
		s.steps = wireSteps{m, stepOf(s.world, "position"), stepOf(s.world, "velocity")}
	}
	return s.steps
}

// stepOf returns what a game has a field of Transform rounded to, or 0.
func stepOf(w *ecs.World, field string) float32 {
	id, declared := ecs.ComponentID[Transform](w)
	if !declared {
		return 0
	}
	fields := w.Raw().Model().Components[id].Fields
	return float32(fields[model.FieldIndex(fields, field)].Type.Step)
}
