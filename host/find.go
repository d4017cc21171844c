package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// person is a player in any room, as the console sees it. Only that room may use its peer.
type person struct {
	sanctions.Client
	name string
	room *Room
	peer *netsync.Peer
}

// everyone leaves out the rooms that are stuck.
func (s *Server) everyone() (all []person) {
	for _, r := range s.Rooms() {
		if r.isStuck() {
			continue
		}
		_ = r.call(func() error {
			for _, p := range r.net.Peers() {
				all = append(all, person{clientOf(p), r.nameOf(p), r, p})
			}
			return nil
		})
	}
	return all
}

func (s *Server) completePerson(before []string) (words []string) {
	if len(before) > 0 {
		return nil
	}
	for _, who := range s.everyone() {
		words = append(words, short(who.Key), who.name)
	}
	return words
}

// targetsOf returns a client's key, and any account that is more than that.
func targetsOf(c sanctions.Client) []string {
	if c.Account == "" || c.Account == c.Key.String() {
		return []string{c.Key.String()}
	}
	return []string{c.Key.String(), sanctions.Account(c.Account)}
}

func (s *Server) findPresent(who string) (person, error) {
	present := s.everyone()
	key, err := findKey(who, present, nil)
	if err != nil {
		return person{}, err
	}
	i := slices.IndexFunc(present, func(p person) bool { return p.Key == key })
	if i < 0 {
		return person{}, errors.New("nobody here has that key")
	}
	return present[i], nil
}

// findTargets reads an account, an address, a range, or whatever findKey does. Someone who is here gives their account too.
func (s *Server) findTargets(who string, listed []string) ([]string, error) {
	present := s.everyone()
	target, notATarget := sanctions.ParseTarget(who)
	if _, notAKey := quicnet.ParseKey(who); notATarget == nil && notAKey != nil {
		if i := slices.IndexFunc(present, func(p person) bool { return strings.EqualFold(p.name, who) }); i >= 0 {
			return nil, fmt.Errorf("%q is also the name of %s; give that key, or kick it first", who, present[i].Key)
		}
		return []string{target}, nil
	}
	key, err := findKey(who, present, listed)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(present, func(p person) bool { return p.Key == key }); i >= 0 {
		return targetsOf(present[i].Client), nil
	}
	return []string{key.String()}, nil
}

// findKey reads a whole key, the start of one that is here or listed, or the name of someone here.
// Players choose their names, so one that could mean two keys means neither.
func findKey(who string, present []person, listed []string) (netsync.Key, error) {
	if key, err := quicnet.ParseKey(who); err == nil {
		return key, nil
	}
	var found []netsync.Key
	consider := func(key netsync.Key, name string) {
		starts := len(who) >= shortestKey && strings.HasPrefix(key.String(), strings.ToLower(who))
		if (starts || name != "" && strings.EqualFold(name, who)) && !slices.Contains(found, key) {
			found = append(found, key)
		}
	}
	for _, word := range listed {
		if key, err := quicnet.ParseKey(word); err == nil {
			consider(key, "")
		}
	}
	for _, p := range present {
		consider(p.Key, p.name)
	}
	switch len(found) {
	case 0:
		return netsync.Key{}, fmt.Errorf("no person has the name or key %q; status lists them", who)
	case 1:
		return found[0], nil
	}
	return netsync.Key{}, fmt.Errorf("%q could mean the key %s or %s; give more of it", who, found[0], found[1])
}
