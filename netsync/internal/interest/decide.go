// Package interest decides what a client may know. All that a client is sent
// derives from one function, decide: entities, their components and fields, and events. It knows nothing of bytes.
package interest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// marginFactor is the multiple of a viewer's radius out to which what is in view stays so.
const marginFactor = 1.1

// Scope is the viewers that an entity is for, beside its owner. Worlds store these numbers, which are those of [model.Interest].
type Scope uint8

// The scopes, which combine with |.
const (
	Nearby Scope = 1 << iota
	Teammates
	Always
	OwnerOnly
	Subscribers
)

// isPrivate reports whether a scope may leave out some of a viewer's teammates, wherever they are.
func (s Scope) isPrivate() bool {
	return s == OwnerOnly || s&(Subscribers|Nearby|Always) == Subscribers
}

// subject is an entity, at one moment.
type subject struct {
	Owner       *Viewer
	Subscribers subscribers
	Team        int
	Position    mgl32.Vec3
	Placed      bool
	Scope       Scope
}

// visibility says whether a viewer sees a subject, and on what conditions.
type visibility uint8

// The conditions, which combine with |.
const (
	// ifFilter needs the consent of the entity's filter, if it has one.
	ifFilter visibility = 1 << iota
	// ifLineOfSight needs that of the game's test of sight, if it has one.
	ifLineOfSight
	// ifInView holds only for a viewer that sees the entity already.
	ifInView
	// denied holds for nobody.
	denied
	// granted has no condition.
	granted visibility = 0
)

// levelOf returns which of a subject's fields and components a viewer may know, if it sees it.
func levelOf(v *Viewer, s *subject) layout.Level {
	if s.Owner == v {
		return layout.Owner
	}
	level := layout.Public
	if s.Team == v.Team && v.Team != 0 {
		level = layout.Team
	}
	if s.Subscribers != nil && s.Subscribers.has(v) {
		level |= layout.Subscriber
	}
	return level
}

// decide returns whether a viewer sees a subject, and how much of it. For a child, it must also see each parent.
func decide(v *Viewer, s *subject) (visibility, layout.Level) {
	level := levelOf(v, s)
	switch {
	case level == layout.Owner, level&layout.Team != 0 && s.Scope&Teammates != 0, level.Subscribes() && s.Scope&Subscribers != 0:
		return granted, level
	case s.Scope&(Always|Nearby) == 0:
		return denied, level
	case s.Scope&Always != 0 || !s.Placed:
		return ifFilter, level
	case !v.Ranged:
		return ifFilter | ifLineOfSight, level
	case !v.Placed:
		return denied, level
	}
	square := detmath.LenSqr(s.Position.Sub(v.Position))
	reach := v.Radius * marginFactor
	switch {
	case square <= v.Radius*v.Radius:
		return ifFilter | ifLineOfSight, level
	case square <= reach*reach:
		return ifFilter | ifLineOfSight | ifInView, level
	}
	return denied, level
}

// hears returns whether a viewer gets an event about a subject.
func hears(v *Viewer, s *subject, to ecs.Audience) visibility {
	access, level := decide(v, s)
	switch {
	case to == ecs.Viewers:
		return access
	case level.Sees(layout.LevelOf(to)):
		return granted
	}
	return denied
}
