package netsync

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// eventQueue holds the events since the last frame.
type eventQueue struct {
	list   []event
	values []int64
	step   *Step // while it emits an effect
	// waiting lists those whose subject is yet to be created, and so may yet be given an owner or a rule.
	waiting []waitingAudience
	viewers []pastViewer
}

type event struct {
	record  *layout.Record
	subject ecs.Entity
	first   int // of its values
	// author is the client whose step made it an effect, or nil.
	author *Peer
	step   int64
	kept   *keptEvent // if it is reliable
}

type waitingAudience struct {
	event int32
	about presence
	// viewers is the clients as they were when it was emitted.
	viewers []pastViewer
}

type pastViewer struct {
	peer   *Peer
	viewer interest.Viewer
}

// addressedEvent is an event that one client gets.
type addressedEvent struct {
	event int32
	// ifInView says that it does only if the subject stays in its view, or dies there.
	ifInView bool
}

func (s *Server) forgetEvents() {
	clear(s.events.list)
	s.events.list = s.events.list[:0]
	s.events.values = s.events.values[:0]
	s.departedWords = s.departedWords[:0]
	clear(s.departed)
}

// noteEvent settles who gets an event as it is emitted, so that nothing later in the tick changes that.
func (s *Server) noteEvent(info *ecs.RecordInfo, subject ecs.Entity, words []uint64) {
	q := &s.events
	e := event{record: s.protocol.Events[info.ID], subject: subject, first: len(q.values)}
	if q.step != nil {
		e.author = q.step.Peer
		e.step = q.step.Number
	}
	var err error
	q.values, err = e.record.Quantise(q.values, words)
	if err != nil {
		s.logs.warnOnce("an event has a value past its bounds or capacity, and is sent limited or cut", info.Name)
	}
	if info.Reliable && (len(s.peers) > 0 || s.joining != nil) {
		e.kept = s.keepEvent(&e)
	}
	index := int32(len(q.list))
	q.list = append(q.list, e)

	if info.To == ecs.Everyone || info.To == ecs.Viewers && subject == ecs.None {
		s.address(index, &presence{}, ecs.Everyone)
		return
	}
	if info.To == ecs.Viewers {
		for p := range s.audience {
			p.aimNow()
		}
	}
	about, known := s.presenceNow(subject)
	_, created := s.world.Raw().Shape(subject)
	switch {
	case subject == ecs.None || subject == s.world.Resources() && info.To != ecs.Viewers && about.Owner == nil:
		s.logs.warnOnce("an event for a team or an owner has no subject that could have one, so it reaches nobody", info.Name)
	case !known:
		s.logs.warnOnce("an event is about an entity that died before this tick, so it reaches nobody", info.Name)
	case !created && s.world.Alive(subject):
		first := len(q.viewers)
		for p := range s.audience {
			q.viewers = append(q.viewers, pastViewer{p, p.viewer})
		}
		q.waiting = append(q.waiting, waitingAudience{index, about, q.viewers[first:]})
	default:
		s.address(index, &about, info.To)
	}
	if info.To == ecs.Teammates && s.config.Team.read == nil {
		s.logs.warnOnce("an event is for a team, and ServerConfig has no Team, so only its subject's owner gets it", info.Name)
	}
}

// presenceNow returns what decides who sees an entity at this moment, or did when it died.
func (s *Server) presenceNow(e ecs.Entity) (about presence, known bool) {
	about, own := s.lastKnown(e)
	if _, hasRow := s.world.Raw().LatestKind(e); !hasRow {
		return about, about.rule != nil
	}
	about.entity = e
	about.setRule(cmp.Or(own, s.ruleIn(s.stage, e)))
	s.place(&about)
	return about, true
}

// lastKnown returns an entity's presence and its own rule, or zeros.
func (s *Server) lastKnown(e ecs.Entity) (presence, *Rule) {
	if i, tracked := s.find(e); tracked {
		return s.presences[i], s.records[i].rule
	}
	d := s.departed[e]
	return d.presence, d.own
}

// addressWaitingEvents runs once the system that spawned their subjects has ended.
func (s *Server) addressWaitingEvents() {
	q := &s.events
	for len(q.waiting) > 0 {
		last := len(q.waiting) - 1
		waiting := q.waiting[last]
		q.waiting = q.waiting[:last]
		now, own := s.lastKnown(waiting.about.entity)
		waiting.about.Owner = cmp.Or(waiting.about.Owner, now.Owner)
		waiting.about.setRule(cmp.Or(own, waiting.about.rule))
		for _, past := range waiting.viewers {
			p, present := past.peer, past.peer.viewer
			p.viewer = past.viewer
			p.address(waiting.event, &waiting.about, q.list[waiting.event].record.To)
			p.viewer = present
		}
	}
	clear(q.viewers)
	q.viewers = q.viewers[:0]
}

// audience yields each client that may get an event, with one that OnJoin has yet to admit.
func (s *Server) audience(yield func(*Peer) bool) {
	for _, p := range s.peers {
		if !yield(p) {
			return
		}
	}
	if s.joining != nil {
		yield(s.joining)
	}
}

func (s *Server) address(index int32, about *presence, to ecs.Audience) {
	for p := range s.audience {
		p.address(index, about, to)
	}
}

// address gives the client an event if it is in its audience. Without a link it gets only the reliable ones.
func (p *Peer) address(index int32, about *presence, to ecs.Audience) {
	e := &p.server.events.list[index]
	access := interest.Hears(&p.viewer, &about.Subject, to)
	if access == interest.Denied || p.replayed || e.kept == nil && (p.link == nil || e.record.Reliable) || !p.passesFilter(about, access) {
		return
	}
	// A test of sight may know a moving body only as of the end of a tick.
	unobstructed := access&interest.IfInView == 0 && p.hasLineOfSight(about, access)
	if unobstructed || p.Sees(about.entity) {
		p.events = append(p.events, addressedEvent{index, !unobstructed})
	}
}

// queueEvents takes a client's events of this frame: the reliable ones into its
// channel, and the rest for the next frame that it is sent. It comes before findDue.
func (w *sender) queueEvents() {
	p := w.peer
	byIndex := func(a, b addressedEvent) int { return cmp.Compare(a.event, b.event) }
	if !slices.IsSortedFunc(p.events, byIndex) {
		slices.SortFunc(p.events, byIndex)
	}
	for _, addressed := range p.events {
		switch e := &w.stage.events.list[addressed.event]; {
		case addressed.ifInView && w.nameable(e.subject, false) < 0:
		case e.kept != nil:
			p.queueReliable(e)
		case w.selected:
			w.queueUnreliable(e)
		}
	}
	p.events = p.events[:0]
	if w.selected {
		w.bindEvents()
	}
}

// nameable returns the slot by which an event of this frame may name an entity, or -1.
// That is one in view, or one that died in view on this tick. A subject may also be just leaving.
func (w *sender) nameable(e ecs.Entity, isSubject bool) int32 {
	if e == ecs.None || w.link == nil {
		return -1
	}
	slot, ok := w.link.views.slotOf[e]
	if !ok || w.link.views.slots[slot].state != visible {
		return -1
	}
	if w.selected && w.closeness[slot] == 0 && !isSubject && w.world.Alive(e) {
		return -1
	}
	return slot
}

// name returns the number by which an event refers to an entity: its slot plus one, or 0.
func (w *sender) name(e ecs.Entity, isSubject bool) int64 {
	slot := w.nameable(e, isSubject)
	if slot >= 0 {
		w.link.views.slots[slot].exposed = true
	}
	return int64(slot) + 1
}

func (w *sender) queueUnreliable(e *event) {
	l := w.link
	if l.events.Len() >= 8*maxEventBytes {
		w.dropEvents(1)
		return
	}
	w.current = append(w.current[:0], w.stage.events.values[e.first:][:len(e.record.Lanes)]...)
	e.record.Translate(w.current, func(entity ecs.Entity) int64 { return w.name(entity, entity == e.subject) })
	l.events.Bool(true)
	w.writeEventHead(&l.events, e.record, w.name(e.subject, true), e.author == w.peer, e.step)
	e.record.Write(&l.events, w.current, nil)
	l.eventEnds = append(l.eventEnds, l.events.Len())
}

// writeEventHead also gives the step of the client's own effect, by which it knows whether it has played it.
func (w *sender) writeEventHead(to *bitio.Writer, record *layout.Record, subject int64, own bool, step int64) {
	to.Small(record.ID)
	to.Small(int(subject))
	if !hasInput(w.protocol) {
		return
	}
	to.Bool(own)
	if own {
		to.Bits(uint64(uint16(step)), 16)
	}
}

// takeUnreliableEvents moves those that fit a number of bytes to w.events, and drops the rest. The last may overdraw.
func (w *sender) takeUnreliableEvents(room int) {
	l, end, taken := w.link, 0, 0
	for taken < len(l.eventEnds) && end < 8*room {
		end = l.eventEnds[taken]
		taken++
	}
	w.events.Reset()
	w.events.Copy(&l.events, 0, end)
	w.dropEvents(len(l.eventEnds) - taken)
	l.clearEvents()
}

func (l *link) clearEvents() {
	l.events.Reset()
	l.eventEnds = l.eventEnds[:0]
}

func (w *sender) dropEvents(count int) {
	if count == 0 {
		return
	}
	if w.peer.stats.DroppedEvents == 0 {
		w.logs.warnOnce("unreliable events do not fit a client's budget, and are dropped: Stats.DroppedEvents counts them", "")
	}
	w.peer.stats.DroppedEvents += int64(count)
}
