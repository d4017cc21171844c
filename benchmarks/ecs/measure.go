package main

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"
)

// result is one case at one size. Times are for one entity.
type result struct {
	Entities int     `json:"entities"`
	ChitinNs float64 `json:"chitin_ns"`
	ArkNs    float64 `json:"ark_ns"`
	// Allocations is for one of Chitin's passes.
	Allocations uint64 `json:"chitin_allocs"`
}

// method says how long to measure.
type method struct {
	layouts int           // times that both worlds are built anew
	rounds  int           // in each layout, at most
	round   time.Duration // of one side, at least
	budget  time.Duration // for a layout, after which it starts no further round
}

// measure times the two sides in turn, in rounds so short that most escape
// whatever else the machine runs. Each layout gives its quickest round, since
// noise only adds time. The result is the median layout, since where memory
// happens to lie can help or hurt.
func (m method) measure(w workload, entities int) (result, error) {
	r := result{Entities: entities}
	var times [2][]float64
	for range m.layouts {
		chitin, peer := w.build(entities)
		before := chitin.state()
		for i, quickest := range m.race([2]side{chitin, peer}) {
			times[i] = append(times[i], quickest/float64(entities))
		}
		switch after := chitin.state(); {
		case !slices.Equal(after, peer.state()):
			return r, errors.New("the two sides ended in different states")
		case slices.Equal(after, before):
			return r, errors.New("the work changed nothing")
		}
		if len(times[0]) == m.layouts {
			r.Allocations = allocations(chitin)
		}
	}
	r.ChitinNs, r.ArkNs = median(times[0]), median(times[1])
	return r, nil
}

// race gives both sides the same number of passes, and returns each one's least nanoseconds for a pass.
func (m method) race(sides [2]side) [2]float64 {
	timePasses(sides[0], 1)
	timePasses(sides[1], 1)
	runtime.GC()
	passes := 1
	for min(timePasses(sides[0], passes), timePasses(sides[1], passes)) < m.round {
		passes *= 2
	}

	var times [2][]float64
	start := time.Now()
	for round := 0; round < m.rounds && (round < 2 || time.Since(start) < m.budget); round++ {
		for turn := range sides {
			i := (round + turn) % 2
			times[i] = append(times[i], float64(timePasses(sides[i], passes))/float64(passes))
		}
	}
	return [2]float64{slices.Min(times[0]), slices.Min(times[1])}
}

func timePasses(s side, passes int) time.Duration {
	start := time.Now()
	for range passes {
		s.pass()
	}
	return time.Since(start)
}

// allocations returns the fewest of a few passes, since the count includes the
// runtime's own. Unlike testing.AllocsPerRun, it leaves a parallel query its threads.
func allocations(s side) uint64 {
	stockGoroutines()
	var counts [5]uint64
	var before, after runtime.MemStats
	for i := range counts {
		runtime.ReadMemStats(&before)
		s.pass()
		runtime.ReadMemStats(&after)
		counts[i] = after.Mallocs - before.Mallocs
	}
	return slices.Min(counts[:])
}

// stockGoroutines leaves the runtime with spare goroutines. It keeps up to 64 that have
// ended on each thread, and until those lists overflow, starting one elsewhere allocates.
func stockGoroutines() {
	var started, ended sync.WaitGroup
	count := 256 * runtime.GOMAXPROCS(0)
	started.Add(count)
	for range count {
		ended.Go(func() { started.Done(); started.Wait() })
	}
	ended.Wait()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
