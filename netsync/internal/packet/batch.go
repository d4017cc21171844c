package packet

// Batch is a list of byte strings in one buffer. The zero value is empty.
type Batch struct {
	data []byte
	ends []int
	list [][]byte
}

// Len returns how many strings there are.
func (b *Batch) Len() int { return len(b.ends) }

// Bytes returns their size in all.
func (b *Batch) Bytes() int { return len(b.data) }

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() {
	b.data = b.data[:0]
	b.ends = b.ends[:0]
}

// Add copies the pieces of one string.
func (b *Batch) Add(pieces ...[]byte) {
	for _, piece := range pieces {
		b.data = append(b.data, piece...)
	}
	b.ends = append(b.ends, len(b.data))
}

// At returns one string.
func (b *Batch) At(i int) []byte {
	start := 0
	if i > 0 {
		start = b.ends[i-1]
	}
	return b.data[start:b.ends[i]:b.ends[i]]
}

// All returns each string. The list holds until the next call.
func (b *Batch) All() [][]byte {
	b.list = b.list[:0]
	for i := range b.ends {
		b.list = append(b.list, b.At(i))
	}
	return b.list
}
