package demo

import (
	"bufio"
	"bytes"
	"io"
	"sort"
	"time"

	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// reel reads a demo's frames, one at a time.
type reel struct {
	file   io.ReadSeeker
	in     *bufio.Reader
	buffer bytes.Buffer
	offset int64 // of the next section

	note   []byte
	schema *stored.Schema
	steps  [][]tap.Step // by component
	values int

	marks  []mark
	end    int64 // the offset after the last frame that plays
	length time.Duration
	err    error // why there is no more, if the demo did not end there

	// The frame that is next to play, if there is one, and the rest of it.
	more bool
	next moment
	rest bitio.Reader
}

// mark is a frame that depends on no other.
type mark struct {
	offset int64
	before moment
	from   time.Duration // the first position to start here for
}

// openReel checks the whole file, and keeps only where a seek can start.
func openReel(file io.ReadSeeker) (*reel, error) {
	r := &reel{file: file, in: bufio.NewReader(file)}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	for before := (moment{}); ; before = r.next {
		r.end = r.offset
		if r.err = r.readFrame(); r.err != nil || r.next.frameType == endFrame {
			break
		}
		r.length = r.next.position()
		if last := len(r.marks) - 1; r.next.frameType != deltaFrame && (last < 0 || r.end-r.marks[last].offset >= keyBytes) {
			m := mark{r.end, before, r.length}
			if r.next.frameType == keyFrame {
				m.from++ // it lacks the events of its tick
			}
			r.marks = append(r.marks, m)
		}
	}
	if len(r.marks) == 0 && r.err != nil {
		return nil, r.err
	}
	r.more = false
	return r, nil
}

func (r *reel) readHeader() error {
	if err := r.moveTo(0); err != nil {
		return err
	}
	header, err := io.ReadAll(io.LimitReader(r.in, int64(len(magic))+4))
	if r.offset = int64(len(header)); err == nil {
		_, _, err = stored.CutHeader(header, magic, version)
	}
	var sections [3][]byte
	for i, limit := range [...]int{MaxNoteBytes, stored.MaxSchemaBytes, maxSectionBytes} {
		if err == nil {
			sections[i], err = r.readSection(limit)
			sections[i] = bytes.Clone(sections[i])
		}
	}
	if err != nil {
		return err
	}
	if r.schema, err = stored.Decode(sections[1]); err != nil {
		return corrupt(err.Error())
	}
	_, values := r.schema.ValueStarts()
	if values > maxWords {
		return corrupt("its kinds have too many values")
	}
	r.note, r.values = sections[0], int(values)
	r.steps, err = decodeSteps(sections[2], r.schema)
	return err
}

func (r *reel) moveTo(offset int64) error {
	_, err := r.file.Seek(offset, io.SeekStart)
	r.in.Reset(r.file)
	r.offset = offset
	return err
}

func (r *reel) readSection(limit int) ([]byte, error) {
	content, err := stored.ReadSection(r.in, &r.buffer, limit)
	r.offset += int64(len(content)) + stored.SectionOverhead
	return content, err
}

func (r *reel) readFrame() error {
	content, err := r.readSection(maxSectionBytes)
	if err != nil {
		return err
	}
	r.rest = bitio.NewReader(content)
	if r.next = readMoment(&r.rest, r.next); r.rest.Failed() {
		return corrupt("its ticks are out of order")
	}
	return nil
}

// rewind goes to the last frame at or before a position that depends on no other.
func (r *reel) rewind(to time.Duration) error {
	after := sort.Search(len(r.marks), func(i int) bool { return r.marks[i].from > to })
	if r.more = false; after == 0 {
		return nil // it is empty
	}
	m := r.marks[after-1]
	if err := r.moveTo(m.offset); err != nil {
		return err
	}
	r.next = m.before
	return r.advance()
}

func (r *reel) advance() error {
	if r.more = false; r.offset >= r.end {
		return nil
	}
	err := r.readFrame()
	r.more = err == nil && r.next.frameType != endFrame
	return err
}
