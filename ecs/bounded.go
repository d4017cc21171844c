package ecs

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

// String is text stored inline, so that a component holds no pointer. Storage
// is an array of bytes, as in String[[24]byte]. Strings compare with ==.
// One holds at most 65,535 bytes, however large its storage.
type String[Storage comparable] struct {
	length uint16
	bytes  Storage
}

// StringOf returns a String that holds as much of text as fits.
func StringOf[Storage comparable](text string) (s String[Storage]) {
	s.Set(text)
	return s
}

// Set stores text and reports whether all of it fitted. It never splits a character.
func (s *String[Storage]) Set(text string) bool {
	room := roomIn[byte](&s.bytes)
	length := fittingLength(text, len(room))
	clear(room[copy(room, text[:length]):])
	s.length = uint16(length)
	return length == len(text)
}

// fittingLength returns how much of a text fits a capacity without splitting a character.
func fittingLength[Text string | []byte](text Text, capacity int) int {
	length := min(len(text), capacity)
	for length > 0 && length < len(text) && !utf8.RuneStart(text[length]) {
		length--
	}
	return length
}

// Bytes returns the text without copying it.
func (s *String[Storage]) Bytes() []byte { return roomIn[byte](&s.bytes)[:s.length] }

func (s String[Storage]) String() string { return string(s.Bytes()) }

// Bytes is binary data stored inline, so that a component holds no pointer. Storage
// is an array of bytes, as in Bytes[[32]byte]. They compare with ==.
// It holds at most 65,535 bytes, however large its storage.
type Bytes[Storage comparable] struct {
	length uint16
	bytes  Storage
}

// BytesOf returns Bytes that hold as much of data as fits.
func BytesOf[Storage comparable](data []byte) (b Bytes[Storage]) {
	b.Set(data)
	return b
}

// Len returns the number of bytes.
func (b *Bytes[Storage]) Len() int { return int(b.length) }

// Cap returns the most bytes that it can hold.
func (b *Bytes[Storage]) Cap() int { return len(roomIn[byte](&b.bytes)) }

// Bytes returns the data in place, to read or change.
func (b *Bytes[Storage]) Bytes() []byte { return roomIn[byte](&b.bytes)[:b.length:b.length] }

// Resize sets the length to n, or the capacity if that is less, and returns the data. New bytes are zero.
func (b *Bytes[Storage]) Resize(n int) []byte { return resize(roomIn[byte](&b.bytes), &b.length, n) }

// Set replaces the data and reports whether all of it fitted.
func (b *Bytes[Storage]) Set(data []byte) bool {
	return len(b.Resize(copy(roomIn[byte](&b.bytes), data))) == len(data)
}

// String returns the data in hexadecimal.
func (b Bytes[Storage]) String() string { return hex.EncodeToString(b.Bytes()) }

// List is a short list stored inline, so that a component holds no pointer.
// Storage is an array of T, as in List[Slot, [4]Slot]. Lists compare with ==.
// One holds at most 65,535 items, however large its storage.
type List[T any, Storage comparable] struct {
	length uint16
	items  Storage
}

// ListOf returns a List that holds as many of the items as fit.
func ListOf[Storage comparable, T any](items ...T) (l List[T, Storage]) {
	l.Set(items)
	return l
}

// Len returns the number of items.
func (l *List[T, Storage]) Len() int { return int(l.length) }

// Cap returns the most items that the list can hold.
func (l *List[T, Storage]) Cap() int { return len(roomIn[T](&l.items)) }

// Items returns the items in place, to read or change.
func (l *List[T, Storage]) Items() []T { return roomIn[T](&l.items)[:l.length:l.length] }

// Append adds an item, unless the list is full.
func (l *List[T, Storage]) Append(item T) bool {
	room := roomIn[T](&l.items)
	if int(l.length) == len(room) {
		return false
	}
	room[l.length] = item
	l.length++
	return true
}

// Delete removes the item at index i and keeps the order of the rest.
func (l *List[T, Storage]) Delete(i int) {
	l.length = uint16(len(slices.Delete(l.Items(), i, i+1)))
}

// Resize sets the length to n, or the capacity if that is less, and returns
// the items. New ones are zero.
func (l *List[T, Storage]) Resize(n int) []T { return resize(roomIn[T](&l.items), &l.length, n) }

func resize[T any](room []T, length *uint16, n int) []T {
	n = min(max(n, 0), len(room))
	clear(room[n:])
	*length = uint16(n)
	return room[:n:n]
}

// Set replaces the items and reports whether all of them fitted.
func (l *List[T, Storage]) Set(items []T) bool {
	room := roomIn[T](&l.items)
	return len(l.Resize(copy(room, items))) == len(items)
}

func (l List[T, Storage]) String() string { return fmt.Sprintf("%+v", l.Items()) }

// roomIn returns as many of the storage's items as a length can count.
func roomIn[T, Storage any](storage *Storage) []T {
	room := elements[T](storage)
	return room[:min(len(room), math.MaxUint16)]
}
