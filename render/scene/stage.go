package scene

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/bake"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/texture"
)

// Stage is a level that is ready to draw. It never changes, and any number of
// scenes may share it.
type Stage struct {
	level  *level.Level
	mesh   draw.Level
	faces  []face // by blend, then by material
	probes *bake.Probes
	texel  float32

	missing, warnings []string
}

// face is a surface's run of the mesh's indices.
type face struct {
	material, first, count int
	bounds                 level.Box
	clusters               []level.Cluster
}

// NewStage textures and lights a level, on all cores. Pictures and Quake 3
// shader scripts come from files, which may be nil and is not used afterwards.
// A texture that cannot be read gets a stand-in.
func NewStage(l *level.Level, files fs.FS) *Stage {
	materials, missing, warnings := texture.Materials(l, files)
	light := bake.Level(l, materials)
	s := &Stage{
		level: l, probes: light.Probes, texel: light.Texel, missing: missing, warnings: warnings,
		mesh: draw.Level{Materials: materials, Lightmap: light.Lightmap, Direction: light.Direction},
	}
	surfaces := l.Surfaces()
	var order []int
	for i := range surfaces {
		if materials[surfaces[i].Material].Blend != draw.Hidden {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := surfaces[i].Material, surfaces[j].Material
		return cmp.Or(cmp.Compare(materials[a].Blend, materials[b].Blend), cmp.Compare(a, b))
	})
	for _, i := range order {
		surface := &surfaces[i]
		s.faces = append(s.faces, face{
			material: surface.Material, first: len(s.mesh.Indices), count: len(surface.Indices),
			bounds: surface.Bounds, clusters: l.AppendClusters(nil, surface.Bounds.Grow(s.texel/16)),
		})
		for _, index := range surface.Indices {
			s.mesh.Indices = append(s.mesh.Indices, uint32(len(s.mesh.Vertices))+index)
		}
		s.mesh.Vertices = append(s.mesh.Vertices, light.Vertices[i]...)
	}
	return s
}

// Missing returns the names of the textures that got a stand-in, sorted.
func (s *Stage) Missing() []string { return slices.Clone(s.missing) }

// Warnings returns a line for each picture or script that is there but could not
// be used, with the reason, and one that names the shaders that are simplified.
func (s *Stage) Warnings() []string { return slices.Clone(s.warnings) }

// gatherSurfaces lists the faces in view, and joins them into runs by material.
func (s *Scene) gatherSurfaces() {
	s.shown, s.counts, s.offsets, s.list.Surfaces = s.shown[:0], s.counts[:0], s.offsets[:0], s.list.Surfaces[:0]
	if s.stage == nil {
		return
	}
	if s.possibleFrom != s.cluster {
		s.possible, s.possibleFrom = s.possible[:0], s.cluster
		for i := range s.stage.faces {
			if f := &s.stage.faces[i]; bake.SeesAny(s.stage.level, s.cluster, f.clusters) {
				s.possible = append(s.possible, f)
			}
		}
	}
	var last *face
	start := 0 // of the last material's runs
	for _, f := range s.possible {
		if !s.view.seesBox(&f.bounds) {
			continue
		}
		fresh := last == nil || last.material != f.material
		if fresh {
			s.list.Surfaces, start = append(s.list.Surfaces, draw.Runs{Material: f.material}), len(s.counts)
		}
		if fresh || last.first+last.count != f.first {
			s.counts, s.offsets = append(s.counts, 0), append(s.offsets, 4*uintptr(f.first))
		}
		s.counts[len(s.counts)-1] += int32(f.count)
		runs := &s.list.Surfaces[len(s.list.Surfaces)-1]
		runs.Counts, runs.Offsets = s.counts[start:], s.offsets[start:]
		if last = f; s.stage.mesh.Materials[f.material].Blend == draw.Solid {
			s.shown = append(s.shown, f)
		}
	}
}
