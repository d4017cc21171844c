// Package codegen turns a schema into Go.
//
// [Generate] returns schema_gen.go, which declares the package's own part of the
// schema, and skeletons for the handlers that the package still lacks. [Write]
// puts them on disk. [Check] makes the same checks and produces nothing: a
// schema that it accepts generates code that compiles. docs/schema.md describes
// the language and the generated code.
package codegen

import (
	"fmt"
	"path/filepath"

	"github.com/chitin-ecs/chitin/codegen/internal/gofiles"
	"github.com/chitin-ecs/chitin/codegen/schema"
)

// Options adjusts how schemas are found. The zero value suits a Go module.
type Options struct {
	// Locate is as in [schema.Options].
	Locate func(importPath, fromDir string) (string, error)
}

// File is a Go file to write.
type File struct {
	Path    string
	Content []byte
	// Skeletons names the methods that a new file starts for the game to fill
	// in. It is empty for the generated file.
	Skeletons []string
}

// Check reports every problem in the schema at path, as [schema.Diagnostics].
// That includes names that would clash in Go, with each other or with the Go
// files beside the schema.
func Check(path string, options Options) error {
	_, _, err := load(path, options)
	return err
}

// Generate returns the files for the schema at path, the generated one first.
// It writes nothing, and the same input always gives the same bytes.
func Generate(path string, options Options) ([]File, error) {
	s, own, err := load(path, options)
	if err != nil {
		return nil, err
	}
	generated, err := emit(s, own)
	if err != nil {
		return nil, err
	}
	skeletons, err := skeletonFiles(s, own)
	if err != nil {
		return nil, err
	}
	if len(skeletons) > 0 && own.Broken != nil {
		return nil, fmt.Errorf("cannot tell which handlers are missing until this is fixed: %w", own.Broken)
	}
	return append([]File{{Path: filepath.Join(s.Root.Dir, gofiles.Generated), Content: generated}}, skeletons...), nil
}

func load(path string, options Options) (*schema.Schema, gofiles.Package, error) {
	own := gofiles.Read(filepath.Dir(path))
	s, err := schema.Load(path, schema.Options{
		Locate: options.Locate,
		Verify: func(s *schema.Schema, errorf errorFunc) { checkNames(s, own, errorf) },
	})
	return s, own, err
}

type errorFunc = func(pos schema.Pos, format string, args ...any)
