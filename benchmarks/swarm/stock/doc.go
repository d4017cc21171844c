// Package stock is the schema of the swarm's level case, on the stock components.
package stock

//go:generate go tool chitin gen
