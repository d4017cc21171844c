package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

// process is a child in one of this program's roles, which can be started again.
type process struct {
	name, role string
	args, env  []string
	logPath    string
	// onCrash hears of an exit that nobody asked for.
	onCrash func(error)

	running *instance // or nil
}

type instance struct {
	*os.Process
	input   io.Closer
	isAsked atomic.Bool   // to end
	exited  chan struct{} // closed once err is set
	err     error
}

func (p *process) start() (err error) {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := os.OpenFile(p.logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()
	command := exec.Command(program, p.args...)
	command.Env = append(os.Environ(), roleVariable+"="+p.role)
	command.Env = append(command.Env, p.env...)
	command.Stdout = log
	command.Stderr = log
	command.SysProcAttr = boundToParent()
	input, err := command.StdinPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("starting %s: %w", p.name, err)
	}
	running := &instance{Process: command.Process, input: input, exited: make(chan struct{})}
	p.running = running
	go func() {
		running.err = command.Wait()
		if !running.isAsked.Load() {
			p.onCrash(fmt.Errorf("%s has ended by itself: %s", p.name, command.ProcessState))
		}
		close(running.exited)
	}()
	return nil
}

// kill waits for the exit. It ends a stopped process too.
func (p *process) kill() {
	if p.running == nil {
		return
	}
	p.running.isAsked.Store(true)
	_ = p.running.Kill() // it may have crashed, which has been reported
	<-p.running.exited
	p.running = nil
}

// shutDown ends the child's input, and waits for it to exit in good order.
func (p *process) shutDown() error {
	p.running.isAsked.Store(true)
	_ = p.running.input.Close() // its exit says what became of it
	select {
	case <-time.After(waitLimit):
		return fmt.Errorf("%s does not shut down", p.name)
	case <-p.running.exited:
	}
	if err := p.running.err; err != nil {
		return fmt.Errorf("shutting down %s: %w", p.name, err)
	}
	return nil
}
