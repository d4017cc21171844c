package model

import (
	"io/fs"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/look"
	"github.com/chitin-ecs/chitin/render/internal/yield"
)

// ReadFile reads the YAML models at path, as [Parse] does.
func ReadFile(path string) (*Library, error) {
	var r reader
	return r.read(path, r.ReadFile(path))
}

// Parse reads a YAML file of models, whose format docs/models.md gives. The
// error lists every problem in the file, each as "name:LINE:COL: message".
func Parse(name string, data []byte) (*Library, error) {
	var r reader
	return r.read(name, r.Parse(name, data))
}

// ReadFS reads the YAML files that match a pattern as one, in the order of their
// names. All may use the materials of any, and the models of those before.
func ReadFS(files fs.FS, pattern string) (*Library, error) {
	var r reader
	return r.read(pattern, r.ReadAll(files, pattern)...)
}

type material struct {
	color, tip                 mgl32.Vec3
	gloss, metal, glow, mottle float32
}

var plain = material{color: mgl32.Vec3{0.6, 0.6, 0.6}, tip: mgl32.Vec3{0.6, 0.6, 0.6}, gloss: 0.4}

// part is a part as the file gives it, before it is copied.
type part struct {
	name, show string
	place      mgl32.Mat4
	solid      solidMaker // or nil
	solidPlace mgl32.Mat4
	material   *material // nil for the parent's
	copies     copier
	motions    []motion
	children   []*part
}

// placing is one of the copies that mirroring and repeating make.
type placing struct {
	place            mgl32.Mat4
	phase, walkPhase float32
}

// copier makes a part's placings. It runs only once they count toward the
// limit on parts, as a few words in a file can ask for hundreds.
type copier func() []placing

func single() []placing { return []placing{{place: mgl32.Ident4()}} }

type reader struct {
	look.Reader
	materials                 map[string]*material
	roots                     map[string]*part
	materialNames, modelNames []string
}

func (r *reader) read(name string, roots ...*yamldoc.Node) (*Library, error) {
	top := r.Sections(roots, "materials", "models")
	r.materials, r.roots = map[string]*material{}, map[string]*part{}
	for _, pair := range top["materials"] {
		r.materials[pair.Key.Text] = r.readMaterial(pair.Value)
		r.materialNames = append(r.materialNames, pair.Key.Text)
	}
	models := top["models"]
	for _, pair := range models {
		r.roots[pair.Key.Text] = r.readPart(pair.Value)
		r.modelNames = append(r.modelNames, pair.Key.Text)
	}
	if r.ErrorCount() == 0 && len(models) == 0 {
		r.Errorf(yamldoc.Pos{File: name, Line: 1, Col: 1}, `the file has no models; list them by name under "models"`)
	}
	library := &Library{byName: map[string]*Model{}}
	work := 0
	var pacer yield.Pacer
	for _, pair := range models {
		pacer.Yield()
		if r.ErrorCount() > 0 {
			break
		}
		if strings.HasPrefix(pair.Key.Text, "_") {
			continue
		}
		m, cost, err := assemble(pair.Key.Text, r.roots[pair.Key.Text])
		if err != nil {
			r.Errorf(pair.Key.Pos, "model %s %v", yamldoc.Quote(pair.Key.Text), err)
		} else if work += cost; work > MaxFileVertices {
			r.Errorf(pair.Key.Pos, "this model takes the library past the limit of %d vertices, parts and animations", MaxFileVertices)
		}
		library.models, library.byName[pair.Key.Text] = append(library.models, m), m
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return library, nil
}

func (r *reader) readMaterial(n *yamldoc.Node) *material {
	f := r.Fields(n, "color", "tip", "gloss", "metal", "glow", "mottle")
	color := r.Color(f["color"], plain.color)
	return &material{
		color: color, tip: r.Color(f["tip"], color),
		gloss: r.Number(f["gloss"], 0, 1, plain.gloss), metal: r.Number(f["metal"], 0, 1, 0),
		glow: r.Number(f["glow"], 0, 16, 0), mottle: r.Number(f["mottle"], 0, 1, 0),
	}
}

var partKeys = append(append([]string{
	"name", "material", "at", "rotate", "scale", "mirror", "repeat", "animate", "show", "use", "parts",
}, shapeNames...), shapeOptions...)

func (r *reader) readPart(n *yamldoc.Node) *part {
	f := r.Fields(n, partKeys...)
	p := &part{name: r.word(f["name"]), show: r.word(f["show"])}
	scale := mgl32.Vec3{1, 1, 1}
	r.Each(f["scale"], "[x, y, z]", 0.001, scale[:])
	p.place = compose(r.Vector(f["at"]), rotation(r.Vector(f["rotate"]), 1), scale)
	p.solid, p.solidPlace = r.readShape(f)
	p.copies = r.mirror(f["mirror"], r.repeat(f["repeat"]))
	if name, ok := r.String(f["material"]); ok {
		if p.material = r.materials[name]; p.material == nil {
			r.Unknown(f["material"].Pos, "material", name, r.materialNames)
		}
	}
	for _, item := range look.OneOrMore(f["animate"]) {
		p.motions = append(p.motions, r.readMotion(item))
	}
	if name, ok := r.String(f["use"]); ok {
		if used := r.roots[name]; used != nil {
			p.children = append(p.children, used)
		} else {
			r.Unknown(f["use"].Pos, "earlier model", name, r.modelNames)
		}
	}
	for _, item := range r.List(f["parts"]) {
		p.children = append(p.children, r.readPart(item))
	}
	return p
}

func (r *reader) word(n *yamldoc.Node) string {
	text, ok := r.String(n)
	if ok && text == "" {
		r.Expected(n, "a name")
	}
	return text
}

const maxRepeats = 64

func (r *reader) repeat(n *yamldoc.Node) copier {
	if n == nil {
		return single
	}
	f := look.Fields{"count": n}
	if !n.Is(yamldoc.Scalar) {
		f = r.Fields(n, "count", "around", "step", "turn", "scale", "phase")
		r.Require(n, "count")
	}
	count := r.Count(f["count"], 1, maxRepeats, 1)
	turn := r.Vector(f["turn"])
	if axis, given := r.OneOf(f["around"], "axis", "x", "y", "z"); given {
		turn[axis] += 360 / float32(count)
	} else if f["step"] == nil && f["turn"] == nil {
		turn[2] = 360 / float32(count)
	}
	step, growth, phase := r.Vector(f["step"]), r.Number(f["scale"], 0.5, 1.2, 1), r.Signed(f["phase"])
	return func() []placing {
		copies := make([]placing, count)
		for i := range copies {
			size := float32(math.Pow(float64(growth), float64(i)))
			copies[i] = placing{place: compose(step.Mul(float32(i)), rotation(turn, float64(i)), mgl32.Vec3{size, size, size}), phase: phase * float32(i)}
		}
		return copies
	}
}

func (r *reader) mirror(n *yamldoc.Node, original copier) copier {
	if _, ok := r.OneOf(n, "mirror", "x", "y", "z", "xy", "xz", "yz", "xyz"); !ok {
		return original
	}
	return func() []placing {
		copies := original()
		for _, axis := range n.Text {
			flip := mgl32.Ident4()
			flip[5*(axis-'x')] = -1
			for _, c := range copies {
				copies = append(copies, placing{flip.Mul4(c.place), c.phase, c.walkPhase + 0.5})
			}
		}
		return copies
	}
}

func (r *reader) readMotion(n *yamldoc.Node) motion {
	errorsBefore := r.ErrorCount()
	f := r.Fields(n, "turn", "move", "grow", "glow", "by", "channel", "period", "phase")
	m := motion{
		turn: r.Vector(f["turn"]), move: r.Vector(f["move"]), glow: r.Signed(f["glow"]),
		channel: r.word(f["channel"]), period: r.Seconds(f["period"], 2), phase: r.Signed(f["phase"]),
	}
	r.Each(f["grow"], "[x, y, z]", -look.Largest, m.grow[:])
	if by, ok := r.OneOf(f["by"], "driver", driverNames...); ok {
		m.by = driver(by)
	} else if m.channel != "" && f["period"] == nil {
		m.by = byChannel
	}
	switch {
	case r.ErrorCount() > errorsBefore:
	case f["turn"] == nil && f["move"] == nil && f["grow"] == nil && f["glow"] == nil:
		r.Errorf(n.Pos, "this animation changes nothing; give it turn, move, grow or glow")
	case f["period"] != nil && m.by != byWave:
		r.Errorf(f["period"].Pos, "only a wave has a period, and this is by %s", driverNames[m.by])
	case f["phase"] != nil && (m.by == byTime || m.by == byChannel):
		r.Errorf(f["phase"].Pos, "only wave, walk and step have a phase")
	}
	return m
}
