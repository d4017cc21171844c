package model

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

// Limits on what [Parse] and [ReadGLTF] accept.
const (
	MaxJoints       = 256     // moving or named parts of a model, or glTF nodes and skin joints
	MaxParts        = 4096    // of a YAML model, counting every copy
	MaxVertices     = 1 << 18 // of a model
	MaxFileVertices = 1 << 21 // of a library's models together, with their parts and animations
)

// Model is a mesh with joints that move its parts.
type Model struct {
	sealed
	name         string
	fine, coarse *draw.Mesh
	joints       []joint // each after its parent; the first is the root
	bones        []bone
	clips        []clip
	channels     []string
	bounds       level.Box
	warnings     []string
}

// sealed is for package scene.
type sealed = seal.Box[drawable]

// drawable is a model as a scene sees it.
type drawable struct{ *Model }

// newModel returns a model that has only its root.
func newModel(name string, fine, coarse *draw.Mesh) *Model {
	m := &Model{name: name, fine: fine, coarse: coarse, joints: []joint{{parent: -1, rest: mgl32.Ident4()}}}
	m.sealed = seal.In(drawable{m})
	return m
}

type joint struct {
	name    string
	parent  int
	rest    mgl32.Mat4 // relative to the parent
	motions []motion
	show    string // a channel that must be above zero
}

// bone ties vertices to a joint.
type bone struct {
	joint  int
	unbind mgl32.Mat4 // from the mesh's space to the joint's
}

// Name returns the model's key in its YAML file, or its glTF file's path.
func (m *Model) Name() string { return m.name }

// Bounds returns the box around the model at rest, less the parts that only a channel shows.
func (m *Model) Bounds() level.Box { return m.bounds }

// Triangles returns how many the model has when it is seen from near.
func (m *Model) Triangles() int { return len(m.fine.Indices) / 3 }

// Channels returns the names that the model heeds in [Pose.Set], sorted.
func (m *Model) Channels() []string { return slices.Clone(m.channels) }

// Clips returns the names of a glTF model's animations, for [Pose.Clip].
func (m *Model) Clips() (names []string) {
	for _, c := range m.clips {
		names = append(names, c.name)
	}
	return names
}

// Warnings returns a line for each feature of a glTF file that the model leaves out.
func (m *Model) Warnings() []string { return slices.Clone(m.warnings) }

// Mesh returns the triangles for near or far.
func (m drawable) Mesh(fine bool) *draw.Mesh {
	if fine {
		return m.fine
	}
	return m.coarse
}

// Library is the models of one file.
type Library struct {
	models []*Model
	byName map[string]*Model
}

// Get returns the model of that name, or nil.
func (l *Library) Get(name string) *Model { return l.byName[name] }

// All returns the models in the file's order, less those whose names start
// with an underscore, which are only pieces of others.
func (l *Library) All() []*Model { return slices.Clone(l.models) }
