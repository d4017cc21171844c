// Package bags has bags, chests and commands of every sort, for the tests of commands.
package bags

//go:generate go tool chitin gen
