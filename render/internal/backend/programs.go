//go:build cgo || js

package backend

import (
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/gl"
)

//go:embed shaders
var shaders embed.FS

// features is a set of the words that a shader tests with #ifdef.
type features uint32

const (
	blur features = 1 << iota
	fine
	cut
	ghost
	skinned
	textured
	decal
	sky
	multiply
	add
	depth
	creep
	blot
	shadow
	ring
	mover
)

var featureNames = strings.Fields("BLUR FINE CUT GHOST SKINNED TEXTURED DECAL SKY MULTIPLY ADD DEPTH CREEP BLOT SHADOW RING MOVER")

func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}

// Texture units, in the order of samplerNames.
const (
	albedoUnit = iota
	reliefUnit
	lightmapUnit
	directionUnit
	volumeUnit
	bonesUnit
)

var samplerNames = []string{"albedo", "relief", "lightmap", "direction", "volume", "bones"}

type permutation struct {
	shader   string
	features features
}

type program struct {
	id                   gl.Program
	color, extra         gl.Uniform
	place, sides, toward gl.Uniform
}

// programs builds each permutation when it is first used.
type programs struct {
	built            map[permutation]*program
	cache, driver    string  // cache is a folder, or empty
	formats          []int32 // of binaries that the driver takes
	compiled, loaded int
	err              error // the first failure
}

func newPrograms(cache string, driver gl.Driver) programs {
	p := programs{built: map[permutation]*program{}, driver: driver.Name + driver.Version, formats: driver.BinaryFormats}
	if len(p.formats) > 0 {
		p.cache = cache
	}
	return p
}

func (p *programs) use(shader string, f features) *program {
	key := permutation{shader, f}
	made := p.built[key]
	if made == nil {
		made = p.build(key)
		p.built[key] = made
	}
	gl.UseProgram(made.id)
	return made
}

func (key permutation) source() string {
	text := fmt.Sprintf("#define MAX_LIGHTS %d\n#define MAX_GLOW %d.0\n#define BONES_IN_ROW %d\n", draw.MaxLights, draw.MaxGlow, bonesInRow)
	for i, name := range featureNames {
		if key.features&(1<<i) != 0 {
			text += "#define " + name + "\n"
		}
	}
	for _, name := range []string{"common", key.shader} {
		file, _ := shaders.ReadFile("shaders/" + name + ".glsl") // a missing one fails to link
		text += string(file)
	}
	return text
}

func (p *programs) build(key permutation) *program {
	id, source := gl.CreateProgram(), key.source()
	path := filepath.Join(p.cache, fmt.Sprintf("%x.bin", sha256.Sum256([]byte(p.driver+source))))
	if p.cache != "" && p.load(id, path) {
		p.loaded++
	} else if err := gl.BuildProgram(id, "#define VERTEX\n"+source, "#define FRAGMENT\n"+source, p.cache != ""); err != nil {
		if p.err == nil {
			p.err = fmt.Errorf("the %s shader does not build: %w", key.shader, err)
		}
		return &program{id: id, color: gl.NoUniform, extra: gl.NoUniform, place: gl.NoUniform, sides: gl.NoUniform, toward: gl.NoUniform}
	} else if p.compiled++; p.cache != "" {
		store(id, path)
	}
	gl.UseProgram(id)
	locate := func(name string) gl.Uniform { return gl.GetUniformLocation(id, name) }
	for unit, name := range samplerNames {
		gl.Uniform1i(locate(name), int32(unit))
	}
	return &program{id: id, color: locate("color"), extra: locate("extra"), place: locate("place"), sides: locate("sides"), toward: locate("toward")}
}

// A cached program is a checksum of the rest, the driver's format, and its binary.
const cacheHeader = 8

func (p *programs) load(id gl.Program, path string) bool {
	data, err := os.ReadFile(path)
	if err != nil || len(data) <= cacheHeader || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[4:]) {
		return false
	}
	format := binary.LittleEndian.Uint32(data[4:])
	if !slices.Contains(p.formats, int32(format)) {
		return false // offering it would raise an error
	}
	return gl.ProgramBinary(id, format, data[cacheHeader:])
}

// store ignores failure, which only costs the next run a compilation.
func store(id gl.Program, path string) {
	format, compiled := gl.GetProgramBinary(id)
	if len(compiled) == 0 {
		return
	}
	data := slices.Concat(make([]byte, cacheHeader), compiled)
	binary.LittleEndian.PutUint32(data[4:], format)
	binary.LittleEndian.PutUint32(data, crc32.ChecksumIEEE(data[4:]))
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	_ = os.WriteFile(path, data, 0o644)
}
