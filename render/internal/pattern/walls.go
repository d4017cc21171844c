// Package pattern generates the textures of levels, decals and sprites.
package pattern

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
)

const side = 256

// texel is a point of a surface. Height is in texels, and the others go from 0 to 1.
type texel struct{ shade, height, gloss float32 }

var walls = map[string]func(u, v float32) texel{
	"panels": panels, "plates": plates, "tread": tread, "grate": grate, "ribs": ribs, "pipes": pipes,
	"tiles": tiles, "concrete": concrete, "hazard": hazard, "crate": crate, "organic": organic,
	"lamp": lamp, "screen": screen, "plain": plain,
}

// Known reports whether a name is that of a pattern.
func Known(name string) bool { return walls[name] != nil }

// Wall returns a known pattern's textures, as [draw.Material] describes them.
func Wall(name string) (albedo, relief *image.NRGBA) {
	texels, at := make([]texel, side*side), walls[name]
	for i := range texels {
		texels[i] = at((float32(i%side)+0.5)/side, (float32(i/side)+0.5)/side)
	}
	get := func(u, v float32, dx, dy int) texel {
		return texels[(int(v*side)+dy)&(side-1)*side+(int(u*side)+dx)&(side-1)]
	}
	slope := func(u, v float32) (du, dv float32) {
		du, dv = get(u, v, 1, 0).height-get(u, v, -1, 0).height, get(u, v, 0, 1).height-get(u, v, 0, -1).height
		return mgl32.Clamp(du/2, -1, 1), mgl32.Clamp(dv/2, -1, 1)
	}
	// The albedo is lit a little from above, so that it has depth without the relief.
	albedo = paint(side, side, func(u, v float32) mgl32.Vec4 {
		du, dv := slope(u, v)
		shade := get(u, v, 0, 0).shade * (1 + 0.28*dv + 0.1*du)
		return mgl32.Vec4{shade, shade, shade, 1}
	})
	return albedo, paint(side, side, func(u, v float32) mgl32.Vec4 {
		du, dv := slope(u, v)
		return mgl32.Vec4{0.5 + du/2, 0.5 + dv/2, get(u, v, 0, 0).gloss, 1}
	})
}

func fraction(x float32) float32 { return x - float32(math.Floor(float64(x))) }

// wave goes from 0 at whole numbers to 1 halfway between them.
func wave(x float32) float32 { return 1 - mgl32.Abs(2*fraction(x)-1) }

// inside returns how many texels within a rectangle a point is.
func inside(u, v, left, top, right, bottom float32) float32 {
	return side * min(u-left, right-u, v-top, bottom-v)
}

// steel is worn metal, with grime, streaks and scratches.
func steel(u, v float32, seed int) texel {
	grime := noise.Cloud(u, v, 4, seed)
	streaks := noise.Value(u, v, 64, 4, seed+5) * noise.Value(u, v, 8, 2, seed+6)
	grain := noise.Value(u, v, 128, 128, seed+7)
	scratch := noise.Step(0.86, 0.95, noise.Value(u+v, v, 128, 8, seed+8)) * noise.Step(0.55, 0.8, noise.Value(u, v, 8, 8, seed+9))
	return texel{shade: 0.68 + 0.26*grime - 0.13*streaks + 0.05*grain + 0.12*scratch, height: 0.08 * grain, gloss: 0.15 + 0.6*noise.Step(0.3, 0.7, grime)}
}

// seam makes the bevelled, dirty edge of a plate.
func (t *texel) seam(depth float32) {
	t.height += 2.2 * noise.Step(0.5, 4, depth)
	t.shade *= (0.3 + 0.7*noise.Step(0.4, 2, depth)) * (0.86 + 0.14*noise.Step(3, 18, depth))
	t.shade += 0.1 * noise.Step(1.5, 2.8, depth) * noise.Step(4.5, 3, depth)
	t.gloss *= noise.Step(0.5, 2.5, depth)
}

// bolt makes a bolt's head, at some texels from its centre.
func (t *texel) bolt(dx, dy float32) {
	r := mgl32.Vec2{dx, dy}.Len()
	t.height += 1.6 * noise.Step(3.2, 1, r)
	t.shade *= 1 - 0.4*noise.Step(5, 3, r)*noise.Step(2, 3, r) + 0.12*noise.Step(2.5, 1.5, r)
}

// plate makes a plate with a bolt in each corner, if the point is in it.
func (t *texel) plate(u, v, left, top, right, bottom, tone float32) {
	if depth := inside(u, v, left, top, right, bottom); depth >= 0 {
		t.shade *= tone
		t.seam(depth)
		t.bolt(side*min(u-left, right-u)-10, side*min(v-top, bottom-v)-10)
	}
}

// recess sinks and darkens what has a positive depth.
func (t *texel) recess(depth, tone float32) {
	sunk := noise.Step(0, 2.5, depth)
	t.height -= 1.8 * sunk
	t.shade *= noise.Mix(1, tone, sunk)
}

func plain(u, v float32) texel {
	return texel{shade: 0.88 + 0.12*noise.Cloud(u, v, 4, 1), gloss: 0.3}
}

func panels(u, v float32) texel {
	t := steel(u, v, 10)
	t.plate(u, v, 0, 0, 0.5, 0.625, 1.05)
	t.plate(u, v, 0.5, 0, 1, 0.25, 0.92)
	t.plate(u, v, 0.5, 0.25, 1, 0.625, 1)
	t.plate(u, v, 0, 0.75, 1, 1, 0.78)
	t.recess(min(inside(u, v, 0.09, 0.1, 0.41, 0.53), side*(u+v-0.27)*0.7), 0.9)
	if vent := inside(u, v, 0.6, 0.08, 0.9, 0.18); vent > 0 {
		t.recess(min(vent, 8*wave(u*32)-3), 0.3)
	}
	if duct := inside(u, v, -1, 0.625, 2, 0.75); duct > 0 {
		cable := draw.Sqrt(wave((v - 0.625) * 24))
		clamp := noise.Step(0.1, 0.08, wave(u*2+0.5))
		t.height += noise.Mix(2.5*cable-3, 1, clamp)
		t.shade *= noise.Mix(0.2+0.42*cable, 0.8, clamp) * (0.5 + 0.5*noise.Step(0, 5, duct))
	}
	t.recess(min(inside(u, v, 0.12, 0.85, 0.88, 0.9), 40*wave(u*4)-8), 0.6)
	return t
}

func plates(u, v float32) texel {
	t := steel(v, u, 20)
	x, y := fraction(2*u)/2, fraction(2*v)/2
	t.plate(x, y, 0, 0, 0.5, 0.5, 0.86+0.22*noise.Hash(int(2*u), int(2*v), 4))
	if (u < 0.5) != (v < 0.5) {
		x = y
	}
	if field := inside(fraction(2*u), fraction(2*v), 0.17, 0.17, 0.83, 0.83) / 2; field > 0 {
		t.recess(min(field, 7*wave(x*18)-5.4), 0.72)
	}
	return t
}

func tread(u, v float32) texel {
	t := steel(u, v, 30)
	x, y := fraction(u*12)-0.5, fraction(v*12)-0.5
	if (int(u*12)+int(v*12))%2 == 0 {
		x = -x
	}
	stud := noise.Step(1, 0.55, mgl32.Vec2{(x + y) / 0.72, (x - y) / 0.22}.Len()) * noise.Step(12, 16, inside(u, v, 0, 0, 1, 1))
	t.height, t.shade, t.gloss = t.height+1.3*stud, t.shade*(0.9+0.2*stud), t.gloss+0.3*stud
	t.plate(u, v, 0, 0, 1, 1, 1)
	return t
}

func grate(u, v float32) texel {
	t := steel(u, v, 40)
	hole := min(inside(u, v, 0.065, 0.065, 0.935, 0.935), 8*wave(u*16)-2.5, 16*wave(v*8)-2.5)
	t.recess(hole, 0.25)
	t.gloss *= noise.Step(2, 0, hole)
	t.plate(u, v, 0, 0, 1, 1, 1.1)
	return t
}

func ribs(u, v float32) texel {
	t := steel(u, v, 50)
	if depth := inside(u, v, -1, 0.1, 2, 1); depth > 0 {
		rib := noise.Step(0.3, 0.65, wave(u*8)) * noise.Step(6, 14, depth)
		t.height, t.shade = t.height+4*rib, t.shade*(0.8+0.24*rib)
		t.seam(depth)
	}
	t.plate(fraction(2*u)/2, v, 0, 0, 0.5, 0.1, 0.8)
	return t
}

func pipes(u, v float32) texel {
	t := steel(v, u, 60)
	t.plate(u, v, 0, 0.5, 1, 1, 0.85)
	t.recess(inside(u, v, 0.1, 0.62, 0.9, 0.88), 0.88)
	if v > 0.5 {
		return t
	}
	round := float32(0)
	for _, pipe := range [][2]float32{{0.11, 0.085}, {0.26, 0.04}, {0.345, 0.03}, {0.44, 0.045}} {
		across := (v - pipe[0]) / pipe[1]
		bulge := draw.Sqrt(1 - across*across)
		round, t.height = max(round, bulge), t.height+bulge*pipe[1]*side*0.6
	}
	collar := noise.Step(0.07, 0.055, wave(u+0.25))
	t.height += 2 * collar
	t.shade *= noise.Mix(0.25+0.85*round, 0.55+0.2*round, collar)
	t.gloss = 0.8 * round
	return t
}

func tiles(u, v float32) texel {
	t := steel(u, v, 70)
	t.shade, t.gloss = (0.45+0.5*t.shade)*(0.9+0.14*noise.Hash(int(2*u), int(2*v), 1)), 0.4+0.6*t.gloss
	t.seam(inside(fraction(2*u), fraction(2*v), 0, 0, 1, 1)/2 + 0.5)
	return t
}

func concrete(u, v float32) texel {
	grit := noise.Value(u, v, 128, 128, 81)
	stain := noise.Step(0.45, 0.7, noise.Cloud(u, v, 2, 85))
	t := texel{shade: 0.72 + 0.22*noise.Cloud(u, v, 8, 80) + 0.08*grit - 0.12*stain, height: 0.3 * grit, gloss: 0.1 + 0.6*stain}
	t.seam(inside(u, v, 0, 0, 1, 1)*1.5 + 0.3)
	return t
}

func hazard(u, v float32) texel {
	t := steel(u, v, 90)
	chipped := noise.Step(0.66, 0.72, noise.Cloud(u, v, 8, 91))
	t.shade *= noise.Mix(noise.Mix(0.16, 1.15, noise.Step(0.48, 0.52, wave(2*(u+v)))), 0.4, chipped)
	return t
}

func crate(u, v float32) texel {
	t := steel(u, v, 100)
	field := inside(u, v, 0.11, 0.11, 0.89, 0.89)
	t.recess(min(field, side*0.7*min(mgl32.Abs(u-v), mgl32.Abs(u+v-1))-9), 0.72)
	if field > 3 {
		t.height += 0.5 * noise.Step(0, 0.3, wave(v*8))
	}
	t.plate(u, v, 0, 0, 1, 1, 1.1)
	return t
}

func organic(u, v float32) texel {
	height, vein, spot := tissue(u, v)
	return texel{shade: (0.42+0.55*height-0.15*vein)*(0.7+0.6*noise.Cloud(u, v, 2, 7)) + 0.3*spot, height: 6 * height, gloss: 0.4 + 0.5*height}
}

// lamp is a diffuser behind thin bars.
func lamp(u, v float32) texel {
	return texel{shade: (0.25 + 0.75*noise.Step(0.03, 0.09, wave(u))) * (0.88 + 0.12*wave(v*8)), gloss: 0.5}
}

// screen is a display with lines of readings and a chart.
func screen(u, v float32) texel {
	t := texel{shade: 0.2, gloss: 0.9}
	row, column := int(v*20), int(u*48)
	switch {
	case inside(u, v, 0.07, 0.1, 0.5, 0.9) > 0:
		if u < 0.2+0.3*noise.Hash(row, 0, 1) && wave(v*20) > 0.5 && noise.Hash(row, column, 2) > 0.25 {
			t.shade = 0.85
		}
	case inside(u, v, 0.56, 0.1, 0.93, 0.48) > 0:
		t.shade = 0.3 + 0.7*noise.Step(0.014, 0.004, mgl32.Abs(v-0.15-0.28*noise.Value(u, 0, 16, 1, 3)))
	case inside(u, v, 0.56, 0.55, 0.93, 0.9) > 0 && wave(u*16) > 0.3 && v > 0.55+0.3*noise.Hash(int(u*16), 0, 4):
		t.shade = 0.7
	}
	t.shade *= noise.Step(5, 7, inside(u, v, 0, 0, 1, 1))
	return t
}
