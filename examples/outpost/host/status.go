package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/host"
)

// Clock spells a world's time as minutes and seconds.
func Clock(t ecs.Time) string { return fmt.Sprintf("%d:%02d", t/60_000, t/1000%60) }

// Standings returns a world's players by team, and then from the highest score down.
func Standings(w *ecs.World) (players []ecs.Entity) {
	for player := range game.Players(w) {
		players = append(players, player)
	}
	slices.SortStableFunc(players, func(a, b ecs.Entity) int {
		return cmp.Or(
			cmp.Compare(ecs.Get[components.Team](w, a).Side, ecs.Get[components.Team](w, b).Side),
			cmp.Compare(ecs.Get[components.Client](w, b).Score, ecs.Get[components.Client](w, a).Score))
	})
	return players
}

func scoreboard(room *host.Room) (board host.Scoreboard) {
	w := room.World()
	if match := ecs.Resource[game.Match](w); match.Over {
		board.State = "winner " + game.SideName(match.Winner)
	}
	const columns = "%-6s %6v %5v %6v"
	board.Heading = fmt.Sprintf(columns, "team", "score", "kills", "deaths")
	for _, e := range Standings(w) {
		client := ecs.Get[components.Client](w, e)
		player := ecs.Get[game.Player](w, e)
		team := strings.Replace(game.SideName(ecs.Get[components.Team](w, e).Side), "none", "-", 1)
		row := host.Row{Name: client.Name.String(), Bot: client.Bot, Columns: fmt.Sprintf(columns, team, client.Score, player.Kills, player.Deaths)}
		if room.Net().World() == w {
			row.Peer = room.Net().Owner(e)
		}
		board.Rows = append(board.Rows, row)
	}
	return board
}
