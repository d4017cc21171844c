package demo

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/atomicfile"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
)

// Source is a [netsync.Server] or a [netsync.Client].
type Source interface{ World() *ecs.World }

// Recorder writes a demo. It belongs to the goroutine of its source.
type Recorder struct {
	source *feed.Feed
	to     io.Writer
	file   *os.File // if it is the recorder's to close
	stop   func()   // nil once it is closed
	err    error

	structure []byte // of the last schema written
	schemas   int

	epoch    int
	last     moment
	snapshot snapshot
	state    state
	// These wait for the next tick.
	events []feed.Event
	hidden []ecs.Entity
	// untilKey is the bytes of changes to write before the next key frame.
	untilKey int
	// One also follows once the state has this many shapes or words.
	shapesForKey, wordsForKey int

	frame            bitio.Writer
	content, section []byte
}

// Create starts a demo in a new file that only the user can read, as [Record] does.
// An earlier file moves aside, to a name such as match.20260131-235959.demo.
// After an error, that file is where it was.
func Create(path string, source Source, note []byte) (*Recorder, error) {
	frames, header, err := prepare(source, note)
	if err != nil {
		return nil, err
	}
	file, err := atomicfile.Create(path, header)
	if err != nil {
		return nil, fmt.Errorf("cannot record the demo: %w", err)
	}
	r := startRecorder(frames, file)
	r.file = file
	return r, nil
}

// Record starts a demo, which goes on across changes of world and reconnections
// until [Recorder.Close]. The source writes to it once a tick, as it steps or
// updates. note, which may be nil, is the game's own.
func Record(to io.Writer, source Source, note []byte) (*Recorder, error) {
	frames, header, err := prepare(source, note)
	if err != nil {
		return nil, err
	}
	if _, err := to.Write(header); err != nil {
		return nil, fmt.Errorf("cannot record the demo: %w", err)
	}
	return startRecorder(frames, to), nil
}

// prepare returns a source's feed, and what its demo starts with.
func prepare(source Source, note []byte) (frames *feed.Feed, header []byte, err error) {
	frames, ok := ecs.Service[*feed.Feed](source.World())
	if !ok {
		return nil, nil, errors.New("cannot record a demo: its source is no server or client")
	}
	if len(note) > MaxNoteBytes {
		return nil, nil, fmt.Errorf("cannot record a demo: its note has %d bytes, and the limit is %d", len(note), MaxNoteBytes)
	}
	header, err = appendSchema(stored.AppendSection(stored.AppendHeader(nil, magic, version), note), frames.Protocol())
	if err != nil {
		return nil, nil, fmt.Errorf("cannot record a demo: %w", err)
	}
	return frames, header, nil
}

func startRecorder(frames *feed.Feed, to io.Writer) *Recorder {
	r := &Recorder{source: frames, to: to, structure: frames.Protocol().Schema().EncodeStructure(), schemas: 1}
	r.stop = frames.Subscribe(r.hear)
	return r
}

// Err returns what stopped the recording, such as a full disk. The game goes on, and the demo plays up to there.
func (r *Recorder) Err() error {
	if r.err == nil {
		return nil
	}
	return fmt.Errorf("cannot record the demo: %w", r.err)
}

// Close ends the demo, and the file if it is from [Create]. It returns [Recorder.Err].
func (r *Recorder) Close() error {
	stop := r.stop
	if stop == nil {
		return r.Err()
	}
	r.stop = nil
	stop()
	if r.err == nil {
		r.err = r.writeWaiting()
	}
	if r.err == nil {
		writeMoment(&r.frame, moment{frameType: endFrame}, r.last)
		r.err = r.writeFrame()
	}
	if r.file != nil {
		r.err = errors.Join(r.err, r.file.Close())
	}
	return r.Err()
}

func (r *Recorder) hear(frame *feed.Frame) {
	if r.err == nil {
		r.err = r.record(frame)
	}
}

func (r *Recorder) record(frame *feed.Frame) error {
	t := deltaFrame
	if frame.Epoch != r.epoch {
		if err := r.writeWaiting(); err != nil {
			return err
		}
		if err := r.writeSchema(frame.Protocol); err != nil {
			return err
		}
		t = worldFrame
		r.epoch = frame.Epoch
		r.snapshot = snapshot{slotOf: map[ecs.Entity]int{}}
	}
	r.events = append(r.events, frame.Events...)
	r.hidden = append(r.hidden, frame.Hidden...)
	if t == deltaFrame && frame.Tick <= r.last.tick { // in a pause
		if extra := len(r.events) - maxPausedEvents; extra > 0 {
			r.events = r.events[extra:]
			r.source.Warn("a pause has more events than a demo keeps for its next tick, so it lacks the first", "")
		}
		r.hidden = slices.DeleteFunc(r.hidden, func(name ecs.Entity) bool { return r.snapshot.refer(name, false) == 0 })
		return nil
	}
	if err := r.snapshot.take(frame, r.hidden); err != nil {
		return err
	}
	if err := r.writeWithEvents(t, frame.Rate, frame.Tick, frame.Values); err != nil || !r.needsKey() {
		return err
	}
	return r.writeTick(keyFrame, frame.Rate, frame.Tick, frame.Values, nil)
}

// writeWaiting makes up a tick for the events of a pause, when no more will come.
func (r *Recorder) writeWaiting() error {
	r.hidden = nil
	if len(r.events) == 0 {
		return nil
	}
	return r.writeWithEvents(deltaFrame, r.last.rate, r.last.tick+1, r.state.values)
}

func (r *Recorder) writeWithEvents(t frameType, rate int, tick int64, values []uint64) error {
	events, err := r.snapshot.events(r.events)
	if err != nil {
		return err
	}
	r.events = nil
	r.hidden = nil
	return r.writeTick(t, rate, tick, values, events)
}

// needsKey looks at the state's size too, since only a key frame makes it forget the shapes that no entity has.
func (r *Recorder) needsKey() bool {
	return r.untilKey <= 0 || len(r.state.shapes) > r.shapesForKey || r.state.words > r.wordsForKey
}

func (r *Recorder) writeTick(t frameType, rate int, tick int64, values []uint64, events []event) error {
	now, ok := r.last.followedBy(t, rate, tick)
	if !ok {
		return errors.New("it has reached the longest length or the highest tick")
	}
	writeMoment(&r.frame, now, r.last)
	r.last = now
	if t != deltaFrame {
		r.state.reset(len(values))
	}
	if err := r.state.write(&r.frame, &r.snapshot, values, events); err != nil {
		return err
	}
	err := r.writeFrame()
	r.untilKey -= len(r.section)
	if t != deltaFrame {
		r.shapesForKey = (len(r.state.shapes) + maxShapes) / 2
		r.wordsForKey = (r.state.words + maxWords) / 2
		r.untilKey = max(keySpacing*len(r.section), keyBytes)
	}
	return err
}

func (r *Recorder) writeFrame() error {
	r.content = r.frame.Append(r.content[:0])
	if len(r.content) > maxSectionBytes {
		return fmt.Errorf("a tick takes %d bytes, and the limit is %d", len(r.content), maxSectionBytes)
	}
	r.section = stored.AppendSection(r.section[:0], r.content)
	_, err := r.to.Write(r.section)
	return err
}
