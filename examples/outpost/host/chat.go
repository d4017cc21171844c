package host

import (
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/netsync"
)

// handleCommands counts a new name as chat, since everyone sees it.
func handleCommands(room *host.Room) {
	server := room.Net()
	game.HandleCommands(server)
	netsync.CheckCommand(server, func(from *netsync.Peer, _ game.Say) error { return room.AllowChat(from) })
	netsync.CheckCommand(server, func(from *netsync.Peer, _ game.Rename) error { return room.AllowChat(from) })
}

func playerName(p *netsync.Peer) string {
	w := p.Server().World()
	if client := ecs.Get[components.Client](w, game.PlayerOf(w, p.Avatar())); client != nil {
		return client.Name.String()
	}
	return ""
}

// tell uses an event, so that demos have the server's lines.
func tell(to *netsync.Peer, text string) {
	w := to.Server().World()
	player := game.PlayerOf(w, to.Avatar())
	for text != "" && player != ecs.None {
		end := min(len(text), printedBytes)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		game.EmitPrinted(w, player, game.Printed{Text: text[:end]})
		text = text[end:]
	}
}

func logChat(room *host.Room) {
	const shownKey = 16
	log := func(player ecs.Entity, text string, teamOnly bool) {
		if p := room.Net().Owner(player); p != nil {
			room.Log().Info("chat", "key", p.Key().String()[:shownKey], "name", playerName(p), "team", teamOnly, "text", text)
		}
	}
	ecs.OnEmit(room.World(), func(player ecs.Entity, said game.Said) { log(player, said.Text, false) })
	ecs.OnEmit(room.World(), func(player ecs.Entity, said game.SaidToTeam) { log(player, said.Text, true) })
}
