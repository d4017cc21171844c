package client

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/input"
)

func TestMovingAndFiringDoNotWaitForTheServer(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	r.face(0, 0)
	r.loudness()
	quiet, _ := r.loudness()
	from, tick := r.match.show.Camera.Position, r.server.World().Tick()

	r.server.Loop().SetPaused(true)
	r.send(input.Press, "w")
	r.send(input.Press, "mouse1")
	r.run(60 * time.Millisecond)
	ammo := ecs.Get[components.Arsenal](r.match.World, r.match.Avatar).Slot(game.KindRifle).Ammo
	loud, _ := r.loudness()
	if moved := r.match.show.Camera.Position.Sub(from); moved.X() < 1 || ammo != 29 || loud < 3*quiet || r.server.World().Tick() != tick {
		t.Errorf("after 60 ms it has moved %v, has %d rounds, and is as loud as %v against %v", moved, ammo, loud, quiet)
	}

	r.server.Loop().SetPaused(false)
	r.run(time.Second)
	if at, slot := served[components.Transform](r).Position, served[components.Arsenal](r).Slot(game.KindRifle); at.X()-from.X() < 200 || slot.Ammo > 20 {
		t.Errorf("the server has it at %v with %d rounds", at, slot.Ammo)
	}
}

func TestTheCameraMovesEvenlyAtAnyFrameRate(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	r.face(0, 0)
	r.send(input.Press, "w")
	r.run(600 * time.Millisecond)
	for _, rate := range []time.Duration{24, 60, 144, 240} {
		r.period = time.Second / rate
		want := 320 / float32(rate)
		for range rate / 2 {
			from := r.match.show.Camera.Position
			if r.step(); mgl32.Abs(r.match.show.Camera.Position.Sub(from).Len()-want) > 0.1*want {
				t.Fatalf("at %d frames a second, one moved by %v and not %v", rate, r.match.show.Camera.Position.Sub(from), want)
			}
		}
	}
}

func TestTheCameraFollowsADretchUpAWallAndBack(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Aliens, game.KindDretch)
	camera := &r.match.show.Camera
	r.face(-90, -20) // looking down must not turn it back at the wall
	r.send(input.Press, "c")
	r.send(input.Press, "w")
	until := func(what string, up mgl32.Vec3) {
		before := camera.Up
		r.until(what, func() bool {
			if camera.Up.Dot(before) < 0.75 {
				t.Fatalf("the camera's up jumped from %v to %v", before, camera.Up)
			}
			before = camera.Up
			return camera.Up.Dot(up) > 0.97
		})
	}
	until("the wall is the floor", mgl32.Vec3{0, 1, 0})
	if camera.Forward.Z() < 0.7 {
		t.Errorf("on the wall it looks along %v", camera.Forward)
	}
	until("the ceiling is the floor", mgl32.Vec3{0, 0, -1})
	r.send(input.Release, "c")
	r.send(input.Release, "w")
	until("it is upright", mgl32.Vec3{0, 0, 1})
	if camera.Forward.Y() < 0.7 {
		t.Errorf("it fell, and looks along %v", camera.Forward)
	}
}

func TestBuildingMarkingAndTakingDown(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindConstructionKit)
	r.face(180, 0)
	r.tap("b")
	r.pick(game.KindMachineGun, r.match.Catalogue(game.Humans).Structures)
	r.tap("mouse1")
	r.run(time.Second)
	if plan := r.pilot.Plan; plan.Refusal != components.RefusalNoRoom || r.building(game.Humans, game.KindMachineGun) != ecs.None {
		t.Fatalf("facing the armoury, the plan is %+v", plan)
	}

	r.face(0, -25)
	r.hold("w", 500*time.Millisecond)
	r.run(time.Second)
	plan := r.pilot.Plan
	r.tap("mouse1")
	r.until("there is a turret", func() bool { return r.building(game.Humans, game.KindMachineGun) != ecs.None })
	w, turret := r.server.World(), r.building(game.Humans, game.KindMachineGun)
	if at := ecs.Get[components.Transform](w, turret).Position; at.Sub(plan.Position).Len() > 1 || r.pilot.Plan.Kind != ecs.NoKind {
		t.Errorf("it stands at %v, and the preview was at %v", at, plan.Position)
	}

	r.until("the builder may go on", func() bool { return r.player().BuildWait == 0 })
	r.tap("x")
	r.until("it is marked", func() bool { return ecs.Get[components.Buildable](w, turret).Marked })
	r.hold("x", 500*time.Millisecond)
	if r.run(time.Second); !w.Alive(turret) || !ecs.Get[components.Buildable](w, turret).Marked {
		t.Fatal("a press that was neither a tap nor a hold did something")
	}
	r.hold("x", time.Second)
	r.until("it is gone", func() bool { return !w.Alive(turret) })
}

func TestShoppingAndSwitchingWeapons(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	r.player().Credits = 150
	r.run(time.Second)
	r.tap("e")
	wares := r.match.Catalogue(game.Humans).Wares
	r.pick(game.KindLasgun, wares) // too dear
	r.pick(game.KindShotgun, wares)
	r.until("it holds a shotgun", func() bool { return r.match.Held() == game.KindShotgun })
	r.pick(game.KindShotgun, wares)
	r.until("that is sold", func() bool { return r.player().Credits == 150 })
	r.pick(game.KindRifle, wares)
	r.until("it holds a rifle", func() bool { return r.match.Held() == game.KindRifle })
	r.tap("escape", "q")
	r.until("it holds the blaster", func() bool { return served[components.Arsenal](r).Held == game.KindBlaster })
}

func TestEvolvingPouncingAndSpawningAgain(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Aliens, game.KindDretch)
	r.player().Credits = 200
	r.face(180, 20)
	r.hold("w", 500*time.Millisecond)
	r.run(time.Second)
	r.send(input.Press, "s")
	r.tap("e", "e", "e")
	if r.run(300 * time.Millisecond); r.menu.Screen() != menu.Evolve || served[components.Transform](r).Velocity.Len() < 100 {
		t.Errorf("the menu is %q, and under it the player moves at %v", r.menu.Screen(), served[components.Transform](r).Velocity)
	}
	r.send(input.Release, "s")
	r.pick(game.KindMantis, r.match.Catalogue(game.Aliens).Classes)
	r.until("it is a mantis", func() bool { return r.match.World.KindOf(r.match.Avatar) == game.KindMantis })
	r.send(input.Press, "w")
	r.hold("mouse2", 200*time.Millisecond)
	r.until("it leaps", func() bool { return served[game.Leap](r).Wait > 0 })

	r.command("kill")
	r.until("it sees its corpse", func() bool { return r.match.Own && !r.match.show.FirstPerson })
	r.untilMenu(menu.Spawn)
	r.tap("enter")
	r.until("it is a dretch again", func() bool { return r.player().Class == game.KindDretch })
}

func TestAControllerAlonePlays(t *testing.T) {
	r := newMatch(t, 0)
	r.tap("padright", "pada")
	r.untilMenu(menu.Spawn)
	for range slices.Index(r.match.Catalogue(game.Humans).Starters, game.KindRifle) {
		r.tap("padright")
	}
	r.tap("pada")
	r.until("it has a rifle", func() bool { return r.match.Held() == game.KindRifle })
	r.run(time.Second)
	from := *served[components.Transform](r)

	r.in.LeftStick, r.in.RightStick = mgl32.Vec2{0, 1}, mgl32.Vec2{-0.5, 0}
	r.hold("padrighttrigger", time.Second)
	to := served[components.Transform](r)
	if turned := components.Turn(from.Yaw, to.Yaw); turned < 40 || turned > 60 || to.Position.Sub(from.Position).Len() < 100 || served[components.Arsenal](r).Slot(game.KindRifle).Ammo > 22 {
		t.Errorf("it went from %+v to %+v", from, to)
	}
	if r.tap("padstart"); r.menu.Screen() != menu.Main || r.keys.For("+jump") != "A" {
		t.Errorf("the menu is %q, and jump is shown as %q", r.menu.Screen(), r.keys.For("+jump"))
	}
}

func TestSoundsComeFromWhereTheyHappen(t *testing.T) {
	r := newMatch(t, 0)
	r.tap("escape")
	r.run(time.Second)
	for _, side := range []float32{1, -1} {
		camera := r.match.show.Camera
		components.EmitBurst(r.server.World(), r.building(game.Humans, game.KindReactor),
			components.Burst{Via: game.KindThrownGrenade, At: camera.Position.Add(camera.Forward.Cross(camera.Up).Mul(200 * side))})
		r.run(500 * time.Millisecond)
		if left, right := r.loudness(); side > 0 && right < 2*left || side < 0 && left < 2*right {
			t.Errorf("a blast on side %v gave %v on the left, and %v on the right", side, left, right)
		}
		r.mixer.StopAll()
		r.loudness()
	}
}

func TestSpectatingAndTheEndOfAMatch(t *testing.T) {
	r := newMatch(t, 4)
	r.tap("escape")
	r.run(time.Second)
	seen := map[ecs.Entity]bool{}
	r.until("it has followed three bots", func() bool {
		r.tap("mouse1")
		r.run(500 * time.Millisecond)
		if t := ecs.Get[components.Transform](r.match.World, r.match.Subject); t != nil && t.Position.Sub(r.match.show.Camera.Position).Len() < 60 {
			seen[game.PlayerOf(r.match.World, r.match.Subject)] = true
		}
		return len(seen) == 3
	})
	r.tap("space")
	r.until("it flies free", func() bool { return r.match.Subject == ecs.None })

	r.tap("m")
	r.spawn(game.Humans, game.KindRifle)
	ecs.Resource[game.Match](r.server.World()).TimeLimit = 0
	r.until("the match is over", func() bool { return r.match.Match.Over })
	r.until("the next has begun", func() bool { time.Sleep(time.Millisecond); return !r.match.Match.Over })
	r.untilMenu(menu.Spawn)
}

// mallocs counts the allocations of frames, and not those of the server between them.
func (r *rig) mallocs(frames int) (count uint64, dirty int) {
	var before, after runtime.MemStats
	for range frames {
		r.advance()
		runtime.ReadMemStats(&before)
		r.frame(r.now, input.Frame{Mouse: mgl32.Vec2{10, 0}})
		runtime.ReadMemStats(&after)
		if count += after.Mallocs - before.Mallocs; after.Mallocs > before.Mallocs {
			dirty++
		}
	}
	return count, dirty
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r := newMatch(t, 0)
	r.spawn(game.Humans, game.KindRifle)
	r.command(`netgraph on; say "0123456789 for the glyphs"`)
	for _, key := range []string{"w", "mouse1", "tab"} {
		r.send(input.Press, key)
	}
	r.run(12 * time.Second)
	// Now and then the server sends new code tables, which is not steady.
	r.until("three seconds of running and firing allocate nothing", func() bool {
		served[components.Arsenal](r).Slot(game.KindRifle).Clips = 6
		count, _ := r.mallocs(150)
		return count == 0
	})
}

func TestFewFramesOfABattleAllocate(t *testing.T) {
	r := newMatch(t, 8)
	r.tap("escape")
	r.run(time.Second)
	r.tap("mouse1")
	r.run(40 * time.Second)
	// What is new allocates: an entity that comes into view, or a line of the kill feed.
	// How much is new depends on the bots, but an allocation for each tick would spoil 100 frames.
	if count, dirty := r.mallocs(500); dirty > 85 {
		t.Errorf("%d frames of 500 allocated %d times", dirty, count)
	}
}

func TestJoiningATeamShowsItsBaseAndItsClasses(t *testing.T) {
	r := newMatch(t, 0)
	for side, main := range map[string]ecs.Kind{"humans": game.KindReactor, "aliens": game.KindOvermind} {
		r.tap("escape")
		r.command("team " + side)
		r.untilMenu(menu.Spawn)
		r.run(time.Second)
		camera := r.match.show.Camera
		toward := ecs.Get[components.Transform](r.server.World(), r.building(r.match.Side, main)).Position.Sub(camera.Position)
		if toward.Normalize().Dot(camera.Forward) < 0.5 {
			t.Errorf("among the %s it looks along %v, and their main building is toward %v", side, camera.Forward, toward)
		}
	}
}
