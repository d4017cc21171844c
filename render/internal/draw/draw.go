// Package draw is the data that the front end hands to the back end. Colours
// in floats are linear light, and colours in bytes are as a screen shows them.
package draw

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxGlow is the glow that a full byte of [ModelVertex.Finish] stands for.
const MaxGlow = 16

// ModelVertex is a corner of a model in its rest pose.
type ModelVertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
	Color            [4]uint8 // the last is noise, for where a model is shaded by its vertices
	Finish           [4]uint8 // gloss, metal, glow and mottle
	Bones, Weights   [4]uint8
}

// Posed returns where bones put the vertex, as the shader does.
func (v *ModelVertex) Posed(bones []Bone) (sum mgl32.Vec3) {
	var total float32
	for i, weight := range v.Weights {
		for axis, row := range bones[v.Bones[i]].Rows {
			sum[axis] += float32(weight) * row.Dot(v.Position.Vec4(1))
		}
		total += float32(weight)
	}
	return sum.Mul(1 / total)
}

// Mesh is a model's triangles at one level of detail.
type Mesh struct {
	Vertices []ModelVertex
	Indices  []uint32
	Sections []Section
	Skinned  bool    // some vertices follow more than one bone
	Size     float32 // of the whole model, which scales its mottling
}

// Section is a run of a mesh's indices with one texture, or none.
type Section struct {
	First, Count int
	Texture      *image.NRGBA
}

// Bone takes a vertex from the rest pose into the world.
type Bone struct {
	Rows [3]mgl32.Vec4
	Glow mgl32.Vec4 // only the first component is used
}

// Instance is how one copy of a mesh looks.
type Instance struct {
	Ambient   mgl32.Vec3
	FirstBone float32
	Key       mgl32.Vec3 // the main light
	Burn      float32
	Toward    mgl32.Vec3 // the direction to the main light
	Opacity   float32
	Tint      mgl32.Vec4
	Cut       mgl32.Vec4 // a plane, in heights of the model: what is in front is not built yet
	Edge      mgl32.Vec3 // the screen colour of the cut
	Ghost     float32
	Ragged    float32 // how far noise moves the cut
}

// Pass says when a batch is drawn.
type Pass uint8

// The passes, in order.
const (
	FirstPerson Pass = iota
	Opaque
	Translucent
	Passes
)

// Batch is the instances that one call draws.
type Batch struct {
	Mesh         *Mesh
	Pass         Pass
	First, Count int
	Cut          bool // some instance is not fully built
}

// LevelVertex is a corner of a level's surface.
type LevelVertex struct {
	Position, Normal mgl32.Vec3
	UV, LightmapUV   mgl32.Vec2
	Light            [4]uint8 // multiplies the lightmap; the last is opacity
}

// DecalVertex is a corner of a decal. Its UV lays out the decal's texture.
type DecalVertex struct {
	LevelVertex
	Spot  mgl32.Vec3 // from the decal's centre, in radii
	Color [4]uint8
	Glow  float32
}

// Paint is a kind of decal.
type Paint uint8

// The paints, in the order that they are drawn.
const (
	Creep Paint = iota
	Blot
	Scorch // a black blot, which needs no light
	Spot
	Shadow // a black spot
	Circle
	Paints
)

// Blend says how a surface joins what is behind it.
type Blend uint8

// The ways to blend, in the order that they are drawn.
const (
	Solid Blend = iota
	Masked
	Sky
	Multiply
	Cover
	Add
	Hidden // not drawn
)

// Material is how a level's surfaces look.
type Material struct {
	Albedo   *image.NRGBA
	Relief   *image.NRGBA // slope along u and v, and gloss; may be nil
	Color    mgl32.Vec4
	Glow     float32
	Unlit    bool // it ignores the level's light
	Blend    Blend
	TwoSided bool
	Scroll   mgl32.Vec2 // repeats a second
}

// Average returns the colour that a material has from far away.
func (m *Material) Average() (sum mgl32.Vec3) {
	const side = 16
	size := m.Albedo.Rect.Size()
	for i := range side * side {
		texel := m.Albedo.Pix[m.Albedo.PixOffset((2*(i%side)+1)*size.X/(2*side), (2*(i/side)+1)*size.Y/(2*side)):]
		sum = sum.Add(mgl32.Vec3{float32(texel[0]), float32(texel[1]), float32(texel[2])})
	}
	return Times(sum, m.Color.Vec3()).Mul(1.0 / (255 * side * side))
}

// Level is a level's surfaces with their light.
type Level struct {
	Vertices  []LevelVertex
	Indices   []uint32
	Materials []Material
	Lightmap  *image.NRGBA // half the square root of the light
	Direction *image.NRGBA // where most of it comes from; may be nil
}

// Runs is the visible indices of one material, as glMultiDrawElements takes them.
type Runs struct {
	Material int
	Counts   []int32
	Offsets  []uintptr // in bytes
	Mover    *Mover    // nil for what does not move
}

// Mover is where a moving part of a level is, and the light on it.
type Mover struct {
	Place mgl32.Mat4
	// Light multiplies that of its vertices, for those that face along its own -x, +x, -y, +y, -z and +z.
	Light  [6]mgl32.Vec3
	Toward mgl32.Vec3 // the direction to the main light, as long as that light's share
}

// Placed returns one of the mover's vertices in the world and in its light, as the shader does.
func (m *Mover) Placed(v LevelVertex) LevelVertex {
	var light mgl32.Vec3
	for axis, x := range v.Normal {
		side := 2 * axis
		if x > 0 {
			side++
		}
		light = light.Add(m.Light[side].Mul(x * x))
	}
	for i, share := range light {
		v.Light[i] = Byte(share * float32(v.Light[i]) / 255)
	}
	v.Position = m.Place.Mul4x1(v.Position.Vec4(1)).Vec3()
	v.Normal = m.Place.Mat3().Mul3x1(v.Normal)
	return v
}

// SpriteVertex is a corner of a particle or beam. Its colour is multiplied by
// its opacity, so an opacity of zero adds light.
type SpriteVertex struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2
	Color    mgl32.Vec4
}

// The most dynamic lights that a back end draws, with fine shading and without.
const MaxLights, FewLights = 24, 3

// Light is a dynamic light.
type Light struct {
	Position mgl32.Vec3
	Falloff  float32 // one over the radius squared
	Color    mgl32.Vec3
	Rank     float32 // how much it matters to the picture
}

// View is what every shader knows of a frame, laid out as a uniform block.
type View struct {
	ViewProjection mgl32.Mat4
	Eye            mgl32.Vec3
	Time           float32
	Fog            mgl32.Vec4 // colour, and one over the distance that halves a thing
	Grade          mgl32.Vec4 // tint times exposure, and saturation
	Contrast       float32
	Vignette       float32
	Bloom          float32
	LightCount     float32
}

// List is one frame's world, culled and sorted.
type List struct {
	View
	Background mgl32.Vec3

	Level     *Level
	Surfaces  []Runs                // by blend, and then those of each mover
	Decals    [Paints][]DecalVertex // triangles
	Batches   []Batch               // by pass
	Instances []Instance
	Bones     []Bone
	Sprites   []SpriteVertex // triangles, far to near
	Lights    []Light        // most important first
}

// Detail is how much a back end wants to be given.
type Detail struct {
	Lights int
	// FineAbove is the radius in pixels above which a model gets its fine mesh.
	FineAbove float32
	// SpriteLayers is about how many times sprites may cover the picture.
	SpriteLayers float32
}

// FlatVertex is a corner of a 2D shape, in pixels from the top left.
type FlatVertex struct {
	Position, UV mgl32.Vec2
	Color        [4]uint8
}

// FlatBatch is a run of 2D triangles.
type FlatBatch struct {
	First, Count int
	Image        *image.NRGBA // nil for the glyph atlas
	Clip         image.Rectangle
}

// Overlay is one frame's 2D drawing.
type Overlay struct {
	Size     image.Point
	Vertices []FlatVertex
	Batches  []FlatBatch
	Atlas    *image.Alpha
	Revision int // changes whenever Atlas does
	UsedRows int // of Atlas
}
