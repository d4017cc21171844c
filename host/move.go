package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

// move is one player's way out of a room.
type move struct {
	traveller Traveller
	// These are set once a place has been found, and its session has been ended.
	conn *arrival
	next control.NextStep
}

// Move sends players to one other room together, on this server or else on another of its fleet. They play on until a place
// is held for them all. Then they leave, with the cause [netsync.Moved], and their characters are stored and go with them.
//
// done, if not nil, runs on the room's goroutine, unless the room ends first. After an error nobody has moved. One whose link has failed meanwhile stays behind.
func (r *Room) Move(to join.Place, done func(error), players ...*netsync.Peer) {
	if done == nil {
		done = func(err error) {
			if err != nil {
				r.log.Warn("players could not be moved", "err", err)
			}
		}
	}
	if err := r.checkMove(to, players); err != nil {
		r.server.metrics.FailedMoves.Add(float64(len(players)))
		r.tellOfFailure(players, err)
		r.Post(func() { done(err) })
		return
	}
	q := Request{Place: to, except: r}
	for _, p := range players {
		r.visitors[p].move = &move{traveller: travellerOf(p)}
		q.Travellers = append(q.Travellers, r.visitors[p].move.traveller)
	}
	players = append([]*netsync.Peer{}, players...)
	go func() {
		ctx, stop := context.WithTimeout(r.stopped, moveTime)
		defer stop()
		found, isLocal, err := r.server.findPlaces(ctx, q)
		r.Post(func() {
			if !r.depart(players, found, isLocal) && err == nil {
				err = errors.New("the players have lost their connections")
			}
			if err != nil {
				r.tellOfFailure(players, ErrNoPlace) // the cause may name the fleet's machines
			}
			done(err)
		})
	}()
}

// tellOfFailure is for [join.Config.OnMoveFailed]. It spares those whose earlier move goes on.
func (r *Room) tellOfFailure(players []*netsync.Peer, why error) {
	for i, p := range players {
		if r.visitors[p] == nil || r.IsMoving(p) || slices.Contains(players[:i], p) {
			continue
		}
		if a := r.arrivalOf(p.Key()); a != nil {
			a.send(control.Message{Stay: why.Error()})
		}
	}
}

// IsMoving reports whether a [Room.Move] of a player is under way.
func (r *Room) IsMoving(p *netsync.Peer) bool {
	return r.visitors[p] != nil && r.visitors[p].move != nil
}

func (r *Room) checkMove(to join.Place, players []*netsync.Peer) error {
	switch {
	case len(players) == 0:
		return errors.New("there is nobody to move")
	case to.Room == r.name && r.storesWorld():
		return errors.New("they are in that room already")
	case r.zone != nil && r.zone.Status().Err != nil:
		return errors.New("characters cannot be stored just now")
	}
	for i, p := range players {
		switch a := r.arrivalOf(p.Key()); {
		case r.visitors[p] == nil || a == nil || a.Closed() != nil:
			return errors.New("a player is not connected")
		case !a.speaksControl:
			return errors.New("a player's client cannot follow, as it is not a session of package join")
		case r.IsMoving(p) || slices.Contains(players[:i], p):
			return errors.New("a player is on the way already")
		}
	}
	return nil
}

// findPlaces prefers a room that is open, and then this server.
func (s *Server) findPlaces(ctx context.Context, q Request) (found []join.Destination, isLocal bool, err error) {
	fleet := s.fleet.Load()
	for _, q.MayOpen = range []bool{false, true} {
		if q.MayOpen && q.Room != "" || !q.MayOpen && q.Private {
			continue
		}
		found, err = s.Reserve(ctx, q)
		if err == nil {
			return found, true, nil
		}
		if fleet != nil && errors.Is(err, ErrNoPlace) {
			found, err = (*fleet).Reserve(ctx, q)
		}
		if err == nil && len(found) != q.Size() {
			return nil, false, fmt.Errorf("another server has given %d places, and not %d", len(found), q.Size())
		} else if err == nil {
			return found, false, nil
		}
	}
	return nil, false, cmp.Or(err, ErrNoPlace)
}

// depart ends the sessions of those who have places, and keeps their connections. With no places, they stay.
func (r *Room) depart(players []*netsync.Peer, found []join.Destination, isLocal bool) (anyLeft bool) {
	s := r.server
	for i, p := range players {
		v := r.visitors[p]
		if v == nil {
			continue
		}
		a := r.arrivalOf(v.move.traveller.Key)
		if found == nil || a == nil || !p.Connected() || p.Key() != v.move.traveller.Key {
			s.metrics.FailedMoves.Inc()
			v.move = nil
			continue
		}
		v.move.conn = a
		v.move.next = control.NextStep{Room: found[i].Room, Ticket: found[i].Ticket}
		if !isLocal {
			v.move.next.Address = found[i].Address
			v.move.next.Web = found[i].Web
			v.move.next.Key = found[i].Key
		}
		a.held = true
		r.log.Info("moving", "key", short(p.Key()), "to", found[i].Room, "server", v.move.next.Address)
		p.Move("to " + found[i].Room)
		anyLeft = true
	}
	return anyLeft
}

// finishMove runs as the player leaves. It gives the client its ticket once the character is stored.
func (r *Room) finishMove(m *move) {
	if m.conn == nil {
		return
	}
	s := r.server
	s.mutex.Lock()
	r.forgetArrivals(m.traveller.Key, func(a *arrival) bool { return a == m.conn })
	s.mutex.Unlock()
	if r.zone == nil {
		r.sendOff(m)
		return
	}
	stored := r.zone.CheckpointNow()
	s.workers.Go(func() {
		select {
		case <-stored:
		case <-r.done: // it has stored all that it ever will
		case <-time.After(storeTime):
			r.sendBack(m)
			return
		}
		r.sendOff(m)
	})
}

func (r *Room) sendOff(m *move) {
	r.server.metrics.Moves.Inc()
	m.conn.leave(&m.next, netsync.Disconnect{Cause: netsync.Moved, Text: "to " + m.next.Room})
}

// sendBack has the player enter this room again, which still has the character in memory.
func (r *Room) sendBack(m *move) {
	s := r.server
	s.metrics.FailedMoves.Inc()
	r.log.Warn("a player stays, as the character could not be stored in time", "key", short(m.traveller.Key))
	next := goHome
	s.mutex.Lock()
	if r.place != onDemand || r.ending.Load() == nil { // or else another room may get its name
		next = &control.NextStep{Room: r.name, Ticket: s.issue(r, Request{Travellers: []Traveller{m.traveller}})[0].Ticket}
	}
	s.mutex.Unlock()
	m.conn.send(control.Message{Stay: "your character cannot be stored just now"})
	m.conn.leave(next, netsync.Disconnect{Cause: netsync.Moved, Text: "back, as your character cannot be stored just now"})
}
