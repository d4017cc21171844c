package systems_test

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

const slowLink = 200 * time.Millisecond

// eachFrame runs the session for a time, and calls look after each frame and tick.
func (s *session) eachFrame(d time.Duration, look func()) {
	end := s.Network.Now().Add(d)
	s.RunUntil(func() bool {
		look()
		return !s.Network.Now().Before(end)
	})
}

// drawn returns a server's entity as the player's client shows it.
func (s *session) drawn(e ecs.Entity) *components.Transform {
	return ecs.Get[components.Transform](s.player.World(), s.player.Mirrored(e))
}

// putOn drops the avatar on top of something, and waits until all is still.
func (s *session) putOn(at vec) {
	get[components.Transform](s.scene, s.avatar).Position = at
	s.Server.Teleport(s.avatar)
	s.Run(2 * time.Second)
}

// jolt is the greatest change in a drawn entity's move from one frame to the next.
type jolt struct {
	last, move vec
	frames     int
	greatest   float32
}

func (j *jolt) note(at vec) {
	if at == j.last && j.move != (vec{}) && j.frames > 0 { // a tick, and not a frame
		return
	}
	if j.frames >= 2 {
		j.greatest = max(j.greatest, at.Sub(j.last).Sub(j.move).Len())
	}
	j.move = at.Sub(j.last)
	j.last = at
	j.frames++
}

// roam has the player stand, walk in a circle and jump, and fails if it is corrected or is not drawn on a floor of the carrier.
func (s *session) roam(carrier ecs.Entity, height float32) {
	s.Helper()
	corrections := s.player.Stats().Corrections
	for i := range 16 {
		jump := i == 9
		input := components.Input{Yaw: float32(i) * 90.3, Jump: jump}
		if i >= 4 {
			input.Move = forward
		}
		netsync.SetInput(s.player.Client, input)
		s.eachFrame(300*time.Millisecond, func() {
			if above := s.drawn(s.avatar).Position.Z() - s.drawn(carrier).Position.Z(); i < 9 || i > 11 {
				s.near("the height at which the rider is drawn", above, height, 0.1)
			}
		})
		if s.Failed() {
			return
		}
	}
	s.hold(components.Input{}, time.Second)
	equal(s.scene, "the carrier", get[components.Mover](s.scene, s.avatar).Carrier, carrier)
	equal(s.scene, "corrections", s.player.Stats().Corrections, corrections)
	drawn := s.drawn(carrier).Pose().ToLocal(s.drawn(s.avatar).Position)
	actual := get[components.Transform](s.scene, carrier).Pose().ToLocal(s.position(s.avatar))
	s.near("the gap between its drawn place on the carrier and its real one", drawn.Sub(actual).Len(), 0, 0.1)
}

func TestAPredictedPlayerRidesAnyBody(t *testing.T) {
	for name, move := range map[string]func(*components.Transform, ecs.Tick){
		"sideways": func(t *components.Transform, _ ecs.Tick) { t.Velocity = vec{233.3, -71.7, 0} },
		"up":       func(t *components.Transform, _ ecs.Tick) { t.Velocity = vec{0, 0, 150} },
		"down":     func(t *components.Transform, _ ecs.Tick) { t.Velocity = vec{0, 0, -90} },
		"by fits and starts, with no velocity": func(t *components.Transform, tick ecs.Tick) {
			t.Position = t.Position.Add(vec{float32(tick.Number%7) * 3.3, 0, float32(tick.Number%3 - 1)})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, hall, slowLink)
			cart := s.spawn(arena.KindCart, vec{0, 0, 800})
			s.putOn(vec{0, 0, 840})
			s.w.AddSystem("cart", func(tick ecs.Tick) { move(get[components.Transform](s.scene, cart), tick) }, ecs.Late)
			s.roam(cart, 32)
			equal(s.scene, "the cart has moved", s.position(cart).Sub(vec{0, 0, 800}).Len() > 300, true)
		})
	}
}

func TestAPredictedPlayerRidesTheLevelsMovers(t *testing.T) {
	const deck = "min: [-500, -500, 792], max: [500, 500, 808]"
	for name, mover := range map[string]string{
		"train":    "{kind: train, " + deck + ", path: [[0, 0, 0], [300, 0, 100], [300, 300, -50]], spline: true, speed: 120}",
		"bobbing":  "{kind: bobbing, " + deck + ", move: [0, 0, 60], period: 2s}",
		"rotating": "{kind: rotating, " + deck + ", spin: 40}",
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, hall+"movers: ["+mover+"]", slowLink)
			deck := components.SpaceOf(s.w).Mover(0)
			s.putOn(s.position(deck).Add(vec{50, 0, 70}))
			s.roam(deck, 32)
		})
	}
}

func TestSteppingOnAndOffIsDrawnWithoutAJump(t *testing.T) {
	s := newSession(t, hall+"movers: [{kind: train, min: [200, -3000, 0], max: [600, 0, 8], path: [[0, 0, 0], [0, 3000, 0]], speed: 200}]", slowLink)
	s.hold(components.Input{Move: forward}, 300*time.Millisecond)
	var drawn jolt
	rode := false
	s.eachFrame(3*time.Second, func() {
		drawn.note(s.drawn(s.avatar).Position)
		rode = rode || get[components.Mover](s.scene, s.avatar).Carrier != ecs.None
	})
	equal(s.scene, "it rode", rode, true)
	equal(s.scene, "it is across", s.position(s.avatar).X() > 700, true)
	equal(s.scene, "corrections", s.player.Stats().Corrections, 0)
	s.near("the greatest jolt, with a step of 8", drawn.greatest, 0, 8.5) // the deck is drawn 80 behind where it is met
}

func TestARiderKeepsItsCarriersVelocityWhenItLeaves(t *testing.T) {
	atEachRate(t, func(s *scene) {
		cart := s.spawn(arena.KindCart, vec{0, 0, 800})
		rider := s.spawn(arena.KindHuman, vec{0, 380, 833})
		s.play(rider, components.Input{}, ecs.Second)
		get[components.Transform](s, cart).Velocity = vec{100, 0, 0}
		s.run(ecs.Second)
		s.near("how far it is carried", s.position(rider).X(), 100, 0.2)
		s.play(rider, components.Input{Move: forward, Yaw: 90}, 500*ecs.Millisecond)
		equal(s, "its carrier", get[components.Mover](s, rider).Carrier, ecs.None)
		s.near("its speed along the cart's way", s.velocity(rider).X(), 100, 1)
	})
}

func TestAWallTakesARiderOffItsCarrier(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [200, -500, 820], max: [202, 500, 1000]}]")
	cart := s.spawn(arena.KindCart, vec{0, 0, 800})
	rider := s.spawn(arena.KindHuman, vec{0, 0, 833})
	s.play(rider, components.Input{}, ecs.Second)
	get[components.Transform](s, cart).Velocity = vec{500, 0, 0}
	s.run(ecs.Second)
	s.near("where the wall holds it", s.position(rider).X(), 185, 0.2)
	s.run(ecs.Second)
	equal(s, "it has fallen", s.position(rider).Z() < 700, true)
}

func TestOtherCodeMayMoveARider(t *testing.T) {
	s := newScene(t, 10, hall)
	cart := s.spawn(arena.KindCart, vec{0, 0, 800})
	rider := s.spawn(arena.KindHuman, vec{0, 0, 833})
	s.play(rider, components.Input{}, ecs.Second)
	get[components.Transform](s, cart).Velocity = vec{100, 0, 0}
	s.w.AddSystem("wind", func(ecs.Tick) { get[components.Transform](s, rider).Position[1] += 0.5 }, ecs.Late)
	s.run(2 * ecs.Second)
	s.near("its way with the cart", s.position(rider).X(), 200, 0.2)
	s.near("its way with the wind", s.position(rider).Y(), 10, 0.2)

	get[components.Transform](s, rider).Position = vec{-3000, 0, 24}
	s.run(ecs.Second)
	s.near("where it stays once it is put elsewhere", s.position(rider).X(), -3000, 0)
}

func TestARiderHitsWhatItSeesBesideIt(t *testing.T) {
	s := newSession(t, hall, slowLink, arena.KindRifle)
	cart := s.spawn(arena.KindCart, vec{0, 0, 800})
	target := s.spawn(arena.KindDummy, vec{}, components.AttachedTo(cart, vec{0, 100, 58}))
	s.putOn(vec{0, 0, 840})
	get[components.Transform](s.scene, cart).Velocity = vec{300, 0, -60}
	s.Run(time.Second)
	s.hold(components.Input{Yaw: 90, Fire: true}, time.Second)
	s.hold(components.Input{Yaw: 90}, time.Second)
	shots := s.log(s.avatar).Shots
	equal(s.scene, "enough shots", shots > 10, true)
	s.near("the damage", s.lost(target), 5*float32(shots), 0)
}

func TestAPlayerRidesAnother(t *testing.T) {
	s := newScene(t, 10, hall)
	under := s.spawn(arena.KindHuman, vec{0, 0, 24})
	over := s.spawn(arena.KindBeast, vec{0, 0, 80})
	s.play(over, components.Input{}, 0)
	s.play(under, components.Input{}, ecs.Second)
	s.play(under, components.Input{Move: forward}, ecs.Second)
	s.near("the gap between them", s.position(over).X()-s.position(under).X(), 0, 0.2)
	equal(s, "they have moved", s.position(under).X() > 250, true)
}

func TestAPlayerThatTakesWhatItStandsOnFalls(t *testing.T) {
	s := newScene(t, 10, hall)
	crate := s.spawn(arena.KindDummy, vec{0, 0, 15}, components.AttachedTo(ecs.None, inHand))
	player := s.spawn(arena.KindHuman, vec{0, 0, 56})
	s.play(player, components.Input{}, ecs.Second)
	get[components.Attachment](s, crate).To = player
	s.run(ecs.Second)
	s.near("its gap from the floor below", s.position(player).Sub(vec{0, 0, 24}).Len(), 0, 0.1)
}

func TestATeleportedCarrierTakesItsRiderUnlessItIsAPlayer(t *testing.T) {
	for kind, want := range map[ecs.Kind]float32{arena.KindDummy: 3000, arena.KindBeast: 0} {
		s := newScene(t, 10, hall+"boxes: [{min: [1000, -500, 0], max: [1010, 500, 1000]}]")
		carrier := s.spawn(kind, vec{0, 0, 15})
		rider := s.spawn(arena.KindHuman, vec{0, 0, 56})
		s.play(rider, components.Input{}, ecs.Second)
		get[components.Transform](s, carrier).Position[0] = 3000
		s.run(ecs.Second)
		s.near("the rider of a "+s.w.KindName(kind), s.position(rider).X(), want, 0.1)
	}
}

func TestARiderFallsWhenItsCarrierGoes(t *testing.T) {
	s := newSession(t, hall, slowLink)
	cart := s.spawn(arena.KindCart, vec{0, 0, 100})
	s.putOn(vec{0, 0, 140})
	get[components.Transform](s.scene, cart).Velocity = vec{100, 0, 0}
	s.Run(time.Second)
	s.w.Despawn(cart)
	s.Run(2 * time.Second)
	s.near("its height", s.position(s.avatar).Z(), 24, 0.1)
	s.near("the gap from where it is drawn", s.drawn(s.avatar).Position.Sub(s.position(s.avatar)).Len(), 0, 0.01)
}
