package capture

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
)

const (
	pageRows  = 1024
	blockRows = 64 // are first compared all at once
)

// page is a copy of some of a table's rows. One goroutine captures it.
type page struct {
	id        int32
	table     ecs.RawTable
	first     int // of the table's rows
	retiredAt int64

	entities []ecs.Entity
	columns  []column
	// For the next frame, forced is the rows that are touched, and vacated those that such entities had in the last.
	forced, vacated rowSet
	// moving is the rows whose entities moved in the last frame, and skipped those of them whose states do not show that.
	moving, skipped rowSet
	watched         rowSet // at least those that are
}

// rowSet has a bit for each of a page's rows.
type rowSet [pageRows / blockRows]uint64

func (s *rowSet) add(row int)      { s[uint(row)/blockRows] |= 1 << (uint(row) % blockRows) }
func (s *rowSet) has(row int) bool { return s[uint(row)/blockRows]>>(uint(row)%blockRows)&1 != 0 }

func (s *rowSet) remove(row int) { s[uint(row)/blockRows] &^= 1 << (uint(row) % blockRows) }

func (s *rowSet) merge(other *rowSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// find returns the place of a component's column, or -1.
func (p *page) find(component int) int {
	for i := range p.columns {
		if p.columns[i].component == component {
			return i
		}
	}
	return -1
}

// column returns the copy of a component that the page has.
func (p *page) column(component int) *column { return &p.columns[p.find(component)] }

// updateEntities copies the table's handles, and returns the rows that have another. A world
// fills a gap with the table's last row, so no other row of the last frame can have changed hands.
func (p *page) updateEntities() (replaced rowSet) {
	now := p.table.Entities()[p.first:]
	now = now[:min(len(now), pageRows)]
	before := min(len(p.entities), len(now))
	p.entities = append(p.entities[:before], now[before:]...)
	for row := before; row < len(now); row++ {
		replaced.add(row)
	}
	p.vacated.merge(&p.forced)
	for row := range bitset.Set(p.vacated[:]).All() {
		if row < before && p.entities[row] != now[row] {
			p.entities[row] = now[row]
			replaced.add(row)
		}
	}
	p.vacated = rowSet{}
	return replaced
}
