package texture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/level"
)

// maxNamed bounds the shaders that one warning names.
const maxNamed = 5

func (r *loader) warn(lines ...string) {
	for _, line := range lines {
		if !slices.Contains(r.warnings, line) {
			r.warnings = append(r.warnings, line)
		}
	}
}

func unusable(file string, err error) string {
	return fmt.Sprintf("%s is left out: %s", yamldoc.Quote(file), yamldoc.Printable(err.Error()))
}

// checkShaders names those in use that ask for more than is drawn.
func (r *loader) checkShaders(materials []level.Material, used []bool) {
	var names []string
	for i, m := range materials {
		if s := r.scripts[stem(m.Texture)]; used[i] && s != nil && s.simplified() {
			names = append(names, yamldoc.Quote(m.Texture))
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if more := len(names) - maxNamed; more > 0 {
		names = append(names[:maxNamed], fmt.Sprintf("and %d more", more))
	}
	if len(names) > 0 {
		r.warn("shaders are drawn without their further stages, animation, deformation, fog or sky: " + strings.Join(names, ", "))
	}
}

// simplified reports whether one picture that scrolls shows less than the shader asks for.
func (s *script) simplified() bool {
	pictures := 0
	for _, st := range s.stages {
		if st.animated {
			return true
		}
		if st.image != "" && st.image[0] != '$' {
			pictures++
		}
	}
	return pictures > 1 || s.deforms || s.fog || s.sky
}
