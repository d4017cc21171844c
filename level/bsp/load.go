package bsp

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/level"
)

// Parse builds a level from the bytes of a .bsp file, which errors call name.
func Parse(name string, data []byte) (*level.Level, error) {
	l, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return l, nil
}

func parse(data []byte) (*level.Level, error) {
	f, err := decode(data)
	if err != nil {
		return nil, err
	}
	source, err := convert(f)
	if _, large := errors.AsType[limitError](err); large {
		return nil, fmt.Errorf("the map is too large: %w", err)
	} else if err != nil {
		return nil, fmt.Errorf("the map is damaged: %w", err)
	}
	return level.New(source)
}

// Load builds a level from a map in fsys. The name is either a path that ends
// in .bsp, or one of [Maps], which stands for maps/NAME.bsp.
func Load(fsys fs.FS, name string) (*level.Level, error) {
	file := name
	if !strings.EqualFold(path.Ext(name), ".bsp") {
		file = "maps/" + name + ".bsp"
	}
	f, err := fsys.Open(file)
	if errors.Is(err, fs.ErrNotExist) && file != name {
		return nil, fmt.Errorf("map %q: %w%s", name, fs.ErrNotExist, yamldoc.Hint(name, Maps(fsys)))
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s: %w", file, errFileTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return Parse(file, data)
}

// Maps returns the names of the maps in the maps folder of fsys, sorted. It leaves
// out hidden files, such as the ._NAME.bsp that macOS puts beside each on some disks.
func Maps(fsys fs.FS) []string {
	names, _ := fs.Glob(fsys, "maps/[^.]*.bsp") // fails only on a malformed pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".bsp")
	}
	return names
}
