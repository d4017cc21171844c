// Package game is the first release of a game, which testdata/format1.journal was recorded with.
package game

//go:generate go tool chitin gen
