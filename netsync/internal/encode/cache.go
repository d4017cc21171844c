package encode

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// bodyCache holds the records that an encoder has lately made in a frame, so that clients who need the same bits share
// them. It is small enough to stay in the processor's cache.
type bodyCache struct {
	bits    bitio.Writer
	entries []cachedBody
	// places is a hash table in which each key has one place, and takes that from any other.
	// A place holds some more bits of the hash above an entry's index, and may be stale.
	places []uint32
	shift  uint // from a hash to its place
	frame  int64

	// These are for the client that is being served. seed spreads the teams, which have other tables.
	tables *coding.Tables
	seed   uint64
}

const entryBits = 20

// recordKey is all that the bits of a record with no references depend on, within a frame, but for the tables.
type recordKey uint64

type cachedBody struct {
	tables *coding.Tables
	key    recordKey
	body
}

// keyOf returns 0 for a record that no other client can share.
func (e *Encoder) keyOf(state *slotState, versions *capture.Versions) recordKey {
	const ageBits = 14
	if state.referred {
		return 0
	}
	key := recordKey(state.versions)<<32 | recordKey(state.level)<<1
	if !e.hasBaseline(state, versions) {
		return key
	}
	age := e.store.Frame - state.acked
	if age >= 1<<ageBits {
		return 0
	}
	lag := min(age, e.store.Frame-e.stream.acked.Frame)
	if e.statesAge(state) {
		key |= 1
	}
	return key | recordKey(age<<ageBits|lag)<<4
}

// takeShared gives the due records the bodies that other clients have needed, and lists the rest.
func (e *Encoder) takeShared() {
	s := e.stream
	e.bodies.prepare(e.store.Frame, len(e.due), s.learning.shared)
	e.bodies.tables = s.tables
	e.bodies.seed = uint64(e.client.viewer.Team) * 0xc2b2ae3d27d4eb4f
	e.unshared = e.unshared[:0]
	for i := range e.due {
		d := &e.due[i]
		if d.key != 0 {
			if shared := e.bodies.get(d.key); shared != nil {
				d.body = *shared
				continue
			}
		}
		if id := s.states[d.slot].versions; id != 0 {
			e.unshared = append(e.unshared, id)
		}
	}
	e.warm = 8*len(e.unshared) < len(e.due)
}

// prepare starts on a client that has a number of due records.
func (c *bodyCache) prepare(frame int64, due int, shared bool) {
	const (
		// The clients that see one entity have a few different baselines, and neighbours see others.
		placesPerRecord, leastPlaces, mostPlaces = 32, 1 << 12, 1 << 18
		mostBits                                 = 8 << 20
	)
	if frame != c.frame || !shared || c.bits.Len() >= mostBits || len(c.entries) >= len(c.places) {
		c.frame = frame
		c.bits.Reset()
		c.entries = c.entries[:0]
		c.places = c.places[:0]
	}
	if wanted := min(max(placesPerRecord*due, leastPlaces), mostPlaces); shared && wanted > len(c.places) {
		size := bits.Len(uint(wanted - 1))
		layout.Resize(&c.places, 1<<size)
		c.shift = uint(32 - size)
	}
}

func (c *bodyCache) hash(key recordKey) uint32 {
	return uint32((uint64(key^key>>32<<17) + c.seed) * 0x9e3779b97f4a7c15 >> 32)
}

// get returns nil if it has none.
func (c *bodyCache) get(key recordKey) *body {
	hash := c.hash(key)
	if i := c.places[hash>>c.shift] ^ hash<<entryBits; uint(i) < uint(len(c.entries)) && c.entries[i].key == key && c.entries[i].tables == c.tables {
		return &c.entries[i].body
	}
	return nil
}

func (c *bodyCache) put(key recordKey, b *body) {
	hash := c.hash(key)
	c.places[hash>>c.shift] = hash<<entryBits | uint32(len(c.entries))
	c.entries = append(c.entries, cachedBody{})
	entry := &c.entries[len(c.entries)-1]
	entry.tables = c.tables
	entry.key = key
	entry.start = b.start
	entry.end = b.end
	entry.form = b.form
	entry.encoded = true
}
