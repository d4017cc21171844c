package yamldoc

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Glob is [fs.Glob], but as in a shell only a pattern with a leading dot matches
// a hidden file: the ._NAME that macOS puts beside each file on some disks, or an editor's lock.
func Glob(fsys fs.FS, pattern string) ([]string, error) {
	hidden := func(name string) bool { return strings.HasPrefix(path.Base(name), ".") }
	names, err := fs.Glob(fsys, pattern)
	if hidden(pattern) {
		return names, err
	}
	return slices.DeleteFunc(names, hidden), err
}
