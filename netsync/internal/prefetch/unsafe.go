// Package prefetch starts memory on its way to the cache. Unlike a read, it does
// not wait, so other work goes on meanwhile. It has no other effect.
//
// Go reads through a pointer to take a field's address, so give it whole values and items of slices.
package prefetch

import "unsafe"

// mostBytes is how much of a slice is fetched. The processor finds the rest by itself.
const mostBytes = 8192

// Value fetches a value.
func Value[T any](p *T) { span(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Start fetches a value's first bytes.
func Start[T any](p *T, bytes int) { span(unsafe.Pointer(p), uintptr(bytes)) }

// Slice fetches a slice's items.
func Slice[T any](s []T) {
	span(unsafe.Pointer(unsafe.SliceData(s)), min(uintptr(len(s))*unsafe.Sizeof(s[0]), mostBytes))
}
