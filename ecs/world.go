package ecs

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/chitin-ecs/chitin/internal/model"
)

// World holds entities, and the systems and thinkers that change them.
type World struct {
	slots     []slot
	tables    []*table // by id; nil where one was forgotten
	byMessage lookup[message]
	byKind    lookup[kind]

	// holds counts the running scopes that defer changes, but for sends.
	holds     int
	sendDepth int
	stops     []int // each depth at which a handler stopped the message, rising
	pending   bool  // whether anything waits for a flush
	parallel  bool
	starting  bool // whether new entities' hooks are running
	deferred
	burst burst

	free          []Entity // the next handle of each unused slot
	retired       []Entity // the slots whose generations have run out
	living        int
	root          Entity // carries the resources
	storage       storagePool
	ordered       []*table // in the order that queries visit them
	orderUnshared bool     // whether a new table may be put into that slice itself
	byMask        map[mask]*table
	shapes        []*shape // by id; nil where one was forgotten
	byShape       map[shapeKey]*shape
	tablesVersion uint64 // changes when a table is made or forgotten
	recycling     recycling

	components []*component
	thinkers   []*thinker
	derivers   []*deriver
	derivation Derivation
	kinds      []*kind
	noKind     *kind
	messages   []*message
	byView     lookup[viewLayout]
	byRecord   lookup[record]
	eventWords []uint64
	services   map[typeKey]any
	observers  []*Observer
	probe      Probe
	rules      map[Entity]EntityRule
	postponed  postponedHooks
	chain      sendChain

	createdAt time.Time
	restores  int
	schema    *Schema
	model     *model.Schema
	ownModel  *model.Schema
	tuned     *model.Schema // the model with the values of [Raw.SetValues]
	mirror    bool
	rate      int
	tick      int64
	source    *rand.PCG
	rand      *rand.Rand
	schedule  schedule
	timers    timers
	prepare   []func(*World)

	draft        Draft
	scratchWords [3][]uint64
	byType       componentLookup
	relations    relations

	withdrawing    withdrawing
	refusesDespawn func(Entity) bool // during [Raw.Protect]
}

// slot says where an entity is. Despawning clears the generation at once, so
// that no handle matches, and the rest at the next flush. Until the entity is
// created its table is nowhere, and its row is its place among the spawns, or
// among the entities of all groups.
type slot struct {
	generation uint32
	table, row uint32
	shape      uint32
}

// vacate leaves a slot with no row, in a table or in staging.
func (s *slot) vacate() {
	s.table = nowhere
	s.row = math.MaxUint32
}

// Option adjusts a new world.
type Option func(*World)

// Seed seeds [World.Rand]. The default is 0.
func Seed(seed uint64) Option { return func(w *World) { w.source.Seed(seed, 0) } }

// Rate sets the ticks in a second, from 1 to [MaxRate]. The default is 10.
func Rate(ticksPerSecond int) Option {
	return func(w *World) {
		if ticksPerSecond < 1 || ticksPerSecond > MaxRate {
			panic(fmt.Sprintf("ecs: a rate of %d is not between 1 and %d", ticksPerSecond, MaxRate))
		}
		w.rate = ticksPerSecond
	}
}

// StartTick starts the world as if that many ticks had run.
func StartTick(tick int64) Option { return func(w *World) { w.tick = tick } }

// Mirror makes a world that only shows another, as a client's does. The
// schema's handlers, thinkers and OnCreate and OnRemove methods never run in it.
func Mirror() Option { return func(w *World) { w.mirror = true } }

// Prepare has a function run on the new world before NewWorld returns it, and so
// before a game's own constructor spawns anything: to tune its values, say.
func Prepare(prepare func(*World)) Option {
	return func(w *World) { w.prepare = append(w.prepare, prepare) }
}

// NewWorld returns an empty world with the schema's resources. With a nil
// schema it has plain Go components only.
func NewWorld(schema *Schema, options ...Option) *World {
	w := &World{
		schema: schema, rate: defaultRate, source: rand.NewPCG(0, 0),
		slots: []slot{{}}, tables: []*table{nowhere: {}}, noKind: &kind{},
		byMessage: newLookup[message](), byKind: newLookup[kind](),
		byMask: map[mask]*table{}, byShape: map[shapeKey]*shape{},
		services: map[typeKey]any{}, rules: map[Entity]EntityRule{},
		postponed: postponedHooks{components: map[Entity]mask{}},
	}
	w.rand = rand.New(w.source)
	w.draft.world = w
	w.future = map[Entity]*shape{}
	w.byView = newLookup[viewLayout]()
	w.byRecord = newLookup[record]()
	for _, option := range options {
		option(w)
	}
	w.build(schema.link())
	w.recycling = recycling{permanent: len(w.shapes), next: len(w.shapes) + spareShapes}
	w.settle()
	for _, prepare := range w.prepare {
		prepare(w)
	}
	w.createdAt = time.Now()
	return w
}

// Created returns when [NewWorld] returned, before which no caller had a handle of this world.
func (r Raw) Created() time.Time { return r.w.createdAt }

// Rand returns the world's random source. A simulation that uses no other
// repeats exactly from the same seed.
func (w *World) Rand() *rand.Rand {
	w.mustBeSerial()
	return w.rand
}

// Len returns the number of living entities.
func (w *World) Len() int { return w.living }

// Alive reports whether e was spawned and not yet despawned, whether or not
// those have taken effect.
func (w *World) Alive(e Entity) bool { return w.slotOf(e) != nil }

func (w *World) slotOf(e Entity) *slot {
	if i := e.Index(); i < len(w.slots) && w.slots[i].generation == e.generation() && e.generation() != 0 {
		return &w.slots[i]
	}
	return nil
}

// Batch runs change, and defers what it spawns, despawns, adds and removes
// until it returns. Many changes are quicker so.
func (w *World) Batch(change func()) {
	w.mustBeSerial()
	w.holds++
	defer w.release()
	change()
}

func (w *World) release() {
	w.holds--
	w.settle()
}

// settle makes waiting changes, unless a scope defers them.
func (w *World) settle() {
	if w.pending && !w.deferring() {
		w.flush()
	}
}

func (w *World) deferring() bool { return w.holds|w.sendDepth != 0 }

func (w *World) mustBeSerial() {
	if w.parallel {
		panic("ecs: a parallel query may only read the world and write its own rows")
	}
}

// Provide gives the world a value that is no component, such as a level or a
// spatial index, for handlers to find with [Service]. It may hold pointers. It
// is not replicated, saved or hashed.
func Provide[T any](w *World, service T) { w.services[keyOf[T]()] = service }

// Service returns what [Provide] was last given for T.
func Service[T any](w *World) (T, bool) {
	service, ok := w.services[keyOf[T]()].(T)
	return service, ok
}
