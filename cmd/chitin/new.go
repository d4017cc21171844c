package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/chitin-ecs/chitin/codegen"
	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

const (
	chitinModule = "github.com/chitin-ecs/chitin"
	// unpublished is the version that the go command gives a replaced module.
	unpublished = "v0.0.0-00010101000000-000000000000"
)

type project struct {
	dir, module string
	version     string // of Chitin
	clone       string // absolute, or ""
	template    template
}

func newCommand(flags *flag.FlagSet, args []string, out *strings.Builder) error {
	module := flags.String("module", "", "")
	clone := flags.String("replace", "", "")
	templateName := flags.String("template", "", "")
	var dir string
	err := parseArgs(flags, args, &dir)
	if err != nil {
		return err
	}
	if dir == "" || *module == "" {
		return usageError{errors.New("new needs a folder and a module path, as in: chitin new mygame --module example.com/mygame")}
	}
	chosen, known := templates[*templateName]
	if !known {
		return usageError{fmt.Errorf("there is no template %q; use --template 2d for a playable game, or leave it out for a plain project", *templateName)}
	}
	p := project{dir: filepath.Clean(dir), module: *module, version: unpublished, template: chosen}
	if *clone != "" {
		p.clone, err = findClone(*clone)
	} else {
		p.version, err = publishedVersion(debug.ReadBuildInfo())
	}
	if err != nil {
		return err
	}
	if err := p.create(); err != nil {
		return err
	}
	fmt.Fprintf(out, "Created %s. %s", yamldoc.Printable(dir), chosen.advice)
	return nil
}

// publishedVersion returns the version of a binary that was built from a
// downloaded module. Only those have a checksum; a clone's version cannot be fetched.
func publishedVersion(info *debug.BuildInfo, ok bool) (string, error) {
	if !ok || info.Main.Path != chitinModule || info.Main.Sum == "" || info.Main.Replace != nil {
		return "", errors.New("this chitin was built from a clone, not a published version; add --replace with the clone's folder")
	}
	return info.Main.Version, nil
}

func findClone(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	var goMod struct{ Module struct{ Path string } }
	text, err := goCommand("", "mod", "edit", "-json", filepath.Join(dir, "go.mod"))
	if err == nil {
		err = json.Unmarshal(text, &goMod)
	}
	if err == nil && goMod.Module.Path != chitinModule {
		err = fmt.Errorf("its module is %s", goMod.Module.Path)
	}
	if err != nil {
		return "", fmt.Errorf("--replace needs the top folder of a clone of Chitin, and %s is not one: %w", dir, err)
	}
	return dir, nil
}

// create leaves the disk as it was if any step fails.
func (p project) create() error {
	entries, err := os.ReadDir(p.dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty; choose a new or empty folder", p.dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var newDirs []string // innermost first
	for dir := p.dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		newDirs = append(newDirs, dir)
	}
	err = p.fill()
	if err == nil {
		return nil
	}
	// Cleaning up is best effort, as the first error is the one to tell.
	entries, _ = os.ReadDir(p.dir)
	for _, entry := range entries {
		_ = os.RemoveAll(filepath.Join(p.dir, entry.Name()))
	}
	for _, dir := range newDirs {
		_ = os.Remove(dir)
	}
	return err
}

func (p project) fill() error {
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return err
	}
	edit := []string{"mod", "edit", "-require", chitinModule + "@" + p.version, "-tool", chitinModule + "/cmd/chitin"}
	for _, module := range p.template.requires {
		edit = append(edit, "-require", module)
	}
	if p.clone != "" {
		edit = append(edit, "-replace", chitinModule+"="+p.clone)
	}
	for _, args := range [][]string{{"mod", "init", "--", p.module}, edit} {
		if _, err := goCommand(p.dir, args...); err != nil {
			return err
		}
	}
	if err := p.template.copyTo(p.dir, p.module); err != nil {
		return err
	}
	files, err := codegen.Generate(filepath.Join(p.dir, p.template.schemaDir, schema.FileName), codegen.Options{})
	if err != nil {
		return err
	}
	if err := codegen.Write(files); err != nil {
		return err
	}
	return p.resolveModules()
}

// resolveModules completes go.mod and go.sum. Offline, tidy misses modules that
// only the tests of dependencies use, so go list has the say on what is needed.
func (p project) resolveModules() error {
	if p.clone != "" {
		if err := p.addChecksumsOfClone(); err != nil {
			return err
		}
	}
	if _, err := goCommand(p.dir, "mod", "tidy", "-e"); err != nil {
		return err
	}
	_, err := goCommand(p.dir, "list", "-deps", "-test", "./...", "tool")
	return err
}

// addChecksumsOfClone spares the go command from asking the checksum database.
func (p project) addChecksumsOfClone() error {
	sums, err := os.ReadFile(filepath.Join(p.clone, "go.sum"))
	if err != nil {
		return err
	}
	file := filepath.Join(p.dir, "go.sum")
	own, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(file, append(own, sums...), 0o666)
}

// goCommand runs the go command on dir's own module, whatever workspace surrounds it.
func goCommand(dir string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(command.Environ(), "GOWORK=off")
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args[:2], " "), err, &stderr)
	}
	return output, nil
}
