package texture

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// script is as much of a Quake 3 shader as one textured pass can show.
type script struct {
	file             string
	stages           []stage
	preview, skyBox  string // the editor's picture, and the stem of a sky's six
	sky, fog, double bool
	deforms          bool
}

type stage struct {
	image      string
	blend      draw.Blend
	scroll     mgl32.Vec2
	mirrors    bool // it is a fake reflection
	fromVertex bool // it takes the vertices' light
	animated   bool // in some way other than scrolling
}

const lightmapImage = "$lightmap"

// stem is how names are compared: without case or extension.
func stem(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}

// parseScripts adds the shaders of a file to scripts, where they are new. It skips what it does not know.
func parseScripts(scripts map[string]*script, text string) {
	var name string
	var current *script
	depth := 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line, _, _ = strings.Cut(line, "//")
		for line != "" {
			statement, brace := line, byte(0)
			if at := strings.IndexAny(line, "{}"); at >= 0 {
				statement, brace, line = line[:at], line[at], line[at+1:]
			} else {
				line = ""
			}
			switch words := strings.Fields(strings.ToLower(statement)); {
			case len(words) == 0:
			case depth == 0:
				name = stem(words[0])
			case depth == 1:
				current.read(append(words, ""))
			default:
				current.stages[len(current.stages)-1].read(append(words, "", "", ""))
			}
			switch {
			case brace == '}':
				depth = max(depth-1, 0)
			case brace == '{' && depth == 0:
				if current, depth = (&script{}), 1; scripts[name] == nil {
					scripts[name] = current
				}
			case brace == '{':
				current.stages, depth = append(current.stages, stage{}), 2
			}
		}
	}
}

func (s *script) read(words []string) {
	switch words[0] {
	case "qer_editorimage":
		s.preview = words[1]
	case "skyparms":
		s.sky, s.skyBox = true, words[1]
	case "fogparms":
		s.fog = true
	case "deformvertexes":
		s.deforms = true
	case "cull":
		s.double = words[1] != "front"
	}
}

func pair(words []string) (v mgl32.Vec2) {
	for i := range v {
		if x, err := strconv.ParseFloat(words[i], 32); err == nil && x > -1e3 && x < 1e3 {
			v[i] = float32(x)
		}
	}
	return v
}

func (s *stage) read(words []string) {
	switch words[0] {
	case "map", "clampmap", "diffusemap":
		s.image = words[1]
	case "animmap":
		s.image = words[2]
		s.animated = true
	case "videomap":
		s.animated = true
	case "alphafunc":
		s.blend = draw.Masked
	case "blendfunc":
		if s.blend != draw.Masked {
			s.blend = blendOf(words[1], words[2])
		}
	case "tcgen":
		s.mirrors = words[1] == "environment"
	case "rgbgen":
		s.fromVertex = strings.HasSuffix(words[1], "vertex") || words[1] == "lightingdiffuse"
		s.animated = s.animated || words[1] == "wave"
	case "tcmod":
		if words[1] == "scroll" {
			s.scroll = pair(words[2:])
		}
		s.animated = s.animated || slices.Contains([]string{"rotate", "turb", "stretch"}, words[1])
	}
}

func blendOf(source, destination string) draw.Blend {
	switch {
	case source == "gl_one" && destination == "gl_zero":
		return draw.Solid
	case source == "filter" || source == "gl_dst_color" || source == "gl_zero":
		return draw.Multiply
	case source == "add" || destination == "gl_one" || destination == "gl_one_minus_src_color":
		return draw.Add
	}
	return draw.Cover
}

// main returns the stage whose picture says most about the surface: the first,
// unless that is a reflection or something that moves behind another.
func (s *script) main() (best stage) {
	for _, st := range s.stages {
		switch {
		case st.image == "" || st.image[0] == '$':
		case best.image == "", best.mirrors && !st.mirrors:
			best = st
		case !st.mirrors && s.stages[0].blend == draw.Solid && (st.blend == draw.Cover || st.blend == draw.Masked) && best.scroll != (mgl32.Vec2{}):
			best = st
		}
	}
	return best
}

func (s *script) lit() bool {
	return slices.ContainsFunc(s.stages, func(st stage) bool { return st.image == lightmapImage || st.fromVertex })
}
