package netsync

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// crew shares a tick's work among the processors, without allocating.
type crew struct {
	senders               []*sender
	job                   func(w *sender, first, end int)
	items, least, workers int
	taken                 atomic.Int64
	working               sync.WaitGroup
	failure               atomic.Pointer[workerPanic] // the first
}

// workerPanic is a panic that waits to be raised again on the caller's goroutine.
type workerPanic struct {
	value any
	stack []byte
}

// share calls job on ranges that cover a number of items, at least once, and returns when all are done.
// A panic in any call reaches the caller. least is the fewest items that are worth a call.
func (s *Server) share(items, least int, job func(w *sender, first, end int)) {
	c := &s.crew
	c.job, c.items, c.least, c.workers = job, items, least, max(min(runtime.GOMAXPROCS(0), items/least), 1)
	for len(c.senders) < c.workers {
		w := &sender{Server: s, costs: map[string]int64{}}
		w.work = func() {
			defer c.working.Done()
			defer c.keepPanic()
			for first, end := c.take(); first < end; first, end = c.take() {
				c.job(w, first, end)
			}
		}
		c.senders = append(c.senders, w)
	}
	if c.workers == 1 {
		job(c.senders[0], 0, items)
		return
	}
	c.taken.Store(0)
	c.working.Add(c.workers)
	for _, w := range c.senders[1:c.workers] {
		go w.work()
	}
	c.senders[0].work()
	c.working.Wait()
	if failure := c.failure.Swap(nil); failure != nil {
		s.logs.warnings.Error("a panic on one of the server's goroutines", "panic", failure.value, "stack", string(failure.stack))
		panic(failure.value)
	}
}

func (c *crew) keepPanic() {
	if value := recover(); value != nil {
		c.failure.CompareAndSwap(nil, &workerPanic{value, debug.Stack()})
	}
}

// take returns the next range. The first are long, so that neighbours share a
// processor's cache, and the last are short, so that all finish together.
func (c *crew) take() (first, end int) {
	for {
		first = int(c.taken.Load())
		end = min(first+max((c.items-first)/(2*c.workers), c.least), c.items)
		if c.taken.CompareAndSwap(int64(first), int64(end)) {
			return first, end
		}
	}
}
