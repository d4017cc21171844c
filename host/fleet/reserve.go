package fleet

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
)

// reply is a server's answer to a [host.Request].
type reply struct {
	Places []join.Destination `json:"places,omitempty"`
	Error  string             `json:"error,omitempty"`
}

// Reserve implements [host.Fleet].
func (m *Member) Reserve(ctx context.Context, q host.Request) ([]join.Destination, error) {
	age := lifetime
	if q.Room != "" {
		age = memory
	}
	others := slices.DeleteFunc(m.registry.seenWithin(age), func(r host.Report) bool { return r.ID == m.id })
	return m.tryEach(ctx, q, others)
}

// tryEach asks the servers that seem to fit, the best first.
func (m *Member) tryEach(ctx context.Context, q host.Request, servers []host.Report) ([]join.Destination, error) {
	servers = slices.DeleteFunc(servers, func(r host.Report) bool { return rank(q, r) == unfit })
	slices.SortStableFunc(servers, func(a, b host.Report) int { return cmp.Compare(rank(q, a), rank(q, b)) })
	err := host.ErrNoPlace
	for _, server := range servers[:min(len(servers), maxTried)] {
		var places []join.Destination
		places, err = m.ask(ctx, server.ID, q)
		if err == nil || ctx.Err() != nil {
			return places, err
		}
	}
	return nil, err
}

const unfit = math.MaxInt

// rank is lowest for the fullest room that fits, so that players meet. After all of those come the servers that can open one, the emptiest first.
func rank(q host.Request, server host.Report) int {
	const canOpen = unfit / 2
	best := unfit
	if server.Draining || server.Password && q.Guests > 0 {
		return unfit
	}
	if q.MayOpen && q.Room == "" && server.SpareRooms > 0 {
		best = canOpen + server.People + server.Rooms
	}
	for _, room := range server.OpenRooms {
		if q.Fits(room) {
			best = min(best, room.Free)
		}
	}
	return best
}

func (m *Member) ask(ctx context.Context, id string, q host.Request) ([]join.Destination, error) {
	limit := answerTime
	if q.MayOpen {
		limit = openingTime
	}
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	if id == m.id {
		return m.config.Server.Reserve(ctx, q)
	}
	data, _ := json.Marshal(q) // it has only text and numbers
	answer, err := m.conn.RequestWithContext(ctx, m.subject("reserve", id), data)
	if err != nil {
		return nil, fmt.Errorf("the server that has the room cannot be reached: %w", err)
	}
	var r reply
	switch err := json.Unmarshal(answer.Data, &r); {
	case err != nil:
		return nil, fmt.Errorf("another server's answer cannot be read: %w", err)
	case len(r.Places) != q.Size():
		return nil, refused(r.Error)
	}
	return r.Places, nil
}

// refused is [host.ErrNoPlace], in another server's words.
type refused string

func (r refused) Error() string        { return cmp.Or(string(r), host.ErrNoPlace.Error()) }
func (r refused) Is(target error) bool { return errors.Is(target, host.ErrNoPlace) }

// takeRequest works on each apart, as one that opens a room is slow.
func (m *Member) takeRequest(request *nats.Msg) {
	select {
	case m.requests <- struct{}{}:
	default:
		respond(request, nil, errors.New("the server is busy"))
		return
	}
	go func() {
		defer func() { <-m.requests }()
		var q host.Request
		if err := json.Unmarshal(request.Data, &q); err != nil {
			respond(request, nil, err)
			return
		}
		places, err := m.ask(m.open, m.id, q)
		respond(request, places, err)
	}()
}

func respond(request *nats.Msg, places []join.Destination, err error) {
	r := reply{Places: places}
	if err != nil {
		r.Error = err.Error()
	}
	data, _ := json.Marshal(r) // it has only text
	_ = request.Respond(data)  // the asker times out, and the tickets expire
}
