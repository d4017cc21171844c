package model

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// clip is a glTF animation.
type clip struct {
	name   string
	length float32
	tracks []*track // by joint; nil for one that it leaves alone
}

// track gives a joint's translation, rotation and scale over time.
type track struct{ move, turn, scale curve }

// curve has at least one value, and a time for each if it has more.
type curve struct {
	times   []float32
	values  []mgl32.Vec4
	stepped bool
}

func (m *Model) clip(name string) *clip {
	for i := range m.clips {
		if m.clips[i].name == name {
			return &m.clips[i]
		}
	}
	return nil
}

func (c *clip) time(seconds float64) float32 {
	if c.length <= 0 {
		return 0
	}
	return float32(seconds - float64(c.length)*math.Floor(seconds/float64(c.length)))
}

// around returns the values before and after a time, and how far between them it is.
func (c *curve) around(time float32) (from, to mgl32.Vec4, share float32) {
	next, exact := slices.BinarySearch(c.times, time)
	switch {
	case exact || next == 0:
		return c.values[next], c.values[next], 0
	case next == len(c.times) || c.stepped:
		return c.values[next-1], c.values[next-1], 0
	}
	return c.values[next-1], c.values[next], (time - c.times[next-1]) / (c.times[next] - c.times[next-1])
}

func (c *curve) vector(time float32) mgl32.Vec3 {
	from, to, share := c.around(time)
	return from.Add(to.Sub(from).Mul(share)).Vec3()
}

func (t *track) at(time float32) mgl32.Mat4 {
	from, to, share := t.turn.around(time)
	if from.Dot(to) < 0 {
		to = to.Mul(-1)
	}
	turn := mgl32.QuatSlerp(mgl32.Quat{W: from[3], V: from.Vec3()}, mgl32.Quat{W: to[3], V: to.Vec3()}, share)
	return compose(t.move.vector(time), turn.Mat4(), t.scale.vector(time))
}
