package interest

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
)

// Client is the game's handle for a viewer, which its filters are given.
type Client interface {
	// Connected is false while the client can get only reliable events, and those later.
	Connected() bool
}

// Viewpoint is where a client sees from, and how far.
type Viewpoint struct {
	Team     int // 0 is no team
	Position mgl32.Vec3
	Radius   float32
	Placed   bool // it has a position
	Ranged   bool // its radius limits what it sees
}

// Viewer is a client, across its connections and worlds.
type Viewer struct {
	Client Client
	// Number counts the server's clients, in the order that they came.
	Number int64
	Viewpoint
	// It sees from Followed, or else from Avatar, unless its position is Fixed.
	Avatar, Followed ecs.Entity
	Fixed            bool
	// View is what it sees on its present connection, or nil.
	View *View
	// Events lists those that it gets in the coming frame.
	Events []Delivery

	owned     []ecs.Entity
	predicted []ecs.Entity // those of them that its steps change

	groups    []*Group
	alone     *Group // among them, once it is needed
	regrouped bool   // so it has other subscriptions than at the last selection

	// clusters are those that it sees from between frames.
	clusters    []int32
	clustersFor clusteredAt
}

type clusteredAt struct {
	frame    int64
	position mgl32.Vec3
}

// Owned lends the list of the entities that it owns.
func (v *Viewer) Owned() []ecs.Entity { return v.owned }

// Predicted lends the list of those that its steps change.
func (v *Viewer) Predicted() []ecs.Entity { return v.predicted }

// SortViewers puts some in the order that they came.
func SortViewers(viewers []*Viewer) {
	slices.SortFunc(viewers, func(a, b *Viewer) int { return cmp.Compare(a.Number, b.Number) })
}

// LeaveWorld forgets all that it had in the last world.
func (v *Viewer) LeaveWorld() {
	*v = Viewer{
		Client: v.Client, Number: v.Number, groups: v.groups, alone: v.alone,
		Viewpoint: Viewpoint{Team: v.Team, Radius: v.Radius, Ranged: v.Ranged}, Events: v.Events[:0],
	}
}

// target returns the entity that a viewer sees from, or none.
func (x *Index) target(v *Viewer) ecs.Entity {
	switch {
	case v.Fixed:
		return ecs.None
	case v.Followed != ecs.None && x.world.Alive(v.Followed):
		return v.Followed
	}
	return v.Avatar
}

// Aim finds a viewer's position at this moment.
func (x *Index) Aim(v *Viewer) {
	target := x.target(v)
	if x.config.Position == nil || !x.world.Alive(target) {
		return
	}
	if position, ok := x.config.Position(x.world, target); ok {
		v.Position = position
		v.Placed = true
	}
}
