package schema

import (
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// place is where a type is used, which decides what it may be.
type place struct {
	name      string
	keys      []string // beyond those of the type
	optional  bool
	unbounded bool // strings, bytes and lists need no capacity
}

var (
	amendableKeys = []string{"default", "min", "max", "step", "replicate", "interpolate", "predicted", "rate", "relation", "save"}

	inComponent = &place{name: "a component", keys: slices.Concat(amendableKeys, []string{"doc", "was"})}
	inAttribute = &place{name: "an attribute", keys: slices.Concat(inComponent.keys, []string{"name"})}
	inStruct    = &place{name: "a struct", keys: []string{"default", "min", "max", "step", "doc", "was"}}
	itemPlaces  = map[Base]*place{List: {name: "a list"}, Array: {name: "an array"}}
	inInput     = &place{name: "input", keys: []string{"min", "max", "step", "doc", "was"}}
	inMessage   = &place{name: "a message", keys: []string{"name", "optional", "doc"}, optional: true, unbounded: true}
	inPacket    = &place{name: "a command or event", keys: []string{"name", "optional", "min", "max", "step", "doc", "was"}, optional: true}
)

func (l *loader) checkPlace(t *Type, pos Pos, where *place) {
	switch {
	case t.Optional && !where.optional:
		l.Errorf(pos, "only the fields of messages, commands and events can be optional, and this is in %s", where.name)
	case t.Base == Button && where != inInput:
		l.Errorf(pos, "button is for input only; in %s, use bool", where.name)
	case where == inInput && t.holds(String, List):
		l.Errorf(pos, "input cannot hold strings or lists; send those in a command")
	case where == inInput && t.holds(Array, Bytes):
		l.Errorf(pos, "input cannot hold arrays or bytes; send those in a command")
	case t.Base == Bytes && t.Capacity == 0 && !where.unbounded:
		l.Errorf(pos, "bytes in %s need a capacity, as in {type: bytes, capacity: 32}", where.name)
	case t.Base == String && t.Capacity == 0 && !where.unbounded:
		l.Errorf(pos, "a string in %s needs a capacity in bytes, as in {type: string, capacity: 24}", where.name)
	case t.Base == List && t.Capacity == 0 && !where.unbounded:
		l.Errorf(pos, "a list in %s needs a capacity, as in {type: list, of: int, capacity: 4}", where.name)
	default:
		return
	}
	*t = Type{spelling: t.String()}
}

// holds reports whether the type, or a field of its structs, has one of the bases.
func (t *Type) holds(bases ...Base) bool {
	if t.Base == StructType {
		return slices.ContainsFunc(t.Struct.Fields, func(field *Field) bool { return field.Type.holds(bases...) })
	}
	return slices.Contains(bases, t.Base)
}

// addField appends a field with its type. Its options are read later, as they may name other fields.
func (l *loader) addField(siblings []*Field, pkg *Package, name, body *node, where *place) []*Field {
	if len(siblings) > MaxWords {
		l.Errorf(siblings[MaxWords].Pos, "%s may have at most %d fields", where.name, MaxWords)
		return siblings
	}
	if first := fieldNamed(siblings, name.Text); first != nil {
		l.Errorf(name.Pos, "the field %s is already declared at %s", yamldoc.Quote(name.Text), first.Pos)
		return siblings
	}
	field := &Field{Decl: l.newDecl(pkg, name, body), Index: len(siblings), keys: l.longForm(body, where.keys)}
	l.describe(&field.Decl, field.keys)
	field.Type = l.readType(pkg, body, field.keys)
	if field.Type.Base != Invalid {
		l.checkPlace(field.Type, field.keys["type"].Pos, where)
	}
	return append(siblings, field)
}

// addListedFields appends fields written as CBSE does: [{name: amount, type: float}].
func (l *loader) addListedFields(fields []*Field, pkg *Package, list *node, where *place) []*Field {
	const form = "a field, as in {name: amount, type: float}"
	for _, item := range l.List(list) {
		if name := item.Get("name"); name == nil {
			l.Errorf(item.Pos, "expected %s", form)
		} else if _, ok := l.String(name); ok {
			fields = l.addField(fields, pkg, name, item, where)
		}
	}
	return fields
}

func fieldNamed(fields []*Field, name string) *Field {
	for _, field := range fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// readOptions sets a field's options as declared.
func (l *loader) readOptions(field *Field) {
	options := FieldOptions{At: map[string]Pos{}}
	for key, bound := range field.Type.bounds {
		if bound != nil {
			options.setBound(key, bound)
			options.At[key] = bound.Pos
		}
	}
	for _, key := range amendableKeys {
		if n := field.keys[key]; n != nil && !slices.Contains(boundKeys, key) {
			l.readOption(field.Package, field, &options, key, n)
		}
	}
	field.Declared, field.FieldOptions = options, options
	field.At = maps.Clone(options.At)
}

func (o *FieldOptions) setBound(key string, bound *Value) {
	switch key {
	case "min":
		o.Min = bound
	case "max":
		o.Max = bound
	default:
		o.Step = bound
	}
}

var audiences = []string{"all", "team", "owner", "subscribers", noneName}

// readOption sets one of amendableKeys, as pkg wrote it. Null clears it.
func (l *loader) readOption(pkg *Package, field *Field, options *FieldOptions, key string, n *node) {
	options.At[key] = n.Pos
	if n.IsNull() && (key != "default" || !field.Parameter) {
		n = nil
	}
	switch key {
	case "default":
		options.Default = nil
		if n != nil {
			options.Default = l.readSetting(pkg, field, n)
		}
	case "replicate":
		options.Replicate = ""
		if index, ok := l.OneOf(n, "audience", audiences...); ok && audiences[index] != noneName {
			options.Replicate = audiences[index]
		} else if !ok && n != nil {
			options.Replicate = audiences[0] // so that options which need one are not blamed too
		}
	case "interpolate":
		index, _ := l.OneOf(n, "interpolation", noneName, "linear")
		options.Interpolate = index == 1
	case "predicted":
		options.Predicted, _ = l.Bool(n)
	case "rate":
		options.Rate = l.findFieldFrom(pkg, field.Owner, n)
	case "relation":
		index, _ := l.OneOf(n, "relation", noneName, model.Parent.Name(), model.Link.Name())
		options.Relation = model.Relation(index)
	case "save":
		options.Transient = !l.readSave(n).Or(true)
	default:
		options.setBound(key, l.readBound(field.Type, key, n))
	}
}

// readSave reads the key save, which may be absent.
func (l *loader) readSave(n *node) model.Opt[bool] {
	save, ok := l.Bool(n)
	return model.Opt[bool]{Value: save, OK: ok}
}
