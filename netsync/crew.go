package netsync

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// crew shares a tick's work among the processors, without allocating.
type crew struct {
	senders []*sender
	job     func(w *sender, number int)
	jobs    int
	taken   atomic.Int64
	working sync.WaitGroup
}

// share runs each numbered job once, roughly in order, and returns when all are done.
func (s *Server) share(jobs int, job func(w *sender, number int)) {
	c, workers := &s.crew, min(runtime.GOMAXPROCS(0), jobs)
	for len(c.senders) < workers {
		w := &sender{Server: s, costs: map[string]int64{}}
		w.work = func() {
			defer c.working.Done()
			for i := int(c.taken.Add(1)); i <= c.jobs; i = int(c.taken.Add(1)) {
				c.job(w, i-1)
			}
		}
		c.senders = append(c.senders, w)
	}
	c.job, c.jobs = job, jobs
	c.taken.Store(0)
	c.working.Add(workers)
	for i := workers - 1; i > 0; i-- {
		go c.senders[i].work()
	}
	if workers > 0 {
		c.senders[0].work()
	}
	c.working.Wait()
}

// batch returns the items of one job.
func batch[T any](items []T, size, number int) []T {
	return items[number*size : min((number+1)*size, len(items))]
}

func batches(items, size int) int { return (items + size - 1) / size }
