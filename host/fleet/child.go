package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// A server that fails this soon after the fleet's start has a mistake in its flags, and is not started again.
	startTime    = 5 * time.Second
	restartDelay = time.Second
)

// child is one server of a local fleet. It is steered by its standard input, which works on any system and ends if this process is killed.
type child struct {
	number    int
	args, env []string

	mutex sync.Mutex
	input io.Writer // nil before it starts
}

// keepRunning starts the server again after each failure, until it quits or ctx ends.
func (c *child) keepRunning(ctx context.Context, l *local, log *slog.Logger) error {
	for started := time.Now(); ; {
		err := c.run(ctx, l)
		exit, hasRun := errors.AsType[*exec.ExitError](err)
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil || !hasRun || exit.Exited() && time.Since(started) < startTime:
			return fmt.Errorf("server %d: %w", c.number, err)
		}
		log.Error("a server has failed, and will start again", "server", c.number, "err", err)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(restartDelay):
		}
	}
}

func (c *child) run(ctx context.Context, l *local) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, program, c.args...)
	command.Env = c.env
	command.Stdout = &labelled{to: l.locked(l.Out), number: c.number}
	command.Stderr = &labelled{to: l.locked(l.Err), number: c.number}
	input, err := command.StdinPipe()
	if err != nil {
		return err
	}
	command.Cancel = input.Close
	c.mutex.Lock()
	c.input = input
	c.mutex.Unlock()
	if err := command.Run(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (c *child) send(line string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.input != nil {
		_, _ = io.WriteString(c.input, line+"\n") // one that is down has been logged
	}
}

// labelled puts a server's number on each line, inside it if that is a JSON object.
type labelled struct {
	to     io.Writer
	number int
	rest   []byte
}

func (w *labelled) Write(data []byte) (int, error) {
	w.rest = append(w.rest, data...)
	for {
		line, rest, isWhole := bytes.Cut(w.rest, []byte("\n"))
		if !isWhole {
			return len(data), nil
		}
		if fields, isJSON := bytes.CutPrefix(line, []byte(`{"time"`)); isJSON {
			_, _ = fmt.Fprintf(w.to, `{"server":%d,"time"%s`+"\n", w.number, fields)
		} else {
			_, _ = fmt.Fprintf(w.to, "%d: %s\n", w.number, line) // a server must not stop for want of a terminal
		}
		w.rest = rest
	}
}

type lockedWriter struct {
	mutex *sync.Mutex
	to    io.Writer
}

func (l *local) locked(to io.Writer) io.Writer { return lockedWriter{&l.output, to} }

func (w lockedWriter) Write(data []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.to.Write(data)
}
