package host

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// lists are the server's text files about people. The console follows them, so that no tick reads a file.
type lists struct {
	admins, names keyList
	bans, mutes   *sanctions.List

	adminKeys     atomic.Pointer[map[string]bool]
	adminRevision int
	mistakes      map[string]string // as last logged
	unwritten     chan naming
}

type keyList = listfile.List[keySyntax]

type keySyntax struct{}

func (keySyntax) Canonical(word string) (string, error) {
	key, err := quicnet.ParseKey(word)
	return key.String(), err
}

type naming struct {
	key  netsync.Key
	name string
}

// openLists goes on past a mistake, which may be an edit made during the last run.
func (s *Server) openLists() error {
	l := &s.lists
	l.admins.Path = s.path("admins")
	l.names.Path = s.path("names")
	l.bans = sanctions.Open(s.path("bans"))
	l.mutes = sanctions.Open(s.path("mutes"))
	l.adminKeys.Store(&map[string]bool{})
	l.mistakes = map[string]string{}
	l.unwritten = make(chan naming, waitingNames)
	s.refreshLists()

	ctx, stop := context.WithCancel(context.Background())
	var writer sync.WaitGroup
	writer.Go(func() { s.writeNames(ctx) })
	s.closers = append(s.closers, func() error {
		stop()
		writer.Wait()
		return nil
	})
	return nil
}

func (s *Server) refreshLists() {
	s.logOnce("the list of bans has a mistake", s.lists.bans.Refresh())
	s.logOnce("the list of mutes has a mistake", s.lists.mutes.Refresh())
	s.logOnce("the list of administrators has a mistake, so it counts as empty", s.refreshAdmins())
}

// refreshAdmins trusts nobody from a file that has a mistake, since the edit may have been a removal.
func (s *Server) refreshAdmins() error {
	l := &s.lists
	revision, err := l.admins.Revision()
	if err == nil && revision == l.adminRevision {
		return nil
	}
	words, err := l.admins.Words()
	keys := map[string]bool{}
	l.adminRevision = -1
	if err == nil {
		l.adminRevision = revision
		for _, word := range words {
			keys[word] = true
		}
	}
	l.adminKeys.Store(&keys)
	return err
}

// logOnce logs an error unless it is the last that was given for the same thing. It is for the console.
func (s *Server) logOnce(what string, err error) {
	if err == nil {
		delete(s.lists.mistakes, what)
	} else if s.lists.mistakes[what] != err.Error() {
		s.lists.mistakes[what] = err.Error()
		s.log.Error(what, "err", err)
	}
}

func (s *Server) isAdmin(key netsync.Key) bool {
	return s.isLocal(key) || (*s.lists.adminKeys.Load())[key.String()]
}

// sanctionOf spares administrators those by address, so that they cannot lock themselves out.
func (s *Server) sanctionOf(list *sanctions.List, c sanctions.Client, start string) error {
	found, ok := list.Find(c, time.Now())
	if ok && s.isAdmin(c.Key) {
		found, ok = list.Find(sanctions.Client{Key: c.Key, Account: c.Account}, time.Now())
	}
	if !ok || s.isLocal(c.Key) {
		return nil
	}
	return errors.New(found.Explain(start))
}

func (s *Server) banOf(c sanctions.Client) error {
	return s.sanctionOf(s.lists.bans, c, "you are banned")
}

// writeNames runs until ctx has ended and none waits.
func (s *Server) writeNames(ctx context.Context) {
	logged := ""
	for ctx.Err() == nil || len(s.lists.unwritten) > 0 {
		select {
		case <-ctx.Done():
		case n := <-s.lists.unwritten:
			if err := s.writeName(n); err != nil && err.Error() != logged {
				logged = err.Error()
				s.log.Error("names are not being kept", "err", err)
			}
		}
	}
}

// writeName keeps each name of a key once, after the day on which it was first used.
func (s *Server) writeName(n naming) error {
	notes, err := s.lists.names.Notes(n.key.String())
	known := slices.ContainsFunc(notes, func(note string) bool {
		_, name, _ := strings.Cut(note, " ")
		return name == n.name
	})
	if err != nil || known || len(notes) >= namesForAKey {
		return err
	}
	return s.lists.names.Add(n.key.String(), time.Now().Format(time.DateOnly)+" "+n.name)
}
