package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"go.yaml.in/yaml/v4"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newValidator returns what an editor does with a file's text.
func newValidator(t *testing.T) func(text string) error {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(jsonSchema))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("chitin.schema.json", document))
	compiled, err := compiler.Compile("chitin.schema.json")
	must(t, err)
	return func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			return err
		}
		return compiled.Validate(value)
	}
}

func TestEverySchemaInTheRepositoryFitsTheJSONSchema(t *testing.T) {
	validate, count := newValidator(t), 0
	var check func(path string)
	check = func(path string) {
		text := read(t, path)
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", path, err)
			return
		}
		count++
		var file struct{ Include []string }
		must(t, yaml.Unmarshal([]byte(text), &file))
		for _, name := range file.Include {
			check(filepath.Join(filepath.Dir(path), name))
		}
	}
	must(t, filepath.WalkDir(repoRoot, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case strings.TrimSuffix(entry.Name(), ".txt") == schema.FileName:
			check(path)
		}
		return nil
	}))
	check(filepath.Join(repoRoot, "codegen/schema/testdata/turret.yaml"))
	if count < 25 {
		t.Errorf("only %d schemas were found", count)
	}
}

func TestCBSEFilesFitTheJSONSchema(t *testing.T) {
	validate := newValidator(t)
	eachCase(t, "*", func(t *testing.T, file string, _ recorded) { must(t, validate(read(t, file))) })
}

// candidateKeys returns every word that is quoted in the loader's source or in the JSON Schema.
func candidateKeys(t *testing.T) []string {
	files, _ := filepath.Glob(filepath.Join(repoRoot, "codegen/schema/*.go"))
	words := map[string]bool{}
	for _, file := range append(files, "chitin.schema.json") {
		for _, match := range regexp.MustCompile(`"([a-z_]+)"`).FindAllStringSubmatch(read(t, file), -1) {
			words[match[1]] = true
		}
	}
	return slices.Sorted(maps.Keys(words))
}

func refusedKeys(err *jsonschema.ValidationError, into map[string]bool) {
	if extra, ok := err.ErrorKind.(*kind.AdditionalProperties); ok {
		for _, key := range extra.Properties {
			into[key] = true
		}
	}
	for _, cause := range err.Causes {
		refusedKeys(cause, into)
	}
}

func TestEditorsAndTheLoaderKnowTheSameKeys(t *testing.T) {
	validate, keys := newValidator(t), candidateKeys(t)
	var all, bare []string
	for _, key := range keys {
		bare = append(bare, fmt.Sprintf("%q: ", key))
		all = append(all, fmt.Sprintf("%q: %s", key, map[string]string{"type": "list", "of": "int", "name": "n"}[key]))
	}
	for _, place := range []string{
		"%s", "general: %s", "general: {common_entity_attributes: [%s]}", "enums: {E: %s}", "flags: {E: %s}", "enums: {E: [{A: %s}]}",
		"structs: {S: {f: %s}}", "types: {T: %s}", "types: {T: {type: list, of: %s}}", "messages: {M: %s}", "messages: {M: [%s]}",
		"messages: {M: {fields: [%s]}}", "components: {C: %s}", "resources: {C: %s}", "components: {C: {parameters: {f: %s}}}",
		"components: {C: {state: {f: %s}}}", "{messages: {M: }, components: {C: {messages: [{M: %s}]}}}", "entities: {K: %s}",
		"input: {f: %s}", "commands: {M: %s}", "commands: {M: [%s]}", "events: {M: %s}", "events: {M: {fields: [%s]}}", "amend: %s",
		"{import: stock, amend: {components: {C: {f: %s}}}}", "{import: stock, amend: {entities: {K: %s}}}",
		"{import: stock, amend: {enums: {E: [{B: %s}]}}}", "{import: stock, amend: {events: {V: {f: %s}}}}",
		"commands: {M: {reply: [%s]}}", "commands: {M: {limit: %s}}", "components: {C: {derives: %s}}",
	} {
		pairs := all
		if strings.HasSuffix(place, "{M: %s}") {
			pairs = bare // a type's name there gets a hint to list the fields, and no more
		}
		text, refused := fmt.Sprintf(place, "{"+strings.Join(pairs, ", ")+"}"), map[string]bool{}
		invalid, ok := errors.AsType[*jsonschema.ValidationError](validate(text))
		if !ok {
			t.Fatalf("%s: editors take any key", place)
		}
		refusedKeys(invalid, refused)
		_, err := schema.Load("game/schema.yaml", schema.Options{
			Locate: func(path, _ string) (string, error) { return stockDir(t), nil },
			Read: func(path string) ([]byte, error) {
				if path == "game/schema.yaml" {
					return []byte(text), nil
				}
				return os.ReadFile(path)
			},
		})
		problems := fmt.Sprint(err)
		for _, key := range keys {
			if unknown := strings.Contains(problems, fmt.Sprintf("unknown key %q", key)); unknown != refused[key] {
				t.Errorf("%s: the loader refuses %s: %v; editors do: %v", place, key, unknown, refused[key])
			}
		}
	}
}

func stockDir(t *testing.T) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, schema.FileName), "{package: stock, enums: {E: [A]}, components: {C: {state: {f: int}}}, entities: {K: }, events: {V: [{name: f, type: int}]}}")
	return dir
}

func TestEditorsMarkWrongShapes(t *testing.T) {
	validate := newValidator(t)
	for _, text := range []string{
		"components: [Health]",
		"components: {C: {replicate: everyone}}",
		"amend: {components: {C: {replicate: everyone}}}",
		"components: {C: {state: {f: {type: int, replicate: everyone}}}}",
		"components: {C: {state: {f: {type: int, predicted: maybe}}}}",
		"components: {C: {state: {f: {type: float, step: 0}}}}",
		"components: {C: {state: {f: {default: 1}}}}",
		"components: {C: {state: {f: {type: string, capacity: long}}}}",
		"messages: {M: [{type: int}]}",
		"entities: {K: {components: {Health: 100}}}",
		"events: {E: {to: others}}",
		"entities: {K: {interest: [nearby, friends]}}",
		"entities: {K: {save: never}}",
		"components: {C: {state: {f: {type: entity, relation: child}}}}",
		"commands: {M: {limit: 5}}",
	} {
		if _, ok := errors.AsType[*jsonschema.ValidationError](validate(text)); !ok {
			t.Errorf("editors take %s", text)
		}
	}
}
