package lens

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// These keep an answer's size from growing with the world.
const (
	maxRows   = 200
	maxDots   = 3000
	maxCells  = 256 // each way
	maxLegend = 24

	noColour = 1<<16 - 1
)

// Query says what part of the list and the map to return.
type Query struct {
	Search      string
	First, Rows int
	// Low and High are the map's corners, and Cells its resolution where it is crowded.
	Low, High Place
	Cells     [2]int
	Colour    string // one of [Lens.Groupings], or empty for the kind
}

// Survey is the answer to a [Query].
type Survey struct {
	Total   int    `json:"total"`
	Matches int    `json:"matches"`
	Problem string `json:"problem"` // with the search, which then matches all
	First   int    `json:"first"`
	Rows    []Row  `json:"rows"`
	// Kinds and Legend count the matches, and the matches on the map.
	Kinds  []Group `json:"kinds"`
	Legend []Group `json:"legend"`
	// Bounds holds all the matches that have a place, if any does.
	Bounds *[2]Place `json:"bounds"`
	Dots   []Dot     `json:"dots"`
	// Crowd stands in for too many dots.
	Crowd *Crowd `json:"crowd"`
}

// Row is an entity in the list.
type Row struct {
	Name
	Colour uint16 `json:"colour"`
}

// Group is the entities with one kind or colour.
type Group struct {
	Name   string `json:"name"`
	Colour uint16 `json:"colour"`
	Count  int    `json:"count"`
}

// Dot is an entity on the map.
type Dot struct {
	Row
	At     Place    `json:"at"`
	Facing *float32 `json:"facing,omitempty"` // in degrees
	Dim    bool     `json:"dim,omitempty"`    // it does not match
}

// Crowd is a grid from its low corner, row by row. A cell is a count of up to
// 255, and then the colour of one of those counted as two bytes, the lowest first.
type Crowd struct {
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

// tally is a survey's work for one shape.
type tally struct {
	tests   []test
	matches int
	// placed counts the latest run of matches on the map that have one colour.
	placed int
	colour uint16
}

type surveyor struct {
	View
	Survey
	query    Query
	terms    []term
	grouping *field
	tallies  map[*shape]*tally
	colours  map[uint16]int
}

// Survey looks at each entity once.
func (v View) Survey(q Query) Survey {
	s := &surveyor{View: v, query: q, tallies: map[*shape]*tally{}, colours: map[uint16]int{}}
	var err error
	if s.terms, err = v.compile(q.Search); err != nil {
		s.Problem = err.Error()
	}
	if i := slices.IndexFunc(v.fields, func(f *field) bool { return f.name == q.Colour && isGrouping(f) }); i >= 0 {
		s.grouping = v.fields[i]
	}
	v.points = v.points[:0]
	clear(v.matches)
	for table := range v.raw.Tables() {
		s.visit(table.Entities())
	}
	s.list()
	s.group()
	s.draw()
	return s.Survey
}

func (s *surveyor) visit(entities []ecs.Entity) {
	var last *shape
	var t *tally
	for _, e := range entities {
		subject, ok := s.subject(e)
		if !ok || e == s.world.Resources() {
			continue
		}
		if subject.shape != last {
			last, t = subject.shape, s.tallyOf(subject.shape)
		}
		s.Total++
		matches := !slices.ContainsFunc(t.tests, func(passes test) bool { return !passes(subject) })
		if matches {
			if missing := e.Index() + 1 - len(s.matches); missing > 0 {
				s.matches = append(s.matches, make([]ecs.Entity, missing)...)
			}
			s.matches[e.Index()] = e
			t.matches++
		}
		if at, ok := s.place(subject); ok {
			s.plot(point{e, at, s.colourOf(subject), !matches}, t)
		}
	}
}

func (s *surveyor) tallyOf(sh *shape) *tally {
	if s.tallies[sh] == nil {
		t := &tally{}
		for _, term := range s.terms {
			t.tests = append(t.tests, term(sh))
		}
		s.tallies[sh] = t
	}
	return s.tallies[sh]
}

func (s *surveyor) colourOf(subject subject) uint16 {
	if s.grouping == nil {
		return uint16(subject.kindNumber)
	}
	if words := s.words(subject, s.grouping); words != nil {
		return uint16(min(words[0], noColour))
	}
	return noColour
}

func (s *surveyor) plot(p point, t *tally) {
	if low, high := s.query.Low, s.query.High; p.at[0] >= low[0] && p.at[1] >= low[1] && p.at[0] < high[0] && p.at[1] < high[1] {
		s.points = append(s.points, p)
	}
	if p.dim {
		return
	}
	if p.colour != t.colour {
		s.colours[t.colour] += t.placed
		t.colour, t.placed = p.colour, 0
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

// list goes by index, which unlike a row stays an entity's own.
func (s *surveyor) list() {
	for _, t := range s.tallies {
		s.Matches += t.matches
	}
	rows := min(max(s.query.Rows, 0), maxRows)
	s.First = max(min(s.query.First, s.Matches-rows), 0)
	skip := s.First
	for _, e := range s.matches {
		switch {
		case len(s.Rows) == rows:
			return
		case e == ecs.None:
		case skip > 0:
			skip--
		default:
			subject, _ := s.subject(e)
			s.Rows = append(s.Rows, Row{s.name(subject), s.colourOf(subject)})
		}
	}
}

func (s *surveyor) group() {
	kinds, names := map[string]int{}, map[uint16]string{}
	for sh, t := range s.tallies {
		kinds[sh.kindName] += t.matches
		names[uint16(sh.kindNumber)] = sh.kindName
		s.colours[t.colour] += t.placed
	}
	for colour, name := range names {
		s.Kinds = append(s.Kinds, Group{name, colour, kinds[name]})
	}
	for colour, count := range s.colours {
		name := names[colour]
		if colour == noColour {
			name = "without"
		} else if s.grouping != nil {
			name = s.format(s.grouping.typ, []uint64{uint64(colour)})
		}
		s.Legend = append(s.Legend, Group{name, colour, count})
	}
	s.Kinds, s.Legend = largest(s.Kinds), largest(s.Legend)
}

// largest picks by count, but keeps the schema's order so that nothing jumps about.
func largest(groups []Group) []Group {
	groups = slices.DeleteFunc(groups, func(g Group) bool { return g.Count == 0 })
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Colour, b.Colour)) })
	groups = groups[:min(len(groups), maxLegend)]
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Compare(a.Colour, b.Colour) })
	return groups
}

func (s *surveyor) draw() {
	points := s.points
	if len(points) > maxDots {
		points = slices.DeleteFunc(points, func(p point) bool { return p.dim })
	}
	if len(points) > maxDots {
		s.Crowd = crowdOf(points, s.query)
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

func crowdOf(points []point, q Query) *Crowd {
	c := &Crowd{Low: q.Low, High: q.High}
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
