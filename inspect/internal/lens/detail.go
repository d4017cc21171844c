package lens

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Detail is all that a view has of one entity.
type Detail struct {
	Name
	At *Place `json:"at"`
	// Axes are the paths that At comes from. A minus sign says that one runs the other way.
	Axes       []string    `json:"axes"`
	Components []Component `json:"components"`
	Relatives  []Relatives `json:"relatives,omitempty"`
}

// Component is one of an entity's, or a resource.
type Component struct {
	Name   string  `json:"name"`
	Doc    string  `json:"doc"`
	Values []Value `json:"values"`
}

// Value is a field, or a part of one.
type Value struct {
	Name string `json:"name"`
	Path string `json:"path"` // for [Lens.Prepare]
	Type string `json:"type"`
	Text string `json:"text"`
	// Editor is number, text, bool, choice, flags, entity, vector or group.
	Editor  string   `json:"editor"`
	Choices []string `json:"choices,omitempty"`
	Parts   []Value  `json:"parts,omitempty"`
	Page    *Page    `json:"page,omitempty"`
	// Target is the entity that it refers to, if that is in view.
	Target   *Name  `json:"target,omitempty"`
	TargetAt *Place `json:"targetAt,omitempty"`

	// The rest are for a whole field.
	Doc       string `json:"doc,omitempty"`
	Audience  string `json:"audience,omitempty"`
	Parameter bool   `json:"parameter,omitempty"`
	Relation  string `json:"relation,omitempty"`
	Unsaved   bool   `json:"unsaved,omitempty"`
	// OfKind is the kind's value, for a parameter that no longer follows it.
	OfKind *string `json:"ofKind,omitempty"`
}

// AudienceName returns an audience as the schema's replicate gives it.
func AudienceName(a model.Audience) string {
	return [...]string{model.Everyone: "all", model.Teammates: "team", model.Owner: "owner", model.Subscribers: "subscribers"}[a]
}

// Detail returns nil for an entity that is not in the view.
func (v View) Detail(e ecs.Entity) *Detail {
	s, ok := v.subject(e)
	if !ok {
		return nil
	}
	d := &Detail{Name: v.name(s), Relatives: v.relatives(s)}
	if at, ok := v.place(s); ok {
		d.At = &at
		d.Axes = []string{s.position.name + ".x", s.position.name + ".y"}
		if v.north == 2 && s.position.typ.Base == model.TypeVec3 {
			d.Axes[1] = "-" + s.position.name + ".z"
		}
	}
	for _, id := range s.components {
		if !v.knowsOf(s, id) {
			continue
		}
		info := &v.schema.Components[id]
		c := Component{Name: v.nameOf(info), Doc: v.Docs[info.Name]}
		for _, f := range v.fields {
			if f.component != id {
				continue
			}
			if words := slices.Clone(v.words(s, f)); words != nil {
				c.Values = append(c.Values, v.fieldValue(s, f, words))
			}
		}
		d.Components = append(d.Components, c)
	}
	return d
}

func (v View) fieldValue(s subject, f *field, words []uint64) Value {
	value := v.value(f.declared.Name, f.name, f.typ, words)
	value.Doc = v.Docs[v.schema.Components[f.component].Name+"."+f.declared.Name]
	value.Audience = AudienceName(f.declared.Replicate)
	value.Parameter = f.declared.Parameter
	if f.declared.Relation != model.Unrelated {
		value.Relation = f.declared.Relation.Name()
	}
	kind := v.schema.Kind(uint32(s.kind))
	value.Unsaved = f.declared.Transient || v.schema.Components[f.component].Transient || kind != nil && kind.Transient
	if f.declared.Parameter && v.peer == nil {
		if ofKind := v.raw.Template(s.kind, f.component)[f.start:][:len(words)]; !slices.Equal(words, ofKind) {
			if text := v.format(f.typ, ofKind); !isCutShort(text) {
				value.OfKind = &text
			}
		}
	}
	return value
}

func (v View) value(name, path string, t *model.Type, words []uint64) Value {
	value := Value{Name: name, Path: path, Type: describe(t), Text: v.format(t, words), Editor: "text"}
	switch t.Base {
	case model.TypeBool:
		value.Editor = "bool"
	case model.TypeEnum:
		value.Editor = "choice"
		value.Choices = v.schema.Enum(t.Name).Values
	case model.TypeKind:
		value.Editor = "choice"
		value.Choices = v.kindChoices(t.With)
	case model.TypeFlags:
		value.Editor = "flags"
		value.Choices = v.schema.Enum(t.Name).Values
	case model.TypeEntity:
		value.Editor = "entity"
		if target, ok := v.subject(ecs.Entity(words[0])); ok {
			value.Target = new(v.name(target))
			if at, ok := v.place(target); ok {
				value.TargetAt = &at
			}
		}
	case model.TypeVec2, model.TypeVec3:
		value.Editor = "vector"
	case model.TypeList, model.TypeStruct:
		value.Editor = "group"
	case model.TypeArray, model.TypeBytes:
		v.addPage(&value, t, words)
	case model.TypeQuat: // whose axes cannot change one at a time
		return value
	}
	if isFloat(t) || isInteger(t) {
		value.Editor = "number"
	}
	for _, p := range partsOf(t, words) {
		value.Parts = append(value.Parts, v.value(p.name, path+"."+p.name, p.typ, p.of(words)))
	}
	return value
}
