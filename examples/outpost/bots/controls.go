package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/netsync"
)

const (
	easing       = 0.3   // of the turn that is left, in each step
	straightOn   = 0.1   // of a push, up to which it does not sidestep, as that would slow a human
	elbowRoom    = 48    // ahead, in which it swerves round a teammate
	withinBounds = 0.999 // so that rounding leaves no push longer than one
	sprintSpare  = 0.5   // of its stamina, which it keeps for jumps
)

// orders is what a tree asks of the body for one tick.
type orders struct {
	follow bool       // the route
	push   mgl32.Vec2 // or else this way
	hold   bool
	jump   bool

	aim       ecs.Opt[mgl32.Vec3] // without it, the bot looks where it goes
	tolerance float32             // degrees from the aim within which it fires
	fire      bool
	altFire   bool
	charge    bool // holds fire wherever it aims
	ability   bool
	reload    bool
	weapon    ecs.Kind
}

// obey turns the orders into a step of input for each 20 ms of the tick.
func (a *agent) obey(tick ecs.Tick) {
	o := &a.orders
	a.gatherCrowd()
	own := game.Input{Ability: o.ability}
	if stamina := ecs.Get[game.Stamina](a.world, a.player.Avatar); stamina != nil {
		own.Sprint = !o.hold && float32(stamina.Used) < sprintSpare*float32(stamina.Most)
	}
	swimming := !a.mover.Grounded && a.swimming()
	const step = netsync.StepDuration
	for n := int64(tick.Now.Add(-tick.Elapsed))/int64(step) + 1; n <= int64(tick.Now)/int64(step); n++ {
		push, jump := a.steer(swimming)
		aimed := a.turn(push)
		forward := compass(a.Yaw)
		move := detmath.Scale(mgl32.Vec2{detmath.Dot(push, rightOf(forward)), detmath.Dot(push, forward)}, withinBounds)
		if a.mover.Grounded && mgl32.Abs(move[0]) < straightOn {
			move[0] = 0
		}
		a.press(ecs.Tick{Number: tick.Number, Now: ecs.Time(n * int64(step)), Elapsed: step}, components.Input{
			Move: move, Yaw: a.Yaw, Pitch: a.Pitch, Jump: jump && (swimming || a.mover.Grounded && !a.mover.JumpHeld),
			Fire: o.charge || o.fire && aimed, AltFire: o.altFire && aimed, Reload: o.reload, Weapon: o.weapon,
		}, own)
	}
}

func (a *agent) press(tick ecs.Tick, stock components.Input, own game.Input) {
	netsync.SetInput(a.puppet, stock)
	netsync.SetInput(a.puppet, own)
	a.puppet.Run(tick, a.player.Avatar)
}

func (a *agent) steer(swimming bool) (push mgl32.Vec2, jump bool) {
	if !a.orders.follow {
		return a.swerve(a.orders.push), a.orders.jump
	}
	if !a.Routed {
		return push, false
	}
	feet := a.feet()
	motion := nav.Motion{Position: feet, Velocity: a.transform.Velocity, Grounded: a.mover.Grounded, Movers: a.space}
	s := a.follower.Steer(motion, netsync.StepDuration.Seconds())
	if s.Status != nav.Moving {
		a.Routed = s.Status == nav.Arrived
		return push, false
	}
	if s.Waiting {
		a.Holding = true
		a.Anchor, a.AnchoredAt = a.transform.Position, a.now
		return s.Direction, false
	}
	next := a.follower.Remaining()[0]
	if swimming {
		return heading(feet, next.Position), next.Position.Z() > feet.Z()
	}
	if next.Move == nav.Walk && len(a.crowd) > 0 && s.Direction != (mgl32.Vec2{}) {
		// The follower pulls back to its line, which is where the teammate is.
		if onward := heading(feet, next.Position); a.swerve(onward) != onward {
			s.Direction = a.swerve(onward)
		} else if a.swerve(s.Direction) != s.Direction {
			s.Direction = onward
		}
	}
	return s.Direction, s.Jump
}

// gatherCrowd lists the teammates that the bot could run into in this tick.
func (a *agent) gatherCrowd() {
	const reach = 200
	a.crowd = a.crowd[:0]
	for i := range a.roster.fighters[a.side] {
		if mate := &a.roster.fighters[a.side][i]; mate.entity != a.player.Avatar && distance(mate.middle, a.transform.Position) < reach {
			a.crowd = append(a.crowd, mate)
		}
	}
}

// swerve bends a push round a teammate in the way. Two that meet head on both keep right.
func (a *agent) swerve(push mgl32.Vec2) mgl32.Vec2 {
	if !a.mover.Grounded {
		return push
	}
	for _, mate := range a.crowd {
		to, right := mate.middle.Sub(a.transform.Position).Vec2(), rightOf(push)
		width := float32((a.body.Max[0] + float32((mate.box.Max[0]-mate.box.Min[0])/2)) * (mgl32.Abs(push[0]) + mgl32.Abs(push[1])))
		ahead, beside := detmath.Dot(to, push), detmath.Dot(to, right)
		if ahead <= 0 || ahead > width+elbowRoom || mgl32.Abs(beside) > width || detmath.Dot(mate.velocity.Vec2(), push) > a.mover.Speed/2 {
			continue
		}
		if beside > width/4 {
			right = right.Mul(-1)
		}
		for _, aside := range [...]float32{1.5, -1.5} {
			way := unit(detmath.AddScaled(push, right, aside))
			if feet := a.feet(); a.gait.Straight(feet, feet.Add(detmath.Scale(way, elbowRoom).Vec3(elbowRoom/3))) {
				return way
			}
		}
	}
	return push
}

// turn moves the view as a hand would, quickly at first, and reports whether it is on the aim.
func (a *agent) turn(push mgl32.Vec2) bool {
	yaw, pitch := a.Yaw, float32(0)
	if aim := a.orders.aim; aim.OK {
		yaw, pitch = components.Angles(aim.Value.Sub(a.eye()))
		yaw, pitch = yaw+a.AimError[0], mgl32.Clamp(pitch+a.AimError[1], -89, 89)
	} else if push != (mgl32.Vec2{}) {
		yaw, _ = components.Angles(push.Vec3(0))
	}
	most := a.skill.TurnSpeed * netsync.StepDuration.Seconds()
	a.Yaw = components.Turn(0, a.Yaw+mgl32.Clamp(components.Turn(a.Yaw, yaw)*easing, -most, most))
	a.Pitch += mgl32.Clamp((pitch-a.Pitch)*easing, -most, most)
	return max(mgl32.Abs(components.Turn(a.Yaw, yaw)), mgl32.Abs(pitch-a.Pitch)) <= a.orders.tolerance
}
