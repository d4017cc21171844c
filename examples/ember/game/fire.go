package game

import (
	"fmt"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// HandleTouched feeds it a log.
func (h *Hearth) HandleTouched(ctx HearthContext, m *Touched) {
	hero := ecs.Get[Hero](ctx.World, m.By)
	switch {
	case hero.Bag[ItemWood] == 0:
		m.Refusal = "you have no wood"
	case h.IsFull():
		m.Refusal = "the fire is roaring already"
	default:
		hero.Bag[ItemWood]--
		h.Fuel += h.Log
		show(ctx.World, ctx.Entity, ActFeed)
	}
}

// IsFull reports whether it has no room for a log.
func (h *Hearth) IsFull() bool { return h.Fuel+h.Log > h.Capacity }

// HandleTouched takes an ember. Once it has them all, it starts the vigil.
func (b *Beacon) HandleTouched(ctx BeaconContext, m *Touched) {
	w := ctx.World
	sky := ecs.Resource[Sky](w)
	switch {
	case sky.Phase == PhaseVigil || sky.Phase == PhaseBlaze:
		m.Refusal = "it is burning already"
	case b.Embers >= b.Needs:
		sky.begin(w, PhaseVigil, sky.Vigil, "The beacon is catching. Keep the fire alive until it does!")
	case w.Despawn(Carried(w, m.By)):
		b.Embers++
		show(w, ctx.Entity, ActLift)
		announce(w, fmt.Sprintf("%s has brought ember %d of %d.", Name(w, m.By), b.Embers, b.Needs))
	default:
		m.Refusal = "it needs embers from the cave"
	}
}

// IsDark reports whether prowlers are about, and the hearth burns down.
func (s *Sky) IsDark() bool { return s.Phase == PhaseNight || s.Phase == PhaseVigil }

// ThinkTurn runs the days, and decides who has won.
func (s *Sky) ThinkTurn(ctx SkyContext, elapsed ecs.Duration) {
	w := ctx.World
	land := ecs.Resource[Land](w)
	hearth := ecs.Get[Hearth](w, land.Hearth)
	beacon := ecs.Get[Beacon](w, land.Beacon)
	if hearth == nil || beacon == nil || len(peers(w)) == 0 {
		return
	}
	s.Left = max(s.Left-elapsed, 0)
	if s.IsDark() {
		hearth.Fuel = max(hearth.Fuel-elapsed, 0)
	}
	switch {
	case s.IsDark() && hearth.Fuel == 0:
		s.lose(w, hearth, beacon)
	case s.Left > 0:
	case s.Phase == PhaseDay:
		s.Nights++
		s.begin(w, PhaseNight, s.Night, fmt.Sprintf("Night %d falls. Guard the fire!", s.Nights))
	case s.Phase == PhaseNight:
		s.begin(w, PhaseDay, s.Day, "Dawn. The fire has lasted.")
	case s.Phase == PhaseVigil:
		for _, p := range peers(w) {
			ecs.Get[components.Client](w, p.Avatar()).Score++
		}
		s.begin(w, PhaseBlaze, s.Blaze, "The beacon is lit. You have won!")
	default:
		beacon.Embers = 0
		s.Nights = 0
		s.begin(w, PhaseDay, s.Day, "The beacon has burnt down. Can you light it again?")
	}
}

// lose costs an ember, and makes the nights mild again, so that a world is never hopeless.
func (s *Sky) lose(w *ecs.World, hearth *Hearth, beacon *Beacon) {
	news := "The fire went out. A new day, and a new spark."
	if beacon.Embers > 0 {
		beacon.Embers--
		news = "The fire went out, and the dark has taken an ember."
	}
	hearth.Fuel = ecs.OfKind[Hearth](w, KindHearth).Fuel
	s.Nights = 0
	s.begin(w, PhaseDay, s.Day, news)
}

func (s *Sky) begin(w *ecs.World, phase Phase, lasts ecs.Duration, news string) {
	s.Phase = phase
	s.Left = lasts
	announce(w, news)
}
