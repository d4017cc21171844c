package host

import (
	"encoding/json"
	"net/netip"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/host/internal/query"
	"github.com/chitin-ecs/chitin/host/join"
)

// Report is how a server stands, as its fleet is told.
type Report struct {
	join.Listing
	OpenRooms []RoomStatus `json:"openRooms"`
	// SpareRooms is how many more it may open.
	SpareRooms int `json:"spareRooms"`
}

// RoomStatus is how a room stands.
type RoomStatus struct {
	Name string `json:"name"`
	// Map is the match's title, and MapName is from the name that the rotation has for it.
	Map     string `json:"map"`
	MapName string `json:"mapName"`
	People  int    `json:"people"`
	Free    int    `json:"free"` // places
	Private bool   `json:"private,omitempty"`
}

// roomReport is what a room last said of itself. It never changes.
type roomReport struct {
	title, mapName string
	players        []join.Player
}

func (r *Room) scoreboard() Scoreboard {
	var board Scoreboard
	if describe := r.server.game.Scoreboard; describe != nil {
		board = describe(r)
	}
	if board.Rows == nil {
		for _, p := range r.net.Peers() {
			board.Rows = append(board.Rows, Row{Name: r.nameOf(p), Peer: p})
		}
	}
	return board
}

func (r *Room) publishReport() {
	report := &roomReport{title: r.rotation.match.Title, mapName: titleOf(r.rotation.match.Map)}
	for _, row := range r.scoreboard().Rows {
		if row.Bot || row.Peer != nil {
			report.players = append(report.players, join.Player{Name: plain.Line(row.Name, maxNameBytes), Bot: row.Bot})
		}
	}
	r.report.Store(report)
}

// statusOf needs the mutex.
func (s *Server) statusOf(r *Room) RoomStatus {
	report := r.report.Load()
	return RoomStatus{Name: r.name, Map: report.title, MapName: report.mapName, People: len(r.keys), Free: max(s.freePlaces(r), 0), Private: r.private}
}

// Report returns how the server stands. Its Address is empty if the server does not know where others reach it.
func (s *Server) Report() Report {
	settings := s.settings.Load()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	report := Report{SpareRooms: s.spareRooms()}
	report.Listing = join.Listing{Address: s.address, Web: s.webURL, Key: s.identity.Key().String(), Status: join.Status{
		Game: s.game.Name, Name: settings.name, Version: s.game.Version, ID: s.id, Rooms: len(s.rooms), Places: len(s.rooms) * settings.maxClients,
		Players: []join.Player{}, Password: settings.password != "", Draining: !s.drainUntil.IsZero() || s.farewell != nil,
	}}
	for _, r := range s.rooms {
		status := s.statusOf(r)
		report.OpenRooms = append(report.OpenRooms, status)
		report.People += status.People
		report.Players = append(report.Players, r.report.Load().players...)
		if report.Map == "" && !r.private {
			report.Map = status.Map
		}
	}
	return report
}

// newAnswerer returns the listener's reply to status queries. A flood of them costs one status in each period.
func (s *Server) newAnswerer() func([]byte, netip.AddrPort) []byte {
	const period = 250 * time.Millisecond
	var status []byte
	var madeAt time.Time
	return func(datagram []byte, _ netip.AddrPort) []byte {
		if !query.IsQuery(datagram) || !s.isReady.Load() {
			return nil
		}
		if time.Since(madeAt) > period {
			status = encodeStatus(s.Report().Status)
			madeAt = time.Now()
		}
		return query.Answer(datagram, status)
	}
}

// encodeStatus leaves out the players that do not fit, bots first.
func encodeStatus(status join.Status) []byte {
	people := slices.DeleteFunc(slices.Clone(status.Players), func(p join.Player) bool { return p.Bot })
	status.Players = append(people, slices.DeleteFunc(status.Players, func(p join.Player) bool { return !p.Bot })...)
	for {
		data, _ := json.Marshal(status) // it has only text and numbers
		if len(data) <= query.MaxStatusBytes || len(status.Players) == 0 {
			return data
		}
		status.Players = status.Players[:len(status.Players)*3/4]
	}
}
