// Package camp has chests, bags and torches, for the tests of audiences and children.
package camp

//go:generate go tool chitin gen
