package host

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/render/scene"
)

// SharedArt is the folder of a match's content that holds [Config.Art], if the server has any.
const SharedArt = "art"

// readArt reads the files that package assets would.
func (s *Server) readArt() error {
	s.art = map[string][]byte{}
	if s.config.Art == "" {
		return nil
	}
	folder := os.DirFS(s.config.Art)
	names, _ := fs.Glob(folder, "*/*.yaml") // the pattern is sound
	for _, name := range append(names, "looks.yaml") {
		switch dir, base := path.Split(name); dir {
		case "", "models/", "effects/", "sounds/":
			if strings.HasPrefix(base, ".") {
				continue
			}
			data, err := fs.ReadFile(folder, name)
			if err != nil {
				return fmt.Errorf("the art in %s: %w", s.config.Art, err)
			}
			s.art[path.Join(SharedArt, name)] = data
		}
	}
	return nil
}

// bundle returns what a client needs for a map: of its packs, only the files that it uses. It is slow, and any goroutine may call it.
func (s *Server) bundle(m *maps.Map) (*content.Bundle, error) {
	files := map[string][]byte{}
	m.Share(files)
	for name, data := range s.art {
		files[name] = data
	}
	textures, done := m.Textures()
	defer done()
	for _, name := range scene.StageFiles(m.Level, textures) {
		data, err := fs.ReadFile(textures, name)
		if err != nil {
			s.log.Warn("a texture cannot be sent to clients", "map", m.Name, "err", err)
			continue
		}
		files[path.Join(maps.SharedTextures, name)] = data
	}
	b, err := content.NewBundle(files)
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
