package conns

import "iter"

// KeptInputBytes is the size below which a client's unsent batch is added to, and not replaced.
// A client whose frames come close together must not lose the first one's datagram, or the server would ask for more copies.
const KeptInputBytes = 256

// Batch is the datagrams that wait to be sent.
type Batch struct {
	data []byte
	ends []int
}

// Replace copies datagrams into it. What it holds stays only if that is under kept bytes.
func (b *Batch) Replace(datagrams [][]byte, kept int) {
	if len(b.data) >= kept {
		b.Reset()
	}
	for _, datagram := range datagrams {
		b.data = append(b.data, datagram...)
		b.ends = append(b.ends, len(b.data))
	}
}

// Reset empties it.
func (b *Batch) Reset() {
	b.data = b.data[:0]
	b.ends = b.ends[:0]
}

// All gives each datagram.
func (b *Batch) All() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		start := 0
		for _, end := range b.ends {
			if !yield(b.data[start:end]) {
				return
			}
			start = end
		}
	}
}
