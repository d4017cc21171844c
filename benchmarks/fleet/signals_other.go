//go:build !unix

package main

import (
	"errors"
	"syscall"
)

var errNoSignals = errors.New("this benchmark stops processes, which needs Unix")

func (*process) stop() error   { return errNoSignals }
func (*process) resume() error { return errNoSignals }

func ownGroup() *syscall.SysProcAttr { return nil }
