package systems_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

// session is a scene on a server, with one predicting player.
type session struct {
	*scene
	*nettest.Game
	player *nettest.Player
	avatar ecs.Entity
}

func newSession(t *testing.T, yaml string, roundTrip time.Duration, weapons ...ecs.Kind) *session {
	t.Helper()
	s, steps := &session{scene: newScene(t, 10, yaml)}, systems.Steps(wallWalk)
	s.Game = nettest.NewGame(t, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{Steps: steps, OnEnter: func(p *netsync.Peer) {
		s.w = s.Server.World()
		s.avatar = s.spawn(arena.KindHuman, vec{0, 0, 24}, components.ArsenalValues{Loadout: ecs.Some(weapons)}.Apply)
		p.SetAvatar(s.avatar)
	}}))
	s.player = s.Connect(netsync.ClientConfig{Steps: steps}, nettest.Conditions{RoundTrip: roundTrip})
	components.NewSpace(s.player.World(), components.SpaceOf(s.w).Level())
	s.Run(2 * time.Second)
	return s
}

func (s *session) hold(input components.Input, d time.Duration) {
	netsync.SetInput(s.player.Client, input)
	s.Run(d)
}

func TestPlayIsPredictedWithoutCorrection(t *testing.T) {
	s := newSession(t, `
rooms: [{min: [-600, -300, 0], max: [900, 300, 400]}]
stairs: [{min: [100, -300, 0], max: [200, 300, 50], rises: +x, steps: 4}]
ramps: [{min: [200, -300, 0], max: [333, 300, 50], rises: -x}]
triggers:
  - {min: [500, -300, 0], max: [540, 300, 8], launchTo: [700, 0, 150]}
  - {min: [880, -300, 0], max: [900, 300, 400], teleportTo: [-400, 0, 25], yaw: 180}`,
		100*time.Millisecond, arena.KindRifle, arena.KindBlaster, arena.KindLucifer)
	s.spawn(arena.KindBuilding, vec{-200, 100, 20})
	motions, shots := map[components.Motion]int{}, int32(0)
	netsync.OnEvent(s.player.Client, func(_ ecs.Entity, m components.Moved) { motions[m.Motion]++ })
	netsync.OnEvent(s.player.Client, func(ecs.Entity, components.Fired) { shots++ })

	s.hold(components.Input{Move: forward, Fire: true, Yaw: 3.21}, 4*time.Second)
	for i := range 40 {
		s.hold(components.Input{
			Move: mgl32.Vec2{float32(i%3 - 1), 1}, Yaw: float32(i) * 47.3, Pitch: 60, Jump: i%4 == 0, Crouch: i%7 > 4,
			Fire: i%5 > 0, Weapon: []ecs.Kind{arena.KindRifle, arena.KindBlaster, arena.KindLucifer}[i/14],
		}, 330*time.Millisecond)
	}
	s.hold(components.Input{}, 3*time.Second)

	equal(s.scene, "corrections", s.player.Stats().Corrections, 0)
	equal(s.scene, "kinds of motion seen", len(motions), 4)
	equal(s.scene, "shots shown", shots, s.log(s.avatar).Shots)
	equal(s.scene, "enough shots", shots > 60, true)
	s.Settle()
}

func TestOwnMissileShowsAtOnce(t *testing.T) {
	s := newSession(t, hall, 200*time.Millisecond, arena.KindBlaster)
	var missiles []ecs.Entity
	s.player.OnEnter(func(e ecs.Entity) { missiles = append(missiles, e) })
	s.hold(firing, 50*time.Millisecond)
	equal(s.scene, "missiles shown", len(missiles), 1)
	equal(s.scene, "shots on the server", s.log(s.avatar).Shots, 0)
	s.hold(components.Input{}, time.Second)
	equal(s.scene, "missiles shown, with the server's", len(missiles), 1)
	s.near("its flight", ecs.Get[components.Transform](s.player.World(), missiles[0]).Position.X(), 1400*1.1, 140) // within a tick
}

func TestShotHitsWhereTheTargetWasSeen(t *testing.T) {
	for lead, want := range map[float32]float32{0: 40 * 1.5, 100: 0} {
		s := newSession(t, hall, 200*time.Millisecond, arena.KindMassDriver)
		runner := s.spawn(arena.KindHuman, vec{500, -400, 24}, components.OnSide(2))
		s.play(runner, components.Input{Move: forward, Yaw: 90}, 0)
		s.Run(time.Second)

		seen := ecs.Get[components.Transform](s.player.World(), s.player.Mirrored(runner)).Position
		equal(s.scene, "the view lags by more than a body", s.position(runner).Y()-seen.Y() > 30, true)
		shot := components.Input{Fire: true}
		shot.Yaw, shot.Pitch = components.Angles(seen.Add(vec{0, lead, 30}).Sub(vec{0, 0, 50}))
		s.hold(shot, 40*time.Millisecond)
		s.hold(components.Input{}, time.Second)
		s.near("lost to a shot at the head", s.lost(runner), want, 0)
	}
}

func TestLevelAndTeamDecideWhatIsSent(t *testing.T) {
	s := newSession(t, `
rooms:
  - {min: [-200, -200, 0], max: [200, 200, 200]}
  - {min: [1000, -200, 0], max: [1400, 200, 200]}`, 0)
	near, far := s.spawn(arena.KindGun, vec{100, 0, 20}), s.spawn(arena.KindGun, vec{1200, 0, 20})
	get[components.Buildable](s.scene, near).Marked = true
	marked := func() bool { return ecs.Get[components.Buildable](s.player.World(), s.player.Mirrored(near)).Marked }
	s.Run(time.Second)
	equal(s.scene, "sees into another room", s.player.Peer().Sees(far), false)
	equal(s.scene, "sees another team's mark", marked(), false)
	s.player.Peer().SetTeam(1)
	s.Run(time.Second)
	equal(s.scene, "sees its own team's mark", marked(), true)

	next := newScene(t, 10, hall)
	far = next.spawn(arena.KindGun, vec{1200, 0, 20})
	s.player.OnWorld(func() { components.NewSpace(s.player.World(), components.SpaceOf(next.w).Level()) })
	equal(s.scene, "error", s.Server.ChangeWorld(next.w), nil)
	s.Run(time.Second)
	equal(s.scene, "sees across the next level", s.player.Peer().Sees(far), true)
}
