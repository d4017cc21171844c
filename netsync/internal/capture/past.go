package capture

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

const (
	leastDepth         = 32
	defaultMaxRewind   = time.Second
	leastDefaultRewind = 3 // ticks, which is how old a view is at a low rate
)

// past is what it takes to rewind any entity, beside the columns' undo logs. It does not
// depend on who sees what, so a journal's replay, in which nobody does, rewinds the same.
type past struct {
	rewind float64 // ticks, at normal speed
	ticks  int     // that are to be kept
	oldest int64   // the first tick that is
	// replacedAt is the first tick that has this frame's changes. That is the next one, in a pause.
	replacedAt int64
	keeps      bool // what this frame replaces

	// placements are numbered from dropped + 1. The first expired of them are of no more use.
	placements []pastPlacement
	dropped    int64
	expired    int

	row      []byte
	restored bitset.Set
	words    []uint64
	versions [3]history.Version
}

// placement is where an entity's components are, and what they do not hold.
type placement struct {
	page, row int32 // page 0 is for an entity that is yet to be captured
	shape     int32
	teleports int32 // as in the lane
}

// pastPlacement is an entity's before a tick.
type pastPlacement struct {
	placement
	index   int32
	tick    int64
	earlier int64 // the number of the entity's entry before this one
}

// sizePast sets the depth, so that it covers how far a client may rewind.
func (s *Store) sizePast() {
	rate := float64(s.Timeline.Rate)
	s.past.oldest = s.Tick
	s.past.rewind = s.config.MaxRewind.Seconds() * rate
	if s.past.rewind == 0 {
		s.past.rewind = max(defaultMaxRewind.Seconds()*rate, leastDefaultRewind)
	}
	needed := math.Ceil(s.past.rewind+s.Timeline.StepTicks()) + 1
	s.Depth = leastDepth
	for float64(s.Depth) < needed && s.Depth < history.Most {
		s.Depth *= 2
	}
	if needed > history.Most {
		s.config.Warn("MaxRewind is longer than the ticks that the server keeps", fmt.Sprint("the limit is ", history.Most))
	}
}

// reach returns how many ticks old a view may be. A client's delay is real time, so a faster world allows more.
func (s *Store) reach(speed float64) float64 {
	return min(s.past.rewind*max(speed, 1), float64(s.Depth-1-s.stepTicks()))
}

// stepTicks is how much further back than its view a rewind may look.
func (s *Store) stepTicks() int { return int(math.Ceil(s.Timeline.StepTicks())) }

// KeepPast has the next frames keep what clients may rewind at a speed. Until then, or with no clients, they keep nothing.
func (s *Store) KeepPast(clients int, speed float64) {
	s.past.ticks = 0
	if clients > 0 && s.config.HasSteps {
		s.past.ticks = int(math.Ceil(s.reach(speed))) + s.stepTicks()
	}
}

func (p *past) startTick(tick int64) {
	p.replacedAt = tick
	p.keeps = p.ticks > 0
	p.oldest = max(p.oldest, tick-int64(p.ticks))
}

// startPause is for a frame after a tick's own. A replay has no such frames, so they give up nothing, whoever is there.
func (p *past) startPause(tick int64, mayRewind bool) {
	p.replacedAt = tick + 1
	p.keeps = mayRewind
}

func (s *Store) expirePast() {
	p := &s.past
	for p.expired < len(p.placements) && p.placements[p.expired].tick <= p.oldest {
		p.expired++
	}
	if p.expired > len(p.placements)/2 {
		kept := p.placements[p.expired:]
		p.placements = append(memory.Trimmed(p.placements[:len(kept)]), kept...)
		p.dropped += int64(p.expired)
		p.expired = 0
	}
	s.copies.free(p.oldest)
}

// entry returns the placement with a number, or nil if it has expired.
func (p *past) entry(number int64) *pastPlacement {
	if i := number - 1 - p.dropped; i >= int64(p.expired) {
		return &p.placements[i]
	}
	return nil
}

func (s *Store) keepPlacements(replaced []pastPlacement) {
	p := &s.past
	for _, entry := range replaced {
		r := &s.records[entry.index]
		if last := p.entry(r.earlier); last != nil && last.tick == p.replacedAt {
			continue
		}
		entry.tick = p.replacedAt
		entry.earlier = r.earlier
		p.placements = append(p.placements, entry)
		r.earlier = p.dropped + int64(len(p.placements))
	}
}

func (s *Store) placementAt(index int, tick int64) placement {
	r := &s.records[index]
	then := r.placement
	for entry := s.past.entry(r.earlier); entry != nil && entry.tick > tick; entry = s.past.entry(entry.earlier) {
		then = entry.placement
	}
	return then
}

// versionAt fills a version of an entity at a tick, in which only one component's lanes have
// their values, and leaves its words in the store's scratch. It is nil if the entity had yet to be captured.
func (s *Store) versionAt(into *history.Version, index, component int, tick int64) history.Version {
	tick = max(tick, s.past.oldest)
	then := s.placementAt(index, tick)
	if then.page == 0 {
		return nil
	}
	shape := s.Protocol.Shape(int(then.shape))
	version := into.Reset(0, shape.ID, len(shape.Lanes))
	version.Values()[layout.TeleportLane] = int64(then.teleports)
	if part := shape.Part(component); part != nil {
		c := s.copies.pages[then.page].column(component)
		row := slices.Grow(s.past.row[:0], max(c.size, chunkBytes))[:c.size] // no less, so that it is aligned
		s.past.row = row
		c.rowAt(row, int(then.row), tick, &s.past.restored)
		s.quantisePart(shape, part, s.pack(&s.scratch, component, row, 0), version.Values())
	}
	return version
}
