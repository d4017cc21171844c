package netsync

import (
	"errors"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// announce tells a world's observer, such as its journal, of an action.
func announce(w *ecs.World, action session.Action) {
	if observe, _ := ecs.Service[session.Observer](w); observe != nil {
		observe(action)
	}
}

// announceCarried tells the next world of the clients that it starts with.
func (s *Server) announceCarried(next *ecs.World) {
	for _, p := range s.peers {
		announce(next, session.Action{
			Kind: session.Carried, Key: p.key, Text: p.greeting, Number: int64(p.Team()), Account: p.recordedAccount(), State: p.recordedState(next),
		})
		announce(next, session.Action{Kind: session.Pinged, Key: p.key, Number: int64(p.session.Traffic.Ping)})
		for name := range p.viewer.GroupNames() {
			announce(next, session.Action{Kind: session.Grouped, Key: p.key, Text: name})
		}
		if p.link == nil {
			announce(next, session.Action{Kind: session.Disconnected, Key: p.key})
		}
	}
	announce(next, session.Action{Kind: session.Entered})
}

func (p *Peer) recordedAccount() *session.Account {
	if p.account.ID == "" {
		return nil
	}
	return &session.Account{ID: p.account.ID, Attributes: p.account.Attributes}
}

// recordedState asks the game only if a world has an observer.
func (p *Peer) recordedState(w *ecs.World) string {
	record := p.server.config.RecordState
	if observe, _ := ecs.Service[session.Observer](w); observe == nil || record == nil {
		return ""
	}
	return string(record(p))
}

func (p *Peer) replayState(state string) error {
	replay := p.server.config.ReplayState
	switch {
	case state == "":
		return nil
	case replay == nil:
		return errors.New("a client enters with state from outside the world, and the server has no ReplayState; for stored characters, use store.NewReplay")
	}
	return replay(p, []byte(state))
}

// apply is the one way by which a client changes the game, whether a connection brought the action or a journal.
func (p *Peer) apply(action session.Action) {
	s := p.server
	action.Key = p.key
	announce(s.world, action)
	switch action.Kind {
	case session.Joined, session.Carried:
		s.peers = append(s.peers, p)
		s.byKey[p.key] = p
		p.connected = true
		if p.account.ID != "" {
			s.byAccount[p.account.ID] = p
		}
	case session.Rekeyed:
		delete(s.byKey, p.key)
		p.key = action.NewKey()
		s.byKey[p.key] = p
	case session.Reconnected:
		p.greeting = action.Text
		p.connected = true
	case session.Disconnected:
		p.connected = false
	case session.Grouped:
		s.Group(action.Text).Add(p)
	case session.Pinged:
		p.session.Traffic.Ping = action.Ping()
	case session.Left:
		p.connected = false
		p.ended = Disconnect{Cause(action.Number), action.Text}.cleaned()
		p.leave()
	case session.Command:
		p.handleCommand(action)
	case session.Rounded:
		p.roundPredicted()
	case session.Step:
		s.step = Step{
			World: s.world, Entity: p.viewer.Avatar, Number: action.Number, Peer: p,
			View: p.moment(s.store.View() - action.Age), protocol: s.protocol, input: action.Words,
		}
		s.step.run(s.config.Steps)
		p.roundPredicted()
	}
}

// applyRecorded holds an action that no connection brought to what one could have, and applies it.
// Such clients have no links, and only actions remove them.
func (s *Server) applyRecorded(action session.Action) error {
	p := s.byKey[action.Key]
	switch arrives := action.Kind == session.Carried || action.Kind == session.Joined; {
	case arrives && p != nil, action.Kind == session.Rekeyed && s.byKey[action.NewKey()] != nil:
		return errors.New("a client joins twice")
	case arrives:
		return s.admitRecorded(action)
	case action.Kind == session.Entered:
		s.enterAll()
		return nil
	case p == nil || !p.recorded:
		return errors.New("a client acts that has not joined")
	}
	switch action.Kind {
	case session.Command:
		record := s.protocol.Commands[action.Number]
		s.words = s.bounded(s.words[:0], record, action.Words)
		if err := record.CheckText(s.words); err != nil {
			return err
		}
		p.runCommand(record, s.words, action.Step)
	case session.Step:
		view := s.store.LimitView(s.store.View()-action.Age, session.Fastest)
		p.runStep(action.Number, view, s.bounded(s.step.input[:0], s.protocol.Input, action.Words))
	default:
		p.apply(action)
	}
	return nil
}

func (s *Server) admitRecorded(action session.Action) error {
	p := s.newPeer(action.Key, action.Text)
	p.recorded = true
	if action.Account != nil {
		p.account = Account{ID: action.Account.ID, Attributes: action.Account.Attributes}
	}
	if action.Kind == session.Carried {
		p.SetTeam(int(action.Number))
		p.apply(action)
		return p.replayState(action.State)
	}
	if s.config.OnJoin != nil {
		if err := s.config.OnJoin(p); err != nil {
			return errors.Join(errors.New("the game refuses a client that it admitted then"), err)
		}
	}
	if err := p.replayState(action.State); err != nil {
		return err
	}
	p.apply(action)
	p.enter()
	return nil
}

// bounded appends a record's words as a client could have sent them.
func (s *Server) bounded(to []uint64, record *layout.Record, words []uint64) []uint64 {
	s.values = record.Limit(s.values, words)
	return record.Restore(to, s.values, layout.SameHandle)
}
