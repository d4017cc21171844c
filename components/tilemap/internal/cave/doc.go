// Package cave is a schema for tests.
package cave

//go:generate go tool chitin gen
