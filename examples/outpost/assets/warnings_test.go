package assets

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestWarningsNameWhatIsNeverUsed(t *testing.T) {
	const cutWAV = "RIFF\x88\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\xbb\x00\x00\x80\xbb\x00\x00\x01\x00\x08\x00data\x64\x00\x00\x00abcd"
	own := must(Read(fstest.MapFS{
		"models/a.yaml":   {Data: []byte("models: {Cube: {box: 2}}")},
		"effects/a.yaml":  {Data: []byte("effects: {dot: {particles: {size: 1}}}")},
		"sounds/a.yaml":   {Data: []byte("sounds: {hiss: {file: hiss.wav}}")},
		"sounds/hiss.wav": {Data: []byte(cutWAV)},
		looksFile: {Data: []byte(`
kinds: {Egg: {die: {effect: dot}}, Eg: {model: Cube, stride: 9}, Fan: {model: Cube}}
cues: {burning: {effect: dot}, burnin: {effect: dot}}`)},
	}))
	want := []string{
		`looks.yaml: the game has no kind "Eg", and scenery uses only a model`,
		`looks.yaml: the game has no cue "burnin"`,
		`the WAV file of the sound "hiss" is cut short`,
	}
	if got := own.Warnings([]string{"Egg"}); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
