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

// Learner watches what is sent, and makes better books. It is for one goroutine at a time.
type Learner struct {
	book     *Book
	private  bool    // its books go to one client only, so they may name values
	draft    []*Code // nil while the book is the best known
	contexts []*samples
	due      []int
	held     int // samples
	floor    int // what the last thinning had to leave
}

type samples struct {
	recent       []sample
	seen, fitAt  int
	seenBefore   int // at the last thinning
	mask, float  bool
	alternatives bool // whether its predictors differ
}

type sample struct {
	value    int64
	guesses  [twin]int64
	twins    uint64 // a bit for each lane before it, from the nearest, that has the same value
	fraction bool
}

// NewSharedLearner returns a learner whose books may go to any client. They
// hold statistics of sizes and masks, and name no value that it has seen.
func NewSharedLearner(book *Book) *Learner {
	return &Learner{book: book, contexts: make([]*samples, len(book.codes))}
}

// NewPrivateLearner returns a learner whose books name frequent values. They
// may go only to the one client that was sent all that it sees.
func NewPrivateLearner(book *Book) *Learner {
	l := NewSharedLearner(book)
	l.private = true
	return l
}

// Book returns the last book that was frozen.
func (l *Learner) Book() *Book { return l.book }

func (l *Learner) add(context int, s sample) *samples {
	c := l.contexts[context]
	if c == nil {
		c = &samples{fitAt: firstFit}
		l.contexts[context] = c
	}
	if len(c.recent) < window {
		c.recent = append(c.recent, s)
		l.held++
	} else {
		c.recent[c.seen%window] = s
	}
	if c.seen++; c.seen == c.fitAt {
		l.due = append(l.due, context)
	}
	return c
}

// SeeEntity notes what [Book.WriteEntity] wrote.
func (l *Learner) SeeEntity(d *Delta, values []int64) {
	for g, ok := d.groupAt(0); ok && g.learned; g, ok = d.groupAt(g.end) {
		mask := d.changes(g, values)
		l.add(d.context(d.Shape.MaskContextOf(g.first)), sample{value: int64(mask)}).mask = true
		for ; mask != 0; mask &= mask - 1 {
			i := g.first + bits.TrailingZeros64(mask)
			s := sample{twins: d.twins(i, values)}
			for p := range twin {
				n := d.number(p, i, values)
				s.value, s.fraction, s.guesses[p] = n.value, n.fraction, n.guess
			}
			lane := &d.Shape.Lanes[i]
			c := l.add(d.context(lane.Context), s)
			c.float, c.alternatives = lane.Form == layout.Float, c.alternatives || lane.Time || lane.Rate >= 0
		}
	}
}

func (d *Delta) twins(i int, values []int64) (twins uint64) {
	lanes := d.Shape.Lanes
	for back := range min(i, maxTwins) {
		if j := i - 1 - back; values[j] == values[i] && lanes[j].Form == lanes[i].Form && lanes[i].Form != layout.Ref {
			twins |= 1 << back
		}
	}
	return twins
}

// SeeNumber notes what [Book.WriteNumber] wrote.
func (l *Learner) SeeNumber(context int, value int64) { l.add(context, sample{value: value}) }

// Learn fits codes to some of the contexts that are due. It keeps a new code
// only if it should save more than it costs to send. It then keeps about
// mostHeld samples, which is at most [MostHeld].
func (l *Learner) Learn(mostHeld int) {
	done := 0
	for work := 0; done < len(l.due) && work < fitBudget; done++ {
		context := l.due[done]
		c := l.contexts[context]
		c.fitAt = c.seen + min(c.seen, refitEvery)
		work += len(c.recent)

		current := l.book.codes[context]
		if l.draft != nil {
			current = l.draft[context]
		}
		// It will serve at least until the next fit, and often much longer.
		weight := 2 * float64(c.fitAt-c.seen) / float64(len(c.recent))
		// Heads and gaps are the protocol's own numbers, and tell nothing of an entity.
		literals := l.private || context == layout.HeadContext || context == layout.GapContext
		if code := c.fit(weight, literals); weight*float64(c.size(current)-c.size(code)) > 2*float64(code.tableSize()) {
			if l.draft == nil {
				l.draft = slices.Clone(l.book.codes)
			}
			l.draft[context] = code
			if !c.mask {
				code.tabulate(c.float)
			}
		}
	}
	l.due = slices.Delete(l.due, 0, done)
	if l.held > max(mostHeld, l.floor+mostHeld/4) {
		l.thin(mostHeld)
	}
}

// thin drops the samples that took longest to gather, until a quarter of the room is free.
// Their contexts keep their codes, and are fitted again once they have as many as they had.
func (l *Learner) thin(mostHeld int) {
	staleness := func(c *samples) float64 { return float64(len(c.recent)) / float64(1+c.seen-c.seenBefore) }
	used := slices.DeleteFunc(slices.Clone(l.contexts), func(c *samples) bool { return c == nil })
	slices.SortStableFunc(used, func(a, b *samples) int { return cmp.Compare(staleness(b), staleness(a)) })
	for _, c := range used {
		if due := c.seen >= c.fitAt; l.held > mostHeld*3/4 && len(c.recent) > 2*firstFit && !due {
			l.held -= len(c.recent)
			c.recent, c.fitAt = nil, max(c.fitAt, c.seen+len(c.recent))
		}
		c.seenBefore = c.seen
	}
	l.floor = l.held
}

// Freeze makes a new book of the codes learned since the last, if there are any.
func (l *Learner) Freeze() {
	if l.draft != nil {
		l.book, l.draft = &Book{l.draft}, nil
	}
}
