package bsp

import "fmt"

// Limits on what this package reads. Those of package level apply as well.
const (
	MaxFileBytes = 256 << 20 // of a map, or of any one file in a pack, expanded
	MaxPackBytes = 4 << 30   // of all the files in one pack, expanded
)

const (
	maxPathLength = 512 // of a file in a pack
	// maxPathParts bounds a pack's files, each counted again for every folder in its path.
	maxPathParts = 1 << 19

	maxTextures    = 1 << 16
	maxEntities    = 1 << 16
	maxEntityText  = 16 << 20
	maxValueLength = 8192 // of an entity's property

	// maxElements bounds the sides, vertices, indices and targets that a map yields in
	// all. Records may refer to the same ones many times, so size alone does not.
	maxElements = 1 << 23
	// targetElements is how many a step along a chain of targets counts as, beside the length of its name.
	targetElements = 64
)

var errFileTooLarge = fmt.Errorf("the map is larger than the limit of %d MiB", MaxFileBytes>>20)

// limitError is about a map that may be sound, but is past a limit.
type limitError struct{ error }

func pastLimit(format string, args ...any) error { return limitError{fmt.Errorf(format, args...)} }
