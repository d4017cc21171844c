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
}

const entryBits = 20

// bodyKey is all that the bits of a record with no references depend on, within a frame.
type bodyKey struct {
	tables   *coding.Tables
	versions capture.VersionsID
	// age is the frames since the baseline, or 0 if there is none, and lag as in [coding.Delta.SetAge].
	age, lag int32
	level    layout.Level
	aged     bool // the record states its age
}

type cachedBody struct {
	key bodyKey
	body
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

// hash takes a team, which spreads the clients that have other tables.
func (k *bodyKey) hash(team int) uint32 {
	return uint32(k.versions)*0x9e3779b1 + uint32(k.age+k.lag<<5)*0x85ebca6b + uint32(team<<2+int(k.level))*0xc2b2ae35
}

func (c *bodyCache) get(key *bodyKey, hash uint32) (body, bool) {
	if i := c.places[hash>>c.shift] ^ hash<<entryBits; int(i) < len(c.entries) && c.entries[i].key == *key {
		return c.entries[i].body, true
	}
	return body{}, false
}

func (c *bodyCache) put(key *bodyKey, hash uint32, b body) {
	c.places[hash>>c.shift] = hash<<entryBits | uint32(len(c.entries))
	c.entries = append(c.entries, cachedBody{*key, b})
}
