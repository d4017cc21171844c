package ecs

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// hashedBytes says which of a component's bytes [World.Hash] covers, and where its floats are.
type hashedBytes struct {
	spans              []span
	float32s, float64s []uintptr // offsets
}

// span is a run of a component's bytes that holds no padding.
type span struct{ start, end uintptr }

// add lengthens the last span if it can.
func (h *hashedBytes) add(offset, size uintptr, isFloat bool) {
	if isFloat && size == 4 {
		h.float32s = append(h.float32s, offset)
	} else if isFloat {
		h.float64s = append(h.float64s, offset)
	}
	if last := len(h.spans) - 1; last >= 0 && h.spans[last].end == offset {
		h.spans[last].end += size
	} else {
		h.spans = append(h.spans, span{offset, offset + size})
	}
}

// addType also refuses pointers: storage moves components as raw bytes,
// unseen by the garbage collector.
func (h *hashedBytes) addType(t reflect.Type, offset uintptr, path string) {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			h.addType(field.Type, offset+field.Offset, path+"."+field.Name)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			h.addType(t.Elem(), offset+i*t.Elem().Size(), path)
		}
	case reflect.Pointer, reflect.UnsafePointer, reflect.Slice, reflect.String,
		reflect.Map, reflect.Chan, reflect.Func, reflect.Interface:
		panic(fmt.Sprintf("ecs: %s is a %s, but a component may hold no pointers; use ecs.String, ecs.List or ecs.Entity", path, t))
	case reflect.Complex64, reflect.Complex128:
		h.add(offset, t.Size()/2, true)
		h.add(offset+t.Size()/2, t.Size()/2, true)
	default:
		h.add(offset, t.Size(), t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64)
	}
}

// addWords is for a component that is stored as words. It picks out the bytes that the
// generated type would have, in its order, so that the hash is the same with and without it.
func (h *hashedBytes) addWords(t *model.Type, first int) {
	const lengthSize = 2
	add := func(word, size int) { h.add(uintptr((first+word)*wordSize), uintptr(size), holdsFloats(t)) }
	switch t.Base {
	case model.TypeStruct:
		for i := range t.Fields {
			h.addWords(&t.Fields[i].Type, first+t.Fields[i].Start)
		}
	case model.TypeList:
		add(0, lengthSize)
		for i := range t.Capacity {
			h.addWords(t.Elem, first+1+i*t.Elem.Words())
		}
	case model.TypeArray:
		h.addArray(t, first)
	case model.TypeString, model.TypeBytes:
		add(0, lengthSize)
		add(1, t.Capacity)
	case model.TypeQuat:
		for _, axis := range []int{3, 0, 1, 2} { // mgl32.Quat has w first
			add(axis, t.Base.Size())
		}
	default:
		for axis := range t.Words() {
			add(axis, t.Base.Size())
		}
	}
}

func (h *hashedBytes) addArray(t *model.Type, first int) {
	if !t.Packed() {
		for i := range t.Capacity {
			h.addWords(t.Elem, first+i*t.Elem.Words())
		}
		return
	}
	p := t.Packing()
	for i := range p.Length {
		for _, n := range p.Numbers {
			h.add(uintptr(first*wordSize+i*p.ItemSize+n.Offset), uintptr(n.Size), holdsFloats(n.Type))
		}
	}
}

func holdsFloats(t *model.Type) bool {
	return t.Base == model.TypeFloat || t.Base == model.TypeAngle || t.Base >= model.TypeVec2 && t.Base <= model.TypeQuat
}

// withPlainNaNs returns a component's bytes or, if they hold a NaN, a copy in which every
// NaN has the same bits. Processors differ in the sign and payload that they give one.
func (h *hashedBytes) withPlainNaNs(value []byte) []byte {
	plain := value
	copied := false
	replace := func(offset uintptr, with ...byte) {
		if !copied {
			plain = slices.Clone(value)
			copied = true
		}
		copy(plain[offset:], with)
	}
	for _, offset := range h.float32s {
		if math.IsNaN(float64(math.Float32frombits(binary.LittleEndian.Uint32(value[offset:])))) {
			replace(offset, 0, 0, 0xc0, 0x7f)
		}
	}
	for _, offset := range h.float64s {
		if math.IsNaN(math.Float64frombits(binary.LittleEndian.Uint64(value[offset:]))) {
			replace(offset, 0, 0, 0, 0, 0, 0, 0xf8, 0x7f)
		}
	}
	return plain
}
