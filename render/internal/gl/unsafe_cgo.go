//go:build cgo

package gl

import "unsafe"

// Context returns the address of one of the current context's functions.
type Context func(name string) unsafe.Pointer

// addressOf returns where a slice's items start, as OpenGL takes them.
func addressOf[T any](items []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(items)) }

// asPointers returns offsets into a buffer in the type that OpenGL declares for them.
func asPointers(offsets []uintptr) *unsafe.Pointer { return (*unsafe.Pointer)(addressOf(offsets)) }
