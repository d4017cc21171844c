package inspect

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/sources"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// folder reads the values in one package's YAML files.
type folder struct {
	dir     string
	pkg     *ecs.Schema
	built   *sources.Set
	model   *model.Schema // as it was built
	root    *ecs.Schema
	current settings // the last good ones
	good    map[string]*goodVersions
	// files are those that the last read asked for, whether or not they exist.
	files []string
}

func newFolder(root *ecs.Schema, dir string) (*folder, error) {
	b, err := sources.Of(root)
	if err != nil {
		return nil, fmt.Errorf("inspect: cannot tune: %w", err)
	}
	resolved, err := b.Load()
	if err != nil {
		return nil, fmt.Errorf("inspect: the generated code is out of date, so run go generate ./...: %w", err)
	}
	f := &folder{
		dir: dir, pkg: b.PackageIn(dir), built: b, root: root,
		model: resolved.Model(), current: settingsOf(resolved), good: map[string]*goodVersions{},
	}
	if len(f.current.words()) != len(ecs.NewWorld(root, ecs.Mirror()).Raw().Values()) {
		return nil, fmt.Errorf("inspect: the generated code of the package %s does not match its YAML, so run go generate", root.Package)
	}
	for _, source := range f.pkg.Sources {
		f.versionsOf(filepath.Join(dir, source.Name)).add(version{tree: parse(source.YAML)})
	}
	return f, nil
}

// parse returns nil for text that is not YAML.
func parse(text string) *yamldoc.Node { return new(yamldoc.Report).Parse("", []byte(text)) }

func (f *folder) versionsOf(path string) *goodVersions {
	if f.good[path] == nil {
		f.good[path] = &goodVersions{}
	}
	return f.good[path]
}

// read makes the files' values the current ones, and says what changed. After an error nothing has.
func (f *folder) read() (changes []string, err error) {
	var report yamldoc.Report
	versions := map[string]version{}
	main := sources.MainFile(f.pkg, f.dir)
	f.files = nil
	resolved, err := f.built.LoadWith(f.pkg, f.dir, func(path string) ([]byte, error) {
		f.files = append(f.files, path)
		data, err := yamldoc.Read(path)
		if err == nil {
			versions[path] = version{report.Parse(path, data), strings.ReplaceAll(string(data), "\x00", "")}
			f.versionsOf(path).reportCut(versions[path], path, &report)
		} else if path == main {
			report.Errorf(schema.Pos{File: path}, "%v", err)
		}
		return data, err
	})
	// All that the loader says of a file that is cut follows from that.
	if report.Err() != nil {
		return nil, report.Err()
	}
	if err != nil {
		return nil, err
	}
	reportDifferences(model.Match(f.model, resolved.Model()).Differences(), resolved, schema.Pos{File: main, Line: 1, Col: 1}, &report)
	if report.Err() != nil {
		return nil, report.Err()
	}
	next := settingsOf(resolved)
	for path, v := range versions {
		f.versionsOf(path).add(v)
	}
	changes = next.changesFrom(f.current)
	f.current = next
	return changes, nil
}
