package capture

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Versions hold no copy of an entity's arrays. Their newest words are in the pages' columns, and a log has their recent changes.

// arrayLog goes with the versions of an entity that has had arrays.
type arrayLog struct {
	entity ecs.Entity
	parts  []loggedPart
	levels layout.LevelSet // that can tell a change which the versions have yet to note
}

// loggedPart is one component's arrays.
type loggedPart struct {
	*layout.Part
	// column has the component in a row, as of the last frame. Once the entity has lost it, final has its last words instead.
	column *column
	row    int
	final  []uint64
	// changes has all that were made after the frame since, oldest first.
	changes []loggedWord
	since   int64
}

// loggedWord is a change to one of a component's words, as they are rounded for the wire.
type loggedWord struct {
	layout.WordChange
	frame int64
}

func (l *arrayLog) find(component int) *loggedPart {
	for i := range l.parts {
		if l.parts[i].Component == component {
			return &l.parts[i]
		}
	}
	return nil
}

// placeArrays notes where a watched entity's arrays are, once it is captured.
func (s *Store) placeArrays(id VersionsID, index int) {
	r := &s.records[index]
	shape := s.Protocol.Shape(int(r.shape))
	log := s.versions.log(id)
	for i := range shape.Parts {
		part := &shape.Parts[i]
		if len(part.Arrays) == 0 {
			continue
		}
		if *log == nil {
			*log = &arrayLog{entity: s.States[index].Entity}
		}
		logged := (*log).find(part.Component)
		if logged == nil {
			(*log).parts = append((*log).parts, loggedPart{})
			logged = &(*log).parts[len((*log).parts)-1]
		}
		if logged.column == nil {
			*logged = loggedPart{since: s.Frame}
		}
		logged.Part = part
		logged.column = s.copies.pages[r.page].column(part.Component)
		logged.row = int(r.row)
	}
}

// logArrays finds how the watched arrays differ from their copies, before those are updated. If the
// last capture was cut short, the copies may be of either frame, so the logs start again.
func (s *Store) logArrays(cutShort bool) {
	for id := VersionsID(1); id <= s.versions.last; id++ {
		log := *s.versions.log(id)
		if log == nil {
			continue
		}
		table, row, exists := s.world.Raw().Row(log.entity)
		for i := range log.parts {
			part := &log.parts[i]
			switch {
			case part.column == nil:
			case !exists || !table.Has(part.Component):
				part.final = slices.Clone(s.pack(&s.scratch, part.Component, part.column.bytes, part.row))
				part.column = nil
			case cutShort:
				log.levels = layout.Public.SeenBy()
				part.changes = nil
				part.since = s.Frame
			default:
				log.levels |= s.logPart(part, s.world.Raw().Column(table, part.Component), row)
			}
			part.trim(s.versions.keepFrom, s.Frame)
		}
	}
}

// logPart compares a component with a row of the world's column, and returns the levels that can tell them apart.
func (s *Store) logPart(part *loggedPart, column []byte, row int) (levels layout.LevelSet) {
	size := part.column.size
	if bytes.Equal(part.column.bytes[part.row*size:][:size], column[row*size:][:size]) {
		return 0
	}
	before := s.pack(&s.before, part.Component, part.column.bytes, part.row)
	after := s.pack(&s.scratch, part.Component, column, row)
	for i := range part.Arrays {
		a := &part.Arrays[i]
		olds := a.InComponent(before)
		for at, word := range a.InComponent(after)[:len(olds)] {
			if word == olds[at] {
				continue
			}
			change := layout.WordChange{Word: a.Word + at, Old: s.Protocol.RoundWord(a.Array, at, olds[at]), New: s.Protocol.RoundWord(a.Array, at, word)}
			if change.Old != change.New {
				part.changes = append(part.changes, loggedWord{change, s.Frame})
				levels |= a.Level.SeenBy()
			}
		}
	}
	return levels
}

// trim drops the changes up to the frame keepFrom, and older ones than the present frame's while they touch most of the words.
func (p *loggedPart) trim(keepFrom, frame int64) {
	const few = 64
	most := few
	for i := range p.Arrays {
		most += p.Arrays[i].Words / 2
	}
	dropped := 0
	for ; dropped < len(p.changes); dropped++ {
		changed := p.changes[dropped].frame
		if changed > max(keepFrom, p.since) && (changed == frame || len(p.changes)-dropped <= most) {
			break
		}
		p.since = max(p.since, changed)
	}
	p.changes = slices.Delete(p.changes, 0, dropped)
	if cap(p.changes) > 4*len(p.changes)+few/8 {
		p.changes = append([]loggedWord(nil), p.changes...)
	}
}

// noteArrays gives some versions the news of their log, and reports whether it had any.
func (s *Store) noteArrays(id VersionsID) bool {
	log := *s.versions.log(id)
	if log == nil || log.levels == 0 {
		return false
	}
	s.Versions(id).noteChanged(s.Frame, log.levels)
	log.levels = 0
	return true
}

// Array lends the rounded words of a watched entity's array, in the last frame or the one before.
func (s *Store) Array(id VersionsID, a *layout.ShapeArray, frame int64, scratch *Scratch) []uint64 {
	part := (*s.versions.log(id)).find(a.Component)
	if part.column == nil {
		scratch.words = append(scratch.words[:0], part.final...)
	} else {
		s.pack(scratch, a.Component, part.column.bytes, part.row)
	}
	for i := len(part.changes) - 1; i >= 0 && part.changes[i].frame > frame; i-- {
		scratch.words[part.changes[i].Word] = part.changes[i].Old
	}
	words := a.InComponent(scratch.words)
	s.Protocol.RoundArray(a.Array, words)
	return words
}

// ArrayChanges lends the words in which a watched entity's array differs from an earlier frame, in
// rising order. It reports false if the log does not go back that far.
func (s *Store) ArrayChanges(id VersionsID, a *layout.ShapeArray, since int64, scratch *Scratch) ([]layout.WordChange, bool) {
	part := (*s.versions.log(id)).find(a.Component)
	if since < part.since {
		return nil, false
	}
	first, _ := slices.BinarySearchFunc(part.changes, since+1, func(c loggedWord, frame int64) int { return cmp.Compare(c.frame, frame) })
	all := scratch.changes[:0]
	for _, change := range part.changes[first:] {
		change.Word -= a.Word
		if uint(change.Word) < uint(a.Words) {
			all = append(all, change.WordChange)
		}
	}
	slices.SortStableFunc(all, func(a, b layout.WordChange) int { return a.Word - b.Word })
	merged := all[:0]
	for _, change := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].Word == change.Word {
			merged[last].New = change.New
		} else {
			merged = append(merged, change)
		}
	}
	const small = 256
	if cap(all) <= small {
		scratch.changes = all
	}
	return merged, true
}

// gatherArrays fills a part's share of the words of a shape's arrays from those of its component, and rounds them.
func (s *Store) gatherArrays(part *layout.Part, component, arrays []uint64) {
	for i := range part.Arrays {
		a := &part.Arrays[i]
		copy(a.InArrays(arrays), a.InComponent(component))
		s.Protocol.RoundArray(a.Array, a.InArrays(arrays))
	}
}
