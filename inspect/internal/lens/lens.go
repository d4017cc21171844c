// Package lens reads and edits a world of any schema by name and as text, for
// the inspector. Like a world, a Lens is for one goroutine, between ticks.
package lens

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// Lens knows one world's schema.
type Lens struct {
	// Docs holds the schema's doc texts, by the qualified name of a component or field.
	Docs map[string]string

	world      *ecs.World
	raw        ecs.Raw
	components []ecs.ComponentInfo
	fields     []*field // in the order of their components
	enums      map[string]ecs.Enum
	kinds      []ecs.KindInfo
	shapes     []*shape // by the world's number, for the latest view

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
	typ       *ecs.Type
	audience  ecs.Audience
	declared  *ecs.Field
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
	l := &Lens{world: w, raw: w.Raw(), enums: map[string]ecs.Enum{}, north: 1}
	l.components, l.kinds = l.raw.Components(), l.raw.Kinds()
	for _, enum := range l.raw.Enums() {
		l.enums[enum.Name] = enum
	}
	for _, c := range l.components {
		l.scratch = slices.Grow(l.scratch, c.Words)
		start := 0
		for i := range c.Fields {
			f := &c.Fields[i]
			l.fields = append(l.fields, &field{l.nameOf(c) + "." + f.Name, c.ID, start, f.Type.Words(), &f.Type, f.Replicate, f})
			start += f.Type.Words()
		}
	}
	l.positions = vectors(l.find("position"))
	return l
}

// Orient says which field is an entity's place, unless position is empty, and which way is up.
func (l *Lens) Orient(position string, yUp bool) error {
	if yUp {
		l.north = 2
	}
	if position == "" {
		return nil
	}
	if l.positions = vectors(l.find(position)); len(l.positions) == 0 {
		return fmt.Errorf("the schema has no vec2 or vec3 called %s%s", yamldoc.Quote(position), l.hint(position))
	}
	return nil
}

func vectors(fields []*field) []*field {
	return slices.DeleteFunc(fields, func(f *field) bool { return f.typ.Base != ecs.TypeVec2 && f.typ.Base != ecs.TypeVec3 })
}

func unqualified(name string) string { return name[strings.IndexByte(name, '.')+1:] }

// nameOf leaves out a component's package, unless another has its name.
func (l *Lens) nameOf(c ecs.ComponentInfo) string {
	for _, other := range l.components {
		if other.ID != c.ID && unqualified(other.Name) == unqualified(c.Name) {
			return c.Name
		}
	}
	return unqualified(c.Name)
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
				found = append(found, &field{f.name + inner.name, f.component, f.start + inner.start, inner.typ.Words(), inner.typ, f.audience, f.declared})
				break
			}
		}
	}
	return found
}

// fixedPart follows steps, of which the last is empty, through structs and vectors.
func fixedPart(t *ecs.Type, steps []string) (part, bool) {
	if len(steps) == 1 {
		return part{typ: t}, true
	}
	for _, p := range partsOf(t, nil) {
		if strings.EqualFold(p.name, steps[0]) {
			inner, ok := fixedPart(p.typ, steps[1:])
			inner.name, inner.start = "."+p.name+inner.name, p.start+inner.start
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
	if s.kind, s.components = l.raw.ShapeInfo(number); resources {
		return s
	}
	s.kindNumber = 1 + slices.IndexFunc(l.kinds, func(k ecs.KindInfo) bool { return k.Kind == s.kind })
	if s.kindName = l.kindName(s.kind); s.kind == ecs.NoKind {
		s.kindName = "entity"
	}
	s.position = s.first(l.positions, nil)
	s.facing = s.first(l.fields, func(f *field) bool {
		return s.position != nil && f.component == s.position.component && f.typ.Base == ecs.TypeAngle
	})
	stateLabel := s.first(l.fields, func(f *field) bool { return isLabel(f) && !f.declared.Parameter })
	if s.label = cmp.Or(stateLabel, s.first(l.fields, isLabel)); slices.ContainsFunc(l.fields, isLabel) {
		for _, f := range l.fields {
			if f.typ.Base == ecs.TypeEntity && slices.Contains(s.components, f.component) {
				s.references = append(s.references, f)
			}
		}
	}
	return s
}

func isLabel(f *field) bool {
	return f.typ.Base == ecs.TypeString && slices.Contains([]string{"name", "label", "title", "text"}, f.declared.Name)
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
	for _, k := range l.kinds {
		if k.Kind == kind {
			return k.Name
		}
	}
	return fmt.Sprint(uint32(kind))
}

// Groupings lists the fields that the map can colour by.
func (l *Lens) Groupings() (names []string) {
	for _, f := range l.fields {
		if !l.components[f.component].Resource && isGrouping(f) {
			names = append(names, f.name)
		}
	}
	return names
}

func isGrouping(f *field) bool {
	return f.typ.Base == ecs.TypeBool || f.typ.Base == ecs.TypeEnum || f.typ.Base == ecs.TypeUint8 ||
		isInteger(f.typ) && (f.declared.Name == "team" || f.declared.Name == "side")
}
