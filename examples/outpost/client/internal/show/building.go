package show

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/scene"
)

const smokesBelow = 0.4 // share of its health

var (
	creepColor   = mgl32.Vec3{0.36, 0.42, 0.14}
	weldColor    = mgl32.Vec3{0.35, 0.75, 1}
	sapColor     = mgl32.Vec3{0.65, 0.95, 0.25}
	markColor    = mgl32.Vec3{1, 0.6, 0.1}
	allowedColor = mgl32.Vec3{0.2, 1, 0.35}
	refusedColor = mgl32.Vec3{1, 0.16, 0.12}
)

func (s *Show) drawBuilding(a *actor, t *components.Transform) {
	w, e, o := s.world, a.entity, &a.object
	b, creep := ecs.Get[components.Buildable](w, e), ecs.Get[game.Creep](w, e)
	o.Rotation = orient(components.Direction(t.Yaw, 0), t.Up)
	s.poseBuilding(a, b)

	if b.Intact() {
		s.tend(a, &a.grown, b.Progress(), 8)
	} else {
		s.tend(a, &a.grown, oneIf(b.Stage == components.StageDying), 1.2)
	}
	s.tend(a, &a.dim, oneIf(!b.Intact() || !b.Powered), 3)
	o.Dim, o.Tint, o.Burn = a.dim, hurtColor.Vec4(0.3*a.flash), max(o.Burn, a.dead*oneIf(!b.Intact()))
	if b.Stage == components.StageWrecked {
		o.Model = nil
	} else if a.grown < 1 && b.Intact() {
		s.drawUnfinished(a, creep != nil)
	}
	if b.Marked {
		o.Tint = markColor.Vec4(0.3 + 0.15*float32(math.Sin(6*s.clock)))
	}
	s.Scene.Add(*o)

	if creep != nil {
		foot := t.Position.Add(t.Up.Mul(ecs.Get[components.Body](w, e).Min.Z()))
		s.Scene.AddDecal(scene.Decal{Position: foot, Radius: creep.Radius * (0.3 + 0.9*a.grown), Pattern: scene.Creep, Color: creepColor.Vec4(min(4*a.grown+oneIf(b.Intact()), 1)), Glow: 0.25 * (1 - a.dim)})
	}
	s.drawWork(a, b)
}

func (s *Show) poseBuilding(a *actor, b *components.Buildable) {
	w, e, o := s.world, a.entity, &a.object
	pod, spiker := ecs.Get[game.Pod](w, e), ecs.Get[game.Spiker](w, e)
	s.tend(a, &a.dead, oneIf(!b.Intact() || !b.Powered), 3)
	s.tend(a, &a.crouch, oneIf(pod != nil && pod.Shut || ecs.Get[components.Body](w, e).Stature < 1), easeRate/2)
	s.tend(a, &a.charge, oneIf(spiker != nil && spiker.Armed), easeRate)
	s.tend(a, &a.active, oneIf(b.Active() && atWork(w, e)), easeRate)
	a.time += float64(s.seconds * (1 - a.dead))

	o.Pose.Time = a.time
	if turret := ecs.Get[components.Turret](w, e); turret != nil {
		a.yaw, a.pitch = components.Angles(o.Rotation.Inverse().Rotate(components.Direction(turret.Yaw, turret.Pitch)))
	} else if gaze := ecs.Get[game.Gaze](w, e); gaze != nil {
		var yaw, pitch float32
		if target := ecs.Get[components.Transform](w, gaze.Target); target != nil {
			eye := ecs.Get[components.Body](w, e).EyeAt(ecs.Get[components.Transform](w, e))
			yaw, pitch = components.Angles(o.Rotation.Inverse().Rotate(target.Position.Sub(eye)))
		}
		s.tend(a, &a.yaw, a.yaw+components.Turn(a.yaw, yaw), 4)
		s.tend(a, &a.pitch, pitch, 4)
	}
	o.Pose.Set(assets.ChannelYaw, a.yaw)
	o.Pose.Set(assets.ChannelPitch, a.pitch)
	o.Pose.Set(assets.ChannelAttack, a.shotWith.Attack(float32(s.clock-a.shotAt)))
	o.Pose.Set(assets.ChannelCharge, a.charge)
	o.Pose.Set(assets.ChannelCrouch, a.crouch)
	o.Pose.Set(assets.ChannelDead, a.dead)
	o.Pose.Set(assets.ChannelActive, a.active)
}

func atWork(w *ecs.World, e ecs.Entity) bool {
	aura, pad := ecs.Get[game.Aura](w, e), ecs.Get[game.Medipad](w, e)
	return aura != nil && aura.Firing || pad != nil && pad.Patient != ecs.None
}

// drawUnfinished makes an alien building swell, and prints a human one inside its hologram.
func (s *Show) drawUnfinished(a *actor, organic bool) {
	o := &a.object
	if organic {
		o.Scale, o.Unbuilt, o.Edge, o.Ragged = 0.5+0.5*a.grown, 0.7*(1-a.grown), sapColor, true
		foot := ecs.Get[components.Body](s.world, a.entity).Min.Z()
		o.Position = o.Position.Add(a.up.Mul(foot * (1 - o.Scale)))
		return
	}
	s.Scene.Add(scene.Object{Model: o.Model, Position: o.Position, Rotation: o.Rotation, Pose: o.Pose, Ghost: true, Tint: weldColor.Vec4(1), Fade: 0.55})
	o.Unbuilt, o.Edge = 0.95*(1-a.grown), weldColor
}

// drawWork adds a building's light, hum, smoke and spray.
func (s *Show) drawWork(a *actor, b *components.Buildable) {
	look := a.look
	muzzle := s.part(a, a.object, assets.PartMuzzle)
	a.muzzle, a.barrel = muzzle.Position, muzzle.Direction
	core := s.part(a, a.object, assets.PartCore)
	core.Direction = a.up
	if power := (1 - a.dim) * a.grown; look.Light.Radius > 0 && power > 0 {
		s.Scene.AddLight(scene.Light{Position: core.Position, Color: look.Light.Color, Radius: look.Light.Radius, Intensity: power})
	}
	switch {
	case b.Active():
		s.stream(a, &a.idle, look.Idle, core)
	case b.Stage == components.StageConstructing:
		s.stream(a, &a.idle, look.Building, s.sized(a))
	}
	if a.active > 0.5 {
		s.stream(a, &a.working, look.Active, muzzle)
	}
	if b.Stage == components.StageDying || b.Stage == components.StageStanding && ecs.Get[components.Health](s.world, a.entity).Share() < smokesBelow {
		s.stream(a, nil, look.Wreck, s.sized(a))
	}
}

// drawPreview shows the building that is being placed, its reach, and what it would replace.
func (s *Show) drawPreview() {
	plan := &s.pilot.Plan
	if plan.Kind == ecs.NoKind {
		return
	}
	color := allowedColor
	if plan.Refusal != components.RefusalNone {
		color = refusedColor
	}
	o := scene.Object{Model: s.look(plan.Kind).Model, Position: plan.Position, Ghost: true, Tint: color.Vec4(1)}
	o.Rotation, o.Pose.Time = orient(components.Direction(plan.Yaw, 0), plan.Up), s.clock
	s.Scene.Add(o)

	box := ecs.OfKind[components.Body](s.world, plan.Kind).Box()
	foot := plan.Position.Add(plan.Up.Mul(box.Min.Z()))
	s.Scene.AddDecal(scene.Decal{Position: foot, Radius: 0.8 * box.Size().X(), Pattern: scene.Ring, Color: color.Vec4(0.9), Glow: 1})
	if reach := reachOf(s.world, plan.Kind); reach > 0 {
		s.Scene.AddDecal(scene.Decal{Position: foot, Radius: reach, Pattern: scene.Ring, Color: color.Vec4(0.35), Glow: 1})
	}
	for _, e := range plan.Replaces {
		old := s.actor(e).object
		old.Ghost, old.Tint, old.Scale = true, refusedColor.Vec4(1), 1.04
		s.Scene.Add(old)
	}
}

func reachOf(w *ecs.World, kind ecs.Kind) float32 {
	if turret := ecs.OfKind[components.Turret](w, kind); turret != nil {
		return turret.Range
	} else if aura := ecs.OfKind[game.Aura](w, kind); aura != nil {
		return aura.Attack.Range
	}
	return 0
}
