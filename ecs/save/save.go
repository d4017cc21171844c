package save

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
)

const (
	magic   = "\x89CHSAVE\n"
	version = 2
)

// The ways in which a file can be unfit to load. Test for them with [errors.Is].
var (
	ErrForeign   = stored.ErrForeign
	ErrNewer     = stored.ErrNewer
	ErrTruncated = stored.ErrTruncated
	ErrCorrupt   = stored.ErrCorrupt
)

// ErrMidTick means that a world was saved or loaded at some other time than between ticks.
var ErrMidTick = snapshot.ErrMidTick

// ErrInUse means that a save was loaded into a world that a server runs. Load it
// into a new world, and give that to the server's ChangeWorld.
var ErrInUse = snapshot.ErrInUse

// Save is a saved world that has been read. Loading does not change it, so it
// can be loaded into any number of worlds. It takes about as much memory as its file.
type Save struct {
	note   []byte
	schema *model.Schema
	// plain describes the components whose ids follow the schema's.
	plain     []snapshot.Plain
	world     *snapshot.World
	rowCounts []int // of each of the world's shapes
	// untuned is what world.Values would be with no tuning.
	untuned []uint64
	// loadsAll says that a load keeps what today's schema would not save.
	loadsAll bool
	// tree says that it is one entity with its descendants, and so has no resources or tuned values.
	tree bool
}

// Note returns what the game stored beside the world.
func (s *Save) Note() []byte { return bytes.Clone(s.note) }

// Tick returns the number of the last tick that the saved world ran.
func (s *Save) Tick() int64 { return s.world.Tick }

// Marshal returns a save of the world, which must be between ticks. note, which
// may be nil, is the game's own: whatever it needs to make the world again.
func Marshal(w *ecs.World, note []byte) ([]byte, error) { return marshal(w, w.Raw().Model(), note) }

// MarshalAll is [Marshal] as if the schema nowhere said `save: false`. With [ParseAll], it gives
// a world that goes on exactly, as the start of a journal must.
func MarshalAll(w *ecs.World, note []byte) ([]byte, error) {
	return marshal(w, savingAll(w.Raw().Model()), note)
}

func marshal(w *ecs.World, described *model.Schema, note []byte) ([]byte, error) {
	world, err := w.Raw().Snapshot()
	if err != nil {
		return nil, fmt.Errorf("cannot save: %w", err)
	}
	leaveOutUnsaved(world, described)
	s := &Save{schema: described, plain: w.Raw().PlainComponents(), world: world}
	return s.marshal(magic, note, described.Encode())
}

func (s *Save) marshal(magic string, note, schema []byte) ([]byte, error) {
	world := s.world
	encoded := s.encodeWorld()
	header := stored.AppendHeader(nil, magic, version)
	size := len(header) + len(note) + len(schema) + encoded.size + 3*stored.SectionOverhead
	// A save that could not be read must never replace one that can.
	for _, limit := range []struct {
		what       string
		count, max int
	}{
		{"bytes of note", len(note), MaxNoteBytes},
		{"bytes of schema", len(schema), model.MaxEncodedBytes},
		{"entities", world.Rows.Len + world.Free.Len, MaxEntities},
		{"shapes", len(world.Shapes), MaxShapes},
		{"bytes", size, MaxBytes},
		{"words of values", encoded.rowWords, maxWords},
	} {
		if limit.count > limit.max {
			return nil, fmt.Errorf("cannot save %d %s: the limit is %d", limit.count, limit.what, limit.max)
		}
	}
	data := append(make([]byte, 0, size), header...)
	data = stored.AppendSection(data, note)
	data = stored.AppendSection(data, schema)
	return stored.AppendSection(data, encoded.chunks...), nil
}

// Parse reads what [Marshal] returned. It does not keep data.
func Parse(data []byte) (*Save, error) {
	s, err := parse(data, bytes.Clone)
	if err != nil {
		return nil, fmt.Errorf("cannot read the save: %w", err)
	}
	return s, nil
}

// ParseAll is [Parse] for a save that loads as if today's schema nowhere said `save: false`.
func ParseAll(data []byte) (*Save, error) {
	s, err := Parse(data)
	if err == nil {
		s.loadsAll = true
	}
	return s, err
}

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)

// parse calls keep for each part of data that the save holds on to.
func parse(data []byte, keep func([]byte) []byte) (*Save, error) {
	format, sections, err := cutFile(data, magic, 3)
	if err != nil {
		return nil, err
	}
	s := &Save{note: keep(sections[0])}
	s.schema, err = stored.DecodeSchema(sections[1], format)
	if err != nil {
		return nil, corrupt(err)
	}
	if !s.decodeWorld(keep(sections[2]), format) {
		return nil, corrupt(errors.New("its world does not fit its schema"))
	}
	return s, nil
}

func cutFile(data []byte, magic string, count int) (format uint32, sections [][]byte, err error) {
	if len(data) > MaxBytes {
		return 0, nil, errTooLarge
	}
	format, data, err = stored.CutHeader(data, magic, version)
	sections = make([][]byte, count)
	for i := 0; i < count && err == nil; i++ {
		sections[i], data, err = stored.CutSection(data)
	}
	if err == nil && len(data) > 0 {
		err = corrupt(errors.New("there is more after its end"))
	}
	return format, sections, err
}

func corrupt(cause error) error { return fmt.Errorf("%w: %w", ErrCorrupt, cause) }

// wordsOf returns how many words a component has in the save.
func (s *Save) wordsOf(component int) int {
	if declared := s.schema.Components; component < len(declared) {
		return declared[component].Words
	}
	return s.plain[component-len(s.schema.Components)].Words
}
