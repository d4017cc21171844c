package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
)

const (
	mostKinks = 24 // in a beam
	kinkRate  = 20 // new shapes a second

	blinding   = 0.9  // the distance, in its radii, within which a puff is not drawn
	fewestKept = 0.25 // the share of puffs that thinning leaves
)

// AddBeam adds a beam.
func (s *Scene) AddBeam(b Beam) {
	along, pieces := b.To.Sub(b.From), 1
	if kinks := along.Len() / (2.5 * b.Jitter); b.Jitter > 0 && kinks >= 0 {
		pieces = int(min(kinks, mostKinks)) + 2
	}
	color := draw.SpriteColor(b.Color.Vec3(), b.Color[3], cmp.Or(b.Glow, 1), false)
	right, up := draw.Across(draw.Unit(along, draw.Up))
	from, moment, seed := b.From, int(s.seconds*kinkRate), len(s.effects.Sprites)
	for i := 1; i <= pieces; i++ {
		to := b.From.Add(along.Mul(float32(i) / float32(pieces)))
		if i < pieces {
			to = to.Add(right.Mul(b.Jitter * (2*noise.Hash(seed, moment, i) - 1))).Add(up.Mul(b.Jitter * (2*noise.Hash(seed, moment, -i) - 1)))
		}
		s.effects.Sprites = append(s.effects.Sprites, draw.Sprite{
			Position: from, Along: to.Sub(from), Radius: [2]float32{b.Width / 2, b.Width / 2},
			Color: [2]mgl32.Vec4{color, color}, Shape: draw.Band, Stance: draw.Ribbon,
		})
		from = to
	}
}

type sortedSprite struct {
	depth float32
	index int32
}

// gatherSprites thins out large puffs where they would cover more than some pixels in all.
func (s *Scene) gatherSprites(mostPixels float32) {
	var pixels float32
	s.sorted, s.list.Sprites = s.sorted[:0], s.list.Sprites[:0]
	for i := range s.effects.Sprites {
		sprite := &s.effects.Sprites[i]
		center, radius := sprite.Position, max(sprite.Radius[0], sprite.Radius[1])
		if sprite.Stance == draw.Streak || sprite.Stance == draw.Ribbon {
			center, radius = center.Add(sprite.Along.Mul(0.5)), radius+sprite.Along.Len()/2
		}
		if radius > 0 && s.sees(center, radius) {
			depth := center.Sub(s.view.eye).Dot(s.view.forward)
			s.sorted, pixels = append(s.sorted, sortedSprite{depth, int32(i)}), pixels+s.bulk(sprite, depth)
		}
	}
	slices.SortFunc(s.sorted, func(a, b sortedSprite) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), cmp.Compare(a.index, b.index))
	})
	for _, sorted := range s.sorted {
		switch sprite := &s.effects.Sprites[sorted.index]; {
		case sprite.Stance == draw.Streak || sprite.Stance == draw.Ribbon:
			s.addStrip(sprite)
		case pixels <= mostPixels || s.bulk(sprite, sorted.depth) == 0:
			s.addPuff(sprite, sorted.depth, 1)
		default:
			// The same ones stay from frame to frame, and stand in for the rest.
			kept := max(mostPixels/pixels, fewestKept)
			if strength := min(8*(kept-sprite.Chance), 1) * min(1/draw.Sqrt(kept), 1/max(sprite.Color[0][3], 0.5)); strength > 0 {
				s.addPuff(sprite, sorted.depth, strength)
			}
		}
	}
}

// bulk returns the pixels that a large puff covers, and zero for any other sprite.
func (s *Scene) bulk(sprite *draw.Sprite, depth float32) float32 {
	share := sprite.Radius[0] / (depth * s.view.slope) // of the picture's height
	if sprite.Stance != draw.Facing || !(share > 0.15) || depth < blinding*sprite.Radius[0] {
		return 0
	}
	side := min(share, 1.3) * 2 * s.view.slope / s.view.pixel
	return side * side
}

// edge is one end of a sprite's rectangle.
type edge struct {
	middle, side mgl32.Vec3
	color        mgl32.Vec4
}

func (s *Scene) addQuad(shape draw.Shape, from, to edge) {
	u0, u1 := (float32(shape)+0.01)/float32(draw.Shapes), (float32(shape)+0.99)/float32(draw.Shapes)
	if shape == draw.Band {
		u0 = (u0 + u1) / 2
		u1 = u0
	}
	a := draw.SpriteVertex{Position: from.middle.Sub(from.side), UV: mgl32.Vec2{u0, 0}, Color: from.color}
	b := draw.SpriteVertex{Position: from.middle.Add(from.side), UV: mgl32.Vec2{u0, 1}, Color: from.color}
	c := draw.SpriteVertex{Position: to.middle.Add(to.side), UV: mgl32.Vec2{u1, 1}, Color: to.color}
	d := draw.SpriteVertex{Position: to.middle.Sub(to.side), UV: mgl32.Vec2{u1, 0}, Color: to.color}
	s.list.Sprites = append(s.list.Sprites, a, b, c, a, c, d)
}

// widen keeps a sprite wide enough not to flicker, and dims it to match.
func (s *Scene) widen(radius, depth float32, color mgl32.Vec4) (float32, mgl32.Vec4) {
	if least := 1.3 * s.view.pixel * depth; radius < least {
		return least, color.Mul(radius / least)
	}
	return radius, color
}

func (s *Scene) addPuff(sprite *draw.Sprite, depth, strength float32) {
	center, right, up := sprite.Position, s.view.left.Mul(-1), s.view.up
	radius, color := s.widen(sprite.Radius[0], depth, sprite.Color[0].Mul(strength))
	if sprite.Stance == draw.Flat {
		right, up = draw.Across(sprite.Along)
		center = center.Add(sprite.Along.Mul(0.02 * radius))
	} else {
		// One that would fill the picture fades away, as it would blind and be slow.
		fade := noise.Step(blinding, 2*blinding, depth/radius)
		if !(fade > 0) {
			return
		}
		// It comes nearer and shrinks to match, so that a wall cuts less of it.
		nearer := 1 - 0.5*radius/depth
		center, radius, color = draw.Mix(s.view.eye, center, nearer), radius*nearer, color.Mul(fade)
	}
	sin, cos := math.Sincos(float64(sprite.Angle))
	x, y := radius*float32(cos), radius*float32(sin)
	along, side := right.Mul(x).Add(up.Mul(y)), up.Mul(x).Sub(right.Mul(y))
	s.addQuad(sprite.Shape, edge{center.Sub(along), side, color}, edge{center.Add(along), side, color})
}

func (s *Scene) addStrip(sprite *draw.Sprite) {
	var ends [2]edge
	for i := range ends {
		at, which := sprite.Position.Add(sprite.Along.Mul(float32(i))), i
		if sprite.Stance == draw.Streak {
			which = 0
		}
		sight := at.Sub(s.view.eye)
		radius, color := s.widen(sprite.Radius[which], sight.Dot(s.view.forward), sprite.Color[which])
		side := draw.Unit(sprite.Along.Cross(sight), s.view.up)
		if sprite.Stance == draw.Streak {
			at = at.Add(draw.Unit(sight.Cross(side), s.view.left).Mul(radius * float32(2*i-1)))
		}
		ends[i] = edge{at, side.Mul(radius), color}
	}
	s.addQuad(sprite.Shape, ends[0], ends[1])
}
