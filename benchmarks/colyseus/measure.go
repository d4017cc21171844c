package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/benchmarks/internal/child"
	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
)

const (
	tickSeconds   = 0.1
	warmingTicks  = 30 // for Node's compiler
	settlingTicks = 10
	// batch is how many ticks or clients one call asks for, so that no call takes long.
	batch = 20
)

// match is the two processes of a run on Colyseus.
type match struct {
	config          settings
	server, clients *child.Process
}

// totals are what server.js has counted so far.
type totals struct{ Ticks, Milliseconds, CPU, Sent, Received float64 }

// world is the server's exact state. Its first entities are the avatars of Players.
type world struct {
	Players  []string
	Entities []views.Entity
}

func measureColyseus(folder string, config settings) (f figures, err error) {
	m := match{config: config}
	m.server, err = startNode(folder, "server.js")
	if err != nil {
		return f, err
	}
	defer func() { err = errors.Join(err, m.server.Close()) }()
	m.clients, err = startNode(folder, "clients.js")
	if err != nil {
		return f, err
	}
	defer func() { err = errors.Join(err, m.clients.Close()) }()
	return m.play()
}

func (m match) play() (figures, error) {
	if err := m.join(); err != nil {
		return figures{}, err
	}
	f, err := m.timeTicks()
	if err != nil {
		return f, err
	}
	w, all, err := m.settle()
	if err != nil {
		return f, err
	}
	for _, view := range all {
		f.Visible += float64(len(view.Entities)) / float64(len(all))
	}
	f.Verified = len(all)
	return f, verify(w, all, m.config.clients)
}

func (m match) join() error {
	type options struct {
		Entities   int  `json:"entities"`
		Clients    int  `json:"clients"`
		StockViews bool `json:"stockViews"`
	}
	type invitation struct {
		URL     string `json:"url"`
		Room    string `json:"room"`
		Clients int    `json:"clients"`
	}
	to, err := child.Call[invitation](m.server, "listen", options{m.config.entities, m.config.clients, m.config.stockViews})
	for left := m.config.clients; left > 0 && err == nil; left -= batch {
		to.Clients = min(left, batch)
		_, err = child.Call[child.None](m.clients, "join", to)
	}
	if err == nil {
		_, err = child.Call[child.None](m.server, "start", child.None{})
	}
	return err
}

// advance waits for at least so many ticks.
func (m match) advance(ticks int) (t totals, err error) {
	for left := ticks; left > 0 && err == nil; left -= batch {
		t, err = child.Call[totals](m.server, "advance", min(left, batch))
	}
	return t, err
}

func (m match) timeTicks() (f figures, err error) {
	before, err := m.advance(warmingTicks)
	if err != nil {
		return f, err
	}
	after, err := m.advance(m.config.ticks)
	if err != nil {
		return f, err
	}
	ticks := after.Ticks - before.Ticks
	clientSeconds := float64(m.config.clients) * ticks * tickSeconds
	return figures{
		CPU:      (after.CPU - before.CPU) / ticks,
		Bytes:    (after.Sent - before.Sent) / clientSeconds,
		Upstream: (after.Received - before.Received) / clientSeconds,
		Rate:     1000 * ticks / (after.Milliseconds - before.Milliseconds),
	}, nil
}

// settle stops the game, lets the clients catch up, and returns both sides' state.
func (m match) settle() (w world, all []views.View, err error) {
	if _, err := child.Call[child.None](m.server, "freeze", child.None{}); err != nil {
		return w, nil, err
	}
	if _, err := m.advance(settlingTicks); err != nil {
		return w, nil, err
	}
	w, err = child.Call[world](m.server, "world", child.None{})
	if err != nil {
		return w, nil, err
	}
	all, err = child.Call[[]views.View](m.clients, "views", child.None{})
	return w, all, err
}

// verify holds Colyseus's clients to the check that the swarm's pass.
func verify(w world, all []views.View, clients int) error {
	if len(all) != clients {
		return fmt.Errorf("%d of Colyseus's %d clients have a view", len(all), clients)
	}
	checker := views.NewChecker(w.Entities, views.Rules{Steps: views.Steps{Position: 0.01, Velocity: 0.01, Yaw: 1}, Radius: 100})
	for i, view := range all {
		avatar := slices.Index(w.Players, view.Client)
		if avatar < 0 {
			return fmt.Errorf("client %d of Colyseus: it is not in the game", i+1)
		}
		if _, err := checker.Check(avatar, view); err != nil {
			return fmt.Errorf("client %d of Colyseus: %w", i+1, err)
		}
	}
	return nil
}
