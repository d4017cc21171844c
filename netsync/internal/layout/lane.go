package layout

import (
	"cmp"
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
)

// Level is how much of an entity a client may know.
type Level uint8

// The levels. Each includes those before it.
const (
	Public Level = iota
	Team
	Owner
	Levels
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
	unsigned  bool
	// Rate is the lane of the same shape that holds this one's change per second, or -1.
	Rate int
	// Context numbers the lane's codes: this one for changes, and the next for first values.
	Context int
	Step    float64 // 0 if there is none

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
	with      string // the component that a kind must have
	counts    string // what a length counts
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
		return Round(float64(wire.Float(word)) / l.Step)
	case l.Form == Kind:
		return int64(p.kindIndex[ecs.Kind(word)])
	case l.Step != 0:
		return l.fit(Round(l.integer(word) / l.Step))
	}
	return int64(word)
}

// fit keeps a rounded integer within its type.
func (l *Lane) fit(steps int64) int64 {
	switch number := float64(steps) * l.Step; {
	case number > l.high:
		return steps - 1
	case number < l.low:
		return steps + 1
	}
	return steps
}

// Restore returns the word for a value that was sent.
func (p *Protocol) Restore(l *Lane, value int64) uint64 {
	switch {
	case l.Form == Fixed:
		return wire.FromFloat(float32(float64(value) * l.Step))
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

// Number returns what a value stands for.
func (l *Lane) Number(value int64) float64 {
	switch {
	case l.Form == Float:
		return float64(wire.Float(uint64(value)))
	case l.Step != 0:
		return float64(value) * l.Step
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

// flattener turns fields into lanes, one for each word.
type flattener struct {
	enums map[string]ecs.Enum
	lanes []Lane
}

func (f *flattener) field(owner string, field *ecs.Field, component int) {
	base := Lane{
		Component: component, Name: owner + "." + field.Name, Rate: -1, Predicted: field.Predicted,
		rate: rateSource{field: field.Rate}, bounds: &bounds{guard: -1},
	}
	if field.Replicate > ecs.Everyone {
		base.Level = Level(field.Replicate - ecs.Everyone)
	}
	if field.Interpolate {
		base.Blend = Linear
	}
	f.flatten(field.Type, base)
}

func (f *flattener) add(l Lane, low, high float64) {
	l.Word, l.bounds = len(f.lanes), &bounds{low: low, high: high, with: l.with, guard: l.guard, index: l.index}
	f.lanes = append(f.lanes, l)
}

// counter adds a length or a flag, and returns a function that makes lanes depend on it.
func (f *flattener) counter(l Lane, most int, counts string) func(index int) Lane {
	guard := len(f.lanes)
	f.add(l, 0, float64(most))
	f.lanes[guard].counts = counts
	return func(index int) Lane {
		l.bounds = &bounds{guard: guard, index: index}
		return l
	}
}

func (f *flattener) flatten(t ecs.Type, l Lane) {
	if t.Optional {
		l = f.counter(l, 1, "")(0)
	}
	switch t.Base {
	case ecs.TypeString:
		guarded := f.counter(l, t.Capacity, "bytes")
		for i := 0; i < t.Capacity; i += 8 {
			l = guarded(i)
			l.Form = Text
			f.add(l, math.Inf(-1), math.Inf(1))
		}
	case ecs.TypeList:
		item, guarded := *t.Elem, f.counter(l, t.Capacity, "items")
		item.Min, item.Max, item.Step = cmp.Or(t.Min, item.Min), cmp.Or(t.Max, item.Max), cmp.Or(t.Step, item.Step)
		item.With = cmp.Or(t.With, item.With)
		for i := range t.Capacity {
			f.flatten(item, guarded(i))
		}
	case ecs.TypeStruct:
		for _, field := range t.Fields {
			inner := l
			inner.Name += "." + field.Name
			f.flatten(field.Type, inner)
		}
	case ecs.TypeFloat, ecs.TypeAngle, ecs.TypeVec2, ecs.TypeVec3, ecs.TypeQuat:
		f.floats(t, l)
	default:
		f.integer(t, l)
	}
}

func (f *flattener) floats(t ecs.Type, l Lane) {
	l.Form, l.Step = Float, t.Step
	if t.Step != 0 {
		l.Form = Fixed
	}
	limit := math.MaxFloat32
	if t.Base == ecs.TypeQuat {
		limit, l.rate.field = 1.001, ""
	}
	t.Optional = false
	for axis := range t.Words() {
		lane := l
		lane.rate.axis = axis
		switch {
		case l.Blend == Hold:
		case t.Base == ecs.TypeAngle:
			lane.Blend = Angle
		case t.Base == ecs.TypeQuat:
			lane.Blend = Rotation + Blend(min(axis, 1))
		}
		f.add(lane, float64(float32(t.Min.Or(-limit))), float64(float32(t.Max.Or(limit))))
	}
}

func (f *flattener) integer(t ecs.Type, l Lane) {
	low, high := math.Inf(-1), math.Inf(1)
	l.Step, l.Time, l.Button = t.Step, t.Base == ecs.TypeTime, t.Base == ecs.TypeButton
	switch t.Base {
	case ecs.TypeBool, ecs.TypeButton:
		low, high = 0, 1
	case ecs.TypeInt8, ecs.TypeInt16, ecs.TypeInt32, ecs.TypeInt64:
		low = -math.Ldexp(1, 8<<(t.Base-ecs.TypeInt8)-1)
		high = -low - 1
	case ecs.TypeUint8, ecs.TypeUint16, ecs.TypeUint32, ecs.TypeUint64:
		low, high, l.unsigned = 0, math.Ldexp(1, 8<<(t.Base-ecs.TypeUint8))-1, true
	case ecs.TypeEnum:
		low, high = 0, float64(max(len(f.enums[t.Name].Values)-1, 0))
	case ecs.TypeFlags:
		low, high, l.unsigned = 0, math.Ldexp(1, len(f.enums[t.Name].Values))-1, true
	case ecs.TypeEntity:
		l.Form = Ref
	case ecs.TypeKind:
		l.Form, l.bounds = Kind, &bounds{with: t.With, guard: l.guard, index: l.index}
	}
	if l.Component < 0 { // state is sent as it is, even outside its bounds
		low, high = t.Min.Or(low), t.Max.Or(high)
	}
	f.add(l, low, high)
}
