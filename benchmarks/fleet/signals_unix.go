//go:build unix

package main

import (
	"errors"
	"fmt"
	"syscall"
)

// stop returns once the process has stopped.
func (p *process) stop() error {
	if err := p.running.Signal(syscall.SIGSTOP); err != nil {
		return fmt.Errorf("stopping %s: %w", p.name, err)
	}
	for {
		_, err := syscall.Wait4(p.running.Pid, nil, syscall.WUNTRACED, nil)
		if !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

func (p *process) resume() error { return p.running.Signal(syscall.SIGCONT) }

// ownGroup keeps a terminal's Ctrl-C from a child, so that the parent ends all in order.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
