package particle

import (
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/look"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

// Limits on one effect in a file.
const (
	maxEmitters = 16
	maxCount    = 1024 // particles in a burst from one emitter, or in one call of Stream
	maxKeys     = 16   // values over a life
)

// ReadFile reads the YAML effects at path, as [Parse] does.
func ReadFile(path string) (*Library, error) {
	var r reader
	return r.read(path, r.ReadFile(path))
}

// Parse reads a YAML file of effects, whose format docs/models.md gives. The
// error lists every problem in the file, each as "name:LINE:COL: message".
func Parse(name string, data []byte) (*Library, error) {
	var r reader
	return r.read(name, r.Parse(name, data))
}

// ReadFS reads the YAML files that match a pattern as one, in the order of their names.
func ReadFS(files fs.FS, pattern string) (*Library, error) {
	var r reader
	return r.read(pattern, r.ReadAll(files, pattern)...)
}

type reader struct{ look.Reader }

var white = mgl32.Vec3{1, 1, 1}

func (r *reader) read(name string, roots ...*yamldoc.Node) (*Library, error) {
	library := &Library{byName: map[string]*Effect{}}
	for _, pair := range r.Sections(roots, "effects")["effects"] {
		e := r.readEffect(pair)
		library.effects, library.byName[e.name] = append(library.effects, e), e
	}
	if r.ErrorCount() == 0 && len(library.effects) == 0 {
		r.Errorf(yamldoc.Pos{File: name, Line: 1, Col: 1}, `the file has no effects; list them by name under "effects"`)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return library, nil
}

func (r *reader) readEffect(pair yamldoc.Pair) *Effect {
	errorsBefore := r.ErrorCount()
	f := r.Fields(pair.Value, "particles", "trail", "light", "mark")
	e := &Effect{name: pair.Key.Text}
	e.spaced = seal.In(e.spacing)
	for _, item := range r.few(f["particles"], maxEmitters) {
		e.emitters = append(e.emitters, r.readEmitter(item))
	}
	if n := f["trail"]; n != nil {
		r.Require(n, "size")
		trail := r.readLook(r.Fields(n, lookKeys...))
		trail.shape = draw.Band
		trail.ribbon = true
		e.trail = &trail
	}
	if n := f["light"]; n != nil {
		r.Require(n, "radius")
		g := r.Fields(n, "radius", "color", "intensity", "life")
		e.light = &glimmer{
			radius: r.Positive(g["radius"], 1), color: r.Color(g["color"], white),
			strength: r.Number(g["intensity"], 0, 100, 1), life: r.Seconds(g["life"], 0.2),
		}
	}
	if n := f["mark"]; n != nil {
		r.Require(n, "radius")
		g := r.Fields(n, "radius", "color", "opacity", "glow", "life")
		e.mark = &glimmer{
			radius: r.Positive(g["radius"], 1), color: r.Color(g["color"], mgl32.Vec3{}),
			strength: r.Number(g["opacity"], 0, 1, 0.8), glow: r.Number(g["glow"], 0, draw.MaxGlow, 0), life: r.Seconds(g["life"], 10),
		}
	}
	if r.ErrorCount() == errorsBefore && e.emitters == nil && e.trail == nil && e.light == nil && e.mark == nil {
		r.Errorf(pair.Key.Pos, "effect %s has nothing to see; give it particles, a trail, a light or a mark", yamldoc.Quote(e.name))
	}
	return e
}

var (
	lookKeys    = []string{"life", "size", "color", "opacity", "glow", "blend"}
	emitterKeys = append([]string{
		"shape", "count", "rate", "spacing", "delay", "speed", "spread", "radius", "vary",
		"gravity", "drag", "swirl", "spin", "stretch", "bounce", "flat",
	}, lookKeys...)
)

func (r *reader) readLook(f look.Fields) emitter {
	blend, _ := r.OneOf(f["blend"], "blend", "add", "cover")
	e := emitter{
		life:    r.span(f["life"], span{1, 1}, func(n *yamldoc.Node) float32 { return r.Seconds(n, 1) }),
		size:    r.keys(f["size"], look.Largest, 1),
		opacity: r.keys(f["opacity"], 1, 1, 0),
		glow:    r.keys(f["glow"], draw.MaxGlow, 1),
		covers:  blend == 1,
	}
	colors := []*yamldoc.Node{f["color"]}
	if n := f["color"]; n.Is(yamldoc.List) && len(n.Items) > 0 {
		if _, err := n.Items[0].Float(); err != nil {
			colors = r.few(n, maxKeys)
		}
	}
	for _, n := range colors {
		e.color = append(e.color, r.Color(n, white))
	}
	return e
}

func (r *reader) readEmitter(n *yamldoc.Node) emitter {
	f := r.Fields(n, emitterKeys...)
	r.Require(n, "size")
	e := r.readLook(f)
	shape, _ := r.OneOf(f["shape"], "shape", draw.ShapeNames...)
	e.shape = draw.Shape(shape)
	if f["blend"] == nil {
		e.covers = e.shape == draw.Smoke || e.shape == draw.Drop || e.shape == draw.Chunk
	}
	e.rate, e.spacing = r.Positive(f["rate"], 0), r.Positive(f["spacing"], 0)
	if e.count = r.Count(f["count"], 1, maxCount, 0); e.count == 0 && e.rate == 0 && e.spacing == 0 {
		e.count = 1
	}
	e.speed = r.span(f["speed"], span{}, r.Signed)
	e.delay = r.span(f["delay"], span{}, func(n *yamldoc.Node) float32 {
		if n.Text == "0" {
			return 0
		}
		return r.Seconds(n, 0)
	})
	e.spread = r.span(f["spread"], span{0, 180}, func(n *yamldoc.Node) float32 { return r.Number(n, 0, 180, 0) })
	if f["spread"].Is(yamldoc.Scalar) {
		e.spread[0] = 0
	}
	e.radius, e.vary = r.Number(f["radius"], 0, look.Largest, 0), r.Number(f["vary"], 0, 1, 0.25)
	e.gravity, e.drag, e.swirl = r.Signed(f["gravity"]), r.Number(f["drag"], 0, 1000, 0), r.Signed(f["swirl"])
	e.spin, e.stretch = mgl32.DegToRad(r.Signed(f["spin"])), r.Seconds(f["stretch"], 0)
	e.bounce, e.collides = r.Number(f["bounce"], 0, 1, 0), f["bounce"] != nil
	e.flat, _ = r.Bool(f["flat"])
	return e
}

// few returns a lone value, or a list's items if there are from one to most.
func (r *reader) few(n *yamldoc.Node, most int) []*yamldoc.Node {
	items := look.OneOrMore(n)
	if n != nil && (len(items) == 0 || len(items) > most) {
		r.Errorf(n.Pos, "expected from 1 to %d items, found %d", most, len(items))
		return nil
	}
	return items
}

func (r *reader) span(n *yamldoc.Node, fallback span, read func(*yamldoc.Node) float32) span {
	items := r.few(n, 2)
	if items == nil {
		return fallback
	}
	return span{read(items[0]), read(items[len(items)-1])}
}

func (r *reader) keys(n *yamldoc.Node, highest float32, fallback ...float32) (keys []float32) {
	for _, item := range r.few(n, maxKeys) {
		keys = append(keys, r.Number(item, 0, highest, 0))
	}
	if keys == nil {
		return fallback
	}
	return keys
}
