//go:build cgo || js

package audio

import "unsafe"

const sampleBytes = 4

// bytesOf returns the samples' own memory.
func bytesOf(samples []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), len(samples)*sampleBytes)
}
