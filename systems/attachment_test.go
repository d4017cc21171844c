package systems_test

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

var inHand = vec{20, -10, 15}

// gapFromHand returns how far a torch is from where its holder has it.
func gapFromHand(holder, torch *components.Transform) float32 {
	level := components.Transform{Position: holder.Position, Yaw: holder.Yaw, Up: vec{0, 0, 1}}
	return level.Pose().ToWorld(inHand).Sub(torch.Position).Len()
}

func TestAnAttachmentIsDrawnExactlyOnItsParent(t *testing.T) {
	s := newSession(t, hall, slowLink)
	holder := s.avatar
	torch := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(holder, inHand))
	flame := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(torch, inHand))
	watcher := s.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: slowLink, Loss: 0.05})
	s.avatar = holder
	get[components.Transform](s.scene, watcher.Peer().Avatar()).Position = vec{-3000, 0, 24}
	s.Run(time.Second)

	for i := range 12 {
		netsync.SetInput(s.player.Client, components.Input{Move: forward, Yaw: float32(i) * 70, Pitch: 30, Jump: i%4 == 0})
		s.eachFrame(250*time.Millisecond, func() {
			for _, p := range []*nettest.Player{s.player, watcher} {
				drawn := func(e ecs.Entity) *components.Transform {
					return ecs.Get[components.Transform](p.World(), p.Mirrored(e))
				}
				s.near("the torch's gap", gapFromHand(drawn(holder), drawn(torch)), 0, 0.001)
				s.near("the flame's gap", gapFromHand(drawn(torch), drawn(flame)), 0, 0.001)
			}
		})
		s.Tick()
		s.near("the gap on the server", gapFromHand(get[components.Transform](s.scene, holder), get[components.Transform](s.scene, torch)), 0, 0.001)
	}
	equal(s.scene, "corrections", s.player.Stats().Corrections, 0)
	s.hold(components.Input{}, time.Second)
	s.Settle()
}

func TestTakingAndDroppingAreSmooth(t *testing.T) {
	s := newSession(t, hall, slowLink)
	torch := s.spawn(arena.KindTorch, vec{300, 30, 2})
	s.hold(components.Input{Move: forward}, time.Second)
	var drawn jolt
	look := func() { drawn.note(s.drawn(torch).Position) }
	s.eachFrame(100*time.Millisecond, look)

	*get[components.Attachment](s.scene, torch) = components.Attachment{To: s.avatar, Offset: inHand}
	s.eachFrame(time.Second, look)
	s.near("the gap once it is taken", gapFromHand(s.drawn(s.avatar), s.drawn(torch)), 0, 0.001)

	get[components.Attachment](s.scene, torch).To = ecs.None
	s.eachFrame(time.Second, look)
	s.near("the gap from where it was dropped", s.drawn(torch).Position.Sub(s.position(torch)).Len(), 0, 0.125)
	s.near("the greatest jolt, for a holder drawn 130 ahead", drawn.greatest, 0, 15)
}

func TestRewindFindsAnAttachmentWhereItWasDrawn(t *testing.T) {
	s := newScene(t, 10, hall)
	spinner := s.spawn(arena.KindDummy, vec{500, 0, 100}, components.TrajectoryValues{Spin: ecs.Some(vec{700, 0, 0})}.Apply)
	torch := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(spinner, vec{100, 0, 0}))
	var player *nettest.Player
	drawn := map[int64]vec{}
	var shown vec
	checked := 0
	compare := func(step *netsync.Step) {
		if step.Predicting {
			drawn[step.Number] = shown
		} else if at, ok := drawn[step.Number]; ok && at != (vec{}) {
			then, _ := netsync.Rewind[components.Transform](step.View, torch)
			s.near("the gap between the rewound torch and the drawn one", then.Position.Sub(at).Len(), 0, 0.6) // a view is to 0.4 ms
			checked++
		}
	}
	steps := []netsync.StepFunc{compare}
	game := nettest.NewGame(t, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{Steps: steps}))
	player = game.Join(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: slowLink})
	player.Peer().SetAvatar(s.spawn(arena.KindHuman, vec{0, 0, 24}))
	game.Run(2 * time.Second)
	game.RunUntil(func() bool {
		shown = ecs.Get[components.Transform](player.World(), player.Mirrored(torch)).Position
		return checked > 100
	})
}

func TestWhatIsHeldStopsOthersButNotItsHolder(t *testing.T) {
	s := newScene(t, 10, hall)
	holder := s.armed(arena.KindMassDriver, vec{0, 0, 24})
	shield := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(holder, vec{18, 0, 26}))
	enemy := s.armed(arena.KindMassDriver, vec{600, 0, 24})
	s.play(holder, components.Input{Move: forward, Fire: true}, 500*ecs.Millisecond)
	equal(s, "the holder has walked", s.position(holder).X() > 100, true)
	equal(s, "the enemy is hit", s.lost(enemy) > 0, true)
	s.play(holder, components.Input{}, ecs.Second)
	s.play(enemy, components.Input{Yaw: 180, Fire: true}, 500*ecs.Millisecond)
	equal(s, "the shield's damage", s.lost(shield), 40)

	s.w.Despawn(holder)
	s.w.Step()
	equal(s, "the shield outlives its holder", s.w.Alive(shield), false)
}

func TestAPassengerOnlyLooksAround(t *testing.T) {
	s := newSession(t, hall, slowLink)
	cart := s.spawn(arena.KindCart, vec{0, 0, 800})
	get[components.Transform](s.scene, cart).Velocity = vec{100, 0, 0}
	seat := components.AttachmentValues{To: ecs.Some(cart), Offset: ecs.Some(inHand), Turns: ecs.Some(false)}
	if err := ecs.Add[components.Attachment](s.w, s.avatar, seat.Apply); err != nil {
		t.Fatal(err)
	}
	s.Run(time.Second)
	corrections := s.player.Stats().Corrections
	netsync.SetInput(s.player.Client, components.Input{Move: forward, Yaw: 50})
	s.eachFrame(time.Second, func() { s.near("the gap from the seat", gapFromHand(s.drawn(cart), s.drawn(s.avatar)), 0, 0.001) })
	s.near("the passenger's yaw", get[components.Transform](s.scene, s.avatar).Yaw, 50, 0.01)
	equal(s.scene, "corrections", s.player.Stats().Corrections, corrections)
}

func TestAPassengerShootsOutOfItsVehicle(t *testing.T) {
	for _, weapon := range []ecs.Kind{arena.KindMassDriver, arena.KindBlaster} {
		s := newScene(t, 10, hall)
		cab := s.spawn(arena.KindDummy, vec{0, 0, 60}, sized(vec{60, 60, 60}))
		target := s.spawn(arena.KindDummy, vec{500, 0, 86})
		gunner := s.spawn(arena.KindHuman, vec{}, components.AttachedTo(cab, vec{}),
			components.ArsenalValues{Loadout: ecs.Some([]ecs.Kind{weapon})}.Apply)
		s.play(gunner, components.Input{Fire: true}, ecs.Second)
		equal(s, "the cab's damage", s.lost(cab), 0)
		equal(s, "the target is hit", s.lost(target) > 0, true)
	}
}

func TestADriversStepsStartFromItsSeat(t *testing.T) {
	s := &session{scene: newScene(t, 10, hall)}
	cart := s.spawn(arena.KindCart, vec{0, 0, 800})
	seat := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(cart, vec{0, 0, 40}))
	s.avatar = s.spawn(arena.KindHuman, vec{}, components.AttachedTo(seat, vec{}))
	vehicle := func(step *netsync.Step) *components.Transform {
		if step.Predicting {
			return s.drawn(cart)
		}
		return get[components.Transform](s.scene, cart)
	}
	drive := func(step *netsync.Step) {
		if netsync.Input[components.Input](step).Move == forward {
			vehicle(step).Position[0] += 8
		}
	}
	aim := func(step *netsync.Step) {
		at := ecs.Get[components.Transform](step.World, step.Entity).Position
		shot := components.Sweep{From: at, To: at.Add(vec{0, 0, 10}), Ignore: step.Entity, Past: systems.Rewound(step)}
		s.near("a shot's start from the vehicle", components.SpaceOf(step.World).Trace(shot).Position.X()-vehicle(step).Position.X(), 0, 0)
	}
	steps := []netsync.StepFunc{drive, systems.Movement(), aim}
	s.Game = nettest.NewGame(t, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{Steps: steps, OnEnter: func(p *netsync.Peer) {
		p.SetAvatar(s.avatar)
		p.Control(cart)
	}}))
	s.player = s.Connect(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: slowLink})
	s.Run(time.Second)
	s.hold(components.Input{Move: forward}, time.Second)
	equal(s.scene, "it has driven", s.position(s.avatar).X() > 200, true)
	equal(s.scene, "corrections", s.player.Stats().Corrections, 0)
}

func route(points ...components.Waypoint) ecs.Init {
	return components.TrajectoryValues{Route: ecs.Some(points)}.Apply
}

func TestARiderMeetsWhatIsAttachedToItsTrainWithoutCorrection(t *testing.T) {
	s := newSession(t, hall, slowLink)
	ferry := s.spawn(arena.KindFerry, vec{0, 0, 500}, route(components.Waypoint{Travel: 30 * ecs.Second}, components.Waypoint{Position: vec{3000, 0, 0}}))
	s.spawn(arena.KindDummy, vec{}, components.AttachedTo(ferry, vec{200, 0, 43}))
	s.putOn(vec{0, 0, 540})
	corrections := s.player.Stats().Corrections
	s.hold(components.Input{Move: forward}, 2*time.Second)
	s.near("where it is stopped", get[components.Mover](s.scene, s.avatar).Offset.X(), 170, 0.1)
	equal(s.scene, "corrections", s.player.Stats().Corrections, corrections)
}

func TestWhatHasATrajectoryCanBeTakenAndDropped(t *testing.T) {
	s := newSession(t, hall, slowLink)
	gem := s.spawn(arena.KindTorch, vec{-300, 0, 20}, route(components.Waypoint{Travel: ecs.Second}, components.Waypoint{Position: vec{0, 0, 8}, Travel: ecs.Second}))
	attachment := get[components.Attachment](s.scene, gem)
	attachment.To = s.avatar
	attachment.Offset = inHand
	s.hold(components.Input{Move: forward}, time.Second)
	s.near("the drawn gap", gapFromHand(s.drawn(s.avatar), s.drawn(gem)), 0, 0.001)

	held := s.position(gem)
	get[components.Attachment](s.scene, gem).To = ecs.None
	s.Run(2 * time.Second)
	s.near("the gap from where it was dropped, a lap later", s.position(gem).Sub(held).Len(), 0, 0.01)
	s.near("the gap from where it is drawn", s.drawn(gem).Position.Sub(held).Len(), 0, 8)
}

func TestAStepDropsAnAttachmentWhereItIsHeld(t *testing.T) {
	s := &session{scene: newScene(t, 10, hall)}
	s.avatar = s.spawn(arena.KindHuman, vec{0, 0, 24})
	flame := s.spawn(arena.KindTorch, vec{}, components.AttachedTo(s.avatar, inHand))
	equal(s.scene, "error", ecs.Remove[components.Body](s.w, flame), nil)
	drop := func(step *netsync.Step) {
		held := flame
		if step.Predicting {
			held = s.player.Mirrored(flame)
		}
		if netsync.Input[components.Input](step).Fire {
			ecs.Get[components.Attachment](step.World, held).To = ecs.None
		}
	}
	steps := []netsync.StepFunc{systems.Movement(), drop}
	s.Game = nettest.NewGame(t, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{Steps: steps, OnEnter: func(p *netsync.Peer) {
		p.SetAvatar(s.avatar)
		p.Control(flame)
	}}))
	s.player = s.Connect(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: slowLink})
	components.NewSpace(s.player.World(), components.SpaceOf(s.w).Level())
	s.Run(time.Second)
	s.hold(components.Input{Move: forward}, 2*time.Second)

	from := s.drawn(flame).Position
	netsync.SetInput(s.player.Client, components.Input{Move: forward, Fire: true})
	var farthest float32
	s.eachFrame(time.Second, func() { farthest = max(farthest, s.drawn(flame).Position.Sub(from).Len()) })
	equal(s.scene, "its parent", get[components.Attachment](s.scene, flame).To, ecs.None)
	s.near("how far it is drawn from there, with a tick's walk of 32", farthest, 0, 40)
}
