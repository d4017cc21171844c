package join

import (
	"encoding/json"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/plain"
)

const maxNameBytes = 100

// Status is what a server tells anyone who asks. Nothing vouches for it. As this package gives it, each text is a short printable line.
type Status struct {
	Game    string `json:"game"`
	Name    string `json:"name"`
	Version string `json:"version"`
	// Map is that of its first room that anyone may enter.
	Map string `json:"map"`
	// People counts those in all rooms, and Places how many fit. Bots count for neither.
	People int `json:"people"`
	Places int `json:"places"`
	Rooms  int `json:"rooms"`
	// Players has as many as fit, people first. A directory gives none.
	Players  []Player `json:"players"`
	Password bool     `json:"password"` // is needed
	Draining bool     `json:"draining"`
	// ID tells apart servers that are reached by several addresses.
	ID string `json:"id"`
}

// Player is a person or a bot.
type Player struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot"`
}

// Listing is a server in a list.
type Listing struct {
	Status
	Address string `json:"address"`
	// Web is its address for browsers, if a directory has given one.
	Web string `json:"web,omitempty"`
	// Key is empty unless a directory has vouched for it.
	Key string `json:"key,omitempty"`
	// Ping is zero unless the server has answered a query.
	Ping time.Duration `json:"-"`
}

func parseStatus(data []byte) (Status, error) {
	var status Status
	err := json.Unmarshal(data, &status)
	status.clean()
	return status, err
}

func (s *Status) clean() {
	for _, text := range []*string{&s.Game, &s.Name, &s.Version, &s.Map, &s.ID} {
		*text = plain.Line(*text, maxNameBytes)
	}
	if s.Players == nil {
		s.Players = []Player{}
	}
	for i := range s.Players {
		s.Players[i].Name = plain.Line(s.Players[i].Name, maxNameBytes)
	}
}
