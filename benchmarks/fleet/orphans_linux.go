package main

import "syscall"

// boundToParent kills even a stopped child, which cannot see its input end. The signal
// comes when the thread that started it ends, so no goroutine here may lock its thread.
func boundToParent() *syscall.SysProcAttr {
	attributes := ownGroup()
	attributes.Pdeathsig = syscall.SIGKILL
	return attributes
}
