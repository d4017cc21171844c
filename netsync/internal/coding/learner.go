package coding

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

const (
	// window is how many of a context's latest values are kept to learn from.
	window = 4096
	// firstFit is how many a context needs for its first code. It is fitted again
	// each time that its count doubles, and then after every refitEvery.
	firstFit   = 16
	refitEvery = 8 * window
	// fitBudget bounds the samples that one call to Learn goes through, and so its time.
	fitBudget = 2 * window
	// MostHeld bounds the samples of all contexts together. A game has thousands
	// of contexts, and the quiet ones would go on filling their windows for days.
	MostHeld = 48 * window
)

// Learner watches what is sent, and makes better tables. It is for one goroutine at a time.
type Learner struct {
	tables   *Tables
	private  bool    // its tables go to one client only, so they may name values
	draft    []*Code // nil while the tables are the best known
	contexts []*samples
	due      []int
	held     int // samples
	floor    int // what the last thinning had to leave
}

type samples struct {
	recent       []sample
	numbers      []int32 // in place of recent, for a context that belongs to no lane
	seen, fitAt  int
	seenBefore   int // at the last thinning
	mask, float  bool
	alternatives bool // whether its predictors differ
}

type sample struct {
	value    int64
	guesses  [sibling]int64
	siblings uint64 // a bit for each lane before it, from the nearest, that has the same value
	from     uint32
	fraction bool
}

// NewSharedLearner returns a learner whose tables may go to any client. They
// hold statistics of sizes and masks, and name no value that it has seen.
func NewSharedLearner(tables *Tables) *Learner {
	return &Learner{tables: tables, contexts: make([]*samples, len(tables.codes))}
}

// NewPrivateLearner returns a learner whose tables name frequent values. They
// may go only to the one client that was sent all that it sees.
func NewPrivateLearner(tables *Tables) *Learner {
	l := NewSharedLearner(tables)
	l.private = true
	return l
}

// Tables returns the last tables that were frozen.
func (l *Learner) Tables() *Tables { return l.tables }

// skip counts a context's next value, and reports true, if it would leave the window before the next fit.
func (l *Learner) skip(context int) bool {
	c := l.contexts[context]
	if c == nil || c.fitAt-c.seen <= window {
		return false
	}
	c.seen++
	return true
}

func (c *samples) count() int { return len(c.recent) + len(c.numbers) }

// expanded returns them with all in recent.
func (c *samples) expanded() *samples {
	if c.numbers == nil {
		return c
	}
	all := &samples{recent: make([]sample, len(c.numbers)), seen: c.seen, fitAt: c.fitAt}
	for i, number := range c.numbers {
		all.recent[i].value = int64(number)
	}
	return all
}

// drop forgets the samples, and returns how many there were.
func (c *samples) drop() int {
	count := c.count()
	c.recent = nil
	c.numbers = nil
	return count
}

// next counts a context's next value, and returns its place in the window, or -1 if it goes last.
func (l *Learner) next(context int) (c *samples, at int) {
	c = l.contexts[context]
	if c == nil {
		c = &samples{fitAt: firstFit}
		l.contexts[context] = c
	}
	at = c.seen % window
	if c.count() < window {
		at = -1
		l.held++
	}
	c.seen++
	if c.seen == c.fitAt {
		l.due = append(l.due, context)
	}
	return c, at
}

func (l *Learner) add(context int, s sample) *samples {
	c, at := l.next(context)
	if at < 0 {
		c.recent = append(c.recent, s)
	} else {
		c.recent[at] = s
	}
	return c
}

// SeeEntity notes what [Tables.WriteEntity] wrote.
func (l *Learner) SeeEntity(d *Delta, values []int64) {
	for g, ok := d.groupAt(0); ok && g.learned; g, ok = d.groupAt(g.end) {
		mask := d.changes(g, values)
		if mask == 0 && len(d.Shape.Arrays) > 0 { // the fixed code has one bit for it
			continue
		}
		if context := d.context(d.Shape.MaskContextOf(g.first)); !l.skip(context) {
			l.add(context, sample{value: int64(mask), guesses: [sibling]int64{int64(d.expected(g))}}).mask = true
		}
		for ; mask != 0; mask &= mask - 1 {
			i := g.first + bits.TrailingZeros64(mask)
			lane := &d.Shape.Lanes[i]
			if l.skip(d.context(lane.Context)) {
				continue
			}
			s := sample{siblings: d.siblings(i, values), from: d.from(i)}
			for p := range sibling {
				n := d.number(p, i, values)
				s.value = n.value
				s.fraction = n.fraction
				s.guesses[p] = n.guess
			}
			c := l.add(d.context(lane.Context), s)
			c.float = lane.Form == layout.Float
			c.alternatives = c.alternatives || lane.Time || lane.Rate >= 0
		}
	}
}

func (d *Delta) siblings(i int, values []int64) (siblings uint64) {
	lanes := d.Shape.Lanes
	for back := range min(i, maxSiblings) {
		if j := i - 1 - back; values[j] == values[i] && lanes[j].Form == lanes[i].Form && lanes[i].Form != layout.Ref {
			siblings |= 1 << back
		}
	}
	return siblings
}

// SeeNumber notes what [Tables.WriteNumber] wrote, which must fit 32 bits.
func (l *Learner) SeeNumber(context int, value int64) {
	if l.skip(context) {
		return
	}
	if c, at := l.next(context); at < 0 {
		c.numbers = append(c.numbers, int32(value))
	} else {
		c.numbers[at] = int32(value)
	}
}

// Learn fits codes to some of the contexts that are due. It keeps a new code
// only if it should save more than it costs to send. It then keeps about
// mostHeld samples, which is at most [MostHeld].
func (l *Learner) Learn(mostHeld int) {
	done := 0
	for work := 0; done < len(l.due) && work < fitBudget; done++ {
		context := l.due[done]
		c := l.contexts[context]
		c.fitAt = c.seen + min(c.seen, refitEvery)
		work += c.count()
		l.refit(context, c.expanded())
		if c.fitAt-c.seen >= window { // none of these would last until the next fit
			l.held -= c.drop()
		}
	}
	l.due = slices.Delete(l.due, 0, done)
	if l.holdsTooMany(mostHeld) {
		l.thin(mostHeld)
	}
}

// HasWork reports whether [Learner.Learn] would do anything.
func (l *Learner) HasWork(mostHeld int) bool { return len(l.due) > 0 || l.holdsTooMany(mostHeld) }

func (l *Learner) holdsTooMany(mostHeld int) bool { return l.held > max(mostHeld, l.floor+mostHeld/4) }

func (l *Learner) refit(context int, c *samples) {
	current := l.tables.codes[context]
	if l.draft != nil {
		current = l.draft[context]
	}
	// It will serve at least until the next fit, and often much longer.
	weight := 2 * float64(c.fitAt-c.seen) / float64(len(c.recent))
	// Heads and gaps are the protocol's own numbers, and tell nothing of an entity.
	literals := l.private || context == layout.HeadContext || context == layout.GapContext
	code := c.fit(weight, literals)
	if weight*float64(c.size(current)-c.size(code)) <= 2*float64(code.tableSize()) {
		return
	}
	if l.draft == nil {
		l.draft = slices.Clone(l.tables.codes)
	}
	l.draft[context] = code
	if c.mask {
		return
	}
	code.tabulate(c.float)
	// There are many private learners, so only their busy contexts get the memory.
	if !c.float && (!l.private || len(c.recent) == window) {
		code.tabulateDirect()
	}
}

// thin drops the samples that took longest to gather, until a quarter of the room is free.
// Their contexts keep their codes, and are fitted again once they have as many as they had.
func (l *Learner) thin(mostHeld int) {
	staleness := func(c *samples) float64 { return float64(c.count()) / float64(1+c.seen-c.seenBefore) }
	used := slices.DeleteFunc(slices.Clone(l.contexts), func(c *samples) bool { return c == nil })
	slices.SortStableFunc(used, func(a, b *samples) int { return cmp.Compare(staleness(b), staleness(a)) })
	for _, c := range used {
		if due := c.seen >= c.fitAt; l.held > mostHeld*3/4 && c.count() > 2*firstFit && !due {
			c.fitAt = max(c.fitAt, c.seen+c.count())
			l.held -= c.drop()
		}
		c.seenBefore = c.seen
	}
	l.floor = l.held
}

// Freeze makes new tables of the codes learned since the last, if there are any.
func (l *Learner) Freeze() {
	if l.draft != nil {
		l.tables = &Tables{l.draft}
		l.draft = nil
	}
}
