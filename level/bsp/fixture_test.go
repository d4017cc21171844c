package bsp

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

type vec = mgl32.Vec3

const tinyEntities = `{ "classname" "worldspawn" "message" "Tiny" "gravity" "600" }
{ "classname" "info_player_deathmatch" "Origin" "-100 0 30" "angle" "90" }
{ "classname" "target_position" "targetname" "Top" "origin" "200 20 310" "angles" "0 45 0" }
{ "classname" "trigger_push" "model" "*1" "target" "top" }
{ "classname" "trigger_teleport" "model" "*1" "target" "top" "origin" "0 100 0" }
{ "classname" "trigger_hurt" "model" "*1" "dmg" "7" "origin" "0 200 0" }
{ "classname" "func_door" "model" "*1" "origin" "-200 -200 0" }
{ "classname" "func_static" "model" "*1" "origin" "-200 -100 0" }
{ "classname" "func_plat" "model" "*1" "origin" "-200 100 100" "height" "100" }
`

// tiny returns a map of a floor with a pool, a curved hump 50 high around
// (100, -100), a small box as model 1, and two clusters that are blind to each other.
func tiny() *file {
	f := &file{
		entities:  []byte(tinyEntities + "\x00"),
		lightmaps: bytes.Repeat([]byte{10, 20, 30}, lightmapSide*lightmapSide),
		vis:       []byte{2, 0, 0, 0, 2, 0, 0, 0, 0b01, 0, 0b10, 0},
		textures:  []texture{{Contents: 0x1, Flags: slickFlag}, {Contents: 0x20}},
		planes:    []level.Plane{{Normal: vec{1, 0, 0}}},
		nodes:     []node{{Plane: 0, Children: [2]int32{-1, -2}}},
		leaves:    []leaf{{Cluster: 0}, {Cluster: 1}},
		indices:   []int32{0, 2, 1},
	}
	copy(f.textures[0].Name[:], "textures/floor")
	small := level.Box{Max: vec{40, 40, 20}}
	for i, box := range []level.Box{{Min: vec{-256, -256, -16}, Max: vec{256, 256, 0}}, {Min: vec{100, 100, 0}, Max: vec{200, 200, 40}}, small} {
		f.brushes = append(f.brushes, brush{run{int32(len(f.sides)), 6}, int32(i % 2)})
		for _, s := range level.BoxBrush(box, 0, 0).Sides {
			f.sides, f.planes = append(f.sides, side{Plane: int32(len(f.planes))}), append(f.planes, s.Plane)
		}
	}
	f.models = []model{{Faces: run{0, 2}, Brushes: run{0, 2}}, {Bounds: small, Brushes: run{2, 1}}}
	positions := []vec{{0, 0, 0}, {10, 0, 0}, {0, 10, 0}}
	for _, y := range []float32{-150, -100, -50} {
		positions = append(positions, vec{50, y, 0}, vec{100, y, 100}, vec{150, y, 0})
	}
	for _, p := range positions {
		f.vertices = append(f.vertices, vertex{Position: p, Normal: vec{0, 0, 1}})
	}
	f.faces = []face{
		{Type: polygonFace, Vertices: run{0, 3}, Indices: run{0, 3}},
		{Type: patchFace, Vertices: run{3, 9}, Width: 3, Height: 3, Lightmap: -1},
	}
	return f
}

func (f *file) encode(t testing.TB) []byte {
	t.Helper()
	h := header{Magic: [4]byte([]byte(magic)), Version: version}
	data := make([]byte, binary.Size(h))
	for lump, content := range []any{
		entityLump: f.entities, textureLump: f.textures, planeLump: f.planes, nodeLump: f.nodes, leafLump: f.leaves,
		modelLump: f.models, brushLump: f.brushes, sideLump: f.sides, vertexLump: f.vertices, indexLump: f.indices,
		faceLump: f.faces, lightmapLump: f.lightmaps, visLump: f.vis,
	} {
		if content != nil {
			h.Lumps[lump] = run{int32(len(data)), int32(binary.Size(content))}
			var err error
			data, err = binary.Append(data, binary.LittleEndian, content)
			check(t, err)
		}
	}
	_, err := binary.Encode(data, binary.LittleEndian, h)
	check(t, err)
	return data
}

// pack returns an archive of the given names and contents, in turn.
func pack(t testing.TB, files ...string) []byte {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for i := 0; i < len(files); i += 2 {
		f, err := w.Create(files[i])
		check(t, err)
		_, err = f.Write([]byte(files[i+1]))
		check(t, err)
	}
	check(t, w.Close())
	return archive.Bytes()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
