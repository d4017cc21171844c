//go:build cgo

package audio

import "unsafe"

// bytesOf returns the samples' own memory.
func bytesOf(samples []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), len(samples)*sampleBytes)
}
