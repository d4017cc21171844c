package ecs

import "github.com/chitin-ecs/chitin/internal/model"

// Model describes the world's schema, with the values that it was made with. It never changes.
func (r Raw) Model() *model.Schema { return r.w.model }

func (w *World) buildModel() *model.Schema {
	raw := w.Raw()
	s := &model.Schema{}
	for _, info := range raw.Components() {
		c := w.components[info.ID]
		m := model.Component{
			ID: c.id, Name: c.qualified, Was: c.was, Resource: c.resource, Mandatory: c.mandatory, Requires: info.Requires,
			Replicate: model.Opt[model.Audience]{Value: model.Audience(c.replicate.Value), OK: c.replicate.OK},
			Defaults:  raw.Template(NoKind, c.id),
		}
		m.Fields, m.Words = model.LayOut(modelFields(c.fields))
		for _, thinker := range info.Thinkers {
			t := model.Thinker{Name: thinker.Name}
			if !thinker.Manual {
				t.Period = 1
			}
			m.Thinkers = append(m.Thinkers, t)
		}
		s.Components = append(s.Components, m)
	}
	for i, info := range raw.Kinds() {
		k := model.Kind{ID: uint32(info.Kind), Name: info.Name, Was: info.Was, Extends: uint32(info.Extends), Components: info.Components}
		for _, id := range k.Components {
			k.Values = append(k.Values, raw.Template(info.Kind, id))
		}
		for _, ref := range w.kinds[i].shape.open {
			k.Open = append(k.Open, model.FieldRef{Component: ref.component.id, Field: ref.field})
		}
		s.Kinds = append(s.Kinds, k)
	}
	for _, enum := range w.enums {
		e := model.Enum{Name: enum.Name, Flags: enum.Flags, Values: enum.Values}
		for _, rename := range enum.Renamed {
			e.Renamed = append(e.Renamed, model.Rename(rename))
		}
		s.Enums = append(s.Enums, e)
	}
	for role, records := range []*[]model.Record{&s.Input, &s.Commands, &s.Events} {
		for _, info := range w.byRole[role] {
			r := model.Record{Role: model.Role(role), ID: info.ID, Name: info.Name, Was: info.Was, To: model.Audience(info.To), Reliable: info.Reliable}
			r.Fields, r.Words = model.LayOut(modelFields(info.Fields))
			*records = append(*records, r)
		}
	}
	return s
}

func modelFields(fields []Field) (converted []model.Field) {
	for _, f := range fields {
		converted = append(converted, model.Field{
			Name: f.Name, Was: f.Was, Type: modelType(f.Type), Parameter: f.Parameter, Replicate: model.Audience(f.Replicate),
			Interpolate: f.Interpolate, Predicted: f.Predicted, Rate: f.Rate, Default: f.Default,
		})
	}
	return converted
}

func modelType(t Type) model.Type {
	m := model.Type{
		Base: model.Base(t.Base), Optional: t.Optional, Min: model.Opt[float64](t.Min), Max: model.Opt[float64](t.Max), Step: t.Step,
		Name: t.Name, With: t.With, Capacity: t.Capacity, Fields: modelFields(t.Fields),
	}
	if t.Elem != nil {
		m.Elem = new(modelType(*t.Elem))
	}
	return m
}
