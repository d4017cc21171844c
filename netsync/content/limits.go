package content

import "github.com/chitin-ecs/chitin/netsync/internal/packet"

// The limits of a bundle.
const (
	MaxFiles     = packet.MaxFiles
	MaxBytes     = packet.MaxBundleBytes // of all its files
	MaxNameBytes = 512
)

// DefaultMaxBytes is the largest bundle that a client takes, unless [Config] says otherwise.
const DefaultMaxBytes = 256 << 20

const (
	defaultCacheBytes = 1 << 30
	// leastEntryBytes is what a short file counts as in a cache, so that their number is bounded too.
	leastEntryBytes = 4 << 10
	// maxWaitingOffers bounds the work that a server can cause, as each may have a whole bundle read and hashed.
	maxWaitingOffers = 64
	maxLocalEntries  = 1 << 17 // that are looked at in one file system
)
