package main

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/art"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

// cue is how an act looks and sounds.
type cue struct {
	sparks int
	colour uint32 // or 0 for that of the tile
	sound  art.Sound
}

var cues = map[game.Act]cue{
	game.ActChip:   {4, 0, art.Sound{Notes: []float64{220}, Seconds: 0.06, Slide: -0.5, Noise: 0.4}},
	game.ActBreak:  {14, 0, art.Sound{Notes: []float64{160, 520}, Seconds: 0.08, Slide: -0.2, Noise: 0.3}},
	game.ActBuild:  {10, 0xe8dcc0, art.Sound{Notes: []float64{140, 190}, Seconds: 0.06, Noise: 0.2}},
	game.ActCraft:  {24, 0xffdc6a, art.Sound{Notes: []float64{523, 659, 1047}, Seconds: 0.09}},
	game.ActFeed:   {16, 0xffb040, art.Sound{Notes: []float64{110}, Seconds: 0.25, Slide: 1, Noise: 0.5}},
	game.ActLift:   {24, 0xffb040, art.Sound{Notes: []float64{392, 587, 784}, Seconds: 0.12}},
	game.ActHurt:   {6, 0xffffff, art.Sound{Notes: []float64{300}, Seconds: 0.12, Slide: -0.7, Noise: 0.25}},
	game.ActGutter: {10, 0x8a63c4, art.Sound{Notes: []float64{90}, Seconds: 0.3, Noise: 0.8}},
	game.ActWake:   {24, 0x9cf08a, art.Sound{Notes: []float64{330, 440, 660}, Seconds: 0.1}},
}

var (
	death = cue{18, 0x8a63c4, art.Sound{Notes: []float64{420}, Seconds: 0.3, Slide: -0.85, Noise: 0.1}}
	swish = art.Sound{Notes: []float64{700}, Seconds: 0.07, Slide: -0.6, Noise: 0.7}
	buzz  = art.Sound{Notes: []float64{130, 110}, Seconds: 0.07}
	// The tune of a piece of news is that of the phase that it comes in.
	tunes = map[game.Phase][]float64{
		game.PhaseDay: {392, 494, 587}, game.PhaseNight: {220, 208, 147},
		game.PhaseVigil: {147, 147, 220, 233}, game.PhaseBlaze: {392, 523, 659, 784, 659, 784, 1047},
	}
	debris = map[game.Tile]uint32{game.TileTree: 0x8ccf63, game.TileEarth: 0xa67a52, game.TileCrystal: 0x8ff0f0, game.TileChest: 0xcf9f62}
	flames = []uint32{0xffdc6a, 0xf58f33, 0xf58f33, 0xd8433a}
)

type effects struct {
	camera    image.Point
	particles []particle
	shake     float64 // pixels
	arrivedAt float64
	// These say when something last happened.
	chipped map[image.Point]float64
	hurt    map[ecs.Entity]float64
	blows   map[ecs.Entity]blow
}

type blow struct {
	at   float64
	digs bool
}

// particle is a spark, or some rising text.
type particle struct {
	at, velocity mgl32.Vec3
	gravity      float32
	life         float64 // seconds left
	colour       color.RGBA
	text         string
}

func newEffects(now float64) effects {
	return effects{arrivedAt: now, chipped: map[image.Point]float64{}, hurt: map[ecs.Entity]float64{}, blows: map[ecs.Entity]blow{}}
}

// arrive runs as the player enters a zone.
func (a *app) arrive(to join.Destination) {
	a.effects = newEffects(a.now)
	a.announce("The " + to.Room)
}

// listen turns events into effects. The player's own are predicted, so they come at once.
func (a *app) listen(client *netsync.Client) {
	netsync.OnEvent(client, a.acted)
	netsync.OnEvent(client, func(_ ecs.Entity, news game.News) {
		a.announce(news.Text)
		a.speaker.Play(art.Sound{Notes: tunes[a.sky.Phase], Seconds: 0.2}, 1)
	})
	netsync.OnEvent(client, func(e ecs.Entity, _ components.Fired) {
		a.blows[e] = blow{at: a.now}
		a.play(cue{sound: swish}, game.Position(a.world, e))
	})
	netsync.OnEvent(client, func(ecs.Entity, components.Wounded) { a.shake = 3 })
	client.OnLeave(func(e ecs.Entity, died bool) {
		if died && ecs.Has[game.Prowler](a.world, e) {
			a.play(death, game.Position(a.world, e))
		}
		delete(a.hurt, e)
		delete(a.blows, e)
	})
}

func (a *app) acted(e ecs.Entity, event game.Acted) {
	cue := cues[event.Act]
	switch event.Act {
	case game.ActChip, game.ActBreak:
		cue.colour = debris[event.Tile]
		a.chipped[image.Pt(int(event.At.X()), int(event.At.Y()))] = a.now
		a.blows[e] = blow{at: a.now, digs: true}
	case game.ActHurt, game.ActGutter:
		a.hurt[e] = a.now
	default:
	}
	if vein, _ := a.land.Vein(event.Tile); event.Act == game.ActBreak && e == a.me && vein.Yields.Count > 0 {
		text := fmt.Sprintf("+%d %s", vein.Yields.Count, strings.ToLower(vein.Yields.Item.String()))
		a.particles = append(a.particles, particle{at: event.At, velocity: mgl32.Vec3{0, 1.5, 0}, life: 1, colour: white, text: text})
	}
	a.play(cue, event.At)
}

func (a *app) play(c cue, at mgl32.Vec3) {
	const earshot = 16
	a.speaker.Play(c.sound, float64(1-at.Sub(a.position()).Len()/earshot))
	if c.colour == 0 {
		c.colour = 0xc2c3cc
	}
	for range c.sparks {
		velocity := scatter(3).Add(mgl32.Vec3{0, 2.5, 0})
		a.particles = append(a.particles, particle{at: at, velocity: velocity, gravity: 12, life: 0.25 + rand.Float64()/3, colour: art.RGB(c.colour)})
	}
}

func scatter(radius float32) mgl32.Vec3 {
	return components.Direction(360*rand.Float32(), 0).Mul(radius * rand.Float32())
}

func (a *app) animate(elapsed float64) {
	a.ambient = a.ambient.Add(a.daylight().Sub(a.ambient).Mul(float32(elapsed)))
	if a.now-a.arrivedAt < 0.3 {
		a.ambient = a.daylight()
	}
	a.shake = max(a.shake-12*elapsed, 0)
	a.camera = pixels(a.position().Add(scatter(float32(a.shake) / tileSize))).Sub(a.size.Div(2))

	for e := range ecs.Each[game.Light](a.world) {
		a.burn(e, elapsed)
	}
	if a.sky.Phase == game.PhaseBlaze && rand.Float64() < 4*elapsed { // fireworks
		a.play(cue{60, cloaks[rand.IntN(len(cloaks))], swish}, game.Position(a.world, a.land.Beacon).Add(scatter(8)))
	}
	for i := range a.particles {
		p := &a.particles[i]
		p.velocity[1] -= p.gravity * float32(elapsed)
		p.at = p.at.Add(p.velocity.Mul(float32(elapsed)))
		p.life -= elapsed
	}
	a.particles = slices.DeleteFunc(a.particles, func(p particle) bool { return p.life <= 0 })
}

// burn makes the flames of a fire.
func (a *app) burn(e ecs.Entity, elapsed float64) {
	size := a.strength(e)
	at := game.Position(a.world, e)
	switch a.world.KindOf(e) {
	case game.KindHearth:
	case game.KindBeacon:
		at[1] += 0.85
	case game.KindTorch:
		at[1] += 0.2
		size = 0.35
	default:
		return
	}
	for range int(float64(size)*110*elapsed + rand.Float64()) {
		offset := scatter(0.32 * min(size, 1.6))
		a.particles = append(a.particles, particle{
			at: at.Add(offset), velocity: mgl32.Vec3{-2 * offset.X(), 0.6 + size, 0},
			life: 0.15 + 0.45*rand.Float64(), colour: art.RGB(flames[rand.IntN(len(flames))]),
		})
	}
}

func (a *app) drawEffects() {
	for _, p := range a.particles {
		at := a.toScreen(p.at)
		if p.text != "" {
			a.write(p.text, at.Sub(image.Pt(0, tileSize)), p.colour)
			continue
		}
		side := 1 + min(int(p.life*6), 2)
		a.fill(image.Rect(0, 0, side, side).Add(at).Sub(image.Pt(1, 1)), p.colour, 1)
	}
	a.fill(a.screen.Bounds(), red, float32(a.shake)/14)
	a.fill(a.screen.Bounds(), night, float32(1-2*(a.now-a.arrivedAt)))
	if !components.Living(a.world, a.me) {
		a.fill(a.screen.Bounds(), night, 0.5)
	}
}
