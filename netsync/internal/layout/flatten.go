package layout

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// flattener turns fields into lanes, one for each word but in a component's packed arrays.
type flattener struct {
	schema *model.Schema
	lanes  []Lane
	role   model.Opt[model.Role] // of a record
	words  int
}

func (f *flattener) field(owner string, field *model.Field, component int) {
	base := Lane{
		Component: component, Name: owner + "." + field.Name, Rate: -1, Predicted: field.Predicted,
		Parent: field.Relation == model.Parent, rate: rateSource{field: field.Rate}, bounds: &bounds{guard: -1},
	}
	if field.Replicate > model.Everyone {
		base.Level = LevelOf(field.Replicate)
	}
	if field.Interpolate {
		base.Blend = Linear
	}
	f.flatten(field.Type, base)
}

func (f *flattener) add(l Lane, low, high float64) {
	l.Word = f.words
	f.words++
	l.bounds = &bounds{low: low, high: high, with: l.with, guard: l.guard, index: l.index}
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

func (f *flattener) flatten(t model.Type, l Lane) {
	if t.Optional {
		l = f.counter(l, 1, "")(0)
		f.lanes[len(f.lanes)-1].lasting = slices.Contains([]model.Base{model.TypeAngle, model.TypeQuat, model.TypeEnum, model.TypeKind}, t.Base)
	}
	switch t.Base {
	case model.TypeString, model.TypeBytes:
		f.text(t, l)
	case model.TypeList:
		item := t.Item()
		guarded := f.counter(l, t.Capacity, "items")
		for i := range t.Capacity {
			f.flatten(item, guarded(i))
		}
	case model.TypeArray:
		if t.Packed() {
			f.packed(t, l)
			return
		}
		item := t.Item()
		for range t.Capacity {
			f.flatten(item, l)
		}
	case model.TypeStruct:
		for _, field := range t.Fields {
			inner := l
			inner.Name += "." + field.Name
			f.flatten(field.Type, inner)
		}
	case model.TypeFloat, model.TypeAngle, model.TypeVec2, model.TypeVec3, model.TypeQuat:
		f.floats(t, l)
	default:
		f.integer(t, l)
	}
}

func (f *flattener) text(t model.Type, l Lane) {
	first := len(f.lanes)
	guarded := f.counter(l, t.Capacity, "bytes")
	if t.Base == model.TypeBytes && l.Component >= 0 {
		f.packed(t, l)
		return
	}
	for i := 0; i < t.Capacity; i += 8 {
		l = guarded(i)
		l.Form = Text
		f.add(l, math.Inf(-1), math.Inf(1))
	}
	for _, added := range f.lanes[first:] {
		added.binary = t.Base == model.TypeBytes
	}
}

func (f *flattener) packed(t model.Type, l Lane) {
	packing := t.Packing()
	a := &Array{length: packing.Length, itemSize: packing.ItemSize}
	a.Words = model.RoundUp(a.length*a.itemSize, model.WordBytes) / model.WordBytes
	for _, n := range packing.Numbers {
		number := flattener{schema: f.schema, role: f.role}
		number.flatten(*n.Type, l)
		c := column{n.Number, number.lanes[0]}
		a.columns = append(a.columns, c)
		a.rounded = a.rounded || c.isRounded()
	}
	if a.Words == 0 {
		return
	}
	l.Form = Packed
	f.add(l, math.Inf(-1), math.Inf(1))
	f.lanes[len(f.lanes)-1].array = a
	if l.Component >= 0 {
		f.words += a.Words - 1
		return
	}
	for range a.Words - 1 {
		f.add(l, math.Inf(-1), math.Inf(1))
	}
}

func (f *flattener) floats(t model.Type, l Lane) {
	l.Form = Float
	l.Step = t.Step
	if t.Step != 0 {
		l.Form = Fixed
	}
	limit := math.MaxFloat32
	if t.Base == model.TypeQuat {
		limit = 1.001
		l.rate.field = ""
	}
	t.Optional = false
	for axis := range t.Words() {
		lane := l
		lane.rate.axis = axis
		lane.lasting = t.Base == model.TypeAngle || t.Base == model.TypeQuat
		switch {
		case l.Blend == Hold:
		case t.Base == model.TypeAngle:
			lane.Blend = Angle
		case t.Base == model.TypeQuat:
			lane.Blend = Rotation + Blend(min(axis, 1))
		}
		f.add(lane, float64(float32(t.Min.Or(-limit))), float64(float32(t.Max.Or(limit))))
		f.lanes[len(f.lanes)-1].open = f.role == model.Some(model.EventRecord) && !t.Min.OK && !t.Max.OK
	}
}

func (f *flattener) integer(t model.Type, l Lane) {
	low, high := math.Inf(-1), math.Inf(1)
	l.Step = t.Step
	l.Time = t.Base == model.TypeTime
	l.Button = t.Base == model.TypeButton
	l.lasting = t.Base == model.TypeEnum || t.Base == model.TypeKind
	switch t.Base {
	case model.TypeBool, model.TypeButton:
		low, high = 0, 1
	case model.TypeInt8, model.TypeInt16, model.TypeInt32, model.TypeInt64:
		low = -math.Ldexp(1, 8<<(t.Base-model.TypeInt8)-1)
		high = -low - 1
	case model.TypeUint8, model.TypeUint16, model.TypeUint32, model.TypeUint64:
		low = 0
		high = math.Ldexp(1, 8<<(t.Base-model.TypeUint8)) - 1
		l.unsigned = true
	case model.TypeEnum:
		low, high = 0, float64(max(len(f.schema.Enum(t.Name).Values)-1, 0))
	case model.TypeFlags:
		low = 0
		high = math.Ldexp(1, len(f.schema.Enum(t.Name).Values)) - 1
		l.unsigned = true
	case model.TypeEntity:
		l.Form = Ref
	case model.TypeKind:
		l.Form = Kind
		l.bounds = &bounds{with: t.With, guard: l.guard, index: l.index}
	}
	if l.Component < 0 { // state is sent as it is, even outside its bounds
		low, high = t.Min.Or(low), t.Max.Or(high)
	}
	f.add(l, low, high)
	// A value with no name, as a save can leave, must not reach a client as the last one.
	forClient := f.role == model.Some(model.EventRecord) || f.role == model.Some(model.ReplyRecord)
	f.lanes[len(f.lanes)-1].open = forClient && t.Base == model.TypeEnum
}
