package schema

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// Model returns the schema as a world holds it: the same that linking its
// generated code gives. It is not for a schema loaded with [Options.Explore].
func (s *Schema) Model() *model.Schema {
	m := &model.Schema{}
	ids := map[*Component]int{}
	for id, c := range s.Components {
		ids[c] = id
	}
	for _, c := range s.Components {
		m.Components = append(m.Components, c.model(ids))
	}
	for _, kind := range s.Kinds {
		m.Kinds = append(m.Kinds, kind.model(ids))
	}
	var mandatory []int
	for _, pkg := range s.Packages {
		for _, use := range pkg.Mandatory {
			mandatory = append(mandatory, ids[use.Component])
		}
		for _, enum := range pkg.Enums {
			m.Enums = append(m.Enums, enum.model())
		}
		pkg.addRecords(m)
	}
	m.SetRequires(mandatory)
	return m
}

func (p *Package) addRecords(m *model.Schema) {
	if len(p.Input) > 0 {
		m.AddRecord(model.Record{Role: model.InputRecord, Name: p.Name + ".Input", Fields: modelFields(p.Input)})
	}
	for _, st := range p.Structs {
		m.AddRecord(model.Record{Role: model.StructRecord, Name: st.Qualified(), Was: st.Was, Fields: structFields(st)})
	}
	add := func(role model.Role, messages []*Message) {
		for _, message := range messages {
			m.AddRecord(message.model(role))
		}
	}
	add(model.CommandRecord, p.Commands)
	add(model.EventRecord, p.Events)
	add(model.MessageRecord, p.Messages)
}

func (m *Message) model(role model.Role) model.Record {
	r := model.Record{
		Role: role, Name: m.Qualified(), Was: m.Was, Fields: modelFields(m.Fields),
		To: modelAudiences[m.To], Reliable: m.Reliable, Predicted: m.Predicted, Limit: m.Limit,
	}
	if m.Reply != nil {
		r.Reply = new(m.Reply.model(model.ReplyRecord))
	}
	return r
}

// modelAudiences maps the values of replicate, and of an event's to.
var modelAudiences = map[string]model.Audience{
	"all": model.Everyone, "team": model.Teammates, "owner": model.Owner, "viewers": model.Viewers, "subscribers": model.Subscribers,
}

var modelBases = [...]model.Base{
	Bool: model.TypeBool, Button: model.TypeButton,
	Int8: model.TypeInt8, Int16: model.TypeInt16, Int32: model.TypeInt32, Int64: model.TypeInt64,
	Uint8: model.TypeUint8, Uint16: model.TypeUint16, Uint32: model.TypeUint32, Uint64: model.TypeUint64,
	Float: model.TypeFloat, Angle: model.TypeAngle, Vec2: model.TypeVec2, Vec3: model.TypeVec3, Quat: model.TypeQuat,
	Duration: model.TypeDuration, Time: model.TypeTime, Entity: model.TypeEntity, KindRef: model.TypeKind,
	String: model.TypeString, List: model.TypeList, Array: model.TypeArray, Bytes: model.TypeBytes,
	EnumType: model.TypeEnum, FlagsType: model.TypeFlags, StructType: model.TypeStruct,
}

func (c *Component) model(ids map[*Component]int) model.Component {
	m := model.Component{ID: ids[c], Name: c.Qualified(), Was: c.Was, Resource: c.Resource, Transient: c.Transient}
	for _, field := range c.Derives {
		m.Derives.Fields = append(m.Derives.Fields, field.Path())
	}
	if c.DerivesWhile != nil {
		m.Derives.While = c.DerivesWhile.Name
	}
	if c.Replicate != "" {
		m.Replicate = model.Some(modelAudiences[c.Replicate])
	}
	m.Fields, m.Words = model.LayOut(modelFields(c.Fields))
	for i, field := range c.Fields {
		m.Fields[i].Open = field.LeftOpenBy(field.Default)
		m.Defaults = append(m.Defaults, field.pack(field.Default)...)
	}
	for _, use := range c.Requires {
		m.Uses = append(m.Uses, use.model(ids))
	}
	for _, handler := range c.Handlers {
		h := model.Handler{Message: handler.Message.Qualified()}
		for _, other := range handler.Before {
			h.Before = append(h.Before, other.Qualified())
		}
		m.Handlers = append(m.Handlers, h)
	}
	for _, thinker := range c.Thinkers {
		t := model.Thinker{Name: thinker.Name, Period: thinker.Period}
		if thinker.Field != nil {
			t.Field = thinker.Field.Name
		}
		m.Thinkers = append(m.Thinkers, t)
	}
	return m
}

// Path returns "package.Component.field", for a component's field.
func (f *Field) Path() string { return f.Owner.Qualified() + "." + f.Name }

// LeftOpenBy reports whether the field must be given at spawn if v, which may be nil, is its value.
func (f *Field) LeftOpenBy(v *Value) bool { return f.Parameter && (v == nil || v.Open) }

// pack is [Type.Pack], but an open parameter is all zeros.
func (f *Field) pack(v *Value) []uint64 {
	if f.LeftOpenBy(v) {
		return make([]uint64, f.Type.Words())
	}
	return f.Type.Pack(v)
}

func (u Use) model(ids map[*Component]int) model.Use {
	m := model.Use{Component: ids[u.Component]}
	for _, setting := range u.Settings {
		s := model.Setting{Field: setting.Field.Index, Open: setting.Value.Open}
		if !s.Open {
			s.Words = setting.Field.Type.Pack(setting.Value)
		}
		m.Settings = append(m.Settings, s)
	}
	slices.SortFunc(m.Settings, func(a, b model.Setting) int { return a.Field - b.Field })
	return m
}

func (k *Kind) model(ids map[*Component]int) model.Kind {
	m := model.Kind{ID: k.ID, Name: k.Qualified(), Was: k.Was, Interest: k.Interest, Transient: k.Transient()}
	if k.Extends != nil {
		m.Extends = k.Extends.ID
	}
	for _, member := range k.Members {
		id := ids[member.Component]
		var words []uint64
		for i, field := range member.Component.Fields {
			words = append(words, field.pack(member.Values[i])...)
			if field.LeftOpenBy(member.Values[i]) {
				m.Open = append(m.Open, model.FieldRef{Component: id, Field: i})
			}
		}
		m.Components = append(m.Components, id)
		m.Values = append(m.Values, words)
	}
	return m
}

func (e *Enum) model() model.Enum {
	m := model.Enum{Name: e.Qualified(), Flags: e.Flags}
	for _, value := range e.Values {
		m.Values = append(m.Values, value.Name)
		if len(value.Was) > 0 {
			m.Renamed = append(m.Renamed, model.Rename{Name: value.Name, Was: value.Was})
		}
	}
	return m
}

func modelFields(fields []*Field) []model.Field { return mapped(fields, (*Field).model) }

func structFields(s *Struct) []model.Field {
	fields := modelFields(s.Fields)
	for i, field := range s.Fields {
		fields[i].Default = field.DefaultWords()
	}
	return fields
}

// DefaultWords returns the default of a struct's field, less any zeros at the end.
func (f *Field) DefaultWords() []uint64 {
	words := f.Type.Pack(f.Default)
	for end := len(words); end > 0; end-- {
		if words[end-1] != 0 {
			return words[:end]
		}
	}
	return nil
}

func (f *Field) model() model.Field {
	m := model.Field{
		Name: f.Name, Was: f.Was, Type: f.Type.model(), Parameter: f.Parameter,
		Replicate: modelAudiences[f.Replicate], Interpolate: f.Interpolate, Predicted: f.Predicted, Relation: f.Relation, Transient: f.Transient,
	}
	m.Type.Min = f.Min.bound()
	m.Type.Max = f.Max.bound()
	m.Type.Step = f.Step.bound().Value
	if f.Rate != nil {
		m.Rate = f.Rate.Path()
	}
	return m
}

func (v *Value) bound() model.Opt[float64] {
	if v == nil {
		return model.Opt[float64]{}
	}
	return model.Some(cmp.Or(v.Float, float64(v.Uint), float64(v.Int)))
}

func (t *Type) model() model.Type {
	m := model.Type{Base: modelBases[t.Base], Optional: t.Optional, Capacity: t.Capacity}
	switch {
	case t.Enum != nil:
		m.Name = t.Enum.Qualified()
	case t.With != nil:
		m.With = t.With.Qualified()
	case t.Elem != nil:
		m.Elem = new(t.Elem.model())
	case t.Struct != nil:
		m.Name = t.Struct.Qualified()
		m.Fields = structFields(t.Struct)
	}
	return m
}
