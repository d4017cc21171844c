package packet

import (
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// StepRun names some consecutive steps of input.
type StepRun struct {
	First int64
	Count int
	// Based says that the server holds the step before the first, so that the first is a difference too.
	Based bool
}

// Last returns the run's last steps, up to a count.
func (r StepRun) Last(count int) StepRun {
	if count >= r.Count {
		return r
	}
	return StepRun{First: r.First + int64(r.Count-count), Count: count}
}

// StepSource lends a step's view time and input. The input is nil if it has no such step.
type StepSource func(number int64) (view int64, values []int64)

// StepWriter writes steps, and keeps its memory for the next. The zero value is ready.
type StepWriter struct {
	changes []int64 // a column for the view, and then for each lane
	sorted  []int64
}

// Write writes a run of steps.
func (s *StepWriter) Write(w *bitio.Writer, input *layout.Record, run StepRun, step StepSource) {
	w.Small(run.Count)
	if run.Count == 0 {
		return
	}
	w.Bits(uint64(uint16(run.First)), 16)
	w.Bool(run.Based)
	base, count := run.differences()
	viewBefore, before := step(base)
	if !run.Based {
		w.Bits(uint64(uint32(viewBefore)), 32)
		input.Write(w, before, nil)
	}
	if count == 0 {
		return
	}

	changes := layout.Resize(&s.changes, count*(1+len(before)))
	for i := range count {
		view, values := step(base + 1 + int64(i))
		changes[i] = view - viewBefore
		for lane, value := range values {
			changes[(1+lane)*count+i] = value - before[lane]
		}
		viewBefore = view
		before = values
	}
	s.takeOutTrend(w, changes[:count])
	for column := range slices.Chunk(changes, count) {
		writeColumn(w, column)
	}
}

// differences returns the step that the first difference is from, and how many there are.
func (r StepRun) differences() (base int64, count int) {
	if r.Based {
		return r.First - 1, r.Count
	}
	return r.First, r.Count - 1
}

// wholeTick is a change of view by one tick. A client that does not interpolate has no others.
const wholeTick = 256

// takeOutTrend writes the unit and the usual change of view, and leaves what differs from that.
func (s *StepWriter) takeOutTrend(w *bitio.Writer, changes []int64) {
	whole := !slices.ContainsFunc(changes, func(change int64) bool { return change%wholeTick != 0 })
	w.Bool(whole)
	if whole {
		for i := range changes {
			changes[i] /= wholeTick
		}
	}
	s.sorted = append(s.sorted[:0], changes...)
	slices.Sort(s.sorted)
	trend := max(s.sorted[(len(changes)-1)/2], 0)
	w.Uint(uint64(trend))
	for i := range changes {
		changes[i] -= trend
	}
}

// StepReader reads steps, and keeps its memory for the next. The zero value is ready.
type StepReader struct {
	changes []int64
	values  []int64
}

// StepSink holds the steps that have arrived.
type StepSink interface {
	// Next returns a number near those that will arrive.
	Next() int64
	// At is a [StepSource].
	At(number int64) (view int64, values []int64)
	// Add takes a step, and is only lent its values.
	Add(number, view int64, values []int64)
}

// Read gives a sink the steps, if they are whole and it has any step that they are based on. Their views are near the one given.
func (s *StepReader) Read(r *bitio.Reader, input *layout.Record, nearView int64, sink StepSink) {
	run := StepRun{Count: r.Small(MaxSteps)}
	if run.Count == 0 {
		return
	}
	run.First = Widen(r.Bits(16), 16, sink.Next())
	run.Based = r.Bool()
	base, count := run.differences()
	var view int64
	if run.Based {
		var held []int64
		view, held = sink.At(base)
		s.values = append(s.values[:0], held...)
	} else {
		view = Widen(r.Bits(32), 32, nearView)
		s.values = input.Read(r, s.values[:0], nil)
	}
	s.readChanges(r, count, 1+len(input.Lanes))
	if r.Failed() || len(s.values) != len(input.Lanes) {
		return
	}

	if !run.Based {
		sink.Add(base, view, s.values)
	}
	for i := range count {
		view += s.changes[i]
		for lane := range s.values {
			s.values[lane] += s.changes[(1+lane)*count+i]
		}
		sink.Add(base+1+int64(i), view, s.values)
	}
}

func (s *StepReader) readChanges(r *bitio.Reader, count, columns int) {
	if count == 0 {
		return
	}
	unit := int64(1)
	if r.Bool() {
		unit = wholeTick
	}
	trend := int64(r.Uint())
	for column := range slices.Chunk(layout.Resize(&s.changes, count*columns), count) {
		readColumn(r, column)
	}
	for i := range count {
		s.changes[i] = unit * (trend + s.changes[i])
	}
}
