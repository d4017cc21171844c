package main

import (
	"syscall"
	"time"
)

// processorTime returns what all of this process's threads have used, in user and system mode.
func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	process, err := syscall.GetCurrentProcess()
	if err == nil {
		err = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user)
	}
	if err != nil {
		panic(err) // only for wrong arguments
	}
	return length(kernel) + length(user)
}

// length reads a Filetime as a span, where its Nanoseconds method reads it as a date.
func length(t syscall.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100 * time.Nanosecond
}
