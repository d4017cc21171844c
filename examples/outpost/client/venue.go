package client

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/hud"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/render/scene"
)

// mapID is what a match says of its map. A demo from the first release has only the name.
type mapID struct {
	name         string
	hash, bundle content.Hash
}

func idOf(match *game.Match) (id mapID) {
	id.name = match.Map.String()
	copy(id.hash[:], match.MapHash.Bytes())
	copy(id.bundle[:], match.Content.Bytes())
	return id
}

// isIn compares without allocating, as each frame does.
func (id mapID) isIn(match *game.Match) bool {
	var hash, bundle content.Hash
	copy(hash[:], match.MapHash.Bytes())
	copy(bundle[:], match.Content.Bytes())
	return id.name == string(match.Map.Bytes()) && id.hash == hash && id.bundle == bundle
}

func (id mapID) fits(m *maps.Map) bool {
	if id.hash != (content.Hash{}) {
		return id.hash == m.Hash
	}
	var match game.Match // which holds only so much of a name
	match.Map.Set(m.Name)
	return match.Map.String() == id.name
}

// venue is a map that is ready to draw. Baking its light takes a while, so the last one is kept.
type venue struct {
	*maps.Map
	id    mapID
	sent  bool // by a server, so it has that one's textures and art
	stage *scene.Stage
	chart *hud.Chart

	art      *assets.Art // the server's, or nil
	artError error
}

// findVenue takes a map from the local server, from a remote one's files, from the cache or from the player's own.
func (a *app) findVenue(local session.Host, files *content.Files, id mapID) *task[*venue] {
	kept, options := a.venue, a.Options
	return begin(func() (*venue, error) {
		if kept != nil && kept.id == id && id.hash != (content.Hash{}) && (kept.sent || files == nil) {
			return kept, nil
		}
		if files == nil && local == nil && id.bundle != (content.Hash{}) {
			files = options.findInCache(id.bundle)
		}
		v := &venue{id: id, sent: files != nil}
		var err error
		if files != nil {
			err = v.read(files, options.Art == "")
		} else {
			v.Map, err = findMap(local, options.Map, id)
		}
		if err != nil {
			return nil, err
		}
		textures, done := v.Textures()
		defer done()
		v.stage = scene.NewStage(v.Level, textures)
		v.chart = hud.NewChart(v.Level)
		return v, nil
	})
}

// read takes the map from what a server has sent, and perhaps its art.
func (v *venue) read(files fs.FS, withArt bool) (err error) {
	v.Map, err = maps.FromShared(files, v.id.name)
	if err == nil && !v.id.fits(v.Map) {
		err = errors.New("it is not the one that the match is on")
	}
	if err != nil {
		return fmt.Errorf("the server's map %q: %w", v.id.name, err)
	}
	if _, err := fs.Stat(files, host.SharedArt); err == nil && withArt {
		folder, _ := fs.Sub(files, host.SharedArt) // it fails only for a bad name
		v.artError = host.CheckArt(folder)
		if v.artError == nil {
			v.art, v.artError = assets.Read(folder)
		}
	}
	return nil
}

func findMap(local session.Host, spec string, id mapID) (*maps.Map, error) {
	if local != nil {
		if m, ok := local.FindMap(id.hash); ok {
			return m, nil
		}
	}
	other := ""
	for _, load := range []func() (*maps.Map, error){
		func() (*maps.Map, error) { return maps.Load(spec) },
		func() (*maps.Map, error) { return maps.LoadNamed(spec, id.name) },
		func() (*maps.Map, error) { return maps.Load(maps.Builtin) },
	} {
		m, err := load()
		if err == nil && id.fits(m) {
			return m, nil
		}
		if err == nil && m.Name == id.name {
			other = ", and yours of that name is another"
		}
	}
	return nil, fmt.Errorf("the match is on the map %q%s: start Outpost with --map and the file or folder that has it", id.name, other)
}
