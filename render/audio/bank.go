package audio

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/yield"
)

// Bank is a set of named sounds.
type Bank struct {
	sounds map[string]*Sound
}

// ReadBank makes the sounds that YAML files declare, in the format that
// docs/audio.md gives. pattern is one file's name or, as for [fs.Glob], several
// that are not hidden. A WAV file is found from the folder of the file that names
// it. The error lists every problem, each as "name:LINE:COL: message".
func ReadBank(fsys fs.FS, pattern string) (*Bank, error) {
	names, _ := yamldoc.Glob(fsys, pattern)
	if len(names) == 0 {
		names = []string{pattern} // opening it tells what is wrong
	}
	r := bankReader{fsys: fsys, plans: map[string]plan{}}
	for _, name := range names {
		if r.readFile(name); r.overworked() {
			break
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	bank := &Bank{sounds: map[string]*Sound{}}
	var pacer yield.Pacer
	for name, p := range r.plans {
		pacer.Yield()
		sound := p.recording
		if sound == nil {
			sound = p.recipe.synthesise(name)
		}
		sound.reach, sound.vary = p.reach, p.vary
		bank.sounds[name] = sound
	}
	return bank, nil
}

// Sound returns the sound with that name. If there is none it returns nil,
// which plays as nothing.
func (b *Bank) Sound(name string) *Sound { return b.sounds[name] }

// Names returns the names of the sounds, sorted.
func (b *Bank) Names() []string { return slices.Sorted(maps.Keys(b.sounds)) }

// readUpTo leaves the path out of its error.
func readUpTo(fsys fs.FS, name string, limit int64) (data []byte, err error) {
	file, err := fsys.Open(name)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, limit))
		_ = file.Close()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathErr.Err
	}
	return data, err
}
