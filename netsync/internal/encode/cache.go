package encode

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// bodyCache holds the records that an encoder has made in a frame, so that clients who need the same bits share them.
// Each key has one place, and takes that from any other.
type bodyCache struct {
	bits    bitio.Writer
	entries []cachedBody
	shift   uint // of a hash
	// era changes whenever the bits are dropped, and with it every key.
	era   uint32
	frame int64
}

// bodyKey is all that the bits of a record with no references depend on, within a frame.
type bodyKey struct {
	tables   *coding.Tables
	era      uint32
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
		placesPerRecord, leastPlaces, mostPlaces = 16, 1 << 11, 1 << 17
		mostBits                                 = 8 << 20
	)
	if wanted := min(max(placesPerRecord*due, leastPlaces), mostPlaces); shared && wanted > len(c.entries) {
		size := bits.Len(uint(wanted - 1))
		c.entries = make([]cachedBody, 1<<size)
		c.shift = uint(32 - size)
	}
	if frame == c.frame && shared && c.bits.Len() < mostBits {
		return
	}
	c.frame = frame
	c.bits.Reset()
	c.era++
	if c.era == 0 {
		clear(c.entries)
	}
}

// place returns where a key belongs. team spreads the clients that have other tables.
func (c *bodyCache) place(key *bodyKey, team int) *cachedBody {
	hash := uint32(key.versions)*0x9e3779b1 + uint32(key.age+key.lag<<5)*0x85ebca6b + uint32(team<<2+int(key.level))*0xc2b2ae35
	return &c.entries[hash>>c.shift]
}
