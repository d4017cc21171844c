// Package download moves named files over a connection, beside the game's traffic. It knows them only as
// blocks of bytes: package content makes those, checks them and keeps them.
package download

import "github.com/chitin-ecs/chitin/netsync/internal/packet"

// Bundle is some files as they are sent. It never changes, so all clients share it.
type Bundle struct {
	ID packet.BundleID
	// Files has the blocks of the manifest, and then of each file in it.
	Files [][]string
}

// Named is a world's service that holds its bundle and the next world's, at their places in an offer. Either may be nil.
type Named [2]*Bundle

func (n Named) offer() (o packet.Offer) {
	for place, bundle := range n {
		if bundle != nil {
			o[place] = bundle.ID
		}
	}
	return o
}
