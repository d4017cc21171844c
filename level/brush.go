package level

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Contents says what fills a brush. As a mask it selects the brushes that
// have any of its bits.
type Contents uint32

// What a brush can hold.
const (
	Solid       Contents = 1 << iota // stops bodies and shots
	Clip                             // stops bodies only
	Water                            // a harmless liquid
	Slime                            // a harmful liquid
	Lava                             // a harmful liquid
	Fog                              // only for the renderer
	NoDrop                           // items that fall here should vanish
	Translucent                      // with Solid: hides nothing behind it, like glass

	BlocksBodies = Solid | Clip         // the mask for movement
	Liquid       = Water | Slime | Lava // the mask for swimming
)

// Plane is the set of points p where Normal·p equals Distance. Normal has
// length one and points out of whatever the plane bounds.
type Plane struct {
	Normal   mgl32.Vec3
	Distance float32
}

// above returns how far p is on the outer side of the plane.
func (pl Plane) above(p mgl32.Vec3) float32 { return detmath.Dot(pl.Normal, p) - pl.Distance }

// Side is one face of a brush.
type Side struct {
	Plane
	Material int // index into the level's materials
}

// Brush is a convex volume: all that lies behind each of its sides. One whose
// sides leave no room is ignored; one that they do not close is an error.
type Brush struct {
	Sides    []Side
	Contents Contents // with none it is only drawn
	Hidden   bool     // make no surfaces of its sides
}

// BoxBrush returns a brush that fills a box. Its sides face -x, +x, -y, +y,
// -z and +z, in that order.
func BoxBrush(box Box, contents Contents, material int) Brush {
	sides := make([]Side, 0, 6)
	for axis := range 3 {
		sides = append(sides,
			Side{Plane{unit(axis, -1), -box.Min[axis]}, material},
			Side{Plane{unit(axis, 1), box.Max[axis]}, material})
	}
	return Brush{Sides: sides, Contents: contents}
}

// Heading is one of the four horizontal directions along an axis.
type Heading int

// The headings.
const (
	West  Heading = iota // -x
	East                 // +x
	South                // -y
	North                // +y
)

func (h Heading) axis() int     { return int(h) / 2 }
func (h Heading) sign() float32 { return float32(int(h)%2*2 - 1) }

// RampBrush returns the wedge that rises from the bottom of a box at one end
// to its top at the other.
func RampBrush(box Box, rises Heading, contents Contents, material int) Brush {
	size := box.Size()
	normal := unit(rises.axis(), -rises.sign()*size.Z())
	normal[2] = size[rises.axis()]
	normal = detmath.Normalize(normal)
	ramp := BoxBrush(box, contents, material)
	ramp.Sides = append(ramp.Sides, Side{Plane{normal, detmath.Dot(normal, box.Center())}, material})
	return ramp
}
