package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// maxHolders is how far up a chain of attachments and carriers is followed. It also ends a cycle.
const maxHolders = 32

// AttachedTo is an [ecs.Init] that attaches an entity to a parent, at an offset.
func AttachedTo(parent ecs.Entity, offset mgl32.Vec3) ecs.Init {
	return AttachmentValues{To: ecs.Some(parent), Offset: ecs.Some(offset)}.Apply
}

// Derive puts the entity at its place on its parent.
func (a *Attachment) Derive(d *ecs.Derivation) {
	parent := ecs.Derived[Transform](d, a.To)
	if parent == nil {
		return
	}
	a.place(ecs.Derived[Transform](d, d.Entity), parent)
	noteMoved(d)
}

func (a *Attachment) place(t, parent *Transform) {
	pose := level.Pose{Position: parent.Position}
	switch a.Axes {
	case AxesYaw:
		pose = parent.levelPose()
	case AxesAim:
		pose = parent.Pose()
	case AxesWorld:
	}
	t.Position = pose.ToWorld(a.Offset)
	t.Velocity = mgl32.Vec3{} // or it would drift off once it is dropped
	if a.Turns {
		t.Yaw, t.Pitch = Angles(pose.Turn(Direction(a.Yaw, 0)))
		t.Up = pose.Turn(mgl32.Vec3{0, 0, 1})
	}
}

// Follow is for a step of movement, which comes before attachments are derived. It takes an
// entity, and all that it is attached to, to their places on their parents as those are now.
func (s *Space) Follow(e ecs.Entity) { s.follow(e, maxHolders) }

func (s *Space) follow(e ecs.Entity, depth int) {
	a := s.attachments.Get(e)
	if a == nil || depth == 0 {
		return
	}
	if parent := s.transforms.Get(a.To); parent != nil {
		s.follow(a.To, depth-1)
		a.place(s.transforms.Get(e), parent)
		s.Moved(e)
	}
}

// Root returns the top of an entity's chain of attachments, which is the entity itself if it is loose.
func (s *Space) Root(e ecs.Entity) ecs.Entity {
	for range maxHolders {
		a := s.attachments.Get(e)
		if a == nil || a.To == ecs.None {
			break
		}
		e = a.To
	}
	return e
}

func noteMoved(d *ecs.Derivation) {
	if space, ok := ecs.Service[*Space](d.World); ok && d.Final {
		space.Moved(d.Entity)
	}
}

// isAttached reports whether an entity is attached to another, directly or not.
func (s *Space) isAttached(e, to ecs.Entity) bool {
	for range maxHolders {
		a := s.attachments.Get(e)
		if a == nil || a.To == ecs.None {
			return false
		}
		if a.To == to {
			return true
		}
		e = a.To
	}
	return false
}
