// Package tilemap is a map of square tiles that players can change, for top-down and side-view games.
// Its chunks are entities, so they are replicated, saved and recorded like any other.
// A [Map] is the [components.Terrain] of its world, and finds paths. docs/tiles.md is the manual.
package tilemap

//go:generate go tool chitin gen
