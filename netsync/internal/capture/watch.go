package capture

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// VersionsID names a watched entity's [Versions]. 0 is none.
type VersionsID = int32

// Blocks of versions have this many different sizes for each doubling of their ids, so few are needed and little is spare.
const (
	blockSizeBits  = 2
	leastBlockBits = 6
)

// versionPool holds all the versions. They never move, so one goroutine may read some while another adds more.
type versionPool struct {
	blocks   [32 << blockSizeBits][]Versions
	logs     [32 << blockSizeBits][]*arrayLog // likewise, if it has any
	hasLogs  bool
	keepFrom int64 // no baseline is from before it

	mutex     sync.Mutex
	last      VersionsID // the highest so far
	free      []VersionsID
	unwatched []VersionsID // in this frame
}

// Scratch is the memory that one goroutine needs to quantise entities.
type Scratch struct {
	words   []uint64
	values  []int64
	changes []layout.WordChange
}

// Versions returns those that [Store.Watch] named.
func (s *Store) Versions(id VersionsID) *Versions { return s.versions.at(id) }

func (p *versionPool) at(id VersionsID) *Versions {
	block, offset, _ := blockOf(id)
	return &p.blocks[block][offset]
}

func (p *versionPool) log(id VersionsID) **arrayLog {
	block, offset, _ := blockOf(id)
	return &p.logs[block][offset]
}

// release is for a caller that holds the mutex, or runs alone.
func (p *versionPool) release(id VersionsID) {
	p.at(id).Shape = nil
	if p.hasLogs {
		*p.log(id) = nil
	}
	p.free = append(p.free, id)
}

func blockOf(id VersionsID) (block, offset, size uint32) {
	n := uint32(id) + 1<<(leastBlockBits+blockSizeBits)
	shift := uint32(bits.Len32(n)-blockSizeBits-1) % 32
	size = 1 << shift
	return shift<<blockSizeBits | n>>shift%(1<<blockSizeBits), n & (size - 1), size
}

// PrefetchVersions sends for the first cache line of some versions.
func (s *Store) PrefetchVersions(id VersionsID) { prefetch.Start(s.versions.at(id), 1) }

// Watch has a live entity's versions kept from this frame on, until [Store.Unwatch]. They outlast
// the entity. Between a capture and the end of its frame, several goroutines may call both.
func (s *Store) Watch(index int, scratch *Scratch) VersionsID {
	state := &s.States[index]
	id := atomic.LoadInt32(&state.versions)
	if id == 0 {
		r := &s.records[index]
		atomic.OrUint64(&s.copies.pages[r.page].watched[r.row/blockRows], 1<<(r.row%blockRows))
		id = s.versions.take()
		v := s.Versions(id)
		v.index = int32(index)
		v.Predicted = r.predicted()
		shape, values := s.quantise(index, scratch)
		v.restart(s.Frame, shape, values)
		if len(shape.Arrays) > 0 {
			s.placeArrays(id, index)
		}
		if !atomic.CompareAndSwapInt32(&state.versions, 0, id) {
			s.versions.giveBack(id)
			id = atomic.LoadInt32(&state.versions)
		}
	}
	atomic.AddInt32(&s.Versions(id).watchers, 1)
	return id
}

// Unwatch undoes one [Store.Watch]. The versions last until the frame ends.
func (s *Store) Unwatch(id VersionsID) {
	if atomic.AddInt32(&s.Versions(id).watchers, -1) == 0 {
		s.versions.noteUnwatched(id)
	}
}

// Watched returns how many entities have versions.
func (s *Store) Watched() int { return int(s.versions.last) - len(s.versions.free) }

func (p *versionPool) take() VersionsID {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if last := len(p.free) - 1; last >= 0 {
		id := p.free[last]
		p.free = p.free[:last]
		return id
	}
	p.last++
	if block, _, size := blockOf(p.last); p.blocks[block] == nil {
		p.blocks[block] = memory.Make[Versions](int(size))
		if p.hasLogs {
			p.logs[block] = make([]*arrayLog, size)
		}
	}
	return p.last
}

// giveBack frees at once what lost a race in Watch. Goroutines that serve neighbours run one for most entities.
func (p *versionPool) giveBack(id VersionsID) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.release(id)
}

func (p *versionPool) noteUnwatched(id VersionsID) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.unwatched = append(p.unwatched, id)
}

// freeUnwatched leaves alone what has been watched again since. Only small entities leave their memory for the next.
func (s *Store) freeUnwatched() {
	const small = 256
	p := &s.versions
	for _, id := range p.unwatched {
		v := p.at(id)
		if v.watchers > 0 || v.Shape == nil {
			continue
		}
		if state := &s.States[v.index]; state.versions == id {
			state.versions = 0
		}
		if cap(v.Values) > small || cap(v.undo) > 4*small {
			v.Values = nil
			v.undo = nil
		}
		p.release(id)
	}
	p.unwatched = memory.Trimmed(p.unwatched)
}

func (p *versionPool) shapes(yield func(int) bool) {
	for id := VersionsID(1); id <= p.last; id++ {
		if v := p.at(id); v.Shape != nil && !v.shapes(yield) {
			return
		}
	}
}

func (r *record) predicted() bool { return int64(r.role) != packet.WatchedRole || r.key != 0 }

// quantise lends a captured entity's values, as of the last frame.
func (s *Store) quantise(index int, scratch *Scratch) (*layout.Shape, []int64) {
	r := &s.records[index]
	shape := s.Protocol.Shape(int(r.shape))
	values := layout.Resize(&scratch.values, len(shape.Lanes))
	for i := range shape.Arrays {
		values[shape.Arrays[i].Lane] = 0
	}
	values[layout.TeleportLane] = int64(r.teleports)
	values[shape.RoleLane] = int64(r.role)
	values[shape.KeyLane] = r.key
	p := s.copies.pages[r.page]
	for i := range shape.Parts {
		if part := &shape.Parts[i]; len(part.Lanes) > 0 {
			s.quantisePart(shape, part, s.pack(scratch, part.Component, p.column(part.Component).bytes, int(r.row)), values)
		}
	}
	return shape, values
}

func (s *Store) pack(scratch *Scratch, component int, column []byte, row int) []uint64 {
	words := layout.Resize(&scratch.words, s.Protocol.Components[component].Words)
	s.world.Raw().PackRow(component, column, row, words)
	return words
}

func (s *Store) quantisePart(shape *layout.Shape, part *layout.Part, words []uint64, values []int64) {
	for _, i := range part.Lanes {
		l := &shape.Lanes[i]
		values[i] = s.Protocol.Quantise(l, words[l.Word])
	}
}
