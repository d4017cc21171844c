// Package coarse amends an event of package hamlet, for tests and examples.
package coarse

//go:generate go tool chitin gen
