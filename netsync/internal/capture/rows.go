package capture

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// watchedRow is one whose entity may need a new version.
type watchedRow struct {
	row, change int32 // in the page, and among the worker's
	versions    VersionsID
}

// updateStates looks at the worker's rows, and lists their changes. placed has those that were touched, or have another entity.
func (s *Store) updateStates(w *worker, p *page, placed *rowSet) {
	const ahead = 24 // rows
	hasPosition := readRows(s, &s.config.Position, p, w.rows, &w.positions)
	stale := p.skipped
	p.skipped = rowSet{}
	if hasPosition && s.region != nil {
		s.skipFarRows(w, p, placed)
	}
	readRows(s, &s.config.Team, p, w.rows, &w.teams)
	w.changes = slices.Grow(w.changes, len(w.rows))
	w.watched = w.watched[:0]
	p.moving = p.skipped
	for _, row := range w.rows[:min(ahead, len(w.rows))] {
		s.prefetchState(p, row)
	}
	for n, tableRow := range w.rows {
		if n+ahead < len(w.rows) {
			s.prefetchState(p, w.rows[n+ahead])
		}
		row := int(tableRow) - p.first
		index, tracked := s.Find(p.entities[row])
		if !tracked || !s.States[index].Live {
			continue
		}
		state := &s.States[index]
		w.changes = w.changes[:len(w.changes)+1]
		change := &w.changes[len(w.changes)-1]
		change.Index = int32(index)
		lost := state.moving && (stale.has(row) || placed.has(row))
		state.moveTo(&w.positions[n], change)
		if lost { // its position may be from any earlier frame
			change.Flags = Moved
			change.Distance = float32(math.Inf(1))
			state.moving = true
		}
		if p.forced.has(row) || state.Placed != hasPosition || state.Team != w.teams[n] {
			change.Flags = Altered
			state.moving = false
			state.Placed = hasPosition
			state.Team = w.teams[n]
		}
		if state.moving {
			p.moving.add(row)
		}
		if placed.has(row) {
			s.place(w, index, p, row)
		}
		p.watched.remove(row)
		if state.versions != 0 {
			p.watched.add(row)
			s.PrefetchVersions(state.versions)
			w.watched = append(w.watched, watchedRow{int32(row), int32(len(w.changes) - 1), state.versions})
		}
	}
	p.forced = rowSet{}
}

// skipFarRows drops the worker's rows whose entities only go on moving, unwatched and outside the region. That spares a look at their states.
func (s *Store) skipFarRows(w *worker, p *page, placed *rowSet) {
	place := p.find(s.config.Position.Component)
	if place < 0 {
		return
	}
	var idle rowSet
	for i := range idle {
		idle[i] = p.moving[i] & w.edited[place][i] &^ placed[i] &^ p.watched[i]
	}
	if team := p.find(s.config.Team.Component); team >= 0 && s.config.Team.Rows != nil {
		for i := range idle {
			idle[i] &^= w.edited[team][i]
		}
	}
	kept := 0
	for n, tableRow := range w.rows {
		if row := int(tableRow) - p.first; idle.has(row) && !s.region.mayHold(&w.positions[n]) {
			p.skipped.add(row)
			continue
		}
		w.rows[kept] = tableRow
		w.positions[kept] = w.positions[n]
		kept++
	}
	w.rows = w.rows[:kept]
}

// CorrectPosition takes a state's position, and makes it that of the last frame if the frame left out its move.
func (s *Store) CorrectPosition(index int, position *mgl32.Vec3) {
	if s.region == nil || !s.States[index].moving || s.records[index].dirty {
		return
	}
	r := &s.records[index]
	if p := s.copies.pages[r.page]; p != nil && p.skipped.has(int(r.row)) {
		*position = s.config.Position.Copied(p.column(s.config.Position.Component).bytes, int(r.row))
	}
}

// readRows gives zeros where there is nothing to read.
func readRows[V any](s *Store, source *Source[V], p *page, rows []int32, into *[]V) bool {
	layout.Resize(into, len(rows))
	if source.Rows != nil && source.Rows(s.world, p.table, rows, *into) {
		return true
	}
	clear(*into)
	return false
}

func (s *Store) prefetchState(p *page, tableRow int32) {
	prefetch.Value(&s.States[min(p.entities[int(tableRow)-p.first].Index(), len(s.States)-1)])
}

// moveTo gives a state its new position, and describes that in a change.
func (state *State) moveTo(to *mgl32.Vec3, change *Change) {
	from := &state.Position
	x, y, z := to[0]-from[0], to[1]-from[1], to[2]-from[2]
	moved := to[0] != from[0] || to[1] != from[1] || to[2] != from[2]
	switch {
	case moved && state.moving:
		change.Flags = Moved
	case moved:
		change.Flags = Moved | Started
	case state.moving:
		change.Flags = Stopped
	default:
		change.Flags = 0
	}
	change.Distance = float32(math.Sqrt(float64(float32(x*x) + float32(y*y) + float32(z*z))))
	change.Position = *to
	state.Position = *to
	state.moving = moved
}

// place notes an entity's row, and all else about it that is in no column.
func (s *Store) place(w *worker, index int, p *page, row int) {
	r := &s.records[index]
	now := placement{page: p.id, row: int32(row), shape: r.shapeNow, teleports: r.teleportsNow}
	if !s.Timeline.Aligned() && (r.puppet || int64(r.role) != packet.WatchedRole && s.config.HasSteps) {
		now.teleports = ^now.teleports
	}
	if now != r.placement && s.past.keeps {
		w.replaced = append(w.replaced, pastPlacement{placement: r.placement, index: int32(index)})
	}
	r.placement = now
}

// updateWatched gives the worker's watched rows their new versions.
func (s *Store) updateWatched(w *worker, p *page, placed *rowSet) {
	const ahead = 6 // rows
	for _, next := range w.watched[:min(ahead, len(w.watched))] {
		s.Versions(next.versions).PrefetchValues()
	}
	for n, watched := range w.watched {
		if n+ahead < len(w.watched) {
			s.Versions(w.watched[n+ahead].versions).PrefetchValues()
		}
		v := s.Versions(watched.versions)
		e := v.edit(s.Frame, s.versions.keepFrom, s.Frame-int64(s.Depth))
		if placed.has(int(watched.row)) {
			s.editWhole(w, &e)
			if len(v.Shape.Arrays) > 0 {
				s.placeArrays(watched.versions, int(v.index))
			}
		} else {
			s.editParts(w, &e, p, int(watched.row))
		}
		if e.end(s.Frame) {
			w.changes[watched.change].Flags |= Versioned
		}
		if s.versions.hasLogs && s.noteArrays(watched.versions) {
			w.changes[watched.change].Flags |= Versioned
		}
	}
}

func (s *Store) editWhole(w *worker, e *edit) {
	index := int(e.index)
	e.Predicted = s.records[index].predicted()
	shape, values := s.quantise(index, &w.Scratch)
	if shape != e.Shape {
		e.reshape(shape, values)
		return
	}
	for lane, value := range values {
		if value != e.Values[lane] {
			e.change(lane, value)
		}
	}
}

// editParts quantises only the columns in which a row differs.
func (s *Store) editParts(w *worker, e *edit, p *page, row int) {
	shape := e.Shape
	for i := range p.columns {
		c := &p.columns[i]
		if !c.replicated || !w.edited[i].has(row) {
			continue
		}
		lanes := shape.Part(c.component).Lanes
		if len(lanes) == 0 {
			continue
		}
		words := s.pack(&w.Scratch, c.component, c.bytes, row)
		for _, lane := range lanes {
			l := &shape.Lanes[lane]
			value, usual := l.UsualSteps(words[l.Word])
			if !usual {
				value = s.Protocol.Quantise(l, words[l.Word])
			}
			if value != e.Values[lane] {
				e.change(lane, value)
			}
		}
	}
}
