package predict

import "slices"

// inputRing holds the steps that have reached a server, by their numbers. It is one block of memory, since
// a server visits each client's only once in a tick. It grows only for a client that needs more.
type inputRing struct {
	rows        []int64
	size, width int // rows, and words in each
}

// inputRow is a step's number, its view time and its input. No step has the number 0.
type inputRow []int64

const inputRowHead = 2

func (r inputRow) view() int64     { return r[1] }
func (r inputRow) values() []int64 { return r[inputRowHead:] }

func (r *inputRing) at(number int64) inputRow {
	start := int(number&int64(r.size-1)) * r.width
	return r.rows[start : start+r.width]
}

// find returns a step, or nil if it has not arrived or a later one has its place.
func (r *inputRing) find(number int64) inputRow {
	if r.size == 0 || number == 0 {
		return nil
	}
	if row := r.at(number); row[0] == number {
		return row
	}
	return nil
}

// put copies a step, and keeps those from first on.
func (r *inputRing) put(first, number, view int64, values []int64) inputRow {
	if int64(r.size) <= number-first {
		r.grow(number-first, inputRowHead+len(values))
	}
	row := r.at(number)
	row[0] = number
	row[1] = view
	copy(row.values(), values)
	return row
}

func (r *inputRing) grow(beyond int64, width int) {
	old := r.rows
	r.size = ringSize(r.size, beyond)
	r.width = width
	r.rows = make([]int64, r.size*width)
	for row := range slices.Chunk(old, width) {
		if row[0] != 0 {
			copy(r.at(row[0]), row)
		}
	}
}
