package model

import (
	"encoding/binary"
	"math"
)

// Encode returns the schema as files carry it.
// docs/saves.md gives the format. Values that the schema lacks are written as zeros.
func (s *Schema) Encode() []byte {
	e := encoder{s.EncodeStructure()}
	values := s.Values()
	count := s.ValueWords()
	for _, word := range append(values, make([]uint64, int(count)-len(values))...) {
		e.uint(word)
	}
	return e.data
}

// EncodeStructure is [Schema.Encode] without the values, as the handshake carries it.
func (s *Schema) EncodeStructure() []byte {
	var e encoder
	writeList(&e, s.Enums, e.enum)
	writeList(&e, s.Components, e.component)
	writeList(&e, s.Kinds, e.kind)
	for role := range roles {
		writeList(&e, s.Records(role), e.record)
	}
	return e.data
}

type encoder struct{ data []byte }

func writeList[T any](e *encoder, items []T, write func(T)) {
	e.int(len(items))
	for _, item := range items {
		write(item)
	}
}

func (e *encoder) uint(n uint64)   { e.data = binary.AppendUvarint(e.data, n) }
func (e *encoder) int(n int)       { e.uint(uint64(n)) }
func (e *encoder) float(f float64) { e.uint(math.Float64bits(f)) }

func (e *encoder) text(text string) {
	e.int(len(text))
	e.data = append(e.data, text...)
}

// flags writes one number, whose lowest bit is the first flag.
func (e *encoder) flags(flags ...bool) {
	var bits uint64
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	e.uint(bits)
}

func (e *encoder) enum(enum Enum) {
	e.text(enum.Name)
	e.flags(enum.Flags)
	writeList(e, enum.Values, e.text)
	writeList(e, enum.Renamed, func(r Rename) {
		e.text(r.Name)
		writeList(e, r.Was, e.text)
	})
}

func (e *encoder) component(c Component) {
	e.text(c.Name)
	writeList(e, c.Was, e.text)
	derives := len(c.Derives.Fields) > 0
	e.flags(c.Resource, c.Mandatory, c.Replicate.OK, c.Transient, derives)
	if derives {
		writeList(e, c.Derives.Fields, e.text)
		e.text(c.Derives.While)
	}
	e.int(int(c.Replicate.Value))
	writeList(e, c.Fields, e.field)
	writeList(e, c.Requires, e.int)
	writeList(e, c.Uses, func(use Use) {
		e.int(use.Component)
		writeList(e, use.Settings, func(s Setting) {
			e.int(s.Field)
			e.flags(s.Open)
			writeList(e, s.Words, e.uint)
		})
	})
	writeList(e, c.Handlers, func(h Handler) {
		e.text(h.Message)
		writeList(e, h.Before, e.text)
	})
	writeList(e, c.Thinkers, func(t Thinker) {
		e.text(t.Name)
		e.uint(uint64(t.Period))
		e.text(t.Field)
	})
}

func (e *encoder) kind(k Kind) {
	e.text(k.Name)
	writeList(e, k.Was, e.text)
	options := uint64(k.Interest) << 1
	if k.Transient {
		options |= 1
	}
	e.uint(options<<32 | uint64(k.ID))
	e.uint(uint64(k.Extends))
	writeList(e, k.Components, e.int)
	writeList(e, k.Open, func(ref FieldRef) {
		e.int(ref.Component)
		e.int(ref.Field)
	})
}

func (e *encoder) record(r Record) {
	e.text(r.Name)
	writeList(e, r.Was, e.text)
	e.flags(r.Reliable, r.Predicted, r.Reply != nil, r.Limit.Count > 0)
	if r.Reply != nil {
		writeList(e, r.Reply.Fields, e.field)
	}
	if r.Limit.Count > 0 {
		e.int(r.Limit.Count)
		e.int(int(r.Limit.Per))
	}
	e.int(int(r.To))
	writeList(e, r.Fields, e.field)
}

func (e *encoder) field(f Field) {
	e.text(f.Name)
	writeList(e, f.Was, e.text)
	e.flags(f.Parameter, f.Open, f.Interpolate, f.Predicted, f.Transient, f.Relation == Parent, f.Relation == Link)
	e.int(int(f.Replicate))
	e.text(f.Rate)
	writeList(e, f.Default, e.uint)
	e.fieldType(&f.Type)
}

func (e *encoder) fieldType(t *Type) {
	e.int(int(t.Base))
	e.flags(t.Optional, t.Min.OK, t.Max.OK)
	e.float(t.Min.Value)
	e.float(t.Max.Value)
	e.float(t.Step)
	e.text(t.Name)
	e.text(t.With)
	e.int(t.Capacity)
	switch t.Base {
	case TypeList, TypeArray:
		e.fieldType(t.Elem)
	case TypeStruct:
		writeList(e, t.Fields, e.field)
	}
}
