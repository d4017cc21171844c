package stored

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// DecodeSchema reads the schema's section of a save, journal or demo of a format.
// Format 1 holds JSON, which gives no values and no more than [model.Schema.Storage] and the records.
func DecodeSchema(section []byte, format uint32) (*model.Schema, error) {
	if format > 1 {
		return model.Decode(section)
	}
	var old jsonSchema
	if len(section) > model.MaxEncodedBytes || isTooDense(section) || json.Unmarshal(section, &old) != nil {
		return nil, errors.New("the schema is malformed or too large")
	}
	s := old.translate()
	if err := s.Resolve(); err != nil {
		return nil, err
	}
	return s, nil
}

type jsonSchema struct {
	Components, Input, Commands, Events []jsonGroup

	Kinds []struct {
		Name       string
		ID         uint32
		Components []int
	}
	Enums []struct {
		Name   string
		Values []string
	}
}

// jsonGroup is a component, a resource or a record.
type jsonGroup struct {
	Name     string
	Resource bool
	Fields   []jsonField
	Thinkers []struct {
		Name   string
		Manual bool
	}
}

// jsonField with no name is a list's items.
type jsonField struct {
	Name, Type, Enum    string
	Parameter, Optional bool
	Capacity            int
	Of                  *jsonField
	Fields              []jsonField
}

func (old *jsonSchema) translate() *model.Schema {
	s := &model.Schema{Input: translateRecords(old.Input), Commands: translateRecords(old.Commands), Events: translateRecords(old.Events)}
	s.Components = slices.Grow(s.Components, len(old.Components))
	for _, group := range old.Components {
		c := model.Component{Name: group.Name, Resource: group.Resource, Fields: translateFields(group.Fields)}
		for _, thinker := range group.Thinkers {
			c.Thinkers = append(c.Thinkers, model.ThinkerOfAnyPeriod(thinker.Name, thinker.Manual))
		}
		s.Components = append(s.Components, c)
	}
	s.Kinds = slices.Grow(s.Kinds, len(old.Kinds))
	for _, k := range old.Kinds {
		s.Kinds = append(s.Kinds, model.Kind{ID: k.ID, Name: k.Name, Components: k.Components})
	}
	s.Enums = slices.Grow(s.Enums, len(old.Enums))
	for _, enum := range old.Enums {
		s.Enums = append(s.Enums, model.Enum{Name: enum.Name, Values: enum.Values})
	}
	return s
}

func translateRecords(groups []jsonGroup) (records []model.Record) {
	records = slices.Grow(records, len(groups))
	for _, group := range groups {
		records = append(records, model.Record{Name: group.Name, Fields: translateFields(group.Fields)})
	}
	return records
}

func translateFields(old []jsonField) (fields []model.Field) {
	fields = slices.Grow(fields, len(old))
	for _, f := range old {
		fields = append(fields, model.Field{Name: f.Name, Parameter: f.Parameter, Type: f.translateType()})
	}
	return fields
}

func (f *jsonField) translateType() model.Type {
	t := model.Type{Optional: f.Optional, Name: f.Enum, Capacity: f.Capacity, Fields: translateFields(f.Fields)}
	for base := model.TypeBool; base <= model.TypeStruct; base++ {
		if base.Name() == f.Type || base == model.TypeInt32 && f.Type == "int32" {
			t.Base = base
		}
	}
	if f.Of != nil {
		t.Elem = new(f.Of.translateType())
	}
	return t
}
