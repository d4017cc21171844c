package host

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
)

// panicError is a panic in a game's code. Its text leaves out the stack, which is for the log.
type panicError struct{ value, stack string }

func (e *panicError) Error() string { return "panic: " + e.value }

// protect turns a panic into an error.
func protect(run func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicError{fmt.Sprint(value), string(debug.Stack())}
		}
	}()
	return run()
}

// logError adds the stack of a panic.
func logError(log *slog.Logger, what string, err error) {
	if panicked, ok := errors.AsType[*panicError](err); ok {
		log.Error(what, "err", err, "stack", panicked.stack)
	} else {
		log.Error(what, "err", err)
	}
}
