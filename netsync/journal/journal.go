package journal

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// The ways in which a file can be unfit to replay. Test for them with [errors.Is].
var (
	ErrForeign   = stored.ErrForeign
	ErrNewer     = stored.ErrNewer
	ErrTruncated = stored.ErrTruncated
	ErrCorrupt   = stored.ErrCorrupt
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)

// Journal is a recording that has been read. It can be replayed any number of times.
type Journal struct {
	simulation uint32 // the version that wrote it
	schema     *model.Schema
	start      *save.Save
	values     []uint64 // of the kinds, at the start
	hash       uint64   // at the start
	sections   []byte
	ticks      int64
}

// ReadFile reads a journal's file, as [Parse] does.
func ReadFile(path string) (*Journal, error) {
	j, err := read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the journal %s: %w", path, err)
	}
	return j, nil
}

func read(path string) (*Journal, error) {
	data, err := stored.ReadFile(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

// Parse reads a journal, and keeps data. One that is cut short or damaged after
// its start is read, and its replay reports that on getting there.
func Parse(data []byte) (*Journal, error) {
	j, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("cannot read the journal: %w", err)
	}
	return j, nil
}

func parse(data []byte) (*Journal, error) {
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	format, data, err := stored.CutHeader(data, magic, version)
	var simulation uint32
	var schema, start []byte
	if err == nil {
		simulation, data, err = cutSimulation(data, format)
	}
	if err == nil {
		schema, data, err = stored.CutSection(data)
	}
	if err == nil {
		start, data, err = stored.CutSection(data)
	}
	if err != nil {
		return nil, err
	}
	j := &Journal{simulation: simulation, sections: data}
	j.schema, err = stored.DecodeSchema(schema, format)
	if err != nil {
		return nil, corrupt(err)
	}
	j.start, err = save.ParseAll(start)
	if err != nil {
		return nil, err
	}

	c, err := j.begin()
	if err != nil {
		return nil, err
	}
	j.values = slices.Clone(c.codec.values)
	j.hash = c.startHash
	for action, err := c.next(); err == nil; action, err = c.next() {
		if action.Kind == session.Ticking {
			j.ticks++
		}
	}
	return j, nil
}

func corrupt(cause error) error { return fmt.Errorf("%w: %w", ErrCorrupt, cause) }

// Note returns what the game gave to [Create] or [Record].
func (j *Journal) Note() []byte { return j.start.Note() }

// LastTick returns the world's tick at the end of a replay.
func (j *Journal) LastTick() int64 { return j.start.Tick() + j.ticks }

// cursor goes through a journal's actions, and checks that they come in an order that a server gives.
type cursor struct {
	codec     *codec
	section   bitio.Reader
	rest      []byte
	startHash uint64

	ticking, entered, ended bool
}

// begin returns a cursor that is past the values and the hash which every journal starts with.
func (j *Journal) begin() (*cursor, error) {
	c := &cursor{codec: newCodec(j.schema), rest: j.sections, ticking: true}
	for _, want := range []session.ActionKind{session.Tuned, session.Ticked} {
		action, err := c.next()
		if err != nil {
			return nil, err
		}
		if action.Kind != want {
			return nil, corrupt(errors.New("it does not start as a journal does"))
		}
		c.startHash = uint64(action.Number)
	}
	return c, nil
}

// next returns [io.EOF] after the last action of a journal that was closed.
func (c *cursor) next() (session.Action, error) {
	switch {
	case c.ended && c.section.Left()+len(c.rest) > 0:
		return session.Action{}, corrupt(errors.New("there is more after its end"))
	case c.ended:
		return session.Action{}, io.EOF
	case c.section.Left() == 0:
		content, rest, err := stored.CutSection(c.rest)
		if err != nil && !slices.ContainsFunc(c.rest, func(b byte) bool { return b != 0 }) {
			err = ErrTruncated // a power cut can leave zeros where the last writes should be
		}
		if err != nil {
			return session.Action{}, err
		}
		c.section = bitio.NewReader(content)
		c.rest = rest
	}

	action := c.codec.read(&c.section)
	inOrder := true
	switch action.Kind {
	case session.Ticking:
		inOrder = !c.ticking
		c.ticking = true
	case session.Ticked:
		inOrder = c.ticking
		c.ticking = false
	case session.Entered:
		inOrder = !c.entered
		c.entered = true
	case session.Settled:
		inOrder = !c.ticking
	case session.Ended:
		inOrder = !c.ticking
		c.ended = true
	}
	if c.section.Failed() || !inOrder {
		return session.Action{}, corrupt(errors.New("its records do not fit together"))
	}
	return action, nil
}
