// Package workers divides work among the processors.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Pool runs one job at a time, and after the first allocates nothing. The zero value is ready.
//
// The caller's goroutine is worker 0. If a job panics on any worker, the caller panics
// with the same value, once the others have stopped.
type Pool struct {
	// OnPanic, if set, gets a panic from another goroutine with its stack, which raising it again loses.
	OnPanic func(value any, stack []byte)

	job                func(worker, first, end int)
	items, least, most int
	workers            int
	taken              atomic.Int64
	starts             []func() // by worker
	running            sync.WaitGroup
	failure            failure
}

// Count returns how many workers [Pool.Ranges] uses, which is at least 1.
func Count(items, least int) int { return max(min(runtime.GOMAXPROCS(0), items/least), 1) }

// Ranges calls job, at least once, on ranges that together cover a number of items. least is the fewest
// that are worth a call. The first ranges are long, so that neighbours share a processor's cache, and
// the last are short, so that all finish together. workers is from [Count].
func (p *Pool) Ranges(workers, items, least int, job func(worker, first, end int)) {
	p.run(workers, items, least, items, job)
}

// Items calls job on ranges of one item each, which suits items of unequal cost.
func (p *Pool) Items(items int, job func(worker, first, end int)) {
	p.ItemsOn(Count(items, 1), items, job)
}

// ItemsOn is [Pool.Items] on a number of workers.
func (p *Pool) ItemsOn(workers, items int, job func(worker, first, end int)) {
	p.run(workers, items, 1, 1, job)
}

// Each calls do with every number below count, in no fixed order, on a pool of its own.
func Each(count int, do func(i int)) {
	new(Pool).Items(count, func(_, first, end int) {
		for i := first; i < end; i++ {
			do(i)
		}
	})
}

func (p *Pool) run(workers, items, least, most int, job func(worker, first, end int)) {
	if workers == 1 {
		job(0, 0, items)
		return
	}
	p.job = job
	p.workers = workers
	p.items = items
	p.least = least
	p.most = most
	p.taken.Store(0)
	p.failure.reset()
	for worker := 1; worker < workers; worker++ {
		p.running.Add(1)
		go p.starter(worker)()
	}
	defer p.running.Wait() // also if this goroutine panics
	p.work(0)
	p.running.Wait()
	if p.failure.value != nil && p.OnPanic != nil {
		p.OnPanic(p.failure.value, p.failure.stack)
	}
	p.failure.raise()
}

// starter returns a worker's function, which is kept because a go statement with arguments allocates.
func (p *Pool) starter(worker int) func() {
	for len(p.starts) <= worker {
		number := len(p.starts)
		work := func() { p.work(number) }
		p.starts = append(p.starts, func() {
			defer p.running.Done()
			p.failure.catch(work)
		})
	}
	return p.starts[worker]
}

func (p *Pool) work(worker int) {
	for first, end := p.take(); first < end; first, end = p.take() {
		p.job(worker, first, end)
	}
}

func (p *Pool) take() (first, end int) {
	for {
		first = int(p.taken.Load())
		size := min(max((p.items-first)/(2*p.workers), p.least), p.most)
		end = min(first+size, p.items)
		if p.taken.CompareAndSwap(int64(first), int64(end)) {
			return first, end
		}
	}
}
