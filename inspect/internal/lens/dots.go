package lens

import (
	"encoding/binary"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Dot is an entity on the map.
type Dot struct {
	Row
	At     Place    `json:"at"`
	Facing *float32 `json:"facing,omitempty"` // in degrees
	Dim    bool     `json:"dim,omitempty"`    // it does not match
}

// Heatmap is a grid from its low corner, row by row. A cell is a count of up to
// 255, and then the colour of one of those counted as two bytes, the lowest first.
type Heatmap struct {
	Low   Place  `json:"low"`
	High  Place  `json:"high"`
	Size  [2]int `json:"size"`
	Cells []byte `json:"cells"`
}

type point struct {
	entity ecs.Entity
	at     Place
	colour uint16
	dim    bool
}

func (s *searcher) colourOf(subject subject) uint16 {
	if s.grouping == nil {
		return uint16(subject.kindNumber)
	}
	if words := s.words(subject, s.grouping); words != nil {
		return uint16(min(words[0], noColour))
	}
	return noColour
}

func (s *searcher) plot(p point, t *shapeCounts) {
	if low, high := s.query.Low, s.query.High; p.at[0] >= low[0] && p.at[1] >= low[1] && p.at[0] < high[0] && p.at[1] < high[1] {
		s.points = append(s.points, p)
	}
	if p.dim {
		return
	}
	if p.colour != t.colour {
		s.colours[t.colour] += t.placed
		t.colour = p.colour
		t.placed = 0
	}
	t.placed++
	if s.Bounds == nil {
		s.Bounds = &[2]Place{p.at, p.at}
	}
	for axis, x := range p.at {
		if x < s.Bounds[0][axis] {
			s.Bounds[0][axis] = x
		} else if x > s.Bounds[1][axis] {
			s.Bounds[1][axis] = x
		}
	}
}

func (s *searcher) draw() {
	points := s.points
	if len(points) > maxDots {
		points = slices.DeleteFunc(points, func(p point) bool { return p.dim })
		s.Undrawn = len(s.points) - len(points)
	}
	if len(points) > maxDots {
		s.Heatmap = heatmapOf(points, s.query)
		return
	}
	for _, p := range points {
		subject, _ := s.subject(p.entity)
		dot := Dot{Row: Row{s.name(subject), p.colour}, At: p.at, Dim: p.dim}
		if words := s.words(subject, subject.facing); words != nil && isFinite(wire.Float(words[0])) {
			dot.Facing = new(wire.Float(words[0]))
		}
		s.Dots = append(s.Dots, dot)
	}
}

func heatmapOf(points []point, q Query) *Heatmap {
	c := &Heatmap{Low: q.Low, High: q.High}
	var scale [2]float64
	for axis, cells := range q.Cells {
		c.Size[axis] = min(max(cells, 1), maxCells)
		scale[axis] = float64(c.Size[axis]) / (float64(q.High[axis]) - float64(q.Low[axis]))
	}
	along := func(p point, axis int) int {
		return min(int((float64(p.at[axis])-float64(q.Low[axis]))*scale[axis]), c.Size[axis]-1)
	}
	c.Cells = make([]byte, 3*c.Size[0]*c.Size[1])
	for _, p := range points {
		cell := c.Cells[3*(along(p, 1)*c.Size[0]+along(p, 0)):]
		cell[0] = min(cell[0], 254) + 1
		// Each has the same chance to give the colour, whichever table it is in.
		if cell[0] == 1 || uint32(p.entity)*0x9e3779b1>>16%uint32(cell[0]) == 0 {
			binary.LittleEndian.PutUint16(cell[1:], p.colour)
		}
	}
	return c
}
