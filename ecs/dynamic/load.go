// Package dynamic makes a schema from YAML at run time, on its own or on top of
// generated ones, and reaches components by name in place of by Go type.
//
// A world of such a schema spawns, hashes, saves and replicates exactly as one that
// was generated from the same YAML. Only a program that imports this package
// compiles the YAML loader. docs/world.md has the details.
package dynamic

import (
	"fmt"
	"maps"
	"path/filepath"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/binding"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/sources"
)

// Load reads the schema in a file, with those that it includes, for [ecs.NewWorld].
// It needs no Go toolchain. Problems in the YAML are returned as [schema.Diagnostics].
//
// The schema imports those given, so it can use and amend what they declare, and their
// components keep their Go types and methods. Its own have none: they handle no
// messages, and their thinkers keep their schedule but do nothing.
func Load(path string, imports ...*ecs.Schema) (*ecs.Schema, error) {
	set, err := sources.Of(imports...)
	if err != nil {
		return nil, fmt.Errorf("dynamic: %w", err)
	}
	resolved, err := set.LoadFile(path, imports)
	if err != nil {
		return nil, err
	}
	for _, c := range resolved.Root.Components {
		if len(c.Derives) > 0 {
			return nil, fmt.Errorf("%s: %s derives fields, which needs a method in Go", c.Pos, c.Name)
		}
	}
	linked := resolved.Model()
	linked.Structs = nil
	linked.Messages = nil
	for _, imported := range imports {
		if err := checkSizes(linked, ecs.NewWorld(imported, ecs.Mirror()).Raw().Model()); err != nil {
			return nil, err
		}
	}

	root := resolved.Root
	loaded := &ecs.Schema{Package: root.Name, Sources: sourcesOf(root, filepath.Dir(path)), Linker: &linker{linked, imports}}
	for _, imported := range root.Imports {
		loaded.Imports = append(loaded.Imports, set.Named(imported.Name))
	}
	return loaded, nil
}

func sourcesOf(pkg *schema.Package, dir string) (all []binding.Source) {
	for _, source := range pkg.Sources(dir)[:len(pkg.Files)-1] {
		all = append(all, binding.Source(source))
	}
	return all
}

// checkSizes refuses generated code that packs another number of words than its YAML now
// comes to, as after a change to a struct that it imports.
func checkSizes(linked, generated *model.Schema) error {
	words := sizesOf(linked)
	for name, want := range sizesOf(generated) {
		if got, declared := words[name]; !declared || got != want {
			return fmt.Errorf("dynamic: the generated code of %s does not match its YAML; run go generate ./... and build again", name)
		}
	}
	return nil
}

func sizesOf(s *model.Schema) map[string]int {
	words := map[string]int{}
	for _, c := range s.Components {
		words[c.Name] = c.Words
	}
	for _, records := range [][]model.Record{s.Input, s.Commands, s.Events} {
		for _, r := range records {
			words[r.Name] = r.Words
		}
	}
	return words
}

// linker has a model that is linked already, and takes only Go types from the imports.
type linker struct {
	model   *model.Schema
	imports []*ecs.Schema
}

func (l *linker) Link(evaluate func(*model.Component, *binding.Type, ecs.Init) ([]model.Setting, error)) binding.Schema {
	linked := binding.Schema{Model: l.model, Components: map[string]*binding.Component{}, Records: map[string]*binding.Type{}}
	for _, imported := range l.imports {
		types := imported.Linker.Link(evaluate)
		maps.Copy(linked.Components, types.Components)
		maps.Copy(linked.Records, types.Records)
	}
	return linked
}
