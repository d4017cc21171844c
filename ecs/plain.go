package ecs

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"reflect"
	"strings"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// PlainComponents describes the plain Go components that the world has met so far.
func (r Raw) PlainComponents() (infos []snapshot.Plain) {
	for _, c := range r.w.components {
		if c.declared || c.isRetired() {
			continue
		}
		layout := fnv.New64a()
		writeLayout(layout, c.goType)
		leaves := leavesOf(c.goType)
		infos = append(infos, snapshot.Plain{
			ID: c.id, Name: c.qualified, Layout: layout.Sum64(), Words: leaves.words(),
			Handles: leaves.wordsOfType(reflect.TypeFor[Entity]()), Times: leaves.wordsOfType(reflect.TypeFor[Time]()),
		})
	}
	return infos
}

// writeLayout describes a type's fields, to a writer that never fails.
func writeLayout(to io.Writer, t reflect.Type) {
	_, _ = fmt.Fprintln(to, t.Kind())
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			_, _ = fmt.Fprintln(to, field.Name)
			writeLayout(to, field.Type)
		}
	case reflect.Array:
		var item bytes.Buffer
		writeLayout(&item, t.Elem())
		for range t.Len() {
			_, _ = to.Write(item.Bytes())
		}
	}
}

// leaf is a number within a plain component, or else an array, whose items are described once.
type leaf struct {
	offset, size uintptr      // the size of the number, or of an item
	most         uint64       // as a bool or a length cannot safely hold every value
	goType       reflect.Type // of a number
	item         leaves
	items        int // 0 for a number
	itemWords    int
}

type leaves []leaf

func leavesOf(t reflect.Type) (all leaves) {
	all.add(t, 0, math.MaxUint64)
	return all
}

func (all *leaves) add(t reflect.Type, offset uintptr, most uint64) {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			all.add(field.Type, offset+field.Offset, mostOf(t, field))
		}
	case reflect.Array:
		if t.Size() > 0 {
			item := leavesOf(t.Elem())
			*all = append(*all, leaf{offset: offset, size: t.Elem().Size(), item: item, items: t.Len(), itemWords: item.words()})
		}
	case reflect.Bool:
		*all = append(*all, leaf{offset: offset, size: 1, most: 1})
	default:
		for at := uintptr(0); at < t.Size(); at += 8 {
			*all = append(*all, leaf{offset: offset + at, size: min(t.Size(), 8), most: most, goType: t})
		}
	}
}

func (l *leaf) words() int { return max(l.items*l.itemWords, 1) }

func (all leaves) words() (words int) {
	for i := range all {
		words += all[i].words()
	}
	return words
}

// wordsOfType lists the words that hold a number of one type.
func (all leaves) wordsOfType(t reflect.Type) (found []int) {
	start := 0
	for i := range all {
		l := &all[i]
		if l.goType == t {
			found = append(found, start)
		}
		for _, word := range l.item.wordsOfType(t) {
			for item := range l.items {
				found = append(found, start+item*l.itemWords+word)
			}
		}
		start += l.words()
	}
	return found
}

// mostOf returns the capacity for the length of a [String], [Bytes] or [List].
func mostOf(owner reflect.Type, field reflect.StructField) uint64 {
	if field.Name != "length" || field.PkgPath != reflect.TypeFor[Entity]().PkgPath() {
		return math.MaxUint64
	}
	storage := owner.Field(1).Type
	if !strings.HasPrefix(owner.Name(), "List[") || storage.Kind() != reflect.Array {
		return uint64(storage.Size())
	}
	return uint64(storage.Len())
}

func (all leaves) pack(value pointer, words []uint64) {
	for i := range all {
		l := &all[i]
		if l.items == 0 {
			words[0] = loadUint(value, l.offset, l.size)
		}
		for item := range l.items {
			l.item.pack(l.itemAt(value, item), words[item*l.itemWords:])
		}
		words = words[l.words():]
	}
}

func (all leaves) unpack(value pointer, words []uint64) {
	for i := range all {
		l := &all[i]
		if l.items == 0 {
			storeUint(value, l.offset, l.size, min(words[0], l.most))
		}
		for item := range l.items {
			l.item.unpack(l.itemAt(value, item), words[item*l.itemWords:])
		}
		words = words[l.words():]
	}
}

func (l *leaf) itemAt(value pointer, item int) pointer {
	return past(value, l.offset+uintptr(item)*l.size)
}
