// Package metrics has a server's Prometheus metrics. No label comes from a player, a room or a map, so their number is fixed.
package metrics

import "time"

// State is what the gauges show.
type State struct {
	Clients, Rooms, FailingStores int
	Draining                      bool
	CheckpointAge                 time.Duration
}
