// Package game is a later release of the game in ../before.
package game

//go:generate go tool chitin gen
