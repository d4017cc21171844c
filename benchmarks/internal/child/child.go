// Package child talks to a benchmark's other processes. A call is a line of
// JSON on the child's standard input, and its answer a line on standard output. A child exits when its input ends.
package child

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// patience is how long a child has to answer or to exit, before it is killed.
const patience = 2 * time.Minute

// Process is a running child.
type Process struct {
	name    string
	command *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
	wait    func() error
}

type call struct {
	Method   string          `json:"method"`
	Argument json.RawMessage `json:"argument"`
}

// None is the argument or the result of a call that has none.
type None struct{}

// Start starts a command, which errors call name. It shares this process's standard error.
func Start(name string, command *exec.Cmd) (*Process, error) {
	command.Stderr = os.Stderr
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", name, err)
	}
	return &Process{name, command, input, json.NewDecoder(output), sync.OnceValue(command.Wait)}, nil
}

// Call calls a child's method, and waits for its result.
func Call[Result, Argument any](p *Process, method string, argument Argument) (result Result, err error) {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return result, err
	}
	defer p.killAfter(patience).Stop()
	err = json.NewEncoder(p.input).Encode(call{method, encoded})
	if err == nil {
		err = p.answers.Decode(&result)
	}
	if err != nil {
		return result, fmt.Errorf("%s did not answer %q: %w", p.name, method, err)
	}
	return result, nil
}

// Close ends the child's input, and waits for it to exit.
func (p *Process) Close() error {
	defer p.killAfter(patience).Stop()
	_ = p.input.Close() // Wait reports what became of the child
	if err := p.wait(); err != nil {
		return fmt.Errorf("%s: %w", p.name, err)
	}
	return nil
}

func (p *Process) killAfter(d time.Duration) *time.Timer {
	return time.AfterFunc(d, func() { _ = p.command.Process.Kill() }) // it may have just exited
}

// Method answers a call in a child.
type Method func(argument []byte) (result []byte, err error)

// Handle makes a Method of a function.
func Handle[Result, Argument any](handle func(Argument) (Result, error)) Method {
	return func(encoded []byte) ([]byte, error) {
		var argument Argument
		if err := json.Unmarshal(encoded, &argument); err != nil {
			return nil, err
		}
		result, err := handle(argument)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

// Serve answers the parent's calls until they end, or a method fails.
func Serve(methods map[string]Method) error {
	calls := json.NewDecoder(os.Stdin)
	for {
		var c call
		err := calls.Decode(&c)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		method, known := methods[c.Method]
		if !known {
			return fmt.Errorf("there is no method %q", c.Method)
		}
		result, err := method(c.Argument)
		if err != nil {
			return err
		}
		if _, err := os.Stdout.Write(append(result, '\n')); err != nil {
			return err
		}
	}
}
