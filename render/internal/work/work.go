// Package work spreads loading over the machine's cores.
package work

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do with every number below count, in no fixed order, and waits.
func Each(count int, do func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
				do(int(i))
			}
		})
	}
	workers.Wait()
}
