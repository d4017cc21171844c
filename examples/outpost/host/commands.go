package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

// settings are the console's variables.
type settings struct {
	bots, maxClients, budget *console.Var[int]
	rotation                 *console.Var[string]
	intermission             *console.Var[time.Duration]
}

func (s *Server) openConsole() error {
	c := console.New(console.Config{Out: s.config.Out, Dir: s.config.Dir, File: "server.cfg"})
	s.console, s.settings = c, settings{
		bots:         c.Int("bots", 8, 0, MaxBots, console.Saved, "players in both teams together; bots take the empty places"),
		maxClients:   c.Int("maxclients", 32, 1, maxClients, console.Saved, "people at once; administrators get in regardless"),
		budget:       c.Int("budget", 100_000, 10_000, 10_000_000, console.Saved, "the most bytes in a second for each client, downloads included"),
		rotation:     c.Text("rotation", maps.Builtin, console.Saved, "the maps to play in turn, with commas between"),
		intermission: c.Duration("intermission", 10*time.Second, 0, time.Hour, console.Saved, "the time between matches"),
	}
	s.settings.bots.OnChange(func(count int) {
		if s.round != nil {
			_ = s.round.make(change{Bots: &count}) // the variable has the same bounds
		}
	})
	s.settings.budget.OnChange(func(bytes int) {
		for _, p := range s.peers() {
			p.SetBudget(bytes)
		}
	})
	s.settings.rotation.OnChange(func(string) { s.rotation.place = 0 })
	for _, command := range slices.Concat(s.matchCommands(), s.keyCommands()) {
		c.Add(command)
	}

	// As part of the command line, these win over the files and are not saved.
	var line []string
	if s.config.Bots != AsConfigured {
		if err := checkBots(s.config.Bots); err != nil {
			return err
		}
		line = append(line, "+set", "bots", strconv.Itoa(s.config.Bots))
	}
	if len(s.config.Maps) > 0 {
		line = append(line, "+set", "rotation", joinMaps(s.config.Maps))
	}
	if first := s.config.Commands; len(first) > 0 && !strings.HasPrefix(first[0], "+") {
		return fmt.Errorf("unexpected argument %q; a console command starts with +, as in +set NAME VALUE", first[0])
	}
	s.opened.add(c.Save)
	return c.Load(append(line, s.config.Commands...))
}

func (s *Server) matchCommands() []console.Command {
	return []console.Command{
		{Name: "status", Help: "shows the match and its players", Run: s.inMatch(s.status)},
		{Name: "say", Usage: "TEXT...", Help: "tells every client", Run: s.inMatch(s.say)},
		{Name: "map", Usage: "MAP", Help: "ends this match, and plays FILE[:NAME]", Run: s.playMap, Complete: firstOf(s.mapList)},
		{Name: "nextmap", Help: "ends this match, and goes on with the rotation", Run: s.inMatch(s.nextMap)},
		{Name: "save", Usage: "NAME", Help: "saves the match as saves/NAME.save, for --load", Run: s.inMatch(s.saveMatch)},
		{Name: "quit", Usage: "[REASON...]", Help: "tells the clients, and ends the server", Run: func(call console.Call) error {
			s.quit = new(strings.Join(call.Args, " "))
			return nil
		}},
	}
}

func (s *Server) inMatch(run func(console.Call) error) func(console.Call) error {
	return func(call console.Call) error {
		if s.round == nil {
			return errors.New("no match has started yet")
		}
		return run(call)
	}
}

// firstOf completes a command's first argument.
func firstOf(list func() []string) func([]string) []string {
	return func(before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return list()
	}
}

func (s *Server) say(call console.Call) error {
	text := printable(strings.Join(call.Args, " "))
	s.log.Info("announcement", "text", text)
	for _, p := range s.peers() {
		s.print(p, "server: "+text, false)
	}
	return nil
}

func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text))
}

func (s *Server) playMap(call console.Call) error {
	spec := cmp.Or(call.Args[0], maps.Builtin)
	if s.round == nil {
		s.rotation.first = spec
		return nil
	}
	if next := s.rotation.next; next != nil && !next.finished() {
		return fmt.Errorf("%q is still loading", next.spec)
	}
	s.load(spec, true)
	s.rotation.next.chosen = true
	call.Printf("loading %s", spec)
	return nil
}

func (s *Server) nextMap(call console.Call) error {
	if s.rotation.next == nil {
		s.load(s.takeMap(), true)
	}
	s.rotation.next.atOnce = true
	call.Printf("loading %s", s.rotation.next.spec)
	return nil
}

// saveMatch writes only inside the server's folder, as the name may come over the network.
func (s *Server) saveMatch(call console.Call) error {
	name := strings.TrimSuffix(call.Args[0], ".save") + ".save"
	if s.config.Dir == "" {
		return errors.New("this server has no folder to keep files in")
	}
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return fmt.Errorf("%q is not a plain name", call.Args[0])
	}
	path := filepath.Join(s.config.Dir, "saves", name)
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = s.round.save(path)
	}
	if err == nil {
		call.Printf("saved %s", path)
	}
	return err
}
