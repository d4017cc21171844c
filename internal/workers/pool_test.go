package workers

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestEveryItemIsVisitedOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var pool Pool
	for _, items := range []int{0, 1, 7, 1000} {
		visits := make([]int, items)
		job := func(_, first, end int) {
			for i := first; i < end; i++ {
				visits[i]++
			}
		}
		pool.Ranges(Count(items, 3), items, 3, job)
		pool.Items(items, job)
		Each(items, func(i int) { visits[i]++ })
		if !slices.Equal(visits, slices.Repeat([]int{3}, items)) {
			t.Errorf("of %d items: %v", items, visits)
		}
	}
}

func TestAPanicOnAnotherWorkerReachesTheCaller(t *testing.T) {
	var stack string
	pool := Pool{OnPanic: func(_ any, from []byte) { stack = string(from) }}
	var bothStarted sync.WaitGroup
	bothStarted.Add(2)
	defer func() {
		if value := recover(); value != "a fault" || !strings.Contains(stack, t.Name()) {
			t.Errorf("it recovers %v, from:\n%s", value, stack)
		}
		pool.Ranges(2, 2, 1, func(int, int, int) {}) // the panic is not raised again
	}()
	pool.Ranges(2, 2, 1, func(worker, _, _ int) {
		bothStarted.Done()
		bothStarted.Wait()
		if worker == 1 {
			panic("a fault")
		}
	})
}
