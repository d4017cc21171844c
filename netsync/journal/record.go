package journal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/atomicfile"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Recorder records one world. The world's [netsync.Server] reports to it unasked.
// After an error it writes no more, and the world goes on.
type Recorder struct {
	world   *ecs.World
	out     io.Writer
	file    *os.File // if it is the recorder's to close
	codec   *codec
	release func() // lets saves load into the world again

	section         bitio.Writer
	content, framed []byte
	written         int
	ticking, closed bool
	err             error
}

// Create starts a journal in a new file that only the user can read, as [Record] does.
// An earlier file moves aside, to a name such as match.20260131-235959.journal, so a
// restart keeps the journal of a crash. After an error, that file is where it was.
func Create(path string, w *ecs.World, note []byte) (*Recorder, error) {
	j, start, err := newRecorder(w, note)
	if err != nil {
		return nil, err
	}
	j.file, err = atomicfile.Create(path, start)
	if err != nil {
		return nil, fmt.Errorf("cannot write the journal: %w", err)
	}
	j.begin(j.file)
	return j, nil
}

// Record starts a journal of a world that no client is in yet: before its server
// has taken any, or before the step that follows [netsync.Server.ChangeWorld].
// note, which may be nil, is the game's own: whatever it needs to make the world again.
//
// out gets one Write as each tick starts, so a crash leaves all that led to it.
// Until [Recorder.Close], no save loads into the world, as a replay could not follow that.
func Record(out io.Writer, w *ecs.World, note []byte) (*Recorder, error) {
	j, start, err := newRecorder(w, note)
	if err != nil {
		return nil, err
	}
	if _, err := out.Write(start); err != nil {
		return nil, fmt.Errorf("cannot write the journal: %w", err)
	}
	j.begin(out)
	return j, nil
}

// newRecorder also returns what the file starts with.
func newRecorder(w *ecs.World, note []byte) (*Recorder, []byte, error) {
	if observer, _ := ecs.Service[session.Observer](w); observer != nil {
		return nil, nil, errors.New("journal: the world already has one")
	}
	if server, ok := ecs.Service[*netsync.Server](w); ok && len(server.Peers()) > 0 {
		return nil, nil, errors.New("journal: it must start before clients enter the world")
	}
	// A save does not say which parents are new, and so how a cycle would be undone.
	if err := w.Raw().SettleRelations(); err != nil {
		return nil, nil, fmt.Errorf("journal: %w", err)
	}
	saved, err := save.MarshalAll(w, note)
	if err != nil {
		return nil, nil, fmt.Errorf("journal: %w", err)
	}
	schema := w.Raw().Model()
	var start bytes.Buffer
	j := &Recorder{world: w, out: &start, codec: newCodec(schema)}
	j.put(appendSimulation(stored.AppendHeader(nil, magic, version)))
	j.put(stored.AppendSection(nil, schema.Encode()))
	j.put(stored.AppendSection(nil, saved))
	j.hear(session.Action{Kind: session.Tuned, Words: w.Raw().Values()})
	j.hear(session.Action{Kind: session.Ticked})
	j.flush()
	return j, start.Bytes(), j.err
}

// begin follows the world, once out has the start.
func (j *Recorder) begin(out io.Writer) {
	j.out = out
	j.release = j.world.Raw().Observe(ecs.Observer{Holder: "a journal"})
	ecs.Provide(j.world, session.Observer(j.hear))
}

// AddEntry records a change that the game is about to make from outside the world,
// such as a bot that an administrator adds. A replay gives it back at the same
// point, for the game to make the change again. Make none from a system, handler
// or hook, since a replay runs those anyway.
func (j *Recorder) AddEntry(entry []byte) {
	if len(entry) > MaxNoteBytes {
		j.fail(fmt.Errorf("an entry has %d bytes, and the limit is %d", len(entry), MaxNoteBytes))
	}
	j.hear(session.Action{Kind: session.Entry, Text: string(entry)})
}

// Step steps a world that has no server, and records the tick. With Rate, it makes the recorder an [ecs.Stepper].
func (j *Recorder) Step() {
	j.hear(session.Action{Kind: session.Ticking})
	j.world.Step()
	j.hear(session.Action{Kind: session.Ticked})
}

// Rate returns the world's ticks in a second.
func (j *Recorder) Rate() int { return j.world.Rate() }

// Tune is [ecs.Raw.SetValues], recorded, for a world that has no server.
func (j *Recorder) Tune(values []uint64) error {
	err := j.world.Raw().SetValues(values)
	if err == nil {
		j.hear(session.Action{Kind: session.Tuned, Words: values})
	}
	return err
}

// Err returns what stopped the recording, if anything has.
func (j *Recorder) Err() error { return j.err }

// Close ends the journal, and the file if it is from [Create]. It returns Err.
// If it is deferred, the journal also has the commands and input that caused a panic.
func (j *Recorder) Close() error {
	if j.closed {
		return j.err
	}
	if !j.ticking {
		j.hear(session.Action{Kind: session.Ended})
	}
	j.flush()
	j.closed = true
	j.release()
	ecs.Provide(j.world, session.Observer(nil))
	if j.file != nil {
		j.fail(j.file.Close())
	}
	return j.err
}

func (j *Recorder) hear(action session.Action) {
	if arrives(action.Kind) && len(j.codec.clients) == MaxClients {
		j.fail(fmt.Errorf("the limit is %d clients", MaxClients))
	}
	if j.err != nil || j.closed {
		return
	}
	switch action.Kind {
	case session.Ticking:
		j.ticking = true
	case session.Ticked, session.Ended:
		j.ticking = false
		action.Number = int64(j.world.Hash())
	}
	j.codec.write(&j.section, action)
	if action.Kind == session.Ticking || j.section.Len() > sectionBits {
		j.flush()
	}
}

func (j *Recorder) flush() {
	if j.section.Len() > 0 {
		j.content = j.section.Append(j.content[:0])
		j.framed = stored.AppendSection(j.framed[:0], j.content)
		j.put(j.framed)
		j.section.Reset()
	}
}

func (j *Recorder) put(data []byte) {
	j.written += len(data)
	if j.written > MaxBytes {
		j.fail(errTooLarge)
	}
	if j.err == nil {
		_, err := j.out.Write(data)
		j.fail(err)
	}
}

func (j *Recorder) fail(err error) {
	if err != nil && j.err == nil {
		j.err = fmt.Errorf("cannot write the journal: %w", err)
	}
}
