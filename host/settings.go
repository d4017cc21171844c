package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/host/internal/plain"
)

// variables are the console's.
type variables struct {
	name, motd, password, rotation, votes, chat *console.Var[string]
	maxClients, extraRooms, budget, chatLimit   *console.Var[int]
	intermission                                *console.Var[time.Duration]
}

// settings are their values at one moment, for any goroutine.
type settings struct {
	name, motd, password, chat                string
	rotation, votes                           []string
	maxClients, extraRooms, budget, chatLimit int
	intermission                              time.Duration
}

func (s *Server) addVariables() {
	c := s.console
	votes := voteKinds[:2]
	if s.game.Over != nil {
		votes = voteKinds[:len(voteKinds)-1]
	}
	extraRooms := 4
	if s.game.storesWorlds() {
		extraRooms = 0
	}
	s.variables = variables{
		name:         c.Text("hostname", s.game.Name, console.Saved, "the server's name, as lists show it"),
		motd:         c.Text("motd", "", console.Saved, "the message of the day, which each player is shown on joining"),
		password:     c.Text("password", "", console.Saved, "what players must know to join; administrators need none"),
		rotation:     c.Text("rotation", joinMaps(s.game.Maps), console.Saved, "the maps to play in turn, with commas between"),
		intermission: c.Duration("intermission", 10*time.Second, 0, time.Hour, console.Saved, "the time between matches"),
		maxClients:   c.Int("maxclients", min(32, s.game.MaxClients), 1, s.game.MaxClients, console.Saved, "people in each room at once; administrators get in regardless"),
		extraRooms:   c.Int("extrarooms", extraRooms, 0, maxRooms, console.Saved, "how many rooms may be opened on demand"),
		budget:       c.Int("budget", 100_000, 10_000, 10_000_000, console.Saved, "the most bytes in a second for each client, downloads included"),
		chat:         c.Choice("chat", chatAll, []string{chatOff, chatRoom, chatAll}, console.Saved, "how far the host's own chat reaches"),
		chatLimit:    c.Int("chatlimit", 8, 1, 1000, console.Saved, "the most lines of chat from a player in 10 seconds"),
		votes:        c.Text("votes", strings.Join(votes, ","), console.Saved, "what players may vote on, with commas between"),
	}
	v := s.variables
	v.name.SetCheck(fitsIn(maxNameBytes))
	v.motd.SetCheck(fitsIn(maxMOTDBytes))
	v.password.SetCheck(fitsIn(maxMOTDBytes))
	v.rotation.SetCheck(s.checkRotation)
	v.votes.SetCheck(checkVotes)
	s.publishSettings()
}

func fitsIn(most int) func(string) error {
	return func(text string) error {
		if len(text) > most {
			return fmt.Errorf("it has %d bytes, and the limit is %d", len(text), most)
		}
		return nil
	}
}

func (s *Server) checkRotation(line string) error {
	for _, name := range splitMaps(line) {
		if err := s.game.checkMap(name); err != nil {
			return err
		}
	}
	return nil
}

func splitVotes(line string) []string {
	return strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return r == ',' || r == ' ' })
}

func checkVotes(line string) error {
	for _, kind := range splitVotes(line) {
		if !slices.Contains(voteKinds, kind) {
			return errors.New("the votes are " + strings.Join(voteKinds[:len(voteKinds)-1], ", "))
		}
	}
	return nil
}

func (s *Server) publishSettings() {
	v := s.variables
	rotation := splitMaps(v.rotation.Get())
	if len(rotation) == 0 {
		rotation = s.game.Maps
	}
	if len(rotation) == 0 {
		rotation = []string{""}
	}
	s.settings.Store(&settings{
		name: cmp.Or(plain.Line(v.name.Get(), maxNameBytes), s.game.Name), motd: v.motd.Get(), password: v.password.Get(), chat: v.chat.Get(),
		rotation: rotation, votes: splitVotes(v.votes.Get()), intermission: v.intermission.Get(),
		maxClients: v.maxClients.Get(), extraRooms: v.extraRooms.Get(), budget: v.budget.Get(), chatLimit: v.chatLimit.Get(),
	})
}
