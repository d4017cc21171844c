package host

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// arena is a map with its navigation. It is slow to make, and rounds share it.
type arena struct {
	*maps.Map
	spec   string // for maps.Load
	atlas  *bots.Atlas
	bundle *content.Bundle // nil unless a [Server] plays it
}

func loadArena(spec string) (*arena, error) {
	m, err := maps.Load(spec)
	if err != nil {
		return nil, err
	}
	atlas, err := bots.Survey(m)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", spec, err)
	}
	return &arena{Map: m, spec: cmp.Or(spec, maps.Builtin), atlas: atlas}, nil
}

func (a *arena) hash() string { return content.Hash(a.Hash).String() }

// absoluteSpec names the map from any working folder.
func (a *arena) absoluteSpec() string {
	file, err := filepath.Abs(a.File)
	if a.File == "" || err != nil {
		return a.spec
	}
	return file + strings.TrimPrefix(a.spec, a.File)
}
