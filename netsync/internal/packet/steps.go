package packet

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// WriteSteps writes a number of steps that end before one. step gives each one's view time and input.
func WriteSteps(w *bitio.Writer, input *layout.Record, end int64, count int, step func(number int64) (view int64, values []int64)) {
	w.Small(count)
	first := end - int64(count)
	var viewBefore int64
	var before []int64
	for number := first; number < end; number++ {
		view, values := step(number)
		if number == first {
			w.Bits(uint64(uint16(number)), 16)
			w.Bits(uint64(uint32(view)), 32)
		} else {
			w.Int(view - viewBefore)
		}
		input.Write(w, values, before)
		viewBefore = view
		before = values
	}
}

// StepReader reads steps, and keeps its memory for the next. The zero value is ready.
type StepReader struct{ values []int64 }

// Read gives take each step that is whole, and only lends it the values. The first is near the number and view given.
func (s *StepReader) Read(r *bitio.Reader, input *layout.Record, nearNumber, nearView int64, take func(number, view int64, values []int64)) {
	count := r.Small(MaxSteps)
	if count == 0 {
		return
	}
	number := Widen(r.Bits(16), 16, nearNumber)
	view := Widen(r.Bits(32), 32, nearView)
	s.values = s.values[:0]
	var values []int64
	for i := range count {
		if i > 0 {
			number++
			view += r.Int()
		}
		s.values = input.Read(r, s.values, values)
		values = s.values[len(s.values)-len(input.Lanes):]
		if !r.Failed() {
			take(number, view, values)
		}
	}
}
