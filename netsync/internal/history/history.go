// Package history keeps an entity's recent versions.
package history

import "slices"

// Most is how many versions a history keeps, however many are still of use.
const Most = 1024

// Version is one state of an entity. It points into its history, and holds until the next Push.
type Version []int64

const header = 3

// Frame returns the frame from which the version holds.
func (v Version) Frame() int64 { return v[0] }

// Shape returns the id of the version's shape.
func (v Version) Shape() int { return int(v[1]) }

// Note returns the number that was given to Push.
func (v Version) Note() int64 { return v[2] }

// Values returns a value for each of the shape's lanes, and perhaps more that mean nothing.
func (v Version) Values() []int64 { return v[header:] }

// Reset makes it one that is in no history, with a number of lanes that are zero. It reuses its memory.
func (v *Version) Reset(frame int64, shape, lanes int) Version {
	*v = slices.Grow((*v)[:0], header+lanes)[:header+lanes]
	clear(*v)
	(*v)[0] = frame
	(*v)[1] = int64(shape)
	return *v
}

// History is a ring of versions in one block of memory. It grows only while its
// oldest version is still of use, so an entity that seldom changes costs two.
type History struct {
	data           []int64
	stride         int32
	room           uint16 // a power of two
	oldest, length uint16
}

// Len returns the number of versions.
func (h *History) Len() int { return int(h.length) }

// Words returns the size of the history's memory.
func (h *History) Words() int { return cap(h.data) }

// Clear drops every version and keeps the memory.
func (h *History) Clear() { h.length = 0 }

// At returns a version, counting from the oldest.
func (h *History) At(i int) Version {
	stride := int(h.stride)
	start := (int(h.oldest) + i) & int(h.room-1) * stride
	return h.data[start : start+stride]
}

// Newest returns the last version pushed, or nil.
func (h *History) Newest() Version {
	if h.length == 0 {
		return nil
	}
	return h.At(h.Len() - 1)
}

// Find returns the index of the version that held in a frame, or -1 if none that old is kept.
func (h *History) Find(frame int64) int {
	i := h.Len() - 1
	if i > 0 {
		// If it changed in every frame, the versions between need not be read.
		if back := uint64(h.At(i).Frame() - frame); back <= uint64(i) && h.At(i-int(back)).Frame() == frame {
			return i - int(back)
		}
	}
	for i >= 0 && h.At(i).Frame() > frame {
		i--
	}
	return i
}

// Push adds a version that is newer than the rest. It may drop those that had
// been replaced by the frame keepFrom. values must not point into the history.
func (h *History) Push(frame int64, shape int, note int64, values []int64, keepFrom int64) {
	if h.length == h.room && h.length >= 2 && (h.length == Most || h.At(1).Frame() <= keepFrom) {
		h.oldest = (h.oldest + 1) & (h.room - 1)
		h.length--
	}
	if stride := max(header+len(values), int(h.stride)); h.length == h.room {
		h.resize(max(2*h.room, 2), stride)
	} else if stride > int(h.stride) {
		h.resize(h.room, stride)
	}
	h.length++
	v := h.Newest()
	v[0] = frame
	v[1] = int64(shape)
	v[2] = note
	copy(v.Values(), values)
}

func (h *History) resize(room uint16, stride int) {
	data := make([]int64, int(room)*stride)
	for i := range h.Len() {
		copy(data[i*stride:], h.At(i))
	}
	h.data = data
	h.stride = int32(stride)
	h.room = room
	h.oldest = 0
}

// Shapes yields the shape of each version, and reports whether yield wants more.
func (h *History) Shapes(yield func(int) bool) bool {
	for i := range h.Len() {
		if !yield(h.At(i).Shape()) {
			return false
		}
	}
	return true
}
