// Package prefetch starts memory on its way to the cache. Unlike a read, it does
// not wait, so other work goes on meanwhile. It has no other effect.
package prefetch

import "unsafe"

// Value fetches a small value.
func Value[T any](p *T) { span(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Slice fetches a short slice's items.
func Slice[T any](s []T) {
	span(unsafe.Pointer(unsafe.SliceData(s)), uintptr(len(s))*unsafe.Sizeof(s[0]))
}
