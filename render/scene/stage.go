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

	movers [][]face     // of each, in its own space
	rest   []level.Pose // each one's first waypoint
	prelit bool         // movers have their light in the lightmap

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
		level: l, probes: light.Probes, texel: light.Texel, prelit: light.Adopted, missing: missing, warnings: warnings,
		mesh: draw.Level{Materials: materials, Lightmap: light.Lightmap, Direction: light.Direction},
	}
	first := len(l.Surfaces())
	s.faces = s.addFaces(light.Surfaces[:first], light.Vertices)
	for i := range s.faces {
		s.faces[i].clusters = l.AppendClusters(nil, s.faces[i].bounds.Grow(s.texel/16))
	}
	for _, m := range l.Movers() {
		s.movers = append(s.movers, s.addFaces(m.Surfaces, light.Vertices[first:]))
		s.rest = append(s.rest, m.Route[0].Pose())
		first += len(m.Surfaces)
	}
	return s
}

// StageFiles returns the names of the pictures and shader scripts in files that [NewStage] needs for a level.
// A server can send its clients just those, in place of whole packs.
func StageFiles(l *level.Level, files fs.FS) []string { return texture.Files(l, files) }

// addFaces adds surfaces to the mesh, with the vertices of each as they are lit.
func (s *Stage) addFaces(surfaces []level.Surface, vertices [][]draw.LevelVertex) (faces []face) {
	materials := s.mesh.Materials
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
		faces = append(faces, face{material: surface.Material, first: len(s.mesh.Indices), count: len(surface.Indices), bounds: surface.Bounds})
		for _, index := range surface.Indices {
			s.mesh.Indices = append(s.mesh.Indices, uint32(len(s.mesh.Vertices))+index)
		}
		s.mesh.Vertices = append(s.mesh.Vertices, vertices[i]...)
	}
	return faces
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
	for _, f := range s.possible {
		if !s.view.seesBox(&f.bounds) {
			continue
		}
		s.addRun(f, nil)
		if s.stage.mesh.Materials[f.material].Blend == draw.Solid {
			s.shown = append(s.shown, f)
		}
	}
}

// addRun lists a face, and joins it to the one before if it can.
func (s *Scene) addRun(f *face, mover *draw.Mover) {
	count := len(s.list.Surfaces)
	if count == 0 || s.list.Surfaces[count-1].Material != f.material || s.list.Surfaces[count-1].Mover != mover {
		s.list.Surfaces = append(s.list.Surfaces, draw.Runs{Material: f.material, Mover: mover})
	}
	runs := &s.list.Surfaces[len(s.list.Surfaces)-1]
	start := len(s.counts) - len(runs.Counts)
	last := len(runs.Counts) - 1
	offset := 4 * uintptr(f.first)
	if last >= 0 && runs.Offsets[last]+4*uintptr(runs.Counts[last]) == offset {
		runs.Counts[last] += int32(f.count)
		return
	}
	s.counts = append(s.counts, int32(f.count))
	s.offsets = append(s.offsets, offset)
	runs.Counts = s.counts[start:]
	runs.Offsets = s.offsets[start:]
}
