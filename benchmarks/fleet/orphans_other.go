//go:build !linux

package main

import "syscall"

// boundToParent relies on POSIX, which resumes a stopped group that has lost its parent. The child then sees its input end.
func boundToParent() *syscall.SysProcAttr { return ownGroup() }
