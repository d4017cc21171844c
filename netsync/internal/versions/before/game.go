// Package before is one of two versions of a game, for tests.
package before

//go:generate go tool chitin gen
