package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
	"github.com/chitin-ecs/chitin/render/internal/shape"
)

// assembler copies parts into one mesh. Only a part that moves or has a name
// gets a joint; the others ride on their nearest such ancestor.
type assembler struct {
	*Model
	parts   int
	motions int
	visible []mgl32.Vec3
	solids  map[*part][2]shape.Solid
}

// mount is what a part inherits.
type mount struct {
	joint            int
	inJoint, inModel mgl32.Mat4
	material         *material
	phase, walkPhase float32
	hidden           bool
}

// assemble also returns the work that it took, toward MaxFileVertices.
func assemble(name string, root *part) (*Model, int, error) {
	same := mgl32.Ident4()
	a := assembler{solids: map[*part][2]shape.Solid{}, Model: newModel(name, &draw.Mesh{}, &draw.Mesh{})}
	a.bones = []bone{{unbind: same}}
	if err := a.add(root, mount{inJoint: same, inModel: same, material: &plain}); err != nil {
		return nil, 0, err
	}
	if len(a.visible) == 0 {
		return nil, 0, errors.New("has nothing to see; give it a part with a shape")
	}
	for _, mesh := range []*draw.Mesh{a.fine, a.coarse} {
		mesh.Sections = []draw.Section{{Count: len(mesh.Indices)}}
	}
	slices.Sort(a.channels)
	a.channels = slices.DeleteFunc(slices.Compact(a.channels), func(name string) bool { return name == "" })
	return a.Model, len(a.fine.Vertices) + a.parts + a.motions, a.measure(a.visible)
}

func (m *Model) measure(points []mgl32.Vec3) error {
	for _, p := range points {
		if !(p.Len() <= level.MaxCoordinate) {
			return fmt.Errorf("reaches past the limit of %g from its origin", float32(level.MaxCoordinate))
		}
	}
	m.bounds = level.BoxAround(points[0], points...)
	m.fine.Size = max(m.bounds.Size().Len(), smallest)
	m.coarse.Size = m.fine.Size
	for _, mesh := range []*draw.Mesh{m.fine, m.coarse} {
		for i := range mesh.Vertices {
			v := &mesh.Vertices[i]
			v.Color[3] = draw.Byte(0.5 + 0.4*noise.Swell(v.Position.Mul(12/mesh.Size)))
		}
	}
	return nil
}

const maxMotions = 16

func (a *assembler) add(p *part, parent mount) error {
	if len(p.motions) > maxMotions {
		return fmt.Errorf("has a part with more than the limit of %d animations", maxMotions)
	}
	for _, c := range p.copies() {
		if a.parts++; a.parts > MaxParts {
			return fmt.Errorf("has more than the limit of %d parts, counting copies", MaxParts)
		}
		at, place := parent, c.place.Mul4(p.place)
		at.inJoint, at.inModel = at.inJoint.Mul4(place), at.inModel.Mul4(place)
		at.phase, at.walkPhase = at.phase+c.phase, at.walkPhase+c.walkPhase
		at.hidden = at.hidden || p.show != ""
		if p.material != nil {
			at.material = p.material
		}
		if p.name != "" || p.show != "" || len(p.motions) > 0 {
			if len(a.joints) == MaxJoints {
				return fmt.Errorf("has more than the limit of %d moving or named parts, counting copies", MaxJoints-1)
			}
			a.addJoint(p, &at)
		}
		if p.solid != nil {
			if a.addSolid(p, at); len(a.fine.Vertices) > MaxVertices {
				return fmt.Errorf("has more than the limit of %d vertices", MaxVertices)
			}
		}
		for _, child := range p.children {
			if err := a.add(child, at); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *assembler) addJoint(p *part, at *mount) {
	j := joint{name: p.name, parent: at.joint, rest: at.inJoint, show: p.show, motions: slices.Clone(p.motions)}
	a.channels, a.motions = append(a.channels, p.show), a.motions+len(j.motions)
	for i := range j.motions {
		m := &j.motions[i]
		if m.phase += at.phase; m.by == byWalk || m.by == byStep {
			m.phase += at.walkPhase
		}
		a.channels = append(a.channels, m.channel)
	}
	at.joint, at.inJoint = len(a.joints), mgl32.Ident4()
	a.joints, a.bones = append(a.joints, j), append(a.bones, bone{at.joint, invert(at.inModel)})
}

// cofactors returns the matrix that transforms normals, and the determinant.
func cofactors(m mgl32.Mat4) (mgl32.Mat3, float32) {
	x, y, z := m.Col(0).Vec3(), m.Col(1).Vec3(), m.Col(2).Vec3()
	determinant := x.Dot(y.Cross(z))
	return mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(1 / determinant), determinant
}

// invert inverts an affine matrix. Unlike mathgl's, it works at any scale.
func invert(m mgl32.Mat4) mgl32.Mat4 {
	normals, _ := cofactors(m)
	return normals.Transpose().Mat4().Mul4(mgl32.Translate3D(-m[12], -m[13], -m[14]))
}

func (a *assembler) addSolid(p *part, at mount) {
	solids, made := a.solids[p]
	if !made {
		solids = [2]shape.Solid{p.solid(true), p.solid(false)}
		a.solids[p] = solids
	}
	place, m := at.inModel.Mul4(p.solidPlace), at.material
	normals, determinant := cofactors(place)
	for i, mesh := range []*draw.Mesh{a.fine, a.coarse} {
		mesh.Indices = appendTriangles(mesh.Indices, solids[i].Indices, len(mesh.Vertices), determinant < 0)
		for _, v := range solids[i].Vertices {
			position := mgl32.TransformCoordinate(v.Position, place)
			mesh.Vertices = append(mesh.Vertices, draw.ModelVertex{
				Position: position,
				Normal:   draw.Unit(normals.Mul3x1(v.Normal), draw.Up),
				Color:    draw.Bytes(m.color.Add(m.tip.Sub(m.color).Mul(v.Along)).Vec4(0)),
				Finish:   draw.Bytes(mgl32.Vec4{m.gloss, m.metal, m.glow / draw.MaxGlow, m.mottle}),
				Bones:    [4]uint8{uint8(at.joint)},
				Weights:  [4]uint8{255},
			})
			if !at.hidden && mesh == a.fine {
				a.visible = append(a.visible, position)
			}
		}
	}
}

// appendTriangles appends the indices of vertices that follow some others.
func appendTriangles(all, indices []uint32, others int, reverse bool) []uint32 {
	first := uint32(others)
	for i := 0; i+2 < len(indices); i += 3 {
		a, b, c := indices[i], indices[i+1], indices[i+2]
		if reverse {
			b, c = c, b
		}
		all = append(all, first+a, first+b, first+c)
	}
	return all
}
