package codegen_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// describe returns what testdata/probe should find in the schema's world.
func describe(s *schema.Schema) string {
	var out strings.Builder
	for _, pkg := range s.Packages {
		for _, enum := range pkg.Enums {
			var names []string
			for _, value := range enum.Values {
				names = append(names, value.Name)
			}
			fmt.Fprintln(&out, "enum", enum.Qualified(), enum.Flags, names)
		}
	}
	for _, c := range s.Components {
		audiences := map[string]int{"all": 1, "team": 2, "owner": 3, "subscribers": 5}
		fmt.Fprintln(&out, "component", c.Qualified(), c.Resource, audiences[c.Replicate], c.Replicate != "")
		for _, f := range c.Fields {
			rate := ""
			if f.Rate != nil {
				rate = f.Rate.Owner.Qualified() + "." + f.Rate.Name
			}
			fmt.Fprintln(&out, " ", f.Name, f.Parameter, f.Type.Words(), boundOf(f.Min), boundOf(f.Max), boundOf(f.Step).value,
				audiences[f.Replicate], f.Interpolate, f.Predicted, rate)
		}
	}
	for _, kind := range s.Kinds {
		open, text := describeEntity(kind.Members, kind.Dispatch)
		fmt.Fprintf(&out, "kind %s, open: %s\n%s", kind.Qualified(), strings.Join(open, ", "), text)
	}
	_, text := describeEntity(s.Resources, s.ResourceDispatch)
	return out.String() + "resources\n" + text
}

type bound struct {
	value float64
	ok    bool
}

func boundOf(v *schema.Value) bound {
	if v == nil {
		return bound{}
	}
	return bound{v.Float + float64(v.Int) + float64(v.Uint), true}
}

func describeEntity(members []*schema.Member, dispatch []schema.Dispatch) (open []string, text string) {
	for _, m := range members {
		var words []uint64
		for i, field := range m.Component.Fields {
			if value := m.Values[i]; field.Parameter && (value == nil || value.Open) {
				open = append(open, m.Component.Name+"."+field.Name)
				words = append(words, make([]uint64, field.Type.Words())...)
			} else {
				words = append(words, wordsOf(field.Type, value)...)
			}
		}
		text += fmt.Sprintln(" ", m.Component.Qualified(), words)
	}
	for _, d := range dispatch {
		var to []string
		for _, c := range d.To {
			to = append(to, c.Qualified())
		}
		text += fmt.Sprintln("  on", d.Message.Qualified(), to)
	}
	return open, text
}

// wordsOf packs a value, or the type's zero, without the help of generated code.
func wordsOf(t *schema.Type, v *schema.Value) []uint64 {
	v = cmp.Or(v, &schema.Value{})
	words := make([]uint64, t.Words())
	switch t.Base {
	case schema.Vec2, schema.Vec3, schema.Quat:
		if t.Base == schema.Quat {
			words[3] = uint64(math.Float32bits(1))
		}
		for i, axis := range v.Items {
			words[i] = scalarWord(axis)
		}
	case schema.String, schema.Bytes:
		data := v.Bytes
		if t.Base == schema.String {
			data = []byte(v.Text)
		}
		words[0] = uint64(len(data))
		for i, char := range data {
			words[1+i/8] |= uint64(char) << (i % 8 * 8)
		}
	case schema.Array:
		return t.Pack(v)
	case schema.List:
		words[0] = uint64(len(v.Items))
		for i, item := range v.Items {
			copy(words[1+i*t.Elem.Words():], wordsOf(t.Elem, item))
		}
	case schema.StructType:
		var fields []uint64
		given := append(v.Items, make([]*schema.Value, len(t.Struct.Fields))...)
		for i, field := range t.Struct.Fields {
			fields = append(fields, wordsOf(field.Type, cmp.Or(given[i], field.Default))...)
		}
		return fields
	default:
		words[0] = scalarWord(v)
	}
	return words
}

func scalarWord(v *schema.Value) uint64 {
	word := uint64(v.Int) | v.Uint | uint64(math.Float32bits(float32(v.Float)))
	if v.Bool {
		word = 1
	}
	if v.Kind != nil {
		word = uint64(v.Kind.ID)
	}
	for _, name := range v.Names {
		if name.Enum.Flags {
			word |= 1 << name.Index
		} else {
			word = uint64(name.Index)
		}
	}
	return word
}
