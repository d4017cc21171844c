package coding

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Source is an entity in a packet, which a new one may be coded against: a corpse against its player, say.
type Source struct {
	Shape  *layout.Shape
	Level  layout.Level
	Values []int64
}

// CopyFrom makes it a delta of a new entity against a source, and returns its baseline, which reuses into.
func (d *Delta) CopyFrom(source *Source, into []int64) []int64 {
	d.Level = source.Level
	d.Fresh = true
	d.Copied = true
	d.Base = d.Shape.Rebase(into, source.Shape, source.Values, source.Level)
	for _, i := range d.Shape.Refs { // each side has its own names for entities
		d.Base[i] = d.Shape.Defaults[i]
	}
	return d.Base
}

// Matcher finds the source that a new entity is most like. The zero Matcher is ready.
type Matcher struct {
	lanes []matchedLane // by ID
}

// matchedLane is a new entity's value, and about the bits that a source saves if it has the same, or another.
type matchedLane struct {
	value           int64
	same, different int32
}

const (
	// changeBits is about what a lane adds to a mask.
	changeBits = 2
	// leastSaving is what a source must seem to save to be worth a try.
	leastSaving = 32
)

// Best returns the index of the best source for a new entity, or -1 if none seems better than its defaults.
func (m *Matcher) Best(entity *Source, sources []Source) int {
	lanes := entity.Shape.Lanes[:entity.Shape.Visible[entity.Level]]
	var most int32
	for i := range lanes {
		l := &lanes[i]
		for l.ID >= len(m.lanes) {
			m.lanes = append(m.lanes, matchedLane{})
		}
		switch value := entity.Values[i]; {
		case l.Form == layout.Ref:
		case value == entity.Shape.Defaults[i]:
			m.lanes[l.ID] = matchedLane{value: value, different: -changeBits}
		default:
			m.lanes[l.ID] = matchedLane{value: value, same: changeBits + valueBits(l, value)}
			most += m.lanes[l.ID].same
		}
	}
	best := -1
	bestSaving := int32(leastSaving)
	for i := 0; i < len(sources) && bestSaving < most; i++ {
		if sources[i].Level != entity.Level {
			continue
		}
		if saving := m.saving(&sources[i]); saving > bestSaving {
			best = i
			bestSaving = saving
		}
	}
	for i := range lanes {
		m.lanes[lanes[i].ID] = matchedLane{}
	}
	return best
}

func (m *Matcher) saving(source *Source) (saving int32) {
	for i, value := range source.Values[:source.Shape.Visible[source.Level]] {
		id := source.Shape.Lanes[i].ID
		switch {
		case id >= len(m.lanes):
		case value == m.lanes[id].value:
			saving += m.lanes[id].same
		default:
			saving += m.lanes[id].different
		}
	}
	return saving
}

// valueBits is about what a value takes on its own. Long ones are often a few constants, so it stops counting.
func valueBits(l *layout.Lane, value int64) int32 {
	const most = 12
	if l.Form == layout.Float {
		value = floatNumber(value).value
	}
	return int32(min(bits.Len64(bitio.Zigzag(value)), most))
}
