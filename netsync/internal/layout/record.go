package layout

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Record is the lanes of a command, an event or input, one for each word.
type Record struct {
	*model.Record
	Lanes []Lane
	// First is where a package's input starts within [Protocol.Input].
	First int
	// Refs lists the lanes that hold entities.
	Refs     []int
	arrays   []int // the first lane of each
	protocol *Protocol
}

// newRecord joins the lanes of several records, and is named after the last.
func (p *Protocol) newRecord(records []model.Record) *Record {
	r := &Record{protocol: p}
	f := flattener{schema: p.schema}
	for i := range records {
		r.Record = &records[i]
		f.role = model.Some(r.Role)
		for j := range r.Fields {
			f.field(r.Name, &r.Fields[j], -1)
		}
	}
	r.Lanes = f.lanes
	for i := range r.Lanes {
		if r.Lanes[i].Form == Ref {
			r.Refs = append(r.Refs, i)
		}
		if r.Lanes[i].array != nil {
			r.arrays = append(r.arrays, i)
		}
	}
	return r
}

// holds reports whether a lane is part of the value, and not spare room.
func (l *Lane) holds(values []int64) bool { return l.guard < 0 || values[l.guard] > int64(l.index) }

// Quantise appends the values of a record's words, each moved within its bounds.
// The error names the first that had to be. Text is cut between characters.
// Entities pass through unchanged.
func (r *Record) Quantise(values []int64, words []uint64) ([]int64, error) {
	var err error
	start := len(values)
	for i := range r.Lanes {
		l := &r.Lanes[i]
		if !l.holds(values[start:]) {
			values = append(values, 0)
			continue
		}
		value := r.protocol.Quantise(l, words[i])
		number := l.numberOf(words[i])
		if err == nil && !l.allows(number) {
			err = l.outOfBounds(number)
		}
		if l.counts == "bytes" && number > l.high && !l.binary {
			value = int64(wire.TextLength(words[i:], int(l.high)))
		}
		values = append(values, l.clamp(value))
	}
	return values, cmp.Or(err, r.limitArrays(values[start:], false))
}

// limitArrays is [Protocol.limitArray] for each of the record's.
func (r *Record) limitArrays(values []int64, checksKinds bool) (err error) {
	for _, i := range r.arrays {
		if l := &r.Lanes[i]; l.holds(values) {
			words := arrayAt(l.array, values[i:])
			err = cmp.Or(err, r.protocol.limitArray(l.array, words, checksKinds))
			for at, word := range words {
				values[i+at] = int64(word)
			}
		}
	}
	return err
}

// arrayAt returns a copy of the words of the array that starts some values.
func arrayAt(a *Array, values []int64) []uint64 {
	words := make([]uint64, a.Words)
	for i := range words {
		words[i] = uint64(values[i])
	}
	return words
}

func (l *Lane) allows(number float64) bool { return number >= l.low && number <= l.high || l.open }

func (l *Lane) outOfBounds(number float64) error {
	if l.counts != "" && number > l.high {
		return fmt.Errorf("%s: %.0f %s are more than its capacity of %.0f", l.Name, number, l.counts, l.high)
	}
	return fmt.Errorf("%s: %g is not between %g and %g", l.Name, number, l.low, l.high)
}

// clamp returns the nearest value within bounds. NaN counts as zero.
func (l *Lane) clamp(value int64) int64 {
	number := l.Number(value)
	if l.Form == Fixed {
		number = float64(float32(number))
	}
	if l.allows(number) {
		return value
	}
	if math.IsNaN(number) {
		number = 0
	}
	bound := min(max(number, l.low), l.high)
	switch {
	case l.Form == Float:
		return int64(wire.FromFloat(float32(bound)))
	case l.Form == Fixed && math.Abs(bound/l.Step) >= exact:
		return floatSteps(wire.FromFloat(float32(bound)), l.Step)
	case l.Step == 0 && l.unsigned:
		return int64(uint64(min(bound, math.Nextafter(1<<64, 0))))
	case l.Step == 0:
		return int64(max(min(math.RoundToEven(bound), math.Nextafter(1<<63, 0)), math.MinInt64))
	}
	steps := Round(bound / l.Step)
	nearest := l.Number(steps)
	if l.Form == Fixed {
		nearest = float64(float32(nearest))
	}
	if nearest > l.high {
		steps--
	} else if nearest < l.low {
		steps++
	}
	return steps
}

// Limit returns the values of some words, held to their bounds as a client's must be. It reuses scratch.
func (r *Record) Limit(scratch []int64, words []uint64) []int64 {
	values, _ := r.Quantise(scratch[:0], words)
	_ = r.Clamp(values)
	return values
}

// bound moves words within their bounds, and rounds only those that it moves.
func (r *Record) bound(words []uint64) {
	for i := range r.Lanes {
		if l := &r.Lanes[i]; l.Form != Packed && !l.allows(l.numberOf(words[i])) {
			words[i] = r.protocol.Restore(l, l.clamp(r.protocol.Quantise(l, words[i])))
		}
	}
}

// Clamp moves values within their bounds, and returns an error for the first
// that needed it. A kind that is not allowed becomes none.
func (r *Record) Clamp(values []int64) (err error) {
	for i := range r.Lanes {
		l := &r.Lanes[i]
		was := values[i]
		switch {
		case !l.holds(values):
			values[i] = 0
		case l.Form == Kind && !r.protocol.allows(l, was):
			values[i] = Kindless
			if err == nil {
				err = wrongKind{l}
			}
		default:
			values[i] = l.clamp(was)
			if values[i] != was && err == nil {
				err = l.outOfBounds(l.Number(was))
			}
		}
	}
	return cmp.Or(err, r.limitArrays(values, true))
}

// wrongKind allocates nothing, since input that names no kind is clamped on every step.
type wrongKind struct{ *Lane }

func (e wrongKind) Error() string { return e.Name + ": not a kind that is allowed here" }

func (p *Protocol) allows(l *Lane, kindIndex int64) bool {
	if uint64(kindIndex) >= uint64(len(p.kinds)) || kindIndex == Resources {
		return false
	}
	return l.with == "" || slices.ContainsFunc(p.kinds[kindIndex].Components, func(id int) bool { return p.Components[id].Name == l.with })
}

// CheckText returns an error if a string is not UTF-8.
func (r *Record) CheckText(words []uint64) error {
	for i := range r.Lanes {
		if l := &r.Lanes[i]; l.Form == Text && l.index == 0 && !l.binary && !utf8.ValidString(wire.Text(words[l.guard:])) {
			return fmt.Errorf("%s: the text is not UTF-8", l.Name)
		}
	}
	return nil
}

// Restore appends the words of a record's values. translate gives each entity.
func (r *Record) Restore(words []uint64, values []int64, translate func(int64) ecs.Entity) []uint64 {
	for i := range r.Lanes {
		if l := &r.Lanes[i]; l.Form == Ref {
			words = append(words, uint64(translate(values[i])))
		} else {
			words = append(words, r.protocol.Restore(l, values[i]))
		}
	}
	return words
}

// Neutralise turns the words of input into those of a player who touches
// nothing. Angles, rotations, enums and kinds stay, so the aim and the choices do.
func (r *Record) Neutralise(words []uint64) {
	for i := range r.Lanes {
		if !r.Lanes[i].lasting {
			words[i] = 0
		}
	}
}

// Translate replaces each entity among the values with what goes on the wire.
func (r *Record) Translate(values []int64, translate func(ecs.Entity) int64) {
	for _, i := range r.Refs {
		values[i] = translate(ecs.Entity(values[i]))
	}
}

// Write writes values. Given those of the record before, it writes only what changed.
func (r *Record) Write(w *bitio.Writer, values, before []int64) {
	for i := range r.Lanes {
		l := &r.Lanes[i]
		value := values[i]
		if !l.holds(values) {
			continue
		}
		if l.Form == Packed {
			if l.array != nil {
				r.protocol.WriteArray(w, l.array, arrayAt(l.array, values[i:]), nil)
			}
			continue
		}
		var base int64
		if before != nil {
			base = before[i]
			w.Bool(value != base)
			if value == base {
				continue
			}
		}
		if size := l.rawBits(values); size > 0 {
			w.Bits(uint64(value)&(1<<size-1), size)
		} else {
			w.Int(value - base)
		}
	}
}

// rawBits returns the fixed size of a lane's value, or 0 if it has none.
func (l *Lane) rawBits(values []int64) int {
	switch l.Form {
	case Float:
		return 32
	case Text:
		return 8 * int(min(values[l.guard]-int64(l.index), 8))
	}
	return 0
}

// Trim drops the bits of floats and text that [Record.Write] could not have sent.
func (r *Record) Trim(values []int64) {
	for i := range r.Lanes {
		l := &r.Lanes[i]
		if size := l.rawBits(values); size > 0 && size < 64 {
			values[i] &= 1<<size - 1
		}
	}
}

// Read reverses Write, and appends the values.
func (r *Record) Read(in *bitio.Reader, values, before []int64) []int64 {
	start := len(values)
	var array []uint64 // the rest of one that has been read
	for i := range r.Lanes {
		l := &r.Lanes[i]
		var value int64
		switch {
		case !l.holds(values[start:]):
		case l.Form == Packed:
			if l.array != nil {
				array = make([]uint64, l.array.Words)
				r.protocol.ReadArray(in, l.array, array)
			}
			value = int64(array[0])
			array = array[1:]
		default:
			if before != nil {
				value = before[i]
			}
			switch size := l.rawBits(values[start:]); {
			case before != nil && !in.Bool():
			case size > 0:
				value = int64(in.Bits(size))
			default:
				value += in.Int()
			}
		}
		values = append(values, value)
	}
	return values
}
