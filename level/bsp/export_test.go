package bsp

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

// SampleFolder stands in for a folder of packs on disk.
func SampleFolder() fs.FS {
	t := &testing.T{}
	return fstest.MapFS{
		"maps.pk3":  {Data: pack(t, "maps/tiny.bsp", "an old version")},
		"patch.pk3": {Data: pack(t, "maps/tiny.bsp", string(small(t)))},
	}
}
