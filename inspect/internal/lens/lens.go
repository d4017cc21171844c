// Package lens reads and edits a world of any schema by name and as text, for
// the inspector. Like a world, a Lens is for one goroutine, between ticks.
package lens

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Lens knows one world's schema.
type Lens struct {
	// Docs holds the schema's doc texts, by the qualified name of a component or field.
	Docs map[string]string

	world  *ecs.World
	raw    ecs.Raw
	schema *model.Schema
	fields []*field // in the order of their components
	shapes []*shape // by the world's number, for the latest view

	positions []*field // the first that an entity has is its place on the map
	north     int      // the axis of a vec3 that runs up the map

	scratch []uint64
	points  []point
	matches []ecs.Entity // by index
}

// field is a component's field, or a part of one that is always there.
type field struct {
	name      string // as in "Health.health"
	component int
	start     int // among the component's words
	words     int
	typ       *model.Type
	declared  *model.Field
}

// shape is what the entities with one kind and set of components have in common.
type shape struct {
	kind       ecs.Kind
	kindName   string
	kindNumber int // from 1, or 0 for none
	components []int
	// Each of these may be nil.
	position, facing, label *field
	kindLabel               []uint64 // once a view has asked
	references              []*field // unless the schema has no labels to lend
}

// New returns a lens whose map shows the vectors that are called position.
func New(w *ecs.World) *Lens {
	l := &Lens{world: w, raw: w.Raw(), schema: w.Raw().Model(), north: 1}
	for id := range l.schema.Components {
		c := &l.schema.Components[id]
		l.scratch = slices.Grow(l.scratch, c.Words)
		for i := range c.Fields {
			f := &c.Fields[i]
			l.fields = append(l.fields, &field{name: l.nameOf(c) + "." + f.Name, component: id, start: f.Start, words: f.Words, typ: &f.Type, declared: f})
		}
	}
	l.positions = vectors(l.find("position"))
	return l
}

// SetMapAxes says which field is an entity's place, unless position is empty, and which way is up.
func (l *Lens) SetMapAxes(position string, yUp bool) error {
	if yUp {
		l.north = 2
	}
	if position == "" {
		return nil
	}
	l.positions = vectors(l.find(position))
	if len(l.positions) == 0 {
		return fmt.Errorf("the schema has no vec2 or vec3 called %s%s", yamldoc.Quote(position), l.hint(position))
	}
	return nil
}

func vectors(fields []*field) []*field {
	return slices.DeleteFunc(fields, func(f *field) bool { return f.typ.Base != model.TypeVec2 && f.typ.Base != model.TypeVec3 })
}

// nameOf leaves out a component's package, unless another has its name.
func (l *Lens) nameOf(c *model.Component) string {
	for _, other := range l.schema.Components {
		if other.ID != c.ID && model.ShortName(other.Name) == model.ShortName(c.Name) {
			return c.Name
		}
	}
	return model.ShortName(c.Name)
}

// find returns all that a path such as "position.x" or "Health.health" can mean, in any case.
func (l *Lens) find(path string) (found []*field) {
	path = strings.ToLower(path) + "."
	for _, f := range l.fields {
		for _, name := range []string{f.name, f.declared.Name} {
			rest, ok := strings.CutPrefix(path, strings.ToLower(name)+".")
			if !ok {
				continue
			}
			if inner, ok := fixedPart(f.typ, strings.Split(rest, ".")); ok {
				found = append(found, &field{f.name + inner.name, f.component, f.start + inner.start, inner.typ.Words(), inner.typ, f.declared})
				break
			}
		}
	}
	return found
}

// fixedPart follows steps, of which the last is empty, through structs and vectors.
func fixedPart(t *model.Type, steps []string) (part, bool) {
	if len(steps) == 1 {
		return part{typ: t}, true
	}
	for _, p := range partsOf(t, nil) {
		if strings.EqualFold(p.name, steps[0]) {
			inner, ok := fixedPart(p.typ, steps[1:])
			inner.name = "." + p.name + inner.name
			inner.start = p.start + inner.start
			return inner, ok
		}
	}
	return part{}, false
}

func (l *Lens) hint(path string) fmt.Stringer {
	var names []string
	for _, f := range l.fields {
		names = append(names, f.declared.Name, f.name)
	}
	return yamldoc.Hint(path, names)
}

// shapeOf returns nil for an entity that does not exist.
func (l *Lens) shapeOf(e ecs.Entity) *shape {
	number, ok := l.raw.Shape(e)
	if !ok {
		return nil
	}
	if missing := number + 1 - len(l.shapes); missing > 0 {
		l.shapes = append(l.shapes, make([]*shape, missing)...)
	}
	if l.shapes[number] == nil {
		l.shapes[number] = l.newShape(number, e == l.world.Resources())
	}
	return l.shapes[number]
}

func (l *Lens) newShape(number int, resources bool) *shape {
	s := &shape{kindName: "Resources"}
	s.kind, s.components = l.raw.ShapeInfo(number)
	if resources {
		return s
	}
	s.kindNumber = 1 + slices.IndexFunc(l.schema.Kinds, func(k model.Kind) bool { return ecs.Kind(k.ID) == s.kind })
	s.kindName = l.kindName(s.kind)
	if s.kind == ecs.NoKind {
		s.kindName = "entity"
	}
	s.position = s.first(l.positions, nil)
	s.facing = s.first(l.fields, func(f *field) bool {
		return s.position != nil && f.component == s.position.component && f.typ.Base == model.TypeAngle
	})
	stateLabel := s.first(l.fields, func(f *field) bool { return isLabel(f) && !f.declared.Parameter })
	s.label = cmp.Or(stateLabel, s.first(l.fields, isLabel))
	if slices.ContainsFunc(l.fields, isLabel) {
		for _, f := range l.fields {
			if f.typ.Base == model.TypeEntity && slices.Contains(s.components, f.component) {
				s.references = append(s.references, f)
			}
		}
	}
	return s
}

func isLabel(f *field) bool {
	return f.typ.Base == model.TypeString && slices.Contains([]string{"name", "label", "title", "text"}, f.declared.Name)
}

// first returns the first of the fields that the shape has and that passes a test, if there is one.
func (s *shape) first(fields []*field, test func(*field) bool) *field {
	for _, f := range fields {
		if slices.Contains(s.components, f.component) && (test == nil || test(f)) {
			return f
		}
	}
	return nil
}

// kindName leaves out a kind's package, unless that would name another.
func (l *Lens) kindName(kind ecs.Kind) string {
	if kind == ecs.NoKind {
		return none
	}
	if named, _ := l.world.KindNamed(l.world.KindName(kind)); named == kind {
		return l.world.KindName(kind)
	}
	if k := l.schema.Kind(uint32(kind)); k != nil {
		return k.Name
	}
	return fmt.Sprint(uint32(kind))
}

// Groupings lists the fields that the map can colour by.
func (l *Lens) Groupings() (names []string) {
	for _, f := range l.fields {
		if !l.schema.Components[f.component].Resource && isGrouping(f) {
			names = append(names, f.name)
		}
	}
	return names
}

func isGrouping(f *field) bool {
	return f.typ.Base == model.TypeBool || f.typ.Base == model.TypeEnum || f.typ.Base == model.TypeUint8 ||
		isInteger(f.typ) && (f.declared.Name == "team" || f.declared.Name == "side")
}
