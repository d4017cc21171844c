package systems

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

// placeRings is how many of its own widths from the spot Place may put a body.
const placeRings = 3

// Place puts an entity down at a spot, as for a respawn or an arrival from another room. It stops and leaves
// its carrier, and clients snap to it. If the spot is taken, it goes up to three of its widths to the side, but not
// through a wall or into a liquid. With no room there either, it goes to the spot all the same, and Place reports false.
//
// Place is for the server. It also reports false for an entity that has no Transform, which it leaves alone.
func Place(w *ecs.World, e ecs.Entity, spot mgl32.Vec3) bool {
	t := ecs.Get[components.Transform](w, e)
	if t == nil {
		return false
	}
	space := components.SpaceOf(w)
	at, found := spot, true
	if body := ecs.Get[components.Body](w, e); body != nil {
		if !slices.Contains(slices.Collect(space.Touching(body.Bounds(t))), e) {
			space.Index() // one that has just been loaded is not there yet, so the next to arrive would miss it
		}
		at, found = findRoom(w, e, body.Box(), spot)
	}
	t.Position = at
	t.Velocity = mgl32.Vec3{}
	if mover := ecs.Get[components.Mover](w, e); mover != nil {
		mover.Carrier = ecs.None
		mover.Offset = mgl32.Vec3{}
		mover.Grounded = false
	}
	space.Moved(e)
	if server, ok := ecs.Service[*netsync.Server](w); ok && server.World() == w {
		server.Teleport(e)
	}
	return found
}

// findRoom tries the spot, and then square rings around it.
func findRoom(w *ecs.World, e ecs.Entity, box level.Box, spot mgl32.Vec3) (mgl32.Vec3, bool) {
	const spacing = 1.25 // so that neighbours do not touch
	space := components.SpaceOf(w)
	if isVacant(w, e, box, spot) {
		return spot, true
	}
	size := box.Size()
	for ring := 1; ring <= placeRings; ring++ {
		for y := -ring; y <= ring; y++ {
			for x := -ring; x <= ring; x++ {
				if max(x, -x, y, -y) != ring || y != 0 && space.Plane() == components.PlaneSideView {
					continue
				}
				at := spot.Add(mgl32.Vec3{float32(size.X() * spacing * float32(x)), float32(size.Y() * spacing * float32(y)), 0})
				walledOff := space.TraceScenery(level.Box{}, spot, at, level.BlocksBodies).Blocked
				if !walledOff && space.Contents(box, at)&level.Liquid == 0 && isVacant(w, e, box, at) {
					return at, true
				}
			}
		}
	}
	return spot, false
}

// isVacant counts movers that are not solid too, so that a party does not arrive in one heap.
func isVacant(w *ecs.World, e ecs.Entity, box level.Box, at mgl32.Vec3) bool {
	space := components.SpaceOf(w)
	for other := range space.Touching(box.Translate(at)) {
		if other != e && ecs.Has[components.Mover](w, other) {
			return false
		}
	}
	return space.Fits(box, at, e)
}
