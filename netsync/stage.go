package netsync

import (
	"fmt"
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/spatial"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// stage is all that a server holds about one world.
type stage struct {
	world         *ecs.World
	protocol      *layout.Protocol
	fingerprint   uint64
	kindValues    bitio.Writer
	stopObserving func()

	timeline      session.Timeline
	tick          int64 // of the last frame
	stepsRunUntil int64 // the last tick whose steps of input have run
	// depth is the ticks for which versions are kept, and keepFrom the frame of the first.
	depth    int
	keepFrom int64
	rewind   float64 // ticks, at normal speed

	// presences and records are by entity index. Selection reads only the first.
	presences []presence
	records   []record
	dirty     []int32
	shapes    []*layout.Shape // by the world's shape
	rules     []*Rule         // by kind index
	watched   []bool          // by component: whether a change to it matters
	shadows   []*shadow       // by table

	// Who may see each entity.
	grid       *spatial.Grid[listing]
	everywhere []listing
	ofTeam     map[int][]listing

	events eventQueue
	// departed holds what died since the last frame and lost its index, for its last events.
	departed      map[ecs.Entity]departedEntity
	departedWords []int64
	tunings       []tuning // that wait
	tuned         tuning   // the last that applied, for those who join later
}

// presence is what decides whether a client gets an entity.
type presence struct {
	entity ecs.Entity
	// changed is the last frame in which something changed that each level sees.
	changed [layout.Levels]int64
	rule    *Rule
	interest.Subject
	live    bool         // captured, and not despawned
	touched bool         // on this tick
	refers  layout.Level // the lowest that sees it refer to another entity
}

func (p *presence) setRule(rule *Rule) {
	p.rule = rule
	p.Scope = interest.Scope(rule.Interest)
}

type departedEntity struct {
	presence
	own    *Rule
	newest history.Version // or nil
}

// record is an entity's recent versions, and what goes into the next.
type record struct {
	history   history.History
	shape     *layout.Shape
	rule      *Rule // its own, if it has one
	teleports int64
	role, key int64
	owner     *Peer
	// retiredAfter is the last frame before it died.
	retiredAfter int64
	ownedAt      int32 // its place in the owner's list, plus one
	dirty        bool
	puppet       bool // one has run steps for it
}

func (s *Server) newStage(w *ecs.World) (*stage, error) {
	protocol, err := newProtocol(w)
	if err != nil {
		return nil, err
	}
	st := &stage{world: w, protocol: protocol, ofTeam: map[int][]listing{}, departed: map[ecs.Entity]departedEntity{}}
	st.fingerprint = w.Raw().Model().Fingerprint()
	if err := writeValues(&st.kindValues, w.Raw().Values()); err != nil {
		return nil, err
	}

	for _, c := range protocol.Components {
		st.watched = append(st.watched, len(c.Lanes) > 0)
	}
	for _, source := range []func(*ecs.World) (int, error){s.config.Position.component, s.config.Team.component} {
		if source != nil {
			id, err := source(w)
			if err != nil {
				return nil, err
			}
			st.watched[id] = true
		}
	}

	st.rules = kindRules(w, s.config.Rules)
	if s.config.Radius > 0 {
		st.grid = spatial.NewGrid[listing](s.config.Radius / 2)
	}
	return st, nil
}

// writeValues writes the kinds' values, and fails if no message could hold them.
func writeValues(w *bitio.Writer, values []uint64) error {
	for _, word := range values {
		w.Uint(word)
	}
	if size := w.Len()/8 + 100; size > MaxMessageBytes {
		return fmt.Errorf("netsync: the kinds' values take %d bytes, and the limit is %d", size, MaxMessageBytes)
	}
	return nil
}

// changeWorld leaves the present world, once its reliable events are on their way.
func (s *Server) changeWorld() {
	next := s.next
	s.next = nil
	st, err := s.newStage(next) // again, as the game may have tuned it since
	if err != nil {
		s.logs.warnings.Error("the server stays in its world", "err", err)
		return
	}
	for _, p := range s.peers {
		p.flushEvents(p.flushRoom())
	}
	s.tellLastEvents(s.listeners.tell)
	s.listeners.effects = nil
	s.stopObserving()
	s.tellCarried(next)
	s.enter(st)
}

// enter makes a stage the current one.
func (s *Server) enter(st *stage) {
	s.stage = st
	s.epoch++
	s.frame++
	st.tick = st.world.Tick()
	st.stepsRunUntil = st.tick
	st.timeline = session.NewTimeline(st.world.Rate(), s.frame, st.tick)
	s.sizeHistory()
	st.stopObserving = st.world.Raw().Observe(ecs.Observer{Changed: s.noteChange, Emitted: s.noteEvent, Forgot: st.forgetTables, Holder: "a server"})
	for table := range st.world.Raw().Tables() {
		for _, e := range table.Entities() {
			s.noteChange(e)
		}
	}
	s.provide(st.world)

	for _, p := range s.peers {
		p.leaveWorld()
		if p.link != nil {
			p.input.restart()
			p.sendWorld()
		}
	}
	for _, p := range s.Peers() {
		if !p.gone { // a hook may have closed the server
			p.enter()
		}
	}
}

// leaveWorld forgets all that the client had in the last world.
func (p *Peer) leaveWorld() {
	p.avatar, p.followed = ecs.None, ecs.None
	p.owned, p.predicted = nil, nil
	p.former = nil
	p.bound = p.channel.Queued() - int64(p.channel.Waiting())
	p.fixedView = false
	p.viewer = interest.Viewer{Team: p.viewer.Team, Radius: p.viewer.Radius, Ranged: p.viewer.Ranged}
}

// sizeHistory keeps versions for as long as a client may rewind.
func (s *Server) sizeHistory() {
	rate := float64(s.timeline.Rate)
	s.rewind = s.config.MaxRewind.Seconds() * rate
	if s.rewind == 0 {
		s.rewind = max(defaultMaxRewind.Seconds()*rate, leastDefaultRewind)
	}
	needed := math.Ceil(s.rewind+s.timeline.StepTicks()) + 1
	s.depth = leastHistory
	for float64(s.depth) < needed && s.depth < history.Most {
		s.depth *= 2
	}
	if needed > history.Most {
		s.logs.warnOnce("MaxRewind is longer than the ticks that the server keeps", fmt.Sprint("the limit is ", history.Most))
	}
}

// forgetTables drops what is kept by the world's numbers for shapes and tables.
func (st *stage) forgetTables() {
	clear(st.shapes)
	clear(st.shadows)
}

// find returns the index under which an entity is, or last was, tracked.
func (st *stage) find(e ecs.Entity) (int, bool) {
	i := e.Index()
	return i, e != ecs.None && i < len(st.presences) && st.presences[i].entity == e
}

// touch has a living entity captured in this frame, and returns its index.
func (s *Server) touch(e ecs.Entity) (int, bool) {
	if !s.world.Alive(e) {
		return 0, false
	}
	i, tracked := s.find(e)
	if missing := i + 1 - len(s.records); missing > 0 {
		s.presences = append(s.presences, make([]presence, missing)...)
		s.records = append(s.records, make([]record, missing)...)
	}
	r := &s.records[i]
	if !tracked {
		s.vacate(i)
		s.presences[i] = presence{entity: e}
		*r = record{history: r.history, dirty: r.dirty, rule: s.ownRule(s.world, e)}
		r.history.Clear()
	}
	if !r.dirty {
		r.dirty = true
		s.dirty = append(s.dirty, int32(i))
	}
	return i, true
}

// vacate frees an index for its next entity. If the last one died since the last frame, events may yet name it.
func (s *Server) vacate(i int) {
	p, r := &s.presences[i], &s.records[i]
	s.unlist(i)
	if p.entity == ecs.None || len(s.protocol.Events) == 0 || r.retiredAfter != s.frame && !r.dirty {
		return
	}
	d := departedEntity{presence: *p, own: r.rule}
	if newest := r.history.Newest(); newest != nil {
		s.departedWords = append(s.departedWords, newest...)
		d.newest = s.departedWords[len(s.departedWords)-len(newest):]
	}
	s.departed[p.entity] = d
}

// Teleport marks an entity's move on this tick as a jump. Clients snap to the
// new place, and [Rewind] never finds it on the way there.
func (s *Server) Teleport(e ecs.Entity) {
	if i, ok := s.touch(e); ok {
		s.records[i].teleports++
	}
}
