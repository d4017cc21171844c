// Package swarmrun builds and runs the swarm benchmark, for the commands that compare its figures.
package swarmrun

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Module returns the folder of the benchmarks' module, within which the program must run.
func Module() (string, error) {
	output, err := Output(".", "go", "list", "-m", "-f", "{{.Dir}}", "github.com/chitin-ecs/chitin/benchmarks")
	if err != nil {
		return "", fmt.Errorf("run this from the benchmarks folder, as go -C benchmarks run does: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}

// Output runs a command in a folder. Its error has what the command wrote to standard error.
func Output(folder, name string, args ...string) ([]byte, error) {
	command := exec.Command(name, args...)
	command.Dir = folder
	var complaints bytes.Buffer
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, bytes.TrimSpace(complaints.Bytes()))
	}
	return output, nil
}

// Program is the path of a built swarm.
type Program string

// Build builds a module's swarm, as a program of that name in a folder.
func Build(module, folder, name string) (Program, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path, err := filepath.Abs(filepath.Join(folder, name))
	if err != nil {
		return "", err
	}
	_, err = Output(module, "go", "build", "-buildvcs=false", "-o", path, "./swarm")
	return Program(path), err
}

// Run runs the swarm with some flags. Each run is a process, so none inherits another's heap.
func (p Program) Run(flags ...string) (r Report, err error) {
	command := exec.Command(string(p), append([]string{"--json"}, flags...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &r)
	}
	if err != nil {
		return r, fmt.Errorf("%s %s: %w", filepath.Base(string(p)), strings.Join(flags, " "), err)
	}
	return r, nil
}

// Median returns the median of one figure over several runs, of which there is at least one.
func Median[Run any](runs []Run, figure func(Run) float64) float64 {
	var values []float64
	for _, run := range runs {
		values = append(values, figure(run))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
