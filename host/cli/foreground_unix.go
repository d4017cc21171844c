//go:build unix

package cli

import "golang.org/x/sys/unix"

// inForeground is false for a job that a shell runs with &.
func inForeground(terminal int) bool {
	front, err := unix.IoctlGetInt(terminal, unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0) // a process can always ask for its own
	return err != nil || front == own
}
