package components

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// OnCreate takes the position as the origin, and moves to the route.
func (tr *Trajectory) OnCreate(ctx TrajectoryContext) {
	t := ctx.Transform()
	tr.Origin = tr.Origin.Add(t.Position)
	*t = tr.At(float64(ctx.Now()))
}

// HandleActivate starts it forward. A door has rules of its own.
func (tr *Trajectory) HandleActivate(ctx TrajectoryContext, _ *Activate) {
	if !ecs.Has[Door](ctx.World, ctx.Entity) {
		tr.Direction = 1
	}
}

// Derive puts the entity where the route has it. While that is attached, the route follows it instead.
func (tr *Trajectory) Derive(d *ecs.Derivation) {
	t := ecs.Derived[Transform](d, d.Entity)
	if a := ecs.Derived[Attachment](d, d.Entity); a != nil && a.To != ecs.None {
		if d.Final {
			position, _ := tr.place(tr.ProgressAt(d.Milliseconds))
			tr.Origin = t.Position.Sub(position)
		}
		return
	}
	if now := tr.At(d.Milliseconds); now != *t {
		*t = now
		noteMoved(d)
	}
}

// Length returns how long the route takes from its first waypoint to its last.
func (tr *Trajectory) Length() (length ecs.Duration) {
	route := tr.Route.Items()
	for i := 0; i < len(route)-1; i++ {
		length += route[i].Wait + route[i].Travel
	}
	return length
}

// ProgressAt returns how many milliseconds along its route it is at a time, which is an [ecs.Time] with a fraction.
func (tr *Trajectory) ProgressAt(milliseconds float64) float64 {
	progress := float64(tr.Progress) + float64(float64(tr.Going)*max(milliseconds-float64(tr.Since), 0))
	if tr.Ending == EndingStop {
		return min(max(progress, 0), float64(tr.Length()))
	}
	return progress
}

// At returns its transform at a time, which is an [ecs.Time] with a fraction, if it goes on as it does.
func (tr *Trajectory) At(milliseconds float64) Transform {
	progress := tr.ProgressAt(milliseconds)
	position, angles := tr.place(progress)
	for axis := range angles {
		angles[axis] = float32(math.Remainder(float64(angles[axis])+float64(tr.Spin[axis])*progress/1000, 360))
	}
	t := Transform{Position: tr.Origin.Add(position), Yaw: angles[0], Pitch: angles[1], Up: mgl32.Vec3{0, 0, 1}}
	if angles[1] != 0 || angles[2] != 0 {
		t.Up = level.Rotation(angles).Col(2)
	}
	if tr.Going != 0 {
		const ahead = 10 // milliseconds
		next, _ := tr.place(tr.ProgressAt(milliseconds + ahead))
		t.Velocity = detmath.Scale(next.Sub(position), 1000/ahead)
	}
	return t
}

// Moving reports whether it moves or turns at a time, and is not stopped, blocked or waiting, as for its sound.
func (tr *Trajectory) Moving(milliseconds float64) bool {
	const ahead = 10 // milliseconds
	return tr.Going != 0 && tr.At(milliseconds) != tr.At(milliseconds+ahead)
}

// place returns the position and the angles at some progress.
func (tr *Trajectory) place(progress float64) (position, angles mgl32.Vec3) {
	route := tr.Route.Items()
	if len(route) == 0 {
		return position, angles
	}
	progress = tr.fold(route, progress)
	for i, point := range route {
		progress -= float64(point.Wait)
		if progress <= 0 || i == len(route)-1 && tr.Ending != EndingLoop {
			return point.Position, point.Angles
		}
		if progress < float64(point.Travel) {
			return tr.between(route, i, progress/float64(point.Travel))
		}
		progress -= float64(point.Travel)
	}
	return route[0].Position, route[0].Angles
}

// fold takes progress to the same place on the first lap, going forward.
func (tr *Trajectory) fold(route []Waypoint, progress float64) float64 {
	length := float64(tr.Length())
	last := route[len(route)-1]
	var lap float64
	switch tr.Ending {
	case EndingLoop:
		lap = length + float64(last.Wait) + float64(last.Travel)
	case EndingBackAndForth:
		lap = 2*length + float64(last.Wait) - float64(route[0].Wait)
	case EndingStop:
	}
	if lap <= 0 {
		return progress
	}
	progress -= float64(lap * math.Floor(progress/lap))
	if back := progress - length - float64(last.Wait); tr.Ending == EndingBackAndForth && back > 0 {
		return length - back
	}
	return progress
}

// between returns the position and the angles a share of the way from a waypoint to the next.
func (tr *Trajectory) between(route []Waypoint, i int, share float64) (position, angles mgl32.Vec3) {
	if tr.Ease {
		share = (1 - detmath.Cos(share*math.Pi)) / 2
	}
	u := float32(share)
	next := (i + 1) % len(route)
	from, to := route[i], route[next]
	turn := to.Angles.Sub(from.Angles)
	if next == 0 { // a lap that has turned full circle does not unwind
		turn = mgl32.Vec3{Turn(0, turn[0]), Turn(0, turn[1]), Turn(0, turn[2])}
	}
	angles = detmath.AddScaled(from.Angles, turn, u)
	way := to.Position.Sub(from.Position)
	if !tr.Spline {
		return detmath.AddScaled(from.Position, way, u), angles
	}
	// A cubic Hermite curve, whose tangents are velocities, so that uneven legs meet with no jolt.
	leaving := detmath.Scale(tr.tangent(route, i), float32(from.Travel)*u*(1-u)*(1-u))
	arriving := detmath.Scale(tr.tangent(route, next), float32(from.Travel)*u*u*(u-1))
	return detmath.AddScaled(from.Position, way, u*u*(3-2*u)).Add(leaving).Add(arriving), angles
}

// tangent returns a spline's way in a millisecond at a waypoint, by its neighbours.
func (tr *Trajectory) tangent(route []Waypoint, i int) mgl32.Vec3 {
	before, after := route[i], route[i]
	var travel ecs.Duration
	if i > 0 || tr.Ending == EndingLoop {
		before = route[(i+len(route)-1)%len(route)]
		travel += before.Travel
	}
	if i < len(route)-1 || tr.Ending == EndingLoop {
		after = route[(i+1)%len(route)]
		travel += route[i].Travel
	}
	return detmath.Scale(after.Position.Sub(before.Position), 1/float32(max(travel, 1)))
}
