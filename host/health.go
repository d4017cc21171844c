package host

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/metrics"
	"github.com/chitin-ecs/chitin/host/internal/web"
)

// health is what [Server.Health] goes by, beside each room's last turn.
type health struct {
	lastTurn atomic.Pointer[time.Time] // of any room
	standing sync.Map                  // the names of the rooms that another server runs
}

func (h *health) noteTurn() { h.lastTurn.Store(new(time.Now())) }

func (h *health) standBy(room string, is bool) {
	if is {
		h.standing.Store(room, true)
	} else {
		h.standing.Delete(room)
	}
}

func (h *health) standsBy() bool {
	for range h.standing.Range {
		return true
	}
	return false
}

func (r *Room) isStuck() bool {
	return r.server.running.Load() && r.server.now()-time.Duration(r.lastTurn.Load()) > stallTime
}

// Health returns an error if a room has been in one tick for 5 seconds, or no room has ticked for as long. A pause is healthy,
// and so is a server whose database or fleet is away, or that waits to take over a room.
func (s *Server) Health() error {
	for _, r := range s.Rooms() {
		if r.isStuck() {
			return fmt.Errorf("the room %s has stopped ticking", r.name)
		}
	}
	switch last := s.health.lastTurn.Load(); {
	case last == nil:
		return errors.New("the server is starting")
	case time.Since(*last) > stallTime && !s.health.standsBy() && !s.draining():
		return errors.New("no room is ticking")
	}
	return nil
}

func (s *Server) gauges() metrics.State {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	state := metrics.State{Rooms: len(s.rooms), Draining: !s.drainUntil.IsZero()}
	for _, r := range s.rooms {
		state.Clients += len(r.keys)
		if r.zone == nil {
			continue
		}
		status := r.zone.Status()
		if status.Err != nil {
			state.FailingStores++
		}
		if status.Stored.IsZero() {
			status.Stored = r.openedAt
		}
		state.CheckpointAge = max(state.CheckpointAge, time.Since(status.Stored))
	}
	return state
}

func (s *Server) openMetrics() error {
	if s.config.Metrics == "" {
		return nil
	}
	listener, err := net.Listen("tcp", s.config.Metrics)
	if err != nil {
		return fmt.Errorf("the metrics need an address such as 127.0.0.1:9100: %w", err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", s.metrics.Handler())
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if err := s.Health(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n") // a client that has gone needs no answer
	})
	s.closers = append(s.closers, web.Serve(listener, routes, s.log))
	s.log.Info("metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	return nil
}
