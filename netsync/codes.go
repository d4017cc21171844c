package netsync

import (
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
)

// teamCodes is the tables of one team. They are learned only from what that
// team is sent, so they tell it nothing about another.
type teamCodes struct {
	learner *coding.Learner
	members []*link // on this tick
	// changes caches the message that turns an older book into the newest.
	changes map[*coding.Book][]byte
}

// shareCodes offers each client its team's newest tables, and picks one member
// of each team, in turn, to learn from.
func (s *Server) shareCodes() {
	freeze := s.clock-s.frozenAt >= freezeInterval
	if freeze {
		s.frozenAt = s.clock
	}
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
		l := p.link
		if l == nil {
			continue
		}
		team := s.teams[p.team]
		if team == nil {
			team = &teamCodes{learner: coding.NewLearner(s.noCodes), changes: map[*coding.Book][]byte{}}
			s.teams[p.team] = team
		}
		team.members, l.learner = append(team.members, l), nil
		if book := team.learner.Book(); l.ready && l.offered == nil && book != l.book {
			l.offered = book
			p.sendBytes(s.bookMessage(team, l.book))
		}
	}
	for _, team := range s.teams {
		if len(team.members) > 0 {
			team.members[s.frame%int64(len(team.members))].learner = team.learner
		}
	}
}

func (s *Server) bookMessage(team *teamCodes, older *coding.Book) []byte {
	if team.changes[older] == nil {
		w := startMessage(&s.message, bookMessage)
		w.Bits(uint64(uint32(s.frame)), 32)
		team.learner.Book().WriteChanges(w, older)
		team.changes[older] = w.Append(nil)
	}
	return team.changes[older]
}
