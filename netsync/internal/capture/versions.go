package capture

import (
	"math"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// Versions is a watched entity's quantised values, and how to undo their recent changes.
// It takes five cache lines, and a client that shares another's bits reads only the first.
type Versions struct {
	changed [layout.Ranks]int64 // see [Versions.Changed]
	// Since is the first frame that [Versions.At] can give.
	Since     int64
	undo      []undoWord
	limit     int32           // of undo's length, before which it is trimmed
	Refers    layout.LevelSet // those that see it refer to another entity
	Predicted bool            // its owner shows it ahead of the rest
	// subscribersAge is the frames from the last change that subscribers see to the owner's, up to longAgo.
	subscribersAge uint16

	Shape *layout.Shape
	// Values has one for each of the shape's lanes.
	Values   []int64
	newest   int64 // the frame of the last change
	watchers int32
	index    int32
	// These hold Values and undo, if they fit.
	inlineValues [12]int64
	inlineUndo   [leastUndoLimit]undoWord
}

// longAgo is more frames than pass before each client's view has noted a change.
const longAgo = math.MaxUint16

// Changed returns the last frame in which something changed that a level sees. References
// do not count: whether one has changed depends on which entities each client sees.
func (v *Versions) Changed(level layout.Level) int64 {
	changed := v.changed[level.Rank()]
	if level.Subscribes() && v.subscribersAge < longAgo {
		return max(changed, v.changed[layout.Owner.Rank()]-int64(v.subscribersAge))
	}
	return changed
}

// noteChanged takes the levels that can tell a frame's changes. The owner is among any.
func (v *Versions) noteChanged(frame int64, levels layout.LevelSet) {
	owner := &v.changed[layout.Owner.Rank()]
	if levels.Has(layout.Subscriber) {
		v.subscribersAge = 0
	} else {
		v.subscribersAge = uint16(min(int64(v.subscribersAge)+frame-*owner, longAgo))
	}
	*owner = frame
	if levels.Has(layout.Team) {
		v.changed[layout.Team.Rank()] = frame
	}
	if levels.Has(layout.Public) {
		v.changed[layout.Public.Rank()] = frame
	}
}

// undoWord is a lane or one of the constants, below a signed number. They are read from the last to the first.
// A lane's word holds what to add to that lane.
type undoWord int32

const (
	undoLaneBits = 12
	undoLaneMask = 1<<undoLaneBits - 1
	undoLimit    = 1 << (31 - undoLaneBits) // of the number

	// undoFrame starts a frame's words, and holds the frames since the change before.
	undoFrame = undoLaneMask
	// undoWide comes after a lane, and the two halves of what to add to it.
	undoWide = undoLaneMask - 1
	// undoShape comes after the id of a shape, whose values start from zero.
	undoShape = undoLaneMask - 2

	leastUndoLimit = 28
	usualFrame     = 8 // words
)

// PrefetchValues sends for the rest of what coding or changing them reads, once [Store.PrefetchVersions] has had time.
func (v *Versions) PrefetchValues() {
	const rest, recent = 256, 18 // bytes, and words
	prefetch.Start(&v.Shape, rest)
	if cap(v.undo) > len(v.inlineUndo) {
		prefetch.Slice(v.undo[max(len(v.undo)-recent, 0):min(len(v.undo)+usualFrame, cap(v.undo))])
	}
}

// At returns the shape and the values in a frame, which must not be before Since. It reuses into.
func (v *Versions) At(p *layout.Protocol, frame int64, into []int64) (*layout.Shape, []int64) {
	shape := v.Shape
	values := append(into[:0], v.Values...)
	for i, changed := len(v.undo)-1, v.newest; changed > frame; i-- {
		switch word := v.undo[i]; word & undoLaneMask {
		case undoFrame:
			changed -= int64(word >> undoLaneBits)
		case undoWide:
			i -= 3
			values[v.undo[i]] += int64(v.undo[i+1])<<32 | int64(uint32(v.undo[i+2]))
		case undoShape:
			i--
			shape = p.Shape(int(v.undo[i]))
			clear(layout.Resize(&values, len(shape.Lanes)))
		default:
			values[word&undoLaneMask] += int64(word >> undoLaneBits)
		}
	}
	return shape, values
}

// restart makes some values the only version.
func (v *Versions) restart(frame int64, shape *layout.Shape, values []int64) {
	v.take(shape, values)
	v.noteChanged(frame, layout.Public.SeenBy())
	v.newest = frame
	if v.undo == nil {
		v.undo = v.inlineUndo[:]
	}
	v.dropUndo()
	v.noteRefs()
}

func (v *Versions) dropUndo() {
	v.Since = v.newest
	v.undo = v.undo[:0]
	v.limit = leastUndoLimit
}

func (v *Versions) take(shape *layout.Shape, values []int64) {
	if len(values) <= len(v.inlineValues) {
		v.Values = v.inlineValues[:0]
	}
	v.Shape = shape
	v.Values = append(v.Values[:0], values...)
}

// edit is the changes that one frame makes to some versions.
type edit struct {
	*Versions
	start  int             // of its words in undo
	levels layout.LevelSet // that can tell
}

// edit starts a frame's changes. keepFrom and stale are as for [Versions.trim].
func (v *Versions) edit(frame, keepFrom, stale int64) edit {
	if v.newest <= keepFrom {
		v.undo = v.undo[:0]
		v.Since = v.newest
	}
	if frame-v.newest >= undoLimit { // it has been the same for so long that any recent frame does as well
		v.newest = frame - undoLimit + 1
		v.dropUndo()
	}
	if len(v.undo)+usualFrame > int(v.limit) {
		v.trim(keepFrom, stale)
	}
	v.undo = append(v.undo, undoWord(frame-v.newest)<<undoLaneBits|undoFrame)
	return edit{v, len(v.undo) - 1, 0}
}

// change gives a lane another value.
func (e *edit) change(lane int, value int64) {
	e.noteUndo(lane, e.Values[lane]-value)
	e.Values[lane] = value
	if l := &e.Shape.Lanes[lane]; l.Form != layout.Ref {
		e.levels |= l.Level.SeenBy()
	}
}

func (v *Versions) noteUndo(lane int, add int64) {
	if lane < undoShape && uint64(add+undoLimit) < 2*undoLimit {
		v.undo = append(v.undo, undoWord(add)<<undoLaneBits|undoWord(lane))
	} else {
		v.undo = append(v.undo, undoWord(lane), undoWord(add>>32), undoWord(add), undoWide)
	}
}

// reshape replaces the shape and all the values.
func (e *edit) reshape(shape *layout.Shape, values []int64) {
	e.levels = e.levelsThatTell(shape, values)
	for lane, old := range e.Values {
		if old != 0 {
			e.noteUndo(lane, old)
		}
	}
	e.undo = append(e.undo, undoWord(e.Shape.ID), undoShape)
	e.take(shape, values)
}

// levelsThatTell returns those that can tell another shape's values from these.
func (v *Versions) levelsThatTell(shape *layout.Shape, values []int64) (levels layout.LevelSet) {
	for level := range layout.Levels {
		if v.Shape.Seen[level] != shape.Seen[level] {
			levels |= level.SeenBy()
		}
	}
	for lane := 0; lane < len(values) && !levels.Has(layout.Public); lane++ {
		l := &shape.Lanes[lane]
		if old, ok := v.Shape.Find(l); l.Form != layout.Ref && (!ok || values[lane] != v.Values[old]) {
			levels |= l.Level.SeenBy()
		}
	}
	return levels
}

// end reports whether anything changed.
func (e *edit) end(frame int64) bool {
	if len(e.undo) == e.start+1 {
		e.undo = e.undo[:e.start]
		return false
	}
	e.newest = frame
	if e.levels != 0 {
		e.noteChanged(frame, e.levels)
	}
	e.noteRefs()
	return true
}

func (v *Versions) noteRefs() {
	v.Refers = 0
	for _, lane := range v.Shape.Refs {
		if v.Values[lane] != 0 {
			v.Refers |= v.Shape.Lanes[lane].Level.SeenBy()
		}
	}
}

// trim drops the changes up to the frame keepFrom. Of those up to stale, it
// keeps only as many as are likely to be smaller than the whole entity.
func (v *Versions) trim(keepFrom, stale int64) {
	start := len(v.undo)
	changed := v.newest
	for start > 0 && changed > keepFrom && (changed > stale || len(v.undo)-start < 2*v.Shape.Width()) {
		for start--; v.undo[start]&undoLaneMask != undoFrame; start-- {
			start -= v.undo[start].operands()
		}
		changed -= int64(v.undo[start] >> undoLaneBits)
	}
	v.Since = changed
	v.undo = v.undo[:copy(v.undo, v.undo[start:])]
	v.limit = leastUndoLimit
	if len(v.undo)+usualFrame > leastUndoLimit {
		v.limit = int32(len(v.undo)*4/3 + usualFrame)
	}
}

// operands returns how many of the words before it belong to it.
func (w undoWord) operands() int {
	switch w & undoLaneMask {
	case undoWide:
		return 3
	case undoShape:
		return 1
	}
	return 0
}

// shapes yields the id of each version's shape, and reports whether yield wants more.
func (v *Versions) shapes(yield func(int) bool) bool {
	for i := len(v.undo) - 1; i >= 0; i -= 1 + v.undo[i].operands() {
		if v.undo[i]&undoLaneMask == undoShape && !yield(int(v.undo[i-1])) {
			return false
		}
	}
	return yield(v.Shape.ID)
}
