package ui

import "unsafe"

// borrowText returns bytes as a string without copying them, so the string changes when they do.
func borrowText(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
