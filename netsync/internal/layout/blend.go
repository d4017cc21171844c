package layout

import (
	"math"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// RestoreAll returns the word of each lane's value, reusing into.
func (p *Protocol) RestoreAll(into []uint64, s *Shape, values []int64) []uint64 {
	into = into[:0]
	for i := range s.Lanes {
		into = append(into, p.Restore(&s.Lanes[i], values[i]))
	}
	return into
}

// MixVersions moves words, which hold the version from, part of the way toward
// another version, in the lanes that a level sees. Nothing moves across a teleport.
func (p *Protocol) MixVersions(words []uint64, from, toward history.Version, level Level, part float32) {
	s := p.shapes[from.Shape()]
	other := p.shapes[toward.Shape()]
	if !s.Blends || part == 0 || Teleports(from.Values()[TeleportLane]) != Teleports(toward.Values()[TeleportLane]) {
		return
	}
	p.target = append(p.target[:0], words...)
	for i := range s.Visible[level] {
		l := &s.Lanes[i]
		j := i
		shared := true
		if other != s {
			j, shared = other.Find(l)
		}
		if shared && l.Blend != Hold && level.Sees(l.Level) {
			p.target[i] = p.Restore(l, toward.Values()[j])
		}
	}
	s.Mix(words, p.target, part)
}

// TakeBlended gives the blended lanes that a level sees the values of a version, which has the words' shape.
func (p *Protocol) TakeBlended(words []uint64, from history.Version, level Level) {
	s := p.shapes[from.Shape()]
	for i := range s.Visible[level] {
		if l := &s.Lanes[i]; l.Blend != Hold && level.Sees(l.Level) {
			words[i] = p.Restore(l, from.Values()[i])
		}
	}
}

// Mix moves each blended lane of words part of the way toward another state. A
// negative part moves it away, which extrapolates.
func (s *Shape) Mix(words, toward []uint64, part float32) {
	for i := range s.Lanes {
		switch l := &s.Lanes[i]; {
		case l.Blend == Rotation:
			from := wire.Quat(words[i:])
			to := wire.Quat(toward[i:])
			if from == to {
				continue
			}
			wire.PutQuat(words[i:], detmath.QuatSlerp(from, to, part))
		case l.Slides() && words[i] != toward[i]:
			from := wire.Float(words[i])
			words[i] = wire.FromFloat(from + float32(l.Gap(from, wire.Float(toward[i]))*part))
		}
	}
}

// Slides reports whether the lane is blended as a single float.
func (l *Lane) Slides() bool { return l.Blend == Linear || l.Blend == Angle }

// Gap returns the shortest way from one value of a sliding lane to another, or 0 if there is none.
func (l *Lane) Gap(from, to float32) float32 {
	gap := to - from
	if gap-gap != 0 {
		return 0
	}
	if l.Blend == Angle {
		return float32(math.Remainder(float64(gap), 360))
	}
	return gap
}
