package predict

import (
	"bytes"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// edit is a command's change to the predicted fields of one component. Its words never change.
type edit struct {
	entity        *replica.Entity
	component     int
	before, after []uint64
}

// mirrorCopy is the memory of the mirror's replicated components. Nothing marks a change, so a command's are found by comparing.
type mirrorCopy struct {
	columns []copiedColumn
	bytes   []byte
}

type copiedColumn struct {
	table      ecs.RawTable
	component  int
	start, end int
}

func (m *mirrorCopy) take(raw ecs.Raw, protocol *layout.Protocol) {
	const alignment = 8
	m.columns = m.columns[:0]
	m.bytes = m.bytes[:0]
	for table := range raw.Tables() {
		if len(table.Entities()) == 0 {
			continue
		}
		for _, id := range table.Components() {
			if len(protocol.Sources(id)) == 0 {
				continue
			}
			start := len(m.bytes)
			m.bytes = append(m.bytes, raw.Column(table, id)...)
			m.columns = append(m.columns, copiedColumn{table, id, start, len(m.bytes)})
			m.bytes = append(m.bytes, make([]byte, -len(m.bytes)&(alignment-1))...)
		}
	}
}

// watch runs a command's function, and lists its edits. What it does to other fields of the server's entities is taken back.
func (p *Predictor) watch(c *command, run func()) {
	world := p.replica.World
	raw := world.Raw()
	p.copied.take(raw, p.replica.Protocol)
	world.Batch(func() { // so that no row moves before it is compared
		run()
		c.edits = nil
		for _, column := range p.copied.columns {
			was, now := p.copied.bytes[column.start:column.end], raw.Column(column.table, column.component)
			if bytes.Equal(was, now) {
				continue
			}
			size := raw.Size(column.component)
			for row, handle := range column.table.Entities() {
				if !bytes.Equal(was[row*size:][:size], now[row*size:][:size]) {
					before := make([]uint64, raw.Model().Components[column.component].Words)
					raw.PackRow(column.component, was, row, before)
					p.noteEdits(c, handle, column.component, before)
				}
			}
		}
	})
}

// noteEdits takes the words that one of the world's components had.
func (p *Predictor) noteEdits(c *command, handle ecs.Entity, own int, before []uint64) {
	protocol := p.replica.Protocol
	for _, component := range protocol.Sources(own) {
		p.noteEdit(c, handle, component, protocol.PackEarlier(handle, component, own, before))
	}
}

func (p *Predictor) noteEdit(c *command, handle ecs.Entity, component int, before []uint64) {
	protocol := p.replica.Protocol
	e := p.replica.Entity(handle)
	if e == nil || e.Shape == nil {
		return
	}
	protocol.RoundPredicted(e.Shape, handle)
	written := protocol.Words(component)
	if !protocol.Pack(handle, component, written) {
		return
	}
	after := slices.Clone(before)
	copyPredicted(after, written, e.Shape, component)
	protocol.Unpack(handle, component, after)
	if !slices.Equal(before, after) {
		c.edits = append(c.edits, edit{e, component, before, after})
	}
}

// copyPredicted copies those of a component's words that a shape predicts, and reports whether that changed any.
func copyPredicted(to, from []uint64, shape *layout.Shape, component int) (changed bool) {
	part := shape.Part(component)
	if part == nil {
		return false
	}
	for _, i := range part.Lanes {
		if l := &shape.Lanes[i]; l.Predicted && to[l.Word] != from[l.Word] {
			to[l.Word] = from[l.Word]
			changed = true
		}
	}
	for i := range part.Arrays {
		if a := &part.Arrays[i]; a.Predicted && !slices.Equal(a.InComponent(to), a.InComponent(from)) {
			copy(a.InComponent(to), a.InComponent(from))
			changed = true
		}
	}
	return changed
}
