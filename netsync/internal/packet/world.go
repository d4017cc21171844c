package packet

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
)

// World is the message that starts a client afresh. Datagrams, frames, ticks and steps count on from its numbers.
type World struct {
	FrameID
	Rate  int
	Depth int // frames for which the server may use a baseline
	Epoch int64
	Step  int64
	// Values is as [ecs.Raw.Values].
	Values []uint64
}

// Append appends the message.
func (m *World) Append(to []byte) []byte {
	w := Start(new(bitio.Writer), WorldMessage)
	w.Small(m.Rate)
	w.Small(m.Depth)
	for _, n := range [...]int64{m.Epoch, m.Number, m.Frame, m.Tick, m.Step} {
		w.Int(n)
	}
	writeValues(w, m.Values)
	return w.Append(to)
}

// ReadWorld reads the message of a schema that has a number of values.
func ReadWorld(r *bitio.Reader, values int) *World {
	m := &World{Rate: r.Small(ecs.MaxRate), Depth: r.Small(history.Most), Epoch: r.Int()}
	m.FrameID = FrameID{Number: r.Int(), Frame: r.Int(), Tick: r.Int()}
	m.Step = r.Int()
	m.Values = readValues(r, values)
	if m.Rate == 0 || min(m.Number, m.Frame, m.Tick, m.Step) < 0 || max(m.Number, m.Frame, m.Tick, m.Step) > MaxFrame {
		r.Fail()
	}
	return m
}

// Tuning is new values for every kind, from a tick on. A client that predicts switches before Step.
type Tuning struct {
	Tick, Step int64
	Values     []uint64
}

// Append appends the message.
func (t Tuning) Append(to []byte) []byte {
	w := Start(new(bitio.Writer), TuningMessage)
	w.Int(t.Tick)
	w.Int(t.Step)
	writeValues(w, t.Values)
	return w.Append(to)
}

// ReadTuning reads the message of a schema that has a number of values.
func ReadTuning(r *bitio.Reader, values int) Tuning {
	return Tuning{Tick: r.Int(), Step: r.Int(), Values: readValues(r, values)}
}

// AddTuning appends a tuning, in place of any for the same tick.
func AddTuning(tunings []Tuning, t Tuning) []Tuning {
	return append(slices.DeleteFunc(tunings, func(earlier Tuning) bool { return earlier.Tick == t.Tick }), t)
}

// CheckValues fails if no message could hold the kinds' values.
func CheckValues(values []uint64) error {
	const otherBytes = 100
	var w bitio.Writer
	writeValues(&w, values)
	if size := w.Len()/8 + otherBytes; size > MaxMessageBytes {
		return fmt.Errorf("the kinds' values take %d bytes, and the limit is %d", size, MaxMessageBytes)
	}
	return nil
}

const (
	// repeatLength stands for a uint's length in bits, and says that the word before comes some more times.
	repeatLength = 65
	// leastRepeats is how many it takes for that.
	leastRepeats = 64
)

func writeValues(w *bitio.Writer, values []uint64) {
	for len(values) > 0 {
		run := 1
		for run < len(values) && values[run] == values[0] {
			run++
		}
		if run > leastRepeats {
			w.Uint(values[0])
			w.Small(repeatLength)
			w.Small(run - 1)
		} else {
			for range run {
				w.Uint(values[0])
			}
		}
		values = values[run:]
	}
}

func readValues(r *bitio.Reader, count int) []uint64 {
	values := make([]uint64, 0, count)
	var word uint64
	for len(values) < count {
		repeats := 1
		switch length := r.Small(repeatLength); length {
		case repeatLength:
			repeats = r.Small(count - len(values))
		case 0:
			word = 0
		default:
			word = 1<<(length-1) | r.Bits(length-1)
		}
		for range repeats {
			values = append(values, word)
		}
	}
	return values
}
