package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Body is the size and the abilities of what walks. Lengths are in the level's
// unit and times in seconds. Box, Speed and Gravity are required.
type Body struct {
	Box             level.Box
	Speed           float32 // at a run
	Gravity         float32
	StepHeight      float32 // the highest ledge that it walks up
	MinNormalZ      float32 // of the steepest ground that it stands on; 0 means 0.7
	JumpSpeed       float32 // upward; 0 if it cannot jump
	AirAcceleration float32 // how hard it can steer in the air
	MaxDrop         float32 // the deepest fall that it takes by choice

	// Spacing is the distance between places, at most the body's width. 0 means
	// half the width. A larger one builds faster and finds fewer narrow ways.
	Spacing float32

	// CannotActivate is for a body that starts no door, button or lift, so that
	// each is a wall or a floor to it.
	CannotActivate bool
}

func (b *Body) width() float32 {
	size := b.Box.Size()
	return min(size.X(), size.Y())
}

func (b Body) withDefaults() (Body, error) {
	width := b.width()
	b.MinNormalZ, b.Spacing = cmp.Or(b.MinNormalZ, 0.7), cmp.Or(b.Spacing, width/2)
	for _, f := range []struct {
		name     string
		value    float32
		required bool
	}{
		{"width", width, true}, {"height", b.Box.Size().Z(), true}, {"Speed", b.Speed, true}, {"Gravity", b.Gravity, true},
		{"StepHeight", b.StepHeight, false}, {"MinNormalZ", b.MinNormalZ, true}, {"JumpSpeed", b.JumpSpeed, false},
		{"AirAcceleration", b.AirAcceleration, false}, {"MaxDrop", b.MaxDrop, false}, {"Spacing", b.Spacing, true},
	} {
		if f.required && f.value == 0 {
			return b, fmt.Errorf("nav: the body needs a %s above 0", f.name)
		}
		if !(f.value >= 0 && f.value <= level.MaxCoordinate) {
			return b, fmt.Errorf("nav: the body's %s is %v; it must be from 0 to %g", f.name, f.value, level.MaxCoordinate)
		}
	}
	if b.MinNormalZ > 1 {
		return b, errors.New("nav: the body's MinNormalZ is above 1, so no ground would hold it")
	}
	if b.Spacing > width {
		return b, fmt.Errorf("nav: a Spacing of %v is more than the body's width of %v", b.Spacing, width)
	}
	return b, nil
}

// riseOver returns the most that walkable ground rises over a distance.
func (b *Body) riseOver(distance float32) float32 {
	return distance * sqrt(1-float32(b.MinNormalZ*b.MinNormalZ)) / b.MinNormalZ
}

// sameFloor reports whether two nearby positions differ in height by no more
// than a step and a slope can explain.
func (b *Body) sameFloor(p, q mgl32.Vec3) bool {
	return mgl32.Abs(p.Z()-q.Z()) <= b.StepHeight+b.riseOver(float32(b.Spacing/4)+float32(apart(p, q)/2))
}

// timeToFall returns how long a body with an upward speed takes to come down
// to a height above its own, or false if it never gets that high.
func (b *Body) timeToFall(upward, height float32) (float32, bool) {
	square := float32(upward*upward) - float32(2*b.Gravity*height)
	if square < 0 {
		return 0, false
	}
	seconds := (upward + sqrt(square)) / b.Gravity
	return seconds, seconds > 0
}

// airSteering returns the direction to push, for the next seconds, so as to
// come down on target. It is zero when the body is on course.
func (b *Body) airSteering(position, velocity, target mgl32.Vec3, seconds float32) mgl32.Vec2 {
	way := target.Sub(position)
	left, ok := b.timeToFall(velocity.Z(), way.Z())
	if !ok {
		left = velocity.Z() / b.Gravity
	}
	correction := detmath.Scale(way.Vec2(), 1/max(left, seconds)).Sub(velocity.Vec2())
	if detmath.Len(correction) <= b.AirAcceleration*seconds/2 {
		return mgl32.Vec2{}
	}
	return direction(correction)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func up(height float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, height} }

// slimmed returns a box with each upright side moved inward.
func slimmed(box level.Box, by float32) level.Box {
	inset := detmath.Scale(mgl32.Vec3{1, 1, 0}, by)
	return level.Box{Min: box.Min.Add(inset), Max: box.Max.Sub(inset)}
}

// apart returns the horizontal distance between two points.
func apart(a, b mgl32.Vec3) float32 { return length(mgl32.Vec2{a[0] - b[0], a[1] - b[1]}) }

// length is several times as quick as Len, which guards against overflow that no level can cause.
func length(v mgl32.Vec2) float32 {
	x, y := float64(v[0]), float64(v[1])
	return float32(math.Sqrt(float64(x*x) + float64(y*y)))
}

// direction returns v with length one, or zero if it has none.
func direction(v mgl32.Vec2) mgl32.Vec2 {
	if size := length(v); size > 1e-20 {
		return detmath.Scale(v, 1/size)
	}
	return mgl32.Vec2{}
}
