package audio

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Acoustics says how sound travels, in the game's own unit of length.
type Acoustics struct {
	// Within Near a sound has its full volume. Beyond it the volume falls with
	// distance, and reaches nothing at Far. A sound's range scales both.
	Near, Far float32
	// SpeedOfSound, per second, sets the Doppler effect. Zero turns that off.
	SpeedOfSound float32
}

// Listener is the pair of ears, in right-handed space. Forward and Up may have
// any length. Zero stands for +X and +Z.
type Listener struct {
	Position, Velocity mgl32.Vec3
	Forward, Up        mgl32.Vec3
}

// Source says where and how a voice plays. Its zero value is the sound as it
// was made, at the origin.
type Source struct {
	// Velocity only bends the pitch. To travel, call [Voice.Move].
	Position, Velocity mgl32.Vec3
	// Flat sounds have no place: menus, music, the player's own weapon.
	Flat bool
	// Decibels changes the volume: -6 halves it, and +24 is the most.
	Decibels float32
	// Semitones changes pitch and speed: 12 doubles them, and 48 either way is the most.
	Semitones float32
}

const (
	maxDecibels, maxSemitones = 24, 48

	panWidth = 0.8  // leaves a little in the far ear, as one dead ear is tiring on headphones
	rearDamp = 0.25 // the share of volume lost straight behind
)

// ears is a Listener made ready for placing voices. It works in float64, where
// no product of two float32 overflows.
type ears struct {
	position, velocity, forward, right mgl64.Vec3
}

// face turns the ears. Where forward and up are in line, the right ear stays
// where it was, which is what looking straight up or down needs.
func (e *ears) face(forward, up mgl32.Vec3) {
	e.forward = direction(forward, mgl64.Vec3{1, 0, 0})
	if right := e.forward.Cross(direction(up, mgl64.Vec3{0, 0, 1})); right.Len() > 1e-4 {
		e.right = right.Normalize()
	}
}

// place returns the gain in each ear and the Doppler factor of a source.
func (e *ears) place(a Acoustics, source *Source, reach float64) (left, right, doppler float64) {
	offset := widen(source.Position).Sub(e.position)
	distance, near, far := offset.Len(), float64(a.Near)*reach, float64(a.Far)*reach
	if distance >= far {
		return 0, 0, 1
	}
	gain := 1.0
	if distance > near {
		out := (distance - near) / (far - near)
		gain = near / distance * (1 - out*out)
	}
	// Direction fades out close to the head, so a source passes through it smoothly.
	toward := offset.Mul(1 / max(distance, near/4))
	gain *= 1 + rearDamp*min(0, toward.Dot(e.forward))
	pan := panWidth * toward.Dot(e.right)
	sin, cos := math.Sincos((pan + 1) * math.Pi / 4)

	doppler = 1
	if c := float64(a.SpeedOfSound); c > 0 {
		closing := clamp(e.velocity.Dot(toward), -c/2, c/2)
		leaving := clamp(widen(source.Velocity).Dot(toward), -c/2, c/2)
		doppler = (c + closing) / (c + leaving)
	}
	return gain * math.Sqrt2 * cos, gain * math.Sqrt2 * sin, doppler
}

func direction(v mgl32.Vec3, fallback mgl64.Vec3) mgl64.Vec3 {
	if v == (mgl32.Vec3{}) {
		return fallback
	}
	return widen(v).Normalize()
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func finiteVectors(vectors ...mgl32.Vec3) bool {
	return !slices.ContainsFunc(vectors, func(v mgl32.Vec3) bool { return !finite(v[0]) || !finite(v[1]) || !finite(v[2]) })
}

func (s *Source) valid() bool {
	return finiteVectors(s.Position, s.Velocity) && !math.IsNaN(float64(s.Decibels)) && !math.IsNaN(float64(s.Semitones))
}
