package demo

import (
	"errors"
	"fmt"
	"io"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// Source is a [netsync.Server] or a [netsync.Client].
type Source interface{ World() *ecs.World }

// Recorder writes a demo. It belongs to the goroutine of its source.
type Recorder struct {
	to   io.Writer
	stop func() // nil once it is closed
	err  error

	epoch int
	last  moment
	cast  cast
	scene scene
	// untilKey is the bytes of changes to write before the next key frame.
	untilKey int

	frame            bitio.Writer
	content, section []byte
}

// Record starts a demo, which goes on across changes of world and reconnections
// until [Recorder.Close]. The source writes to it once a tick, as it steps or
// updates. note, which may be nil, is the game's own.
func Record(to io.Writer, source Source, note []byte) (*Recorder, error) {
	t, ok := tap.Open(source.World())
	if !ok {
		return nil, errors.New("cannot record a demo: its source is no server or client")
	}
	descriptors := stored.Describe(t.World).Encode()
	if len(note) > MaxNoteBytes || len(descriptors) > stored.MaxSchemaBytes {
		return nil, fmt.Errorf("cannot record a demo: its note has %d bytes and its descriptors %d, and the limits are %d and %d",
			len(note), len(descriptors), MaxNoteBytes, stored.MaxSchemaBytes)
	}
	data := stored.AppendHeader(nil, magic, version)
	for _, section := range [][]byte{note, descriptors, encodeSteps(t.Steps)} {
		data = stored.AppendSection(data, section)
	}
	r := &Recorder{to: to}
	if _, r.err = to.Write(data); r.err != nil {
		return nil, r.Err()
	}
	r.stop = t.Listen(func(tick *tap.Tick) {
		if r.err == nil {
			r.err = r.record(tick)
		}
	})
	return r, nil
}

// Err returns what stopped the recording, such as a full disk. The game goes on, and the demo plays up to there.
func (r *Recorder) Err() error {
	if r.err == nil {
		return nil
	}
	return fmt.Errorf("cannot record the demo: %w", r.err)
}

// Close ends the demo, and returns [Recorder.Err]. It does not close the writer.
func (r *Recorder) Close() error {
	if stop := r.stop; stop != nil {
		r.stop = nil
		if stop(); r.err == nil {
			writeMoment(&r.frame, moment{frameType: endFrame}, r.last)
			r.err = r.writeFrame()
		}
	}
	return r.Err()
}

func (r *Recorder) record(tick *tap.Tick) error {
	t := deltaFrame
	if r.last.rate != tick.Rate || r.epoch != tick.Epoch || r.last.tick >= tick.Number {
		t, r.epoch, r.cast = worldFrame, tick.Epoch, cast{slotOf: map[ecs.Entity]int{}}
	}
	if err := r.cast.take(tick); err != nil {
		return err
	}
	if err := r.writeTick(t, tick, r.cast.events); err != nil || r.untilKey > 0 {
		return err
	}
	return r.writeTick(keyFrame, tick, nil)
}

func (r *Recorder) writeTick(t frameType, tick *tap.Tick, events []tap.Event) error {
	now, ok := r.last.followedBy(t, tick.Rate, tick.Number)
	if !ok {
		return errors.New("it has reached the longest length or the highest tick")
	}
	writeMoment(&r.frame, now, r.last)
	if r.last = now; t != deltaFrame {
		r.scene.reset(len(tick.Values))
	}
	if err := r.scene.write(&r.frame, &r.cast, tick.Values, events); err != nil {
		return err
	}
	err := r.writeFrame()
	if r.untilKey -= len(r.section); t != deltaFrame {
		r.untilKey = max(keySpacing*len(r.section), keyBytes)
	}
	return err
}

func (r *Recorder) writeFrame() error {
	if r.content = r.frame.Append(r.content[:0]); len(r.content) > maxSectionBytes {
		return fmt.Errorf("a tick takes %d bytes, and the limit is %d", len(r.content), maxSectionBytes)
	}
	r.section = stored.AppendSection(r.section[:0], r.content)
	_, err := r.to.Write(r.section)
	return err
}
