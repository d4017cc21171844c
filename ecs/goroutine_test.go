package ecs_test

import (
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

// failingWorld has a parallel system that runs on four goroutines, and calls fail on each of them.
func failingWorld(t *testing.T, fail func(onWorker bool)) *ecs.World {
	const workers = 4
	before := runtime.GOMAXPROCS(workers)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
	w := ecs.NewWorld(nil)
	for range workers * 64 {
		spawn(t, w, ecs.NoKind, ecs.With(position{}))
	}
	type view struct{ Position []position }
	query := ecs.NewQuery[view](w)
	var started sync.WaitGroup
	started.Add(workers)
	w.AddSystem("fail", func(ecs.Tick) {
		query.Parallel(func(view) {
			started.Done()
			started.Wait()
			fail(!calledByStep())
		})
	})
	return w
}

func calledByStep() bool {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		if frame.Function == "github.com/chitin-ecs/chitin/ecs.(*World).Step" {
			return true
		}
		if !more {
			return false
		}
	}
}

func TestAPanicInAParallelQueryReachesTheCallerOfStep(t *testing.T) {
	bug := errors.New("a bug")
	for name, fails := range map[string]func(onWorker bool) bool{
		"workers":    func(onWorker bool) bool { return onWorker },
		"the caller": func(onWorker bool) bool { return !onWorker },
		"all":        func(bool) bool { return true },
	} {
		w := failingWorld(t, func(onWorker bool) {
			if fails(onWorker) {
				panic(bug)
			}
		})
		equal(t, "a panic on "+name, panicOf(w.Step), any(bug))
	}
}

func TestAGoexitInAParallelQueryEndsTheCaller(t *testing.T) {
	w := failingWorld(t, func(onWorker bool) {
		if onWorker {
			runtime.Goexit()
		}
	})
	returned := false
	var caller sync.WaitGroup
	caller.Go(func() {
		w.Step()
		returned = true
	})
	caller.Wait()
	equal(t, "Step returned with rows unvisited", returned, false)
}
