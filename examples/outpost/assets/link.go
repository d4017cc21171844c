package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"time"

	"go.yaml.in/yaml/v4"
)

const (
	looksFile     = "looks.yaml"
	maxLooksBytes = 256 << 10

	defaultStride   = 100
	defaultRecovery = 300 * time.Millisecond
	maxLength       = 10_000 // of a stride, or a light's radius
)

// name is a model, effect or sound as looks.yaml names it.
type name struct {
	text      string
	line, col int
}

func (n *name) UnmarshalYAML(node *yaml.Node) error {
	n.line, n.col = node.Line, node.Column
	return node.Decode(&n.text)
}

type cueEntry struct{ Effect, Sound name }

type lookEntry struct {
	Model, View name
	Stride      float32
	Recover     time.Duration
	Light       Light

	Fire, Tracer, Impact, Step, Hurt, Die, Spawn, Finish, Idle, Active, Building, Wreck cueEntry
}

type looksTable struct {
	Kinds map[string]lookEntry
	Cues  map[string]cueEntry
}

// linker looks up what a table names, and collects its mistakes.
type linker struct {
	art      *Art
	mistakes []error
	missing  map[name]bool // an entry that others merge is reported once
}

// readLooks reads no more than it takes to see that the file is too large.
func readLooks(folder fs.FS) ([]byte, error) {
	file, err := folder.Open(looksFile)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, maxLooksBytes+1))
	return text, errors.Join(err, file.Close())
}

// link fills in the looks and cues from the text of looks.yaml.
func (a *Art) link(text []byte) error {
	if len(text) > maxLooksBytes {
		return fmt.Errorf("%s: the file is larger than the limit of %d KiB", looksFile, maxLooksBytes>>10)
	}
	var table looksTable
	if err := yaml.Load(text, &table, yaml.WithKnownFields()); err != nil {
		return explain(text, err)
	}
	l := linker{art: a, missing: map[name]bool{}}
	a.looks, a.cues = map[string]*Look{}, map[string]Cue{}
	for _, kind := range slices.Sorted(maps.Keys(table.Kinds)) {
		a.looks[kind] = l.look(kind, table.Kinds[kind])
	}
	for _, cue := range slices.Sorted(maps.Keys(table.Cues)) {
		a.cues[cue] = l.cue(table.Cues[cue])
	}
	return errors.Join(l.mistakes...)
}

func (l *linker) look(kind string, e lookEntry) *Look {
	check := func(key string, most float32, values ...float32) {
		if slices.ContainsFunc(values, func(v float32) bool { return !(v >= 0 && v <= most) }) {
			l.mistakes = append(l.mistakes, fmt.Errorf("%s: the %s of %q must be from 0 to %v", looksFile, key, kind, most))
		}
	}
	check("stride", maxLength, e.Stride)
	check("light's radius", maxLength, e.Light.Radius)
	check("light's color", 1, e.Light.Color[:]...)
	check("seconds to recover", 60, float32(e.Recover.Seconds()))
	return &Look{
		Model: find(l, "model", e.Model, l.art.Models.Get), View: find(l, "model", e.View, l.art.Models.Get),
		Stride: cmp.Or(e.Stride, defaultStride), Light: e.Light,
		recovery: float32(cmp.Or(e.Recover, defaultRecovery).Seconds()),

		Fire: l.cue(e.Fire), Tracer: l.cue(e.Tracer), Impact: l.cue(e.Impact), Step: l.cue(e.Step),
		Hurt: l.cue(e.Hurt), Die: l.cue(e.Die), Spawn: l.cue(e.Spawn), Finish: l.cue(e.Finish),
		Idle: l.cue(e.Idle), Active: l.cue(e.Active), Building: l.cue(e.Building), Wreck: l.cue(e.Wreck),
	}
}

func (l *linker) cue(e cueEntry) Cue {
	return Cue{find(l, "effect", e.Effect, l.art.Effects.Get), find(l, "sound", e.Sound, l.art.Sounds.Sound)}
}

func find[T any](l *linker, what string, n name, get func(string) *T) *T {
	found := get(n.text)
	if found == nil && n.text != "" && !l.missing[n] {
		l.missing[n] = true
		l.mistakes = append(l.mistakes, fmt.Errorf("%s:%d:%d: no file in %ss/ has the %s %q", looksFile, n.line, n.col, what, what, n.text))
	}
	return found
}
