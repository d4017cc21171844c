package host

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// people is what the server knows of keys.
type people struct {
	admins, bans, names *quicnet.KeyList

	here      map[*netsync.Peer]*visitor
	unwritten chan naming
	asking    []*netsync.Peer // whose lines the console has yet to run
	mistakes  map[*quicnet.KeyList]string
	sinceBans time.Duration // were enforced
}

type visitor struct {
	name    string // as last logged
	refused bool   // as an administrator
}

type naming struct {
	key  netsync.Key
	name string
}

func (s *Server) openPeople() (err error) {
	open := func(name string) *quicnet.KeyList {
		if s.config.Dir == "" {
			return &quicnet.KeyList{}
		}
		list, failure := quicnet.OpenKeyList(filepath.Join(s.config.Dir, name))
		err = errors.Join(err, failure)
		return list
	}
	s.people = people{
		admins: open("admins"), bans: open("bans"), names: open("names"),
		here: map[*netsync.Peer]*visitor{}, unwritten: make(chan naming, waitingNames), mistakes: map[*quicnet.KeyList]string{},
	}
	// Clients choose when a name is written, so the tick must not wait for the disk.
	var writer sync.WaitGroup
	writer.Go(s.writeNames)
	s.opened.add(func() error {
		close(s.people.unwritten)
		writer.Wait()
		return nil
	})
	return err
}

// notes logs a mistake in a list's file once.
func (s *Server) notes(list *quicnet.KeyList, key netsync.Key) (notes []string, sound bool) {
	notes, err := list.Notes(key)
	if err == nil {
		delete(s.people.mistakes, list)
	} else if s.people.mistakes[list] != err.Error() {
		s.people.mistakes[list] = err.Error()
		s.log.Error("a list of keys cannot be read", "err", err)
	}
	return notes, err == nil
}

// isAdmin trusts nobody from a file that has a mistake, since the edit may have been a removal.
func (s *Server) isAdmin(key netsync.Key) bool {
	notes, sound := s.notes(s.people.admins, key)
	return s.isLocal(key) || sound && len(notes) > 0
}

func (s *Server) banOf(key netsync.Key) error {
	if reasons, _ := s.notes(s.people.bans, key); len(reasons) > 0 && !s.isLocal(key) {
		return errors.New(strings.TrimSuffix("you are banned: "+reasons[len(reasons)-1], ": "))
	}
	return nil
}

func (s *Server) admit(p *netsync.Peer) error {
	if err := s.banOf(p.Key()); err != nil {
		return err
	}
	if most := s.settings.maxClients.Get(); len(s.people.here) >= most && !s.isAdmin(p.Key()) {
		return fmt.Errorf("the server is full: it has room for %d", most)
	}
	s.people.here[p] = &visitor{}
	p.SetBudget(s.settings.budget.Get())
	return nil
}

func (s *Server) forget(p *netsync.Peer, _ netsync.Disconnect) {
	s.noteName(p)
	delete(s.people.here, p)
}

func (s *Server) playerOf(p *netsync.Peer) ecs.Entity {
	return game.PlayerOf(s.net.World(), p.Avatar())
}

func nameOf(w *ecs.World, player ecs.Entity) string {
	if client := ecs.Get[components.Client](w, player); client != nil {
		return client.Name.String()
	}
	return ""
}

func short(key netsync.Key) string { return key.String()[:shownKey] }

// noteNames also enforces, once a second, the bans that people write in the file.
func (s *Server) noteNames() {
	s.people.sinceBans += s.realTickLength()
	checkBans := s.people.sinceBans >= time.Second
	if checkBans {
		s.people.sinceBans = 0
	}
	for _, p := range s.net.Peers() {
		s.noteName(p)
		if !checkBans {
			continue
		}
		if ban := s.banOf(p.Key()); ban != nil {
			p.Kick(ban.Error())
		}
	}
}

// realTickLength is the time between the loop's calls, which go on at normal speed in a pause.
func (s *Server) realTickLength() time.Duration {
	length := time.Second / time.Duration(s.net.Rate())
	if s.loop.Paused() {
		return length
	}
	return time.Duration(float64(length) / s.loop.Speed())
}

func (s *Server) noteName(p *netsync.Peer) {
	v, name := s.people.here[p], nameOf(s.net.World(), s.playerOf(p))
	if v == nil || name == "" || name == v.name {
		return
	}
	select {
	case s.people.unwritten <- naming{p.Key(), name}:
		s.log.Info("name", "key", short(p.Key()), "name", name)
		v.name = name
	default: // the next tick tries again
	}
}

// writeNames keeps each name of a key once, after the day on which it was first used.
func (s *Server) writeNames() {
	logged := ""
	for n := range s.people.unwritten {
		notes, err := s.people.names.Notes(n.key)
		known := slices.ContainsFunc(notes, func(note string) bool {
			_, name, _ := strings.Cut(note, " ")
			return name == n.name
		})
		if err == nil && !known && len(notes) < namesForAKey {
			err = s.people.names.Add(n.key, time.Now().Format(time.DateOnly)+" "+n.name)
		}
		if err != nil && err.Error() != logged {
			logged = err.Error()
			s.log.Error("names are not being kept", "err", err)
		}
	}
}

func (s *Server) logChat(player ecs.Entity, text string, teamOnly bool) {
	for p := range s.people.here {
		if s.playerOf(p) == player {
			s.log.Info("chat", "key", short(p.Key()), "name", nameOf(s.net.World(), player), "team", teamOnly, "text", text)
		}
	}
}

// findKey reads a whole key, the start of one that is here or in a list, or the name of someone here.
// Players choose their names, so one that could mean two keys means neither.
func (s *Server) findKey(who string, list *quicnet.KeyList) (netsync.Key, error) {
	if key, err := quicnet.ParseKey(who); err == nil {
		return key, nil
	}
	starts := func(key netsync.Key) bool {
		return len(who) >= shortestKey && strings.HasPrefix(key.String(), strings.ToLower(who))
	}
	listed, _ := list.Keys() // a mistake shows when the list is used
	found := slices.DeleteFunc(listed, func(key netsync.Key) bool { return !starts(key) })
	for _, p := range s.peers() {
		if (starts(p.Key()) || strings.EqualFold(nameOf(s.net.World(), s.playerOf(p)), who)) && !slices.Contains(found, p.Key()) {
			found = append(found, p.Key())
		}
	}
	switch len(found) {
	case 0:
		return netsync.Key{}, fmt.Errorf("no person has the name or key %q; status lists them", who)
	case 1:
		return found[0], nil
	}
	return netsync.Key{}, fmt.Errorf("%q could mean the key %s or %s; give more of it", who, found[0], found[1])
}

// peers is empty while the config files run, before there is a match.
func (s *Server) peers() []*netsync.Peer {
	if s.net == nil {
		return nil
	}
	return s.net.Peers()
}

func (s *Server) peerWith(key netsync.Key) *netsync.Peer {
	for _, p := range s.peers() {
		if p.Key() == key {
			return p
		}
	}
	return nil
}
