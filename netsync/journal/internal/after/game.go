// Package game is a later release of the one in the folder before, for tests of migration.
package game

//go:generate go tool chitin gen
