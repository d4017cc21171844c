package capture

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// copies is the memory of a world's tables as of the last frame. Comparing
// with it finds the few entities that changed without looking at each.
type copies struct {
	world *ecs.World
	// These are by component: whether a change to it matters, and whether it has lanes.
	compared, replicated []bool

	tables  map[ecs.RawTable]*tableCopy
	pages   []*page // by id; 0 is none
	freeIDs []int32
	// inUse lists the pages that have rows, and idle the rest.
	inUse, idle []*page
}

type tableCopy struct {
	pages []*page
	frame int64 // the last in which the world had the table
}

func newCopies(w *ecs.World, protocol *layout.Protocol, config *Config) copies {
	c := copies{world: w, tables: map[ecs.RawTable]*tableCopy{}, pages: []*page{nil}}
	for _, component := range protocol.Components {
		c.replicated = append(c.replicated, len(component.Lanes) > 0)
	}
	c.compared = slices.Clone(c.replicated)
	if config.Position.Rows != nil {
		c.compared[config.Position.Component] = true
	}
	if config.Team.Rows != nil {
		c.compared[config.Team.Component] = true
	}
	return c
}

// align gives each table enough pages, and counts the rows.
func (c *copies) align(frame, tick int64) (rows int) {
	clear(c.inUse)
	c.inUse = c.inUse[:0]
	present := 0
	for table := range c.world.Raw().Tables() {
		count := len(table.Entities())
		t := c.tables[table]
		if t == nil && count == 0 {
			continue
		}
		if t == nil {
			t = new(tableCopy)
			c.tables[table] = t
		}
		t.frame = frame
		present++
		rows += count
		c.resize(t, table, (count+pageRows-1)/pageRows, tick)
	}
	if present < len(c.tables) {
		c.dropForgotten(frame, tick)
	}
	return rows
}

// resize leaves a table one page more than it needs, so that rows that come and go allocate nothing.
func (c *copies) resize(t *tableCopy, table ecs.RawTable, needed int, tick int64) {
	for len(t.pages) < needed {
		t.pages = append(t.pages, c.newPage(table, len(t.pages)*pageRows))
	}
	c.inUse = append(c.inUse, t.pages[:needed]...)
	if needed < len(t.pages) {
		t.pages[needed].entities = t.pages[needed].entities[:0]
		c.retire(t.pages[needed+1:], tick)
		t.pages = slices.Delete(t.pages, needed+1, len(t.pages))
	}
}

func (c *copies) dropForgotten(frame, tick int64) {
	for table, t := range c.tables {
		if t.frame != frame {
			c.retire(t.pages, tick)
			delete(c.tables, table)
		}
	}
}

func (c *copies) retire(pages []*page, tick int64) {
	for _, p := range pages {
		p.table = ecs.RawTable{}
		p.retiredAt = tick
		c.idle = append(c.idle, p)
	}
}

// free lets go of the pages that no rewind to a tick, or a later one, can need.
func (c *copies) free(oldest int64) {
	c.idle = slices.DeleteFunc(c.idle, func(p *page) bool {
		if p.retiredAt >= oldest {
			return false
		}
		c.pages[p.id] = nil
		c.freeIDs = append(c.freeIDs, p.id)
		return true
	})
}

func (c *copies) newPage(table ecs.RawTable, first int) *page {
	p := &page{id: int32(len(c.pages)), table: table, first: first}
	if last := len(c.freeIDs) - 1; last >= 0 {
		p.id = c.freeIDs[last]
		c.freeIDs = c.freeIDs[:last]
	} else {
		c.pages = append(c.pages, nil)
	}
	c.pages[p.id] = p
	for _, id := range table.Components() {
		if c.compared[id] && c.world.Raw().Size(id) > 0 {
			p.columns = append(p.columns, column{component: id, size: c.world.Raw().Size(id), replicated: c.replicated[id]})
		}
	}
	return p
}

// force has the next frame look at an entity's row, whether or not that differs.
func (c *copies) force(e ecs.Entity) {
	table, row, _ := c.world.Raw().Row(e)
	c.tables[table].pages[row/pageRows].forced.add(row % pageRows)
}
