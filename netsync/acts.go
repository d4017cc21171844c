package netsync

import (
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// tell passes an act to the journal of a world, if it has one.
func tell(w *ecs.World, act acts.Act) {
	if witness, _ := ecs.Service[acts.Witness](w); witness != nil {
		witness(act)
	}
}

func (p *Peer) tell(act acts.Act) {
	act.Key = p.key
	tell(p.server.world, act)
}

// provide lets a world's handlers, journal and demos find the server.
func (s *Server) provide(w *ecs.World) {
	ecs.Provide(w, s)
	ecs.Provide(w, acts.Performer(s.perform))
	ecs.Provide(w, tap.Opener(s.tap))
}

func (s *Server) stepWorld() {
	tell(s.world, acts.Act{Kind: acts.Ticking})
	s.world.Step()
	tell(s.world, acts.Act{Kind: acts.Ticked})
}

// tellCarried gives the journal of the next world the clients that it starts with.
func (s *Server) tellCarried(next *ecs.World) {
	for _, p := range s.peers {
		tell(next, acts.Act{Kind: acts.Carried, Key: p.key, Text: p.greeting, Number: int64(p.Team())})
		tell(next, acts.Act{Kind: acts.Pinged, Key: p.key, Number: int64(p.stats.Ping)})
		if p.link == nil {
			tell(next, acts.Act{Kind: acts.Disconnected, Key: p.key})
		}
	}
	tell(next, acts.Act{Kind: acts.Entered})
}

// perform repeats an act from a journal. Its clients have no connections, and only acts remove them.
func (s *Server) perform(act acts.Act) error {
	p := s.byKey[act.Key]
	switch arrives := act.Kind == acts.Carried || act.Kind == acts.Joined; {
	case arrives && p != nil:
		return errors.New("a client joins twice")
	case arrives:
		return s.performArrival(act)
	case act.Kind.HasKey() && (p == nil || !p.replayed):
		return errors.New("a client acts that has not joined")
	}
	switch act.Kind {
	case acts.Reconnected:
		p.greeting = act.Text
		p.seemsConnected = true
	case acts.Disconnected:
		p.seemsConnected = false
	case acts.Pinged:
		p.stats.Ping = act.Ping()
	case acts.Left:
		p.seemsConnected, p.ended = false, Disconnect{Cause(act.Number), act.Text}.cleaned()
		s.remove(slices.Index(s.peers, p))
	case acts.Command:
		record := s.protocol.Commands[act.Number]
		s.words = s.bounded(s.words[:0], record, act.Words)
		if err := record.CheckText(s.words); err != nil {
			return err
		}
		p.obey(int(act.Number), s.words)
	case acts.Rounded:
		p.roundPredicted()
	case acts.Step:
		p.takeStep(act.Number, s.limitView(s.tick*viewsPerTick-act.Age, fastest), s.bounded(s.step.input[:0], s.protocol.Input, act.Words))
	case acts.Entered:
		for _, p := range s.Peers() {
			p.enter()
		}
	}
	return nil
}

func (s *Server) performArrival(act acts.Act) error {
	p := s.newPeer(act.Key, act.Text)
	p.replayed = true
	if act.Kind == acts.Carried {
		p.SetTeam(int(act.Number))
	} else if s.config.OnJoin != nil {
		if err := s.config.OnJoin(p); err != nil {
			return errors.Join(errors.New("the game refuses a client that it admitted then"), err)
		}
	}
	s.peers, s.byKey[p.key], p.seemsConnected = append(s.peers, p), p, true
	if act.Kind == acts.Joined {
		p.enter()
	}
	return nil
}

// bounded appends a record's words as a client could have sent them.
func (s *Server) bounded(to []uint64, record *layout.Record, words []uint64) []uint64 {
	s.values, _ = record.Quantise(s.values[:0], words)
	_ = record.Clamp(s.values)
	return record.Restore(to, s.values, sameHandle)
}
