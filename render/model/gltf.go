package model

import (
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/glb"
)

// ReadGLTF reads the default scene of a .gltf or .glb file, with its skins and
// animations. Buffers and pictures that it names come from files too. The model
// keeps the file's unit, and is turned so that glTF's front is +x and its up +z.
// [Model.Warnings] names what the file has and the model lacks.
func ReadGLTF(files fs.FS, name string) (*Model, error) {
	mesh := &draw.Mesh{}
	r := importer{
		File:    glb.Open(files, name),
		model:   newModel(name, mesh, mesh),
		jointOf: map[int]int{}, skins: map[int]int{}, pictures: map[pictureKey]*image.NRGBA{},
	}
	for _, step := range []func(){r.readNodes, r.readMeshes, r.readClips, r.checkDocument, r.finish} {
		if r.Err == nil {
			step()
		}
	}
	if r.Err != nil {
		return nil, fmt.Errorf("%s: %w", name, r.Err)
	}
	return r.model, nil
}

type importer struct {
	*glb.File
	model           *Model
	nodes           []*gltf.Node // that of each joint after the root
	jointOf         map[int]int  // by node
	skins           map[int]int  // each one's first bone
	pictures        map[pictureKey]*image.NRGBA
	groups          []group
	pixels, indices int
}

// axes takes glTF's axes to ours.
var axes = mgl32.Mat4FromRows(mgl32.Vec4{0, 0, 1, 0}, mgl32.Vec4{1, 0, 0, 0}, mgl32.Vec4{0, 1, 0, 0}, mgl32.Vec4{0, 0, 0, 1})

// turned puts a vector, a scale or a quaternion on our axes.
func turned[T float32 | float64](numbers []T) (v mgl32.Vec4) {
	for i, x := range numbers {
		v[i] = float32(x)
	}
	return axes.Mul4x1(v)
}

func turnedMatrix[T float32 | float64](numbers []T) (m mgl32.Mat4) {
	for i := range m {
		m[i] = float32(numbers[i])
	}
	return axes.Mul4(m).Mul4(axes.Transpose())
}

// still returns the track that holds a node at rest.
func still(node *gltf.Node) *track {
	turn, scale := node.RotationOrDefault(), node.ScaleOrDefault()
	constant := func(numbers []float64) curve { return curve{values: []mgl32.Vec4{turned(numbers)}} }
	return &track{move: constant(node.Translation[:]), turn: constant(turn[:]), scale: constant(scale[:])}
}

func (r *importer) readNodes() {
	scene := 0
	if r.Scene != nil {
		scene = *r.Scene
	}
	for _, node := range glb.Item(r.File, r.Scenes, scene, "scene").Nodes {
		r.readNode(node, 0)
	}
}

func (r *importer) readNode(index, parent int) {
	node, m := glb.Item(r.File, r.Nodes, index, "node"), r.model
	if r.jointOf[index] != 0 {
		r.Failf("node %d is in the scene twice", index)
	} else if len(m.joints) == MaxJoints {
		r.Failf("it has more than the limit of %d nodes", MaxJoints-1)
	}
	if r.Err != nil {
		return
	}
	rest := still(node).at(0)
	if matrix := node.MatrixOrDefault(); matrix != gltf.DefaultMatrix {
		rest = turnedMatrix(matrix[:])
	}
	r.jointOf[index], r.nodes = len(m.joints), append(r.nodes, node)
	m.joints = append(m.joints, joint{name: node.Name, parent: parent, rest: rest})
	for _, child := range node.Children {
		r.readNode(child, r.jointOf[index])
	}
}

func (r *importer) addBone(b bone) {
	if r.model.bones = append(r.model.bones, b); len(r.model.bones) > MaxJoints {
		r.Failf("it has more than the limit of %d skin joints and unskinned meshes", MaxJoints)
	}
}

// readSkin returns a skin's first bone, and how many it has.
func (r *importer) readSkin(index int) (first, count int) {
	skin := glb.Item(r.File, r.Skins, index, "skin")
	if first, known := r.skins[index]; known {
		return first, len(skin.Joints)
	}
	r.skins[index] = len(r.model.bones)
	var matrices []float32
	if skin.InverseBindMatrices != nil {
		if matrices, _ = r.Numbers(*skin.InverseBindMatrices, 16); len(matrices) < 16*len(skin.Joints) {
			r.Failf("skin %d has fewer matrices than joints", index)
		}
	}
	for i, node := range skin.Joints {
		if r.jointOf[node] == 0 {
			r.Failf("skin %d uses node %d, which is not in the scene", index, node)
		}
		if r.Err != nil {
			break
		}
		b := bone{r.jointOf[node], mgl32.Ident4()}
		if matrices != nil {
			b.unbind = turnedMatrix(matrices[16*i:])
		}
		r.addBone(b)
	}
	return r.skins[index], len(skin.Joints)
}

const maxClips = 1024

func (r *importer) readClips() {
	if len(r.Animations) > maxClips {
		r.Failf("it has more than the limit of %d animations", maxClips)
		return
	}
	for i := range r.Animations {
		animation := glb.Item(r.File, r.Animations, i, "animation")
		c := clip{name: animation.Name, tracks: make([]*track, len(r.model.joints))}
		if c.name == "" {
			c.name = fmt.Sprint("animation", i)
		}
		r.warnIf(r.model.clip(c.name) != nil, "only the first animation named "+yamldoc.Quote(c.name)+" can be played")
		for j := range animation.Channels {
			channel := glb.Item(r.File, animation.Channels, j, "channel")
			if node := channel.Target.Node; node != nil && r.jointOf[*node] != 0 && channel.Target.Path != gltf.TRSWeights {
				r.readChannel(&c, r.jointOf[*node], channel.Target.Path, glb.Item(r.File, animation.Samplers, channel.Sampler, "sampler"))
			}
		}
		r.model.clips = append(r.model.clips, c)
	}
}

func (r *importer) readChannel(c *clip, joint int, property gltf.TRSProperty, sampler *gltf.AnimationSampler) {
	if c.tracks[joint] == nil {
		c.tracks[joint] = still(r.nodes[joint-1])
	}
	target, width := &c.tracks[joint].move, 3
	switch property {
	case gltf.TRSRotation:
		target, width = &c.tracks[joint].turn, 4
	case gltf.TRSScale:
		target = &c.tracks[joint].scale
	}
	// A spline's key lies between its two tangents, which are left out.
	stride, first := width, 0
	if sampler.Interpolation == gltf.InterpolationCubicSpline {
		stride, first = 3*width, width
		r.warn("the tangents of splines are left out")
	}
	times, _ := r.Numbers(sampler.Input, 1)
	values, _ := r.Numbers(sampler.Output, width)
	if len(values) != stride*len(times) || !slices.IsSorted(times) {
		r.Failf("animation %s needs one value for each time, and its times in order", yamldoc.Quote(c.name))
	}
	if r.Err != nil {
		return
	}
	*target = curve{times: times, stepped: sampler.Interpolation == gltf.InterpolationStep}
	for key := range slices.Chunk(values, stride) {
		target.values = append(target.values, turned(key[first:][:width]))
	}
	c.length = max(c.length, times[len(times)-1])
}

// finish lays out the sections, and measures the model at rest.
func (r *importer) finish() {
	mesh := r.model.fine
	for _, g := range r.groups {
		mesh.Sections = append(mesh.Sections, draw.Section{First: len(mesh.Indices), Count: len(g.indices), Texture: g.texture})
		mesh.Indices = append(mesh.Indices, g.indices...)
	}
	if len(mesh.Indices) == 0 {
		r.Failf("its scene has no triangles")
		return
	}
	bones := drawable{r.model}.AppendBones(nil, &Pose{}, mgl32.Ident4(), 1)
	points := make([]mgl32.Vec3, len(mesh.Vertices))
	for i := range points {
		points[i] = mesh.Vertices[i].Posed(bones)
	}
	if err := r.model.measure(points); err != nil {
		r.Failf("it %w", err)
	}
}
