package level

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// room is a box of air with walls around it, except where another room is.
type room struct {
	inside               Box
	wall, floor, ceiling int
}

// material returns what lines the room where its boundary faces along sign.
func (r *room) material(axis int, sign float32) int {
	switch {
	case axis != 2:
		return r.wall
	case sign > 0:
		return r.floor
	}
	return r.ceiling
}

// floorPlan is all the rooms of a map.
type floorPlan struct {
	rooms     []room
	thickness float32
	tolerance float32 // pieces thinner than this are rounding errors
}

// newFloorPlan takes a thickness of zero to mean one in proportion to the rooms.
func newFloorPlan(rooms []room, thickness float32) floorPlan {
	plan := floorPlan{rooms: rooms, thickness: thickness}
	var lowest float32
	for i, r := range rooms {
		plan.tolerance = max(plan.tolerance, r.inside.magnitude()*skinShare/4)
		if height := r.inside.Size().Z(); i == 0 || height < lowest {
			lowest = height
		}
	}
	if thickness == 0 {
		plan.thickness = lowest / 8
	}
	return plan
}

// walls returns the brushes around a room, or false if there would be too many.
func (p *floorPlan) walls(index int) ([]Brush, bool) {
	own := &p.rooms[index]
	shell := own.inside.Grow(p.thickness)
	pieces := p.subtract([]Box{shell}, own.inside)
	var neighbours []*room
	for i := range p.rooms {
		if other := &p.rooms[i]; shell.Overlaps(other.inside) {
			neighbours = append(neighbours, other)
			if pieces = p.subtract(pieces, other.inside); len(pieces) > maxRoomPieces {
				return nil, false
			}
		}
	}
	brushes := make([]Brush, len(pieces))
	for i, piece := range pieces {
		brushes[i] = BoxBrush(piece, Solid, own.wall)
		brushes[i].Hidden = true
		for _, other := range neighbours {
			if side, axis, sign, ok := p.sideToward(piece, other.inside); ok {
				brushes[i].Sides[side].Material = other.material(axis, sign)
			}
		}
	}
	return brushes, true
}

// sideToward returns the side of a wall that borders a room, if one does.
func (p *floorPlan) sideToward(wall, inside Box) (side, axis int, sign float32, ok bool) {
	for axis := range 3 {
		if p.shareLength(wall, inside, (axis+1)%3) && p.shareLength(wall, inside, (axis+2)%3) {
			if abs(wall.Min[axis]-inside.Max[axis]) <= p.tolerance {
				return 2 * axis, axis, -1, true
			}
			if abs(wall.Max[axis]-inside.Min[axis]) <= p.tolerance {
				return 2*axis + 1, axis, 1, true
			}
		}
	}
	return 0, 0, 0, false
}

// lining returns what is drawn of a room: its inner faces, less the openings.
// Where rooms share a face, as overlapping floors do, the later one draws it.
func (p *floorPlan) lining(index int, materials []Material) ([]Surface, bool) {
	own := &p.rooms[index]
	var surfaces []Surface
	for _, outward := range BoxBrush(own.inside, 0, 0).Sides {
		axis := slices.IndexFunc(outward.Normal[:], func(x float32) bool { return x != 0 })
		sign := outward.Normal[axis]
		at := outward.Distance * sign
		// The face gets a depth so that it can be cut like any box.
		face := own.inside
		pieces := []Box{face}
		for i, other := range p.rooms {
			near, far := other.inside.Min[axis]*sign, other.inside.Max[axis]*sign
			near, far = min(near, far)-outward.Distance, max(near, far)-outward.Distance
			opens := near <= p.tolerance && far > p.tolerance
			if (opens || i > index && abs(far) <= p.tolerance) && face.Grow(p.tolerance).Overlaps(other.inside) {
				hole := other.inside
				hole.Min[axis], hole.Max[axis] = face.Min[axis], face.Max[axis]
				if pieces = p.subtract(pieces, hole); len(pieces) > maxRoomPieces {
					return nil, false
				}
			}
		}
		side := Side{Plane{outward.Normal.Mul(-1), -outward.Distance}, own.material(axis, -sign)}
		for _, piece := range pieces {
			piece.Min[axis], piece.Max[axis] = at, at
			corners := []mgl32.Vec3{piece.Min, piece.Max, piece.Min, piece.Max}
			across := (axis + 1) % 3
			corners[2][across], corners[3][across] = piece.Max[across], piece.Min[across]
			surfaces = append(surfaces, polygonSurface(corners, side, materials[side.Material]))
		}
	}
	return surfaces, true
}

// subtract returns boxes that cover the pieces but not the hole.
func (p *floorPlan) subtract(pieces []Box, hole Box) []Box {
	var rest []Box
	for _, piece := range pieces {
		if !p.shareLength(piece, hole, 0) || !p.shareLength(piece, hole, 1) || !p.shareLength(piece, hole, 2) {
			rest = append(rest, piece)
			continue
		}
		// Height comes last, so that a piece of floor lies under one room only and takes its material.
		for axis := range 3 {
			if below := piece; hole.Min[axis]-piece.Min[axis] > p.tolerance {
				below.Max[axis], piece.Min[axis] = hole.Min[axis], hole.Min[axis]
				rest = append(rest, below)
			}
			if above := piece; piece.Max[axis]-hole.Max[axis] > p.tolerance {
				above.Min[axis], piece.Max[axis] = hole.Max[axis], hole.Max[axis]
				rest = append(rest, above)
			}
		}
	}
	return rest
}

func (p *floorPlan) shareLength(a, b Box, axis int) bool {
	return min(a.Max[axis], b.Max[axis])-max(a.Min[axis], b.Min[axis]) > p.tolerance
}
