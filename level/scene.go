package level

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Material is what a side or surface is made of.
type Material struct {
	Name    string
	Texture string     // the name of an image or a pattern, for the renderer to find
	Tile    float32    // the length that one repeat of Texture covers on a brush; 0 means 1
	Color   mgl32.Vec3 // red, green and blue from 0 to 1
	Glow    float32    // how strongly it gives off its own colour

	Translucent bool // drawn so that what is behind it shows
	Sky         bool // stands for the open sky: takes no marks and gives no foothold
	Slick       bool // has no friction
	Cushioned   bool // landing on it does not hurt
}

// Entity is something that a map places for the game to interpret.
type Entity struct {
	Class      string
	Name       string
	Position   mgl32.Vec3
	Yaw        float32           // degrees from +x toward +y
	Properties map[string]string // anything else that the map says of it
}

// Light is a point light.
type Light struct {
	Position  mgl32.Vec3
	Color     mgl32.Vec3
	Intensity float32
	Radius    float32 // beyond which it gives no light
}

// NoLightmap is the Lightmap of a surface that has none.
const NoLightmap = -1

// Surface is a mesh to draw.
type Surface struct {
	Material int // index into the level's materials
	Lightmap int // index into the level's lightmaps, or NoLightmap
	Vertices []Vertex
	Indices  []uint32 // triangles, anticlockwise as seen from the front
	Bounds   Box      // set by New
}

// Vertex is a corner of a surface.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV, LightmapUV   mgl32.Vec2
	Color            [4]uint8 // baked light and opacity, as RGBA
}

// appendSurfaces appends a surface for each side of a brush that has an area.
func appendSurfaces(surfaces []Surface, brush Brush, edges []edge, tolerance float32, materials []Material) []Surface {
	for i, side := range brush.Sides {
		var corners []mgl32.Vec3
		for _, e := range edges {
			for _, end := range e.ends {
				known := func(c mgl32.Vec3) bool { return detmath.Distance(c, end) <= tolerance }
				if (e.sides[0] == i || e.sides[1] == i) && !slices.ContainsFunc(corners, known) {
					corners = append(corners, end)
				}
			}
		}
		if len(corners) >= 3 {
			surfaces = append(surfaces, polygonSurface(corners, side, materials[side.Material]))
		}
	}
	return surfaces
}

// polygonSurface makes a surface of a convex polygon's corners, in any order.
// The texture is laid out in world space, so it continues across brushes.
func polygonSurface(corners []mgl32.Vec3, side Side, material Material) Surface {
	right := mgl32.Vec3{1, 0, 0}
	if level := detmath.Cross(unit(2, 1), side.Normal); detmath.Len(level) > parallel {
		right = detmath.Normalize(level)
	}
	up := detmath.Cross(side.Normal, right)
	var middle mgl32.Vec3
	for _, c := range corners {
		middle = detmath.AddScaled(middle, c, 1/float32(len(corners)))
	}
	angle := func(c mgl32.Vec3) float64 {
		return detmath.Atan2(float64(detmath.Dot(c.Sub(middle), up)), float64(detmath.Dot(c.Sub(middle), right)))
	}
	slices.SortFunc(corners, func(a, b mgl32.Vec3) int { return cmp.Compare(angle(a), angle(b)) })

	surface := Surface{Material: side.Material, Lightmap: NoLightmap}
	for i, c := range corners {
		uv := detmath.Scale(mgl32.Vec2{detmath.Dot(c, right), -detmath.Dot(c, up)}, 1/cmp.Or(material.Tile, 1))
		surface.Vertices = append(surface.Vertices, Vertex{Position: c, Normal: side.Normal, UV: uv, Color: [4]uint8{255, 255, 255, 255}})
		if i >= 2 {
			surface.Indices = append(surface.Indices, 0, uint32(i-1), uint32(i))
		}
	}
	return surface
}
