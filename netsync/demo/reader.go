package demo

import (
	"bufio"
	"bytes"
	"io"
	"sort"
	"time"

	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// frameReader reads a demo's frames, one at a time.
type frameReader struct {
	file   io.ReadSeeker
	in     *bufio.Reader
	buffer bytes.Buffer
	offset int64 // of the next section

	format      uint32
	note        []byte
	schemas     []*recordedSchema
	schemaBytes int

	seekPoints []seekPoint
	end        int64 // the offset after the last frame that plays
	length     time.Duration
	err        error // why there is no more, if the demo did not end there

	// The frame that is next to play, if there is one, and the rest of it.
	more   bool
	schema *recordedSchema
	next   moment
	rest   bitio.Reader
}

// seekPoint is a frame that depends on no other.
type seekPoint struct {
	offset int64
	before moment
	schema *recordedSchema
	from   time.Duration // the first position to start here for
}

// newFrameReader checks the whole file, and keeps only where a seek can start.
func newFrameReader(file io.ReadSeeker) (*frameReader, error) {
	r := &frameReader{file: file, in: bufio.NewReader(file)}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	for before := (moment{}); ; before = r.next {
		r.end = r.offset
		schema := r.schema
		r.err = r.readFrame()
		if r.err != nil || r.next.frameType == endFrame {
			break
		}
		r.length = r.next.position()
		if last := len(r.seekPoints) - 1; r.next.frameType != deltaFrame && (last < 0 || r.end-r.seekPoints[last].offset >= keyBytes) {
			m := seekPoint{r.end, before, schema, r.length}
			if r.next.frameType == keyFrame {
				m.from++ // it lacks the events of its tick
			}
			r.seekPoints = append(r.seekPoints, m)
		}
	}
	if len(r.seekPoints) == 0 && r.err != nil {
		return nil, r.err
	}
	r.more = false
	return r, nil
}

func (r *frameReader) readHeader() error {
	if err := r.moveTo(0); err != nil {
		return err
	}
	header, err := io.ReadAll(io.LimitReader(r.in, int64(len(magic))+4))
	if err != nil {
		return err
	}
	r.offset = int64(len(header))
	r.format, _, err = stored.CutHeader(header, magic, version)
	if err != nil {
		return err
	}
	note, err := r.readSection(MaxNoteBytes)
	if err != nil {
		return err
	}
	r.note = bytes.Clone(note)
	return r.readSchema()
}

func (r *frameReader) moveTo(offset int64) error {
	_, err := r.file.Seek(offset, io.SeekStart)
	r.in.Reset(r.file)
	r.offset = offset
	return err
}

func (r *frameReader) readSection(limit int) ([]byte, error) {
	content, err := stored.ReadSection(r.in, &r.buffer, limit)
	r.offset += int64(len(content)) + stored.SectionOverhead
	return content, err
}

// readFrame also reads a schema that comes before it, which only a world's first can have.
func (r *frameReader) readFrame() error {
	before := r.next
	if err := r.readMoment(before); err != nil || r.next.frameType != schemaFrame {
		return err
	}
	if err := r.readSchema(); err != nil {
		return err
	}
	err := r.readMoment(before)
	if err == nil && r.next.frameType != worldFrame {
		return corrupt("its schema changes within a world")
	}
	return err
}

func (r *frameReader) readMoment(before moment) error {
	content, err := r.readSection(maxSectionBytes)
	if err != nil {
		return err
	}
	r.rest = bitio.NewReader(content)
	r.next = readMoment(&r.rest, before)
	if r.rest.Failed() {
		return corrupt("its ticks are out of order")
	}
	return nil
}

// rewind goes to the last frame at or before a position that depends on no other.
func (r *frameReader) rewind(to time.Duration) error {
	after := sort.Search(len(r.seekPoints), func(i int) bool { return r.seekPoints[i].from > to })
	r.more = false
	if after == 0 {
		return nil // it is empty
	}
	m := r.seekPoints[after-1]
	if err := r.moveTo(m.offset); err != nil {
		return err
	}
	r.next = m.before
	r.schema = m.schema
	return r.advance()
}

func (r *frameReader) advance() error {
	r.more = false
	if r.offset >= r.end {
		return nil
	}
	err := r.readFrame()
	r.more = err == nil && r.next.frameType != endFrame
	return err
}
