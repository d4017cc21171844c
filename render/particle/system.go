package particle

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

// Limits on what is alive in a [System]. Past one, the new takes the place of the old.
const (
	MaxParticles = 8192
	MaxLights    = 128
	MaxMarks     = 128
)

// Source is where an effect comes from.
type Source struct {
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // of any length; zero is up
	Velocity  mgl32.Vec3 // is added to that of each particle
	Scale     float32    // multiplies every length; zero is one
}

type particle struct {
	*emitter
	position, velocity mgl32.Vec3
	along              mgl32.Vec3 // the source's direction, or a ribbon's extent
	age, span          float32    // age is negative during a delay
	scale, girth       float32
	chance             float32
	angle, turning     float32 // a ribbon keeps in turning how much older its far end is
}

// flare is a light or a mark that is alive.
type flare struct {
	*glimmer
	position   mgl32.Vec3
	age, scale float32
	once       bool // it lasts until the next step, at full strength
	fresh      bool // a mark that has yet to be put on the movers that it touches
	on         int  // the index of the mover in whose space a mark's position is, or draw.OnWorld
}

// pool is a list that never grows.
type pool[T any] struct {
	items []T
	next  int // to be replaced
}

func (p *pool[T]) add(item T) {
	if len(p.items) < cap(p.items) {
		p.items = append(p.items, item)
		return
	}
	p.items[p.next], p.next = item, (p.next+1)%len(p.items)
}

func (p *pool[T]) keep(alive func(*T) bool) {
	kept := p.items[:0]
	for i := range p.items {
		if alive(&p.items[i]) {
			kept = append(kept, p.items[i])
		}
	}
	p.items = kept
}

// System runs effects. The same calls give the same particles. It allocates
// nothing after NewSystem, and is not safe for concurrent use.
type System struct {
	sealed
	level         *level.Level
	random        *rand.Rand
	step          float32
	spawned       uint16 // since the last burst began
	particles     pool[particle]
	lights, marks pool[flare]
	movers        []placedMover
}

// sealed is for package scene.
type sealed = seal.Box[func(*draw.Effects)]

// NewSystem returns an empty system. Particles bounce off the level, which may be nil.
// Its movers are where the last scene that drew the system had them, and marks travel with them.
func NewSystem(l *level.Level) *System {
	s := &System{
		level: l, random: rand.New(rand.NewPCG(1, 2)),
		particles: pool[particle]{items: make([]particle, 0, MaxParticles)},
		lights:    pool[flare]{items: make([]flare, 0, MaxLights)},
		marks:     pool[flare]{items: make([]flare, 0, MaxMarks)},
	}
	if l != nil {
		for _, m := range l.Movers() {
			pose := m.Route[0].Pose()
			s.movers = append(s.movers, placedMover{pose, pose.Bounds(m.Bounds)})
		}
	}
	s.sealed = seal.In(s.addTo)
	return s
}

// Len returns how many particles and pieces of trail are alive.
func (s *System) Len() int { return len(s.particles.items) }

// Burst starts an effect once: the particles that have a count, the light and the mark.
func (s *System) Burst(e *Effect, at Source) {
	if e == nil {
		return
	}
	at.Scale = cmp.Or(at.Scale, 1)
	for i := range e.emitters {
		s.spawned = 0
		for range e.emitters[i].count {
			s.spawn(&e.emitters[i], at)
		}
	}
	if e.light != nil {
		// A light in the plane of a wall would not light that wall.
		clear := draw.Unit(at.Direction, draw.Up).Mul(e.light.radius * at.Scale / 10)
		s.lights.add(flare{glimmer: e.light, position: at.Position.Add(clear), scale: at.Scale})
	}
	if e.mark != nil {
		s.marks.add(flare{glimmer: e.mark, position: at.Position, scale: at.Scale, fresh: true, on: draw.OnWorld})
	}
}

// Stream runs an effect for as long as the last Step took: the particles that
// have a rate or a spacing, the trail and the light. Call it each frame, with
// where the source was in the frame before; it needs no handle and no end.
func (s *System) Stream(e *Effect, at Source, before mgl32.Vec3) {
	if e == nil {
		return
	}
	at.Scale = cmp.Or(at.Scale, 1)
	back := before.Sub(at.Position)
	for i := range e.emitters {
		m := &e.emitters[i]
		due := m.rate * s.step
		if m.spacing > 0 {
			due += back.Len() / (m.spacing * at.Scale)
		}
		// Rounding at random keeps the average right with no state.
		for n := min(due, maxCount) + s.random.Float32(); n >= 1; n-- {
			along := at
			along.Position = at.Position.Add(back.Mul(s.random.Float32()))
			s.spawn(m, along)
		}
	}
	if e.trail != nil && back != (mgl32.Vec3{}) {
		life := e.trail.life[0]
		if life != e.trail.life[1] {
			life = s.within(e.trail.life)
		}
		s.particles.add(particle{emitter: e.trail, position: at.Position, along: back, span: life, girth: at.Scale, turning: s.step})
	}
	if e.light != nil {
		s.lights.add(flare{glimmer: e.light, position: at.Position, scale: at.Scale, once: true})
	}
}

func (s *System) within(r span) float32 { return noise.Mix(r[0], r[1], s.random.Float32()) }

// heading returns a random direction whose angle from axis is within spread.
func (s *System) heading(axis mgl32.Vec3, spread span) mgl32.Vec3 {
	for i, degrees := range spread {
		spread[i] = float32(math.Cos(float64(mgl32.DegToRad(degrees))))
	}
	ahead := s.within(spread)
	aside := draw.Sqrt(1 - ahead*ahead)
	sin, cos := math.Sincos(2 * math.Pi * s.random.Float64())
	right, up := draw.Across(axis)
	return axis.Mul(ahead).Add(right.Mul(aside * float32(cos))).Add(up.Mul(aside * float32(sin)))
}

func (s *System) spawn(m *emitter, at Source) {
	axis := draw.Unit(at.Direction, draw.Up)
	p := particle{
		emitter: m, position: at.Position, along: axis,
		velocity: at.Velocity.Add(s.heading(axis, m.spread).Mul(s.within(m.speed) * at.Scale)),
		age:      -s.within(m.delay), span: s.within(m.life),
		scale: at.Scale, girth: at.Scale * s.within(span{1 - m.vary, 1 + m.vary}),
		angle: s.within(span{0, 2 * math.Pi}), turning: s.within(span{-m.spin, m.spin}),
	}
	// Steps of the golden ratio, so that any share of a burst is spread over it, and its first stays.
	p.chance = float32(math.Mod(float64(s.spawned)*math.Phi, 1))
	s.spawned++
	if m.radius > 0 {
		p.position = p.position.Add(s.heading(axis, span{0, 180}).Mul(m.radius * at.Scale * draw.Sqrt(s.random.Float32())))
	}
	s.particles.add(p)
}

// Step moves everything on by some seconds. Zero pauses it.
func (s *System) Step(seconds float32) {
	if s.step = seconds; !(seconds > 0) {
		s.step = 0
	}
	s.particles.keep(s.move)
	fade := func(f *flare) bool {
		f.age += s.step
		return !f.once && f.age < f.life
	}
	s.lights.keep(fade)
	s.marks.keep(fade)
}

func (s *System) move(p *particle) bool {
	if p.age += s.step; p.age >= p.span {
		return false
	}
	if p.ribbon || p.age <= 0 {
		return true
	}
	seconds := min(s.step, p.age)
	p.velocity[2] -= p.gravity * p.scale * seconds
	if p.swirl != 0 {
		sin, cos := math.Sincos(float64(p.angle + 5*p.age))
		p.velocity = p.velocity.Add(mgl32.Vec3{float32(cos), float32(sin), float32(sin * cos)}.Mul(p.swirl * p.scale * seconds))
	}
	p.velocity = p.velocity.Mul(1 / (1 + p.drag*seconds))
	to := p.position.Add(p.velocity.Mul(seconds))
	if p.collides && s.level != nil {
		if hit := s.ray(p.position, to); hit.Blocked && !hit.StartSolid {
			to, p.turning = hit.Position, 0
			p.velocity = p.velocity.Sub(hit.Normal.Mul(2 * p.velocity.Dot(hit.Normal))).Mul(p.bounce)
		}
	}
	p.position = to
	return true
}

// between finds the two of n evenly spaced keys that a share of a life lies between.
func between(n int, share float32) (from, to int, t float32) {
	x := mgl32.Clamp(share, 0, 1) * float32(n-1)
	return int(x), min(int(x)+1, n-1), x - float32(int(x))
}

func value(keys []float32, share float32) float32 {
	from, to, t := between(len(keys), share)
	return noise.Mix(keys[from], keys[to], t)
}

func (p *particle) look(age float32) (radius float32, color mgl32.Vec4) {
	share := age / p.span
	from, to, t := between(len(p.color), share)
	return value(p.size, share) * p.girth / 2,
		draw.SpriteColor(draw.Mix(p.color[from], p.color[to], t), value(p.opacity, share), value(p.glow, share), p.covers)
}

// addTo appends what there is to see.
func (s *System) addTo(out *draw.Effects) {
	s.placeMovers(out.Poses)
	for i := range s.particles.items {
		p := &s.particles.items[i]
		if p.age < 0 {
			continue
		}
		sprite := draw.Sprite{Position: p.position, Along: p.along, Angle: p.angle + p.turning*p.age, Chance: p.chance, Shape: p.shape}
		sprite.Radius[0], sprite.Color[0] = p.look(p.age)
		switch {
		case p.ribbon:
			sprite.Stance = draw.Ribbon
			sprite.Radius[1], sprite.Color[1] = p.look(p.age + p.turning)
		case p.flat:
			sprite.Stance = draw.Flat
		case p.stretch > 0:
			sprite.Stance, sprite.Along = draw.Streak, p.velocity.Mul(-p.stretch)
		}
		out.Sprites = append(out.Sprites, sprite)
	}
	for _, f := range s.lights.items {
		out.Lights = append(out.Lights, draw.NewLight(f.position, f.radius*f.scale, f.color, f.strength*(1-f.age/f.life)))
	}
	for _, f := range s.marks.items {
		left := 1 - f.age/f.life
		if f.on != draw.OnWorld {
			f.position = s.movers[f.on].pose.ToWorld(f.position)
		}
		out.Marks = append(out.Marks, draw.Mark{
			Position: f.position, Radius: f.radius * f.scale, Color: f.color.Vec4(f.strength * min(4*left, 1)), Glow: f.glow * left * left, On: f.on,
		})
	}
}
