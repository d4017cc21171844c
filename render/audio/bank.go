package audio

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Bank is a set of named sounds.
type Bank struct {
	sounds map[string]*Sound
}

// ReadBank makes the sounds that a YAML file declares, in the format that
// docs/audio.md gives. WAV files are found from the YAML file's folder. The
// error lists every problem, each as "name:LINE:COL: message".
func ReadBank(fsys fs.FS, name string) (*Bank, error) {
	r := bankReader{fsys: fsys, name: name}
	data, err := readUpTo(fsys, name, yamldoc.MaxBytes+1)
	if err != nil {
		r.Errorf(yamldoc.Pos{File: name}, "%v", err)
		return nil, r.Err()
	}
	return r.read(r.Parse(name, data))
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
