package host

import (
	"strings"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
)

// administer is the only way from a client to the console. The last line of
// an answer is empty, unless it says why the command was refused.
func (s *Server) administer(p *netsync.Peer, command game.Admin) {
	if !s.isAdmin(p.Key()) {
		if v := s.people.here[p]; !v.refused {
			v.refused = true
			s.log.Warn("not an administrator", "key", short(p.Key()))
		}
		s.print(p, "the server's list of admins does not have your key, "+p.Key().String(), true)
		return
	}
	s.log.Info("administrator", "key", short(p.Key()), "line", command.Line)
	if err := s.console.QueueTo(answer{s, p}, command.Line); err != nil {
		s.print(p, err.Error(), true)
		return
	}
	s.people.asking = append(s.people.asking, p)
}

// answer takes the console's lines to an administrator.
type answer struct {
	server *Server
	to     *netsync.Peer
}

func (a answer) Write(line []byte) (int, error) {
	a.server.print(a.to, strings.TrimSuffix(string(line), "\n"), false)
	return len(line), nil
}

func (s *Server) print(to *netsync.Peer, text string, last bool) {
	for more := s.people.here[to] != nil; more; {
		end := min(len(text), printedBytes)
		for end < len(text) && end > printedBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		more = end < len(text)
		game.EmitPrinted(s.net.World(), s.playerOf(to), game.Printed{Text: text[:end], Last: last && !more})
		text = text[end:]
	}
}

func (s *Server) tellAdmins(text string) {
	for _, p := range s.peers() {
		if s.isAdmin(p.Key()) {
			for line := range strings.Lines(text) {
				s.print(p, printable(line), false)
			}
		}
	}
}

func (s *Server) runConsole() {
	s.console.Update()
	for _, p := range s.people.asking {
		s.print(p, "", true)
	}
	s.people.asking = nil
	if err := s.console.Save(); err == nil {
		s.saveError = ""
	} else if err.Error() != s.saveError {
		s.saveError = err.Error()
		s.log.Error("the config cannot be written", "err", err)
	}
}
