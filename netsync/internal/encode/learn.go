package encode

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

const (
	freezeInterval = time.Second // between sets of code tables
	// Up to this many clients each have code tables of their own. More share their teams'.
	maxPrivateTables = 64
)

// Learners fits code tables to what a server's clients are sent, and sends them the tables.
type Learners struct {
	empty    *coding.Tables
	teams    map[int]*teamTables
	frozenAt time.Duration
	crowded  bool // so clients share their teams' tables
	fitting  fitting
	writer   bitio.Writer
}

// teamTables is what a team shares on a crowded server. Its tables are learned only
// from what that team is sent, and name no value, since each member is sent other ones.
type teamTables struct {
	learner *coding.Learner
	members []*stream // in this frame
	// changes caches the message that turns older tables into the newest.
	changes map[*coding.Tables][]byte
}

// learning is what a stream's frame does for the code tables.
type learning struct {
	learner *coding.Learner // that watches it, or nil
	shared  bool            // with other clients
}

// NewLearners returns those of a protocol with a number of contexts.
func NewLearners(contexts int) *Learners {
	return &Learners{empty: coding.NewTables(contexts), teams: map[int]*teamTables{}}
}

// Empty returns the tables that each connection starts with.
func (l *Learners) Empty() *coding.Tables { return l.empty }

// StartFrame offers each of the server's clients its newest tables, and says what learns from its frame.
func (l *Learners) StartFrame(now time.Duration, frame int64, clients []*Client) {
	l.fitting.finish()
	freeze := now-l.frozenAt >= freezeInterval
	if freeze {
		l.frozenAt = now
	}
	// The gap keeps one client's coming and going from making all start again.
	l.crowded = len(clients) > maxPrivateTables || l.crowded && len(clients) > maxPrivateTables/2
	if l.crowded {
		l.startShared(frame, freeze, clients)
	} else {
		clear(l.teams)
		l.startPrivate(frame, freeze, clients)
	}
}

// startPrivate has the learners share the memory of a few, and take turns to fit codes.
func (l *Learners) startPrivate(frame int64, freeze bool, clients []*Client) {
	const fitsPerFrame = 4
	mostHeld := samplesForEach(len(clients))
	turns := int64(len(clients)+fitsPerFrame-1) / fitsPerFrame
	for i, c := range clients {
		s := c.stream
		if s == nil {
			continue
		}
		if c.learner == nil {
			c.learner = coding.NewPrivateLearner(s.tables)
		}
		if freeze {
			c.learner.Freeze()
		}
		s.learning = learning{learner: c.learner}
		if (frame+int64(i))%turns == 0 {
			l.fitting.turns = append(l.fitting.turns, fitTurn{c.learner, mostHeld})
		}
		if s.offer(c.learner.Tables()) {
			s.link.Send(l.message(frame, s))
		}
	}
}

// samplesForEach gives four clients the memory of one learner, as a process may have many small
// servers, and no server that of more than eight. With less, 32 players of Outpost are sent a tenth more.
func samplesForEach(clients int) int {
	total := min(max(coding.MostHeld*clients/4, coding.MostHeld), 8*coding.MostHeld)
	return total / max(clients, 1)
}

// startShared picks one member of each team, in turn, to learn from.
func (l *Learners) startShared(frame int64, freeze bool, clients []*Client) {
	for number, team := range l.teams {
		if freeze && len(team.members) == 0 {
			delete(l.teams, number)
		} else if freeze {
			team.learner.Freeze()
		}
		team.members = team.members[:0]
		clear(team.changes)
	}
	for _, c := range clients {
		c.learner = nil
		s := c.stream
		if s == nil {
			continue
		}
		team := l.team(c.viewer.Team)
		team.members = append(team.members, s)
		s.learning = learning{shared: true}
		if s.offer(team.learner.Tables()) {
			if team.changes[s.tables] == nil {
				team.changes[s.tables] = l.message(frame, s)
			}
			s.link.Send(team.changes[s.tables])
		}
	}
	for _, team := range l.teams {
		if len(team.members) > 0 {
			team.members[frame%int64(len(team.members))].learning = learning{team.learner, true}
			l.fitting.turns = append(l.fitting.turns, fitTurn{team.learner, coding.MostHeld})
		}
	}
}

func (l *Learners) team(number int) *teamTables {
	if l.teams[number] == nil {
		l.teams[number] = &teamTables{learner: coding.NewSharedLearner(l.empty), changes: map[*coding.Tables][]byte{}}
	}
	return l.teams[number]
}

// offer reports whether the client needs some tables and can take them, and notes that they are on their way.
func (s *stream) offer(tables *coding.Tables) bool {
	if !s.ready || s.offered != nil || tables == s.tables {
		return false
	}
	s.offered = tables
	return true
}

// message returns the one that turns a stream's tables into those that it is offered.
func (l *Learners) message(frame int64, s *stream) []byte {
	w := packet.Start(&l.writer, packet.TablesMessage)
	w.Bits(uint64(uint32(frame)), 32)
	s.offered.WriteChanges(w, s.tables)
	return w.Append(nil)
}

// TablesHeld switches to the tables that the client was offered, and reports false if there are none.
func (c *Client) TablesHeld() bool {
	s := c.stream
	if s.offered == nil {
		return false
	}
	s.tables = s.offered
	s.offered = nil
	s.tablesNumber++
	return true
}

// learn shows the learner a record that is being sent, before its slot notes that.
func (e *Encoder) learn(slot int32) {
	state := &e.stream.states[slot]
	learning := &e.stream.learning
	if state.status != visible || learning.shared && e.stream.view.Terms(int(slot)).Private {
		return
	}
	form, values := e.prepare(slot)
	if form >= packet.ReshapedForm {
		learning.learner.SeeNumber(layout.ShapeContext, shapeNumber(e.delta.Shape))
	}
	learning.learner.SeeEntity(&e.delta, values)
}
