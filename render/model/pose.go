package model

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// MaxChannels is how many channels one [Pose] holds.
const MaxChannels = 8

// Pose is the state of a model's animation. The zero value is at rest.
type Pose struct {
	Time   float64 // seconds; give each entity its own offset so that they do not move as one
	Walk   float32 // cycles walked: the distance over the length of two steps
	Stride float32 // how widely the legs swing: 0 standing, 1 at full speed
	Clip   string  // a glTF animation, which plays in a loop by Time

	names  [MaxChannels]string
	values [MaxChannels]float32
}

// Set gives a channel a value; one that is not set is zero. A model ignores
// channels that it lacks. Set reports false if the pose has no room for another.
func (p *Pose) Set(channel string, value float32) bool {
	for i, name := range p.names {
		if name == channel || name == "" {
			p.names[i], p.values[i] = channel, value
			return true
		}
	}
	return false
}

func (p *Pose) channel(name string) float32 {
	for i := range p.names {
		if p.names[i] == name {
			return p.values[i]
		}
	}
	return 0
}

// driver is what a motion follows.
type driver int

const (
	byWave driver = iota
	byTime
	byWalk
	byStep
	byChannel
)

var driverNames = []string{"wave", "time", "walk", "step"}

// motion changes a joint by its amounts, times a driver's value.
type motion struct {
	turn, move, grow mgl32.Vec3
	glow             float32
	by               driver
	channel          string
	period, phase    float32
}

func (m *motion) value(p *Pose) float64 {
	value := 1.0
	switch m.by {
	case byWave:
		value = math.Sin(2 * math.Pi * (p.Time/float64(m.period) + float64(m.phase)))
	case byTime:
		value = p.Time
	case byWalk:
		value = math.Sin(2*math.Pi*float64(p.Walk+m.phase)) * float64(p.Stride)
	case byStep:
		value = max(math.Cos(2*math.Pi*float64(p.Walk+m.phase)), 0) * float64(p.Stride)
	}
	if m.channel != "" {
		value *= float64(p.channel(m.channel))
	}
	return value
}

// rotation turns about x, then y, then z, by degrees times a factor.
func rotation(degrees mgl32.Vec3, factor float64) mgl32.Mat4 {
	var sin, cos [3]float32
	for i, d := range degrees {
		s, c := math.Sincos(float64(d) * factor * math.Pi / 180)
		sin[i], cos[i] = float32(s), float32(c)
	}
	return mgl32.Mat4{
		cos[1] * cos[2], cos[1] * sin[2], -sin[1], 0,
		sin[0]*sin[1]*cos[2] - cos[0]*sin[2], sin[0]*sin[1]*sin[2] + cos[0]*cos[2], sin[0] * cos[1], 0,
		cos[0]*sin[1]*cos[2] + sin[0]*sin[2], cos[0]*sin[1]*sin[2] - sin[0]*cos[2], cos[0] * cos[1], 0,
		0, 0, 0, 1,
	}
}

func compose(move mgl32.Vec3, turn mgl32.Mat4, scale mgl32.Vec3) mgl32.Mat4 {
	for i := range 12 {
		turn[i] *= scale[i/4]
	}
	turn[12], turn[13], turn[14] = move[0], move[1], move[2]
	return turn
}

// local returns a joint's place relative to its parent, and a factor for its glow.
func (m *Model) local(index int, p *Pose, playing *clip) (mgl32.Mat4, float32) {
	j := &m.joints[index]
	if playing != nil && playing.tracks[index] != nil {
		return playing.tracks[index].at(playing.time(p.Time)), 1
	}
	place, glow := j.rest, float32(1)
	for i := range j.motions {
		motion := &j.motions[i]
		if exact := motion.value(p); exact != 0 {
			value := float32(exact)
			scale := motion.grow.Mul(value).Add(mgl32.Vec3{1, 1, 1})
			place = place.Mul4(compose(motion.move.Mul(value), rotation(motion.turn, exact), scale))
			glow *= max(1+motion.glow*value, 0)
		}
	}
	return place, glow
}

// Locate returns the frame of the first part with a name, such as a muzzle, in
// the model's space. It reports false if there is none.
func (m *Model) Locate(part string, pose Pose) (mgl32.Mat4, bool) {
	place := mgl32.Ident4()
	for i := range m.joints {
		if m.joints[i].name != part {
			continue
		}
		for playing := m.clip(pose.Clip); i >= 0; i = m.joints[i].parent {
			local, _ := m.local(i, &pose, playing)
			place = local.Mul4(place)
		}
		return place, true
	}
	return place, false
}

// AppendBones appends the model's bones, posed and placed in the world, with their glow scaled.
func (m drawable) AppendBones(bones []draw.Bone, pose *Pose, world mgl32.Mat4, glow float32) []draw.Bone {
	var places [MaxJoints]mgl32.Mat4
	var glows [MaxJoints]float32
	playing := m.clip(pose.Clip)
	for i := range m.joints {
		j := &m.joints[i]
		parent, parentGlow := world, glow
		if j.parent >= 0 {
			parent, parentGlow = places[j.parent], glows[j.parent]
		}
		local, ownGlow := m.local(i, pose, playing)
		if j.show != "" && pose.channel(j.show) <= 0 {
			clear(local[:12])
		}
		places[i], glows[i] = parent.Mul4(local), parentGlow*ownGlow
	}
	for _, b := range m.bones {
		place := places[b.joint].Mul4(b.unbind)
		bones = append(bones, draw.Bone{Rows: [3]mgl32.Vec4{place.Row(0), place.Row(1), place.Row(2)}, Glow: mgl32.Vec4{glows[b.joint]}})
	}
	return bones
}
