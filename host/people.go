package host

import (
	"context"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/netsync"
)

const errFull netsync.Refusal = "the server is full"

// people is who is in a room.
type people struct {
	visitors map[*netsync.Peer]*visitor
	// These are on the room's clock.
	sweepAt, sampleAt, reportAt time.Duration
	emptySince                  time.Duration
	checkpoints                 int // as last counted
}

type visitor struct {
	name    string // as last logged
	greeted bool
	budget  int
	stats   netsync.Stats // as last counted
	warned  bool          // the log, that it is no administrator
	move    *move         // or nil
	drained bool          // draining has tried to move it
}

func short(key netsync.Key) string { return key.String()[:shownKey] }

func clientOf(p *netsync.Peer) sanctions.Client {
	return sanctions.Client{Key: p.Key(), Account: p.Account().ID, Address: p.Address().Addr()}
}

func (r *Room) nameOf(p *netsync.Peer) string {
	return plain.Line(r.server.game.PlayerName(p), maxNameBytes)
}

// withHooks puts the room's work around a game's hooks.
func (r *Room) withHooks(game netsync.ServerConfig) netsync.ServerConfig {
	config := game
	if game.Login != nil {
		config.Login = func(ctx context.Context, login netsync.Login) (netsync.Account, error) {
			if a := r.arrivalOf(login.Key); a != nil && a.ticket != nil && a.ticket.account.ID != "" {
				return a.ticket.account, nil
			}
			return game.Login(ctx, login)
		}
	}
	config.OnJoin = func(p *netsync.Peer) error {
		err := r.check(p)
		if err != nil {
			r.server.metrics.Refusals.Inc()
		} else if game.OnJoin != nil {
			err = game.OnJoin(p)
		}
		if err == nil {
			r.admit(p)
		}
		return err
	}
	config.OnLeave = func(p *netsync.Peer, why netsync.Disconnect) {
		r.noteName(p)
		if game.OnLeave != nil {
			game.OnLeave(p, why)
		}
		r.forget(p)
	}
	return config
}

func (r *Room) check(p *netsync.Peer) error {
	s := r.server
	if ban := s.banOf(clientOf(p)); ban != nil {
		return ban
	}
	a := r.arrivalOf(p.Key())
	if s.isAdmin(p.Key()) || a != nil && a.ticket != nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case !s.drainUntil.IsZero():
		return errDraining
	case s.freePlaces(r) <= 0:
		return errFull
	}
	return nil
}

func (r *Room) admit(p *netsync.Peer) {
	s := r.server
	r.visitors[p] = &visitor{}
	r.setBudget(p)
	r.reportAt = 0
	s.metrics.Joins.Inc()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r.notePresent(p)
}

// notePresent also uses up the player's ticket. It needs the server's mutex.
func (r *Room) notePresent(p *netsync.Peer) {
	r.keys[p.Key()] = true
	for _, a := range r.arrivals[p.Key()] {
		a.isPresent = true
		r.server.tickets.use(a.ticket)
	}
}

func (r *Room) forget(p *netsync.Peer) {
	s := r.server
	v := r.visitors[p]
	if v == nil {
		return
	}
	delete(r.visitors, p)
	r.reportAt = 0
	s.metrics.NoteClient(p.Stats(), v.stats, false)
	if v.move != nil {
		r.finishMove(v.move)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(r.keys, p.Key())
}

// dropKey ends the session of a key that has entered another room.
func (r *Room) dropKey(key netsync.Key) {
	for _, p := range r.net.Peers() {
		if p.Key() == key && !r.IsMoving(p) && r.server.hasEnteredOther(key, r) {
			p.Kick("you have entered another room")
		}
	}
}

func (s *Server) hasEnteredOther(key netsync.Key, than *Room) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	newest := than
	var at time.Duration
	for _, r := range s.rooms {
		for _, a := range r.arrivals[key] {
			if a.acceptedAt >= at {
				newest = r
				at = a.acceptedAt
			}
		}
	}
	return newest != than
}

func (r *Room) setBudget(p *netsync.Peer) {
	if v, budget := r.visitors[p], r.server.settings.Load().budget; v.budget != budget {
		v.budget = budget
		p.SetBudget(budget)
	}
}

// sweep looks after everyone, a few times in a second.
func (r *Room) sweep() {
	peers := r.net.Peers()
	inboxes := r.sweepArrivals(peers)
	for _, p := range peers {
		r.setBudget(p)
		r.noteName(p)
		r.greet(p)
		for _, m := range inboxes[p] {
			r.takeMessage(p, m)
		}
	}
	if r.now >= r.sampleAt {
		r.sampleAt = r.now + time.Second
		r.sample(peers)
		r.enforceBans()
	}
	if len(peers) > 0 {
		r.emptySince = r.now
	} else if r.place == onDemand && r.now-r.emptySince > idleTime && !r.hasTickets() {
		r.Close("nobody is in it")
	}
}

// sweepArrivals brings the room's keys and connections up to date, and takes what each player has sent.
func (r *Room) sweepArrivals(peers []*netsync.Peer) map[*netsync.Peer][]control.Message {
	inboxes := map[*netsync.Peer][]control.Message{}
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	clear(r.keys) // a login may have given a session another key
	for _, p := range peers {
		r.notePresent(p)
		for _, a := range r.arrivals[p.Key()] {
			if len(a.inbox) > 0 {
				inboxes[p] = append(inboxes[p], a.inbox...)
				a.inbox = nil
			}
		}
	}
	for key := range r.arrivals {
		r.forgetArrivals(key, func(a *arrival) bool { return a.Closed() != nil })
	}
	if len(r.visitors) > len(peers) {
		r.forgetUnadmitted(peers)
	}
	return inboxes
}

// forgetUnadmitted drops those whom the game kicked as they joined, for whom OnLeave never runs.
func (r *Room) forgetUnadmitted(peers []*netsync.Peer) {
	admitted := make(map[*netsync.Peer]*visitor, len(peers))
	for _, p := range peers {
		admitted[p] = r.visitors[p]
	}
	r.visitors = admitted
}

func (r *Room) takeMessage(from *netsync.Peer, m control.Message) {
	switch {
	case m.TooLong:
		r.Tell(from, "that is too long")
	case m.Say != "":
		r.say(from, m.Say)
	case m.Shout != "":
		r.shout(from, m.Shout)
	case m.CallVote != nil:
		r.callVote(from, m.CallVote.What, m.CallVote.Argument)
	case m.Vote != nil:
		r.castVote(from, *m.Vote)
	case m.Line != "":
		r.administer(from, m.Line)
	}
}

// greet gives the message of the day to one who has not come from another room.
func (r *Room) greet(p *netsync.Peer) {
	v := r.visitors[p]
	if v.greeted || !p.Ready() {
		return
	}
	v.greeted = true
	if a := r.arrivalOf(p.Key()); a != nil && a.ticket != nil && a.ticket.isMove {
		return
	}
	if motd := r.server.settings.Load().motd; motd != "" {
		r.Tell(p, motd)
	}
}

func (r *Room) noteName(p *netsync.Peer) {
	v := r.visitors[p]
	name := r.nameOf(p)
	if v == nil || name == "" || name == v.name {
		return
	}
	select {
	case r.server.lists.unwritten <- naming{p.Key(), name}:
		r.log.Info("name", "key", short(p.Key()), "name", name)
		v.name = name
	default: // the next sweep tries again
	}
}

func (r *Room) enforceBans() {
	for _, p := range r.net.Peers() {
		if ban := r.server.banOf(clientOf(p)); ban != nil {
			p.Kick(ban.Error())
		}
	}
}

func (r *Room) sample(peers []*netsync.Peer) {
	for _, p := range peers {
		v := r.visitors[p]
		stats := p.Stats()
		r.server.metrics.NoteClient(stats, v.stats, p.Connected())
		v.stats = stats
	}
	if r.zone != nil {
		status := r.zone.Status()
		r.server.metrics.NoteCheckpoints(status.Checkpoints-r.checkpoints, status.CopyTime)
		r.checkpoints = status.Checkpoints
	}
}
