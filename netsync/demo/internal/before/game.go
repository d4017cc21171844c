// Package game is an early release of a game, for the tests of old demos.
package game

//go:generate go tool chitin gen
