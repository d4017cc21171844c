package workers

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// failure carries a panic or a Goexit from one goroutine to
// the one that waits for it. Left where it was, a panic would end the process.
type failure struct {
	failed atomic.Bool
	value  any // nil for a Goexit
	stack  []byte
}

func (f *failure) reset() {
	f.failed.Store(false)
	f.value = nil
}

// catch runs work, and keeps how it failed unless another call has failed first.
func (f *failure) catch(work func()) {
	returned := false
	defer func() {
		if returned {
			return
		}
		value := recover()
		if f.failed.CompareAndSwap(false, true) {
			f.value = value
			f.stack = debug.Stack()
		}
	}()
	work()
	returned = true
}

// raise repeats the failure, if there was one, on the caller's goroutine.
func (f *failure) raise() {
	if !f.failed.Load() {
		return
	}
	if f.value == nil {
		runtime.Goexit()
	}
	panic(f.value)
}

// OnNewStack runs work on another goroutine, and waits for it. A panic reaches the caller.
func OnNewStack(work func()) {
	var f failure
	done := make(chan struct{})
	go func() {
		defer close(done)
		f.catch(work)
	}()
	<-done
	f.raise()
}
