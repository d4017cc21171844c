package game_test

import (
	"math"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func TestTheSpawnQueueServesInOrder(t *testing.T) {
	s := newScene(t, "")
	late, early := s.ghost(game.Humans), s.fighter(game.KindSoldier, vec{})
	s.do(early, game.Choose{Starter: game.KindRifle}, game.RefusalAlive)
	s.do(late, game.Choose{Starter: game.KindDretch}, game.RefusalWrongTeam)
	s.do(late, game.Choose{Starter: game.KindChaingun}, game.RefusalNoSuchThing)
	s.do(s.ghost(game.Aliens), game.Choose{Starter: game.KindAdvancedGranger}, game.RefusalLocked)
	s.do(s.ghost(game.Neutral), game.Choose{Starter: game.KindRifle}, game.RefusalNoTeam)

	s.do(early, game.Suicide{}, allowed)
	s.do(early, game.Choose{Starter: game.KindConstructionKit}, allowed)
	s.run(1600)
	s.check("the corpse lies for a while, in nobody's way", !components.Living(s.w, early) && !get[components.Body](s, early).Solid)
	s.do(late, game.Choose{Starter: game.KindRifle}, allowed)
	s.run(tick)
	equal(s, "the first's weapon", get[components.Arsenal](s, early).Held, game.KindConstructionKit)
	equal(s, "its weapons", get[components.Arsenal](s, early).Slots.Len(), 2)
	s.near("its health", s.lost(early), 0, 0)
	equal(s, "the other's place", s.player(late).Place, 1)

	s.move(early, vec{})
	s.run(9900)
	equal(s, "the other's class while the telenode rests", s.player(late).Class, ecs.NoKind)
	s.run(tick)
	equal(s, "its class and place", [2]int{int(s.player(late).Class), int(s.player(late).Place)}, [2]int{int(game.KindSoldier), 0})
}

func TestPlayersSpawnNearestTheirDeath(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindEgg, vec{-1500, 0, 0})
	s.building(game.KindEgg, vec{1500, 0, 0})
	alien := s.fighter(game.KindDretch, vec{1000, 0, 0})
	s.do(alien, game.Suicide{}, allowed)
	s.do(alien, game.Choose{Starter: game.KindGranger}, allowed)
	s.run(2 * second)
	s.near("where it spawned", s.position(alien).X(), 1500, 0)
}

func TestResults(t *testing.T) {
	for name, c := range map[string]struct {
		raze   []uint8
		age    ecs.Duration
		winner uint8
	}{
		"aliens win": {[]uint8{game.Humans}, 0, game.Aliens},
		"humans win": {[]uint8{game.Aliens}, 0, game.Humans},
		"both fall":  {[]uint8{game.Aliens, game.Humans}, 0, game.Humans},
		"draw":       {nil, 45*60*second - 1100, game.Neutral},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, "")
			match, ends := ecs.Resource[game.Match](s.w), heard[game.MatchEnded](s)
			s.skip(c.age)
			for _, side := range c.raze {
				s.hurt(max(s.only(side, game.KindEgg), s.only(side, game.KindTelenode)), 1000, ecs.None)
			}
			s.run(second)
			equal(s, "over too soon", match.Over, false)
			s.run(second)
			s.check("it ends once, with the right winner", match.Over && match.Winner == c.winner && len(*ends) == 1)
			s.do(s.ghost(game.Aliens), game.Choose{Starter: game.KindDretch}, game.RefusalMatchOver)
		})
	}
}

func TestASurvivorKeepsItsTeamInTheMatch(t *testing.T) {
	s := newScene(t, "")
	survivor := s.fighter(game.KindDretch, vec{})
	s.hurt(s.only(game.Aliens, game.KindEgg), 1000, ecs.None)
	s.run(3 * second)
	equal(s, "over", ecs.Resource[game.Match](s.w).Over, false)
	s.do(survivor, game.Suicide{}, allowed)
	s.run(tick)
	equal(s, "winner", game.SideName(ecs.Resource[game.Match](s.w).Winner), "humans")
}

func TestPeopleCannotStackATeam(t *testing.T) {
	s := newScene(t, "")
	s.ghost(game.Humans)
	for _, want := range []components.Refusal{allowed, allowed, game.RefusalTeamFull} {
		equal(s, "refusal", game.Do(s.w, game.AddPlayer(s.w, "", false), game.JoinTeam{Side: game.Aliens}), want)
	}
	equal(s, "a bot's side", components.SideOf(s.w, s.ghost(game.Aliens)), game.Aliens)
}

func TestWhoMayFollowWhom(t *testing.T) {
	s := newScene(t, "")
	human, alien, spectator := s.fighter(game.KindSoldier, vec{100, 0, 0}, game.KindRifle), s.ghost(game.Aliens), s.ghost(game.Neutral)
	mate, follow := s.ghost(game.Humans), game.Follow{Player: game.PlayerOf(s.w, human)}
	s.check("the dead wait at home", s.position(alien).Sub(alienHome).Len() < 400)
	s.do(alien, follow, game.RefusalWrongTeam)
	s.do(human, game.Follow{Player: game.PlayerOf(s.w, mate)}, game.RefusalAlive)
	s.do(mate, follow, allowed)
	s.do(spectator, follow, allowed)
	s.run(tick)
	equal(s, "the spectator's position", s.position(spectator), s.position(human))
	equal(s, "what it is told of a team of bots", *get[game.Ghost](s, spectator), game.Ghost{Ammo: 30, Clips: 6, Briefed: true, BuildPoints: 110})
	game.Do(s.w, game.AddPlayer(s.w, "", false), game.JoinTeam{Side: game.Humans})
	s.run(tick)
	equal(s, "what it is told of a person's team", *get[game.Ghost](s, spectator), game.Ghost{Ammo: 30, Clips: 6})

	s.do(human, game.JoinTeam{Side: game.Aliens}, allowed)
	s.run(tick)
	s.check("a teammate does not follow it to the enemy", s.position(mate).Sub(humanHome).Len() < 400)
	equal(s, "the spectator's position", s.position(spectator), s.position(human))
}

func TestNamesAndChatStayText(t *testing.T) {
	s := newScene(t, "")
	long := strings.Repeat("é", 20)
	for _, c := range [][2]string{
		{" \x1b[2J\u202eA\r\n\xffB ", "[2J A B"}, {"\t", "Player"}, {"player", "player 2"}, {"", "Player 3"},
		{long, long[:32]}, {long, long[:30] + " 2"},
	} {
		equal(s, "name", get[components.Client](s, game.AddPlayer(s.w, c[0], false)).Name.String(), c[1])
	}

	talker, lines := get[game.Player](s, game.AddPlayer(s.w, "Talker", false)).Avatar, heard[game.Said](s)
	s.do(talker, game.Say{Text: "\x07\n"}, game.RefusalEmptyText)
	s.do(talker, game.Say{Text: "hello", TeamOnly: true}, game.RefusalNoTeam)
	s.do(talker, game.Rename{Name: "TALKER"}, allowed)
	equal(s, "its new name", get[components.Client](s, game.PlayerOf(s.w, talker)).Name.String(), "TALKER")
	for range 4 {
		s.do(talker, game.Say{Text: "gg\n; quit"}, allowed)
	}
	s.do(talker, game.Say{Text: "more"}, game.RefusalFlooding)
	s.do(talker, game.JoinTeam{Side: game.Aliens}, game.RefusalFlooding)
	s.run(second)
	s.do(talker, game.Say{Text: strings.Repeat("x", 300)}, allowed)
	s.check("lines are cleaned and cut", (*lines)[0].Text == "gg ; quit" && len((*lines)[4].Text) == 200)
}

func TestEvolving(t *testing.T) {
	s := newScene(t, "boxes: [{min: [900, -200, 50], max: [1300, 200, 60]}]")
	alien, tyrant := s.fighter(game.KindDretch, vec{}), game.Evolve{Class: game.KindTyrant}
	s.do(alien, tyrant, game.RefusalLocked)
	s.unlock(game.Aliens)
	s.do(alien, tyrant, game.RefusalNoCredits)
	s.do(alien, game.Evolve{Class: game.KindSoldier}, game.RefusalNoSuchThing)
	s.player(alien).Credits = 1100
	s.move(alien, vec{1100, 0, 0})
	s.do(alien, tyrant, components.RefusalNoRoom)

	s.move(alien, vec{-1984, 0, 0})
	s.fighter(game.KindSoldier, vec{-1600, 0, 0})
	s.building(game.KindLeech, vec{-1900, 200, 0})
	s.do(alien, tyrant, game.RefusalEnemyNear)
	s.building(game.KindLeech, vec{-1900, -200, 0})
	s.hurt(alien, 15, ecs.None)
	s.do(alien, game.Evolve{Class: game.KindMantis}, allowed)
	s.do(alien, tyrant, allowed)
	s.near("health lost", s.lost(alien), 175, 0.01)
	equal(s, "credits", s.player(alien).Credits, 100)
	equal(s, "weapon", get[components.Arsenal](s, alien).Held, game.KindTyrantClaw)
	s.check("it stands clear of the wall", components.SpaceOf(s.w).Fits(get[components.Body](s, alien).Box(), s.position(alien), alien))

	dretch := game.Evolve{Class: game.KindDretch}
	s.do(alien, dretch, game.RefusalFarFromOvermind)
	s.move(alien, alienHome.Add(vec{500, 0, 0}))
	s.do(alien, dretch, allowed)
	s.run(5 * second)
	equal(s, "credits while the refund runs", s.player(alien).Credits, 300)
	s.run(10 * second)
	equal(s, "credits after it", s.player(alien).Credits, 550)

	s.hurt(s.only(game.Aliens, game.KindOvermind), 750, ecs.None)
	s.do(alien, game.Evolve{Class: game.KindMantis}, components.RefusalNoMain)
}

func TestTrading(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindArmoury, vec{})
	human := s.fighter(game.KindSoldier, vec{200, 0, 0}, game.KindRifle)
	s.player(human).Credits = 900
	buy := func(ware ecs.Kind, want components.Refusal) {
		s.Helper()
		s.do(human, game.Buy{Ware: ware}, want)
	}
	buy(game.KindJetpack, game.RefusalLocked)
	buy(game.KindLasgun, game.RefusalNoArmoury)
	s.unlock(game.Humans)
	s.move(human, vec{100, 0, 0})
	for _, ware := range []ecs.Kind{game.KindLasgun, game.KindLightArmour, game.KindRadar, game.KindJetpack, game.KindFirebomb} {
		buy(ware, allowed)
	}
	equal(s, "credits", s.player(human).Credits, 900-250-200-120-200)
	buy(game.KindLasgun, game.RefusalAlreadyHave)
	buy(game.KindPulseRifle, game.RefusalNoCredits)
	buy(game.KindBlaster, game.RefusalNoSuchThing)
	buy(game.KindBattlesuit, allowed)
	equal(s, "credits with the armour and pack sold", s.player(human).Credits, 50)
	buy(game.KindRadar, game.RefusalConflict)
	equal(s, "gear", [3]ecs.Kind(game.Gear(s.w, human)), [3]ecs.Kind{game.KindLasgun, game.KindBattlesuit, game.KindFirebomb})
	s.near("height of its position", s.position(human).Z(), 38, 0.1)

	s.do(human, game.Sell{Ware: game.KindRifle}, game.RefusalDoNotHave)
	for _, ware := range game.Gear(s.w, human) {
		s.do(human, game.Sell{Ware: ware}, allowed)
	}
	equal(s, "credits with all sold", s.player(human).Credits, 900)
	equal(s, "body and weapon", [2]ecs.Kind{s.w.KindOf(human), get[components.Arsenal](s, human).Held}, [2]ecs.Kind{game.KindSoldier, game.KindBlaster})
}

func TestCommandsInOneSystemCannotDoubleUp(t *testing.T) {
	s := newScene(t, "")
	s.building(game.KindArmoury, vec{})
	human := s.fighter(game.KindLightArmour, vec{100, 0, 0})
	first, other := s.fighter(game.KindGranger, vec{1000, 0, 0}), s.fighter(game.KindGranger, vec{1200, 0, 0})
	s.w.Batch(func() {
		s.do(human, game.Sell{Ware: game.KindLightArmour}, allowed)
		s.do(human, game.Sell{Ware: game.KindLightArmour}, game.RefusalBusy)
		s.do(first, s.site(game.KindEgg, vec{1100, 0, 0}), allowed)
		s.do(other, s.site(game.KindEgg, vec{1100, 0, 0}), game.RefusalBusy)
	})
	s.do(other, s.site(game.KindEgg, vec{1100, 0, 0}), components.RefusalNoRoom)
}

func TestBuilding(t *testing.T) {
	s := newScene(t, "boxes: [{min: [-120, -500, 0], max: [-100, 500, 500]}]")
	human, gun := s.fighter(game.KindSoldier, vec{}, game.KindRifle), s.site(game.KindMachineGun, vec{100, 0, 0})
	s.do(human, gun, game.RefusalNotBuilder)
	s.embody(human, game.KindSoldier, vec{}, game.KindConstructionKit)
	s.do(human, s.site(game.KindEgg, vec{100, 0, 0}), game.RefusalWrongTeam)
	s.do(human, s.site(game.KindRocketPod, vec{100, 0, 0}), game.RefusalLocked)
	s.do(human, s.site(game.KindDrill, vec{300, 0, 0}), game.RefusalTooFar)
	s.do(human, s.site(game.KindDrill, vec{-200, 0, 0}), game.RefusalTooFar)
	s.do(human, s.site(game.KindDrill, vec{100, 0, 50}), components.RefusalNoSurface)
	s.do(human, s.site(game.KindReactor, vec{100, 0, 0}), components.RefusalTooMany)
	s.do(human, gun, allowed)
	equal(s, "wait", s.player(human).BuildWait, 6*second)
	s.do(human, s.site(game.KindDrill, vec{0, 100, 0}), game.RefusalBusy)
	built := s.only(game.Humans, game.KindMachineGun)
	s.run(5 * second)
	s.near("health half way", 250-s.lost(built), 156.25, 0.01)

	s.run(second)
	s.economy(game.Humans).Queued = 100
	s.do(human, s.site(game.KindMedipad, vec{0, 100, 0}), game.RefusalNoBuildPoints)
	s.play(human, s.aim(human, s.position(built)), tick)
	equal(s, "aimed at", game.Aimed(s.w, game.PlayerOf(s.w, human)), built)
	s.do(s.fighter(game.KindGranger, vec{100, -100, 0}), game.Mark{Building: built}, game.RefusalWrongTeam)
	s.do(human, game.Mark{Building: built}, allowed)
	s.do(human, s.site(game.KindMedipad, vec{0, 100, 0}), allowed)
	s.check("the marked gun paid for it", !s.w.Alive(built) && s.economy(game.Humans).Free() == 2)

	node := s.only(game.Humans, game.KindTelenode)
	s.do(human, game.Mark{Building: node}, game.RefusalTooFar)
	s.move(human, s.position(node).Add(vec{100, 0, -4}))
	s.run(6 * second)
	s.do(human, game.Deconstruct{Building: node}, components.RefusalEssential)
	s.do(human, game.Mark{Building: node}, allowed)
	s.do(human, s.site(game.KindMachineGun, humanHome.Add(vec{200, 300, 0})), game.RefusalNoBuildPoints)
	equal(s, "buildings started", ecs.Resource[game.Match](s.w).Built, 2)
}

func TestEveryPreviewCanBeBuilt(t *testing.T) {
	s := newScene(t, "")
	s.unlock(game.Aliens)
	s.unlock(game.Humans)
	var buildings int
	for _, builder := range []ecs.Entity{s.fighter(game.KindGranger, vec{}), s.fighter(game.KindSoldier, vec{}, game.KindConstructionKit)} {
		side := components.SideOf(s.w, builder)
		get[components.Buildable](s, max(s.only(side, game.KindReactor), s.only(side, game.KindOvermind))).Marked = true
		for _, kind := range game.Catalogue[game.Structure](s.w, side) {
			buildings++
			for yaw := float32(0); yaw < 360; yaw += 15 {
				s.move(builder, vec{1000 * float32(side), 0, 0}.Sub(vec{1500, 0, 0}))
				s.play(builder, components.Input{Yaw: yaw, Pitch: 90 - yaw/2}, tick)
				plan := game.PlanAhead(s.w, game.PlayerOf(s.w, builder), kind)
				refusal := game.Build{What: kind, At: plan.Position, Up: plan.Up}.Check(s.w, game.PlayerOf(s.w, builder))
				if plan.Refusal != allowed || refusal != allowed {
					t.Errorf("%s at yaw %v: %q, then %q", s.w.KindName(kind), yaw, game.Explain(plan.Refusal), game.Explain(refusal))
				}
			}
		}
	}
	equal(s, "kinds of building", buildings, 16)

	granger := s.fighter(game.KindGranger, vec{1900, 0, 0})
	s.play(granger, components.Input{Pitch: 30}, tick)
	plan := game.PlanAhead(s.w, game.PlayerOf(s.w, granger), game.KindTrapper)
	equal(s, "up, when looking at a wall", plan.Up, vec{-1, 0, 0})
	s.do(granger, game.Build{What: plan.Kind, At: plan.Position, Up: plan.Up}, allowed)
}

func TestEveryRefusalIsExplained(t *testing.T) {
	seen := map[string]bool{game.Explain(math.MaxUint16): true}
	for why := components.RefusalNone; why <= game.RefusalFlooding; why++ {
		if seen[game.Explain(why)] {
			t.Errorf("refusal %d has no words of its own", why)
		}
		seen[game.Explain(why)] = true
	}
}

func TestTheStationsBuildingsAllStand(t *testing.T) {
	station, err := maps.Load(maps.Builtin)
	s := &scene{T: t}
	s.must(err)
	s.w, err = game.NewWorld(station)
	s.must(err)
	s.run(10 * second)
	equal(s, "buildings", count[game.Structure](s), len(station.Layout))

	station.Layout = append(station.Layout, maps.Placement{Name: "tesla"})
	s.w, err = game.NewWorld(station)
	s.must(err)
	equal(s, "buildings, with an unknown one left out", count[game.Structure](s), len(station.Layout)-1)
}
