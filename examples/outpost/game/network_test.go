package game_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// session is a scene on a server.
type session struct {
	*scene
	*nettest.Game
}

// person is a client that predicts, and its avatar on the server.
type person struct {
	*nettest.Player
	avatar ecs.Entity
}

func serve(s *scene) *session {
	s.Helper()
	served := &session{s, nettest.NewGame(s.T, s.w, game.ServerConfig(s.w, netsync.ServerConfig{}))}
	game.HandleCommands(served.Server)
	return served
}

func (s *session) join(side uint8) person {
	s.Helper()
	p := s.Join(netsync.ClientConfig{Greeting: "Tester", Steps: game.Steps()}, nettest.Conditions{RoundTrip: 100 * time.Millisecond})
	p.FrameRate = 25
	game.PrepareClient(p.World(), s.arena)
	if side != game.Neutral {
		s.must(netsync.Send(p.Client, game.JoinTeam{Side: side}))
	}
	s.Run(time.Second)
	return person{p, p.Peer().Avatar()}
}

func received[E any](p person) *[]E {
	var events []E
	netsync.OnEvent(p.Client, func(_ ecs.Entity, event E) { events = append(events, event) })
	return &events
}

func TestEveryMoveIsPredicted(t *testing.T) {
	const course = `
boxes: [{min: [200, -300, 0], max: [500, 300, 200]}, {min: [-400, -500, 0], max: [-300, 500, 300]}, {min: [-300, 300, 0], max: [200, 400, 300]}]
ramps: [{min: [-300, -500, 0], max: [200, -300, 70], rises: -y}]`
	for _, c := range []struct {
		class, gear ecs.Kind
		motion      components.Motion
	}{
		{game.KindDretch, ecs.NoKind, components.MotionJump},
		{game.KindAdvancedGranger, ecs.NoKind, components.MotionJump},
		{game.KindMantis, ecs.NoKind, game.MotionPounce},
		{game.KindAdvancedMarauder, ecs.NoKind, game.MotionWallJump},
		{game.KindAdvancedDragoon, ecs.NoKind, game.MotionPounce},
		{game.KindTyrant, ecs.NoKind, game.MotionCharge},
		{game.KindSoldier, ecs.NoKind, game.MotionWallJump},
		{game.KindLightArmour, game.KindJetpack, game.MotionThrust},
	} {
		s := serve(newScene(t, course))
		name, p := s.w.KindName(c.class), s.join(ecs.OfKind[game.Item](s.w, c.class).Side)
		s.embody(p.avatar, c.class, vec{})
		if human := get[game.Human](s.scene, p.avatar); human != nil {
			human.Pack, get[components.FallDamage](s.scene, p.avatar).Damage = c.gear, 0
		}
		s.Run(time.Second)
		before, moved, shots := p.Stats().Corrections, received[components.Moved](p), received[components.Fired](p)
		var walls int
		for i := range 60 {
			controls{
				components.Input{
					Move: mgl32.Vec2{float32(i%7/5) * 0.5, 1}, Yaw: float32(i/6) * 97.3, Pitch: 35, Crouch: i%20 < 12,
					Jump: i%6 == 3 || i%6 == 5 || i%30 > 24, AltFire: i%9 == 0, Fire: i%9 == 4,
				},
				game.Input{Ability: i%10 > 5, Sprint: i%20 > 13, Walk: i%20 == 13},
			}.apply(p.Client)
			s.Run(200 * time.Millisecond)
			if get[components.Transform](s.scene, p.avatar).Up.Z() < 0.5 {
				walls++
			}
		}
		controls{}.apply(p.Client)
		s.Run(3 * time.Second)
		equal(s.scene, name+"'s corrections", p.Stats().Corrections-before, 0)
		equal(s.scene, name+" walked on walls", walls > 0, ecs.Has[game.WallWalk](s.w, p.avatar))
		s.check(name+" made its move", slices.ContainsFunc(*moved, func(m components.Moved) bool { return m.Motion == c.motion }))
		s.check(name+" attacked", len(*shots) > 0)
		s.Settle()
	}
}

func TestAPounceIsPredictedToItsHit(t *testing.T) {
	s := serve(newScene(t, ""))
	p, human := s.join(game.Aliens), s.fighter(game.KindSoldier, vec{300, 0, 40})
	s.embody(p.avatar, game.KindDragoon, vec{})
	s.Run(time.Second)
	before, view := p.Stats().Corrections, components.Input{Pitch: 20}
	ability(view).apply(p.Client)
	s.Run(time.Second)
	controls{Input: view}.apply(p.Client)
	s.Run(2 * time.Second)
	s.near("the hit", s.lost(human), 70, 0)
	equal(s.scene, "corrections", p.Stats().Corrections-before, 0)
}

func TestAClientPlaysByCommands(t *testing.T) {
	s := serve(newScene(t, ""))
	p := s.join(game.Aliens)
	w, refusals, spawns := p.World(), received[game.Refused](p), received[game.Spawned](p)
	self := game.PlayerOf(w, p.Avatar())
	equal(s.scene, "name", ecs.Get[components.Client](w, self).Name.String(), "Tester")
	s.must(netsync.Send(p.Client, game.Suicide{}))
	for _, starter := range []ecs.Kind{game.KindDretch, ecs.NoKind} {
		s.must(netsync.Send(p.Client, game.Choose{Starter: starter}))
	}
	s.Run(time.Second)
	equal(s.scene, "spawns after leaving the queue", len(*spawns), 0)
	s.must(netsync.Send(p.Client, game.Choose{Starter: game.KindGranger}))
	s.Run(time.Second)
	s.check("it is told of the refusal and the spawn", slices.Equal(*refusals, []game.Refused{{Why: game.RefusalDead}}) && len(*spawns) == 1)

	controls{Input: components.Input{Move: forward}}.apply(p.Client)
	s.Run(time.Second)
	controls{}.apply(p.Client)
	s.Run(time.Second)
	components.SpaceOf(w).Index()
	equal(s.scene, "the client's own check", game.Evolve{Class: game.KindMantis}.Check(w, self), game.RefusalNoCredits)
	plan := game.PlanAhead(w, self, game.KindAcidTube)
	equal(s.scene, "the preview", plan.Refusal, allowed)
	s.must(netsync.Send(p.Client, game.Build{What: plan.Kind, At: plan.Position, Up: plan.Up}))
	s.Run(time.Second)
	s.near("the building's distance from the preview", s.position(s.only(game.Aliens, game.KindAcidTube)).Sub(plan.Position).Len(), 0, 0.01)
	equal(s.scene, "free points, as it sees them", game.EconomyOf(w, game.Aliens).Free(), 102)

	p.Leave()
	s.Run(time.Second)
	equal(s.scene, "players and avatars left", count[game.Player](s.scene)+count[game.Avatar](s.scene), 0)
}

// secrets changes all that the humans must not know of the aliens.
func secrets(s *session, alien ecs.Entity, n float32) {
	s.player(alien).Credits = int32(100 * n)
	s.economy(game.Aliens).Momentum, s.economy(game.Aliens).Queued = 60*n, int32(n)
	s.move(alien, alienHome.Add(vec{-200 * n, 0, 0}))
	s.hurt(alien, n, ecs.None)
	for i := range int(n) {
		s.building(game.KindAcidTube, alienHome.Add(vec{100 * float32(i), -300, 0}))
	}
	s.do(alien, game.Say{Text: string(bytes.Repeat([]byte("rush"), int(n))), TeamOnly: true}, allowed)
}

func TestEnemySecretsNeverEnterAPacket(t *testing.T) {
	traffic := func(side uint8, n float32) (sent []byte) {
		s := serve(newScene(t, ""))
		alien, p := s.fighter(game.KindDretch, alienHome.Add(vec{200, 0, 0})), s.join(side)
		p.Link.ToClient.Watch = func(data []byte, _ bool) { sent = append(sent, data...) }
		secrets(s, alien, n)
		s.Run(3 * time.Second)
		s.Settle()
		equal(s.scene, "knows the aliens' economy", game.EconomyOf(p.World(), game.Aliens) != nil, side == game.Aliens)
		return sent
	}
	for side, same := range map[uint8]bool{game.Humans: true, game.Neutral: true, game.Aliens: false} {
		if a, b := traffic(side, 1), traffic(side, 3); len(a) == 0 || bytes.Equal(a, b) != same {
			t.Errorf("side %s: whether its packets are the same whatever the aliens' secrets is not %v", game.SideName(side), same)
		}
	}
}

func TestWhatEachSideSees(t *testing.T) {
	s := serve(openScene(t, ""))
	p, alien, ghost := s.join(game.Humans), s.fighter(game.KindDretch, vec{500, 0, 0}), s.ghost(game.Aliens)
	s.embody(p.avatar, game.KindSoldier, vec{})
	s.player(alien).Credits = 700
	get[components.Transform](s.scene, ghost).Position = vec{100, 0, 50}
	sees := func(e ecs.Entity) bool { return p.Mirrored(e) != ecs.None }
	reactor, overmind, record := s.only(game.Humans, game.KindReactor), s.only(game.Aliens, game.KindOvermind), game.PlayerOf(s.w, alien)
	s.Run(time.Second)
	equal(s.scene, "sees an alien, a ghost, its own far reactor, the Overmind", [4]bool{sees(alien), sees(ghost), sees(reactor), sees(overmind)}, [4]bool{true, false, true, false})
	equal(s.scene, "an enemy's credits", ecs.Get[game.Player](p.World(), p.Mirrored(record)).Credits, 0)

	s.do(alien, game.Suicide{}, allowed)
	s.Run(3 * time.Second)
	equal(s.scene, "sees the dead alien, and its score", [2]bool{sees(alien), sees(record)}, [2]bool{false, true})

	s.must(netsync.Send(p.Client, game.JoinTeam{Side: game.Aliens}))
	s.Run(time.Second)
	equal(s.scene, "after a change of team, sees the reactor and the Overmind", [2]bool{sees(reactor), sees(overmind)}, [2]bool{false, true})
	s.check("it has lost the humans' economy", game.EconomyOf(p.World(), game.Humans) == nil)
	equal(s.scene, "a teammate's credits", ecs.Get[game.Player](p.World(), p.Mirrored(record)).Credits, 700)
}

func TestChatReachesItsAudience(t *testing.T) {
	s := serve(openScene(t, ""))
	alien, human := s.join(game.Aliens), s.join(game.Humans)
	open, ours, theirs, pings := received[game.Said](human), received[game.SaidToTeam](alien), received[game.SaidToTeam](human), received[game.Pinged](human)
	s.must(netsync.Send(alien.Client, game.Say{Text: "hello"}))
	s.must(netsync.Send(alien.Client, game.Say{Text: "left", TeamOnly: true}))
	s.Run(3 * time.Second)
	equal(s.scene, "lines", [3]int{len(*open), len(*ours), len(*theirs)}, [3]int{1, 1, 0})
	s.check("both pings are told", len(*pings) == 2 && (*pings)[0].Milliseconds >= 100)
}

func TestClientsCarryOverToTheNextWorld(t *testing.T) {
	s := serve(newScene(t, ""))
	p := s.join(game.Humans)
	s.embody(p.avatar, game.KindBattlesuit, vec{})
	s.Run(time.Second)
	data, err := save.Marshal(s.w, nil)
	s.must(err)
	saved, err := save.Parse(data)
	s.must(err)

	fresh, loaded := newScene(t, ""), newScene(t, "")
	s.must(saved.Load(loaded.w))
	for _, c := range []struct {
		*scene
		body ecs.Kind
	}{{fresh, game.KindWaiting}, {loaded, game.KindBattlesuit}} {
		s.must(s.Server.ChangeWorld(c.w))
		s.Run(time.Second)
		equal(s.scene, "body", p.World().KindOf(p.Avatar()), c.body)
		equal(s.scene, "side", components.SideOf(p.World(), p.Avatar()), game.Humans)
		equal(s.scene, "players", count[game.Player](c.scene), 1)
	}
}

func TestServerConfigKeepsGivenStepsAndRules(t *testing.T) {
	w := ecs.NewWorld(game.Schema)
	var derived ecs.KindInfo
	for _, kind := range w.Raw().Kinds() {
		if kind.Extends != ecs.NoKind && ecs.OfKind[game.Fighter](w, kind.Kind) != nil {
			derived = kind
		}
	}
	given := map[ecs.Kind]netsync.Rule{derived.Extends: {Interest: netsync.OwnerOnly}}
	config := game.ServerConfig(w, netsync.ServerConfig{Steps: []netsync.StepFunc{func(*netsync.Step) {}}, Rules: given})
	if len(config.Steps) != 1 || len(given) != 1 {
		t.Errorf("there are %d steps, and the caller's map has %d rules", len(config.Steps), len(given))
	}
	for kind, want := range map[ecs.Kind]netsync.Interest{
		derived.Extends: netsync.OwnerOnly, derived.Kind: netsync.OwnerOnly, game.KindParticipant: netsync.Always,
	} {
		if got := config.Rules[kind].Interest; got != want {
			t.Errorf("%s has the interest %v, want %v", w.KindName(kind), got, want)
		}
	}
}
