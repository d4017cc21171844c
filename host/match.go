package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/internal/plain"
)

// Match is one world of a room, as [Game.NewWorld] is asked for it.
type Match struct {
	Room string
	// Map is as the rotation names it, or empty if the game has none.
	Map  string
	Seed uint64
	// Options are for [ecs.NewWorld]: the seed, and any tuned values.
	Options []ecs.Option
	// SavedNote is nil for a new match. Otherwise the world will be loaded, and this is the note that was kept with it.
	SavedNote []byte

	// NewWorld may set the rest.

	// Title is the map's name for players. The default is Map without any folder or extension.
	Title string
	// Note returns what a save, a journal or the store keeps beside the world. The default is JSON with the keys map and
	// seed, from which the host fills in Map and Seed again. Keep those two, or work them out from SavedNote.
	Note func() []byte

	load  func(*ecs.World) error // nil for a new match, and once it has run
	world *ecs.World
}

// defaultNote is the least that a note holds.
type defaultNote struct {
	Map  string `json:"map"`
	Seed uint64 `json:"seed"`
}

// Load loads the saved or stored world, if there is one. The host does so after NewWorld, unless that has.
func (m *Match) Load(w *ecs.World) error {
	load := m.load
	m.load = nil
	if load == nil {
		return nil
	}
	return load(w)
}

func (m *Match) note() []byte {
	if m.Note != nil {
		return m.Note()
	}
	data, _ := json.Marshal(defaultNote{m.Map, m.Seed}) // it has only text and numbers
	return data
}

func (r *Room) newMatch(name string) *Match {
	return r.withOptions(&Match{Room: r.name, Map: name, Seed: r.rotation.seed + r.rotation.matches})
}

func (r *Room) withOptions(m *Match) *Match {
	m.Options = []ecs.Option{ecs.Seed(m.Seed)}
	if tuner := r.server.tuner; tuner != nil {
		m.Options = append(m.Options, ecs.Prepare(tuner.Apply))
	}
	return m
}

func (r *Room) resume(note []byte, from string, load func(*ecs.World) error) (*Match, error) {
	known := defaultNote{Map: r.upcomingMap(), Seed: r.rotation.seed}
	_ = json.Unmarshal(note, &known) // a game's own note need not be JSON
	m := r.withOptions(&Match{Room: r.name, Map: known.Map, Seed: known.Seed, SavedNote: append([]byte{}, note...), load: load})
	m, err := m.made(r.server.game)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", from, err)
	}
	return m, nil
}

// made gives the match its world. It is slow, and any goroutine may call it.
func (m *Match) made(game Game) (*Match, error) {
	return m, protect(func() (err error) {
		m.world, err = game.NewWorld(m)
		switch {
		case err != nil:
			return err
		case m.world == nil || m.world.Raw().Schema() != game.Schema:
			return errors.New("host: NewWorld must return a world of the game's schema")
		}
		m.Title = plain.Line(cmp.Or(m.Title, titleOf(m.Map)), maxNameBytes)
		return m.Load(m.world)
	})
}

// titleOf leaves out what tells of the server's files.
func titleOf(name string) string {
	if name == "" {
		return ""
	}
	name = filepath.Base(name)
	if _, inner, ok := strings.Cut(name, ":"); ok { // a map in a pack
		return inner
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}
