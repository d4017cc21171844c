package game_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// level returns the feet of a class whose position is level with a building's, some way along x.
func (s *scene) level(class ecs.Kind, building ecs.Entity, x float32) vec {
	return s.position(building).Add(vec{x, 0, ecs.OfKind[components.Body](s.w, class).Min.Z()})
}

func TestAcidTubeAndReactor(t *testing.T) {
	s := newScene(t, "")
	tube, reactor := s.building(game.KindAcidTube, vec{0, 0, 100}), s.only(game.Humans, game.KindReactor)
	bare, light := s.fighter(game.KindSoldier, s.level(game.KindSoldier, tube, 150)), s.fighter(game.KindLightArmour, s.level(game.KindSoldier, tube, -150))
	friend, zapped := s.fighter(game.KindTyrant, vec{0, 100, 0}), s.fighter(game.KindTyrant, s.level(game.KindTyrant, reactor, 100))
	arcs := heard[game.Zapped](s)
	s.run(second)
	s.near("acid with no armour", s.lost(bare), 13, 0.001)
	s.near("acid with light armour", s.lost(light), 6.5, 0.001)
	s.near("acid to an alien", s.lost(friend), 0, 0)
	s.near("the reactor's zap", s.lost(zapped), 16.25, 0.001)
	s.check("both show it", get[game.Aura](s, tube).Firing && len(*arcs) == 1)

	s.hurt(s.only(game.Aliens, game.KindOvermind), 750, ecs.None)
	s.run(second)
	s.near("acid once the Overmind is dead", s.lost(bare), 14.3, 0.001)
	equal(s, "firing", get[game.Aura](s, tube).Firing, false)
}

func TestOvermindHurtsTheWeakest(t *testing.T) {
	s := newScene(t, "")
	near, weak := s.fighter(game.KindSoldier, alienHome.Add(vec{150, 0, 0})), s.fighter(game.KindLightArmour, alienHome.Add(vec{-250, 0, 0}))
	far := s.fighter(game.KindSoldier, alienHome.Add(vec{500, 100, 0}))
	s.hurt(weak, 10, ecs.None)
	s.hurt(far, 50, ecs.None)
	s.run(2 * second)
	equal(s, "health lost", [3]float32{s.lost(near), s.lost(weak), s.lost(far)}, [3]float32{0, 20, 50})
}

func TestCreepSlowsGroundedHumans(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindLeech, vec{})
	for feet, c := range map[vec]struct {
		class ecs.Kind
		scale float32
	}{{90, 0, 0}: {game.KindSoldier, 0.5}, {-90, 0, 0}: {game.KindLightArmour, 0.75}, {0, 100, 0}: {game.KindSoldier, 0}, {0, 0, 50}: {game.KindSoldier, 0}} {
		human := s.fighter(c.class, feet)
		s.run(second / 2)
		s.near("share of speed", get[components.Mover](s, human).SlowScale, c.scale, 0)
	}
}

func TestAliensHealFasterAmongTheirOwn(t *testing.T) {
	s := newScene(t, "")
	alien := s.fighter(game.KindTyrant, vec{})
	s.hurt(alien, 340, ecs.None)
	s.run(2 * second)
	heals := func(where string, scale float32) {
		s.Helper()
		s.run(second / 2)
		before := s.lost(alien)
		s.run(second)
		s.near("healing "+where, before-s.lost(alien), 3.9*scale, 0.01)
	}
	heals("alone", 1)
	s.fighter(game.KindDretch, vec{200, 0, 0})
	heals("with a teammate", 2)
	s.fighter(game.KindDretch, vec{-200, 0, 0})
	heals("with two", 4)
	s.move(alien, alienHome.Add(vec{600, 0, 0}))
	heals("near home", 2)
	s.move(alien, alienHome.Add(vec{100, 0, 0}))
	heals("on creep", 4)
	s.building(game.KindBooster, alienHome.Add(vec{250, 0, 0}))
	heals("by a booster", 8)
}

func TestBoosterPoisonsAndMedkitCures(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindBooster, vec{100, 0, 0})
	alien, human := s.fighter(game.KindMarauder, vec{}), s.fighter(game.KindLightArmour, vec{-1000, 0, 0})
	poison := get[game.Poison](s, human)
	s.do(human, game.UseMedkit{}, game.RefusalUnhurt)
	s.hurt(human, 1, alien)
	equal(s, "poisoned with no boost", poison.Poisoned, false)
	s.play(alien, components.Input{Move: forward}, second/2)
	s.play(alien, components.Input{Move: forward, Yaw: 180}, second/2)
	s.play(alien, components.Input{}, 0)
	components.SendDamage(s.w, human, &components.Damage{Amount: 2, Source: alien, Harm: ecs.OfKind[components.Weapon](s.w, game.KindZap).Attack.Harm})
	equal(s, "poisoned by a zap", poison.Poisoned, false)
	s.hurt(human, 1, alien)
	s.run(12 * second)
	s.near("lost to ten seconds of poison", s.lost(human), 3+25, 0.001)

	s.hurt(human, 2, alien)
	s.do(human, game.UseMedkit{}, allowed)
	s.do(human, game.UseMedkit{}, game.RefusalDoNotHave)
	s.hurt(human, 5, alien)
	equal(s, "poisoned just after a medkit", poison.Poisoned, false)
	s.run(700)
	s.near("lost before the first dose", s.lost(human), 35, 0.001)
	s.run(800)
	s.near("lost after doses at 800 and 1440", s.lost(human), 33, 0.001)
	s.run(8 * second)
	s.near("lost in the end", s.lost(human), 5, 0.001)
	s.hurt(human, 1, alien)
	s.check("the boost has worn off", !poison.Poisoned && !get[game.Alien](s, alien).Boosted)
}

func TestMedipadHealsOneAtATime(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindMedipad, vec{})
	first := s.fighter(game.KindSoldier, vec{20, 0, 6})
	s.hurt(first, 20, ecs.None)
	get[game.Medkit](s, first).Carried, get[game.Stamina](s, first).Used = false, 9000
	s.run(tick)
	other := s.fighter(game.KindSoldier, vec{-20, 0, 6})
	s.hurt(other, 50, ecs.None)
	get[game.Poison](s, other).Poisoned = true
	s.run(900)
	s.near("the patient's wound", s.lost(first), 10, 0.001)
	equal(s, "its stamina used", get[game.Stamina](s, first).Used, 4500)
	s.check("the other is only cured", s.lost(other) == 50 && !get[game.Poison](s, other).Poisoned && !get[game.Medkit](s, first).Carried)
	s.run(2 * second)
	s.near("the other's wound", s.lost(other), 40, 0.001)
	equal(s, "has a medkit", get[game.Medkit](s, first).Carried, true)
}

func TestResupply(t *testing.T) {
	for _, c := range []struct {
		building, weapon ecs.Kind
		refills          bool
	}{{game.KindArmoury, game.KindRifle, true}, {game.KindDrill, game.KindRifle, false}, {game.KindDrill, game.KindLasgun, true}} {
		s := newScene(t, "")
		s.building(c.building, vec{})
		slot := get[components.Arsenal](s, s.fighter(game.KindSoldier, vec{100, 0, 0}, c.weapon)).Slot(c.weapon)
		slot.Ammo = 1
		s.run(second / 2)
		equal(s, s.w.KindName(c.weapon)+" refilled at "+s.w.KindName(c.building), slot.Ammo > 1, c.refills)
	}
}

func TestMachineGunShootsAliensInRange(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindMachineGun, vec{})
	near, far := s.fighter(game.KindTyrant, vec{175 + 32, 0, 0}), s.fighter(game.KindTyrant, vec{0, 400, 0})
	s.run(second)
	before := s.lost(near)
	s.run(second)
	s.near("a second of bullets from 175", s.lost(near)-before, 8*3, 0.2)
	s.near("lost out of range", s.lost(far), 0, 0)
}

func TestRocketPodFiresOnlyWhenSafe(t *testing.T) {
	s := newScene(t, "")
	pod := s.building(game.KindRocketPod, vec{})
	target, human := s.fighter(game.KindTyrant, vec{900, 0, 0}), s.fighter(game.KindSoldier, vec{860, 55, 0})
	s.run(4 * second)
	s.near("lost while a human is beside it", s.lost(target), 0, 0)
	s.move(human, vec{0, 900, 0})
	dretch := s.fighter(game.KindDretch, vec{-120, 0, 0})
	s.run(3 * second)
	s.check("a dretch shuts it", get[game.Pod](s, pod).Shut && s.lost(target) == 0)
	s.do(dretch, game.Suicide{}, allowed)
	s.run(2 * second)
	s.near("lost to a rocket", s.lost(target), 40, 0)
}

func TestRocketsDoNotTurnTowardHumans(t *testing.T) {
	s := newScene(t, "")
	pod, target := s.building(game.KindDrill, vec{-200, 0, 0}), s.fighter(game.KindTyrant, vec{900, 300, 0})
	human := s.fighter(game.KindSoldier, vec{850, 250, 0})
	shot := components.Shot{Shooter: pod, Weapon: game.KindRocketLauncher, From: vec{0, 0, 46}, Direction: vec{1, 0, 0}, Target: target}
	s.must(shot.Fire(s.w))
	s.run(3 * second)
	s.near("lost by the human", s.lost(human), 0, 0)
	s.move(human, vec{0, 900, 0})
	before := s.lost(target)
	s.must(shot.Fire(s.w))
	s.run(1500)
	s.check("with the human gone, a rocket homes", s.lost(target) > before+30)
}

func TestBarricadeDucksForAliensOnly(t *testing.T) {
	s := newScene(t, "")
	barricade := s.building(game.KindBarricade, vec{})
	top := func() float32 { return get[components.Body](s, barricade).Box().Max.Z() }
	human, alien := s.fighter(game.KindSoldier, vec{-80, 0, 0}), s.fighter(game.KindDretch, vec{80, 0, 0})
	s.play(human, components.Input{Move: forward}, second)
	s.near("its top with a human at it", top(), 60, 0)
	s.play(alien, components.Input{Move: forward, Yaw: 180}, second)
	s.near("with an alien", top(), 15, 0.001)
	s.play(alien, components.Input{}, 0)
	s.move(human, vec{0, 0, 31})
	s.play(human, components.Input{}, 3*second)
	s.near("with a human on top", top(), 15, 0.001)
	s.move(human, vec{-200, 0, 0})
	s.run(second)
	s.near("when left alone", top(), 60, 0)
	s.hurt(s.only(game.Aliens, game.KindOvermind), 750, ecs.None)
	s.run(2 * second)
	s.near("with no power", top(), 15, 0.001)
}

func TestHiveHuntsAndRetaliates(t *testing.T) {
	s := newScene(t, "")
	hive := s.building(game.KindHive, vec{})
	human := s.fighter(game.KindBattlesuit, vec{700, 0, 0})
	s.run(2 * second)
	equal(s, "swarms at a human out of range", count[game.Hunter](s), 0)
	s.hurt(hive, 1, human)
	s.hurt(hive, 1, human)
	equal(s, "swarms at an attacker", count[game.Hunter](s), 1)
	s.move(human, vec{400, 250, 0})
	s.run(2500)
	s.near("lost to a swarm that turned", s.lost(human), 16, 0.001)
	s.run(2500)
	s.near("lost to the next", s.lost(human), 32, 0.001)
}

func TestTrapperLeadsAndHolds(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindTrapper, vec{0, 0, 350}, components.TransformValues{Up: ecs.Some(vec{0, 0, -1})}.Apply)
	aside, runner := s.fighter(game.KindSoldier, vec{0, 215, 0}), s.fighter(game.KindSoldier, vec{-500, 0, 0})
	get[components.Transform](s, aside).Position[2] = 50
	shots := heard[components.Fired](s)
	s.play(runner, components.Input{Move: forward}, 2500)
	caught := s.position(runner)
	s.play(runner, components.Input{Move: forward, Jump: true}, 2*second)
	equal(s, "where the runner is", s.position(runner), caught)
	equal(s, "blobs, with none for one outside the cone or already caught", len(*shots), 1)
}

func TestSpikerWaitsForItsMoment(t *testing.T) {
	s := newScene(t, "")
	spiker, volleys := s.building(game.KindSpiker, vec{}), heard[game.Volleyed](s)
	human := s.fighter(game.KindBattlesuit, vec{450, 0, 0})
	s.run(second)
	equal(s, "volleys at one that is far", len(*volleys), 0)
	s.hold(human, controls{components.Input{Move: forward, Yaw: 180}, game.Input{Walk: true}}, 0)
	for end := s.w.Now().Add(5 * second); len(*volleys) == 0 && s.w.Now() < end; {
		s.w.Step()
	}
	s.near("distance at the volley", s.position(human).X(), 52, 16) // 60 are expected from 68, and it walks 16 a tick
	s.hurt(spiker, 1, human)
	s.run(4 * second)
	equal(s, "volleys while it rests", len(*volleys), 1)

	s.play(human, components.Input{}, 0)
	s.move(human, vec{450, 0, 0})
	s.run(2 * second)
	s.hurt(spiker, 1, human)
	equal(s, "spikes when hurt", count[components.Missile](s), 26)
	s.run(5 * second)
	s.fighter(game.KindTyrant, vec{60, 0, 0})
	s.hurt(spiker, 1, human)
	s.check("it leaves out those aimed at a friend", count[components.Missile](s) > 0 && count[components.Missile](s) < 26)
}
