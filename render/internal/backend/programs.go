//go:build cgo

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

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/chitin-ecs/chitin/render/internal/draw"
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
	id                   uint32
	color, extra         int32
	place, sides, toward int32
}

// programs builds each permutation when it is first used.
type programs struct {
	built            map[permutation]*program
	cache, driver    string  // cache is a folder, or empty
	formats          []int32 // of binaries that the driver takes
	compiled, loaded int
	err              error // the first failure
}

func newPrograms(cache, driver string) programs {
	p := programs{built: map[permutation]*program{}, driver: driver}
	if cache != "" && supports("GL_ARB_get_program_binary") {
		if p.formats = make([]int32, integer(gl.NUM_PROGRAM_BINARY_FORMATS)); len(p.formats) > 0 {
			gl.GetIntegerv(gl.PROGRAM_BINARY_FORMATS, &p.formats[0])
			p.cache = cache
		}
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
	text := fmt.Sprintf("#define MAX_LIGHTS %d\n#define MAX_GLOW %d.0\n", draw.MaxLights, draw.MaxGlow)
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
	} else if err := p.compile(id, source); err != nil {
		if p.err == nil {
			p.err = fmt.Errorf("the %s shader does not build: %w", key.shader, err)
		}
		return &program{id: id, color: -1, extra: -1, place: -1, sides: -1, toward: -1}
	} else if p.compiled++; p.cache != "" {
		store(id, path)
	}
	gl.UseProgram(id)
	locate := func(name string) int32 { return gl.GetUniformLocation(id, gl.Str(name+"\x00")) }
	for unit, name := range samplerNames {
		gl.Uniform1i(locate(name), int32(unit))
	}
	return &program{id: id, color: locate("color"), extra: locate("extra"), place: locate("place"), sides: locate("sides"), toward: locate("toward")}
}

func (p *programs) compile(id uint32, source string) error {
	log, logs := make([]byte, 4096), ""
	var length int32
	for stage, word := range map[uint32]string{gl.VERTEX_SHADER: "VERTEX", gl.FRAGMENT_SHADER: "FRAGMENT"} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs("#version 330 core\n#define " + word + "\n" + source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.GetShaderInfoLog(shader, int32(len(log)), &length, &log[0])
		logs += string(log[:length])
		gl.AttachShader(id, shader)
		gl.DeleteShader(shader)
	}
	if p.cache != "" {
		gl.ProgramParameteri(id, gl.PROGRAM_BINARY_RETRIEVABLE_HINT, gl.TRUE)
	}
	if gl.LinkProgram(id); programInt(id, gl.LINK_STATUS) == gl.TRUE {
		return nil
	}
	gl.GetProgramInfoLog(id, int32(len(log)), &length, &log[0])
	return fmt.Errorf("%s", strings.TrimSpace(logs+string(log[:length])))
}

func programInt(id, name uint32) (value int32) {
	gl.GetProgramiv(id, name, &value)
	return value
}

// A cached program is a checksum of the rest, the driver's format, and its binary.
const cacheHeader = 8

func (p *programs) load(id uint32, path string) bool {
	data, err := os.ReadFile(path)
	if err != nil || len(data) <= cacheHeader || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[4:]) {
		return false
	}
	format := binary.LittleEndian.Uint32(data[4:])
	if !slices.Contains(p.formats, int32(format)) {
		return false // offering it would raise an error
	}
	gl.ProgramBinary(id, format, addressOf(data[cacheHeader:]), int32(len(data)-cacheHeader))
	return programInt(id, gl.LINK_STATUS) == gl.TRUE
}

// store ignores failure, which only costs the next run a compilation.
func store(id uint32, path string) {
	size := programInt(id, gl.PROGRAM_BINARY_LENGTH)
	if size == 0 {
		return
	}
	data := make([]byte, cacheHeader+size)
	var format uint32
	gl.GetProgramBinary(id, size, nil, &format, addressOf(data[cacheHeader:]))
	binary.LittleEndian.PutUint32(data[4:], format)
	binary.LittleEndian.PutUint32(data, crc32.ChecksumIEEE(data[4:]))
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	_ = os.WriteFile(path, data, 0o644)
}
