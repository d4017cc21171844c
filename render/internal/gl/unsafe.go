//go:build cgo || js

package gl

import "unsafe"

// Bytes returns the items' own memory, which must hold no pointers.
func Bytes[T any](items []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(one)))
}

// BytesOf is [Bytes] for one value.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }
