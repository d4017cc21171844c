package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/console"
)

// consoleState is what the console's commands keep between them.
type consoleState struct {
	firstMap string // that the command map chose before there was a room
	inRoom   *Room  // while the command in runs

	postedMutex sync.Mutex
	posted      []func()
}

func (s *Server) openConsole() error {
	c := console.New(console.Config{Out: s.config.Out, Dir: s.config.Dir, File: "server.cfg"})
	s.console = c
	s.addVariables()
	for _, command := range slices.Concat(s.serverCommands(), s.roomCommands(), s.moderationCommands()) {
		run := command.Run
		command.Run = func(call console.Call) error {
			s.publishSettings() // the same line may have set one
			return run(call)
		}
		c.Add(command)
	}
	if s.game.Console != nil {
		s.game.Console(s, c)
	}

	// As part of the command line, this wins over the files and is not saved.
	var line []string
	if len(s.config.Maps) > 0 {
		line = []string{"+set", "rotation", joinMaps(s.config.Maps)}
	}
	if first := s.config.Commands; len(first) > 0 && !strings.HasPrefix(first[0], "+") {
		return fmt.Errorf("unexpected argument %q; a console command starts with +, as in +set NAME VALUE", first[0])
	}
	s.closers = append(s.closers, func() error {
		s.consoleMutex.Lock()
		defer s.consoleMutex.Unlock()
		return c.Save()
	})
	defer s.publishSettings()
	if err := c.Load(append(line, s.config.Commands...)); err != nil {
		return err
	}
	if len(s.config.Maps) == 0 { // the saved config has not been checked
		s.logOnce("a map of the rotation will be skipped", s.checkRotation(s.variables.rotation.Get()))
	}
	return nil
}

// Queue has the console run a line.
func (s *Server) Queue(line string) error { return s.console.Queue(line) }

// Complete is [console.Console.Complete]. It is not for a room's goroutine, or a command.
func (s *Server) Complete(line string) (typed string, candidates []string) {
	s.consoleMutex.Lock()
	defer s.consoleMutex.Unlock()
	return s.console.Complete(line)
}

// InRoom makes a console command's Run from one for a room: that of the command in, or the
// administrator's own, or else the first. run is called on the room's goroutine, while the console waits.
func (s *Server) InRoom(run func(*Room, console.Call) error) func(console.Call) error {
	return func(call console.Call) error {
		r, err := s.roomFor(call)
		if err != nil {
			return err
		}
		return r.call(func() error { return run(r, call) })
	}
}

func (s *Server) roomFor(call console.Call) (*Room, error) {
	rooms := s.Rooms()
	switch asker, _ := call.Out().(answer); {
	case s.inRoom != nil:
		return s.inRoom, nil
	case asker.room != nil:
		return asker.room, nil
	case len(rooms) == 0:
		return nil, errors.New("no match has started yet")
	}
	return rooms[0], nil
}

func (s *Server) postToConsole(work func()) {
	s.postedMutex.Lock()
	defer s.postedMutex.Unlock()
	s.posted = append(s.posted, work)
}

func (s *Server) runConsoleUntilClosed() {
	ticker := time.NewTicker(consolePeriod)
	defer ticker.Stop()
	for {
		s.updateConsole()
		select {
		case <-s.open.Done():
			return
		case <-ticker.C:
		}
	}
}

func (s *Server) updateConsole() {
	s.consoleMutex.Lock()
	defer s.consoleMutex.Unlock()
	s.refreshLists()
	s.postedMutex.Lock()
	posted := s.posted
	s.posted = nil
	s.postedMutex.Unlock()
	for _, work := range posted {
		work()
	}
	s.console.Update()
	s.publishSettings()
	s.logOnce("the config cannot be written", s.console.Save())
	s.checkDrained()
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
