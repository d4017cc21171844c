package netsync

import (
	"net/netip"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/internal/remote"
)

var (
	loginTimedOut = Disconnect{Lost, "the login timed out"}
	loginFailed   = Disconnect{Refused, "the login failed"}
	tooManyLogins = Disconnect{Full, "too many clients are logging in at once"}
)

// logins is the clients between their hello and their admission.
type logins struct {
	pending []*pendingLogin // oldest first
	// checks have not returned. That of a client that has gone keeps its place until it does, or is overdue.
	checks           []*loginCheck
	running, overdue sourceCounts
}

type pendingLogin struct {
	*handshake
	queuedAt time.Duration
	check    *loginCheck // nil while it waits for its turn
}

// sourceCounts counts by what one party is taken to control: an IPv4 address, or an IPv6 /64.
type sourceCounts struct {
	total    int
	bySource map[netip.Prefix]int
}

func (c *sourceCounts) add(address netip.AddrPort) {
	if c.bySource == nil {
		c.bySource = map[netip.Prefix]int{}
	}
	c.total++
	c.bySource[remote.Source(address.Addr())]++
}

func (c *sourceCounts) of(address netip.AddrPort) int {
	return c.bySource[remote.Source(address.Addr())]
}

// hasRoom reports whether the total is below a limit, and an address's count below its share of that.
// Clients whose transport gives no address are no one party.
func (c *sourceCounts) hasRoom(address netip.AddrPort, limit int) bool {
	return c.total < limit && (!address.IsValid() || c.of(address) < max(limit/loginShares, 1))
}

// WaitForLogins blocks until each call of [ServerConfig.Login] that is under way has returned or is past its deadline.
// The next Step acts on the results. Use it in a test that runs faster than life, or after Close, before closing
// what the calls use. Call it on the goroutine that steps the server.
func (s *Server) WaitForLogins() {
	for _, c := range s.logins.checks {
		if !c.overdue {
			c.wait()
		}
	}
}

func (s *Server) queueLogin(h *handshake) {
	s.logins.pending = append(s.logins.pending, &pendingLogin{handshake: h, queuedAt: s.clock.Now()})
}

// advanceLogins moves each on. One that is over is off the list before any hook runs.
func (s *Server) advanceLogins() {
	s.pollChecks()
	all := &s.logins
	for range len(all.pending) {
		if len(all.pending) == 0 { // a hook closed the server
			return
		}
		l := all.pending[0]
		all.pending[0] = nil
		all.pending = all.pending[1:]
		s.advanceLogin(l)
	}
	s.trimLogins()
}

// pollChecks notes which checks have returned or are overdue, and counts the places that they hold.
func (s *Server) pollChecks() {
	all := &s.logins
	all.running = sourceCounts{}
	all.overdue = sourceCounts{}
	for _, c := range all.checks {
		c.returned = c.isDone()
		c.overdue = c.isLate() || s.clock.Now()-c.startedAt-loginGrace > s.config.LoginTimeout
		switch {
		case c.returned && c.stack != "":
			s.logs.warn("ServerConfig.Login panicked", client{c.login.Key, c.login.Address}, c.failure.logged+"\n"+c.stack)
		case c.returned:
		case c.overdue:
			all.overdue.add(c.login.Address)
		default:
			all.running.add(c.login.Address)
		}
	}
	all.checks = slices.DeleteFunc(all.checks, func(c *loginCheck) bool { return c.returned })
}

// advanceLogin admits or refuses a client, or puts it back on the list.
func (s *Server) advanceLogin(l *pendingLogin) {
	switch c := l.check; {
	case l.conn.Closed() != nil:
		s.dropLogin(l, *l.conn.Closed())
	case c == nil && s.hasRoomToCheck(l.address):
		l.check = s.startCheck(Login{Key: l.conn.Key(), Token: l.hello.Token, Greeting: l.hello.Greeting, Address: l.address})
		s.logins.checks = append(s.logins.checks, l.check)
		s.logins.running.add(l.address)
		s.keepWaiting(l)
	case c == nil && s.clock.Now()-l.queuedAt > s.config.LoginTimeout:
		s.dropLogin(l, tooManyLogins)
	case c == nil, !c.returned && !c.overdue:
		s.keepWaiting(l)
	case !c.returned:
		s.failLogin(l, lateLogin)
	case c.failure != nil:
		s.failLogin(l, *c.failure)
	default:
		s.finishHandshake(l.handshake, c.take())
	}
}

func (s *Server) keepWaiting(l *pendingLogin) {
	if err := l.KeepAlive(s.clock.Now()); err != nil {
		s.dropLogin(l, err)
		return
	}
	s.logins.pending = append(s.logins.pending, l)
}

func (s *Server) hasRoomToCheck(address netip.AddrPort) bool {
	if !s.logins.overdue.hasRoom(address, maxOverdue*s.config.MaxLogins) {
		s.logs.warnOnce("logins wait, since many calls of ServerConfig.Login have ignored the end of their context", "")
		return false
	}
	return s.logins.running.hasRoom(address, s.config.MaxLogins)
}

func (s *Server) failLogin(l *pendingLogin, failure loginFailure) {
	l.conn.Close(failure.shown)
	switch logged := printable(failure.logged); {
	case failure.refused:
		s.logs.info("client refused", l.logged(), logged)
	case failure == lateLogin:
		s.logs.warn("a login timed out", l.logged(), logged)
	default:
		s.logs.warn("a login failed", l.logged(), logged)
	}
	l.check.take().release()
}

func (s *Server) dropLogin(l *pendingLogin, err error) {
	s.refuse(l.handshake, err)
	if l.check != nil {
		l.check.take().release()
	}
}

// trimLogins turns away the newest that wait, from the sources that have most, until there are few enough.
func (s *Server) trimLogins() {
	all := &s.logins
	if len(all.pending) <= maxPendingLogins {
		return
	}
	var waiting []*pendingLogin
	var counts sourceCounts
	ahead := map[*pendingLogin]int{} // from its own source
	for _, l := range all.pending {
		if l.check == nil {
			waiting = append(waiting, l)
			ahead[l] = counts.of(l.address)
			counts.add(l.address)
		}
	}
	slices.SortStableFunc(waiting, func(a, b *pendingLogin) int { return ahead[a] - ahead[b] })
	for _, l := range waiting[min(len(waiting), maxPendingLogins):] {
		s.refuse(l.handshake, tooManyLogins)
	}
	all.pending = slices.DeleteFunc(all.pending, func(l *pendingLogin) bool { return l.check == nil && l.conn.Closed() != nil })
}

func (s *Server) cancelLogins(why Disconnect) {
	pending := s.logins.pending
	s.logins.pending = nil
	for _, l := range pending {
		s.dropLogin(l, why)
	}
}
