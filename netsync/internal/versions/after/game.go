// Package after is one of two versions of a game, for tests.
package after

//go:generate go tool chitin gen
