package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

var errMalformed = errors.New("the schema is malformed")

// Decode reverses [Schema.Encode]. Whatever the data, a result passes
// [Schema.Resolve], and takes memory in proportion to the data.
func Decode(data []byte) (*Schema, error) {
	d := &decoder{data: data}
	s, err := d.structure()
	if err != nil {
		return nil, err
	}
	for id := range s.Components {
		s.Components[id].Defaults = d.words(s.Components[id].Words)
	}
	for i := range s.Kinds {
		k := &s.Kinds[i]
		k.Values = slices.Grow(k.Values, len(k.Components))
		for _, id := range k.Components {
			k.Values = append(k.Values, d.words(s.Components[id].Words))
		}
	}
	if d.failed || len(d.data) > 0 {
		return nil, errMalformed
	}
	return s, nil
}

// DecodeStructure is [Decode] for [Schema.EncodeStructure].
func DecodeStructure(data []byte) (*Schema, error) {
	d := &decoder{data: data}
	s, err := d.structure()
	if err == nil && len(d.data) > 0 {
		return nil, errMalformed
	}
	return s, err
}

func (d *decoder) structure() (*Schema, error) {
	if len(d.data) > MaxEncodedBytes {
		return nil, fmt.Errorf("the schema is larger than the limit of %d MiB", MaxEncodedBytes>>20)
	}
	s := &Schema{Enums: readList(d, d.enum), Components: readList(d, d.component), Kinds: readList(d, d.kind)}
	for role := range roles {
		*s.records(role) = readList(d, d.record)
	}
	if d.failed {
		return nil, errMalformed
	}
	if err := s.Resolve(); err != nil {
		return nil, err
	}
	return s, nil
}

// decoder reverses [encoder]. After it has failed, every read gives zero.
type decoder struct {
	data   []byte
	failed bool
	depth  int // of the type being read
}

// readList grows as the items come, so a false count costs nothing.
func readList[T any](d *decoder, read func() T) (items []T) {
	for n := d.int(); n > 0 && !d.failed; n-- {
		if len(items) == cap(items) { // append would allocate five times the final size in all
			items = append(make([]T, 0, len(items)+min(n, max(len(items), 4))), items...)
		}
		items = append(items, read())
	}
	return items
}

func (d *decoder) fail() {
	d.data = nil
	d.failed = true
}

func (d *decoder) require(holds bool) {
	if !holds {
		d.fail()
	}
}

func (d *decoder) upTo(most uint64) uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n > most {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) uint() uint64       { return d.upTo(math.MaxUint64) }
func (d *decoder) int() int           { return int(d.upTo(math.MaxInt32)) }
func (d *decoder) float() float64     { return math.Float64frombits(d.uint()) }
func (d *decoder) audience() Audience { return Audience(d.upTo(uint64(Subscribers))) }

func (d *decoder) text() string {
	length := d.int()
	if length > len(d.data) {
		d.fail()
		return ""
	}
	text := string(d.data[:length])
	d.data = d.data[length:]
	return text
}

func (d *decoder) words(count int) (words []uint64) {
	words = slices.Grow(words, min(count, len(d.data)))
	for ; count > 0 && !d.failed; count-- {
		words = append(words, d.uint())
	}
	return words
}

func (d *decoder) flags(flags ...*bool) {
	bits := d.upTo(1<<len(flags) - 1)
	for i, flag := range flags {
		*flag = bits>>i&1 != 0
	}
}

func (d *decoder) enum() Enum {
	enum := Enum{Name: d.text()}
	d.flags(&enum.Flags)
	enum.Values = readList(d, d.text)
	enum.Renamed = readList(d, func() Rename { return Rename{Name: d.text(), Was: readList(d, d.text)} })
	return enum
}

func (d *decoder) component() Component {
	c := Component{Name: d.text(), Was: readList(d, d.text)}
	var derives bool
	d.flags(&c.Resource, &c.Mandatory, &c.Replicate.OK, &c.Transient, &derives)
	if derives {
		c.Derives = Derives{Fields: readList(d, d.text), While: d.text()}
		d.require(len(c.Derives.Fields) > 0)
	}
	c.Replicate.Value = d.audience()
	c.Fields = readList(d, d.field)
	c.Requires = readList(d, d.int)
	c.Uses = readList(d, func() Use { return Use{Component: d.int(), Settings: readList(d, d.setting)} })
	c.Handlers = readList(d, func() Handler { return Handler{Message: d.text(), Before: readList(d, d.text)} })
	c.Thinkers = readList(d, func() Thinker { return Thinker{Name: d.text(), Period: int64(d.uint()), Field: d.text()} })
	return c
}

func (d *decoder) setting() Setting {
	s := Setting{Field: d.int()}
	d.flags(&s.Open)
	s.Words = readList(d, d.uint)
	return s
}

func (d *decoder) kind() Kind {
	k := Kind{Name: d.text(), Was: readList(d, d.text)}
	number := d.upTo((allInterests+1)<<33 - 1)
	k.ID = uint32(number)
	k.Transient = number>>32&1 != 0
	k.Interest = Interest(number >> 33)
	k.Extends = uint32(d.upTo(math.MaxUint32))
	k.Components = readList(d, d.int)
	k.Open = readList(d, func() FieldRef { return FieldRef{Component: d.int(), Field: d.int()} })
	return k
}

func (d *decoder) record() Record {
	r := Record{Name: d.text(), Was: readList(d, d.text)}
	var replied, limited bool
	d.flags(&r.Reliable, &r.Predicted, &replied, &limited)
	if replied {
		r.Reply = &Record{Fields: readList(d, d.field)}
	}
	if limited {
		r.Limit = Limit{Count: d.int(), Per: int64(d.int())}
		d.require(r.Limit.Count > 0 && r.Limit.Per > 0)
	}
	r.To = d.audience()
	r.Fields = readList(d, d.field)
	return r
}

func (d *decoder) field() Field {
	f := Field{Name: d.text(), Was: readList(d, d.text)}
	var parent, link bool
	d.flags(&f.Parameter, &f.Open, &f.Interpolate, &f.Predicted, &f.Transient, &parent, &link)
	d.require(!parent || !link)
	if parent {
		f.Relation = Parent
	} else if link {
		f.Relation = Link
	}
	f.Replicate = d.audience()
	f.Rate = d.text()
	f.Default = readList(d, d.uint)
	f.Type = d.fieldType()
	return f
}

func (d *decoder) fieldType() Type {
	if d.depth > maxDepth {
		d.fail()
	}
	t := Type{Base: Base(d.upTo(math.MaxUint8))}
	d.flags(&t.Optional, &t.Min.OK, &t.Max.OK)
	t.Min.Value = d.float()
	t.Max.Value = d.float()
	t.Step = d.float()
	t.Name = d.text()
	t.With = d.text()
	t.Capacity = d.int()
	d.depth++
	switch t.Base {
	case TypeList, TypeArray:
		t.Elem = new(d.fieldType())
	case TypeStruct:
		t.Fields = readList(d, d.field)
	}
	d.depth--
	return t
}
