package layout

import (
	"fmt"
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Form says how a lane's word becomes the value that is sent.
type Form uint8

// The forms.
const (
	Integer Form = iota // the word, in steps if it has any
	Float               // a float32's bits
	Fixed               // a float32, in steps
	Ref                 // an entity, which each side must translate
	Kind                // a kind, as its index
	Text                // eight bytes
	Packed              // of a component, it stands for a packed array; of a record, it is one of its words
)

// Blend says how a lane is drawn between two versions.
type Blend uint8

// The blends. A quaternion is one Rotation lane and then three of RotationRest.
const (
	Hold Blend = iota
	Linear
	Angle
	Rotation
	RotationRest
)

// Lane is one word of a component or record.
type Lane struct {
	Form      Form
	Level     Level
	Blend     Blend
	Predicted bool
	Time      bool
	Button    bool
	Parent    bool // it names the entity's parent
	// Plain says that it is an integer or in steps, is no time, and has a RateScale if it has a rate.
	Plain    bool
	unsigned bool
	fine     bool // it is Fixed, and 2³¹ of its steps fit a float32
	lasting  bool // neutral input keeps it
	// Rate is the lane of the same shape that holds this one's change per second, or -1.
	Rate int
	// RateScale is the rate's step over this lane's, if both are Fixed, or 0.
	RateScale float64
	// Context numbers the lane's codes: this one for changes, the next for first values, and the third for copies.
	Context int
	// ID is the same in all shapes that have the lane, and below [Protocol.Contexts].
	ID   int
	Step float64 // 0 if there is none

	Component int // -1 for a lane that no component holds
	Word      int
	Name      string

	rate rateSource
	*bounds
}

type rateSource struct {
	field string
	axis  int
}

// bounds is what commands and input are checked against.
type bounds struct {
	low, high float64
	open      bool   // an event's enum, or its float with no bounds, which may be infinite or NaN
	with      string // the component that a kind must have
	counts    string // what a length counts
	binary    bool   // it is of bytes, which need not be text
	array     *Array // that it is the first lane of
	// The lane holds something only if the one at word guard exceeds index. guard is -1 if it always does.
	guard, index int
}

// exact is the largest number of steps that a float64 counts exactly.
const exact = 1 << 53

// Round returns the nearest integer, the same on every machine. NaN gives 0.
func Round(x float64) int64 {
	switch {
	case x > -exact && x < exact:
		return int64(math.RoundToEven(x))
	case x > 0:
		return exact
	case x < 0:
		return -exact
	}
	return 0
}

// Quantise returns the value to send for a word.
func (p *Protocol) Quantise(l *Lane, word uint64) int64 {
	switch {
	case l.Form == Fixed:
		if steps, ok := l.UsualSteps(word); ok {
			return steps
		}
		return floatSteps(word, l.Step)
	case l.Form == Kind:
		return int64(p.kindIndex[ecs.Kind(word)])
	case l.Step != 0:
		return l.integerSteps(word)
	}
	return int64(word)
}

// Restore returns the word for a value that was sent.
func (p *Protocol) Restore(l *Lane, value int64) uint64 {
	switch {
	case l.Form == Fixed:
		return FloatOfSteps(value, l.Step)
	case l.Form == Kind:
		if uint64(value) < uint64(len(p.kinds)) {
			return uint64(p.kinds[value].Kind)
		}
		return uint64(ecs.NoKind)
	case l.Step != 0:
		return uint64(value * int64(l.Step))
	}
	return uint64(value)
}

func (l *Lane) integer(word uint64) float64 {
	if l.unsigned {
		return float64(word)
	}
	return float64(int64(word))
}

// numberOf returns what a word stands for.
func (l *Lane) numberOf(word uint64) float64 {
	if l.IsFloat() {
		return float64(wire.Float(word))
	}
	return l.integer(word)
}

// Number returns what a value stands for.
func (l *Lane) Number(value int64) float64 {
	switch {
	case l.Form == Float:
		return float64(wire.Float(uint64(value)))
	case l.Form == Fixed && holdsBits(value):
		return float64(wire.Float(FloatOfSteps(value, l.Step)))
	case l.Form == Fixed:
		return float64(value) * l.Step
	case l.Step != 0:
		return l.integer(uint64(value)) * l.Step
	}
	return l.integer(uint64(value))
}

// IsFloat reports whether the lane's word is a float32.
func (l *Lane) IsFloat() bool { return l.Form == Float || l.Form == Fixed }

// Format returns a word as people read it.
func (l *Lane) Format(word uint64) string {
	switch {
	case l.IsFloat():
		return fmt.Sprint(wire.Float(word))
	case l.Form == Ref:
		return ecs.Entity(word).String()
	case l.unsigned || l.Form == Text:
		return fmt.Sprint(word)
	}
	return fmt.Sprint(int64(word))
}
