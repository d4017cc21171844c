package menu

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/hud"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// drawCatalogue draws one of the menus of kinds. The rules' own checks say what may be chosen.
func (m *Menu) drawCatalogue(screen Screen) {
	switch catalogue := m.session.Catalogue(m.session.Side); screen {
	case Spawn:
		m.drawStarters(catalogue.Starters)
	case Evolve:
		m.drawClasses(catalogue.Classes)
	case Shop:
		m.drawWares(catalogue.Wares)
	case Build:
		m.drawStructures(catalogue.Structures)
	}
}

// stock makes an offer of each kind. adjust adds its refusal, and may change the rest.
func (m *Menu) stock(kinds []ecs.Kind, adjust func(ecs.Kind, *offer)) {
	u, s := m.UI, m.session
	m.offers = slices.Grow(m.offers[:0], len(kinds))[:len(kinds)]
	for i, kind := range kinds {
		item, o := ecs.OfKind[game.Item](s.World, kind), &m.offers[i]
		*o = offer{title: u.Borrow(item.Title.Bytes()), about: u.Borrow(item.About.Bytes()), portrait: s.World.KindName(kind), note: "Free", noteColor: ui.Gold}
		if item.Price > 0 {
			o.note = hud.Money(u, s.World, s.Side, int(item.Price))
		}
		switch adjust(kind, o); {
		case o.owned:
			o.noteColor = ui.Green
		case !game.IsUnlocked(s.World, kind):
			o.note, o.noteColor = u.Say("Momentum ").Int(int(item.Unlock)).Done(), ui.Grey
		case o.refusal == game.RefusalNoCredits || o.refusal == game.RefusalNoBuildPoints:
			o.noteColor = ui.Red
		}
	}
}

func (m *Menu) funds() string {
	u, s := m.UI, m.session
	credits := hud.Money(u, s.World, s.Side, int(ecs.Get[game.Player](s.World, s.Player).Credits))
	return u.Say(credits).Text(" ").Text(hud.Currency(s.Side)).Done()
}

func (m *Menu) drawStarters(kinds []ecs.Kind) {
	s := m.session
	m.stock(kinds, func(kind ecs.Kind, o *offer) {
		if !game.IsUnlocked(s.World, kind) {
			o.refusal = game.RefusalLocked
		}
	})
	if i := m.drawOffers("Spawn as", "", min(len(kinds), 4), mgl32.Vec2{250, 230}); i >= 0 {
		m.lastStarter = kinds[i]
		m.run("spawn " + s.World.KindName(kinds[i]))
	}
}

func (m *Menu) drawClasses(kinds []ecs.Kind) {
	s := m.session
	m.stock(kinds, func(kind ecs.Kind, o *offer) {
		o.refusal = game.Evolve{Class: kind}.Check(s.World, s.Player)
		if o.owned = kind == s.World.KindOf(s.Avatar); o.owned {
			o.note, o.refusal = "You", components.RefusalNone
		}
	})
	if i := m.drawOffers("Evolve", m.funds(), 5, mgl32.Vec2{190, 180}); i >= 0 && m.offers[i].owned {
		m.Close()
	} else if i >= 0 {
		m.run("evolve " + s.World.KindName(kinds[i]))
	}
}

// drawWares stays open after a trade, as a player often wants several.
func (m *Menu) drawWares(kinds []ecs.Kind) {
	s := m.session
	gear := game.Gear(s.World, s.Avatar)
	m.stock(kinds, func(kind ecs.Kind, o *offer) {
		if o.owned = slices.Contains(gear, kind); o.owned {
			o.note, o.refusal = "Sell", game.Sell{Ware: kind}.Check(s.World, s.Player)
		} else {
			o.refusal = game.Buy{Ware: kind}.Check(s.World, s.Player)
		}
	})
	title := "Armoury"
	if !s.AtArmoury() {
		title = "Walk to an armoury to trade"
	}
	if i := m.drawOffers(title, m.funds(), 6, mgl32.Vec2{160, 120}); i >= 0 && m.offers[i].owned {
		m.Console.Exec("sell " + s.World.KindName(kinds[i]))
	} else if i >= 0 {
		m.Console.Exec("buy " + s.World.KindName(kinds[i]))
	}
}

// drawStructures lets a player choose what is too dear, since marked buildings may pay for it.
func (m *Menu) drawStructures(kinds []ecs.Kind) {
	u, s := m.UI, m.session
	free := cmp.Or(game.EconomyOf(s.World, s.Side), &game.Economy{}).Free()
	m.stock(kinds, func(kind ecs.Kind, o *offer) {
		if cost := ecs.OfKind[components.Buildable](s.World, kind).Cost; cost > 0 {
			if o.note = u.Say("").Int(int(cost)).Text(" points").Done(); cost > free {
				o.noteColor = ui.Red
			}
		}
		if !game.IsUnlocked(s.World, kind) {
			o.refusal = game.RefusalLocked
		}
	})
	if i := m.drawOffers("Build", u.Say("").Int(int(free)).Text(" build points").Done(), (len(kinds)+1)/2, mgl32.Vec2{190, 180}); i >= 0 {
		m.run("build " + s.World.KindName(kinds[i]))
	}
}
