package assets

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
)

// Cue is something to see and hear. Either part may be nil, which shows or plays as nothing.
type Cue struct {
	Effect *particle.Effect
	Sound  *audio.Sound
}

// Light is a powered building's glow. A radius of zero is none.
type Light struct {
	Color  mgl32.Vec3
	Radius float32
}

// Look is the art of one kind. What the kind lacks is zero.
type Look struct {
	// Model has its origin at the entity's position, or at the grip of a weapon.
	Model *model.Model
	// View is a weapon as its holder sees it, with the eye at the origin.
	View *model.Model
	// Stride is the distance of one walk cycle, which is two steps.
	Stride float32
	Light  Light

	// These happen once.
	Fire   Cue // at the muzzle, for each shot
	Tracer Cue // streamed once from the muzzle to where a bullet hits
	Impact Cue // a shot hits the level, or a missile or building bursts
	Step   Cue
	Hurt   Cue
	Die    Cue
	Spawn  Cue // a body appears, or a building is placed
	Finish Cue // a building is complete

	// These go on: stream their effects, and loop their sounds.
	Idle     Cue // at the core while it is powered, or behind a missile
	Active   Cue // at the muzzle while it sprays, heals, thrusts or charges
	Building Cue // while it is constructed
	Wreck    Cue // while a building is badly hurt or dead

	recovery float32 // seconds
}

// Attack returns the value for [ChannelAttack] at some seconds after a shot or
// a blow. It rises quickly to 1, and eases back to 0.
func (l *Look) Attack(seconds float32) float32 {
	const rise = 0.15
	share := seconds / l.recovery
	switch {
	case !(share > 0 && share < 1):
		return 0
	case share < rise:
		return share / rise
	}
	left := (1 - share) / (1 - rise)
	return left * left * (3 - 2*left)
}
