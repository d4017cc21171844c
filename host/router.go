package host

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/host/internal/throttle"
	"github.com/chitin-ecs/chitin/internal/remote"
	"github.com/chitin-ecs/chitin/netsync"
)

// router sends each new connection to a room, by its first message.
type router struct {
	wake chan struct{}

	mutex   sync.Mutex
	waiting []*arrival
	closed  bool

	// These are for whoever routes.
	guesses throttle.Throttle[netip.Prefix]
	lines   throttle.Throttle[struct{}]
}

// refusal is why a client is turned away, and where one that has played should go next.
type refusal struct {
	netsync.Disconnect
	next *control.NextStep // or nil
}

func refuse(next *control.NextStep, format string, args ...any) *refusal {
	return &refusal{netsync.Disconnect{Cause: netsync.Refused, Text: fmt.Sprintf(format, args...)}, next}
}

var (
	tryLater = &control.NextStep{}
	goHome   = &control.NextStep{Home: true}
	// Its cause has a client that is on its way back try again.
	closedToNewcomers = netsync.Disconnect{Cause: netsync.Lost, Text: errClosing.Error()}
)

// Accept takes a connection of another transport, or of a test.
func (s *Server) Accept(conn netsync.Conn) {
	t := &s.router
	t.mutex.Lock()
	defer t.mutex.Unlock()
	switch {
	case t.closed:
		conn.Close(closedToNewcomers)
	case len(t.waiting) >= maxWaiting:
		conn.Close(netsync.Disconnect{Cause: netsync.Full, Text: "too many clients are connecting at once"})
	default:
		t.waiting = append(t.waiting, newArrival(conn, s.now()))
	}
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// routeUntilClosed polls only while some connection has yet to speak, as none can be waited for.
func (s *Server) routeUntilClosed() {
	const pollPeriod = 3 * time.Millisecond
	for {
		var poll <-chan time.Time
		if s.route() > 0 {
			poll = time.After(pollPeriod)
		}
		select {
		case <-s.open.Done():
			return
		case <-s.router.wake:
		case <-poll:
		}
	}
}

// route returns how many connections are still silent.
func (s *Server) route() int {
	t := &s.router
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.waiting = slices.DeleteFunc(t.waiting, func(a *arrival) bool {
		hello, arrived := a.ReadFirst()
		switch {
		case a.Closed() != nil:
		case arrived:
			s.takeHello(a, hello)
		case s.now()-a.acceptedAt > helloTime:
			a.Conn.Close(netsync.Disconnect{Cause: netsync.Lost, Text: "the handshake timed out"})
		default:
			return false
		}
		return true
	})
	return len(t.waiting)
}

func (s *Server) refuseWaiting() {
	t := &s.router
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.closed = true
	for _, a := range t.waiting {
		a.Conn.Close(closedToNewcomers)
	}
	t.waiting = nil
}

func (s *Server) takeHello(a *arrival, hello *control.Hello) {
	a.speaksControl = hello != nil
	if hello == nil {
		hello = &control.Hello{}
	}
	var refused *refusal
	switch ban := s.banOf(sanctions.Client{Key: a.Key(), Address: a.RemoteAddress().Addr()}); {
	case ban != nil:
		refused = refuse(nil, "%v", ban)
	case hello.Line != "":
		refused = s.administerAlone(a, hello.Line)
	default:
		refused = s.sendToRoom(a, hello)
	}
	if refused == nil {
		return
	}
	s.metrics.Refusals.Inc()
	if s.router.lines.Take(struct{}{}, 1, refusalLines, s.now()) {
		s.log.Info("client refused", "key", short(a.Key()), "address", a.RemoteAddress().String(), "why", refused.Error())
	}
	a.leave(refused.next, refused.Disconnect)
}

func (s *Server) sendToRoom(a *arrival, hello *control.Hello) *refusal {
	key := a.Key()
	if !s.isAdmin(key) {
		a.MaxBytes = control.PlayerMessageBytes
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r, refused := s.chooseRoom(a, hello)
	if refused != nil {
		return refused
	}
	for _, other := range s.rooms {
		if other != r && other.keys[key] {
			other.Post(func() { other.dropKey(key) })
		}
	}
	a.room = r
	r.arrivals[key] = append(r.arrivals[key], a)
	a.send(control.Message{Room: r.name})
	r.net.Accept(a)
	return nil
}

// chooseRoom needs the mutex.
func (s *Server) chooseRoom(a *arrival, hello *control.Hello) (*Room, *refusal) {
	key := a.Key()
	a.ticket = s.tickets.present(hello.Ticket, key, s.now())
	if a.ticket != nil {
		hello.Room = a.ticket.room
	}
	for _, r := range s.rooms {
		if r.keys[key] && (hello.Room == "" || hello.Room == r.name) && r.ending.Load() == nil {
			return r, nil
		}
	}
	isAdmin := s.isAdmin(key)
	isInvited := isAdmin || a.ticket != nil || s.isPass(hello.Ticket, hello.Room, key)
	switch {
	case s.farewell != nil:
		return nil, refuse(tryLater, "%v", errClosing)
	case !s.drainUntil.IsZero() && !isInvited:
		return nil, refuse(tryLater, "%v", errDraining)
	case !isInvited:
		if refused := s.checkPassword(a, hello); refused != nil {
			return nil, refused
		}
	}
	if hello.Room == "" {
		return s.anyRoom()
	}
	r := s.roomNamed(hello.Room)
	switch {
	case r == nil && s.isGamesRoom(hello.Room):
		return nil, refuse(tryLater, "the room %s is not open just now", hello.Room)
	case r == nil || r.private && !isInvited:
		return nil, refuse(goHome, "there is no room named %.64q that you may enter", hello.Room)
	}
	return r, nil
}

// anyRoom returns the first public one with a place, or else the emptiest, which may yet let in an administrator.
func (s *Server) anyRoom() (*Room, *refusal) {
	var first *Room
	for _, r := range s.rooms {
		if r.private || r.ending.Load() != nil {
			continue
		}
		if s.freePlaces(r) > r.joining() {
			return r, nil
		}
		if first == nil || s.freePlaces(r) > s.freePlaces(first) {
			first = r
		}
	}
	if first == nil {
		return nil, refuse(tryLater, "no room is open to newcomers just now")
	}
	return first, nil
}

// joining counts those who are on their way in with no ticket. It needs the server's mutex.
func (r *Room) joining() (count int) {
	for key, all := range r.arrivals {
		if !r.keys[key] && all[len(all)-1].ticket == nil {
			count++
		}
	}
	return count
}

func (s *Server) checkPassword(a *arrival, hello *control.Hello) *refusal {
	password := s.settings.Load().password
	source := remote.Source(a.RemoteAddress().Addr())
	want := sha256.Sum256([]byte(password))
	got := sha256.Sum256([]byte(hello.Password))
	switch {
	case password == "":
		return nil
	case hello.Password == "" && hello.Room != "":
		return refuse(goHome, "the server needs a password")
	case hello.Password == "":
		return refuse(nil, "the server needs a password")
	case !s.router.guesses.Allows(source, 1, passwordLimit, s.now()):
		return refuse(nil, "too many wrong passwords have come from your address; wait a minute")
	case subtle.ConstantTimeCompare(want[:], got[:]) == 1:
		return nil
	}
	s.router.guesses.Take(source, 1, passwordLimit, s.now())
	return refuse(nil, "the password is wrong")
}
