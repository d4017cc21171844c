package replica

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// assembly is a large record whose pieces are arriving.
type assembly struct {
	frame   int64
	bytes   []byte
	held    []bool // by piece
	missing int
}

func (a *assembly) words() int { return len(a.bytes)/8 + entityWords }

// readPieces keeps some, and stores their record once it is whole.
func (r *Replica) readPieces(in *bitio.Reader) {
	pieces := packet.ReadPieces(in, r.inbox.newest.Frame)
	start, end := pieces.Span()
	if in.Failed() || 8*(end-start) > in.Left() {
		in.Fail()
		return
	}
	a := r.entities.assemblyOf(&pieces, r.inbox.newest.Frame-pieces.Age)
	switch {
	case a == nil:
		in.Skip(8 * (end - start))
		return
	case len(a.bytes) != pieces.Bytes:
		in.Fail()
		return
	}
	for i := start; i < end; i++ {
		a.bytes[i] = byte(in.Bits(8))
	}
	for piece := pieces.First; piece < pieces.First+pieces.Count; piece++ {
		if !a.held[piece] {
			a.held[piece] = true
			a.missing--
		}
	}
	if a.missing > 0 {
		return
	}
	r.entities.dropAssembly(pieces.Slot)
	record := bitio.NewReader(a.bytes)
	if head := packet.ReadRecordHead(&record); !record.Failed() {
		r.readVersion(&record, r.emptyTables, pieces.Slot, head, a.frame)
	}
	if record.Failed() || record.Left() > 0 {
		in.Fail()
	}
}

// assemblyOf returns the one for some pieces of the version of a frame, or nil if that version has been stored.
func (all *entities) assemblyOf(pieces *packet.Pieces, frame int64) *assembly {
	s := all.slot(pieces.Slot)
	if e := s.present(); s.removed >= frame || e != nil && !e.provisional && e.history.Newest().Frame() >= frame {
		return nil
	}
	if a := all.assemblies[pieces.Slot]; a != nil && a.frame == frame {
		return a
	}
	all.dropAssembly(pieces.Slot)
	a := &assembly{frame: frame, bytes: make([]byte, pieces.Bytes), missing: packet.CountPieces(pieces.Bytes)}
	a.held = make([]bool, a.missing)
	if all.assemblies == nil {
		all.assemblies = map[int]*assembly{}
	}
	all.assemblies[pieces.Slot] = a
	all.heldWords += a.words()
	return a
}

// dropAssembly forgets a slot's, if it has one.
func (all *entities) dropAssembly(slot int) {
	if a := all.assemblies[slot]; a != nil {
		all.heldWords -= a.words()
		delete(all.assemblies, slot)
	}
}
