package capture

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// Find returns the index under which an entity is, or last was, tracked.
func (s *Store) Find(e ecs.Entity) (int, bool) {
	i := e.Index()
	return i, e != ecs.None && i < len(s.States) && s.States[i].Entity == e
}

// Live reports whether an entity has been captured, and not despawned.
func (s *Store) Live(e ecs.Entity) bool {
	i, tracked := s.Find(e)
	return tracked && s.States[i].Live
}

// Departed returns the last state of an entity that has lost its index since the last frame.
func (s *Store) Departed(e ecs.Entity) State { return s.departed[e] }

// NoteChange hears of each entity that is created, reshaped or removed.
func (s *Store) NoteChange(e ecs.Entity) {
	if i, alive := s.Touch(e); alive {
		s.locate(i) // in case it is gone again by the capture, and an event needs its kind and place
		s.Place(&s.States[i])
	} else if i, tracked := s.Find(e); tracked {
		s.retire(i)
		s.markDirty(i)
	}
}

// Touch has a living entity captured in the next frame, and returns its index.
func (s *Store) Touch(e ecs.Entity) (int, bool) {
	if !s.world.Alive(e) {
		return 0, false
	}
	i, tracked := s.Find(e)
	memory.Extend(&s.States, i+1)
	memory.Extend(&s.records, i+1)
	if !tracked {
		s.vacate(i)
		s.States[i] = State{Entity: e}
		s.records[i] = record{dirty: s.records[i].dirty}
		s.tracker.Track(i, e)
	}
	s.markDirty(i)
	return i, true
}

// TouchAll has the next frame list every index as [Altered].
func (s *Store) TouchAll() {
	for i := range s.States {
		if s.States[i].Entity != ecs.None {
			s.markDirty(i)
		}
	}
}

func (s *Store) markDirty(i int) {
	r := &s.records[i]
	if r.dirty {
		return
	}
	s.CorrectPosition(i, &s.States[i].Position)
	if p := s.copies.pages[r.page]; p != nil { // frames that panic may let go of it before they note another
		p.vacated.add(int(r.row))
	}
	r.dirty = true
	s.dirty = append(s.dirty, int32(i))
}

// vacate frees an index for its next entity. If the last one died since the last frame, events may yet name it.
func (s *Store) vacate(i int) {
	state := &s.States[i]
	if state.Entity == ecs.None {
		return
	}
	s.tracker.Retire(i)
	if len(s.Protocol.Events) > 0 && s.records[i].dirty {
		s.departed[state.Entity] = *state
		s.tracker.Depart(i)
	}
}

// retire notes that an entity is gone. What is known of it stays, for its last events.
func (s *Store) retire(i int) {
	s.States[i].Live = false
	s.tracker.Retire(i)
}

// locate brings an entity's shape and kind up to date, if it exists.
func (s *Store) locate(i int) bool {
	state := &s.States[i]
	id, exists := s.world.Raw().Shape(state.Entity)
	if !exists {
		return false
	}
	memory.Extend(&s.shapes, id+1)
	if s.shapes[id] == nil {
		s.shapes[id] = s.Protocol.ShapeOfEntity(state.Entity)
		s.Protocol.Divide(s.shapes[id])
		s.warnOfUnseen(s.shapes[id])
	}
	s.records[i].shapeNow = int32(s.shapes[id].ID)
	state.Kind = int32(s.shapes[id].KindIndex)
	state.Located = true
	return true
}

// warnOfUnseen names the components whose coming or going no client learns of, unless the schema says that is meant.
func (s *Store) warnOfUnseen(shape *layout.Shape) {
	for _, id := range shape.Toggled {
		c := &s.Protocol.Components[id]
		if !c.Replicate.OK && !slices.Contains(shape.Seen[layout.Owner].Toggled, id) {
			s.config.Warn("no client learns that this component is added or removed: give it `replicate: all`, or `replicate: none` if that is meant", c.Name)
		}
	}
}

// Place gives a state the position and team that its entity has now.
func (s *Store) Place(state *State) {
	if read := s.config.Position.Entity; read != nil {
		state.Position, state.Placed = read(s.world, state.Entity)
	}
	if read := s.config.Team.Entity; read != nil {
		state.Team, _ = read(s.world, state.Entity)
	}
}

// Teleport marks an entity's move on this tick as a jump.
func (s *Store) Teleport(e ecs.Entity) {
	if i, ok := s.Touch(e); ok {
		s.records[i].teleportsNow = (s.records[i].teleportsNow + 1) & math.MaxInt32
	}
}

// NotePuppet marks an entity as one that steps move, which clients draw by the steps' times.
func (s *Store) NotePuppet(e ecs.Entity) {
	if i, ok := s.Find(e); ok && !s.records[i].puppet {
		s.Touch(e)
		s.records[i].puppet = true
	}
}

// SetRole sets what the owner of a touched entity is to do with it.
func (s *Store) SetRole(index int, role int64) { s.records[index].role = uint8(role) }

// SetKey sets the number by which the owner of a touched entity knows it as one that it predicted, or 0.
func (s *Store) SetKey(index int, key int64) { s.records[index].key = key }
