package game_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

func TestHitZones(t *testing.T) {
	s := newScene(t, "")
	victim, rifleman := s.fighter(game.KindLightArmour, vec{}), s.fighter(game.KindSoldier, vec{60, 0, 0}, game.KindRifle)
	wounds := heard[components.Wounded](s)
	s.fire(rifleman, vec{0, 0, 54}, false)
	s.near("a bullet to the head", (*wounds)[0].Amount, 4, 0)
	bite := components.Strike{Attack: ecs.OfKind[components.Weapon](s.w, game.KindDretchBite).Attack}
	for at, want := range map[vec]float32{{15, 0, 55}: 28.8, {-15, 0, 40}: 18, {15, 0, 40}: 12.6, {15, 0, 10}: 9} {
		s.near("a bite", bite.Hit(s.w, victim, at, up, 0), want, 0.001)
	}
}

func TestFriendlyClaws(t *testing.T) {
	s := newScene(t, "")
	mantis, marauder, dretch := s.fighter(game.KindMantis, vec{}), s.fighter(game.KindMarauder, vec{60, 0, 0}), s.fighter(game.KindDretch, vec{-60, 0, 0})
	s.fire(mantis, s.position(marauder), false)
	s.near("a marauder's loss", s.lost(marauder), 20, 0)
	s.run(second)
	s.fire(mantis, s.position(dretch), false)
	s.near("a dretch's loss", s.lost(dretch), 0, 0)
	equal(s, "its velocity", s.velocity(dretch), vec{-400, 0, 64})
}

func TestDretchBitesOnlyWhatIsSoft(t *testing.T) {
	constructing := components.BuildableValues{Stage: ecs.Some(components.StageConstructing)}.Apply
	s := newScene(t, "")
	armoury, dretch, bites := s.building(game.KindArmoury, vec{70, 0, 0}, constructing), s.fighter(game.KindDretch, vec{}), heard[components.Fired](s)
	s.play(dretch, components.Input{}, second)
	equal(s, "bites at an unfinished armoury", len(*bites), 2)
	s.play(dretch, components.Input{Yaw: 180}, 10*second)
	s.play(dretch, components.Input{}, second)
	equal(s, "bites once it is finished", len(*bites), 2)
	s.w.Despawn(armoury)
	turret := s.building(game.KindMachineGun, vec{70, 0, 0})
	s.run(tick)
	s.near("a turret's loss", s.lost(turret), 36, 0)
}

func TestZapChainsToFour(t *testing.T) {
	s := newScene(t, "")
	alien, first := s.fighter(game.KindAdvancedMarauder, vec{-150, 0, 0}), s.fighter(game.KindSoldier, vec{})
	var others []ecs.Entity
	for _, feet := range []vec{{0, 120, 0}, {0, -60, 0}, {60, 0, 0}, {60, 60, 0}, {130, 0, 0}} {
		others = append(others, s.fighter(game.KindSoldier, feet))
	}
	s.fire(alien, s.position(first), true)
	s.near("the first's loss", s.lost(first), 60, 0)
	s.near("over 120", s.lost(others[0]), 50.934, 0.001)
	s.near("the fifth's", s.lost(others[4]), 0, 0)
}

func TestSlowingHits(t *testing.T) {
	s := newScene(t, "")
	human, mantis := s.fighter(game.KindBattlesuit, vec{}), s.fighter(game.KindMantis, vec{60, 0, 0})
	s.fire(mantis, s.position(human), false)
	s.near("share of speed after a claw", get[components.Mover](s, human).SlowScale, 0.75, 0)
	s.play(human, components.Input{}, second)
	equal(s, "stamina used", get[game.Stamina](s, human).Used, 6000-1500*3)
	s.fire(s.fighter(game.KindAdvancedGranger, vec{-100, 0, 0}), s.position(human), true)
	s.near("share of speed after spit", get[components.Mover](s, human).SlowScale, 0.5, 0)
}

func TestHeavyWeapons(t *testing.T) {
	s := newScene(t, "")
	for class, speed := range map[ecs.Kind]float32{game.KindDretch: 400, game.KindDragoon: 111.11, game.KindTyrant: 100} {
		alien := s.fighter(class, vec{500, speed * 10, 0}.Sub(vec{0, 2500, 0}))
		s.fire(s.fighter(game.KindSoldier, s.position(alien).Sub(vec{500, 0, 0}), game.KindMassDriver), s.position(alien), false)
		s.near("speed from a slug", s.velocity(alien).Len(), speed, 0.01)
	}

	human, hit := s.fighter(game.KindSoldier, vec{}, game.KindLucifer), s.fighter(game.KindTyrant, vec{400, 0, 0})
	s.play(human, components.Input{Fire: true}, 1500)
	s.play(human, components.Input{}, second)
	s.near("a half-charged orb", s.lost(hit), 132, 0)
	equal(s, "ammunition", get[components.Arsenal](s, human).Slot(game.KindLucifer).Ammo, 95)
	s.near("its splash", ecs.OfKind[components.Missile](s.w, game.KindLuciferOrb).Splash.Scaled(0.5).Damage, 66, 0)
	s.near("a grenade from 96", ecs.OfKind[components.Missile](s.w, game.KindThrownGrenade).Splash.DamageAt(96), 155, 0)
}

func TestEveryWeaponDoesHarm(t *testing.T) {
	s := newScene(t, "")
	for _, ware := range append(game.Catalogue[game.Ware](s.w, game.Humans), game.KindBlaster) {
		if ecs.OfKind[components.Weapon](s.w, ware) == nil || ware == game.KindConstructionKit {
			continue
		}
		s := newScene(t, "")
		human, target := s.fighter(game.KindBattlesuit, vec{}, ware), s.building(game.KindBarricade, vec{90, 0, 0})
		get[components.Health](s, target).Regen = 0
		if w := ecs.OfKind[game.Ware](s.w, ware); w != nil && w.Place == game.PlaceBelt {
			get[game.Human](s, human).Grenade = ware
			s.play(human, components.Input{Pitch: -85}, tick)
			s.do(human, game.Throw{}, allowed)
			s.do(human, game.Throw{}, game.RefusalDoNotHave)
			s.run(5 * second)
		} else {
			s.play(human, components.Input{Fire: true}, 3*tick)
			s.play(human, components.Input{}, 3*tick)
		}
		s.check(s.w.KindName(ware)+" hurts", s.lost(target) > 0)
	}
	for _, class := range game.Catalogue[game.Alien](s.w, game.Aliens) {
		s := newScene(t, "")
		human := s.fighter(game.KindSoldier, vec{60, 0, 0})
		s.fire(s.fighter(class, vec{}), s.position(human), false)
		s.check(s.w.KindName(class)+" hurts", s.lost(human) > 0)
	}
}

func TestFirebombBurnsAndSpitDouses(t *testing.T) {
	s := newScene(t, "")
	human, egg := s.fighter(game.KindBattlesuit, vec{}), s.building(game.KindEgg, vec{60, 0, 0})
	get[game.Human](s, human).Grenade = game.KindFirebomb
	s.play(human, components.Input{Pitch: -89}, tick)
	s.do(human, game.Throw{}, allowed)
	s.move(human, vec{-1500, 0, 0})
	s.run(6 * second)
	fire := get[components.Ignitable](s, egg)
	s.check("the egg burns, and so does the floor", fire.Burning && fire.Starter == human && count[components.Ignitable](s) > 10)

	granger := s.fighter(game.KindAdvancedGranger, vec{160, 0, 0})
	s.fire(granger, s.position(egg), true)
	components.SendIgnite(s.w, egg, &components.Ignite{})
	s.check("spit puts it out for a while, for pay", !fire.Burning && s.player(granger).Credits >= 20 && s.player(granger).Credits%20 == 0)
}

func TestKitRepairs(t *testing.T) {
	s := newScene(t, "")
	drill, human := s.building(game.KindDrill, vec{80, 0, 0}), s.fighter(game.KindSoldier, vec{}, game.KindConstructionKit)
	s.hurt(drill, 100, ecs.None)
	s.play(human, components.Input{Fire: true}, 2*second)
	s.near("lost after two blows", s.lost(drill), 80, 0)
}

func TestBarbsReturnSoonerNearHome(t *testing.T) {
	for building, period := range map[ecs.Kind]float32{game.KindDrill: 12000, game.KindLeech: 8000, game.KindBooster: 4000} {
		s := newScene(t, "")
		s.building(building, vec{-80, 0, 0})
		alien := s.fighter(game.KindAdvancedDragoon, vec{})
		s.run(second)
		s.fire(alien, vec{1000, 0, 500}, true)
		thrown, slot := s.w.Now(), get[components.Arsenal](s, alien).Slot(game.KindAdvancedDragoonBite)
		for slot.Ammo == 2 && s.w.Now().Sub(thrown) < 20*second {
			s.w.Step()
		}
		s.near("the wait for a barb", float32(s.w.Now().Sub(thrown)), period, 100)
	}
}

func TestRadarShowsEnemiesThroughWalls(t *testing.T) {
	s := newScene(t, "boxes: [{min: [400, -2000, 0], max: [420, 2000, 1000]}]")
	human := s.fighter(game.KindSoldier, vec{})
	alien := s.fighter(game.KindDretch, vec{900, 0, 0})
	s.fighter(game.KindDretch, vec{1100, 0, 0})
	s.run(second)
	blips := &get[game.Human](s, human).Blips
	equal(s, "blips with no radar", blips.Len(), 0)
	get[game.Human](s, human).Pack = game.KindRadar
	s.run(second)
	s.check("only the dretch in range shows", blips.Len() == 1 && blips.Items()[0] == game.Blip{At: s.position(alien)})
}
