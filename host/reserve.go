package host

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

// ErrNoPlace says that no room that fits a request is open, or can be.
var ErrNoPlace = errors.New("no room that fits has a place")

// Fleet is the other servers, as package fleet reaches them. Any goroutine may call its methods.
type Fleet interface {
	// Reserve is [Server.Reserve] on whichever other server fits.
	Reserve(context.Context, Request) ([]join.Destination, error)
	// Publish has each other server [Server.Deliver] a message. It does not wait.
	Publish(topic string, data []byte) error
}

// SetFleet lets players and messages reach other servers.
func (s *Server) SetFleet(fleet Fleet) { s.fleet.Store(&fleet) }

// Request asks for places in one room.
type Request struct {
	join.Place
	// Guests is a number of strangers, who get in only where anyone could.
	Guests int `json:"guests,omitempty"`
	// From is the address that asks for them.
	From netip.Addr `json:"from"`
	// Travellers come from another room, and need no password or login.
	Travellers []Traveller `json:"travellers,omitempty"`
	// MayOpen allows a room to be opened, if none has a place.
	MayOpen bool `json:"mayOpen,omitempty"`

	except *Room
}

// Traveller is a player on the way to another room.
type Traveller struct {
	Key     netsync.Key `json:"key"`
	Address netip.Addr  `json:"address"`
	// Account and the names and values of its Attributes are bytes, as they need not be text.
	Account    []byte      `json:"account,omitempty"`
	Attributes [][2][]byte `json:"attributes,omitempty"`
}

func travellerOf(p *netsync.Peer) Traveller {
	t := Traveller{Key: p.Key(), Address: p.Address().Addr(), Account: []byte(p.Account().ID)}
	for name, value := range p.Account().Attributes {
		t.Attributes = append(t.Attributes, [2][]byte{[]byte(name), []byte(value)})
	}
	return t
}

func (t Traveller) account() netsync.Account {
	account := netsync.Account{ID: string(t.Account), Attributes: map[string]string{}}
	for _, pair := range t.Attributes {
		account.Attributes[string(pair[0])] = string(pair[1])
	}
	return account
}

// Size returns the number of places that it asks for.
func (q Request) Size() int { return q.Guests + len(q.Travellers) }

// Fits reports whether a room has what the request asks for, and enough places.
func (q Request) Fits(room RoomStatus) bool {
	switch {
	case q.Private, room.Free < q.Size(), q.Room != "" && q.Room != room.Name:
		return false
	case q.Map != "" && titleOf(q.Map) != room.MapName && q.Map != room.Map:
		return false
	}
	return !room.Private || q.Room != "" && q.Guests == 0
}

// Reserve holds places in a room of this server for half a minute, and returns a ticket for each. It is slow if it opens a room.
func (s *Server) Reserve(ctx context.Context, q Request) ([]join.Destination, error) {
	if err := s.checkRequest(q); err != nil {
		return nil, err
	}
	for {
		s.mutex.Lock()
		found, busy := s.reserveOpen(q)
		if found != nil || q.Room != "" || !q.MayOpen {
			s.mutex.Unlock()
			return found, noPlaceUnless(found)
		}
		if busy == nil || q.Private {
			return s.reserveNew(q)
		}
		s.mutex.Unlock()
		select { // a crowd should share the room that is opening
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-busy:
		}
	}
}

func noPlaceUnless(found []join.Destination) error {
	if found == nil {
		return ErrNoPlace
	}
	return nil
}

func (s *Server) checkRequest(q Request) error {
	settings := s.settings.Load()
	switch {
	case q.Guests < 0 || q.Size() == 0 || q.Private && q.Room != "":
		return errors.New("a request needs players, and cannot name a room that is to be new")
	case s.draining() || s.open.Err() != nil || q.Size() > settings.maxClients || q.Guests > 0 && settings.password != "":
		return ErrNoPlace
	}
	if s.banOf(sanctions.Client{Address: q.From}) != nil {
		return ErrNoPlace
	}
	for _, t := range q.Travellers {
		if ban := s.banOf(sanctions.Client{Key: t.Key, Account: string(t.Account), Address: t.Address}); ban != nil {
			return fmt.Errorf("%w: a player is banned there", ErrNoPlace)
		}
	}
	return nil
}

// reserveOpen fills the fullest room first, so that players meet. With none, it returns any that is being opened. It needs the mutex.
func (s *Server) reserveOpen(q Request) (found []join.Destination, opening chan struct{}) {
	var best *Room
	for _, r := range s.rooms {
		isOpen := r != q.except && r.ending.Load() == nil && s.opening[r.name] == nil
		if isOpen && q.Fits(s.statusOf(r)) && s.takesGuests(r, q.Guests) && (best == nil || s.freePlaces(r) < s.freePlaces(best)) {
			best = r
		}
	}
	if best != nil {
		return s.issue(best, q), nil
	}
	for _, opening := range s.opening {
		return nil, opening
	}
	return nil, nil
}

// takesGuests keeps tickets that anyone can ask for, and never use, from holding more than half of a room. It needs the mutex.
func (s *Server) takesGuests(r *Room, count int) bool {
	held := s.tickets.countGuests(r.name)
	return count == 0 || held == 0 || 2*(held+count) <= s.settings.Load().maxClients+1
}

// reserveNew needs the mutex, and unlocks it.
func (s *Server) reserveNew(q Request) (found []join.Destination, err error) {
	config := RoomConfig{Map: q.Map, Private: q.Private}
	rotation := s.settings.Load().rotation
	if i := slices.IndexFunc(rotation, func(name string) bool { return q.Map != "" && titleOf(name) == q.Map }); i >= 0 {
		config.Map = rotation[i]
	} else if q.Map != "" && q.Guests > 0 { // a stranger's text must not name a file
		s.mutex.Unlock()
		return nil, ErrNoPlace
	}
	config.Name, err = s.startOpening("")
	s.mutex.Unlock()
	if err != nil {
		return nil, ErrNoPlace
	}
	if s.finishOpening(config, func(r *Room) { found = s.issue(r, q) }) != nil {
		return nil, fmt.Errorf("%w: a room could not be opened", ErrNoPlace)
	}
	return found, nil
}

// issue needs the mutex.
func (s *Server) issue(r *Room, q Request) (found []join.Destination) {
	for i := range q.Size() {
		t := ticket{room: r.name, expires: s.now() + ticketTime}
		if i < len(q.Travellers) {
			t.key = &q.Travellers[i].Key
			t.account = q.Travellers[i].account()
			t.isMove = true
		}
		found = append(found, join.Destination{Address: s.address, Web: s.webURL, Key: s.identity.Key().String(), Room: r.name, Ticket: s.tickets.issue(t)})
	}
	return found
}

// freePlaces needs the mutex.
func (s *Server) freePlaces(r *Room) int {
	return s.settings.Load().maxClients - len(r.keys) - s.tickets.count(r.name, s.now())
}

func (r *Room) hasTickets() bool {
	s := r.server
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.tickets.count(r.name, s.now()) > 0
}
