package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/model"
)

// Camera is where a frame is seen from.
type Camera struct {
	Position    mgl32.Vec3
	Forward, Up mgl32.Vec3 // of any length, and need not be square; zero is +x and +z, or +y when looking straight down
	FOV         float32    // degrees from the top of the picture to the bottom; zero is 70
	Near        float32    // nothing nearer is drawn; zero is a 4,096th of the level's size, or 0.1 with no level
}

// Look is the air and the colour grading of a whole frame.
type Look struct {
	Background  mgl32.Vec3 // where there is nothing
	Fog         mgl32.Vec3
	FogDistance float32    // at which half of a thing is lost in fog; zero is no fog
	Exposure    float32    // multiplies the light
	Tint        mgl32.Vec3 // multiplies the picture
	Saturation  float32    // 0 is grey, and 1 is unchanged
	Contrast    float32    // from 0, unchanged, to 1
	Vignette    float32    // from 0 to 1: how much darker the corners are
	Bloom       float32    // how much bright things bleed; not at the low quality
}

// Object is one copy of a model. The zero value of each other field changes nothing.
type Object struct {
	Model    *model.Model // nil shows nothing
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    float32 // the same along each axis
	Pose     model.Pose

	// FirstPerson puts the object in the camera's space, with +x ahead, +y to the
	// left and +z up. It is drawn over the world, and looks the same at any FOV.
	FirstPerson bool
	// Shadow puts a soft shadow on the level under the object's feet. It needs a stage.
	Shadow bool

	Tint  mgl32.Vec4 // a colour, and how far the object's own go toward it
	Dim   float32    // 1 puts out all that glows; below 0 brightens it
	Burn  float32    // from 0 to 1: charred, with embers
	Fade  float32    // from 0 to 1, where it is gone
	Ghost bool       // a hologram in the colour of Tint, as for a preview

	// Unbuilt, from 0 to 1, is how much of the object's height is still missing.
	// The cut glows in the colour Edge. It is level, as if printed, unless Ragged.
	Unbuilt float32
	Edge    mgl32.Vec3
	Ragged  bool
}

// Light is a point light that lasts one frame. It casts no shadow.
type Light struct {
	Position, Color mgl32.Vec3
	Radius          float32
	Intensity       float32 // zero is one
}

// Beam is a glowing line, such as a tracer, a laser or a bolt of lightning.
type Beam struct {
	From, To mgl32.Vec3
	Width    float32
	Color    mgl32.Vec4 // with its opacity
	Glow     float32    // zero is one
	Jitter   float32    // how far it zigzags from the line
}

// Pattern is what a decal shows.
type Pattern uint8

// The patterns.
const (
	Blot  Pattern = iota // a stain or a scorch
	Creep                // pulsing tissue, whose patches join up; at the low quality it is opaque or absent
	Ring                 // a thin circle, as for a range
	Spot                 // a disc with a soft edge
)

// Decal paints those surfaces of the level that are within a radius of a point
// and face it. All but creep paint movers too.
type Decal struct {
	Position mgl32.Vec3
	Radius   float32
	Pattern  Pattern
	Color    mgl32.Vec4 // with its opacity
	Glow     float32    // how much light of its own colour it gives off
}
