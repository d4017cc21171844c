// Package tiles has arrays and bytes of each sort, for the tests of netsync and its recordings.
package tiles

//go:generate go tool chitin gen
