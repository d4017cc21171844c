// Package yield lets long work share a browser's one thread with the screen,
// the network and the sound. Elsewhere goroutines are pre-empted, and it does nothing.
package yield

import "github.com/chitin-ecs/chitin/internal/workers"

// Each is [workers.Each], with a [Pacer] between the items.
func Each(count int, do func(i int)) {
	var pacer Pacer
	workers.Each(count, func(i int) {
		pacer.Yield() // in a browser there is one worker
		do(i)
	})
}
