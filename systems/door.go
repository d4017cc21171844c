package systems

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

type doorColumns struct {
	Entity     []ecs.Entity
	Door       []components.Door
	Trajectory []components.Trajectory
}

// doors decides which way each door, button and lift goes.
type doors struct {
	world  *ecs.World
	space  *components.Space
	all    *ecs.Query[doorColumns]
	wanted map[int32]bool // the groups, in this tick
}

func newDoors(w *ecs.World, space *components.Space) doors {
	return doors{world: w, space: space, all: ecs.NewQuery[doorColumns](w), wanted: map[int32]bool{}}
}

func (d *doors) run(tick ecs.Tick) {
	clear(d.wanted)
	for table := range d.all.Tables() {
		for i, e := range table.Entity {
			door := &table.Door[i]
			door.Wanted = door.Wanted || door.Activation.Has(components.ActivationApproach) && d.isApproached(e, door, &table.Trajectory[i])
			if door.Wanted && door.Group != 0 {
				d.wanted[door.Group] = true
			}
		}
	}
	for table := range d.all.Tables() {
		for i, e := range table.Entity {
			d.steer(e, &table.Door[i], &table.Trajectory[i], tick.Now)
		}
	}
}

func (d *doors) steer(e ecs.Entity, door *components.Door, trajectory *components.Trajectory, now ecs.Time) {
	wanted := door.Wanted || d.wanted[door.Group]
	door.Wanted = false
	progress := trajectory.ProgressAt(float64(now))
	open := progress >= float64(trajectory.Length())
	switch {
	case open && trajectory.Direction > 0:
		trajectory.Direction = 0
		door.ClosesAt = now.Add(max(door.Stay, 0))
		d.arrive(e, door)
	case open && trajectory.Direction == 0 && progress > 0:
		if wanted {
			door.ClosesAt = now.Add(max(door.Stay, 0))
		} else if door.Stay >= 0 && now >= door.ClosesAt {
			trajectory.Direction = -1
		}
	case progress <= 0 && trajectory.Direction < 0:
		trajectory.Direction = 0
		components.SendArrive(d.world, e, &components.Arrive{})
	case wanted && ecs.Get[components.Pusher](d.world, e).BlockedFor == 0:
		trajectory.Direction = 1
	}
}

func (d *doors) arrive(e ecs.Entity, door *components.Door) {
	components.SendArrive(d.world, e, &components.Arrive{Open: true})
	components.SendActivate(d.world, door.Target, &components.Activate{By: e})
	brushwork := ecs.Get[components.Brushwork](d.world, e)
	if brushwork != nil && d.space.Mover(int(brushwork.Index)) == e {
		activate(d.world, d.space.Level().Movers()[brushwork.Index].Activates, e)
	}
}

// turnBack sends a door and its group away from the direction in which it is blocked. Several may be in one tick.
func (d *doors) turnBack(e ecs.Entity, door *components.Door, blocked int8) {
	for table := range d.all.Tables() {
		for i, other := range table.Entity {
			if other == e || door.Group != 0 && table.Door[i].Group == door.Group {
				table.Trajectory[i].Direction = -blocked
			}
		}
	}
}

// isApproached reports whether a living mover is within reach of where the door closes, or will be
// within the look-ahead. A client draws the door that much later than it draws its own player.
func (d *doors) isApproached(e ecs.Entity, door *components.Door, trajectory *components.Trajectory) bool {
	collider, ok := d.space.Collider(e)
	if !ok {
		return false
	}
	if route := trajectory.Route.Items(); len(route) > 0 {
		closed := components.Trajectory{Origin: trajectory.Origin}
		closed.Route.Append(route[0])
		collider.Place(new(closed.At(0)))
	}
	near := collider.Bounds().Grow(door.Reach)
	lookAhead := ecs.Resource[components.Physics](d.world).LookAhead.Seconds()
	for other := range d.space.Touching(near.Grow(door.Reach)) {
		if !ecs.Has[components.Mover](d.world, other) || isDead(d.world, other) {
			continue
		}
		t := ecs.Get[components.Transform](d.world, other)
		now := ecs.Get[components.Body](d.world, other).Bounds(t)
		if now.Union(now.Translate(detmath.Scale(t.Velocity, lookAhead))).Overlaps(near) {
			return true
		}
	}
	return false
}
