package save

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/atomicfile"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// WriteFile saves the world in a file, as [Marshal] does. It replaces the file in
// one step, so an error, a kill or a power cut leaves the previous save whole.
//
// A save holds every secret of a game, so only the user can read it (mode 0600).
// If the previous one was shared with a group and no one else, so is this.
func WriteFile(path string, w *ecs.World, note []byte) error {
	data, err := Marshal(w, note)
	if err != nil {
		return err
	}
	if err := atomicfile.WritePrivate(path, data); err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, err)
	}
	return nil
}

// ReadFile reads and checks a file from [WriteFile].
func ReadFile(path string) (*Save, error) {
	s, err := read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the save %s: %w", path, err)
	}
	return s, nil
}

func read(path string) (*Save, error) {
	data, err := stored.ReadFile(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return parse(data, func(part []byte) []byte { return part })
}
