package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// flattener turns fields into lanes, one for each word.
type flattener struct {
	enums map[string]ecs.Enum
	lanes []Lane
	event bool
}

func (f *flattener) field(owner string, field *ecs.Field, component int) {
	base := Lane{
		Component: component, Name: owner + "." + field.Name, Rate: -1, Predicted: field.Predicted,
		rate: rateSource{field: field.Rate}, bounds: &bounds{guard: -1},
	}
	if field.Replicate > ecs.Everyone {
		base.Level = levelOf(field.Replicate)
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
		f.lanes[len(f.lanes)-1].lasting = slices.Contains([]ecs.Base{ecs.TypeAngle, ecs.TypeQuat, ecs.TypeEnum, ecs.TypeKind}, t.Base)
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
		lane.lasting = t.Base == ecs.TypeAngle || t.Base == ecs.TypeQuat
		switch {
		case l.Blend == Hold:
		case t.Base == ecs.TypeAngle:
			lane.Blend = Angle
		case t.Base == ecs.TypeQuat:
			lane.Blend = Rotation + Blend(min(axis, 1))
		}
		f.add(lane, float64(float32(t.Min.Or(-limit))), float64(float32(t.Max.Or(limit))))
		f.lanes[len(f.lanes)-1].open = f.event && !t.Min.OK && !t.Max.OK
	}
}

func (f *flattener) integer(t ecs.Type, l Lane) {
	low, high := math.Inf(-1), math.Inf(1)
	l.Step, l.Time, l.Button = t.Step, t.Base == ecs.TypeTime, t.Base == ecs.TypeButton
	l.lasting = t.Base == ecs.TypeEnum || t.Base == ecs.TypeKind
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
