package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// readSetting reads a field's value, where null leaves a parameter open.
func (l *loader) readSetting(pkg *Package, field *Field, n *node) *Value {
	if n.IsNull() && field.Parameter {
		return &Value{Pos: n.Pos, Text: "null", Open: true}
	}
	if n.IsNull() {
		l.Errorf(n.Pos, "%s needs a value here: it is state, and only a parameter can be left open", field.Name)
		return &Value{Pos: n.Pos, invalid: true}
	}
	return l.readValue(pkg, field.Type, n)
}

// readValue checks n against a type. Bounds wait until all amendments are known.
func (l *loader) readValue(pkg *Package, t *Type, n *node) *Value {
	v := &Value{Pos: n.Pos, Text: flowText(n)}
	var err error
	switch t.Base {
	case Invalid:
		v.invalid = true
	case Bool, Button:
		if v.Bool, err = n.Bool(); err == nil {
			v.Text = strconv.FormatBool(v.Bool)
		}
	case Vec2, Vec3, Quat:
		err = l.readVector(pkg, v, t.Base, n)
	case Entity:
		if n.Text != noneName {
			err = fmt.Errorf("the only entity that a file can name is none, found %s", n.Describe())
		}
	case KindRef:
		if n.Kind != yamldoc.Scalar {
			err = expected("the name of a kind, or none", n)
		} else if n.Text != noneName {
			v.Kind, _ = l.kinds.find(l.doubtf, pkg, n, "kind", noneName)
		}
	case EnumType, FlagsType:
		l.readNames(pkg, v, t.Enum, n)
	case String:
		err = checkText(t, n)
	case List:
		err = l.readList(pkg, v, t, n)
	case Array:
		err = l.readArray(pkg, v, t, n)
	case Bytes:
		v.Bytes, err = n.Bytes(t.Capacity)
	case StructType:
		err = l.readStruct(pkg, v, t.Struct, n)
	default:
		err = v.readNumber(t.Base, n)
	}
	if err != nil {
		l.doubtf(n.Pos, "%v", err)
		v.invalid = true
	}
	return v
}

func expected(what string, n *node) error {
	return fmt.Errorf("expected %s, found %s", what, n.Describe())
}

func (v *Value) readNumber(base Base, n *node) (err error) {
	switch {
	case base.isSigned():
		high := int64(math.MaxInt64) >> (64 - base.Bits())
		v.Int, err = n.Int(-high-1, high)
	case base.isUnsigned():
		v.Uint, err = n.Uint(math.MaxUint64 >> (64 - base.Bits()))
	case base.isReal():
		v.Float, err = n.Float()
	default:
		duration, err := n.Duration()
		v.Int = duration.Milliseconds()
		return err
	}
	return err
}

// compareNumbers orders two numbers of one type, floats as the game will hold them.
func compareNumbers(a, b *Value) int {
	return cmp.Or(cmp.Compare(a.Int, b.Int), cmp.Compare(a.Uint, b.Uint), cmp.Compare(float32(a.Float), float32(b.Float)))
}

func (l *loader) readVector(pkg *Package, v *Value, base Base, n *node) error {
	if len(n.Items) != base.Axes() {
		return fmt.Errorf("a %s is written [%s]", builtinNames[base], strings.Join([]string{"x", "y", "z", "w"}[:base.Axes()], ", "))
	}
	squared := 0.0
	for _, item := range n.Items {
		axis := l.readValue(pkg, &Type{Base: Float}, item)
		v.Items, v.invalid = append(v.Items, axis), v.invalid || axis.invalid
		squared += float64(axis.Float * axis.Float)
	}
	if length := math.Sqrt(squared); base == Quat && !v.invalid && math.Abs(length-1) > 0.01 {
		return fmt.Errorf("a quat is a rotation [x, y, z, w] of length 1, and this one has length %.3g", length)
	}
	return nil
}

func (l *loader) readNames(pkg *Package, v *Value, enum *Enum, n *node) {
	items := []*node{n}
	if enum.Flags && (n.Kind == yamldoc.List || n.Text == noneName) {
		items = n.Items
	}
	for _, item := range items {
		name := enum.byName[item.Text]
		switch {
		case item.Kind != yamldoc.Scalar:
			l.doubtf(item.Pos, "%v", expected("a value of "+enum.Name, item))
		case name == nil || name.Package != pkg && !pkg.sees[name.Package]:
			l.doubtf(item.Pos, "%s has no value %s%s", enum.Name, yamldoc.Quote(item.Text), hintAmong(item.Text, enum.Values))
		case slices.Contains(v.Names, name):
			l.Errorf(item.Pos, "%s is listed twice", name.Name)
		default:
			v.Names = append(v.Names, name)
		}
	}
}

func checkText(t *Type, n *node) error {
	switch {
	case n.Kind != yamldoc.Scalar || !utf8.ValidString(n.Text):
		return expected("text", n)
	case len(n.Text) > t.Capacity:
		return fmt.Errorf("the text takes %d bytes, and the capacity is %d", len(n.Text), t.Capacity)
	}
	return nil
}

func (l *loader) readList(pkg *Package, v *Value, t *Type, n *node) error {
	if n.Kind != yamldoc.List {
		return expected("a list", n)
	}
	if len(n.Items) > t.Capacity {
		return fmt.Errorf("the list has %d items, and the capacity is %d", len(n.Items), t.Capacity)
	}
	for _, item := range n.Items {
		v.Items = append(v.Items, l.readValue(pkg, t.Elem, item))
	}
	return nil
}

// readArray reads a list of the first items, or else one value for every item.
func (l *loader) readArray(pkg *Package, v *Value, t *Type, n *node) error {
	isVector := t.Leaf().Base.Axes() > 1 && len(n.Items) > 0 && n.Items[0].Kind == yamldoc.Scalar
	if n.Kind != yamldoc.List || isVector {
		v.Rest = l.readValue(pkg, t.Elem, n)
		return nil
	}
	if len(n.Items) > t.Capacity {
		return fmt.Errorf("the list has %d items, and the array's length is %d", len(n.Items), t.Capacity)
	}
	return l.readList(pkg, v, t, n)
}

func (l *loader) readStruct(pkg *Package, v *Value, s *Struct, n *node) error {
	if n.Kind != yamldoc.Map {
		return expected(fmt.Sprintf("the fields of a %s, as in {%s: ...}", s.Name, s.Fields[0].Name), n)
	}
	v.Items = make([]*Value, len(s.Fields))
	for _, pair := range n.Pairs {
		if field := fieldNamed(s.Fields, pair.Key.Text); field != nil {
			v.Items[field.Index] = l.readValue(pkg, field.Type, pair.Value)
		} else {
			l.doubtf(pair.Key.Pos, "%s has no field %s%s", s.Name, yamldoc.Quote(pair.Key.Text), hintAmong(pair.Key.Text, s.Fields))
			v.invalid = true
		}
	}
	return nil
}

// flowText returns a scalar's own text, and anything else as YAML on one line.
func flowText(n *node) string {
	inner := func(n *node) string {
		if n.Kind == yamldoc.Scalar && (n.Text == "" || strings.ContainsAny(n.Text, ",:[]{}#\"'\n")) {
			return strconv.Quote(n.Text)
		}
		return flowText(n)
	}
	switch n.Kind {
	case yamldoc.Null:
		return "null"
	case yamldoc.List:
		return "[" + strings.Join(mapped(n.Items, inner), ", ") + "]"
	case yamldoc.Map:
		return "{" + strings.Join(mapped(n.Pairs, func(p yamldoc.Pair) string { return inner(p.Key) + ": " + inner(p.Value) }), ", ") + "}"
	}
	return n.Text
}
