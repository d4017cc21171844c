package netsync

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// mirror is the versions that a client holds, apart from the world that shows them.
type mirror struct {
	slots    []slot
	byEntity map[ecs.Entity]*remote
	avatar   *remote
	// active lists the remotes that the next Update must look at, and referrers those that refer to others.
	active, referrers []*remote
	heldWords         int

	delta coding.Delta
	base  []int64
}

type slot struct {
	holder  *remote // the latest, which leads to any earlier ones that are still shown
	removal         // the last that said that the slot was empty
}

// removal is the end of an entity's stay in view.
type removal struct {
	removed int64 // its frame, or 0
	awaits  int64 // how many reliable events must be shown first, since the last of them names it
	died    bool
}

// remote is one of the server's entities, for one stay in view. Its numbers are frames.
type remote struct {
	history history.History
	slot    int
	earlier *remote
	after   int64 // a reference from this frame or before is to an earlier holder
	first   int64
	removal
	baseline int64 // the server will not use an older one
	// provisional says that its only version came with a reliable event.
	provisional bool

	// What is shown of it.
	entity           ecs.Entity
	placed, shape    *layout.Shape // of the entity, and of words
	words            []uint64      // the version of the frame shown
	shown            int64
	pinned           int64 // it has been shown this far, ahead of the display clock
	index            int   // of the version to show in this Update, or -1
	blended          bool  // the world holds something other than words
	outdated         bool  // what is not sent needs the template's values again
	gone             bool
	active, referrer bool
	forecast         *forecast
	handover         *handover // since it was last predicted
}

// remoteWords is about what a remote takes beside its versions.
const remoteWords = 32

// fractions is the resolution of a time between two frames.
const fractions = 256

// A version's note is its level, and the time from which the one before moves toward it.
func versionNote(level layout.Level, from int64) int64 { return from<<2 | int64(level) }
func levelOf(v history.Version) layout.Level           { return layout.Level(v.Note() & 3) }
func approachFrom(v history.Version) float64           { return float64(v.Note()>>2) / fractions }

func (c *Client) overloaded() *Disconnect {
	if c.protocol.NeedsSweep() {
		c.protocol.Sweep(c.shapesInUse)
		c.shapesKept = c.protocol.CustomShapes()
	}
	if c.mirror.heldWords > maxHeldWords || c.events.waiting() > maxWaitingEvents || c.shapesKept > maxCustomShapes {
		return misbehaved("it sent more than a client holds")
	}
	return nil
}

// shapesInUse yields the shape of all that the client holds or shows.
func (c *Client) shapesInUse(yield func(int) bool) {
	each := func(s *layout.Shape) bool { return s == nil || yield(s.ID) }
	for _, s := range c.mirror.slots {
		for r := s.holder; r != nil; r = r.earlier {
			if !each(r.placed) || !each(r.shape) || !yieldShapes(&r.history, yield) {
				return
			}
		}
	}
	for _, f := range c.predictor.forecasts {
		if !each(f.shape) {
			return
		}
	}
	for _, state := range c.events.states {
		if !each(state.shape) {
			return
		}
	}
}

// slot returns a slot, which holds until the next call.
func (m *mirror) slot(number int) *slot {
	if missing := number + 1 - len(m.slots); missing > 0 {
		m.slots = append(m.slots, make([]slot, missing)...)
	}
	return &m.slots[number]
}

// add gives a slot its next holder, which needs a version.
func (m *mirror) add(number int, frame int64) *remote {
	s := m.slot(number)
	s.holder = &remote{slot: number, earlier: s.holder, after: s.removed, first: frame}
	m.heldWords += remoteWords
	return s.holder
}

func (m *mirror) push(r *remote, frame int64, shape *layout.Shape, note int64, values []int64, keepFrom int64) {
	m.heldWords -= r.history.Words()
	r.history.Push(frame, shape.ID, note, values, keepFrom)
	m.heldWords += r.history.Words()
	m.activate(r)
}

func (m *mirror) activate(r *remote) {
	if !r.active {
		r.active, m.active = true, append(m.active, r)
	}
}

// find returns the remote that a reference names, if it has arrived.
func (m *mirror) find(ref int64) *remote {
	slot, frame := splitReference(ref)
	if slot < 0 || slot >= len(m.slots) {
		return nil
	}
	for r := m.slots[slot].holder; r != nil; r = r.earlier {
		if r.heldOn(frame) {
			return r
		}
	}
	return nil
}

func (r *remote) heldOn(frame int64) bool {
	return r.after < frame && (r.removed == 0 || frame <= r.removed)
}

// resolve returns the entity that a reference names, if it is shown.
func (m *mirror) resolve(ref int64) ecs.Entity {
	if r := m.find(ref); r != nil && !r.gone {
		return r.entity
	}
	return ecs.None
}

// referTo reverses resolve.
func (c *Client) referTo(e ecs.Entity) int64 {
	if r := c.mirror.byEntity[e]; r != nil {
		return reference(r.slot, r.first)
	}
	return 0
}

// forget drops a remote that is no longer shown.
func (m *mirror) forget(r *remote) {
	link := &m.slots[r.slot].holder
	for *link != r {
		link = &(*link).earlier
	}
	*link, m.heldWords = r.earlier, m.heldWords-remoteWords-r.history.Words()
	delete(m.byEntity, r.entity)
	if m.avatar == r {
		m.avatar = nil
	}
}
