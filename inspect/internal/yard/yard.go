// Package yard is a schema for the tests of tuning.
package yard

//go:generate go tool chitin gen
