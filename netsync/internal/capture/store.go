// Package capture finds what changed in a world in each frame. It keeps quantised versions of the entities
// that are watched, what it takes to rewind any entity, and the events since the last frame. It knows nothing of clients.
package capture

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Source reads one value from entities. Several goroutines call it at once. The zero Source reads none.
type Source[V any] struct {
	Component int // that it reads
	// Entity reads that of one entity, or returns false if it has none.
	Entity func(*ecs.World, ecs.Entity) (V, bool)
	// Rows reads those of some of a table's rows, or returns false if its entities have none.
	Rows func(w *ecs.World, table ecs.RawTable, rows []int32, into []V) bool
	// Copied reads that of a row in a copy of the component's column.
	Copied func(column []byte, row int) V
}

// Config sets up a [Store].
type Config struct {
	Position Source[mgl32.Vec3]
	Team     Source[int]
	// HasSteps says that steps of input move the entities that have a role, and may rewind.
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

// Store follows one world. Others may read its exported fields.
type Store struct {
	Protocol *layout.Protocol
	Timeline session.Timeline
	Epoch    int   // counts the server's worlds
	Frame    int64 // the last that was captured
	Tick     int64 // of that frame
	Depth    int   // the most ticks that a baseline or a rewind goes back
	// States is by entity index.
	States []State
	// Changes has lists, in no fixed order, that together hold each entity that the frame found different.
	Changes [][]Change
	Events  []Event
	// Ending says that the server is about to change its world. Answers wait for the next, as a command may have caused that.
	Ending bool

	config  Config
	world   *ecs.World
	tracker Tracker

	records []record        // by entity index
	dirty   []int32         // the indexes that are touched for the next frame
	shapes  []*layout.Shape // by the world's shape
	region  *Region         // of the last frame
	inFrame bool            // between Capture and EndFrame

	copies   copies
	versions versionPool
	past     past

	// departed holds what died since the last frame and lost its index, for its last events.
	departed    map[ecs.Entity]State
	eventValues []int64

	parallel
	scratch, before Scratch
	writer          bitio.Writer
}

// State is what decides whether a client gets an entity.
type State struct {
	Entity   ecs.Entity
	Team     int
	Position mgl32.Vec3 // see [Store.CorrectPosition]
	Kind     int32      // its index in the protocol
	versions VersionsID
	Placed   bool // it has a position
	Located  bool // it has existed, so its kind is known
	Live     bool // captured, and not despawned
	moving   bool // in the last frame
}

// Change says how an entity differs from the last frame.
type Change struct {
	Position mgl32.Vec3
	Distance float32 // that it moved, or infinite if that is not known
	Index    int32
	Flags    Flags
}

// Flags is the ways in which an entity changed. With none, it is only in fields that nobody watches.
type Flags uint8

// The flags.
const (
	// Altered is anything but a move that may change who sees it, such as its birth, death, kind, team or
	// being touched. It then counts as at rest, and has none of the next three flags.
	Altered Flags = 1 << iota
	Moved
	Started // it moved, and did not in the frame before
	Stopped // the reverse
	// Versioned says that it is watched, and has a new version.
	Versioned
)

// record is the part of an entity that only a touch or a change of row needs.
type record struct {
	placement       // as of the last frame
	earlier   int64 // the number of its last entry in the past, or 0
	key       int64
	// These go into the next placement.
	shapeNow, teleportsNow int32
	role                   uint8
	puppet                 bool // one has run steps for it
	dirty                  bool
}

// New returns a store that follows nothing until [Store.Start].
func New(w *ecs.World, protocol *layout.Protocol, config Config) *Store {
	s := &Store{Protocol: protocol, config: config, world: w, departed: map[ecs.Entity]State{}}
	s.copies = newCopies(w, protocol, &config)
	s.versions.hasLogs = protocol.HasArrays
	s.job = s.capturePages
	return s
}

// Start tracks the world's entities, as of a frame. From then on the caller passes the
// world's news to [Store.NoteChange] and [Store.ForgetShapes].
func (s *Store) Start(epoch int, frame int64, tracker Tracker) {
	s.Epoch = epoch
	s.Frame = frame
	s.Tick = s.world.Tick()
	s.Timeline = session.NewTimeline(s.world.Rate(), frame, s.Tick)
	s.tracker = tracker
	s.sizePast()
	memory.Reserve(&s.States, s.world.Len()+1)
	memory.Reserve(&s.records, s.world.Len()+1)
	for table := range s.world.Raw().Tables() {
		for _, e := range table.Entities() {
			s.NoteChange(e)
		}
	}
}

// ForgetShapes drops what is kept by the world's numbers for shapes.
func (s *Store) ForgetShapes() { clear(s.shapes) }

// Shape returns the present shape under an index, or nil if its entity has never existed.
func (s *Store) Shape(index int) *layout.Shape {
	if !s.States[index].Located {
		return nil
	}
	return s.Protocol.Shape(int(s.records[index].shapeNow))
}
