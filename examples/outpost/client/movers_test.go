package client

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/input"
)

const (
	depot = "../maps/depot.yaml"

	depotDoor = 0 // among its movers
	depotLift = 2
)

// put moves the player on the server.
func (r *rig) put(at mgl32.Vec3) {
	served[components.Transform](r).Position = at
	components.SpaceOf(r.server.World()).Moved(r.server.Net().Peers()[0].Avatar())
}

func (r *rig) moverAt(index int) mgl32.Vec3 {
	return components.SpaceOf(r.match.World).MoverPose(index).Position
}

// hear runs for a time, and returns the most energy in a tenth of a second of it.
func (r *rig) hear(d time.Duration) (most float32) {
	for range d / (100 * time.Millisecond) {
		r.run(100 * time.Millisecond)
		left, right := r.loudness()
		most = max(most, left+right)
	}
	return most
}

func TestDoorsAndLifts(t *testing.T) {
	r := newRig(t, Options{Map: depot, Seed: 1, Dir: t.TempDir(), Commands: []string{"+set", "seencontrols", "on"}})
	r.serve()
	r.untilMenu(menu.Team)
	r.spawn(game.Humans, game.KindRifle)
	w := r.server.World()
	door := components.SpaceOf(w).Mover(depotDoor)

	r.put(mgl32.Vec3{-220, -184, 25})
	r.face(0, 0)
	r.hear(2 * time.Second)
	quiet, shut := r.hear(time.Second), r.moverAt(depotDoor)
	opens := func(where string) {
		t.Helper()
		if loud := r.hear(2 * time.Second); loud < 3*quiet || r.moverAt(depotDoor).Y() > shut.Y()-70 {
			t.Errorf("%s, the door went from %v to %v with the loudness %v, against %v before", where, shut, r.moverAt(depotDoor), loud, quiet)
		}
	}
	r.command("record doors")
	r.hear(time.Second)
	components.SendActivate(w, door, &components.Activate{})
	opens("in play")
	r.hear(4 * time.Second)
	if after := r.hear(time.Second); after > 2*quiet || r.moverAt(depotDoor) != shut {
		t.Errorf("later it is at %v with the loudness %v, against %v before", r.moverAt(depotDoor), after, quiet)
	}
	r.send(input.Press, "w")
	r.until("the player is through the door", func() bool { return r.match.show.Camera.Position.X() > 60 })
	r.send(input.Release, "w")
	r.run(time.Second)

	r.put(mgl32.Vec3{-320, 336, 37})
	bottom := r.moverAt(depotLift).Z()
	r.until("the lift rises", func() bool { return r.moverAt(depotLift).Z() > bottom+40 })
	height := func() float32 { return r.match.show.Camera.Position.Z() - r.moverAt(depotLift).Z() }
	first := height()
	r.until("the lift is at the top", func() bool {
		if mgl32.Abs(height()-first) > 0.5 {
			t.Fatalf("the eye was %v above the lift, and is now %v", first, height())
		}
		return r.moverAt(depotLift).Z() > bottom+179
	})

	for _, leaf := range []ecs.Entity{door, components.SpaceOf(w).Mover(depotDoor + 1)} {
		ecs.Get[components.Pusher](w, leaf).Blocking = components.BlockingCrush
		ecs.Get[components.Door](w, leaf).Activation = 0
	}
	components.SendActivate(w, door, &components.Activate{})
	r.run(1500 * time.Millisecond)
	r.put(mgl32.Vec3{0, -184, 25})
	r.untilPrinted("Tester was crushed")

	r.command("disconnect")
	r.command("demo doors")
	r.until("the demo shows", func() bool { return r.playing() && r.match.Subject != ecs.None })
	r.mixer.StopAll()
	r.hear(300 * time.Millisecond)
	opens("in a demo")
}
