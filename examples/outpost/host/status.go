package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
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

func (s *Server) status(call console.Call) error {
	w, match, next := s.round.world, s.round.match(), s.upcomingMap()
	if s.rotation.next != nil {
		next = s.rotation.next.spec
	}
	state := "playing"
	if match.Over {
		state = "intermission, winner " + game.SideName(match.Winner)
	}
	call.Printf("map %s, seed %d, %s, %s; next %s", s.round.MapName, s.round.Seed, Clock(w.Now()), state, next)
	if address, key := s.Address(); address != nil {
		call.Printf("listening on %s with the key %s", address, key)
	}
	tick := s.net.TickTimes()
	call.Printf("%d of %d people, %d bots, %d entities; the last tick took %v", len(s.people.here), s.settings.maxClients.Get(),
		len(s.round.crew.Players()), w.Len(), (tick.Receive + tick.Simulate + tick.Capture + tick.Send).Round(10*time.Microsecond))

	peers := map[ecs.Entity]*netsync.Peer{}
	for _, p := range s.peers() {
		peers[s.playerOf(p)] = p
	}
	const row = "%-16s  %-6s %6v %5v %6v %7s %5s  %-5s  %s" // the name is last, so that it cannot pose as another column
	call.Printf(row, "key", "team", "score", "kills", "deaths", "ping", "loss", "", "name")
	for _, e := range Standings(w) {
		client, player := ecs.Get[components.Client](w, e), ecs.Get[game.Player](w, e)
		key, ping, loss, role := "absent", "", "", ""
		if client.Bot {
			key = "bot"
		}
		if p := peers[e]; p != nil {
			key, ping, loss = short(p.Key()), fmt.Sprintf("%d ms", p.Stats().Ping.Milliseconds()), fmt.Sprintf("%.0f%%", 100*p.Stats().Loss)
			if !p.Connected() {
				ping = "lost"
			}
			if s.isAdmin(p.Key()) {
				role = "admin"
			}
		}
		team := strings.Replace(game.SideName(ecs.Get[components.Team](w, e).Side), "none", "-", 1)
		call.Printf(row, key, team, client.Score, player.Kills, player.Deaths, ping, loss, role, client.Name.String())
	}
	return nil
}
