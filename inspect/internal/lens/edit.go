package lens

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Change is an edit that has been checked, and is good until the world next changes.
type Change struct {
	// Interpolated says that clients would otherwise draw the field on its way to the new value.
	Interpolated bool

	lens      *Lens
	entity    ecs.Entity
	component int
	words     []uint64
}

// Apply changes the world.
func (c Change) Apply() { c.lens.raw.Unpack(c.entity, c.component, c.words) }

// Prepare checks a new value for a path such as "Bag.slots.0.count".
func (l *Lens) Prepare(e ecs.Entity, path, text string) (Change, error) {
	clear(l.shapes) // as for a new view
	s := l.shapeOf(e)
	if s == nil {
		return Change{}, fmt.Errorf("there is no entity %v", e)
	}
	missing := fmt.Errorf("%v has no field %s", e, yamldoc.Quote(path))
	f := s.first(l.fields, func(f *field) bool { return strings.HasPrefix(path+".", f.name+".") })
	if f == nil {
		return Change{}, missing
	}
	if deriver := l.deriverOf(s, f); deriver != nil {
		return Change{}, fmt.Errorf("%s is derived: edit %s instead", f.name, deriver.Name)
	}
	c := Change{f.declared.Interpolate, l, e, f.component, make([]uint64, l.schema.Components[f.component].Words)}
	l.raw.Pack(e, f.component, c.words)
	err := l.set(f.typ, c.words[f.start:][:f.words], strings.Split(path[len(f.name):], ".")[1:], text)
	if errors.Is(err, errNoPart) {
		return Change{}, missing
	}
	return c, err
}

var errNoPart = errors.New("the path leads nowhere")

// set gives a text's value to the part of a value that some steps lead to.
func (l *Lens) set(t *model.Type, words []uint64, steps []string, text string) error {
	switch {
	case len(steps) > 0 && isPaged(t):
		return l.setItem(t, words, steps, text)
	case len(steps) > 0:
		parts := partsOf(t, words)
		i := slices.IndexFunc(parts, func(p part) bool { return p.name == steps[0] })
		if i < 0 || t.Base == model.TypeQuat {
			return errNoPart
		}
		return l.set(parts[i].typ, parts[i].of(words), steps[1:], text)
	}
	if t.Base != model.TypeString && strings.Contains(text, ellipsis) && isCutShort(l.format(t, words)) {
		return errors.New("the text leaves out some items: open the field to change them one at a time")
	}
	before := slices.Clone(words)
	if err := l.parse(t, text, words); err != nil {
		return err
	}
	return l.check(t, words, before)
}

// deriverOf returns the component of a shape that always derives a field, or nil.
func (l *Lens) deriverOf(s *shape, f *field) *model.Component {
	name := l.schema.Components[f.component].Name + "." + f.declared.Name
	for _, id := range s.components {
		if c := &l.schema.Components[id]; c.Derives.While == "" && slices.Contains(c.Derives.Fields, name) {
			return c
		}
	}
	return nil
}

// parse reverses format.
func (l *Lens) parse(t *model.Type, text string, words []uint64) error {
	if t.Base != model.TypeString {
		text = strings.TrimSpace(text)
	}
	isList := t.Base == model.TypeBytes && strings.HasPrefix(text, "[")
	if !hasParts(t) && t.Base != model.TypeFlags && t.Base != model.TypeArray && !isList {
		return l.read(t, &yamldoc.Node{Kind: yamldoc.Scalar, Text: text}, words)
	}
	isOneItem := t.Base == model.TypeArray && (strings.HasPrefix(text, "{") || !strings.Contains(text, ","))
	if t.Base != model.TypeStruct && !isOneItem && !strings.HasPrefix(text, "[") {
		text = "[" + text + "]"
	}
	var report yamldoc.Report
	n := report.Parse("", []byte(text))
	if report.Err() != nil {
		return fmt.Errorf("that is not YAML: %s", report.Diagnostics()[0].Message)
	}
	return l.read(t, n, words)
}

func (l *Lens) read(t *model.Type, n *yamldoc.Node, words []uint64) (err error) {
	clear(words)
	switch {
	case t.Base == model.TypeStruct:
		return l.readStruct(t, n, words)
	case t.Base == model.TypeArray:
		return l.readArray(t, n, words)
	case t.Base == model.TypeBytes:
		data, err := n.Bytes(t.Capacity)
		wire.PutData(words, data)
		return err
	case hasParts(t):
		return l.readItems(t, n, words)
	case t.Base == model.TypeFlags:
		words[0], err = l.readFlags(t, n)
	case !n.Is(yamldoc.Scalar):
		return expected(t, n)
	case t.Base != model.TypeString:
		words[0], err = l.readScalar(t, n)
	case len(n.Text) > t.Capacity:
		return fmt.Errorf("the text takes %d bytes, and the capacity is %d", len(n.Text), t.Capacity)
	case !utf8.ValidString(n.Text):
		return fmt.Errorf("the text is not UTF-8")
	default:
		wire.PutText(words, n.Text)
	}
	return err
}

func expected(t *model.Type, n *yamldoc.Node) error {
	return fmt.Errorf("expected %s, found %s", describe(t), n.Describe())
}

func (l *Lens) readScalar(t *model.Type, n *yamldoc.Node) (uint64, error) {
	switch {
	case isFloat(t):
		x, err := n.Float()
		return wire.FromFloat(float32(x)), err
	case isUnsigned(t):
		return n.Uint(math.MaxUint64 >> (64 - 8<<(t.Base-model.TypeUint8)))
	case isInteger(t):
		high := int64(math.MaxInt64) >> (64 - 8<<(t.Base-model.TypeInt8))
		x, err := n.Int(-high-1, high)
		return uint64(x), err
	case isTime(t):
		d, err := n.Duration()
		return uint64(d.Milliseconds()), err
	case t.Base == model.TypeEntity:
		if e, ok := ParseEntity(n.Text); ok {
			return uint64(e), nil
		}
		return 0, fmt.Errorf("expected none or a handle such as \"#12.1\", found %s", n.Describe())
	case t.Base == model.TypeKind:
		i, err := choose("kind", n.Text, l.kindChoices(""))
		if i == 0 {
			return uint64(ecs.NoKind), err
		}
		return uint64(l.schema.Kinds[i-1].ID), nil
	case t.Base == model.TypeEnum:
		return choose(model.ShortName(t.Name), n.Text, l.schema.Enum(t.Name).Values)
	}
	b, err := n.Bool()
	return wire.FromBool(b), err
}

// choose finds a name, in another case if need be.
func choose(what, name string, names []string) (uint64, error) {
	i := slices.Index(names, name)
	if i < 0 {
		i = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	if i < 0 {
		return 0, fmt.Errorf("no %s is called %s%s", what, yamldoc.Quote(name), yamldoc.Hint(name, names))
	}
	return uint64(i), nil
}

// kindChoices returns none, and then the kinds that have a component, or all.
func (l *Lens) kindChoices(with string) []string {
	names := []string{none}
	for _, k := range l.schema.Kinds {
		if with == "" || slices.ContainsFunc(k.Components, func(id int) bool { return l.schema.Components[id].Name == with }) {
			names = append(names, l.kindName(ecs.Kind(k.ID)))
		}
	}
	return names
}

func (l *Lens) readFlags(t *model.Type, n *yamldoc.Node) (word uint64, err error) {
	items := []*yamldoc.Node{n}
	if n.Is(yamldoc.List) {
		items = n.Items
	}
	for _, item := range items {
		if !item.Is(yamldoc.Scalar) {
			return 0, expected(t, item)
		}
		if bit, err := choose("flag", item.Text, l.schema.Enum(t.Name).Values); err == nil {
			word |= 1 << bit
		} else if item.Text != none {
			return 0, err
		}
	}
	return word, nil
}

func (l *Lens) readItems(t *model.Type, n *yamldoc.Node, words []uint64) error {
	switch {
	case !n.Is(yamldoc.List):
		return expected(t, n)
	case isVector(t) && len(n.Items) != len(words):
		return fmt.Errorf("expected %d numbers with commas between them, found %d", len(words), len(n.Items))
	case isVector(t):
	case len(n.Items) > t.Capacity:
		return fmt.Errorf("the list has %d items, and the capacity is %d", len(n.Items), t.Capacity)
	default:
		words[0] = uint64(len(n.Items))
	}
	for i, p := range partsOf(t, words) {
		if err := l.read(p.typ, n.Items[i], p.of(words)); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lens) readStruct(t *model.Type, n *yamldoc.Node, words []uint64) error {
	if !n.Is(yamldoc.Map) {
		return fmt.Errorf("expected the fields of a %s, as in {%s: ...}, found %s", describe(t), t.Fields[0].Name, n.Describe())
	}
	var names []string
	parts := partsOf(t, words)
	for i, p := range parts {
		names = append(names, p.name)
		copy(p.of(words), t.Fields[i].Default)
	}
	for _, pair := range n.Pairs {
		i, err := choose("field", pair.Key.Text, names)
		if err == nil {
			err = l.read(parts[i].typ, pair.Value, parts[i].of(words))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// check holds what has changed to the schema's rules. What the game itself left there may stay.
func (l *Lens) check(t *model.Type, words, before []uint64) error {
	switch word := words[0]; {
	case slices.Equal(words, before):
	case t.Base == model.TypeArray:
		return l.checkArray(t, words, before)
	case isNumber(t):
		x := numberOf(t, word)
		low := t.Min.Or(math.Inf(-1))
		high := t.Max.Or(math.Inf(1))
		if isFloat(t) {
			low, high = float64(float32(low)), float64(float32(high))
		}
		if x < low {
			return fmt.Errorf("%s is below the minimum of %s", l.format(t, words), formatBound(t, t.Min.Value))
		} else if x > high {
			return fmt.Errorf("%s is above the maximum of %s", l.format(t, words), formatBound(t, t.Max.Value))
		}
	case t.Base == model.TypeEntity && ecs.Entity(word) != ecs.None && !l.world.Alive(ecs.Entity(word)):
		return fmt.Errorf("there is no entity %v", ecs.Entity(word))
	case t.Base == model.TypeKind && !slices.Contains(l.kindChoices(t.With), l.format(t, words)):
		return fmt.Errorf("%s has no %s", l.format(t, words), model.ShortName(t.With))
	case t.Base == model.TypeQuat:
		if length := wire.Quat(words).Len(); !(length > 0.99 && length < 1.01) {
			return fmt.Errorf("a quat is a rotation [x, y, z, w] of length 1, and this one has length %.3g", length)
		}
	}
	for i, p := range partsOf(t, words) {
		var old []uint64
		if before != nil && (t.Base != model.TypeList || uint64(i) < before[0]) {
			old = p.of(before)
		}
		if err := l.check(p.typ, p.of(words), old); err != nil {
			return err
		}
	}
	return nil
}
