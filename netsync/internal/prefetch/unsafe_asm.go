//go:build amd64 || arm64

package prefetch

import "unsafe"

// span fetches the first, middle and last byte's lines, which is all of up to 128 bytes.
//
//go:noescape
func span(start unsafe.Pointer, size uintptr)
