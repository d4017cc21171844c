package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

var mapSpec = flag.String("map", "", "a map to play on, in place of Outpost's own")

func output(t *testing.T, env []string, command ...string) string {
	t.Helper()
	c := exec.CommandContext(t.Context(), command[0], command[1:]...)
	c.Env = env
	var problems strings.Builder
	c.Stderr = &problems
	printed, err := c.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &problems)
	}
	return strings.TrimSpace(string(printed))
}

// target is a way to build the program, and to run it.
type target struct {
	env, flags, runner []string
}

func (to target) hashes(t *testing.T) []string {
	program := filepath.Join(t.TempDir(), "hashes.exe")
	build := append([]string{"go", "build", "-buildvcs=false", "-o", program}, to.flags...)
	output(t, append(os.Environ(), to.env...), build...)
	// WebAssembly has little room for an environment.
	return strings.Split(output(t, []string{"GOTRACEBACK=single"}, append(to.runner, program, *mapSpec)...), "\n")
}

func installed(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skipf("%s is not installed", program)
	}
	return path
}

func TestEveryProcessorGivesTheSameHashes(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the game for each processor")
	}
	want := target{env: []string{"GOAMD64=v1"}}.hashes(t)
	if last := want[len(want)-1]; *mapSpec == "" && last != "unused: []" {
		t.Errorf("not every class and weapon is in play; %s", last)
	}
	compare := func(t *testing.T, to target) {
		t.Parallel()
		got := to.hashes(t)
		for i, line := range want {
			if i >= len(got) || got[i] != line {
				t.Fatalf("it first differs where %s gives\n%s\nand this gives\n%s\n\"go tool chitin fma\" may find why", runtime.GOARCH, line, got[min(i, len(got)-1)])
			}
		}
	}

	// With -trimpath, these share the build cache with "chitin web" and "chitin fma".
	t.Run("wasm", func(t *testing.T) {
		loader := filepath.Join(output(t, nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
		compare(t, target{[]string{"GOOS=js", "GOARCH=wasm"}, []string{"-trimpath"}, []string{installed(t, "node"), loader}})
	})
	t.Run("arm64", func(t *testing.T) {
		compare(t, target{[]string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"}, []string{"-trimpath"}, []string{installed(t, "qemu-aarch64")}})
	})
	t.Run("amd64v3", func(t *testing.T) {
		if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI2 {
			t.Skip("this processor does not run GOAMD64=v3")
		}
		// Nothing else builds for it, so spare the optimiser what does no maths for the game.
		quick := []string{"-gcflags=all=-dwarf=false", "-gcflags=std=-dwarf=false -N -l", "-gcflags=math/...=-dwarf=false", "-ldflags=-w"}
		compare(t, target{[]string{"GOAMD64=v3", "CGO_ENABLED=0"}, quick, nil})
	})
}
