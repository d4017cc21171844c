package lens

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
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

// Results is the answer to a [Query].
type Results struct {
	Total   int    `json:"total"`
	Matches int    `json:"matches"`
	Problem string `json:"problem"` // with the search, which then matches all
	First   int    `json:"first"`
	Rows    []Row  `json:"rows"`
	// Kinds and Legend count the matches, and the matches on the map.
	Kinds  []Group `json:"kinds"`
	Legend []Group `json:"legend"`
	// MoreKinds and MoreColours count the groups that those two leave out.
	MoreKinds   int `json:"moreKinds"`
	MoreColours int `json:"moreColours"`
	// Bounds holds all the matches that have a place, if any does.
	Bounds *[2]Place `json:"bounds"`
	Dots   []Dot     `json:"dots"`
	// Undrawn counts the entities in view that do not match, if there is no room for them.
	Undrawn int `json:"undrawn"`
	// Heatmap stands in for too many dots.
	Heatmap *Heatmap `json:"heatmap"`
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

// shapeCounts is a search's work for one shape.
type shapeCounts struct {
	tests   []test
	matches int
	// placed counts the latest run of matches on the map that have one colour.
	placed int
	colour uint16
}

type searcher struct {
	View
	Results
	query    Query
	terms    []term
	grouping *field
	counts   map[*shape]*shapeCounts
	colours  map[uint16]int
}

// Search looks at each entity once.
func (v View) Search(q Query) Results {
	s := &searcher{View: v, query: q, counts: map[*shape]*shapeCounts{}, colours: map[uint16]int{}}
	var err error
	s.terms, err = v.compile(q.Search)
	if err != nil {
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
	return s.Results
}

func (s *searcher) visit(entities []ecs.Entity) {
	var last *shape
	var t *shapeCounts
	for _, e := range entities {
		subject, ok := s.subject(e)
		if !ok || e == s.world.Resources() {
			continue
		}
		if subject.shape != last {
			last = subject.shape
			t = s.countsOf(subject.shape)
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

func (s *searcher) countsOf(sh *shape) *shapeCounts {
	if s.counts[sh] == nil {
		t := &shapeCounts{}
		for _, term := range s.terms {
			t.tests = append(t.tests, term(sh))
		}
		s.counts[sh] = t
	}
	return s.counts[sh]
}

// list goes by index, which unlike a row stays an entity's own.
func (s *searcher) list() {
	for _, t := range s.counts {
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

func (s *searcher) group() {
	kinds := map[string]int{}
	names := map[uint16]string{}
	for sh, t := range s.counts {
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
	s.Kinds, s.MoreKinds = largest(s.Kinds)
	s.Legend, s.MoreColours = largest(s.Legend)
}

// largest picks by count, but keeps the schema's order so that nothing jumps about.
func largest(groups []Group) (kept []Group, more int) {
	groups = slices.DeleteFunc(groups, func(g Group) bool { return g.Count == 0 })
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Colour, b.Colour)) })
	kept = groups[:min(len(groups), maxLegend)]
	slices.SortFunc(kept, func(a, b Group) int { return cmp.Compare(a.Colour, b.Colour) })
	return kept, len(groups) - len(kept)
}
