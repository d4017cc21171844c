package host

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/host/internal/throttle"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

// arrival is a client's connection. It belongs to the router, then to a room, and last to a move if there is one.
type arrival struct {
	control.Conn
	acceptedAt time.Duration
	// speaksControl is false for a plain [netsync.Client], which would take a control message for a fault.
	speaksControl bool
	room          *Room
	ticket        *ticket // or nil

	isPresent bool // its player has joined

	inbox    []control.Message
	messages throttle.Throttle[struct{}]
	// held keeps it open after its session has ended with [netsync.Moved].
	held bool
}

func newArrival(conn netsync.Conn, now time.Duration) *arrival {
	a := &arrival{acceptedAt: now}
	a.Conn = control.Conn{Conn: conn, OnMessage: a.receive, MaxBytes: control.AdminMessageBytes}
	return a
}

// receive keeps a message for the room's next sweep, as netsync is in the middle of reading.
func (a *arrival) receive(m control.Message) bool {
	if len(a.inbox) > 2*controlLimit.Count || !a.messages.Take(struct{}{}, 1, controlLimit, a.room.now) {
		a.Conn.Close(netsync.Disconnect{Cause: netsync.Misbehaved, Text: "it sends too many control messages"})
		return false
	}
	a.inbox = append(a.inbox, m)
	return true
}

func (a *arrival) send(m control.Message) {
	if a.speaksControl {
		a.Send(m)
	}
}

// leave closes the connection. next may be nil.
func (a *arrival) leave(next *control.NextStep, why netsync.Disconnect) {
	if next != nil {
		a.send(control.Message{Next: next})
	}
	a.Conn.Close(why)
}

// Close is how the room's network server ends the connection.
func (a *arrival) Close(why netsync.Disconnect) {
	if !a.held {
		a.leave(a.nextAfter(why), why)
	}
}

func (a *arrival) nextAfter(why netsync.Disconnect) *control.NextStep {
	ending := a.room.ending.Load()
	switch text := netsync.Refusal(why.Text); {
	case why.Cause == netsync.Shutdown && ending != nil && !ending.comeBack:
		return nil
	case why.Cause == netsync.Shutdown && a.room.place == onDemand:
		return goHome
	case why.Cause == netsync.Shutdown && a.room.private && a.isPresent:
		return &control.NextStep{Room: a.room.name, Ticket: a.room.server.passFor(a.room.name, a.Key(), time.Now().Add(passTime).Unix())}
	case why.Cause == netsync.Shutdown, why.Cause == netsync.Full:
		return tryLater
	case why.Cause == netsync.Refused && slices.Contains([]netsync.Refusal{store.ErrInUse, store.ErrUnavailable, errDraining, errFull}, text):
		return tryLater
	}
	return nil
}

// arrivalOf returns a key's newest connection to the room, or nil.
func (r *Room) arrivalOf(key netsync.Key) *arrival {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	if all := r.arrivals[key]; len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// forgetArrivals needs the server's mutex.
func (r *Room) forgetArrivals(key netsync.Key, matches func(*arrival) bool) {
	r.arrivals[key] = slices.DeleteFunc(r.arrivals[key], matches)
	if len(r.arrivals[key]) == 0 {
		delete(r.arrivals, key)
	}
}

// closeArrivals ends those that a panic has kept the network server from ending.
func (r *Room) closeArrivals(reason string) {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	for _, all := range r.arrivals {
		for _, a := range all {
			if a.Closed() == nil {
				a.Close(netsync.Disconnect{Cause: netsync.Shutdown, Text: reason})
			}
		}
	}
	clear(r.arrivals)
}
