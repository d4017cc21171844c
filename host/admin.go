package host

import (
	"strings"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/netsync"
)

// answer takes the console's lines to an administrator.
type answer struct {
	room *Room // that the administrator is in, or nil
	send func(control.Message)
}

func (a answer) Write(line []byte) (int, error) {
	a.send(control.Message{Output: new(strings.TrimSuffix(string(line), "\n"))})
	return len(line), nil
}

func notAnAdmin(key netsync.Key) string {
	return "the server's list of admins does not have your key, " + key.String()
}

// queueRemote is the only way from a client to the console. done runs on the console's goroutine.
func (s *Server) queueRemote(key netsync.Key, address, line string, to answer, done func()) error {
	logged := line
	if strings.Contains(strings.ToLower(line), "password") {
		logged = "(a line that names the password)"
	}
	s.log.Info("administrator", "key", short(key), "address", address, "line", logged)
	return s.console.QueueThen(to, line, func(ok bool) {
		s.publishSettings() // so that what follows the answer has them
		to.send(control.Message{Done: &ok})
		done()
	})
}

// administerAlone runs a line for a client that joins no room. The console then has its connection.
func (s *Server) administerAlone(a *arrival, line string) *refusal {
	if !s.isAdmin(a.Key()) {
		return refuse(nil, "%s", notAnAdmin(a.Key()))
	}
	err := s.queueRemote(a.Key(), a.RemoteAddress().String(), line, answer{send: a.send}, func() {
		a.leave(nil, netsync.Disconnect{Cause: netsync.Left})
	})
	if err != nil {
		return refuse(nil, "%v", err)
	}
	return nil
}

func (r *Room) administer(p *netsync.Peer, line string) {
	to := answer{room: r, send: func(m control.Message) { r.Post(func() { r.send(p, m) }) }}
	if !r.server.isAdmin(p.Key()) {
		if v := r.visitors[p]; !v.warned {
			v.warned = true
			r.log.Warn("not an administrator", "key", short(p.Key()), "address", p.Address().String())
		}
		r.send(p, control.Message{Output: new(notAnAdmin(p.Key()))})
		return
	}
	if err := r.server.queueRemote(p.Key(), p.Address().String(), line, to, func() {}); err != nil {
		r.send(p, control.Message{Output: new(err.Error())})
	}
}

// send reaches a player who is connected.
func (r *Room) send(to *netsync.Peer, m control.Message) {
	if a := r.arrivalOf(to.Key()); a != nil && !a.held && r.visitors[to] != nil {
		a.send(m)
	}
}

func (r *Room) tellAdmins(text string) {
	for _, p := range r.net.Peers() {
		if r.server.isAdmin(p.Key()) {
			for line := range strings.Lines(text) {
				r.send(p, control.Message{Output: &line})
			}
		}
	}
}
