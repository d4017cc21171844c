package look

import (
	"io"
	"io/fs"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// ReadAtMost reads a file, or most bytes and one more of a file that is longer.
func ReadAtMost(files fs.FS, name string, most int) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, int64(most)+1))
}

// ReadAll parses the files that match a pattern, in the order of their names.
func (r *Reader) ReadAll(files fs.FS, pattern string) (roots []*yamldoc.Node) {
	names, err := yamldoc.Glob(files, pattern)
	if err != nil {
		r.Errorf(yamldoc.Pos{File: pattern}, "%v", err)
	} else if len(names) == 0 {
		r.Errorf(yamldoc.Pos{File: pattern}, "there is no such file")
	}
	for _, name := range names {
		if data, err := ReadAtMost(files, name, yamldoc.MaxBytes); err != nil {
			r.Errorf(yamldoc.Pos{File: name}, "%v", err)
		} else {
			roots = append(roots, r.Parse(name, data))
		}
	}
	return roots
}

// Sections joins the entries under each key of several files, which have no
// other keys. It reports a name that two files give, and leaves out the second.
func (r *Reader) Sections(roots []*yamldoc.Node, keys ...string) map[string][]yamldoc.Pair {
	sections, first := map[string][]yamldoc.Pair{}, map[[2]string]yamldoc.Pos{}
	for _, root := range roots {
		top := r.Fields(root, keys...)
		for _, key := range keys {
			for _, pair := range r.Map(top[key]) {
				name := [2]string{key, pair.Key.Text}
				if pos, taken := first[name]; taken {
					r.Errorf(pair.Key.Pos, "%s is among the %s already, at %v", yamldoc.Quote(pair.Key.Text), key, pos)
				} else {
					first[name], sections[key] = pair.Key.Pos, append(sections[key], pair)
				}
			}
		}
	}
	return sections
}
