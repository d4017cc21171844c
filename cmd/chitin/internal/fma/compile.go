package fma

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// goPackage is what go list says of a package.
type goPackage struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
	DepOnly                 bool // no pattern names it
	Module                  *struct{ Path, Version string }
	Error                   *struct{ Err string }
}

// compiledName returns what the compiler calls one of the package's files, under -trimpath.
func (p *goPackage) compiledName(file string) string {
	if p.Module == nil || p.Module.Version == "" {
		return p.ImportPath + "/" + file
	}
	return p.Module.Path + "@" + p.Module.Version + strings.TrimPrefix(p.ImportPath, p.Module.Path) + "/" + file
}

type build struct {
	packages []*goPackage // with their dependencies
	listing  *listing
}

const mathGL = "github.com/go-gl/mathgl"

// reportFlags make the compiler print its assembly, and the inlined calls around each sum that it fuses.
// The build cache keeps what it prints.
const reportFlags = "-S=2 -d=fmahash=vy"

// compile builds the packages and mathgl with reportFlags. It links nothing.
func compile(dir string, patterns []string) (*build, error) {
	// The go command rewrites absolute paths in what it caches, for the folder of the first run. Hence -trimpath.
	args := []string{"list", "-e", "-deps", "-export", "-trimpath", "-buildvcs=false",
		"-json=ImportPath,Dir,Export,GoFiles,DepOnly,Module,Error",
		"-gcflags=" + reportFlags, "-gcflags=" + mathGL + "/...=" + reportFlags, "--"}
	command := exec.Command("go", append(args, patterns...)...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	var described bytes.Buffer
	command.Stdout = &described
	printed, err := command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	l, readErr := readListing(bufio.NewReader(printed))
	if err := errors.Join(readErr, command.Wait()); err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, strings.Join(l.messages, "\n"))
	}
	for _, message := range l.messages {
		if strings.HasSuffix(message, "matched no packages") {
			return nil, errors.New(strings.TrimPrefix(message, "go: warning: "))
		}
	}
	packages, err := decodePackages(&described)
	return &build{packages, l}, err
}

func decodePackages(described io.Reader) ([]*goPackage, error) {
	var packages []*goPackage
	var failed []string
	var cause string
	for decoder := json.NewDecoder(described); decoder.More(); {
		p := new(goPackage)
		if err := decoder.Decode(p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, p)
		if p.Error != nil && cause == "" {
			cause = p.Error.Err
		}
		if !p.DepOnly && (p.Error != nil || p.Export == "" && len(p.GoFiles) > 0) {
			failed = append(failed, p.ImportPath)
		}
	}
	if len(failed) > 0 {
		return nil, fmt.Errorf("cannot build %s for linux/arm64 without cgo; name only packages that build so, such as those of the simulation\n%s",
			strings.Join(failed, ", "), cause)
	}
	return packages, nil
}
