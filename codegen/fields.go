package codegen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/codegen/schema"
	"github.com/chitin-ecs/chitin/internal/model"
)

// setFields adds the keys that describe the fields of a component or record.
func (g *goFile) setFields(k *keyed, typeName string, fields []*schema.Field) {
	if len(fields) > 0 {
		k.set("Fields", g.fields(fields, false))
		k.set("Pack", "pack"+typeName)
		k.set("Unpack", "unpack"+typeName)
	}
}

func (g *goFile) fields(fields []*schema.Field, ofStruct bool) string {
	return slice(g.gen("Field"), fields, func(field *schema.Field) string {
		var k keyed
		k.text("Name", field.Name)
		k.texts("Was", field.Was)
		k.set("Type", g.typeDescriptor(field.Type, field.Declared))
		k.flag("Parameter", field.Parameter)
		if field.Replicate != "" {
			k.set("Replicate", g.ecs(audiences[field.Replicate]))
		}
		k.flag("Interpolate", field.Interpolate)
		k.flag("Predicted", field.Predicted)
		k.text("Rate", rateName(field.Rate))
		if field.Declared.Relation != model.Unrelated {
			k.set("Relation", g.relation(field.Declared.Relation))
		}
		k.flag("Transient", field.Declared.Transient)
		if ofStruct {
			k.set("Default", defaultWords(field))
		}
		return k.oneLine()
	})
}

// typeDescriptor returns a model.Type. A list or array carries its items' bounds.
func (g *goFile) typeDescriptor(t *schema.Type, bounds schema.FieldOptions) string {
	var k keyed
	k.set("Base", g.gen("Type"+baseNames[t.Base]))
	k.flag("Optional", t.Optional)
	if bounds.Min != nil {
		k.set("Min", g.bound(bounds.Min))
	}
	if bounds.Max != nil {
		k.set("Max", g.bound(bounds.Max))
	}
	if bounds.Step != nil {
		k.set("Step", number(bounds.Step, 64))
	}
	if t.Capacity > 0 {
		k.set("Capacity", strconv.Itoa(t.Capacity))
	}
	switch {
	case t.Enum != nil:
		k.text("Name", t.Enum.Qualified())
	case t.With != nil:
		k.text("With", t.With.Qualified())
	case t.Elem != nil:
		k.set("Elem", "&"+g.typeDescriptor(t.Elem, schema.FieldOptions{}))
	case t.Struct != nil:
		k.text("Name", t.Struct.Qualified())
		k.set("Fields", "fieldsOf"+structSuffix(g.schema.Root, t.Struct))
	}
	return g.gen("Type") + k.oneLine()
}

func (g *goFile) bound(v *schema.Value) string {
	if v == nil {
		return g.gen("Opt[float64]{}")
	}
	return fmt.Sprintf("%s[float64](%s)", g.gen("Some"), number(v, 64))
}

func rateName(rate *schema.Field) string {
	if rate == nil {
		return ""
	}
	return rate.Path()
}

func (g *goFile) relation(r model.Relation) string { return g.gen("Relation" + goName(r.Name())) }

func (g *goFile) fieldAmendment(amendment schema.FieldAmendment) string {
	field, options := amendment.Field, amendment.Options
	var k keyed
	k.text("Component", field.Owner.Qualified())
	k.text("Field", field.Name)
	if _, changed := options.At["default"]; changed {
		k.set("Default", g.initFunc(field.Owner, []schema.Setting{{Field: field, Value: options.Default}}))
		k.flag("Open", options.Default != nil && options.Default.Open)
	}
	k.set("Change", g.change(options))
	return k.oneLine()
}

func (g *goFile) eventAmendment(amendment schema.EventAmendment) string {
	var k keyed
	k.text("Event", amendment.Event.Qualified())
	k.text("Field", amendment.Field.Name)
	k.set("Change", g.change(amendment.Options))
	return k.oneLine()
}

// change returns a function that gives a field the options that an amendment names, or "" if there are none.
func (g *goFile) change(options schema.FieldOptions) string {
	step := "0"
	if options.Step != nil {
		step = number(options.Step, 64)
	}
	var edits []string
	for _, option := range []struct{ key, edit string }{
		{"min", "f.Type.Min = " + g.bound(options.Min)},
		{"max", "f.Type.Max = " + g.bound(options.Max)},
		{"step", "f.Type.Step = " + step},
		{"replicate", "f.Replicate = " + g.ecs(audiences[options.Replicate])},
		{"interpolate", "f.Interpolate = " + strconv.FormatBool(options.Interpolate)},
		{"predicted", "f.Predicted = " + strconv.FormatBool(options.Predicted)},
		{"rate", "f.Rate = " + strconv.Quote(rateName(options.Rate))},
		{"relation", "f.Relation = " + g.relation(options.Relation)},
		{"save", "f.Transient = " + strconv.FormatBool(options.Transient)},
	} {
		if _, changed := options.At[option.key]; changed {
			edits = append(edits, option.edit)
		}
	}
	if edits == nil {
		return ""
	}
	return fmt.Sprintf("func(f *%s) {\n%s\n}", g.gen("Field"), strings.Join(edits, "\n"))
}

// defaultWords returns a struct field's default as a literal of words, or "" if
// they are all zero. A list's items get it when a save is older than the field.
func defaultWords(field *schema.Field) string {
	words := field.DefaultWords()
	if words == nil {
		return ""
	}
	return "[]uint64" + keyed(mapped(words, func(word uint64) string { return fmt.Sprintf("%#x", word) })).oneLine()
}
