package netsync

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/spatial"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"

	"github.com/go-gl/mathgl/mgl32"
)

// stage is all that a server holds about one world.
type stage struct {
	world         *ecs.World
	protocol      *layout.Protocol
	description   string
	fingerprint   uint64
	kindValues    bitio.Writer
	timeline      timeline
	stopObserving func()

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

	events  eventQueue
	tunings []tuning
}

// presence is what decides whether a client gets an entity.
type presence struct {
	entity ecs.Entity
	// changed is the last frame in which something changed that each level sees.
	changed  [layout.Levels]int64
	rule     *Rule
	owner    *Peer
	team     int
	position mgl32.Vec3
	live     bool // captured, and not despawned
	touched  bool // on this tick
	placed   bool // it has a position
	refers   bool // to another entity
}

// record is an entity's recent versions, and what goes into the next.
type record struct {
	history   history.History
	shape     *layout.Shape
	rule      *Rule // its own, if it has one
	teleports int64
	role, key int64
	dirty     bool
}

func (s *Server) newStage(w *ecs.World) (*stage, error) {
	protocol, err := newProtocol(w)
	if err != nil {
		return nil, err
	}
	st := &stage{world: w, protocol: protocol, description: protocol.Describe(), ofTeam: map[int][]listing{}}
	st.fingerprint = fingerprint(st.description)
	for _, word := range w.Raw().Values() {
		st.kindValues.Uint(word)
	}
	if size := st.kindValues.Len()/8 + 100; size > MaxMessageBytes {
		return nil, fmt.Errorf("netsync: the kinds' values take %d bytes, and the limit is %d", size, MaxMessageBytes)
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

	st.rules = []*Rule{layout.Kindless: s.config.Rules[ecs.NoKind].withDefaults(), layout.Resources: {Interest: Always, Priority: 8}}
	for _, kind := range w.Kinds() {
		st.rules = append(st.rules, s.config.Rules[kind].withDefaults())
	}
	if s.config.Radius > 0 {
		st.grid, st.events.grid = spatial.NewGrid[listing](s.config.Radius/2), spatial.NewGrid[int32](s.config.Radius)
	}
	return st, nil
}

// enter makes a stage the current one.
func (s *Server) enter(st *stage) {
	if s.stage != nil {
		s.stopObserving()
	}
	s.stage, s.next = st, nil
	s.epoch++
	// Frames go on from the last world's, so that its late datagrams look old.
	st.timeline = timeline{rate: st.world.Rate(), offset: s.frame + 1 - st.world.Tick()}
	s.frame = st.world.Tick() + st.timeline.offset
	st.stopObserving = st.world.Raw().Observe(ecs.Observer{Changed: s.noteChange, Emitted: s.noteEvent, Forgot: func() {
		st.shapes = nil
		st.shadows = nil
	}})
	for table := range st.world.Raw().Tables() {
		for _, e := range table.Entities() {
			s.noteChange(e)
		}
	}
	s.provide(st.world)

	for _, p := range s.peers {
		p.avatar, p.followed, p.owned = ecs.None, ecs.None, nil
		if p.link != nil {
			p.sendWorld()
		}
	}
	for _, p := range s.Peers() {
		if s.config.OnEnter != nil {
			s.config.OnEnter(p)
		}
	}
}

// find returns the index under which an entity is, or last was, tracked.
func (st *stage) find(e ecs.Entity) (int, bool) {
	i := e.Index()
	return i, e != ecs.None && i < len(st.presences) && st.presences[i].entity == e
}

// touch has a living entity captured on this tick, and returns its index.
func (st *stage) touch(e ecs.Entity) (int, bool) {
	if !st.world.Alive(e) {
		return 0, false
	}
	i, tracked := st.find(e)
	if missing := i + 1 - len(st.records); missing > 0 {
		st.presences, st.records = append(st.presences, make([]presence, missing)...), append(st.records, make([]record, missing)...)
	}
	r := &st.records[i]
	if !tracked {
		st.presences[i], *r = presence{entity: e}, record{history: r.history, dirty: r.dirty}
		r.history.Clear()
	}
	if !r.dirty {
		r.dirty, st.dirty = true, append(st.dirty, int32(i))
	}
	return i, true
}

// SetRule gives one entity a rule of its own, in place of its kind's.
func (s *Server) SetRule(e ecs.Entity, rule Rule) {
	if i, ok := s.touch(e); ok {
		s.records[i].rule = rule.withDefaults()
	}
}

// Teleport marks an entity's move on this tick as a jump. Clients snap to the
// new place, and [Rewind] never finds it on the way there.
func (s *Server) Teleport(e ecs.Entity) {
	if i, ok := s.touch(e); ok {
		s.records[i].teleports++
	}
}

// SetOwner makes an entity a client's own, or with nil nobody's. An owner always
// sees the entity, and gets all of its replicated fields.
func (s *Server) SetOwner(e ecs.Entity, owner *Peer) {
	i, ok := s.touch(e)
	if owner != nil && owner.gone {
		owner = nil
	}
	if !ok || s.presences[i].owner == owner {
		return
	}
	if former := s.presences[i].owner; former != nil && former.avatar == e {
		former.avatar = ecs.None
	}
	s.presences[i].owner, s.records[i].role, s.records[i].key = owner, watchedRole, 0
	if owner != nil {
		owner.dropUnowned(e)
		owner.owned = append(owner.owned, e)
	}
}

// Owner returns an entity's owner, or nil.
func (s *Server) Owner(e ecs.Entity) *Peer {
	if i, ok := s.find(e); ok {
		return s.presences[i].owner
	}
	return nil
}
