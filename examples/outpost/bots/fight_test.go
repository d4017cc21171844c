package bots_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

const standAndShoot = "{priorities: [{result: failure, do: shoot}, stay]}"

// sentry is a rifleman of average talent that stands at a point and faces +x.
func (s *scene) sentry(at vec) (bot *game.Bot, avatar ecs.Entity) {
	s.teach(standAndShoot)
	player, avatar := s.bot(game.Humans)
	s.run(second)
	s.put(avatar, at)
	bot = ecs.Get[game.Bot](s.w, player)
	bot.Yaw, bot.Talent = 0, 0
	return bot, avatar
}

func TestItReactsLate(t *testing.T) {
	for _, reaction := range []ecs.Duration{300, 1500} {
		s := newScene(t)
		target := s.person(game.Aliens, vec{1500, 300, 0})
		s.sentry(vec{-300, 0, 0})
		ecs.Resource[game.BotSkills](s.w).Humans.Reaction = reaction
		s.put(target, vec{-100, 0, 0})
		if took := s.await("a hit", 5*second, func() bool { return s.hurt(target) }); took <= reaction || took > reaction+second {
			t.Errorf("with a reaction of %v, the first hit took %v", reaction, took)
		}
	}
}

func TestWhatItNotices(t *testing.T) {
	for _, c := range []struct {
		name            string
		at              vec
		wounded, notice bool
	}{
		{"ahead", vec{-100, -50, 0}, false, true},
		{"behind a screen", vec{100, 190, 0}, true, false},
		{"far behind", vec{-650, 190, 0}, false, false},
		{"close behind", vec{-300, 190, 0}, false, true},
		{"far behind, once wounded", vec{-650, 190, 0}, true, true},
	} {
		s := newScene(t)
		target := s.person(game.Aliens, vec{1500, 300, 0})
		bot, avatar := s.sentry(vec{-200, 190, 0})
		if c.name == "ahead" {
			bot.Yaw = -45
		}
		if s.put(target, c.at); c.wounded {
			s.health(avatar).Health--
		}
		s.run(2 * second)
		if noticed := bot.Foe == target; noticed != c.notice || s.hurt(target) != c.notice {
			t.Errorf("an enemy %s: noticed %v, hurt %v", c.name, noticed, s.hurt(target))
		}
	}
}

func TestItTurnsAtItsSpeedAndMissesSome(t *testing.T) {
	s := newScene(t)
	target := s.person(game.Aliens, vec{1500, 300, 0})
	_, avatar := s.sentry(vec{500, 0, 0})
	skill := &ecs.Resource[game.BotSkills](s.w).Humans
	skill.Hearing, skill.TurnSpeed = 2000, 90
	s.put(target, vec{-300, -10, 0})
	s.health(target).Regen = 0
	s.w.Step()
	for range 100 {
		before := ecs.Get[components.Transform](s.w, avatar).Yaw
		s.w.Step()
		if turn := components.Turn(before, ecs.Get[components.Transform](s.w, avatar).Yaw); mgl32.Abs(turn) > 9.1 {
			t.Fatalf("it turned %v degrees in a tick", turn)
		}
	}
	shots := float32(ecs.Get[components.Arsenal](s.w, avatar).Shots)
	if hits := (5000 - s.health(target).Health) / 5; hits < shots/10 || hits > shots*0.8 {
		t.Errorf("%v of %v shots hit from 800 away", hits, shots)
	}
}

func TestItHoldsFireBehindATeammate(t *testing.T) {
	s := newScene(t)
	target, mate := s.person(game.Aliens, vec{200, 0, 0}), s.person(game.Humans, vec{-150, 0, 0})
	_, avatar := s.sentry(vec{-300, 0, 0})
	shots := ecs.Get[components.Arsenal](s.w, avatar).Shots
	if s.run(3 * second); ecs.Get[components.Arsenal](s.w, avatar).Shots != shots {
		t.Error("it fired")
	}
	s.put(mate, vec{-150, -300, 0})
	s.await("a hit", 3*second, func() bool { return s.hurt(target) })
}

func TestEveryGunHits(t *testing.T) {
	for _, gun := range []string{"Rifle", "Painsaw", "Shotgun", "Lasgun", "MassDriver", "Chaingun", "Flamer", "PulseRifle", "Lucifer", "ConstructionKit"} {
		t.Run(gun, func(t *testing.T) {
			s := newScene(t)
			target := s.person(game.Aliens, vec{400, -100, 0})
			s.teach(fmt.Sprintf("{priorities: [buy: %s, {result: failure, do: shoot}, fight, stay]}", gun))
			player, avatar := s.bot(game.Humans)
			ecs.Get[game.Player](s.w, player).Credits = 2000
			s.unlockAll()
			s.run(4 * second)
			if held := s.w.KindName(ecs.Get[components.Arsenal](s.w, avatar).Held); held != gun {
				t.Fatalf("it holds a %s", held)
			}
			s.put(avatar, vec{-400, -100, 0})
			ecs.Get[game.Bot](s.w, player).Yaw = 0
			s.await("60 damage", 12*second, func() bool { return s.health(target).Health < 4940 })
		})
	}
}

func TestEveryClassUsesItsAttacks(t *testing.T) {
	type sign func(*ecs.World, ecs.Entity) bool
	fired := func(w *ecs.World, e ecs.Entity) bool { // its second attack, as it is still out of reach
		return ecs.Get[components.Arsenal](w, e).Cooldown > 0 && ecs.Get[components.Transform](w, e).Position.Sub(vec{-500, -100, 0}).Len() > 135
	}
	for class, used := range map[string]sign{
		"Dretch": nil, "Granger": nil, "Marauder": nil,
		"Mantis":           func(w *ecs.World, e ecs.Entity) bool { return ecs.Get[game.Leap](w, e).Wait > 0 },
		"Dragoon":          func(w *ecs.World, e ecs.Entity) bool { return ecs.Get[game.Pounce](w, e).Flying },
		"Tyrant":           func(w *ecs.World, e ecs.Entity) bool { return ecs.Get[game.Trample](w, e).Running },
		"AdvancedGranger":  fired,
		"AdvancedMarauder": fired,
		"AdvancedDragoon":  fired,
	} {
		t.Run(class, func(t *testing.T) {
			s := newScene(t)
			target := s.person(game.Humans, vec{-500, -100, 0})
			s.teach(fmt.Sprintf("{priorities: [evolve: %s, fight, stay]}", class))
			player, avatar := s.bot(game.Aliens)
			s.put(avatar, vec{1400, 0, 0})
			ecs.Get[game.Player](s.w, player).Credits = 2000
			if s.unlockAll(); s.w.KindName(s.w.KindOf(avatar)) != class {
				t.Fatalf("it is a %s", s.w.KindName(s.w.KindOf(avatar)))
			}
			s.put(avatar, vec{150, -100, 0})
			ecs.Get[game.Bot](s.w, player).Yaw = 180
			if used != nil {
				s.await("its own attack", 15*second, func() bool {
					seen := used(s.w, avatar)
					if !seen && ecs.Get[components.Transform](s.w, avatar).Position.X() < -400 { // it ran in before it had aimed
						s.put(avatar, vec{150, -100, 0})
						ecs.Get[components.Arsenal](s.w, avatar).Cooldown = 0
					}
					return seen
				})
			}
			s.await("100 damage", 12*second, func() bool { return s.health(target).Health < 4900 })
		})
	}
}

func TestItThrowsAGrenadeAtABuilding(t *testing.T) {
	s := newScene(t)
	s.teach("{priorities: [throw, stay]}")
	_, avatar := s.bot(game.Humans)
	ecs.Get[game.Human](s.w, avatar).Grenade = game.KindGrenade
	s.put(avatar, vec{1400, 100, 0})
	s.await("the blast", 8*second, func() bool {
		for e := range components.Buildings(s.w, game.Aliens) {
			if s.health(e).Health < s.health(e).MaxHealth-100 {
				return true
			}
		}
		return false
	})
}

func TestEachSideAloneWins(t *testing.T) {
	for _, side := range []uint8{game.Aliens, game.Humans} {
		s := newScene(t)
		for range 4 {
			_, err := s.crew.Join(side)
			s.must(err)
		}
		match := ecs.Resource[game.Match](s.w)
		if s.await("the end", 12*60*second, func() bool { return match.Over }); match.Winner != side {
			t.Errorf("%s won", game.SideName(match.Winner))
		}
	}
}
