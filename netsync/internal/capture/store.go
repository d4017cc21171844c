// Package capture keeps the recent versions of a world's entities, quantised as they go on
// the wire, and the events since the last frame. It knows nothing of clients.
package capture

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	leastDepth         = 32 // ticks for which versions are kept
	defaultMaxRewind   = time.Second
	leastDefaultRewind = 3 // ticks, which is how old a view is at a low rate
)

// Config sets up a [Store].
type Config struct {
	// Position and Team, if set, read an entity's. Several goroutines call them at once.
	Position func(*ecs.World, ecs.Entity) (mgl32.Vec3, bool)
	Team     func(*ecs.World, ecs.Entity) (int, bool)
	// Read lists the components that they read.
	Read []int
	// HasSteps says that steps of input move the entities that have a role.
	HasSteps  bool
	MaxRewind time.Duration // or 0 for the default
	// Warn logs, once, something that the game can mend.
	Warn func(what, about string)
}

// Tracker keeps something of its own under a store's indexes.
type Tracker interface {
	// Track says that an index now stands for a new entity.
	Track(index int, e ecs.Entity)
	// Retire says that an index's entity is gone. It may say so more than once.
	Retire(index int)
	// Depart says that a retired entity is about to lose its index, though events may yet name it.
	Depart(index int)
}

// Store holds the versions of one world's entities. Others may read its exported fields.
type Store struct {
	Protocol *layout.Protocol
	Timeline session.Timeline
	Epoch    int   // counts the server's worlds
	Frame    int64 // the last that was captured
	Tick     int64 // of that frame
	Depth    int   // ticks for which versions are kept
	// States is by entity index.
	States []State
	Events []Event

	config  Config
	world   *ecs.World
	tracker Tracker

	records  []record        // by entity index
	dirty    []int32         // the indexes to capture in the next frame
	shapes   []*layout.Shape // by the world's shape
	watched  []bool          // by component: whether a change to it matters
	copies   []*tableCopy    // by table
	keepFrom int64           // the oldest frame that is kept
	rewind   float64         // ticks, at normal speed

	// departed holds what died since the last frame and lost its index, for its last events.
	departed      map[ecs.Entity]departedEntity
	departedWords []int64
	eventValues   []int64

	parallel
	words  []uint64
	writer bitio.Writer
}

// State is what decides whether a client gets an entity. It fits a cache line, and selection reads nothing else of a store.
type State struct {
	Entity ecs.Entity
	// Changed is the last frame in which something changed that each level sees.
	Changed  [layout.Levels]int64
	Team     int
	Position mgl32.Vec3
	Kind     int32 // its index in the protocol
	Placed   bool  // it has a position
	Located  bool  // it has existed, so its kind is known
	Live     bool  // captured, and not despawned
	// Touched says, while a frame is captured, that something about it may have changed.
	Touched bool
	Refers  layout.Level // the lowest that sees it refer to another entity
}

// record is an entity's recent versions, and what goes into the next.
type record struct {
	history   history.History
	shape     *layout.Shape
	teleports int64
	role, key int64
	// retiredAfter is the last frame before it died.
	retiredAfter int64
	dirty        bool
	puppet       bool // one has run steps for it
}

type departedEntity struct {
	state  State
	newest history.Version // or nil
}

// New returns a store that follows nothing until [Store.Start].
func New(w *ecs.World, protocol *layout.Protocol, config Config) *Store {
	s := &Store{Protocol: protocol, config: config, world: w, departed: map[ecs.Entity]departedEntity{}}
	for _, c := range protocol.Components {
		s.watched = append(s.watched, len(c.Lanes) > 0)
	}
	for _, id := range config.Read {
		s.watched[id] = true
	}
	s.compareJob = s.compareRows
	s.captureJob = s.captureRange
	return s
}

// Start tracks the world's entities, as of a frame. From then on the caller passes the
// world's news to [Store.NoteChange] and [Store.ForgetTables].
func (s *Store) Start(epoch int, frame int64, tracker Tracker) {
	s.Epoch = epoch
	s.Frame = frame
	s.Tick = s.world.Tick()
	s.Timeline = session.NewTimeline(s.world.Rate(), frame, s.Tick)
	s.tracker = tracker
	s.sizeHistory()
	for table := range s.world.Raw().Tables() {
		for _, e := range table.Entities() {
			s.NoteChange(e)
		}
	}
}

// sizeHistory keeps versions for as long as a client may rewind.
func (s *Store) sizeHistory() {
	rate := float64(s.Timeline.Rate)
	s.rewind = s.config.MaxRewind.Seconds() * rate
	if s.rewind == 0 {
		s.rewind = max(defaultMaxRewind.Seconds()*rate, leastDefaultRewind)
	}
	needed := math.Ceil(s.rewind+s.Timeline.StepTicks()) + 1
	s.Depth = leastDepth
	for float64(s.Depth) < needed && s.Depth < history.Most {
		s.Depth *= 2
	}
	if needed > history.Most {
		s.config.Warn("MaxRewind is longer than the ticks that the server keeps", fmt.Sprint("the limit is ", history.Most))
	}
}

// ForgetTables drops what is kept by the world's numbers for shapes and tables.
func (s *Store) ForgetTables() {
	clear(s.shapes)
	clear(s.copies)
}

// History returns the versions under an index.
func (s *Store) History(index int) *history.History { return &s.records[index].history }

// Shape returns the present shape under an index, or nil if its entity has never existed.
func (s *Store) Shape(index int) *layout.Shape { return s.records[index].shape }
