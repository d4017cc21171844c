//go:build amd64 || arm64

package prefetch

import "unsafe"

// span fetches each line that holds some of a number of bytes.
//
//go:noescape
func span(start unsafe.Pointer, size uintptr)
