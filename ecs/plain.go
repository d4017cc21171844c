package ecs

import (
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
	for _, c := range r.w.components[len(r.w.model.Components):] {
		leaves, layout := leavesOf(c.goType)
		infos = append(infos, snapshot.Plain{ID: c.id, Name: c.qualified, Layout: layout, Words: len(leaves)})
	}
	return infos
}

// leaf is a number within a plain component.
type leaf struct {
	offset, size uintptr
	most         uint64 // as a bool or a length cannot safely hold every value
}

type leaves []leaf

func leavesOf(t reflect.Type) (all leaves, layout uint64) {
	hash := fnv.New64a()
	all.add(t, 0, math.MaxUint64, hash)
	return all, hash.Sum64()
}

func (all *leaves) add(t reflect.Type, offset uintptr, most uint64, layout io.Writer) {
	_, _ = fmt.Fprintln(layout, t.Kind()) // a hash never fails
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			_, _ = fmt.Fprintln(layout, field.Name)
			all.add(field.Type, offset+field.Offset, mostOf(t, field), layout)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			all.add(t.Elem(), offset+i*t.Elem().Size(), math.MaxUint64, layout)
		}
	case reflect.Bool:
		*all = append(*all, leaf{offset, 1, 1})
	default:
		for at := uintptr(0); at < t.Size(); at += 8 {
			*all = append(*all, leaf{offset + at, min(t.Size(), 8), most})
		}
	}
}

// mostOf returns the capacity for the length of a [String] or [List].
func mostOf(owner reflect.Type, field reflect.StructField) uint64 {
	if field.Name != "length" || field.PkgPath != reflect.TypeFor[Entity]().PkgPath() {
		return math.MaxUint64
	}
	storage := owner.Field(1).Type
	if strings.HasPrefix(owner.Name(), "String[") || storage.Kind() != reflect.Array {
		return uint64(storage.Size())
	}
	return uint64(storage.Len())
}

func (all leaves) pack(value pointer, words []uint64) {
	for i, l := range all {
		words[i] = loadUint(value, l.offset, l.size)
	}
}

func (all leaves) unpack(value pointer, words []uint64) {
	for i, l := range all {
		storeUint(value, l.offset, l.size, min(words[i], l.most))
	}
}
