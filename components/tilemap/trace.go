package tilemap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// skin is the gap, in tiles, at which a trace stops. A box less than half of that deep in a tile only touches it.
const skin = 1.0 / 256

// Skin returns the gap that a trace leaves: 1/256 of a tile.
func (m *Map) Skin() float32 { return skin * m.size }

// Contents returns those of all the tiles that a box at a position reaches into.
func (m *Map) Contents(box level.Box, at mgl32.Vec3) level.Contents {
	low, high := m.core(box, at)
	return m.contentsIn(cellsOf(low, high))
}

// core returns the corners of a box, less what may touch a tile.
func (m *Map) core(box level.Box, at mgl32.Vec3) (low, high point) {
	low, high = m.toMap(box.Min), m.toMap(box.Max)
	origin := m.toMap(at)
	for axis := range low {
		margin := float64(min(skin, high[axis]-low[axis]) / 2)
		low[axis] += origin[axis] + margin
		high[axis] += origin[axis] - margin
	}
	return low, high
}

func cellsOf(low, high point) image.Rectangle {
	return image.Rect(floor(low[0]), floor(low[1]), floor(high[0])+1, floor(high[1])+1)
}

func (m *Map) contentsIn(area image.Rectangle) (contents level.Contents) {
	within := area.Intersect(m.Bounds())
	if within != area {
		contents = m.contents[m.absent]
	}
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			contents |= m.contents[m.At(image.Pt(x, y))]
		}
	}
	return contents
}

// Trace moves a box until a tile with contents in the mask stops it. It costs the cells that it passes, and skips none.
// For a box that starts inside one, the normal is up the map.
func (m *Map) Trace(box level.Box, from, to mgl32.Vec3, mask level.Contents) level.Hit {
	low, high := m.core(box, from)
	start := cellsOf(low, high)
	if contents := m.contentsIn(start); contents&mask != 0 {
		return level.Hit{Position: from, Blocked: true, StartSolid: true, Normal: m.normal(1, 1), Contents: contents}
	}
	s := sweep{low: low, high: high, move: m.toMap(to.Sub(from)), first: [2]int{start.Min.X, start.Min.Y}, last: [2]int{start.Max.X - 1, start.Max.Y - 1}}
	for {
		axis, time := s.nextCrossing()
		if !(time < 1) {
			return level.Hit{Fraction: 1, Position: to}
		}
		if contents := m.contentsIn(s.cross(axis, time)); contents&mask != 0 {
			fraction := float32(max(time-1.5*skin/math.Abs(s.move[axis]), 0))
			return level.Hit{
				Fraction: fraction, Position: detmath.Lerp(from, to, fraction), Blocked: true,
				Normal: m.normal(axis, -s.move[axis]), Contents: contents,
			}
		}
	}
}

func (m *Map) normal(axis int, sign float64) (normal mgl32.Vec3) {
	normal[axis*m.vertical()] = float32(math.Copysign(1, sign))
	return normal
}

// sweep is a box that moves while time runs from 0 to 1. It covers the cells from first to last on each axis.
type sweep struct {
	low, high, move point
	first, last     [2]int
}

// nextCrossing returns when a leading edge next enters a cell, and along which axis. Nothing changes beyond the limit of the map.
func (s *sweep) nextCrossing() (axis int, time float64) {
	time = math.Inf(1)
	for a, move := range s.move {
		next := math.Inf(1)
		if move > 0 && s.last[a] < MaxCell {
			next = (float64(s.last[a]+1) - s.high[a]) / move
		} else if move < 0 && s.first[a] >= -MaxCell {
			next = (float64(s.first[a]) - s.low[a]) / move
		}
		if next < time {
			axis = a
			time = next
		}
	}
	return axis, time
}

// cross takes the leading edge on an axis into its next cells, and returns those.
func (s *sweep) cross(axis int, time float64) image.Rectangle {
	other := 1 - axis
	if s.move[other] > 0 {
		s.first[other] = min(floor(s.low[other]+float64(s.move[other]*time)), s.last[other])
	} else if s.move[other] < 0 {
		s.last[other] = max(floor(s.high[other]+float64(s.move[other]*time)), s.first[other])
	}
	first, last := s.first, s.last
	if s.move[axis] > 0 {
		s.last[axis]++
		first[axis] = s.last[axis]
	} else {
		s.first[axis]--
		first[axis] = s.first[axis]
	}
	last[axis] = first[axis]
	return image.Rect(first[0], first[1], last[0]+1, last[1]+1)
}
