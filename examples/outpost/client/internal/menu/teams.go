package menu

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/hud"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

var teams = [...]struct {
	side                  uint8
	portrait, about, line string
}{
	{game.Aliens, "Dragoon", "Fast, and deadly up close. Climb walls, and evolve as you kill.", "team aliens"},
	{game.Humans, "Battlesuit", "Guns and turrets. Spend what you earn at the armoury.", "team humans"},
	{game.Neutral, "Radar", "Fly about, or follow a player.", "team none"},
}

func (m *Menu) drawTeams() {
	u, s := m.UI, m.session
	var players [game.Humans + 1]int
	for e := range game.Players(s.World) {
		players[min(components.SideOf(s.World, e), game.Humans)]++
	}
	m.offers = m.offers[:0]
	for _, team := range teams {
		o := offer{title: hud.SideTitle(team.side), about: team.about, portrait: team.portrait, noteColor: hud.SideColor(team.side), owned: team.side == s.Side}
		if o.note = u.Say("").Int(players[team.side]).Text(" here").Done(); !o.owned {
			o.refusal = game.JoinTeam{Side: team.side}.Check(s.World, s.Player)
		}
		m.offers = append(m.offers, o)
	}
	if i := m.drawOffers("Choose a team", "", len(teams), mgl32.Vec2{250, 240}); i >= 0 && m.offers[i].owned {
		m.Close()
	} else if i >= 0 {
		m.run(teams[i].line)
	}
}
