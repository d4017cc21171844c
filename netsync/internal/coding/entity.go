package coding

import (
	"math"
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// predictor is a way to guess a lane's new value. Each context learns its best.
type predictor uint8

const (
	unchanged predictor = iota
	atNewRate           // for a time, the present
	atMeanRate
	// sibling is the lane just before, and each predictor after it goes one further
	// back: health that starts at its maximum, or a home that is the position.
	sibling
	maxSiblings = 64
)

// Delta is what both sides know before an entity's values are coded.
type Delta struct {
	Shape *layout.Shape
	Level layout.Level
	// Base is the baseline. Fresh says that the entity is new, so that is the shape's
	// defaults, or with Copied another entity's values.
	Base          []int64
	Fresh, Copied bool
	// Now is the world's time in milliseconds. Age is the baseline's in seconds,
	// and Lag how far back it is known to have held.
	Now      int64
	Age, Lag float64
}

// guess predicts a lane from the lanes before it. near is a float's bits.
// The conversions keep every machine from fusing operations, so all agree.
func (d *Delta) guess(p predictor, i int, values []int64) (whole, near int64) {
	l := &d.Shape.Lanes[i]
	base := d.Base[i]
	var change float64
	switch {
	case l.Form == layout.Ref:
		return 0, 0
	case p == unchanged:
	case p >= sibling:
		if j := i - 1 - int(p-sibling); j >= 0 && d.Shape.Lanes[j].Form == l.Form {
			base = values[j]
		}
	case l.Time:
		return d.Now / max(int64(l.Step), 1), 0
	case l.RateScale != 0 && !d.Fresh:
		return base + d.steps(l, p, values), 0
	case l.Rate >= 0 && !d.Fresh:
		rate := &d.Shape.Lanes[l.Rate]
		was := rate.Number(d.Base[l.Rate])
		now := rate.Number(values[l.Rate])
		age := d.Age
		if was == 0 {
			age = d.Lag
		}
		if p == atMeanRate {
			now = (float64(was) + float64(now)) / 2
		}
		change = float64(now * age)
	}
	switch {
	case l.Form == layout.Float:
		expected := l.Number(base) + change
		if !(expected > -1e38 && expected < 1e38) {
			return 0, 0
		}
		return layout.Round(expected), int64(wire.FromFloat(float32(expected)))
	case change == 0:
		return base, 0
	case l.Step != 0:
		change /= l.Step
	}
	return base + layout.Round(change), 0
}

// isPlain reports whether a lane's guess is its baseline, moved on by [Delta.steps] if it has a rate.
// Most lanes are, and they take a shorter path.
func isPlain(l *layout.Lane, p predictor) bool { return l.Plain && p < sibling }

// steps returns how far a lane with a RateScale has moved since the baseline.
func (d *Delta) steps(l *layout.Lane, p predictor, values []int64) int64 {
	was := d.Base[l.Rate]
	twice := 2 * values[l.Rate]
	age := d.Age
	if was == 0 {
		age = d.Lag
	}
	if p == atMeanRate {
		twice = was + values[l.Rate]
	}
	// A sum this large has no fraction, so its low bits are the other term, rounded.
	const large, largeBits = 3 << 51, 0x4338 << 48
	return int64(math.Float64bits(float64(float64(twice)*(age*l.RateScale/2))+large)) - largeBits
}

func (d *Delta) number(p predictor, i int, values []int64) number {
	whole, near := d.guess(p, i, values)
	if d.Shape.Lanes[i].Form != layout.Float {
		return number{value: values[i], guess: whole}
	}
	n := floatNumber(values[i])
	n.guess = whole
	if n.fraction {
		n.guess = near
	}
	return n
}

func (c *Code) predictorOrDefault() predictor {
	if c == nil {
		return atNewRate
	}
	return c.predictor
}

// group is a run of lanes under one mask. The subscribers' and the owner's use fixed
// codes, so that the tables, which a team shares, never hold what only they may know.
type group struct {
	first, end int
	learned    bool
}

func (d *Delta) groupAt(first int) (group, bool) {
	visible := &d.Shape.Visible
	switch {
	case first < visible[layout.Team]:
		return group{first, min(first+layout.MaskLanes, visible[layout.Team]), true}, true
	case first < visible[d.Level]:
		return group{first, min(first+layout.MaskLanes, visible[d.Level]), false}, true
	}
	return group{}, false
}

func (d *Delta) context(first int) int {
	return first + int(wire.FromBool(d.Fresh)+wire.FromBool(d.Copied))
}

func (b *Tables) code(g group, context int) *Code {
	if !g.learned {
		return nil
	}
	return b.codes[context]
}

func (b *Tables) maskCode(d *Delta, g group) *Code {
	return b.code(g, d.context(d.Shape.MaskContextOf(g.first)))
}

func (b *Tables) laneCode(d *Delta, g group, i int) *Code {
	return b.code(g, d.context(d.Shape.Lanes[i].Context)).given(d.from(i))
}

// expected returns the lanes that are likely to change, since the baseline gives them a rate.
func (d *Delta) expected(g group) (mask uint64) {
	if d.Fresh {
		return 0
	}
	for i := g.first; i < min(g.end, d.Shape.Visible[d.Level]); i++ {
		if l := &d.Shape.Lanes[i]; l.Rate >= 0 && d.Base[l.Rate] != 0 {
			mask |= 1 << (i - g.first)
		}
	}
	return mask
}

func (d *Delta) changes(g group, values []int64) (mask uint64) {
	values = values[:min(g.end, d.Shape.Visible[d.Level])]
	base := d.Base[:len(values)]
	for i := len(values) - 1; i >= g.first; i-- {
		mask = mask<<1 | wire.FromBool(values[i] != base[i])
	}
	return mask
}

// WriteEntity writes the values that the level sees and that differ from the baseline.
func (b *Tables) WriteEntity(w *bitio.Writer, d *Delta, values []int64) {
	for g, ok := d.groupAt(0); ok; g, ok = d.groupAt(g.end) {
		mask := d.changes(g, values)
		if code := b.maskCode(d, g); !code.writeFrequentMask(w, mask) {
			code.writeRareMask(w, mask, d.expected(g))
		}
		for mask != 0 {
			if g.learned && !d.Fresh {
				mask = b.writeDirect(w, d, values, g.first, mask)
			}
			if mask != 0 {
				i := g.first + bits.TrailingZeros64(mask)
				code := b.laneCode(d, g, i)
				code.writeNumber(w, d.number(code.predictorOrDefault(), i, values))
				mask &= mask - 1
			}
		}
	}
}

// writeDirect writes a mask's lanes for as long as their direct tables have them, and returns the rest.
// Its loop makes no call, so all stays in registers.
func (b *Tables) writeDirect(w *bitio.Writer, d *Delta, values []int64, first int, mask uint64) uint64 {
	var pending uint64
	var count uint32
	for ; mask != 0 && count <= 64-directBits; mask &= mask - 1 {
		i := first + bits.TrailingZeros64(mask)
		l := &d.Shape.Lanes[i]
		code := b.codes[l.Context]
		if code == nil || !l.Plain {
			break
		}
		difference := values[i] - d.Base[i]
		if l.Rate >= 0 && code.predictor != unchanged {
			difference -= d.steps(l, code.predictor, values)
		}
		at := bitio.Zigzag(difference)
		if at >= uint64(len(code.direct)) || code.direct[at] == 0 {
			break
		}
		pending |= uint64(code.direct[at]%(1<<directBits)) << (count % 64)
		count += code.direct[at] >> directBits
	}
	w.Bits(pending, int(count))
	return mask
}

// SizeEntity tells the bits that WriteEntity takes for each lane, and with nil for each mask.
func (b *Tables) SizeEntity(d *Delta, values []int64, tell func(lane *layout.Lane, bits int)) {
	for g, ok := d.groupAt(0); ok; g, ok = d.groupAt(g.end) {
		var w bitio.Writer
		mask := d.changes(g, values)
		if code := b.maskCode(d, g); !code.writeFrequentMask(&w, mask) {
			code.writeRareMask(&w, mask, d.expected(g))
		}
		for tell(nil, w.Len()); mask != 0; mask &= mask - 1 {
			i := g.first + bits.TrailingZeros64(mask)
			code := b.laneCode(d, g, i)
			tell(&d.Shape.Lanes[i], code.numberSize(d.number(code.predictorOrDefault(), i, values)))
		}
	}
}

// ReadEntity reverses WriteEntity, reusing into. It adds stamp to each entity
// that it reads.
func (b *Tables) ReadEntity(r *bitio.Reader, d *Delta, into []int64, stamp int64) []int64 {
	values := append(into[:0], d.Base[:len(d.Shape.Lanes)]...)
	for g, ok := d.groupAt(0); ok; g, ok = d.groupAt(g.end) {
		mask := b.maskCode(d, g).readMask(r, d, g)
		for ; mask != 0; mask &= mask - 1 {
			i := g.first + bits.TrailingZeros64(mask)
			l := &d.Shape.Lanes[i]
			code := b.code(g, d.context(l.Context)).given(d.from(i))
			p := code.predictorOrDefault()
			if isPlain(l, p) {
				guess := d.Base[i]
				if l.Rate >= 0 && p != unchanged && !d.Fresh {
					guess += d.steps(l, p, values)
				}
				values[i] = code.readInteger(r, guess)
				continue
			}
			whole, near := d.guess(p, i, values)
			values[i] = code.readNumber(r, l.Form == layout.Float, whole, near)
			if l.Form == layout.Ref && values[i] != 0 {
				values[i] += stamp
			}
		}
	}
	return values
}

// WriteNumber writes a number that belongs to no lane.
func (b *Tables) WriteNumber(w *bitio.Writer, context int, value int64) {
	if bits, count := b.ShortCodes(context).Of(value); count > 0 {
		w.Bits(bits, count)
		return
	}
	b.codes[context].writeNumber(w, number{value: value})
}

// ShortCodes is what [Tables.WriteNumber] writes for a context's small numbers.
type ShortCodes []uint32

// ShortCodes returns those of a context.
func (b *Tables) ShortCodes(context int) ShortCodes {
	if code := b.codes[context]; code != nil {
		return code.direct
	}
	return nil
}

// Of returns a number's bits and their count, which is 0 if it has none here.
func (c ShortCodes) Of(value int64) (bits uint64, count int) {
	if at := bitio.Zigzag(value); at < uint64(len(c)) {
		return uint64(c[at] % (1 << directBits)), int(c[at] >> directBits)
	}
	return 0, 0
}

// ReadNumber reverses WriteNumber.
func (b *Tables) ReadNumber(r *bitio.Reader, context int) int64 {
	return b.codes[context].readInteger(r, 0)
}

// StartFresh makes it a delta against a shape's defaults. Setting each field is quicker than copying a whole value.
func (d *Delta) StartFresh(shape *layout.Shape, level layout.Level, now int64) {
	d.Shape = shape
	d.Level = level
	d.Base = shape.Defaults
	d.Fresh = true
	d.Copied = false
	d.Now = now
	d.Age = 0
	d.Lag = 0
}

// SetAge makes it a delta against a baseline of some frames ago, at a rate of frames. lag is the age of the acknowledged frame.
func (d *Delta) SetAge(rate int, frames, lag int64) {
	d.Fresh = false
	d.Age = float64(frames) / float64(rate)
	d.Lag = float64(min(frames, lag)) / float64(rate)
}
