package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/art"
	"github.com/chitin-ecs/chitin/examples/ember/game"
)

var (
	firelight = mgl32.Vec3{1, 0.68, 0.3}
	coldLight = mgl32.Vec3{0.2, 0.55, 0.7}
	// Lamps brighten what is left, so that several do not glare.
	brighten = ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceColor,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}
	multiply = ebiten.Blend{
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorZero,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}
)

// daylight is what the ambient light fades toward.
func (a *app) daylight() mgl32.Vec3 {
	switch {
	case a.land.Cave:
		return mgl32.Vec3{0.17, 0.16, 0.27}
	case a.sky.Phase == game.PhaseVigil:
		return mgl32.Vec3{0.3, 0.13, 0.36}
	case a.sky.Phase == game.PhaseNight:
		return mgl32.Vec3{0.17, 0.19, 0.45}
	case a.sky.Phase == game.PhaseBlaze:
		return mgl32.Vec3{0.55, 0.45, 0.6}
	case a.sky.Left < 8*ecs.Second:
		return mgl32.Vec3{0.85, 0.58, 0.55}
	}
	return mgl32.Vec3{1, 1, 1}
}

// drawLight adds up the lamps on an image of its own, and multiplies the scene by that.
func (a *app) drawLight() {
	if a.light == nil || a.light.Bounds().Size() != a.size {
		a.light = ebiten.NewImage(a.size.X, a.size.Y)
	}
	a.light.Fill(art.RGB(uint32(a.ambient[0]*255)<<16 | uint32(a.ambient[1]*255)<<8 | uint32(a.ambient[2]*255)))
	for cell := range a.cellsInView {
		switch game.TileAt(a.world, cell) {
		case game.TileLava:
			a.shine(a.light, game.Center(cell), 2.5, firelight.Mul(0.8))
		case game.TileCrystal:
			a.shine(a.light, game.Center(cell), 1.6, coldLight)
		default:
		}
	}
	for e, light := range ecs.Each[game.Light](a.world) {
		flicker := 1 + 0.03*float32(math.Sin(a.now*11+float64(e.Index()))*math.Sin(a.now*4.3))
		radius := 1.6 * light.Radius * flicker * a.strength(e)
		at := game.Position(a.world, e)
		switch {
		case ecs.Has[game.Hero](a.world, e):
			a.shine(a.light, at, radius, mgl32.Vec3{0.7, 0.6, 0.45})
		case ecs.Has[components.Team](a.world, e): // a sentry or its bolt
			a.shine(a.light, at, radius, coldLight)
		default:
			a.shine(a.light, at, radius, firelight)
		}
	}
	a.screen.DrawImage(a.light, &ebiten.DrawImageOptions{Blend: multiply})

	for e := range ecs.Each[game.Prowler](a.world) { // their eyes show in the dark
		face := a.toScreen(game.Position(a.world, e)).Sub(image.Pt(0, 4))
		if a.world.KindOf(e) == game.KindBrute {
			face.Y -= 4
		}
		for _, x := range []int{-3, 1} {
			a.fill(image.Rect(x, 0, x+2, 2).Add(face), art.RGB(0xff5a6a), 1)
		}
	}
}

// strength scales the light and the flames of the hearth and the beacon.
func (a *app) strength(e ecs.Entity) float32 {
	hearth := ecs.Get[game.Hearth](a.world, e)
	beacon := ecs.Get[game.Beacon](a.world, e)
	switch {
	case hearth != nil:
		return 0.4 + 0.7*min(hearth.Fuel.Seconds()/60, 1)
	case beacon == nil:
		return 1
	case a.sky.Phase == game.PhaseBlaze:
		return 3
	case a.sky.Phase == game.PhaseVigil:
		return 1.8 - a.sky.Left.Seconds()/max(a.sky.Vigil.Seconds(), 1)
	}
	return 0.7 * float32(beacon.Embers) / float32(beacon.Needs)
}

func (a *app) shine(on *ebiten.Image, at mgl32.Vec3, radius float32, colour mgl32.Vec3) {
	half := float64(a.glow.Bounds().Dx()) / 2
	scale := float64(radius) * tileSize / half
	middle := a.toScreen(at)
	options := ebiten.DrawImageOptions{Blend: brighten, Filter: ebiten.FilterLinear}
	options.ColorScale.Scale(colour[0], colour[1], colour[2], 1)
	options.GeoM.Translate(-half, -half)
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate(float64(middle.X), float64(middle.Y))
	on.DrawImage(a.glow, &options)
}
