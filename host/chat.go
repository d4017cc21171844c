package host

import (
	"errors"
	"fmt"
	"net/netip"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/host/internal/throttle"
	"github.com/chitin-ecs/chitin/netsync"
)

// The values of the variable chat.
const (
	chatOff  = "off"
	chatRoom = "room"
	chatAll  = "all"
)

type chatState struct {
	lines, refusals throttle.Throttle[netsync.Key]
	votes           throttle.Throttle[netip.Prefix]
}

// Tell shows a player a line.
func (r *Room) Tell(to *netsync.Peer, text string) {
	text = plain.Line(text, maxMOTDBytes)
	if tell := r.server.game.Tell; tell != nil {
		tell(to, text)
	} else {
		r.send(to, control.Message{Text: text})
	}
}

// TellAll shows everyone in the room a line.
func (r *Room) TellAll(text string) {
	for _, p := range r.net.Peers() {
		r.Tell(p, text)
	}
}

// AllowChat counts a line of a game's own chat, or anything else that shows a player's text to others. If the player is muted or
// past the limit, it tells them, and returns why. Call it from [netsync.CheckCommand], so that a journal leaves out what it refuses.
func (r *Room) AllowChat(from *netsync.Peer) error {
	s := r.server
	limit := throttle.Limit{Count: s.settings.Load().chatLimit, Per: chatPeriod}
	err := s.sanctionOf(s.lists.mutes, clientOf(from), "you are muted")
	if err == nil && !r.chat.lines.Take(from.Key(), 1, limit, r.now) {
		err = errors.New("you are chatting too fast; wait a moment")
	}
	if err != nil && r.chat.refusals.Take(from.Key(), 1, limit, r.now) {
		r.Tell(from, err.Error())
	}
	return err
}

func (r *Room) say(from *netsync.Peer, text string) {
	if line, ok := r.chatLine(from, text, chatRoom); ok {
		r.TellAll(fmt.Sprintf("<%s> %s", r.nameOf(from), line))
	}
}

func (r *Room) shout(from *netsync.Peer, text string) {
	line, ok := r.chatLine(from, text, chatAll)
	if !ok {
		return
	}
	if err := r.server.publish(shoutTopic, fmt.Appendf(nil, "[all] <%s> %s", r.nameOf(from), line)); err != nil {
		r.Tell(from, "only this server has heard that, as the others cannot be reached")
	}
}

// chatLine checks and logs a line that is to reach the room, or all rooms.
func (r *Room) chatLine(from *netsync.Peer, text, reach string) (line string, ok bool) {
	line = plain.Line(text, control.MaxChatBytes+1)
	switch allowed := r.server.settings.Load().chat; {
	case allowed != chatAll && allowed != reach:
		r.Tell(from, "that chat is off on this server")
	case len(line) > control.MaxChatBytes:
		r.Tell(from, fmt.Sprintf("a line of chat has at most %d bytes", control.MaxChatBytes))
	case line != "" && r.AllowChat(from) == nil:
		r.log.Info("chat", "key", short(from.Key()), "name", r.nameOf(from), "to", reach, "text", line)
		return line, true
	}
	return "", false
}
