package texture

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/chitin-ecs/chitin/level"
)

func TestFilesNamesOnlyWhatALevelUses(t *testing.T) {
	l, err := level.Parse("map.yaml", []byte(`
materials: {wall: {texture: textures/wall}, glass: {texture: textures/glass}, spare: {texture: textures/spare}}
boxes: [{min: [0, 0, 0], max: [9, 9, 9], material: wall}, {min: [20, 0, 0], max: [29, 9, 9], material: glass}]`))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"textures/wall.jpg": {}, "textures/wall.png": {}, "textures/spare.tga": {}, "textures/pane.tga": {}, "textures/other.tga": {},
		"scripts/a.shader": {Data: []byte("textures/spare { { map textures/spare } }")},
		"scripts/b.shader": {Data: []byte("textures/glass { { map textures/pane.jpg } }")},
		"scripts/c.shader": {Data: []byte("textures/glass { { map textures/other } }")},
	}
	want := []string{"scripts/b.shader", "textures/pane.tga", "textures/wall.jpg"}
	if got := Files(l, files); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
