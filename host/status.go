package host

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/netsync"
)

func (s *Server) printStatus(call console.Call) (err error) {
	if !s.isReady.Load() {
		return errors.New("no match has started yet")
	}
	call.Printf("%s: %s %s, up for %v", s.settings.Load().name, s.game.Name, s.game.Version, s.now().Round(time.Second))
	if address, key := s.Address(); address != nil {
		call.Printf("listening on %s with the key %s", address, key)
	}
	if left, draining := s.drainTimeLeft(); draining {
		call.Printf("draining, for at most %v more", left.Round(time.Second))
	}
	rooms := s.Rooms()
	for _, config := range s.game.Rooms {
		if _, closed := s.findRoom(config.Name); closed != nil && s.inRoom == nil {
			call.Printf("room %s: not open; the log says why", config.Name)
		}
	}
	if s.inRoom != nil {
		rooms = []*Room{s.inRoom}
	}
	for _, r := range rooms {
		if r.isStuck() {
			call.Printf("room %s: stuck in a tick", r.name)
			continue
		}
		// A terminal may be slow, so the room only makes the lines.
		var lines []string
		err = errors.Join(err, r.call(func() error {
			lines = r.statusLines()
			return nil
		}))
		for _, line := range lines {
			call.Printf("%s", line)
		}
	}
	return err
}

func (r *Room) statusLines() []string {
	m := r.rotation.match
	board := r.scoreboard()
	next := r.upcomingMap()
	if r.rotation.next != nil {
		next = r.rotation.next.name
	}
	state := "playing"
	if r.loop.Paused() {
		state = "paused"
	} else if over := r.server.game.Over; over != nil && over(r.World()) {
		state = "intermission"
	}
	if board.State != "" {
		state += ", " + board.State
	}
	now := r.World().Now()
	match := fmt.Sprintf("seed %d, %d:%02d, %s", m.Seed, now/60_000, now/1000%60, state)
	if m.Map != "" {
		match = fmt.Sprintf("map %s, %s; next %s", m.Title, match, next)
	}
	bots := 0
	for _, row := range board.Rows {
		if row.Bot {
			bots++
		}
	}
	tick := r.net.TickTimes()
	lines := []string{
		fmt.Sprintf("room %s: %s", r.name, match),
		fmt.Sprintf("%d of %d people, %d bots, %d entities; the last tick took %v", len(r.net.Peers()), r.server.settings.Load().maxClients,
			bots, r.World().Len(), (tick.Receive + tick.Simulate + tick.Capture + tick.Send).Round(10*time.Microsecond)),
	}
	if r.zone != nil && r.zone.Status().Err != nil {
		lines = append(lines, "nothing is being stored: "+r.zone.Status().Err.Error())
	}
	return append(lines, r.playerTable(board)...)
}

// playerTable has the name last, so that it cannot pose as another column.
func (r *Room) playerTable(board Scoreboard) []string {
	if len(board.Rows) == 0 {
		return nil
	}
	table := [][]string{{"key", "address", "account", board.Heading, "ping", "loss", "", "name"}}
	for _, row := range board.Rows {
		cells := []string{"absent", "", "", row.Columns, "", "", "", row.Name}
		if row.Bot {
			cells[0] = "bot"
		} else if p := row.Peer; p != nil {
			ping := "lost"
			if p.Connected() {
				ping = fmt.Sprintf("%d ms", p.Stats().Ping.Milliseconds())
			}
			account := strings.Join(targetsOf(clientOf(p))[1:], "")
			cells = []string{short(p.Key()), p.Address().String(), account, row.Columns, ping, fmt.Sprintf("%.0f%%", 100*p.Stats().Loss), r.roleOf(p), row.Name}
		}
		table = append(table, cells)
	}
	return align(table)
}

func (r *Room) roleOf(p *netsync.Peer) string {
	s := r.server
	var admin, muted string
	if s.isAdmin(p.Key()) {
		admin = "admin"
	}
	if s.sanctionOf(s.lists.mutes, clientOf(p), "") != nil {
		muted = "muted"
	}
	return cmp.Or(muted, admin)
}

// align leaves out the columns that have only a heading.
func align(table [][]string) []string {
	lines := make([]string, len(table))
	for column := range table[0] {
		width := 0
		for _, row := range table[1:] {
			width = max(width, len(row[column]))
		}
		for i, row := range table {
			if width > 0 {
				lines[i] += fmt.Sprintf("%-*s  ", max(width, len(table[0][column])), row[column])
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}
