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
func (s *Server) bundle(m *maps.Map) (*content.Bundle, error) {
	var shared sharedFiles
	level := map[string][]byte{}
	m.Share(level)
	for _, files := range []map[string][]byte{level, s.art.files} {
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
		s.log.Warn("some textures are not sent to clients", "map", m.Name, "count", len(leftOut), "first", leftOut[0])
	}
	b, err := content.NewBundle(shared.files)
	if err != nil {
		return nil, fmt.Errorf("map %q: %w", m.Name, err)
	}
	return b, nil
}

// loadServedArena is loadArena, with the map's bundle.
func (s *Server) loadServedArena(spec string) (*arena, error) {
	a, err := loadArena(spec)
	if err == nil {
		a.bundle, err = s.bundle(a.Map)
	}
	return a, err
}

// nameContent has clients fetch the round's map, and has demos record which that was.
func (r *round) nameContent() error {
	hash := r.arena.bundle.Hash()
	ecs.Resource[game.Match](r.world).Content.Set(hash[:])
	return content.Name(r.world, r.arena.bundle)
}

// preview is the bundle of the rotation's next map, which is made early so that clients can fetch it during the match.
type preview struct {
	rotation string // the variable, and the place in it, that it is for
	place    int
	done     chan struct{}
	bundle   *content.Bundle // nil if the map cannot be read, which is logged when its turn comes
}

// prefetch keeps clients fetching the map that will be played next.
func (s *Server) prefetch() {
	state := &s.rotation
	if next := state.next; next != nil { // it has been taken from the rotation, and read afresh
		if next.finished() && next.err == nil {
			s.offerNext(next.arena.bundle)
		}
		return
	}
	p := state.preview
	switch {
	case p != nil && !isClosed(p.done):
	case p == nil || p.rotation != s.settings.rotation.Get() || p.place != state.place:
		s.startPreview()
	default:
		s.offerNext(p.bundle)
	}
}

func (s *Server) startPreview() {
	p := &preview{rotation: s.settings.rotation.Get(), place: s.rotation.place, done: make(chan struct{})}
	s.rotation.preview = p
	spec := s.upcomingMap()
	if spec == s.round.arena.spec {
		close(p.done)
		return
	}
	go func() {
		defer close(p.done)
		if m, err := maps.Load(spec); err == nil {
			p.bundle, _ = s.bundle(m)
		}
	}()
}

func (s *Server) offerNext(b *content.Bundle) {
	if b != s.rotation.offered {
		s.rotation.offered = b
		content.Prefetch(s.round.world, b)
	}
}
