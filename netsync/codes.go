package netsync

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
)

// teamCodes is the tables that a team shares on a crowded server. They are learned only
// from what that team is sent, and name no value, since each member is sent other ones.
type teamCodes struct {
	learner *coding.Learner
	members []*link // in this frame
	// changes caches the message that turns an older book into the newest.
	changes map[*coding.Book][]byte
}

// learning is what a link's frame does for the code tables.
type learning struct {
	learner *coding.Learner // that watches it, or nil
	shared  bool
	// mostHeld is the samples that the learner may keep, or 0 if it is not its turn to fit codes.
	mostHeld int
}

// shareCodes offers each client its newest tables, and says what learns from its frame.
func (s *Server) shareCodes() {
	freeze := s.clock.Now()-s.frozenAt >= freezeInterval
	if freeze {
		s.frozenAt = s.clock.Now()
	}
	// The gap keeps one client's coming and going from making all start again.
	s.crowded = len(s.peers) > maxPrivateCodes || s.crowded && len(s.peers) > maxPrivateCodes/2
	if s.crowded {
		s.shareTeamCodes(freeze)
		return
	}
	clear(s.teams)

	// Their learners share the memory of a few, and take turns to fit codes.
	const memories, fitsPerFrame = 8, 4
	mostHeld := coding.MostHeld * memories / max(len(s.peers), memories)
	turns := int64(len(s.peers)+fitsPerFrame-1) / fitsPerFrame
	for i, p := range s.peers {
		l := p.link
		if l == nil {
			continue
		}
		if p.learner == nil {
			p.learner = coding.NewPrivateLearner(l.book)
		}
		if freeze {
			p.learner.Freeze()
		}
		l.learning = learning{learner: p.learner}
		if (s.frame+int64(i))%turns == 0 {
			l.learning.mostHeld = mostHeld
		}
		if book := p.learner.Book(); l.offer(book) {
			p.sendMessage(s.startBook(l, book), &s.bytes)
		}
	}
}

// shareTeamCodes picks one member of each team, in turn, to learn from.
func (s *Server) shareTeamCodes(freeze bool) {
	for number, team := range s.teams {
		if freeze && len(team.members) == 0 {
			delete(s.teams, number)
		} else if freeze {
			team.learner.Freeze()
		}
		team.members = team.members[:0]
		clear(team.changes)
	}
	for _, p := range s.peers {
		p.learner = nil
		l := p.link
		if l == nil {
			continue
		}
		team := s.teams[p.Team()]
		if team == nil {
			team = &teamCodes{learner: coding.NewSharedLearner(s.noCodes), changes: map[*coding.Book][]byte{}}
			s.teams[p.Team()] = team
		}
		team.members = append(team.members, l)
		l.learning = learning{}
		if book := team.learner.Book(); l.offer(book) {
			if team.changes[l.book] == nil {
				team.changes[l.book] = s.startBook(l, book).Append(nil)
			}
			p.sendBytes(team.changes[l.book])
		}
	}
	for _, team := range s.teams {
		if len(team.members) > 0 {
			team.members[s.frame%int64(len(team.members))].learning = learning{team.learner, true, coding.MostHeld}
		}
	}
}

// offer reports whether the client needs a book and can take one, and notes that it is on its way.
func (l *link) offer(book *coding.Book) bool {
	if !l.ready || l.offered != nil || book == l.book {
		return false
	}
	l.offered = book
	return true
}

func (s *Server) startBook(l *link, book *coding.Book) *bitio.Writer {
	w := startMessage(&s.message, bookMessage)
	w.Bits(uint64(uint32(s.frame)), 32)
	book.WriteChanges(w, l.book)
	return w
}
