package session

import "github.com/chitin-ecs/chitin/netsync/internal/packet"

const (
	// [UplinkMeter.Copies] gives the least for a clean link, and the most when every step should have a datagram.
	LeastCopies, MostCopies = packet.LeastCopies, packet.MostCopies
	// MostStepsAtOnce is how many a datagram holds.
	MostStepsAtOnce = packet.MaxSteps
)

// UplinkMeter measures the loss of a client's datagrams, by their numbers. The zero value is ready.
type UplinkMeter struct {
	end     int64 // one more than the highest number
	missing uint8 // a bit for each of the last few, with the newest lowest
	judged  int
	// loss follows a change soon. lasting is slow, so that it tells a rare loss from a single one.
	loss, lasting float64
}

// Note counts a datagram, by the low bits of its number. One that is overtaken by three others counts as lost.
func (m *UplinkMeter) Note(low uint64) {
	const (
		overtaking = 3
		// The mean is over at most this many. At first it is as if the least number had arrived.
		leastMemory, mostMemory = 64, 256
		longMemory, mostLasting = 1024, 0.005
	)
	number := packet.Widen(low, packet.SequenceBits, m.end+overtaking)
	for ; m.end <= number; m.end++ {
		m.missing = m.missing<<1 | 1
		m.judged = min(m.judged+1, mostMemory)
		lost := float64(m.missing >> overtaking & 1)
		m.loss += (lost - m.loss) / float64(max(m.judged, leastMemory))
		m.lasting = min(m.lasting+float64((lost-m.lasting)/longMemory), mostLasting)
	}
	m.missing &^= 1 << (m.end - 1 - number)
}

// Copies returns how many datagrams should carry a tick's input in time, so that about one tick in fifty thousand gets none.
func (m *UplinkMeter) Copies() int {
	switch {
	case m.loss > 0.08:
		return packet.MostCopies
	case m.loss > 0.02:
		return packet.LeastCopies + 2
	case m.loss > 0.003 || m.lasting > 0.0012:
		return packet.LeastCopies + 1
	}
	return packet.LeastCopies
}
