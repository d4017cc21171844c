package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/internal/throttle"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/internal/remote"
)

// directory answers [join.Directory].
type directory struct {
	member      *Member
	behindProxy bool
	started     time.Time

	mutex  sync.Mutex
	places throttle.Throttle[netip.Prefix]
}

// Directory returns the fleet's directory, for anyone to use: GET /servers lists the servers, and POST /places holds places in a room.
// With behindProxy, a client's address is the last in X-Forwarded-For, so only that proxy must be able to reach it.
func (m *Member) Directory(behindProxy bool) http.Handler {
	d := &directory{member: m, behindProxy: behindProxy, started: time.Now()}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /servers", d.list)
	routes.HandleFunc("POST /places", d.find)
	routes.HandleFunc("OPTIONS /places", func(http.ResponseWriter, *http.Request) {})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*") // any page may ask, as any program may
		w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
		routes.ServeHTTP(w, r)
	})
}

func (d *directory) list(w http.ResponseWriter, _ *http.Request) {
	listed := []join.Listing{}
	for _, server := range d.member.Servers() {
		server.Players = []join.Player{}
		listed = append(listed, server.Listing)
	}
	writeJSON(w, listed)
}

func (d *directory) find(w http.ResponseWriter, r *http.Request) {
	wanted := struct {
		join.Place
		Players int `json:"players"`
	}{Players: 1}
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&wanted)
	if err == nil && (wanted.Players < 1 || wanted.Players > join.MaxParty || wanted.Private && wanted.Room != "") {
		err = fmt.Errorf("players must be from 1 to %d, and a private room has no name yet", join.MaxParty)
	}
	if err != nil {
		http.Error(w, `the request must be like {"map": "station", "players": 2}: `+err.Error(), http.StatusBadRequest)
		return
	}
	if !d.allows(r, wanted.Players, wanted.Private) {
		http.Error(w, "your address holds too many places; wait half a minute", http.StatusTooManyRequests)
		return
	}
	ctx, stop := context.WithTimeout(r.Context(), searchTime)
	defer stop()
	m := d.member
	places, err := m.tryEach(ctx, host.Request{Place: wanted.Place, Guests: wanted.Players, From: d.addressOf(r), MayOpen: true}, d.candidates())
	switch {
	case errors.Is(err, host.ErrNoPlace):
		http.Error(w, host.ErrNoPlace.Error(), http.StatusServiceUnavailable)
	case err != nil:
		http.Error(w, "the servers cannot be reached just now", http.StatusServiceUnavailable)
	default:
		writeJSON(w, places)
	}
}

// candidates has the member's own server as it is now, which it can ask without NATS.
func (d *directory) candidates() []host.Report {
	m := d.member
	servers := slices.DeleteFunc(m.Servers(), func(r host.Report) bool { return r.ID == m.id })
	if m.config.Server != nil {
		servers = append(servers, m.config.Server.Report())
	}
	return servers
}

// allows counts a private room as a whole party, since it holds as much.
func (d *directory) allows(r *http.Request, players int, private bool) bool {
	if private {
		players = join.MaxParty
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.places.Take(remote.Source(d.addressOf(r)), players, placeLimit, time.Since(d.started))
}

func (d *directory) addressOf(r *http.Request) netip.Addr {
	if address, ok := remote.Forwarded(r.Header.Values("X-Forwarded-For")); ok && d.behindProxy {
		return address
	}
	direct, _ := netip.ParseAddrPort(r.RemoteAddr) // those with no address share one allowance
	return direct.Addr()
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(value) // a client that has gone needs no answer
}
