// Package interest decides what a client may know. All that a client is sent
// derives from [Decide]: entities, their components and fields, and events. It knows nothing of bytes.
package interest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Margin is the multiple of a viewer's radius out to which what is in view stays so.
const Margin = 1.1

// Scope is the viewers that an entity is for, beside its owner. Worlds store these numbers.
type Scope uint8

// The scopes, which combine with |.
const (
	Nearby Scope = 1 << iota
	Teammates
	Always
	OwnerOnly
)

// Subject is an entity, at one moment.
type Subject struct {
	Owner    *Viewer
	Team     int
	Position mgl32.Vec3
	Placed   bool
	Scope    Scope
}

// Access says whether a viewer sees a subject, and on what conditions.
type Access uint8

// The conditions, which combine with |.
const (
	// IfFilter needs the consent of the entity's filter, if it has one.
	IfFilter Access = 1 << iota
	// IfLineOfSight needs that of the game's test of sight, if it has one.
	IfLineOfSight
	// IfInView holds only for a viewer that sees the entity already.
	IfInView
	// Denied holds for nobody.
	Denied
	// Granted has no condition.
	Granted Access = 0
)

// LevelOf returns which of a subject's fields and components a viewer may know, if it sees it.
func LevelOf(v *Viewer, s *Subject) layout.Level {
	switch {
	case s.Owner == v:
		return layout.Owner
	case s.Team == v.Team && v.Team != 0:
		return layout.Team
	}
	return layout.Public
}

// Decide returns whether a viewer sees a subject, and how much of it.
func Decide(v *Viewer, s *Subject) (Access, layout.Level) {
	level := LevelOf(v, s)
	switch {
	case level == layout.Owner, level == layout.Team && s.Scope&Teammates != 0:
		return Granted, level
	case s.Scope&(Always|Nearby) == 0:
		return Denied, level
	case s.Scope&Always != 0 || !s.Placed:
		return IfFilter, level
	case !v.Ranged:
		return IfFilter | IfLineOfSight, level
	case !v.Placed:
		return Denied, level
	}
	square, reach := s.Position.Sub(v.Position).LenSqr(), v.Radius*Margin
	switch {
	case square <= v.Radius*v.Radius:
		return IfFilter | IfLineOfSight, level
	case square <= reach*reach:
		return IfFilter | IfLineOfSight | IfInView, level
	}
	return Denied, level
}

// Hears returns whether a viewer gets an event about a subject.
func Hears(v *Viewer, s *Subject, to ecs.Audience) Access {
	access, level := Decide(v, s)
	switch {
	case to == ecs.Viewers:
		return access
	case to == ecs.Everyone, to == ecs.Teammates && level >= layout.Team, to == ecs.Owner && level == layout.Owner:
		return Granted
	}
	return Denied
}
