package bsp

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// The keys and their defaults follow Appendix B of the Q3Radiant Editor Manual.

const (
	doorReach  = 128
	longestLeg = 24 * time.Hour

	startOpenFlag = 1
	crusherFlag   = 4
)

// axisFlags are the bits of spawnflags that choose an axis other than z, and reverse the direction.
type axisFlags struct{ x, y, reverse int }

// axis returns the unit vector that an entity's flags choose.
func (f axisFlags) axis(e level.Entity) mgl32.Vec3 {
	flags := spawnFlags(e)
	axis := mgl32.Vec3{0, 0, 1}
	if flags&f.x != 0 {
		axis = mgl32.Vec3{1, 0, 0}
	} else if flags&f.y != 0 {
		axis = mgl32.Vec3{0, 1, 0}
	}
	if flags&f.reverse != 0 {
		return axis.Mul(-1)
	}
	return axis
}

// turn returns the yaw, pitch and roll of a turn about the axis that an entity's flags choose.
func (f axisFlags) turn(e level.Entity, degrees float32) mgl32.Vec3 {
	about := detmath.Scale(f.axis(e), degrees)
	return mgl32.Vec3{about.Z(), -about.Y(), about.X()}
}

// mover returns all but the shape of an entity's mover, or false if its class does not move.
// The route is that of the entity's origin, to which bounds are relative.
func (c *converter) mover(class string, e level.Entity, bounds level.Box, named targets) (level.Mover, bool) {
	var m level.Mover
	switch class {
	case "func_door":
		m = door(e, slide(e, bounds, 8, positive(e, "speed", 100)))
	case "func_door_rotating":
		m = door(e, swing(e))
	case "func_button":
		m = button(e, bounds)
	case "func_plat":
		m = lift(e, bounds)
	case "func_train":
		m = c.train(e, named)
	case "func_rotating":
		m = rotating(e)
	case "func_bobbing":
		m = bobbing(e)
	case "func_pendulum":
		m = pendulum(e, bounds, c.source.Gravity)
	default:
		return m, false
	}
	m.Entity = e
	return m, true
}

// addMover gives a mover its model. Most have their origin at the map's, so one
// that never turns gets its middle as its position, for sounds and interest to use.
func (c *converter) addMover(m level.Mover, shape model) error {
	c.warnings.checkMover(m.Entity)
	var middle mgl32.Vec3
	turns := slices.ContainsFunc(m.Route, func(w level.Waypoint) bool { return w.Angles != mgl32.Vec3{} })
	if !turns && m.Spin == (mgl32.Vec3{}) {
		for axis, x := range shape.Bounds.Center() {
			middle[axis] = float32(math.Round(float64(x))) // so that whole coordinates stay exact
		}
	}
	for i := range m.Route {
		m.Route[i].Position = m.Route[i].Position.Add(middle)
	}
	m.Entity.Position = m.Route[0].Position
	var made geometry
	err := c.addModel(shape, placement{middle.Mul(-1), true, &made})
	m.Brushes = made.brushes
	m.Surfaces = made.surfaces
	c.source.Movers = append(c.source.Movers, m)
	return err
}

func door(e level.Entity, route []level.Waypoint) level.Mover {
	m := level.Mover{Kind: level.Door, Route: route, Reach: doorReach, Damage: blockingDamage(e)}
	m.Stay = seconds(number(e.Properties["wait"], 2))
	if spawnFlags(e)&startOpenFlag != 0 {
		slices.Reverse(m.Route)
	}
	if spawnFlags(e)&crusherFlag != 0 {
		m.Blocking = level.Wait
	}
	switch {
	case positive(e, "health", 0) > 0:
		m.Activation = level.ByDamage
	case e.Name == "":
		m.Activation = level.ByApproach | level.ByDamage
	}
	return m
}

func button(e level.Entity, bounds level.Box) level.Mover {
	m := level.Mover{Kind: level.Button, Activation: level.ByTouch | level.ByStanding}
	m.Route = slide(e, bounds, 4, positive(e, "speed", 40))
	m.Stay = max(0, seconds(number(e.Properties["wait"], 1)))
	if positive(e, "health", 0) > 0 {
		m.Activation = level.ByDamage
	}
	return m
}

// lift starts at its bottom stop, though maps draw it at its top one.
func lift(e level.Entity, bounds level.Box) level.Mover {
	height := number(e.Properties["height"], bounds.Size().Z()-number(e.Properties["lip"], 16))
	bottom := e.Position.Sub(mgl32.Vec3{0, 0, height})
	m := level.Mover{Kind: level.Lift, Stay: time.Second, Damage: blockingDamage(e)}
	m.Route = between(bottom, e.Position, seconds(mgl32.Abs(height)/positive(e, "speed", 150)))
	if e.Name == "" {
		m.Activation = level.ByStanding
	}
	return m
}

func (c *converter) train(e level.Entity, named targets) level.Mover {
	m := level.Mover{Kind: level.Train, Blocking: level.Wait, Ending: level.Stop}
	var corners []level.Entity
	for corner, ok := named.of(e); ok && len(corners) <= level.MaxWaypoints; corner, ok = named.of(corner) {
		again := slices.IndexFunc(corners, func(seen level.Entity) bool { return strings.EqualFold(seen.Name, corner.Name) })
		if again > 0 {
			c.warnings.add("trains start on their loop, and skip the corners that lead to it", e.Properties["target"])
		}
		if again >= 0 {
			corners = corners[again:]
			m.Ending = level.Loop
			break
		}
		corners = append(corners, corner)
	}
	switch {
	case len(corners) == 0:
		c.warnings.add("trains with no path stay where the map puts them", e.Properties["target"])
		corners = append(corners, e)
	case len(corners) > level.MaxWaypoints:
		c.warnings.add("trains with too many corners stay at the first", e.Properties["target"])
		corners = corners[:1]
	}
	speed := positive(e, "speed", 100)
	for i, corner := range corners {
		way := corners[(i+1)%len(corners)].Position.Sub(corner.Position)
		m.Route = append(m.Route, level.Waypoint{
			Position: corner.Position,
			Wait:     seconds(positive(corner, "wait", 0)),
			Travel:   seconds(detmath.Len(way) / positive(corner, "speed", speed)),
		})
	}
	return m
}

func rotating(e level.Entity) level.Mover {
	m := level.Mover{Kind: level.Train, Blocking: level.Wait, Damage: blockingDamage(e)}
	m.Route = []level.Waypoint{{Position: e.Position}}
	m.Spin = axisFlags{x: 4, y: 8}.turn(e, number(e.Properties["speed"], 100))
	return m
}

func bobbing(e level.Entity) level.Mover {
	way := detmath.Scale(axisFlags{x: 1, y: 2}.axis(e), number(e.Properties["height"], 32))
	from := level.Waypoint{Position: e.Position.Sub(way)}
	to := level.Waypoint{Position: e.Position.Add(way)}
	return oscillating(e, from, to, positive(e, "speed", 4))
}

// pendulum swings as a rod would that hangs from its origin.
func pendulum(e level.Entity, bounds level.Box, gravity float32) level.Mover {
	arc := number(e.Properties["speed"], 30)
	from := level.Waypoint{Position: e.Position, Angles: mgl32.Vec3{e.Yaw, 0, -arc}}
	to := level.Waypoint{Position: e.Position, Angles: mgl32.Vec3{e.Yaw, 0, arc}}
	length := max(1, mgl32.Abs(bounds.Min.Z()))
	return oscillating(e, from, to, 2*math.Pi*float32(math.Sqrt(float64(2*length/(3*gravity)))))
}

// oscillating follows a sine wave, which at a phase of 0 is halfway from one waypoint to the other.
func oscillating(e level.Entity, from, to level.Waypoint, period float32) level.Mover {
	from.Travel = seconds(period / 2)
	to.Travel = from.Travel
	phase := 0.25 - float64(number(e.Properties["phase"], 0))
	return level.Mover{
		Kind:     level.Train,
		Route:    []level.Waypoint{from, to},
		Ease:     true,
		Phase:    time.Duration((phase - math.Floor(phase)) * float64(2*from.Travel)),
		Blocking: level.Crush,
	}
}

// slide returns the route of what moves its own length, less a lip, in the direction of its angle.
func slide(e level.Entity, bounds level.Box, lip, speed float32) []level.Waypoint {
	way := direction(e)
	distance := -number(e.Properties["lip"], lip)
	for axis, length := range bounds.Size() {
		distance += float32(mgl32.Abs(way[axis]) * length)
	}
	return between(e.Position, detmath.AddScaled(e.Position, way, distance), seconds(mgl32.Abs(distance)/speed))
}

func direction(e level.Entity) mgl32.Vec3 {
	switch e.Yaw {
	case -1:
		return mgl32.Vec3{0, 0, 1}
	case -2:
		return mgl32.Vec3{0, 0, -1}
	}
	pitch := -vector(e.Properties["angles"]).X()
	way := level.Rotation(mgl32.Vec3{e.Yaw, pitch, 0}).Col(0)
	for axis, x := range way {
		if mgl32.Abs(x) < 1e-6 {
			way[axis] = 0 // so that a door along an axis stays in its plane
		}
	}
	return way
}

// swing returns the route of a rotating door. Quake 3 has none, and the games that
// added one differ in its flags: the key that holds its angle tells them apart.
func swing(e level.Entity) []level.Waypoint {
	flags := axisFlags{x: 32, y: 64, reverse: 8}
	degrees := number(e.Properties["rotatorangle"], 90)
	if distance, ok := parseNumber(e.Properties["distance"]); ok {
		flags = axisFlags{x: 64, y: 128, reverse: 2}
		degrees = distance
	}
	route := between(e.Position, e.Position, seconds(mgl32.Abs(degrees)/positive(e, "speed", 100)))
	route[1].Angles = flags.turn(e, degrees)
	return route
}

func between(from, to mgl32.Vec3, travel time.Duration) []level.Waypoint {
	return []level.Waypoint{{Position: from, Travel: travel}, {Position: to, Travel: travel}}
}

func blockingDamage(e level.Entity) float32 {
	return min(positive(e, "dmg", 4)*hurtsPerSecond, level.MaxCoordinate)
}

// positive reads a key for which anything but a positive number stands for the default.
func positive(e level.Entity, key string, fallback float32) float32 {
	if value := number(e.Properties[key], 0); value > 0 {
		return value
	}
	return fallback
}

// seconds also takes what a division by zero gives.
func seconds(s float32) time.Duration {
	if !(float64(s) < longestLeg.Seconds()) {
		return longestLeg
	}
	return time.Duration(max(float64(s), -1) * float64(time.Second)).Round(time.Microsecond)
}
