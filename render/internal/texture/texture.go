// Package texture finds how a level's materials look: from pictures and Quake 3
// shader scripts in a file system, or else from generated patterns.
package texture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/look"
	"github.com/chitin-ecs/chitin/render/internal/pattern"
	"github.com/chitin-ecs/chitin/render/internal/yield"
)

// Past one of these limits, a material gets a stand-in.
const (
	maxFile    = 65 << 20  // bytes of a picture
	maxScripts = 16 << 20  // bytes of all scripts
	maxPixels  = 128 << 20 // of all pictures
)

var white = mgl32.Vec4{1, 1, 1, 1}

type loader struct {
	files    fs.FS
	scripts  map[string]*script
	pictures map[string]*image.NRGBA // by texture; nil if there is none
	pixels   int
	warnings []string
}

// Materials returns the look of each of a level's materials, the names of the
// textures that it had to stand in for, and a line for each file or part of a
// shader that it could not use. The files may be nil.
func Materials(l *level.Level, files fs.FS) (materials []draw.Material, missing, warnings []string) {
	used := usedMaterials(l)
	r := loader{files: files, scripts: map[string]*script{}, pictures: map[string]*image.NRGBA{}}
	r.readScripts()
	r.readPictures(l.Materials(), used)
	r.checkShaders(l.Materials(), used)

	materials = make([]draw.Material, len(used))
	patterns := make([]string, len(used))
	for i, m := range l.Materials() {
		if !used[i] {
			continue
		}
		materials[i] = r.material(m)
		switch patterns[i] = cmp.Or(m.Texture, "plain"); {
		case materials[i].Albedo != nil:
			patterns[i] = ""
		case !pattern.Known(patterns[i]):
			patterns[i] = standIn(&materials[i], stem(m.Texture))
			missing = append(missing, m.Texture)
		}
	}
	names := slices.Compact(slices.Sorted(slices.Values(patterns)))
	yield.Each(len(names), func(n int) {
		if names[n] == "" {
			return
		}
		albedo, relief := pattern.Wall(names[n])
		for i, name := range patterns {
			if name == names[n] {
				materials[i].Albedo, materials[i].Relief = albedo, relief
			}
		}
	})
	slices.Sort(missing)
	return materials, slices.Compact(missing), r.warnings
}

func usedMaterials(l *level.Level) []bool {
	used := make([]bool, len(l.Materials()))
	for _, s := range l.Surfaces() {
		used[s.Material] = true
	}
	for _, m := range l.Movers() {
		for _, s := range m.Surfaces {
			used[s.Material] = true
		}
	}
	return used
}

func (r *loader) readScripts() {
	if r.files == nil {
		return
	}
	names, _ := yamldoc.Glob(r.files, "scripts/*.shader") // the pattern is sound
	left := maxScripts
	for _, name := range names {
		text, err := look.ReadAtMost(r.files, name, left)
		if len(text) > left {
			err = fmt.Errorf("it takes the shader scripts past the limit of %d MiB", maxScripts>>20)
		}
		if err != nil {
			r.warn(unusable(name, err))
			continue
		}
		left -= len(text)
		defined := map[string]*script{}
		parseScripts(defined, string(text))
		for shader, s := range defined {
			s.file = name
			r.scripts[shader] = cmp.Or(r.scripts[shader], s)
		}
	}
}

// candidates returns the pictures that could show a material, best first.
func (r *loader) candidates(m level.Material) []string {
	if s := r.scripts[stem(m.Texture)]; s != nil {
		return []string{s.skyBox + "_up", s.main().image, s.preview, m.Texture}
	}
	return []string{m.Texture}
}

func (r *loader) readPictures(materials []level.Material, used []bool) {
	// A few at a time, so that the limit on pixels takes the same ones each time.
	const batch = 8
	var wanted []level.Material
	for i, m := range materials {
		if _, seen := r.pictures[m.Texture]; used[i] && !seen && !pattern.Known(m.Texture) {
			wanted, r.pictures[m.Texture] = append(wanted, m), nil
		}
	}
	for some := range slices.Chunk(wanted, batch) {
		if r.pixels > maxPixels {
			r.warn(fmt.Sprintf("the pictures pass the limit of %d pixels, so the rest are not read", maxPixels))
			return
		}
		var found [batch]*image.NRGBA
		var problems [batch][]string
		yield.Each(len(some), func(i int) { found[i], problems[i] = r.find(r.candidates(some[i])) })
		for i, m := range some {
			r.warn(problems[i]...)
			if r.pictures[m.Texture] = found[i]; found[i] != nil {
				r.pixels += len(found[i].Pix) / 4
			}
		}
	}
}

// find returns the first picture that can be read, and why any before it cannot.
func (r *loader) find(names []string) (picture *image.NRGBA, problems []string) {
	if r.files == nil {
		return nil, nil
	}
	for _, name := range pictureFiles(names) {
		picture, err := r.readPicture(name)
		if err == nil {
			return picture, problems
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrInvalid) {
			problems = append(problems, unusable(name, err))
		}
	}
	return nil, problems
}

// pictureFiles returns the files that may hold some pictures, best first.
func pictureFiles(pictures []string) (names []string) {
	for _, picture := range pictures {
		bare := strings.TrimSuffix(picture, path.Ext(picture))
		names = append(names, bare+".tga", bare+".jpg", bare+".png", bare+".jpeg")
	}
	return names
}

func (r *loader) readPicture(name string) (*image.NRGBA, error) {
	data, err := look.ReadAtMost(r.files, name, maxFile)
	if err != nil {
		return nil, err
	}
	if len(data) > maxFile {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxFile>>20)
	}
	return Decode(data)
}

// material leaves Albedo nil if there is no picture.
func (r *loader) material(m level.Material) draw.Material {
	made := draw.Material{Albedo: r.pictures[m.Texture], Color: m.Color.Vec4(1), Glow: m.Glow}
	if made.Albedo != nil {
		made.Color = white
	}
	switch s := r.scripts[stem(m.Texture)]; {
	case m.Sky || s != nil && s.sky:
		if made.Blend = draw.Sky; made.Albedo != nil {
			made.Color = made.Average().Mul(0.8).Vec4(1)
		}
	case s == nil && m.Translucent:
		made.Blend, made.Color[3] = draw.Cover, 0.35
	case s == nil:
	case len(s.stages) == 0 || s.fog:
		made.Blend = draw.Hidden
	default:
		made.Blend, made.TwoSided, made.Scroll, made.Unlit = s.stages[0].blend, s.double, s.main().scroll, !s.lit()
		if made.Blend == draw.Multiply && s.stages[0].image == lightmapImage {
			made.Blend, made.Color[3] = draw.Cover, 0.5
		}
		if made.Blend == draw.Solid && slices.ContainsFunc(s.stages, func(st stage) bool { return st.blend == draw.Add && !st.mirrors }) {
			made.Glow = 0.25
		}
	}
	return made
}
