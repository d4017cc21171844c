package layout

import (
	"iter"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// A packed array, or what follows the length of bytes, has one lane in a shape, which gives it its level and its name and
// holds nothing. An entity's values are only its lanes'. Its words are those of its lanes, and then those of its arrays.

// Array describes a packed array.
type Array struct {
	Words            int
	length, itemSize int
	columns          []column
	rounded          bool // some column is not sent as it is
}

// column is one number of every item.
type column struct {
	model.Number
	lane Lane
}

func (c *column) isRounded() bool { return c.lane.Step != 0 || c.lane.Form == Kind }

// ShapeArray is an array of a shape.
type ShapeArray struct {
	*Array
	Lane      int
	Level     Level
	Predicted bool
	Component int
	// Word is where it starts among its component's words, at among the shape's arrays, and first among all the shape's words.
	Word, at, first int
}

// InComponent returns its part of a component's words.
func (a *ShapeArray) InComponent(words []uint64) []uint64 { return words[a.Word:][:a.Words] }

// InArrays returns its part of the words of a shape's arrays.
func (a *ShapeArray) InArrays(words []uint64) []uint64 { return words[a.at:][:a.Words] }

// InEntity returns its part of an entity's words.
func (a *ShapeArray) InEntity(words []uint64) []uint64 { return words[a.first:][:a.Words] }

// Width returns how many words an entity of the shape has.
func (s *Shape) Width() int { return len(s.Lanes) + s.ArrayWords }

// addArray adds the array of a lane, once the lanes are in order.
func (s *Shape) addArray(part *Part, lane int) {
	l := &s.Lanes[lane]
	a := ShapeArray{l.array, lane, l.Level, l.Predicted, l.Component, l.Word, s.ArrayWords, s.Width()}
	s.Arrays = append(s.Arrays, a)
	s.ArrayWords += a.Words
	part.Arrays = append(part.Arrays, a)
	part.Predicted = part.Predicted || a.Predicted
	part.roundsArrays = part.roundsArrays || a.Predicted && a.rounded
}

// FindArray returns the shape's like of another's array, or nil.
func (s *Shape) FindArray(other *ShapeArray) *ShapeArray {
	lane, ok := s.laneAt[place{other.Component, other.Word}]
	if !ok {
		return nil
	}
	return &s.Arrays[slices.IndexFunc(s.Arrays, func(a ShapeArray) bool { return a.Lane == lane })]
}

// ArrayDefaults returns the words that a new entity's array is coded against.
func (p *Protocol) ArrayDefaults(s *Shape, a *ShapeArray) []uint64 {
	return a.InComponent(p.Baseline(s.KindIndex, a.Component))
}

// RebaseArrays is [Shape.Rebase] for arrays. from is nil for a new entity.
func (p *Protocol) RebaseArrays(into []uint64, s, from *Shape, words []uint64) []uint64 {
	into = into[:0]
	for i := range s.Arrays {
		a := &s.Arrays[i]
		base := p.ArrayDefaults(s, a)
		if from != nil && from.FindArray(a) != nil {
			base = from.FindArray(a).InArrays(words)
		}
		into = append(into, base...)
	}
	return into
}

// RoundArray rounds an array's numbers as the wire would, and reports whether that changed any.
func (p *Protocol) RoundArray(a *Array, words []uint64) (changed bool) {
	for i := 0; a.rounded && i < len(words); i++ {
		word := p.RoundWord(a, i, words[i])
		changed = changed || word != words[i]
		words[i] = word
	}
	return changed
}

// RoundWord is RoundArray for one of its words.
func (p *Protocol) RoundWord(a *Array, index int, word uint64) uint64 {
	if !a.rounded {
		return word
	}
	one := [1]uint64{word}
	for c, item := range a.numbersIn(index) {
		if c.isRounded() {
			c.Store(one[:], item, p.Restore(&c.lane, p.Quantise(&c.lane, c.Load(one[:], item))))
		}
	}
	return one[0]
}

// numbersIn yields the column of each number in one of the array's words, and where its item starts, counted from that word.
func (a *Array) numbersIn(index int) iter.Seq2[*column, int] {
	return func(yield func(*column, int) bool) {
		start := index * model.WordBytes
		end := min(start+model.WordBytes, a.length*a.itemSize)
		for item := start - start%a.itemSize; item < end; item += a.itemSize {
			first, _ := slices.BinarySearchFunc(a.columns, start-item, func(c column, offset int) int { return c.Offset - offset })
			for i := first; i < len(a.columns) && item+a.columns[i].Offset < end; i++ {
				if !yield(&a.columns[i], item-start) {
					return
				}
			}
		}
	}
}

// Redo gives a component's words each number in which two others of its states differ, and leaves those that share a word with it.
func (c *Component) Redo(words, before, after []uint64) {
	for i := range c.Lanes {
		l := &c.Lanes[i]
		if l.array == nil && after[l.Word] != before[l.Word] {
			words[l.Word] = after[l.Word]
		}
		for at := l.Word; l.array != nil && at < l.Word+l.array.Words; at++ {
			if after[at] == before[at] {
				continue
			}
			for number, item := range l.array.numbersIn(at - l.Word) {
				if word := number.Load(after[at:], item); word != number.Load(before[at:], item) {
					number.Store(words[at:], item, word)
				}
			}
		}
	}
}

// limitArray rounds the numbers of a record's array and moves them within their bounds. The error names the
// first that had to be moved. With checksKinds, a kind that is not allowed becomes none.
func (p *Protocol) limitArray(a *Array, words []uint64, checksKinds bool) (err error) {
	for i := range a.columns {
		c := &a.columns[i]
		l := &c.lane
		for item := 0; item < a.length*a.itemSize; item += a.itemSize {
			word := c.Load(words, item)
			value := p.Quantise(l, word)
			if l.Form == Kind && checksKinds && !p.allows(l, value) {
				value = Kindless
				if err == nil {
					err = wrongKind{l}
				}
			}
			if number := l.numberOf(word); err == nil && !l.allows(number) {
				err = l.outOfBounds(number)
			}
			c.Store(words, item, p.Restore(l, l.clamp(value)))
		}
	}
	return err
}
