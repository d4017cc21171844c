package model

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

var baseNames = [...]string{
	TypeBool: "bool", TypeButton: "button",
	TypeInt8: "int8", TypeInt16: "int16", TypeInt32: "int", TypeInt64: "int64",
	TypeUint8: "uint8", TypeUint16: "uint16", TypeUint32: "uint32", TypeUint64: "uint64",
	TypeFloat: "float", TypeAngle: "angle", TypeVec2: "vec2", TypeVec3: "vec3", TypeQuat: "quat",
	TypeDuration: "duration", TypeTime: "time", TypeEntity: "entity", TypeKind: "kind",
	TypeEnum: "enum", TypeFlags: "flags", TypeString: "string", TypeList: "list", TypeStruct: "struct",
	TypeArray: "array", TypeBytes: "bytes",
}

// Name returns the base as a schema spells it.
func (b Base) Name() string { return baseNames[b] }

var audienceNames = [...]string{Nobody: "none", Everyone: "all", Teammates: "team", Owner: "owner", Viewers: "viewers", Subscribers: "subscribers"}

// Name returns the relation as a schema spells it.
func (r Relation) Name() string {
	return [...]string{Unrelated: "none", Parent: "parent", Link: "link"}[r]
}

// InterestNames spells the bits of an [Interest], the lowest first.
var InterestNames = []string{"nearby", "teammates", "always", "owner", "subscribers"}

// Names returns the interests in it, as a schema spells them.
func (i Interest) Names() (names []string) {
	for bit, name := range InterestNames {
		if i>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}

// describer puts the parts of a schema into words, for a [Difference].
type describer struct {
	schema    *Schema
	qualified bool // whether names have their packages
}

func (d describer) name(qualified string) string {
	if d.qualified {
		return qualified
	}
	return ShortName(qualified)
}

func (d describer) component(id int) string { return d.name(d.schema.Components[id].Name) }

func listed[T any](items []T, describe func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func (d describer) enum(e *Enum) string {
	values := "[" + strings.Join(e.Values, ", ") + "]"
	if e.Flags {
		return "flags " + values
	}
	return values
}

func (d describer) replicate(c *Component) string {
	if !c.Replicate.OK {
		return "not given"
	}
	return audienceNames[c.Replicate.Value]
}

func (d describer) mandatory(c *Component) string {
	if c.Mandatory {
		return "mandatory"
	}
	return "not mandatory"
}

func (d describer) saved(transient *bool) string {
	if *transient {
		return "not saved"
	}
	return "saved"
}

func (d describer) derives(derives *Derives) string {
	text := listed(derives.Fields, d.name)
	if derives.While != "" {
		text += " while " + derives.While
	}
	return text
}

func (d describer) interest(i *Interest) string {
	return cmp.Or(strings.Join(i.Names(), " and "), "not given")
}

func (d describer) command(r *Record) string {
	text := "without a reply"
	if r.Reply != nil {
		text = "with a reply"
	}
	if r.Predicted {
		text += ", predicted"
	}
	if r.Limit.Count > 0 {
		text += fmt.Sprintf(", limited to %d in %v", r.Limit.Count, time.Duration(r.Limit.Per)*time.Millisecond)
	}
	return text
}

func (d describer) requires(c *Component) string {
	return listed(c.Uses, func(use Use) string {
		text := d.component(use.Component)
		if c.Resource { // tuning cannot change what one resource sets in another
			text += listed(use.Settings, func(s Setting) string {
				return fmt.Sprintf("%s: %#x", d.schema.Components[use.Component].Fields[s.Field].Name, s.Words)
			})
		}
		return text
	})
}

func (d describer) handlers(c *Component) string {
	return listed(c.Handlers, func(h Handler) string {
		if len(h.Before) == 0 {
			return d.name(h.Message)
		}
		return d.name(h.Message) + " before " + listed(h.Before, d.name)
	})
}

func (d describer) period(t *Thinker) string {
	if t.Manual() {
		return "manual"
	}
	return "every " + cmp.Or(t.Field, (time.Duration(t.Period)*time.Millisecond).String())
}

func (d describer) members(k *Kind) string { return listed(k.Components, d.component) }

func (d describer) extends(k *Kind) string {
	if base := d.schema.Kind(k.Extends); base != nil {
		return d.name(base.Name)
	}
	return "nothing"
}

func (d describer) open(k *Kind) string {
	return listed(k.Open, func(ref FieldRef) string {
		return d.component(ref.Component) + "." + d.schema.Components[ref.Component].Fields[ref.Field].Name
	})
}

func (d describer) delivery(r *Record) string {
	text := "unreliable"
	if r.Reliable {
		text = "reliable"
	}
	if r.To != Nobody {
		text += ", to " + audienceNames[r.To]
	}
	return text
}

func (d describer) field(f *Field) string {
	parts := []string{d.fieldType(&f.Type)}
	option := func(set bool, text string) {
		if set {
			parts = append(parts, text)
		}
	}
	option(f.Parameter, "parameter")
	option(f.Open, "no default")
	parts = append(parts, bounds(&f.Type)...)
	option(f.Replicate != Nobody, "replicate "+audienceNames[f.Replicate])
	option(f.Interpolate, "interpolated")
	option(f.Predicted, "predicted")
	option(f.Rate != "", "rate "+d.name(f.Rate))
	option(f.Relation != Unrelated, "relation "+f.Relation.Name())
	option(f.Transient, "not saved")
	return strings.Join(parts, ", ")
}

func bounds(t *Type) (parts []string) {
	if t.Min.OK {
		parts = append(parts, fmt.Sprintf("min %g", t.Min.Value))
	}
	if t.Max.OK {
		parts = append(parts, fmt.Sprintf("max %g", t.Max.Value))
	}
	return parts
}

// fieldType leaves out the type's own bounds, and a struct's fields.
func (d describer) fieldType(t *Type) string {
	text := cmp.Or(d.name(t.Name), t.Base.Name())
	if d.qualified && t.Name != "" {
		text = t.Base.Name() + " " + text
	}
	switch t.Base {
	case TypeString:
		text = fmt.Sprintf("string of up to %d bytes", t.Capacity)
	case TypeBytes:
		text = fmt.Sprintf("up to %d bytes", t.Capacity)
	case TypeList:
		text = fmt.Sprintf("list of up to %d %s", t.Capacity, d.item(t.Elem))
	case TypeArray:
		text = fmt.Sprintf("array of %d %s", t.Capacity, d.item(t.Elem))
	}
	if t.Optional {
		text = "optional " + text
	}
	if t.With != "" {
		text += " with " + d.name(t.With)
	}
	if t.Step != 0 {
		text += fmt.Sprintf(" step %g", t.Step)
	}
	return text
}

func (d describer) item(t *Type) string {
	return strings.Join(append([]string{d.fieldType(t)}, bounds(t)...), " ")
}
