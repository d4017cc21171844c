//go:build cgo

package audio

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
)

func TestDummyDriverOpensAgain(t *testing.T) {
	for range 2 {
		if err := playThrough(t, "dummy"); err != nil {
			t.Fatal(err)
		}
	}
}

// SDL's disk driver saves what a sound card would be given.
func TestSamplesReachTheCard(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_DISKAUDIOFILE", path)
	if err := playThrough(t, "disk"); err != nil {
		t.Fatal(err)
	}
	data := must(os.ReadFile(path))
	samples := make([]float32, len(data)/sampleBytes)
	must(binary.Decode(data, binary.NativeEndian, samples))
	var ears [2][]float32
	for i, s := range samples {
		ears[i%2] = append(ears[i%2], s)
	}
	near(t, "left", peak(ears[0]), 0.698, 0.001)
	near(t, "right", peak(ears[1]), 0.111, 0.001)
}
