package assets

import (
	"embed"
	"errors"
	"io/fs"

	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
)

//go:embed looks.yaml models effects sounds
var builtIn embed.FS

// Art is everything that Outpost shows and plays. It never changes, and any
// number of goroutines may use it.
type Art struct {
	Models  *model.Library
	Effects *particle.Library
	Sounds  *audio.Bank

	looks map[string]*Look
	cues  map[string]Cue
}

// Load returns the built-in art. It makes every mesh and sound, so keep the result.
func Load() (*Art, error) { return Read(builtIn) }

// Files returns the built-in art's files.
func Files() fs.FS { return builtIn }

// Read loads art from a folder that is laid out as this package's is.
func Read(folder fs.FS) (*Art, error) {
	models, modelsErr := model.ReadFS(folder, "models/*.yaml")
	effects, effectsErr := particle.ReadFS(folder, "effects/*.yaml")
	sounds, soundsErr := audio.ReadBank(folder, "sounds/*.yaml")
	table, tableErr := readLooks(folder)
	if err := errors.Join(modelsErr, effectsErr, soundsErr, tableErr); err != nil {
		return nil, err
	}
	art := &Art{Models: models, Effects: effects, Sounds: sounds}
	if err := art.link(table); err != nil {
		return nil, err
	}
	return art, nil
}

// Look returns the art of the kind with that name. A kind that has none gets an empty look.
func (a *Art) Look(kind string) *Look {
	if look := a.looks[kind]; look != nil {
		return look
	}
	return &Look{}
}

// HasLook reports whether a kind has one.
func (a *Art) HasLook(kind string) bool { return a.looks[kind] != nil }

// Cue returns the cue with that name, such as [CueBurning], or an empty one.
func (a *Art) Cue(name string) Cue { return a.cues[name] }
