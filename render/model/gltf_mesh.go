package model

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/glb"
)

const (
	maxIndices = 12 * MaxVertices
	maxPixels  = 64 << 20 // of all a model's pictures
)

// group is the triangles with one texture.
type group struct {
	texture *image.NRGBA
	indices []uint32
}

// binding says which bones a primitive's vertices follow.
type binding struct {
	first, count int
	skinned      bool
	mirrored     bool
}

func (r *importer) readMeshes() {
	for i, node := range r.nodes {
		if node.Mesh == nil {
			continue
		}
		b := binding{first: len(r.model.bones), count: 1, skinned: node.Skin != nil}
		if b.skinned {
			b.first, b.count = r.readSkin(*node.Skin)
			r.model.fine.Skinned = true
		} else {
			r.addBone(bone{i + 1, mgl32.Ident4()})
			for j := i + 1; j > 0; j = r.model.joints[j].parent {
				b.mirrored = b.mirrored != (r.model.joints[j].rest.Mat3().Det() < 0)
			}
		}
		primitives := glb.Item(r.File, r.Meshes, *node.Mesh, "mesh").Primitives
		for j := 0; j < len(primitives) && r.Err == nil; j++ {
			r.readPrimitive(glb.Item(r.File, primitives, j, "primitive"), b)
		}
	}
}

// attribute calls set with each vertex and its numbers, and reports whether the primitive has any.
func (r *importer) attribute(p *gltf.Primitive, name string, vertices []draw.ModelVertex, widths []int, set func(*draw.ModelVertex, []float32)) bool {
	accessor, given := p.Attributes[name]
	if !given {
		return false
	}
	numbers, width := r.Numbers(accessor, widths...)
	if len(numbers) != width*len(vertices) {
		r.Failf("accessor %d has a different count from its primitive's positions", accessor)
		return false
	}
	for i := range vertices {
		set(&vertices[i], numbers[i*width:][:width])
	}
	return true
}

func screenColor(light mgl32.Vec3) [4]uint8 {
	return draw.Bytes(mgl32.Vec4{draw.Sqrt(light[0]), draw.Sqrt(light[1]), draw.Sqrt(light[2]), 1})
}

func (r *importer) readPrimitive(p *gltf.Primitive, b binding) {
	accessor, placed := p.Attributes[gltf.POSITION]
	if !placed || p.Mode != gltf.PrimitiveTriangles && p.Mode != gltf.PrimitiveTriangleStrip && p.Mode != gltf.PrimitiveTriangleFan {
		r.warn("points, lines and primitives with no positions are left out")
		return
	}
	r.checkPrimitive(p)
	s := r.readSurface(p.Material)
	positions, _ := r.Numbers(accessor, 3)
	if r.reserve(len(positions)/3, 0); r.Err != nil {
		return
	}
	vertices := make([]draw.ModelVertex, len(positions)/3)
	for i := range vertices {
		vertices[i] = draw.ModelVertex{
			Position: turned(positions[3*i:][:3]).Vec3(), Color: screenColor(s.color), Finish: s.finish,
			Bones: [4]uint8{uint8(b.first)}, Weights: [4]uint8{255},
		}
	}
	r.attribute(p, s.coordinates, vertices, []int{2}, func(v *draw.ModelVertex, uv []float32) { v.UV = mgl32.Vec2(uv) })
	r.attribute(p, gltf.COLOR_0, vertices, []int{3, 4}, func(v *draw.ModelVertex, c []float32) { v.Color = screenColor(draw.Times(s.color, mgl32.Vec3(c))) })
	smooth := r.attribute(p, gltf.NORMAL, vertices, []int{3}, func(v *draw.ModelVertex, n []float32) { v.Normal = draw.Unit(turned(n).Vec3(), draw.Up) })
	if b.skinned {
		r.readWeights(p, vertices, b)
	}
	indices := r.readTriangles(p, len(vertices))
	if !smooth && r.reserve(len(indices), 0) {
		vertices = facet(vertices, indices)
	}
	r.addTriangles(s.texture, vertices, indices, b.mirrored)
	if s.twoSided {
		for i := range vertices {
			vertices[i].Normal = vertices[i].Normal.Mul(-1)
		}
		r.addTriangles(s.texture, vertices, indices, !b.mirrored)
	}
}

func (r *importer) readWeights(p *gltf.Primitive, vertices []draw.ModelVertex, b binding) {
	joined := r.attribute(p, gltf.JOINTS_0, vertices, []int{4}, func(v *draw.ModelVertex, joints []float32) {
		for i, joint := range joints {
			if joint < 0 || joint >= float32(b.count) {
				r.Failf("a vertex follows joint %v, which its skin lacks", joint)
			}
			v.Bones[i] = uint8(b.first + int(joint))
		}
	})
	if !joined {
		r.Failf("a mesh has a skin, and no joints for its vertices")
	}
	r.attribute(p, gltf.WEIGHTS_0, vertices, []int{4}, func(v *draw.ModelVertex, weights []float32) {
		if bytes := draw.Bytes(mgl32.Vec4(weights)); bytes != [4]uint8{} {
			v.Weights = bytes
		}
	})
}

// readTriangles returns three indices for each.
func (r *importer) readTriangles(p *gltf.Primitive, vertices int) (indices []uint32) {
	var order []uint32
	if p.Indices == nil {
		for i := range vertices {
			order = append(order, uint32(i))
		}
	} else {
		numbers, _ := r.Numbers(*p.Indices, 1)
		for _, index := range numbers {
			if index < 0 || index >= float32(vertices) {
				r.Failf("accessor %d refers to vertex %v, of only %d", *p.Indices, index, vertices)
				return nil
			}
			order = append(order, uint32(index))
		}
	}
	if p.Mode == gltf.PrimitiveTriangles || !r.reserve(0, 3*len(order)) {
		return order[:len(order)/3*3]
	}
	for i := 0; i+2 < len(order); i++ {
		if p.Mode == gltf.PrimitiveTriangleFan {
			indices = append(indices, order[0], order[i+1], order[i+2])
		} else {
			indices = append(indices, order[i], order[i+1+i%2], order[i+2-i%2])
		}
	}
	return indices
}

// facet gives each triangle vertices of its own, with its normal.
func facet(shared []draw.ModelVertex, indices []uint32) (own []draw.ModelVertex) {
	for triangle := range slices.Chunk(indices, 3) {
		a, b, c := shared[triangle[0]].Position, shared[triangle[1]].Position, shared[triangle[2]].Position
		for i, index := range triangle {
			triangle[i], own = uint32(len(own)), append(own, shared[index])
			own[len(own)-1].Normal = draw.Unit(b.Sub(a).Cross(c.Sub(a)), draw.Up)
		}
	}
	return own
}

// reserve reports whether the model has room for more.
func (r *importer) reserve(vertices, indices int) bool {
	if len(r.model.fine.Vertices)+vertices > MaxVertices || r.indices+indices > maxIndices {
		r.Failf("it has more than the limit of %d vertices or of %d triangles", MaxVertices, maxIndices/3)
	}
	return r.Err == nil
}

func (r *importer) addTriangles(picture *image.NRGBA, vertices []draw.ModelVertex, indices []uint32, reverse bool) {
	if !r.reserve(len(vertices), len(indices)) || len(indices) == 0 {
		return
	}
	i := slices.IndexFunc(r.groups, func(g group) bool { return g.texture == picture })
	if i < 0 {
		i, r.groups = len(r.groups), append(r.groups, group{texture: picture})
	}
	mesh := r.model.fine
	r.groups[i].indices = appendTriangles(r.groups[i].indices, indices, len(mesh.Vertices), reverse)
	mesh.Vertices, r.indices = append(mesh.Vertices, vertices...), r.indices+len(indices)
}
