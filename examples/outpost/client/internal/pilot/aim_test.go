package pilot

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/chitin-ecs/chitin/components"
)

func TestTheAimStaysSquareAndReachesAnyFloor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float32Range(-180, 180)
		a := facing(angle.Draw(t, "yaw"), 0)
		for range 4 {
			up := components.Direction(angle.Draw(t, "floor's yaw"), angle.Draw(t, "floor's pitch")/2)
			seconds := rapid.Float32Range(0.004, 0.25).Draw(t, "frame")
			for passed := float32(0); passed < 1.5; passed += seconds {
				a.turn(1, 1)
				a.follow(up, seconds)
			}
			if a.up.Dot(up) < 0.999 || mgl32.Abs(a.up.Dot(a.heading)) > 1e-4 || mgl32.Abs(a.forward().Len()-1) > 1e-4 {
				t.Fatalf("on a floor with up %v the aim is %+v", up, a)
			}
		}
	})
}

func TestForwardIsUpTheWallWhileTheViewStillLooksDown(t *testing.T) {
	wall := mgl32.Vec3{-1, 0, 0}
	// The server takes forward as down the wall here, so the input must be backward.
	if move := facing(0, -30).steer(mgl32.Vec2{0, 1}, wall); move.Sub(mgl32.Vec2{0, -1}).Len() > 1e-4 {
		t.Errorf("the move is %v", move)
	}
	if move := facing(0, -30).tilted(wall, 1).steer(mgl32.Vec2{0, 1}, wall); move != (mgl32.Vec2{0, 1}) {
		t.Errorf("once the view has rolled, the move is %v", move)
	}
}
