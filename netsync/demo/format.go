package demo

import (
	"fmt"
	"math"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

const (
	magic   = "\x89CHDEMO\n"
	version = 2
)

// The ways in which a file can be unfit to play. Test for them with [errors.Is].
var (
	ErrForeign   = stored.ErrForeign
	ErrNewer     = stored.ErrNewer
	ErrTruncated = stored.ErrTruncated
	ErrCorrupt   = stored.ErrCorrupt
)

func corrupt(what string) error { return fmt.Errorf("%w: %s", ErrCorrupt, what) }

// frameType starts each section after the first three.
type frameType int

const (
	deltaFrame frameType = iota // a later tick, as changes to the last
	keyFrame                    // the last tick again, as changes to an empty state
	worldFrame                  // a world's first tick, likewise
	endFrame
	schemaFrame // the sections of another schema follow
)

// What a frame says of a slot. A larger number is the new entity's shape, less firstShape.
const (
	changed = iota
	left
	died
	newShape
	firstShape
)

// An entity's words start with these, and go on with its components'.
const (
	avatarWord = iota // its lowest bit; the rest is the lag
	teleportsWord
	headWords
)

// moment is when a frame is, in its world and in the demo.
type moment struct {
	frameType
	rate        int
	tick, first int64         // first is the world's
	start       time.Duration // of the world
}

func (m moment) after(ticks int64) time.Duration {
	rate := int64(m.rate)
	return m.start + time.Duration(ticks/rate)*time.Second + time.Duration(ticks%rate)*time.Second/time.Duration(rate)
}

func (m moment) position() time.Duration { return m.after(m.tick - m.first) }

// followedBy returns the moment of the next frame, or false if that cannot come next.
// The zero moment is before the first.
func (m moment) followedBy(t frameType, rate int, tick int64) (moment, bool) {
	next := m
	next.frameType = t
	next.tick = tick
	if t == worldFrame {
		next.rate = rate
		next.first = tick
		if m.rate != 0 {
			next.start = m.after(m.tick - m.first + 1)
		}
	}
	ticks := tick - next.first
	return next, next.rate > 0 && tick >= 0 && tick <= maxTick && (t != deltaFrame || tick > m.tick) &&
		ticks/int64(next.rate) <= int64(MaxLength/time.Second) && next.position() <= MaxLength
}

// writeMoment starts a frame that follows the one at before.
func writeMoment(w *bitio.Writer, m, before moment) {
	w.Reset()
	w.Small(int(m.frameType))
	switch m.frameType {
	case deltaFrame:
		w.Uint(uint64(m.tick - before.tick - 1))
	case worldFrame:
		w.Small(m.rate)
		w.Uint(uint64(m.tick))
	}
}

func readMoment(r *bitio.Reader, before moment) moment {
	t := frameType(r.Small(int(schemaFrame)))
	rate := 0
	tick := before.tick
	switch t {
	case deltaFrame:
		tick += 1 + int64(r.Uint())
	case worldFrame:
		rate = r.Small(ecs.MaxRate)
		tick = int64(r.Uint())
	case endFrame, schemaFrame:
		return moment{frameType: t}
	}
	m, ok := before.followedBy(t, rate, tick)
	if !ok {
		r.Fail()
	}
	return m
}

// writeWords writes how words differ from base, which is all zeros if it is nil.
func writeWords(w *bitio.Writer, words, base []uint64) {
	last := -1
	for i, word := range words {
		if base != nil {
			word -= base[i]
		}
		if word != 0 {
			w.Small(i - last)
			w.Int(int64(word))
			last = i
		}
	}
	w.Small(0)
}

// readWords applies those differences, and reports whether there were any.
func readWords(r *bitio.Reader, words []uint64) bool {
	for last := -1; ; {
		gap := r.Small(len(words) - 1 - last)
		if gap == 0 {
			return last >= 0
		}
		last += gap
		words[last] += uint64(r.Int())
	}
}

// stepSize is the step of one word of a component, which is stored as a count of those.
type stepSize struct {
	Component, Word int
	Size            float64
}

func stepsOf(p *layout.Protocol) (steps []stepSize) {
	for _, c := range p.Components {
		for _, lane := range c.Lanes {
			if lane.Form == layout.Fixed {
				steps = append(steps, stepSize{Component: c.ID, Word: lane.Word, Size: lane.Step})
			}
		}
	}
	return steps
}

func encodeSteps(steps []stepSize) []byte {
	var w bitio.Writer
	for _, step := range steps {
		w.Small(step.Component)
		w.Small(step.Word)
		w.Bits(math.Float64bits(step.Size), 64)
	}
	return w.Append(nil)
}

// decodeSteps returns each component's steps.
func decodeSteps(data []byte, schema *model.Schema) ([][]stepSize, error) {
	r := bitio.NewReader(data)
	steps := make([][]stepSize, len(schema.Components))
	for r.Left() > 0 {
		if id := r.Small(len(steps) - 1); !r.Failed() {
			step := stepSize{Component: id, Word: r.Small(schema.Components[id].Words - 1), Size: math.Float64frombits(r.Bits(64))}
			steps[id] = append(steps[id], step)
			if len(steps[id]) > schema.Components[id].Words {
				r.Fail()
			}
		}
	}
	if r.Failed() {
		return nil, corrupt("its steps do not fit its schema")
	}
	return steps, nil
}
