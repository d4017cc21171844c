package ecs

import (
	"encoding/binary"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/internal/model"
)

// A component that has no Go type is stored as its words, each with its lowest byte first.

const wordSize = 8

// storeAsWords gives a component that has no Go type its storage and its conversions.
func (c *component) storeAsWords() {
	// The tag keeps storage from taking two components of one size for the same.
	c.goType = reflect.StructOf([]reflect.StructField{{
		Name: "Words",
		Type: reflect.ArrayOf(c.wordCount, reflect.TypeFor[uint64]()),
		Tag:  reflect.StructTag("component:" + strconv.Quote(c.qualified)),
	}})
	c.untyped = true
	whole := &model.Type{Base: model.TypeStruct, Fields: c.fields}
	c.hashed.addWords(whole, 0)
	c.pack = func(value pointer, words []uint64) {
		stored := bytesAt(value, c.size)
		for i := range c.wordCount {
			words[i] = binary.LittleEndian.Uint64(stored[i*wordSize:])
		}
	}
	c.unpack = func(value pointer, words []uint64) {
		stored := bytesAt(value, c.size)
		clear(stored)
		storeValue(stored, whole, words)
	}
}

// storeValue fills zeroed bytes with as much of any words as the generated type could hold.
func storeValue(stored []byte, t *model.Type, words []uint64) {
	switch t.Base {
	case model.TypeStruct:
		for i := range t.Fields {
			f := &t.Fields[i]
			storeValue(stored[f.Start*wordSize:], &f.Type, f.Cut(words))
		}
	case model.TypeList:
		length := min(words[0], uint64(t.Capacity))
		binary.LittleEndian.PutUint64(stored, length)
		size := t.Elem.Words()
		for i := range int(length) {
			first := 1 + i*size
			storeValue(stored[first*wordSize:], t.Elem, words[first:])
		}
	case model.TypeArray:
		storeArray(stored, t, words)
	case model.TypeBytes:
		length := min(words[0], uint64(t.Capacity))
		binary.LittleEndian.PutUint64(stored, length)
		copyText(stored[wordSize:][:length], words)
	case model.TypeString:
		storeText(stored, t.Capacity, words)
	default:
		for axis := range t.Words() {
			binary.LittleEndian.PutUint64(stored[axis*wordSize:], narrow(t.Base, words[axis]))
		}
	}
}

func storeArray(stored []byte, t *model.Type, words []uint64) {
	if !t.Packed() {
		size := t.Elem.Words()
		for i := range t.Capacity {
			storeValue(stored[i*size*wordSize:], t.Elem, words[i*size:])
		}
		return
	}
	p := t.Packing()
	size := p.Length * p.ItemSize
	for i := range t.Words() {
		binary.LittleEndian.PutUint64(stored[i*wordSize:], words[i])
	}
	clear(stored[size : t.Words()*wordSize])
	for i, n := range p.Numbers {
		next := p.ItemSize
		if i+1 < len(p.Numbers) {
			next = p.Numbers[i+1].Offset
		}
		for item := 0; item < size && n.Offset+n.Size < next; item += p.ItemSize {
			clear(stored[item+n.Offset+n.Size : item+next])
		}
		for at := n.Offset; at < size && n.Type.Base == model.TypeBool; at += p.ItemSize {
			stored[at] = min(stored[at], 1)
		}
	}
}

// storeText cuts as generated code does: first to the words, and then to the capacity.
func storeText(stored []byte, capacity int, words []uint64) {
	room := (capacity + wordSize - 1) / wordSize * wordSize
	text := stored[wordSize:][:min(words[0], uint64(room))]
	copyText(text, words)
	length := len(text)
	if words[0] > uint64(room) {
		length = wholeCharacters(text)
	}
	length = fittingLength(text[:length], capacity)
	clear(text[length:])
	binary.LittleEndian.PutUint64(stored, uint64(length))
}

// copyText fills text from the words of a string or bytes.
func copyText(text []byte, words []uint64) {
	for i := range text {
		text[i] = byte(words[1+i/wordSize] >> (i % wordSize * 8))
	}
}

// wholeCharacters returns the length of text without a last character that is cut short.
func wholeCharacters(text []byte) int {
	for start := len(text) - 1; start >= max(len(text)-utf8.UTFMax+1, 0); start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return start
		}
	}
	return len(text)
}

// narrow returns a word as it is after being stored in a scalar of a base.
func narrow(base model.Base, word uint64) uint64 {
	unused := 64 - 8*base.Size()
	switch base {
	case model.TypeBool, model.TypeButton:
		return min(word, 1)
	case model.TypeInt8, model.TypeInt16, model.TypeInt32:
		return uint64(int64(word) << unused >> unused)
	}
	return word << unused >> unused
}
