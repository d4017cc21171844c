package ecs

import (
	"reflect"
	"unsafe"
)

// All of the package's unsafe code is here. It rests on two facts: components
// hold no pointers, and arche keeps each column of a table contiguous.

type pointer = unsafe.Pointer

// A generated method takes typed pointers and a struct that only wraps Context,
// so it is called exactly as these are.
type (
	hookFunc    func(component pointer, ctx Context)
	handlerFunc func(component pointer, ctx Context, message pointer)
	thinkFunc   func(component pointer, ctx Context, elapsed Duration)
	deriveFunc  func(component pointer, d *Derivation)
	periodFunc  func(component pointer) Duration
	wordsFunc   func(value pointer, words []uint64)
)

// typeKey identifies a Go type by the address of its descriptor, which never moves.
type typeKey = uint64

func keyOf[T any]() typeKey {
	var boxed any = (*T)(nil)
	// Read as a pointer, the descriptor stays in a register.
	return typeKey(uintptr(*(*pointer)(pointer(&boxed))))
}

// keyOfType is keyOf for a type that is known only at run time.
func keyOfType(t reflect.Type) typeKey {
	return typeKey(reflect.ValueOf(reflect.PointerTo(t)).Pointer())
}

// allocate returns a new zero value of a type.
func allocate(t reflect.Type) pointer { return reflect.New(t).UnsafePointer() }

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}

func typed[T any](p pointer) *T { return (*T)(p) }

func untyped[T any](p *T) pointer { return pointer(p) }

func rowOf(column pointer, row uint32, size uintptr) pointer {
	return unsafe.Add(column, uintptr(row)*size)
}

func past(p pointer, bytes uintptr) pointer { return unsafe.Add(p, bytes) }

func typedRow[T any](column pointer, row uint32) *T {
	var zero T
	return (*T)(unsafe.Add(column, uintptr(row)*unsafe.Sizeof(zero)))
}

func typedRows[T any](column pointer, count int) []T { return unsafe.Slice((*T)(column), count) }

func pointerTo[T any](bytes []byte, offset int) *T { return (*T)(pointer(&bytes[offset])) }

func startOf(bytes []byte) pointer { return pointer(unsafe.SliceData(bytes)) }

func bytesAt(p pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// copyValue copies a component. A small one is not worth a call to memmove. The parts do not
// overlap, since a load that spans two recent stores has to wait for both.
func copyValue(to, from pointer, size uintptr) {
	switch size {
	case 4:
		*(*[4]byte)(to) = *(*[4]byte)(from)
	case 8:
		*(*[8]byte)(to) = *(*[8]byte)(from)
	case 12:
		*(*[12]byte)(to) = *(*[12]byte)(from)
	case 16:
		*(*[16]byte)(to) = *(*[16]byte)(from)
	default:
		copy(bytesAt(to, size), bytesAt(from, size))
	}
}

// copyReversed copies count components, and reverses their order. The two runs must not overlap.
func copyReversed(to, from pointer, count, size uintptr) {
	for i := range count {
		copyValue(unsafe.Add(to, i*size), unsafe.Add(from, (count-1-i)*size), size)
	}
}

func elements[T, Array any](array *Array) []T {
	var item T
	return unsafe.Slice((*T)(pointer(array)), unsafe.Sizeof(*array)/max(unsafe.Sizeof(item), 1))
}

// setSlice points the slice at an offset in view to count items. All slices
// have the same header, whatever their items.
func setSlice[View any](view *View, offset uintptr, first pointer, count int) {
	*(*[]struct{})(unsafe.Add(pointer(view), offset)) = unsafe.Slice((*struct{})(first), count)
}

func firstEntity(entities []Entity) pointer { return pointer(unsafe.SliceData(entities)) }

// loadUint reads the 1, 2, 4 or 8 bytes at an offset in a component.
func loadUint(component pointer, offset, size uintptr) uint64 {
	at := unsafe.Add(component, offset)
	switch size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}

// storeUint reverses loadUint.
func storeUint(component pointer, offset, size uintptr, value uint64) {
	at := unsafe.Add(component, offset)
	switch size {
	case 1:
		*(*uint8)(at) = uint8(value)
	case 2:
		*(*uint16)(at) = uint16(value)
	case 4:
		*(*uint32)(at) = uint32(value)
	default:
		*(*uint64)(at) = value
	}
}
