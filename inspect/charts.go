package inspect

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/inspect/internal/lens"
	"github.com/chitin-ecs/chitin/netsync"
)

// history holds a whole number for each of the latest ticks. Pushing never
// changes what is there, so another goroutine may read an earlier copy.
type history []int64

func (h *history) push(value int64) { *h = append((*h)[max(len(*h)+1-chartTicks, 0):], value) }

// perSecond returns the mean of the last second.
func (h history) perSecond(rate int) (sum int64) {
	last := h[max(len(h)-rate, 0):]
	for _, value := range last {
		sum += value
	}
	return sum * int64(rate) / int64(max(len(last), 1))
}

// timing is one part of a tick, in microseconds.
type timing struct {
	Name    string  `json:"name"`
	Network bool    `json:"network"`
	History history `json:"history"`

	latest time.Duration
}

// timings are in the order that they were first seen.
type timings []timing

func (all *timings) add(name string, network bool, took time.Duration) {
	i := slices.IndexFunc(*all, func(t timing) bool { return t.Name == name && t.Network == network })
	if i < 0 {
		i = len(*all)
		*all = append(*all, timing{Name: name, Network: network})
	}
	(*all)[i].latest += took
}

func (all *timings) addSystem(name string, took time.Duration) {
	all.add(cmp.Or(name, "(thinkers)"), false, took)
}

func (all *timings) endTick(server *netsync.Server) {
	if server != nil {
		times := server.TickTimes()
		all.add("receive", true, times.Receive)
		all.add("capture", true, times.Capture)
		all.add("send", true, times.Send)
	}
	for i := range *all {
		t := &(*all)[i]
		t.History.push(t.latest.Microseconds())
		t.latest = 0
	}
}

// traffic follows the bytes that each client is sent.
type traffic struct {
	clients map[netsync.PeerView]*meter
	lastID  int
	ids     map[netsync.PeerView]int // which outlast a rest, since a page may come back with one
}

type meter struct {
	sent    int64
	history history
}

// peers returns a server's clients, each of which then has an id and a meter.
func (t *traffic) peers(server *netsync.Server) []netsync.PeerView {
	if server == nil {
		return nil
	}
	var peers []netsync.PeerView
	for _, p := range server.Peers() {
		peers = append(peers, p)
	}
	if t.clients == nil {
		t.clients = map[netsync.PeerView]*meter{}
	}
	if t.ids == nil {
		t.ids = map[netsync.PeerView]int{}
	}
	for _, p := range peers {
		if t.ids[p] == 0 {
			t.lastID++
			t.ids[p] = t.lastID
		}
		if t.clients[p] == nil {
			t.clients[p] = &meter{sent: p.Stats().Sent}
		}
	}
	if len(t.ids) > len(peers) {
		maps.DeleteFunc(t.ids, func(p netsync.PeerView, _ int) bool { return !slices.Contains(peers, p) })
		maps.DeleteFunc(t.clients, func(p netsync.PeerView, _ *meter) bool { return t.ids[p] == 0 })
	}
	return peers
}

func (t *traffic) endTick(server *netsync.Server) {
	for _, p := range t.peers(server) {
		m := t.clients[p]
		sent := p.Stats().Sent
		m.history.push(sent - m.sent)
		m.sent = sent
	}
}

// client is a row of the page's table of clients.
type client struct {
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Connected bool   `json:"connected"`
	// Knows is the narrowest audience that it is in for the selected entity, if it sees that.
	Knows      string `json:"knows,omitempty"`
	Subscribes bool   `json:"subscribes,omitempty"` // to that entity
	*clientFigures
}

// clientFigures are sent only while the table is on show.
type clientFigures struct {
	Team    int        `json:"team"`
	Avatar  *lens.Name `json:"avatar"`
	Ping    int64      `json:"ping"` // in milliseconds
	Loss    float32    `json:"loss"`
	Late    int64      `json:"late"`
	Refused int64      `json:"refused"` // commands
	Limited int64      `json:"limited"`
	Visible int        `json:"visible"`
	Rate    int64      `json:"rate"`              // bytes in a second
	History history    `json:"history,omitempty"` // bytes in each tick
}

func (v *monitor) figuresOf(p netsync.PeerView, view lens.View) *clientFigures {
	stats := p.Stats()
	history := v.traffic.clients[p].history
	return &clientFigures{
		Team: p.Team(), Avatar: view.NameOf(p.Avatar()), Ping: stats.Ping.Milliseconds(), Loss: stats.Loss,
		Late: stats.LateInputs, Refused: stats.RefusedCommands, Limited: stats.LimitedCommands,
		Visible: p.Visible(), Rate: history.perSecond(v.world.Rate()), History: history,
	}
}

// keepBusiest leaves a history to the client with an id, and to those that were sent most.
func keepBusiest(clients []client, id int) {
	totals := map[int]int64{}
	for _, c := range clients {
		for _, bytes := range c.History {
			totals[c.ID] += bytes
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(clients), func(a, b client) int { return cmp.Compare(totals[b.ID], totals[a.ID]) })
	for _, c := range sorted[min(len(sorted), maxChartClients):] {
		if c.ID != id {
			c.History = nil
		}
	}
}
