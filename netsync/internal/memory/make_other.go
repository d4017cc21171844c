//go:build !linux

package memory

// Make returns a list of zeros that will be read at random.
func Make[T any](length int) []T { return make([]T, length) }
