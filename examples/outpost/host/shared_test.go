package host

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chitin-ecs/chitin/netsync/content"
)

func fileOf(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func linkTo(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

func TestAMapCannotNameTheOperatorsFiles(t *testing.T) {
	home := fstest.MapFS{
		"textures/wall.jpg": fileOf("wall"), "textures/key.jpg": linkTo("../server.key"), "textures/more": linkTo("../photos"),
		"server.key": fileOf("secret"), "photos/passport.jpg": fileOf("secret"), "scan.png": fileOf("secret"),
	}
	var shared sharedFiles
	for _, name := range []string{"textures/key.jpg", "textures/more/passport.jpg", "photos/passport.jpg", "scan.png", "textures/../scan.png"} {
		if shared.addTexture(home, name, true) == nil {
			t.Errorf("it shares %s", name)
		}
	}
	if err := shared.addTexture(home, "textures/wall.jpg", true); err != nil || len(shared.files) != 1 {
		t.Errorf("it shares %q: %v", shared.files, err)
	}
	if err := shared.addTexture(home, "scan.png", false); err != nil {
		t.Errorf("from a pack: %v", err)
	}
}

func TestNoMoreIsSharedThanAClientTakes(t *testing.T) {
	pack := fstest.MapFS{"fits.jpg": fileOf("four"), "more.jpg": fileOf("1")}
	shared := sharedFiles{bytes: content.DefaultMaxBytes - 4}
	if err := shared.addTexture(pack, "fits.jpg", false); err != nil {
		t.Error(err)
	}
	if shared.addTexture(pack, "more.jpg", false) == nil {
		t.Error("it passes the limit")
	}
}

func TestOnlyTheArtInUseIsShared(t *testing.T) {
	const wav = "RIFF....WAVE"
	art := fstest.MapFS{
		"looks.yaml": fileOf("kinds: {}"), "models/a.yaml": fileOf("models: {}"), "models/.draft.yaml": fileOf(""), "notes/a.yaml": fileOf(""),
		"sounds/a.yaml": fileOf(`sounds: {horn: {file: '..\wav\horn.wav', volume: 1}, hum: {length: 1s}}`),
		"wav/horn.wav":  fileOf(wav), "wav/unused.wav": fileOf(wav), "notes.txt": fileOf("secret"),
	}
	var shared sharedFiles
	err := shared.addArt(art)
	want := []string{"art/looks.yaml", "art/models/a.yaml", "art/sounds/a.yaml", "art/wav/horn.wav"}
	if got := slices.Sorted(maps.Keys(shared.files)); err != nil || !slices.Equal(got, want) {
		t.Errorf("it shares %q: %v", got, err)
	}

	many := fstest.MapFS{}
	for i := range maxArtFiles {
		many[fmt.Sprintf("effects/%d.yaml", i)] = fileOf("")
	}
	for want, more := range map[string]fstest.MapFS{
		"symbolic link":  {"models/b.yaml": linkTo("../notes.txt")},
		"not a WAV file": {"sounds/b.yaml": fileOf("sounds: {leak: {file: ../notes.txt}}")},
		"../key":         {"sounds/b.yaml": fileOf("sounds: {leak: {file: ../../key}}")},
		"bytes of YAML":  {"models/b.yaml": fileOf(strings.Repeat("#", maxArtYAMLBytes))},
		"YAML files":     many,
	} {
		maps.Copy(more, art)
		if err := new(sharedFiles).addArt(more); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
