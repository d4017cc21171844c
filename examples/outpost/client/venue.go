package client

import (
	"fmt"

	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/hud"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/render/scene"
)

// venue is a map that is ready to draw. Baking its light takes a while, so the last one is kept.
type venue struct {
	*maps.Map
	stage *scene.Stage
	chart *hud.Chart
}

// findVenue takes a map from the local server if there is one, and otherwise from the player's files.
func (a *app) findVenue(local *host.Server, name string) *task[*venue] {
	kept, spec := a.venue, a.Map
	return begin(func() (*venue, error) {
		m, err := findMap(local, spec, name)
		if err != nil {
			return nil, err
		}
		if kept != nil && (kept.Map == m || kept.File == "" && m.File == "") {
			return kept, nil
		}
		textures, done := m.Textures()
		defer done()
		return &venue{m, scene.NewStage(m.Level, textures), hud.NewChart(m.Level)}, nil
	})
}

// nameInMatch returns as much of a map's name as a match tells its clients.
func nameInMatch(m *maps.Map) string {
	var match game.Match
	match.Map.Set(m.Name)
	return match.Map.String()
}

func findMap(local *host.Server, spec, name string) (*maps.Map, error) {
	if local != nil {
		if m, ok := local.FindMap(name); ok {
			return m, nil
		}
	}
	specs := []string{maps.Builtin}
	if spec != "" {
		specs = []string{spec, spec + ":" + name, maps.Builtin}
	}
	for i := 0; i < len(specs); i++ {
		m, err := maps.Load(specs[i])
		if err == nil && nameInMatch(m) == name {
			return m, nil
		} else if err == nil && i == 0 && m.File != "" {
			specs[1] = m.File + ":" + name // the spec names another map of the same file
		}
	}
	return nil, fmt.Errorf("the match is on the map %q: start Outpost with --map and the file or folder that has it", name)
}
