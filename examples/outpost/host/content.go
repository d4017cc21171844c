package host

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/render/scene"
)

// bundle returns what a client needs for a map: of its packs, only the files that it uses. It is slow, and any goroutine may call it.
func (g *served) bundle(m *maps.Map) (*content.Bundle, error) {
	var shared sharedFiles
	level := map[string][]byte{}
	m.Share(level)
	for _, files := range []map[string][]byte{level, g.art.files} {
		for name, data := range files {
			shared.put(name, data)
		}
	}
	if shared.bytes > content.DefaultMaxBytes {
		return nil, fmt.Errorf("map %q: with the art it has more than the %d MiB that a client takes", m.Name, content.DefaultMaxBytes>>20)
	}
	textures, done := m.Textures()
	defer done()
	var leftOut []error
	for _, name := range scene.StageFiles(m.Level, textures) {
		if err := shared.addTexture(textures, name, m.HasLooseTextures()); err != nil {
			leftOut = append(leftOut, err)
		}
	}
	if len(leftOut) > 0 {
		g.log.Warn("some textures are not sent to clients", "map", m.Name, "count", len(leftOut), "first", leftOut[0])
	}
	b, err := content.NewBundle(shared.files)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", m.Name, err)
	}
	return b, nil
}

// nameContent has clients fetch the round's map, and has demos record which that was.
func (r *round) nameContent() error {
	hash := r.arena.bundle.Hash()
	ecs.Resource[game.Match](r.world).Content.Set(hash[:])
	return content.Name(r.world, r.arena.bundle)
}
