package schema

import (
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// spelling is an entry of types: another name for a type.
type spelling struct {
	Decl
	progress progress
	target   *Type
}

var (
	typeKeys  = []string{"type", "of", "capacity", "length", "with"}
	boundKeys = []string{"min", "max", "step"}
)

func builtin(name string) Base {
	if name == "int" {
		return Int32
	}
	return Base(max(slices.Index(builtinNames, name), 0))
}

// isReserved reports whether a schema may not declare a type of a name. One named array or bytes hides the built-in type.
func isReserved(name string) bool { return builtin(name) != Invalid && builtin(name) < Array }

func (l *loader) defineTypes(pkg *Package) {
	for _, s := range pkg.Structs {
		l.defineStruct(s, s.Pos)
	}
	for _, s := range l.spellings {
		if s.Package == pkg {
			l.defineSpelling(s, s.Pos)
		}
	}
}

// defineOnce runs define on first use, and reports a type that contains itself.
func (l *loader) defineOnce(d *Decl, state *progress, use Pos, define func()) bool {
	switch {
	case *state == visited:
		return true
	case *state == visiting:
		l.Errorf(use, "the type contains itself: %s", cycle(l.typePath[slices.Index(l.typePath, d.Name):]))
		return false
	case len(l.typePath) > 2*MaxTypeDepth:
		l.Errorf(use, "types nest deeper than the limit of %d", MaxTypeDepth)
		return false
	}
	*state, l.typePath = visiting, append(l.typePath, d.Name)
	define()
	*state, l.typePath = visited, l.typePath[:len(l.typePath)-1]
	return true
}

func (l *loader) defineSpelling(s *spelling, use Pos) bool {
	return l.defineOnce(&s.Decl, &s.progress, use, func() {
		s.target = l.readType(s.Package, s.body, l.longForm(s.body, slices.Concat(boundKeys, []string{"optional"})))
	})
}

// defineStruct reports whether s can be used, which keeps every later walk over types finite.
func (l *loader) defineStruct(s *Struct, use Pos) bool {
	defined := l.defineOnce(&s.Decl, &s.progress, use, func() {
		for _, pair := range l.Map(s.body) {
			s.Fields = l.addField(s.Fields, s.Package, pair.Key, pair.Value, inStruct)
		}
		for _, field := range s.Fields {
			l.readOptions(field)
			s.depth = max(s.depth, field.Type.depth()+1)
		}
		checkWas(l, s.Fields)
		s.layOut()
		if len(s.Fields) == 0 {
			l.Errorf(s.Pos, "the struct %s needs at least one field", s.Name)
		}
		l.checkExtent(&s.Decl, "struct", s.extent)
	})
	return defined && len(s.Fields) > 0 && s.extent.fits()
}

// longForm returns the keys of a type written as a mapping, or as just a name.
func (l *loader) longForm(n *node, extraKeys []string) map[string]*node {
	if n.Is(yamldoc.Map) {
		return l.Fields(n, slices.Concat(typeKeys, extraKeys)...)
	}
	return map[string]*node{"type": n}
}

// readType builds the type that keys, which were read from n, describe.
func (l *loader) readType(pkg *Package, n *node, keys map[string]*node) *Type {
	name := keys["type"]
	if name == nil {
		l.Require(n, "type")
		return &Type{}
	}
	if name.Kind != yamldoc.Scalar {
		l.Expected(name, "a type, such as float or {type: list, of: int, capacity: 4}")
		return &Type{}
	}
	t := l.namedType(pkg, name)
	if optional, ok := l.Bool(keys["optional"]); ok {
		t.Optional = optional
	}
	if t.Base == Invalid {
		return t
	}
	applies := func(key string, ok bool) bool {
		if keys[key] != nil && !ok {
			l.Errorf(keys[key].Pos, "%s does not apply to the type %s", key, name.Text)
		}
		return keys[key] != nil && ok
	}
	if applies("of", t.Base == List || t.Base == Array) {
		t.Elem = l.readType(pkg, keys["of"], l.longForm(keys["of"], boundKeys))
		l.checkPlace(t.Elem, keys["of"].Pos, itemPlaces[t.Base])
		t.bounds = t.Elem.bounds
	} else if t.Base == List && t.Elem == nil {
		l.Errorf(name.Pos, "a list needs of, as in {type: list, of: int, capacity: 4}")
		return &Type{}
	}
	if applies("length", t.Base == Array) {
		length, ok := l.Int(keys["length"], 1, maxLength)
		if !ok {
			return &Type{}
		}
		t.Capacity = int(length)
	}
	if t.Base == Array && (t.Elem == nil || t.Capacity == 0) {
		l.Errorf(name.Pos, "an array needs of and length, as in {type: array, of: uint8, length: 256}")
		return &Type{}
	}
	if applies("capacity", t.Base == List || t.Base == String || t.Base == Bytes) {
		capacity, ok := l.Int(keys["capacity"], 1, maxCapacity)
		if !ok {
			return &Type{}
		}
		t.Capacity = int(capacity)
	}
	if applies("with", t.Base == KindRef) {
		t.With = l.findComponent(pkg, keys["with"], false)
	}
	if t.depth() > MaxTypeDepth {
		l.Errorf(name.Pos, "types nest deeper than the limit of %d", MaxTypeDepth)
		return &Type{}
	}
	if t.listDepth() > maxListDepth {
		l.Errorf(name.Pos, "%ss nest deeper than the limit of %d; put the inner one in a struct", builtinNames[t.Base], maxListDepth)
		return &Type{}
	}
	t.bounds = maps.Clone(t.bounds)
	for _, key := range boundKeys {
		if keys[key] != nil {
			if t.bounds == nil {
				t.bounds = map[string]*Value{}
			}
			t.bounds[key] = l.readBound(t, key, keys[key])
		}
	}
	return t
}

// namedType returns a new Type, which the caller may change.
func (l *loader) namedType(pkg *Package, name *node) *Type {
	if base := builtin(name.Text); isReserved(name.Text) || base != Invalid && len(l.types.matches(pkg, name.Text)) == 0 {
		return &Type{Base: base}
	}
	found, _ := l.types.find(l.doubtf, pkg, name, "type", slices.Concat([]string{"int"}, builtinNames[1:])...)
	switch found := found.(type) {
	case *Enum:
		if found.Flags {
			return &Type{Base: FlagsType, Enum: found}
		}
		return &Type{Base: EnumType, Enum: found}
	case *Struct:
		if l.defineStruct(found, name.Pos) {
			return &Type{Base: StructType, Struct: found}
		}
	case *spelling:
		if l.defineSpelling(found, name.Pos) {
			return new(*found.target)
		}
	}
	return &Type{spelling: name.Text}
}

func (t *Type) depth() int {
	switch t.Base {
	case List, Array:
		return 1 + t.Elem.depth()
	case StructType:
		return t.Struct.depth
	}
	return 0
}

func (t *Type) listDepth() (depth int) {
	for ; t.Elem != nil; t = t.Elem {
		depth++
	}
	return depth
}

// readBound reads a min, max or step. It returns nil for null, which removes one.
func (l *loader) readBound(t *Type, key string, n *node) *Value {
	base := t.Leaf().Base
	if n.IsNull() || base == Invalid {
		return nil
	}
	if !base.isNumeric() || base == Quat && key != "step" {
		l.Errorf(n.Pos, "%s does not apply to the type %s", key, t)
		return nil
	}
	if base.isReal() {
		base = Float
	}
	value := &Value{Pos: n.Pos, Text: flowText(n)}
	if err := value.readNumber(base, n); err != nil {
		l.Errorf(n.Pos, "%v", err)
		return nil
	}
	if key == "step" && compareNumbers(value, &Value{}) <= 0 {
		l.Errorf(n.Pos, "step must be greater than 0")
		return nil
	}
	return value
}
