// Package cards has no input and no avatars, for the tests of commands.
package cards

//go:generate go tool chitin gen
