package history

import "slices"

// Arrays is the words of an entity's arrays in its recent versions: the newest in full, and how to undo each change.
type Arrays struct {
	newest  []uint64
	changes []arrayChange // oldest first
	undone  int           // words in all of them
}

// arrayChange turns the words of the version of a frame into those before.
type arrayChange struct {
	frame  int64
	length int
	words  []replacedWord
}

type replacedWord struct {
	index int
	old   uint64
}

// Words returns about the size of its memory. It may be nil.
func (a *Arrays) Words() int {
	const wordsEach = 5
	if a == nil {
		return 0
	}
	return cap(a.newest) + 2*a.undone + wordsEach*len(a.changes)
}

// Push adds the words of the newest version, and forgets the versions before the frame oldest.
func (a *Arrays) Push(frame int64, words []uint64, oldest int64) {
	a.changes = slices.DeleteFunc(a.changes, func(c arrayChange) bool {
		if c.frame <= oldest {
			a.undone -= len(c.words)
		}
		return c.frame <= oldest
	})
	if frame > oldest && !slices.Equal(words, a.newest) {
		change := arrayChange{frame: frame, length: len(a.newest)}
		for i, old := range a.newest {
			if i >= len(words) || words[i] != old {
				change.words = append(change.words, replacedWord{i, old})
			}
		}
		a.changes = append(a.changes, change)
		a.undone += len(change.words)
	}
	a.newest = append(a.newest[:0], words...)
}

// Append appends the words as they were in a frame. It may be nil, and then has none.
func (a *Arrays) Append(to []uint64, frame int64) []uint64 {
	if a == nil {
		return to
	}
	start := len(to)
	to = append(to, a.newest...)
	for i := len(a.changes) - 1; i >= 0 && a.changes[i].frame > frame; i-- {
		change := &a.changes[i]
		to = slices.Grow(to, max(start+change.length-len(to), 0))[:start+change.length]
		for _, word := range change.words {
			to[start+word.index] = word.old
		}
	}
	return to
}
