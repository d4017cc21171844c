// Package pilot turns what the player does into the game's input: the aim,
// the buttons, and the placing and taking down of buildings.
package pilot

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/input"
)

const (
	degreesPerCount = 0.022 // at a sensitivity of 1, as in Quake
	roamSpeed       = 600
	baseRadius      = 800
)

// button is a console's button, as one frame finds it.
type button struct {
	source        *console.Button
	down, pressed bool
}

func (b *button) sample() {
	down := b.source.Sample()
	b.down, b.pressed = down, down && !b.down
}

// Pilot is the player's hands.
type Pilot struct {
	Builder
	// Roam is where a demo's free camera is.
	Roam mgl32.Vec3

	Sensitivity, PadSpeed *console.Var[float32]
	Invert, StickyWalls   *console.Var[bool]

	forward, back, left, right, jump, crouch, sprint, walk button
	attack, special, altFire, reload, deconstruct          button
	buttons                                                []*button

	aim      aim
	clinging bool     // to walls, with StickyWalls
	weapon   ecs.Kind // to take in hand
	faced    uint8    // the side whose base the player's ghost has been turned to, if any
}

// New returns a pilot, whose buttons and settings it adds to a console.
func New(c *console.Console) *Pilot {
	p := &Pilot{
		aim:         facing(0, 0),
		Sensitivity: c.Float("sensitivity", 4, 0.1, 30, console.Saved, "how fast the mouse turns the view"),
		PadSpeed:    c.Float("padspeed", 220, 30, 720, console.Saved, "degrees a second that a controller turns the view"),
		Invert:      c.Bool("invert", false, console.Saved, "pushing forward looks down"),
		StickyWalls: c.Bool("stickywalls", false, console.Saved, "crouch turns wall walking on and off, and need not be held"),
	}
	add := func(b *button, name, help string) {
		b.source, p.buttons = c.Button(name, help), append(p.buttons, b)
	}
	add(&p.forward, "forward", "moves forward")
	add(&p.back, "back", "moves backward")
	add(&p.left, "left", "moves left")
	add(&p.right, "right", "moves right")
	add(&p.jump, "jump", "jumps, or flies a jetpack")
	add(&p.crouch, "crouch", "crouches, or walks on walls")
	add(&p.sprint, "sprint", "runs faster, for stamina")
	add(&p.walk, "walk", "moves slowly, and regains stamina")
	add(&p.attack, "attack", "fires, bites, or places a building")
	add(&p.special, "special", "leaps, pounces or charges; for other classes it is +altfire")
	add(&p.altFire, "altfire", "uses the second attack: barb, zap, spit or bolt")
	add(&p.reload, "reload", "reloads")
	add(&p.deconstruct, "deconstruct", "tapped, marks a building for replacement; held, takes it down")
	return p
}

// Attach starts on a session.
func (p *Pilot) Attach(s *session.Session) {
	p.Builder, p.weapon, p.clinging, p.faced = Builder{}, ecs.NoKind, false, game.Neutral
	netsync.OnEvent(s.Client, func(e ecs.Entity, spawned game.Spawned) {
		if e == s.Client.Avatar() {
			p.Face(spawned.Yaw, 0)
			p.clinging = false
		}
	})
	netsync.OnEvent(s.Client, func(e ecs.Entity, moved components.Moved) {
		if e == s.Client.Avatar() && moved.Motion == components.MotionTeleport {
			p.Face(moved.Yaw, 0)
		}
	})
}

// Face stands the view upright, and points it.
func (p *Pilot) Face(yaw, pitch float32) { p.aim = facing(yaw, pitch) }

// Looking returns the way that the player looks, and which way is up for them.
func (p *Pilot) Looking() (forward, up mgl32.Vec3) { return p.aim.forward(), p.aim.up }

// Pressed reports which of attack, special and jump went down in this frame.
func (p *Pilot) Pressed() (attack, special, jump bool) {
	return p.attack.pressed, p.special.pressed, p.jump.pressed
}

// Steer gives the session a frame's input. Call it before the session's Update.
func (p *Pilot) Steer(s *session.Session, in input.Frame, seconds float32) error {
	for _, b := range p.buttons {
		b.sample()
	}
	up := upright
	if t := ecs.Get[components.Transform](s.World, s.Avatar); s.Playing() && t.Up.Len() > 0 {
		up = components.Unit(t.Up)
	}
	p.faceBase(s)
	p.look(in, seconds)
	p.aim.follow(up, seconds)

	push := in.LeftStick.Add(mgl32.Vec2{axis(p.right, p.left), axis(p.forward, p.back)})
	if s.Demo != nil {
		p.roam(push, seconds)
		return nil
	}
	placing, err := p.build(s, seconds)

	stock := components.Input{
		Move: p.aim.steer(push, up), Jump: p.jump.down, Crouch: p.crouching(s), Reload: p.reload.down, Weapon: p.nextWeapon(s),
		Fire: p.attack.down && !placing, AltFire: p.altFire.down || p.special.down && !placing && !HasAbility(s.World, s.Avatar),
	}
	stock.Yaw, stock.Pitch = components.Angles(p.aim.forward())
	netsync.SetInput(s.Client, stock)
	netsync.SetInput(s.Client, game.Input{Sprint: p.sprint.down, Walk: p.walk.down, Ability: p.special.down && !placing})
	return err
}

// faceBase turns a ghost that has just come to its team's spawn toward the
// buildings there, as it would otherwise often face a wall.
func (p *Pilot) faceBase(s *session.Session) {
	t := ecs.Get[components.Transform](s.World, s.Avatar)
	if t == nil || s.Demo != nil || s.Subject != ecs.None || s.Side == game.Neutral {
		p.faced = game.Neutral
		return
	}
	if p.faced == s.Side {
		return
	}
	var toward mgl32.Vec3
	for e := range components.Buildings(s.World, s.Side) {
		if offset := ecs.Get[components.Transform](s.World, e).Position.Sub(t.Position); offset.Len() < baseRadius {
			toward = toward.Add(offset)
		}
	}
	if toward != (mgl32.Vec3{}) { // they are shown a moment later than the ghost
		yaw, _ := components.Angles(toward)
		p.aim, p.faced = facing(yaw, 0), s.Side
	}
}

// HasAbility reports whether a body leaps, pounces or charges.
func HasAbility(w *ecs.World, e ecs.Entity) bool {
	return ecs.Has[game.Leap](w, e) || ecs.Has[game.Pounce](w, e) || ecs.Has[game.Trample](w, e)
}

func axis(more, less button) (value float32) {
	if more.down {
		value++
	}
	if less.down {
		value--
	}
	return value
}

func (p *Pilot) look(in input.Frame, seconds float32) {
	// Squaring the stick leaves most of its travel for fine aim.
	stick := in.RightStick.Mul(in.RightStick.Len() * p.PadSpeed.Get() * seconds)
	mouse := in.Mouse.Mul(degreesPerCount * p.Sensitivity.Get())
	up := stick.Y() - mouse.Y()
	if p.Invert.Get() {
		up = -up
	}
	p.aim.turn(-stick.X()-mouse.X(), up)
}

func (p *Pilot) roam(push mgl32.Vec2, seconds float32) {
	wish := p.aim.forward().Mul(push.Y()).Add(p.aim.heading.Cross(p.aim.up).Mul(push.X())).Add(upright.Mul(axis(p.jump, p.crouch)))
	p.Roam = p.Roam.Add(components.Unit(wish).Mul(min(wish.Len(), 1) * roamSpeed * seconds))
}

func (p *Pilot) crouching(s *session.Session) bool {
	if !p.StickyWalls.Get() || !ecs.Has[game.WallWalk](s.World, s.Avatar) {
		p.clinging = false
		return p.crouch.down
	}
	p.clinging = p.clinging != p.crouch.pressed
	return p.clinging
}

// Switch takes the next weapon in hand.
func (p *Pilot) Switch(s *session.Session) {
	if arsenal := ecs.Get[components.Arsenal](s.World, s.Avatar); arsenal != nil && arsenal.Slots.Len() > 0 {
		slots := arsenal.Slots.Items()
		held := slices.IndexFunc(slots, func(slot components.Slot) bool { return slot.Weapon == arsenal.Held })
		p.weapon = slots[(held+1)%len(slots)].Weapon
	}
}

// nextWeapon asks for a weapon only until it is in hand, so that one just bought stays there.
func (p *Pilot) nextWeapon(s *session.Session) ecs.Kind {
	if !s.Playing() || s.Held() == p.weapon {
		p.weapon = ecs.NoKind
	}
	return p.weapon
}
