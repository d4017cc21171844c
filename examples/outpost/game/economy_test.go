package game_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// skip moves the clock on, with nothing happening meanwhile.
func (s *scene) skip(to ecs.Duration) { s.w.Raw().SetClock(int64(to/tick), s.w.Rate()) }

func TestAKillPaysByShare(t *testing.T) {
	for age, momentum := range map[ecs.Duration]float32{0: 3.48075, 1800 * second: 6.9615} {
		s := newScene(t, "")
		victim := s.fighter(game.KindLightArmour, vec{}, game.KindLasgun)
		first, last := s.fighter(game.KindDretch, vec{500, 0, 0}), s.fighter(game.KindDretch, vec{600, 0, 0})
		for range 7 {
			s.ghost(game.Humans)
		}
		s.ghost(game.Neutral)
		s.skip(age)
		s.near("value", game.Value(s.w, victim), 425, 0)
		s.hurt(victim, 60, first)
		s.hurt(victim, 90, last)
		equal(s, "credits", [2]int32{s.player(first).Credits, s.player(last).Credits}, [2]int32{255, 170})
		s.near("momentum", s.economy(game.Aliens).Momentum, momentum, 1e-4)
		equal(s, "kills and deaths", [3]int32{s.player(first).Kills, s.player(last).Kills, s.player(victim).Deaths}, [3]int32{0, 1, 1})
		equal(s, "score", get[components.Client](s, game.PlayerOf(s.w, last)).Score, 17)
		equal(s, "the match's kills", ecs.Resource[game.Match](s.w).Kills, 1)
	}
}

func TestWagesFinesAndTheCap(t *testing.T) {
	s := newScene(t, "")
	killer, mate, waiting := s.fighter(game.KindSoldier, vec{}), s.fighter(game.KindSoldier, vec{100, 0, 0}), s.ghost(game.Humans)
	s.player(mate).Credits = 1900
	s.run(120 * second)
	equal(s, "credits", [3]int32{s.player(killer).Credits, s.player(mate).Credits, s.player(waiting).Credits}, [3]int32{200, 2000, 0})
	s.hurt(mate, 100, killer)
	equal(s, "credits after a team kill", s.player(killer).Credits, 50)
	equal(s, "the match's kills", ecs.Resource[game.Match](s.w).Kills, 0)
}

func TestLeavingDoesNotRobAnAttacker(t *testing.T) {
	s := newScene(t, "")
	dretch, quitter, turncoat := s.fighter(game.KindDretch, vec{}), s.fighter(game.KindSoldier, vec{200, 0, 0}), s.fighter(game.KindSoldier, vec{400, 0, 0})
	s.hurt(quitter, 50, dretch)
	s.hurt(turncoat, 25, dretch)
	s.player(turncoat).Credits = 1000
	s.fire(turncoat, vec{2000, 0, 50}, false)
	equal(s, "missiles", count[components.Missile](s), 1)
	game.RemovePlayer(s.w, game.PlayerOf(s.w, quitter))
	s.do(turncoat, game.JoinTeam{Side: game.Aliens}, allowed)
	equal(s, "credits", [2]int32{s.player(dretch).Credits, s.player(turncoat).Credits}, [2]int32{150, 0})
	equal(s, "missiles of a player that changed side", count[components.Missile](s), 0)
	equal(s, "avatars", count[game.Avatar](s), 2)
}

func TestFinishingAndDeconstructingMoveMomentum(t *testing.T) {
	s := newScene(t, "")
	ecs.Resource[game.Momentum](s.w).BaseDoubles, ecs.Resource[game.Momentum](s.w).HalfLife = 1<<50, 1<<50
	granger, completed := s.fighter(game.KindGranger, vec{}), heard[game.Completed](s)
	s.do(granger, s.site(game.KindEgg, vec{80, 0, 0}), allowed)
	egg := s.economy(game.Aliens).Newest
	s.run(15 * second)
	s.near("momentum", s.economy(game.Aliens).Momentum, 4.2, 1e-4)
	equal(s, "announcements", len(*completed), 1)
	equal(s, "free points", s.economy(game.Aliens).Free(), 100)

	s.hurt(egg, 125, ecs.None)
	s.do(granger, game.Deconstruct{Building: egg}, allowed)
	s.near("momentum", s.economy(game.Aliens).Momentum, 2.1, 1e-3)
	equal(s, "free points", s.economy(game.Aliens).Free(), 110)
	equal(s, "wait", s.player(granger).BuildWait, 3750)
	equal(s, "score", get[components.Client](s, game.PlayerOf(s.w, granger)).Score, 0)
	equal(s, "buildings destroyed", ecs.Resource[game.Match](s.w).Destroyed, 0)
}

func TestDestroyingATurret(t *testing.T) {
	s := newScene(t, "")
	turret, alien := s.building(game.KindMachineGun, vec{}), s.fighter(game.KindTyrant, vec{1000, 0, 0})
	lost := heard[game.Lost](s)
	s.hurt(turret, 250, alien)
	equal(s, "queued points", s.economy(game.Humans).Queued, 10)
	equal(s, "credits before the blast", s.player(alien).Credits, 0)
	for s.w.Alive(turret) {
		s.w.Step()
	}
	s.near("momentum", s.economy(game.Aliens).Momentum, 5.6, 0.015) // the fuse lets the base grow a little
	equal(s, "credits", s.player(alien).Credits, 100)
	equal(s, "totals", [2]int32{s.economy(game.Aliens).Total, s.economy(game.Humans).Total}, [2]int32{125, 115})
	s.check("the humans were told", len(*lost) == 1 && (*lost)[0] == game.Lost{What: game.KindMachineGun, By: game.PlayerOf(s.w, alien)})
}

func TestAnOldBlowCapturesNothing(t *testing.T) {
	s := newScene(t, "")
	tube, human := s.building(game.KindAcidTube, vec{}), s.fighter(game.KindSoldier, vec{1000, 0, 0})
	s.hurt(tube, 100, human)
	s.run(6 * second)
	s.hurt(tube, 100, ecs.None)
	s.run(6 * second)
	s.check("the attacker was paid", s.player(human).Credits > 0)
	equal(s, "total", s.economy(game.Humans).Total, 120)
}

func TestMomentumFadesAndRelocks(t *testing.T) {
	s := newScene(t, "")
	economy, unlocks := s.economy(game.Humans), heard[game.Unlocked](s)
	economy.Momentum = 100
	s.run(60 * second)
	s.near("momentum after a minute", economy.Momentum, 87.055, 0.01)
	s.run(240 * second)
	s.near("momentum after five", economy.Momentum, 50, 0.01)

	for _, step := range []struct {
		momentum float32
		open     bool
	}{{99, false}, {101, true}, {93.5, true}, {92.9, false}, {99, false}} {
		economy.Momentum = step.momentum
		s.run(second / 2)
		equal(s, "the jetpack's being open", game.IsUnlocked(s.w, game.KindJetpack), step.open)
	}
	var told []bool
	for _, u := range *unlocks {
		if u.Item == game.KindJetpack {
			told = append(told, u.Open)
		}
	}
	s.check("each change was told once", len(told) == 2 && told[0] && !told[1])
}

func TestLostPointsReturnEverMoreSlowly(t *testing.T) {
	for age, period := range map[ecs.Duration]float32{0: 3750, 600 * second: 7500, 1200 * second: 15000} {
		s := newScene(t, "")
		s.skip(age)
		for s.economy(game.Humans).Queued = 2; s.economy(game.Humans).Queued == 2; {
			s.w.Step()
		}
		s.near("the wait for a point", float32(s.w.Now().Sub(0)-age), period, 0.02*period)
	}
}

func TestMinersYieldPoints(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindDrill, vec{0, 0, 20})
	s.run(tick)
	equal(s, "total with a lone drill", s.economy(game.Humans).Total, 150)
	leech := s.building(game.KindLeech, vec{1000, 0, 0})
	s.run(tick)
	equal(s, "totals at 0.84375 each", [2]int32{s.economy(game.Aliens).Total, s.economy(game.Humans).Total}, [2]int32{145, 145})
	s.hurt(leech, 200, ecs.None)
	s.run(tick)
	equal(s, "totals once one is dead", [2]int32{s.economy(game.Aliens).Total, s.economy(game.Humans).Total}, [2]int32{120, 150})
}

func TestWithoutTransferADeficitCutsPower(t *testing.T) {
	s := newScene(t, "")
	rules, builder := ecs.Resource[game.Budget](s.w), s.fighter(game.KindSoldier, vec{-1000, 1100, 0}, game.KindConstructionKit)
	near, middle, far := s.building(game.KindMachineGun, vec{-1000, 1000, 0}), s.building(game.KindMachineGun, vec{}), s.building(game.KindMachineGun, vec{1000, 0, 0})
	powered := func(budget float32) (on [3]bool) {
		rules.Initial = budget
		s.run(2 * tick)
		for i, e := range [...]ecs.Entity{near, middle, far} {
			on[i] = get[components.Buildable](s, e).Powered
		}
		return on
	}
	equal(s, "power with transfer", powered(35), [3]bool{true, true, true})
	rules.Transfer = false
	equal(s, "power when 5 short", powered(35), [3]bool{true, true, false})
	s.do(builder, game.Mark{Building: near}, allowed)
	equal(s, "power with a mark", powered(35), [3]bool{false, true, true})
	equal(s, "power when 15 short", powered(25), [3]bool{false, true, false})
	equal(s, "power once covered", powered(40), [3]bool{true, true, true})

	s.hurt(near, 100, ecs.None)
	s.do(builder, game.Deconstruct{Building: near}, allowed)
	equal(s, "free and queued", [2]int32{s.economy(game.Humans).Free(), s.economy(game.Humans).Queued}, [2]int32{6, 4})
}

func TestBasesAreCutAtLongGaps(t *testing.T) {
	for gaps, want := range map[int]int{9: 2, 4: 1} {
		s := newScene(t, "")
		for i := range gaps + 1 {
			s.building(game.KindDrill, vec{-100 * float32(i), 0, 0})
		}
		s.building(game.KindDrill, vec{1200, 1600, 0})
		s.run(second)
		own := game.BasesOf(s.w, game.Humans).Own.Items()
		equal(s, "bases in the hall", len(own)-1, want)
		s.check("the main base is first", !own[0].Outpost && own[1].Outpost)
		if want == 2 {
			s.near("centre", own[1].Center.X(), -450, 0.01)
			s.near("radius", own[1].Radius, 250+141.42, 0.01)
			s.near("a lone building's radius", own[2].Radius, 128, 0)
		}
	}
}

func TestEnemyBasesAreKnownOnceSeen(t *testing.T) {
	s := newScene(t, "boxes: [{min: [400, -500, 0], max: [420, 500, 1000]}]")
	s.building(game.KindLeech, vec{800, 0, 0})
	scout, bases := s.fighter(game.KindSoldier, vec{}), game.BasesOf(s.w, game.Humans)
	s.run(second)
	equal(s, "enemy bases behind a wall", bases.Enemy.Len(), 0)
	s.move(scout, vec{800, 1500, 0})
	s.run(second)
	s.move(scout, vec{})
	s.run(second)
	s.check("the leech alone is remembered", bases.Enemy.Len() == 1 && bases.Enemy.Items()[0].Center.X() == 800)
}

func TestEachBaseWarnsOnceInAWhile(t *testing.T) {
	s := newScene(t, "")
	first, other := s.building(game.KindDrill, vec{}), s.building(game.KindDrill, vec{100, 0, 0})
	alien, human, warnings := s.fighter(game.KindDretch, vec{1000, 0, 0}), s.fighter(game.KindSoldier, vec{-1000, 0, 0}), heard[game.BaseAttacked](s)
	s.run(second)
	s.hurt(first, 1, human)
	equal(s, "warnings of friendly fire", len(*warnings), 0)
	s.hurt(first, 1, alien)
	s.hurt(other, 1, alien)
	s.hurt(s.only(game.Humans, game.KindTelenode), 1, alien)
	s.check("the outpost and the main base warn once each", len(*warnings) == 2 && (*warnings)[0].Base.Outpost && !(*warnings)[1].Base.Outpost)
	s.run(15 * second)
	s.hurt(other, 1, alien)
	equal(s, "warnings later", len(*warnings), 3)
}
