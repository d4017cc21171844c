// Package probe checks generated packages at run time. The test that builds
// this module adds worlds_test.go, which calls check for each of them.
package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/m/probe/trace"
	"github.com/chitin-ecs/chitin/ecs"
)

// part exercises one of a world's messages or records, whose Go type it knows.
type part struct {
	name      string
	send      func(*ecs.World, ecs.Entity) bool
	roundTrip func(*testing.T, *ecs.World)
}

func message[M any](name string) part {
	return part{name: name, send: func(w *ecs.World, to ecs.Entity) bool { return ecs.Send(w, to, new(M)) }}
}

// check compares a world with the description that codegen/schema gave of it.
func check(t *testing.T, dir string, schema *ecs.Schema, parts ...part) {
	t.Run(dir, func(t *testing.T) {
		w := ecs.NewWorld(schema)
		want, err := os.ReadFile(filepath.Join("..", dir, "world.txt"))
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(t, w, parts); got != string(want) {
			source, _ := os.ReadFile(filepath.Join("..", dir, "schema.yaml"))
			t.Errorf("the runtime has\n%s\nthe schema has\n%s\nfor\n%s", got, want, source)
		}
		roundTripComponents(t, w)
		compareWithYAML(t, dir, schema)
		for _, p := range parts {
			if p.roundTrip != nil {
				p.roundTrip(t, w)
			}
		}
	})
}

func describe(t *testing.T, w *ecs.World, parts []part) string {
	var out strings.Builder
	raw, components := w.Raw(), w.Raw().Model().Components
	for _, enum := range raw.Model().Enums {
		fmt.Fprintln(&out, "enum", enum.Name, enum.Flags, enum.Values)
	}
	for _, c := range components {
		fmt.Fprintln(&out, "component", c.Name, c.Resource, c.Replicate.Value, c.Replicate.OK)
		for _, f := range c.Fields {
			fmt.Fprintln(&out, " ", f.Name, f.Parameter, f.Type.Words(), f.Type.Min, f.Type.Max, f.Type.Step, f.Replicate, f.Interpolate, f.Predicted, f.Rate)
		}
	}
	entity := func(e ecs.Entity) {
		for _, c := range components {
			if words := make([]uint64, c.Words); raw.Pack(e, c.ID, words) {
				fmt.Fprintln(&out, " ", c.Name, words)
			}
		}
		for _, p := range parts {
			if p.send != nil && p.send(w, e) {
				fmt.Fprintln(&out, "  on", p.name, trace.Take())
			}
		}
	}
	for _, kind := range raw.Model().Kinds {
		e, err := w.Spawn(ecs.Kind(kind.ID))
		open := ""
		if err != nil {
			_, open, _ = strings.Cut(err.Error(), "open parameter ")
			if e, err = raw.Place(ecs.None, ecs.Kind(kind.ID), kind.Components); err != nil {
				t.Fatal(err)
			}
		}
		fmt.Fprintf(&out, "kind %s, open: %s\n", kind.Name, open)
		entity(e)
	}
	fmt.Fprintln(&out, "resources")
	entity(w.Resources())
	return out.String()
}
