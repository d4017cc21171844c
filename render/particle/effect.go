package particle

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

// Effect is something to see, such as an explosion. It never changes.
type Effect struct {
	spaced
	name     string
	emitters []emitter
	trail    *emitter
	light    *glimmer
	mark     *glimmer
}

// spaced is for chitin-preview, which frames an effect by it.
type spaced = seal.Box[func() float32]

// Name returns the effect's key in its file.
func (e *Effect) Name() string { return e.name }

// Streams reports whether the effect has anything for [System.Stream] but a light.
func (e *Effect) Streams() bool {
	return e.trail != nil || slices.ContainsFunc(e.emitters, func(m emitter) bool { return m.rate > 0 || m.spacing > 0 })
}

// spacing returns the longest gap between what the effect leaves behind as its
// source moves, where a trail's width counts as one. It is zero if it leaves nothing.
func (e *Effect) spacing() (longest float32) {
	if e.trail != nil {
		longest = slices.Max(e.trail.size)
	}
	for i := range e.emitters {
		longest = max(longest, e.emitters[i].spacing)
	}
	return longest
}

// span is a range to draw a random number from.
type span [2]float32

type emitter struct {
	shape                  draw.Shape
	count                  int
	rate, spacing          float32
	life, delay, speed     span
	spread                 span // degrees from the direction
	radius, vary           float32
	size, opacity, glow    []float32 // over the life
	color                  []mgl32.Vec3
	gravity, drag, spin    float32
	stretch, swirl, bounce float32
	collides, covers, flat bool
	ribbon                 bool
}

// glimmer is a light or a mark.
type glimmer struct {
	radius, strength, glow, life float32
	color                        mgl32.Vec3
}

// Library is the effects of one file.
type Library struct {
	effects []*Effect
	byName  map[string]*Effect
}

// Get returns the effect of that name. If there is none it returns nil, which shows as nothing.
func (l *Library) Get(name string) *Effect { return l.byName[name] }

// All returns the effects in the file's order.
func (l *Library) All() []*Effect { return slices.Clone(l.effects) }
