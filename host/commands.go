package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/internal/atomicfile"
)

const defaultDrainTime = 30 * time.Minute

func (s *Server) serverCommands() []console.Command {
	return []console.Command{
		{Name: "status", Help: "shows each room and its players", Run: s.printStatus},
		{Name: "say", Usage: "TEXT...", Help: "tells every client of this server", Run: s.say},
		{Name: "announce", Usage: "TEXT...", Help: "tells every client of the fleet", Run: s.announce},
		{Name: "drain", Usage: "[TIME]", Help: "takes no new players, and ends the server once it is empty, or after TIME (default 30m)", Run: s.drain},
		{Name: "restart", Usage: "[REASON...]", Help: "starts the server afresh; its clients come back by themselves", Run: func(call console.Call) error {
			s.end(farewell{reason: cmp.Or(strings.Join(call.Args, " "), "it is restarting"), comeBack: true, restart: true})
			return nil
		}},
		{Name: "quit", Usage: "[REASON...]", Help: "tells the clients, and ends the server", Run: func(call console.Call) error {
			s.end(farewell{reason: strings.Join(call.Args, " ")})
			return nil
		}},
	}
}

func (s *Server) roomCommands() []console.Command {
	rooms := firstOf(func() (names []string) {
		for _, r := range s.Rooms() {
			names = append(names, r.name)
		}
		return names
	})
	maps := firstOf(func() []string { return s.settings.Load().rotation })
	pause := func(paused bool) func(console.Call) error {
		return s.InRoom(func(r *Room, call console.Call) error {
			r.setPaused(paused)
			if r.vote != nil && r.vote.target == nil { // it could undo this
				return cancelVote(r, call)
			}
			return nil
		})
	}
	return []console.Command{
		{Name: "map", Usage: "MAP", Help: "ends the match, and plays a map", Run: s.playMap, Complete: maps},
		{Name: "nextmap", Help: "ends the match, and goes on with the rotation", Run: s.InRoom(nextMap)},
		{Name: "pause", Help: "stops the match", Run: pause(true)},
		{Name: "unpause", Help: "lets it go on", Run: pause(false)},
		{Name: "cancelvote", Help: "ends the vote that is under way", Run: s.InRoom(cancelVote)},
		{Name: "save", Usage: "NAME", Help: "saves the match as saves/NAME.save, for --load", Run: s.saveMatch},
		{Name: "in", Usage: "ROOM COMMAND...", Help: "runs a command in a room", Run: s.runInRoom, Complete: rooms},
		{Name: "openroom", Usage: "NAME [MAP]", Help: "opens a room, which closes once it has stood empty", Run: s.openNamedRoom},
		{Name: "closeroom", Usage: "ROOM [REASON...]", Help: "ends a room; one of the game's own then opens afresh", Run: s.closeRoom, Complete: rooms},
		{Name: "move", Usage: "PLAYER ROOM", Help: "sends a person to another room, of this server or of its fleet", Run: s.movePerson, Complete: s.completePerson},
	}
}

func announcement(call console.Call) []byte {
	return []byte("server: " + plain.Line(strings.Join(call.Args, " "), maxMOTDBytes))
}

func (s *Server) say(call console.Call) error {
	s.log.Info("announcement", "text", strings.Join(call.Args, " "))
	s.Deliver(announceTopic, announcement(call))
	return nil
}

func (s *Server) announce(call console.Call) error {
	s.log.Info("announcement to the fleet", "text", strings.Join(call.Args, " "))
	return s.publish(announceTopic, announcement(call))
}

func (s *Server) drain(call console.Call) (err error) {
	limit := defaultDrainTime
	if len(call.Args) > 0 {
		limit, err = parseTime(call.Args[0])
	}
	if err == nil {
		s.Drain(limit)
		call.Printf("draining, for at most %v", limit)
	}
	return err
}

func (s *Server) playMap(call console.Call) error {
	name := cmp.Or(call.Args[0], s.settings.Load().rotation[0])
	if err := s.game.checkMap(name); err != nil {
		return err
	}
	if !s.isReady.Load() {
		s.firstMap = name
		return nil
	}
	return s.InRoom(func(r *Room, call console.Call) error {
		if next := r.rotation.next; next != nil && !isClosed(next.done) {
			return fmt.Errorf("%q is still loading", next.name)
		}
		if err := r.checkReplaceable(); err != nil {
			return err
		}
		r.PlayMap(name)
		call.Printf("loading %s", name)
		return nil
	})(call)
}

func nextMap(r *Room, call console.Call) error {
	if err := r.checkReplaceable(); err != nil {
		return err
	}
	r.NextMap()
	call.Printf("loading %s", r.rotation.next.name)
	return nil
}

func cancelVote(r *Room, _ console.Call) error {
	if r.vote == nil {
		return errors.New("there is no vote")
	}
	r.TellAll("vote: an administrator has cancelled it")
	r.vote = nil
	return nil
}

// saveMatch writes only inside the server's folder, as the name may come over the network.
func (s *Server) saveMatch(call console.Call) error {
	name := strings.TrimSuffix(call.Args[0], ".save") + ".save"
	path := s.path("saves", name)
	if path == "" {
		return errors.New("this server has no folder to keep files in")
	}
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return fmt.Errorf("%q is not a plain name", call.Args[0])
	}
	var data []byte
	err := s.InRoom(func(r *Room, _ console.Call) (err error) {
		data, err = save.Marshal(r.World(), r.rotation.match.note())
		return err
	})(call)
	if err == nil {
		err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), atomicfile.WritePrivate(path, data))
	}
	if err == nil {
		call.Printf("saved %s", path)
	}
	return err
}

func (s *Server) findRoom(name string) (*Room, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if r := s.roomNamed(name); r != nil {
		return r, nil
	}
	return nil, fmt.Errorf("there is no room named %q; status lists them", name)
}

func (s *Server) runInRoom(call console.Call) error {
	r, err := s.findRoom(call.Args[0])
	if err != nil {
		return err
	}
	outer := s.inRoom
	s.inRoom = r
	defer func() { s.inRoom = outer }()
	if !s.console.Exec(console.Line(call.Args[1:])) {
		return errors.New("the command failed")
	}
	return nil
}

func (s *Server) openNamedRoom(call console.Call) error {
	config := RoomConfig{Name: call.Args[0]}
	err := checkName("room", config.Name)
	if err == nil && len(call.Args) > 1 {
		config.Map = call.Args[1]
		err = s.game.checkMap(config.Map)
	}
	if err != nil {
		return err
	}
	if !s.isReady.Load() {
		return errors.New("no room can be opened this early; use --room")
	}
	s.mutex.Lock()
	_, err = s.startOpening(config.Name)
	s.mutex.Unlock()
	if err != nil {
		return err
	}
	return s.finishOpening(config, func(*Room) { call.Printf("opened %s", config.Name) })
}

func (s *Server) closeRoom(call console.Call) error {
	r, err := s.findRoom(call.Args[0])
	if err == nil {
		r.Close(cmp.Or(strings.Join(call.Args[1:], " "), "an administrator has closed the room"))
	}
	return err
}

func (s *Server) movePerson(call console.Call) error {
	who, err := s.findPresent(call.Args[0])
	if err != nil {
		return err
	}
	result := make(chan error, 1)
	r := who.room
	r.Post(func() { r.Move(join.Place{Room: call.Args[1]}, func(err error) { result <- err }, who.peer) })
	if !s.running.Load() { // this goroutine is the one that would move it
		return nil
	}
	select {
	case err = <-result:
	case <-r.done:
		err = errors.New("the room has ended")
	case <-time.After(moveTime + stallTime):
		err = errors.New("the room does not answer")
	}
	if err == nil {
		call.Printf("moved %s", who.Key)
	}
	return err
}
