package schema_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// files maps paths to contents. The root schema is game/schema.yaml, and the
// import path x is the folder x.
type files map[string]string

// load returns the schema, or its problems as "LINE:COL: message" lines, with
// the file in front if it is not the root.
func (f files) load(t testing.TB, options schema.Options) (*schema.Schema, []string) {
	t.Helper()
	root := t.TempDir()
	for name, text := range f {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	options.Locate = func(importPath, _ string) (string, error) {
		if _, ok := f[importPath+"/schema.yaml"]; !ok {
			return "", errors.New("no such package")
		}
		return filepath.Join(root, importPath), nil
	}
	s, err := schema.Load(filepath.Join(root, "game", "schema.yaml"), options)
	diagnostics, ok := errors.AsType[schema.Diagnostics](err)
	if err == nil {
		diagnostics = s.Warnings
	} else if !ok {
		t.Fatalf("%v is not a list of diagnostics", err)
	}
	var lines []string
	for _, d := range diagnostics {
		line := strings.ReplaceAll(fmt.Sprintf("%s: %s", d.Pos, d.Message), root+string(filepath.Separator), "")
		lines = append(lines, strings.ReplaceAll(filepath.ToSlash(line), "game/schema.yaml:", ""))
	}
	return s, lines
}

func (f files) mustLoad(t testing.TB) *schema.Schema {
	t.Helper()
	s, problems := f.load(t, schema.Options{})
	if len(problems) > 0 {
		t.Fatal(strings.Join(problems, "\n"))
	}
	return s
}

func game(text string) files { return files{"game/schema.yaml": text} }

// summary returns a kind as "Component(field=value) ... Message>Component,Component".
func summary(t testing.TB, s *schema.Schema, qualified string) string {
	t.Helper()
	for _, kind := range s.Kinds {
		if kind.Qualified() != qualified {
			continue
		}
		var parts []string
		for _, m := range kind.Members {
			var values []string
			for i, value := range m.Values {
				if value != nil {
					values = append(values, m.Component.Fields[i].Name+"="+value.Text)
				}
			}
			parts = append(parts, fmt.Sprintf("%s(%s)", m.Component.Qualified(), strings.Join(values, " ")))
		}
		for _, d := range kind.Dispatch {
			var to []string
			for _, c := range d.To {
				to = append(to, c.Name)
			}
			parts = append(parts, d.Message.Name+">"+strings.Join(to, ","))
		}
		return strings.Join(parts, " ")
	}
	t.Fatalf("no kind %s", qualified)
	return ""
}
