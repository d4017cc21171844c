package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// goPackage is a main package of the user's.
type goPackage struct {
	given, name string
	dir         string // where the go command runs
	env         []string
}

// packageNamed takes an import path, or a folder, which may be of another module.
func packageNamed(name string, env ...string) goPackage {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return goPackage{given: name, name: ".", dir: name, env: env}
	}
	return goPackage{given: name, name: name, env: env}
}

// run gives the go command the package as its last argument.
func (p goPackage) run(args ...string) (string, error) {
	return p.runGo(append(args, "--", p.name)...)
}

func (p goPackage) runGo(args ...string) (string, error) {
	var stderr strings.Builder
	command := exec.Command("go", args...)
	command.Dir = p.dir
	command.Stderr = &stderr
	command.Env = append(command.Environ(), p.env...)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s of %s: %w\n%s", args[0], p.given, err, &stderr)
	}
	return strings.TrimSpace(string(output)), nil
}

// imports returns every package that it is built from, and itself last.
func (p goPackage) imports() ([]string, error) {
	name, err := p.run("list", "-f", "{{.Name}}")
	if err != nil {
		return nil, err
	}
	if name != "main" {
		return nil, fmt.Errorf("%s is not one main package", p.given)
	}
	paths, err := p.run("list", "-deps")
	return strings.Fields(paths), err
}

// goSupport returns the script that WebAssembly from this version of Go needs.
func (p goPackage) goSupport() ([]byte, error) {
	root, err := p.runGo("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}
