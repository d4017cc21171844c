// Package game has many components that come and go, for the tests of demos.
package game

//go:generate go tool chitin gen
