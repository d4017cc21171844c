// Package yard is a schema for the tests of package inspect.
package yard

//go:generate go tool chitin gen
