package texture

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// tga is one pixel wide and three high.
func tga(kind, depth, flags byte, data ...byte) []byte {
	return append([]byte{2: kind, 12: 1, 14: 3, 16: depth, 17: flags}, data...)
}

var (
	plainTGA  = tga(tgaColor, 24, 0, 3, 2, 1, 3, 2, 1, 9, 8, 7)
	packedTGA = tga(tgaColor|tgaRuns, 32, tgaFromTop, 0, 9, 8, 7, 255, 0x81, 3, 2, 1, 255)
)

func TestDecode(t *testing.T) {
	for _, data := range [][]byte{plainTGA, packedTGA} {
		if picture, err := Decode(data); err != nil || !bytes.Equal(picture.Pix, []byte{7, 8, 9, 255, 1, 2, 3, 255, 1, 2, 3, 255}) {
			t.Errorf("got %v, %v", picture, err)
		}
		if _, err := Decode(data[:len(data)-1]); err == nil {
			t.Error("a picture that is cut short passes")
		}
	}
	for width, want := range map[int]string{8: "", MaxSide + 1: "each side may have"} {
		var file bytes.Buffer
		if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1)), nil); err != nil {
			t.Fatal(err)
		}
		if picture, err := Decode(file.Bytes()); err == nil && (want != "" || picture.Pix[3] != 255) || err != nil && (want == "" || !strings.Contains(err.Error(), want)) {
			t.Errorf("a JPEG %d wide gives %v", width, err)
		}
	}
}

const scripts = "\ufeff" + `// A comment { with a brace
textures/a/Fence
{
	cull none
	{ map textures/a/picture.jpg
	  alphaFunc GE128 }
	{ map $lightmap
	  blendFunc filter }
}
textures/a/flame {` + "\r\n" + `{
	animMap 10 textures/a/picture.tga other.tga
	blendFunc GL_ONE GL_ONE
	tcMod scroll 0 -2
}}
textures/a/lostflame { { map gone.tga
	blendFunc add } }
textures/a/wall { { map $lightmap } { map textures/a/picture.tga
	blendFunc GL_DST_COLOR GL_ZERO } }
textures/a/sky { skyParms - 512 - }
textures/a/fog { fogParms ( 1 1 1 ) 200 }`

func TestMaterials(t *testing.T) {
	files := fstest.MapFS{"scripts/a.shader": {Data: []byte(scripts)}, "textures/a/picture.tga": {Data: plainTGA}, "textures/a/broken.jpg": {Data: []byte("\xff\xd8?")}}
	cases := []struct {
		texture string
		found   bool
		want    draw.Material
	}{
		{"textures/a/picture", true, draw.Material{}},
		{"textures/a/fence", true, draw.Material{Blend: draw.Masked, TwoSided: true}},
		{"textures/a/flame", true, draw.Material{Blend: draw.Add, Unlit: true, Scroll: mgl32.Vec2{0, -2}}},
		{"textures/a/wall", true, draw.Material{}},
		{"textures/a/lostflame", false, draw.Material{Blend: draw.Hidden, Unlit: true}},
		{"textures/a/sky", false, draw.Material{Blend: draw.Sky}},
		{"textures/a/fog", false, draw.Material{Blend: draw.Hidden}},
		{"textures/a/broken", false, draw.Material{}},
		{"panels", false, draw.Material{}},
	}
	var source level.Source
	for i, c := range cases {
		source.Materials = append(source.Materials, level.Material{Texture: c.texture})
		source.Brushes = append(source.Brushes, level.BoxBrush(level.Box{Max: mgl32.Vec3{1, 1, 1}}, level.Solid, i))
	}
	l, err := level.New(source)
	if err != nil {
		t.Fatal(err)
	}
	materials, missing, warnings := Materials(l, files)
	for i, c := range cases {
		got := materials[i]
		found := got.Albedo.Rect.Dy() == 3
		if got.Albedo, got.Relief, got.Color = nil, nil, (mgl32.Vec4{}); got != c.want || found != c.found {
			t.Errorf("%s is %+v, and found is %v", c.texture, got, found)
		}
	}
	if want := []string{"textures/a/broken", "textures/a/fog", "textures/a/lostflame", "textures/a/sky"}; !slices.Equal(missing, want) {
		t.Errorf("%q are missing, want %q", missing, want)
	}
	want := []string{
		`"textures/a/broken.jpg" is left out: unexpected EOF`,
		`shaders are drawn without their further stages, animation, deformation, fog or sky: "textures/a/flame", "textures/a/fog", "textures/a/sky"`,
	}
	if !slices.Equal(warnings, want) {
		t.Errorf("the warnings are %q, want %q", warnings, want)
	}
}

func TestWarningsNameTheLimits(t *testing.T) {
	wide := slices.Clone(plainTGA)
	wide[13] = MaxSide >> 8
	r := loader{scripts: map[string]*script{}, pictures: map[string]*image.NRGBA{}, files: fstest.MapFS{
		"scripts/a.shader": {Data: make([]byte, maxScripts+1)},
		"scripts/b.shader": {Data: []byte("wall { { map wide.tga } }")},
		"wide.tga":         {Data: wide},
	}}
	r.readScripts()
	r.readPictures([]level.Material{{Texture: "wall"}, {Texture: "wide"}}, []bool{true, true})
	r.pixels = maxPixels + 1
	r.readPictures([]level.Material{{Texture: "late"}}, []bool{true})
	want := []string{
		`"scripts/a.shader" is left out: it takes the shader scripts past the limit of 16 MiB`,
		`"wide.tga" is left out: the picture is 4097 by 3 pixels; each side may have from 1 to 4096`,
		"the pictures pass the limit of 134217728 pixels, so the rest are not read",
	}
	if !slices.Equal(r.warnings, want) || r.scripts["wall"] == nil {
		t.Errorf("the warnings are %q, want %q; the scripts are %v", r.warnings, want, r.scripts)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(plainTGA)
	f.Add(packedTGA)
	f.Fuzz(func(t *testing.T, data []byte) {
		if picture, err := Decode(data); err == nil && (picture.Rect.Empty() || len(picture.Pix) != 4*picture.Rect.Dx()*picture.Rect.Dy()) {
			t.Fatalf("%v has %d bytes", picture.Rect, len(picture.Pix))
		}
	})
}

func FuzzScripts(f *testing.F) {
	f.Add(scripts)
	f.Fuzz(func(t *testing.T, text string) {
		r := loader{scripts: map[string]*script{}}
		parseScripts(r.scripts, text)
		for name := range r.scripts {
			if m := r.material(level.Material{Texture: name}); !(m.Scroll.Len() < 2e3) {
				t.Fatalf("%q scrolls at %v", name, m.Scroll)
			}
		}
	})
}
