//go:build cgo

package backend

import "unsafe"

// Locator returns the address of one of OpenGL's functions.
type Locator func(name string) unsafe.Pointer

// addressOf returns where a slice's items start, as OpenGL takes them.
func addressOf[T any](items []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(items)) }

func bytesIn[T any](items []T) int {
	var one T
	return len(items) * int(unsafe.Sizeof(one))
}

// sliceOf returns a slice of the one value, without copying it.
func sliceOf[T any](value *T) []T { return unsafe.Slice(value, 1) }

// asPointers returns offsets into a buffer in the type that OpenGL declares for them.
func asPointers[T any](offsets []T) *unsafe.Pointer { return (*unsafe.Pointer)(addressOf(offsets)) }
