package level

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// ReadFile reads the YAML map at path, as [Parse] does.
func ReadFile(path string) (*Level, error) {
	var r mapReader
	return r.read(path, r.ReadFile(path))
}

// Parse builds a level from a YAML map, whose format docs/level.md gives. The
// error lists every problem in the map, each as "name:LINE:COL: message".
func Parse(name string, data []byte) (*Level, error) {
	var r mapReader
	return r.read(name, r.Parse(name, data))
}

type fields = map[string]*yamldoc.Node

// mapReader turns a YAML document into a Source, and reports what it cannot use.
type mapReader struct {
	yamldoc.Report
	source        Source
	materialNames []string // of source.Materials
	materialIndex map[string]int
	copies        int   // that repeats have made
	brushCount    int   // those of movers included
	shapes        []Box // of the boxes, ramps and stairs read so far, with their copies
	links         moverLinks

	defaultMaterial int // for a shape that names none
}

func (r *mapReader) read(name string, root *yamldoc.Node) (*Level, error) {
	top := r.Fields(root, "name", "gravity", "ambient", "wallThickness", "materials",
		"rooms", "boxes", "ramps", "stairs", "lights", "entities", "triggers", "movers")
	r.source.Name, _ = r.String(top["name"])
	r.source.Gravity = r.positive(top["gravity"], 0)
	r.source.Ambient = r.color(top["ambient"], mgl32.Vec3{})
	r.readMaterials(top["materials"])
	r.readRooms(r.List(top["rooms"]), r.positive(top["wallThickness"], 0))
	r.readShapes(top)
	r.each(top["lights"], r.readLight)
	r.each(top["entities"], r.readEntity)
	r.each(top["triggers"], r.readTrigger)
	r.readMovers(r.List(top["movers"]))
	if r.ErrorCount() == 0 && len(r.source.Brushes) == 0 {
		r.Errorf(yamldoc.Pos{File: name, Line: 1, Col: 1}, "the map is empty; give it rooms, boxes, ramps or stairs")
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	l, err := New(r.source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return l, nil
}

func (r *mapReader) each(list *yamldoc.Node, read func(*yamldoc.Node)) {
	for _, item := range r.List(list) {
		read(item)
	}
}

func (r *mapReader) readShapes(f fields) {
	r.each(f["boxes"], r.readBox)
	r.each(f["ramps"], r.readRamp)
	r.each(f["stairs"], r.readStairs)
}

func (r *mapReader) readMaterials(n *yamldoc.Node) {
	r.materialIndex = map[string]int{}
	add := func(m Material) {
		if i, ok := r.materialIndex[m.Name]; ok {
			r.source.Materials[i] = m
			return
		}
		r.materialIndex[m.Name] = len(r.source.Materials)
		r.materialNames = append(r.materialNames, m.Name)
		r.source.Materials = append(r.source.Materials, m)
	}
	add(plainMaterial)
	for _, pair := range r.Map(n) {
		f := r.Fields(pair.Value, "texture", "tile", "color", "glow", "translucent", "sky", "slick", "cushioned")
		m := Material{
			Name:  pair.Key.Text,
			Tile:  r.positive(f["tile"], 0),
			Color: r.color(f["color"], plainMaterial.Color),
			Glow:  r.notNegative(f["glow"], 0),
		}
		m.Texture, _ = r.String(f["texture"])
		m.Translucent, _ = r.Bool(f["translucent"])
		m.Sky, _ = r.Bool(f["sky"])
		m.Slick, _ = r.Bool(f["slick"])
		m.Cushioned, _ = r.Bool(f["cushioned"])
		add(m)
	}
}

func (r *mapReader) readRooms(items []*yamldoc.Node, thickness float32) {
	if len(items) > MaxRooms {
		r.Errorf(items[MaxRooms].Pos, "the map has %d rooms; the limit is %d", len(items), MaxRooms)
		return
	}
	rooms := make([]room, len(items))
	for i, n := range items {
		f := r.Fields(n, "min", "max", "material", "floor", "ceiling")
		wall := r.material(f["material"], 0)
		rooms[i] = room{r.box(n, f), wall, r.material(f["floor"], wall), r.material(f["ceiling"], wall)}
	}
	if r.ErrorCount() > 0 {
		return
	}
	plan := newFloorPlan(rooms, thickness)
	for i, n := range items {
		walls, wallsFit := plan.walls(i)
		lining, liningFits := plan.lining(i, r.source.Materials)
		if !wallsFit || !liningFits {
			r.Errorf(n.Pos, "other rooms cut this one's walls into more than %d pieces; divide it", maxRoomPieces)
			return
		}
		r.source.Surfaces = append(r.source.Surfaces, lining...)
		if !r.addBrushes(n, walls...) {
			return
		}
	}
}

var (
	contentNames  = []string{"solid", "clip", "water", "slime", "lava", "fog", "nodrop", "trim"}
	contentValues = []Contents{Solid, Clip, Water, Slime, Lava, Fog, NoDrop, 0}
)

// shape is what boxes, ramps and stairs have in common.
type shape struct {
	box      Box
	material int
	contents Contents
	fields   fields
	offsets  []mgl32.Vec3 // of its copies
}

func (r *mapReader) shape(n *yamldoc.Node, required ...string) shape {
	f := r.Fields(n, append([]string{"min", "max", "material", "contents", "repeat"}, required...)...)
	return r.shapeOf(n, f, required...)
}

func (r *mapReader) shapeOf(n *yamldoc.Node, f fields, required ...string) shape {
	s := shape{box: r.box(n, f, required...), material: r.material(f["material"], r.defaultMaterial), contents: Solid, fields: f}
	if i, ok := r.OneOf(f["contents"], "contents", contentNames...); ok {
		s.contents = contentValues[i]
	}
	if s.contents != 0 && r.source.Materials[s.material].Translucent {
		s.contents |= Translucent
	}
	s.offsets = r.repeat(f["repeat"], s.box)
	for _, offset := range s.offsets {
		r.shapes = append(r.shapes, s.box.Translate(offset))
	}
	return s
}

// addBrushes reports false once the map has too many.
func (r *mapReader) addBrushes(n *yamldoc.Node, brushes ...Brush) bool {
	for _, b := range brushes {
		if r.brushCount > MaxBrushes {
			return false
		}
		b.Hidden = b.Hidden || b.Contents&(Clip|NoDrop|Fog) != 0
		r.source.Brushes = append(r.source.Brushes, b)
		r.brushCount++
		if r.brushCount > MaxBrushes {
			r.Errorf(n.Pos, "this takes the map past the limit of %d brushes", MaxBrushes)
		}
	}
	return true
}

func (r *mapReader) readBox(n *yamldoc.Node) { r.addBoxes(n, r.shape(n)) }

func (r *mapReader) addBoxes(n *yamldoc.Node, s shape) {
	for _, offset := range s.offsets {
		r.addBrushes(n, BoxBrush(s.box.Translate(offset), s.contents, s.material))
	}
}

func (r *mapReader) readRamp(n *yamldoc.Node) {
	s := r.shape(n, "rises")
	rises := r.heading(s.fields["rises"])
	for _, offset := range s.offsets {
		r.addBrushes(n, RampBrush(s.box.Translate(offset), rises, s.contents, s.material))
	}
}

func (r *mapReader) readStairs(n *yamldoc.Node) {
	s := r.shape(n, "rises", "steps")
	rises := r.heading(s.fields["rises"])
	count, _ := r.Int(s.fields["steps"], 1, maxSteps)
	axis := rises.axis()
	foot, head := s.box.Min[axis], s.box.Max[axis]
	if rises.sign() < 0 {
		foot, head = head, foot
	}
	// Both ends come out exactly, so that the top step meets the landing.
	between := func(a, b float32, step int64) float32 {
		share := float64(step) / float64(count)
		return float32(float64(float64(a)*(1-share)) + float64(float64(b)*share))
	}
	for i := range count {
		step := s.box
		near, far := between(foot, head, i), between(foot, head, i+1)
		step.Min[axis], step.Max[axis] = min(near, far), max(near, far)
		step.Max[2] = between(s.box.Min[2], s.box.Max[2], i+1)
		for _, offset := range s.offsets {
			if !r.addBrushes(n, BoxBrush(step.Translate(offset), s.contents, s.material)) {
				return
			}
		}
	}
}

func (r *mapReader) readLight(n *yamldoc.Node) {
	f := r.Fields(n, "at", "radius", "color", "intensity", "repeat")
	r.Require(n, "at", "radius")
	at, _ := r.point(f["at"])
	light := Light{
		Radius:    r.positive(f["radius"], 0),
		Color:     r.color(f["color"], mgl32.Vec3{1, 1, 1}),
		Intensity: r.notNegative(f["intensity"], 1),
	}
	for _, offset := range r.repeat(f["repeat"], BoxAround(at)) {
		light.Position = at.Add(offset)
		r.source.Lights = append(r.source.Lights, light)
	}
}

func (r *mapReader) readEntity(n *yamldoc.Node) {
	f := r.Fields(n, "class", "at", "yaw", "name", "properties", "repeat")
	r.Require(n, "class", "at")
	e := r.entity(f)
	at, _ := r.point(f["at"])
	for _, offset := range r.repeat(f["repeat"], BoxAround(at)) {
		e.Position = at.Add(offset)
		r.source.Entities = append(r.source.Entities, e)
	}
}

func (r *mapReader) entity(f fields) Entity {
	var e Entity
	e.Class, _ = r.String(f["class"])
	e.Name, _ = r.String(f["name"])
	yaw, _ := r.Float(f["yaw"])
	e.Yaw = float32(yaw)
	for _, pair := range r.Map(f["properties"]) {
		if e.Properties == nil {
			e.Properties = map[string]string{}
		}
		e.Properties[pair.Key.Text], _ = r.String(pair.Value)
	}
	return e
}

// triggerEffects has the key that makes each kind of trigger.
var triggerEffects = [...]string{JumpPad: "launchTo", Teleporter: "teleportTo", Hurt: "damage"}

func (r *mapReader) readTrigger(n *yamldoc.Node) {
	f := r.Fields(n, "min", "max", "launchTo", "teleportTo", "damage", "yaw", "class", "name", "properties", "activates")
	errorsBefore := r.ErrorCount()
	box := r.box(n, f)
	t := Trigger{Brushes: []Brush{BoxBrush(box, 0, 0)}, Entity: r.entity(f), Damage: r.positive(f["damage"], 0)}
	t.Entity.Position, t.Yaw = box.Center(), t.Entity.Yaw
	t.Target, _ = r.point(cmp.Or(f["launchTo"], f["teleportTo"]))
	for kind, key := range triggerEffects {
		switch {
		case f[key] == nil:
		case t.Kind != Volume:
			r.Errorf(f[key].Pos, "a trigger has one effect, and this one has %s already; add another trigger", triggerEffects[t.Kind])
		default:
			t.Kind = TriggerKind(kind)
		}
	}
	if t.Kind == JumpPad && r.ErrorCount() == errorsBefore && t.Target.Z() <= box.Center().Z() {
		r.Errorf(f["launchTo"].Pos, "launchTo is the top of the arc, so it must be above the middle of the pad (z = %v)", box.Center().Z())
	}
	r.links.triggers = append(r.links.triggers, f["activates"])
	r.source.Triggers = append(r.source.Triggers, t)
}
