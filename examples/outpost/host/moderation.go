package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func (s *Server) keyCommands() []console.Command {
	people := &s.people
	here := firstOf(func() (words []string) {
		for _, p := range s.peers() {
			words = append(words, short(p.Key()), nameOf(s.net.World(), s.playerOf(p)))
		}
		return words
	})
	return []console.Command{
		{Name: "kick", Usage: "PLAYER [REASON...]", Help: "removes a person, by name or key", Run: s.kick, Complete: here},
		{Name: "ban", Usage: "PLAYER [REASON...]", Help: "removes a person, and keeps their key out", Run: s.ban, Complete: here},
		{Name: "unban", Usage: "KEY", Help: "lifts a ban", Run: s.unlist(people.bans, "banned")},
		{Name: "bans", Usage: "[TEXT]", Help: "lists the bans, or those with TEXT in them", Run: show(people.bans)},
		{Name: "grant", Usage: "KEY [NOTE...]", Help: "makes a key an administrator, who may use this console from afar", Run: s.grant},
		{Name: "revoke", Usage: "KEY", Help: "removes an administrator", Run: s.unlist(people.admins, "an administrator")},
		{Name: "admins", Usage: "[TEXT]", Help: "lists the administrators", Run: show(people.admins)},
		{Name: "names", Usage: "[TEXT]", Help: "lists every name of each key that has TEXT in it or in a name", Run: show(people.names), Complete: here},
	}
}

func (s *Server) kick(call console.Call) error {
	key, err := s.findKey(call.Args[0], &quicnet.KeyList{})
	if err != nil {
		return err
	}
	p := s.peerWith(key)
	if p == nil {
		return errors.New("nobody here has that key")
	}
	p.Kick(strings.Join(call.Args[1:], " "))
	call.Printf("kicked %s", key)
	return nil
}

func (s *Server) ban(call console.Call) error {
	key, err := s.findKey(call.Args[0], s.people.names)
	if err != nil {
		return err
	}
	if s.isLocal(key) {
		return errors.New("that key is the host's own")
	}
	if err := s.people.bans.Add(key, strings.Join(call.Args[1:], " ")); err != nil {
		return err
	}
	if p, ban := s.peerWith(key), s.banOf(key); p != nil && ban != nil {
		p.Kick(ban.Error())
	}
	s.log.Info("banned", "key", key.String())
	call.Printf("banned %s", key)
	return nil
}

// grant takes neither a name nor part of a key, since an impostor can have those.
func (s *Server) grant(call console.Call) error {
	key, err := quicnet.ParseKey(call.Args[0])
	if err == nil {
		err = s.people.admins.Add(key, strings.Join(call.Args[1:], " "))
	}
	if err == nil {
		s.log.Info("granted", "key", key.String())
		call.Printf("%s is an administrator", key)
	}
	return err
}

func (s *Server) unlist(list *quicnet.KeyList, what string) func(console.Call) error {
	return func(call console.Call) error {
		key, err := s.findKey(call.Args[0], list)
		if err != nil {
			return err
		}
		switch removed, err := list.Remove(key); {
		case err != nil:
			return err
		case !removed:
			return fmt.Errorf("%s is not %s", key, what)
		}
		s.log.Info("no longer "+what, "key", key.String())
		call.Printf("%s is no longer %s", key, what)
		return nil
	}
}

// show prints the newest lines of a list.
func show(list *quicnet.KeyList) func(console.Call) error {
	return func(call console.Call) error {
		keys, err := list.Keys()
		if err != nil {
			return err
		}
		var lines []string
		for i := len(keys) - 1; i >= 0 && len(lines) <= listedLines; i-- {
			lines = append(linesWith(list, keys[i], strings.Join(call.Args, "")), lines...)
		}
		if len(lines) == 0 {
			call.Printf("none")
		} else if len(lines) > listedLines {
			call.Printf("the last %d lines; give some text to find others", listedLines)
		}
		for _, line := range lines[max(len(lines)-listedLines, 0):] {
			call.Printf("%s", line)
		}
		return nil
	}
}

// linesWith returns all of a key's lines, if any has the text.
func linesWith(list *quicnet.KeyList, key netsync.Key, text string) []string {
	lines, _ := list.Notes(key) // the list has just been read
	for i, note := range lines {
		lines[i] = strings.TrimSpace(key.String() + " " + note)
	}
	if !strings.Contains(strings.ToLower(strings.Join(lines, "\n")), strings.ToLower(text)) {
		return nil
	}
	return lines
}
