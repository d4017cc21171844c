package bsp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// The layout follows Kekoa Proudfoot's "Unofficial Quake 3 Map Specs".

const (
	magic        = "IBSP"
	version      = 46
	lightmapSide = 128
)

// The lumps that are read, by their place in the header.
const (
	entityLump   = 0
	textureLump  = 1
	planeLump    = 2
	nodeLump     = 3
	leafLump     = 4
	modelLump    = 7
	brushLump    = 8
	sideLump     = 9
	vertexLump   = 10
	indexLump    = 11
	faceLump     = 13
	lightmapLump = 14
	visLump      = 16
)

// run is a stretch of a file or of a lump.
type run struct{ First, Count int32 }

type header struct {
	Magic   [4]byte
	Version int32
	Lumps   [17]run
}

type texture struct {
	Name            [64]byte
	Flags, Contents uint32
}

type node struct {
	Plane    int32
	Children [2]int32 // front and back; leaf i is -1-i
	_        [6]int32
}

type leaf struct {
	Cluster int32
	_       [11]int32
}

type model struct {
	Bounds         level.Box
	Faces, Brushes run
}

type brush struct {
	Sides   run
	Texture int32
}

type side struct{ Plane, Texture int32 }

type vertex struct {
	Position       mgl32.Vec3
	UV, LightmapUV mgl32.Vec2
	Normal         mgl32.Vec3
	Color          [4]uint8
}

// The types of face.
const (
	polygonFace = 1
	patchFace   = 2
	meshFace    = 3
)

type face struct {
	Texture           int32
	_                 int32
	Type              int32
	Vertices, Indices run
	Lightmap          int32
	_                 [16]int32
	Width, Height     int32 // of a patch's grid of control points
}

// file is a map's records, with the references between them not yet checked.
type file struct {
	entities, lightmaps, vis []byte

	textures []texture
	planes   []level.Plane
	nodes    []node
	leaves   []leaf
	models   []model
	brushes  []brush
	sides    []side
	vertices []vertex
	indices  []int32
	faces    []face
}

func decode(data []byte) (*file, error) {
	var h header
	if len(data) > MaxFileBytes {
		return nil, errFileTooLarge
	}
	if start := data[:min(len(data), len(magic))]; !bytes.HasPrefix([]byte(magic), start) {
		return nil, fmt.Errorf("not a Quake 3 map: it begins with %q, not %q", start, magic)
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return nil, fmt.Errorf("the map is cut short: %d bytes do not hold its header", len(data))
	}
	if h.Version != version {
		return nil, fmt.Errorf("the map has format version %d; only %d can be read", h.Version, version)
	}
	var lumps [len(h.Lumps)][]byte
	left := len(data)
	for i, r := range h.Lumps {
		var err error
		if lumps[i], err = slice(data, r, "bytes"); err != nil {
			return nil, fmt.Errorf("the map is cut short or damaged: lump %d: %w", i, err)
		}
		if left -= len(lumps[i]); left < 0 { // each would be decoded into memory of its own
			return nil, errors.New("the map is damaged: its lumps overlap")
		}
	}
	f := &file{entities: lumps[entityLump], lightmaps: lumps[lightmapLump], vis: lumps[visLump]}
	return f, errors.Join(
		records(&f.textures, lumps[textureLump], "textures"),
		records(&f.planes, lumps[planeLump], "planes"),
		records(&f.nodes, lumps[nodeLump], "nodes"),
		records(&f.leaves, lumps[leafLump], "leaves"),
		records(&f.models, lumps[modelLump], "models"),
		records(&f.brushes, lumps[brushLump], "brushes"),
		records(&f.sides, lumps[sideLump], "brush sides"),
		records(&f.vertices, lumps[vertexLump], "vertices"),
		records(&f.indices, lumps[indexLump], "indices"),
		records(&f.faces, lumps[faceLump], "faces"),
	)
}

func records[T any](list *[]T, lump []byte, what string) error {
	size := binary.Size(new(T))
	if len(lump)%size != 0 {
		return fmt.Errorf("the map is damaged: its %s take %d bytes, which is no multiple of %d", what, len(lump), size)
	}
	if len(lump)/size > maxElements {
		return fmt.Errorf("the map has more than the limit of %d %s", maxElements, what)
	}
	*list = make([]T, len(lump)/size)
	_, err := binary.Decode(lump, binary.LittleEndian, *list)
	return err
}

// slice follows a reference to a run of records.
func slice[T any](list []T, r run, what string) ([]T, error) {
	if r.Count == 0 {
		return nil, nil
	}
	end := int64(r.First) + int64(r.Count)
	if r.First < 0 || r.Count < 0 || end > int64(len(list)) {
		return nil, fmt.Errorf("it refers to %s %d to %d, of %d", what, r.First, end, len(list))
	}
	return list[r.First:end], nil
}

// element follows a reference to one record.
func element[T any](list []T, index int32, what string) (found T, err error) {
	if index < 0 || int(index) >= len(list) {
		return found, fmt.Errorf("it refers to %s %d, of %d", what, index, len(list))
	}
	return list[index], nil
}
