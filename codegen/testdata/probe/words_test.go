package probe

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

var random = rand.New(rand.NewPCG(1, 2))

func record[T any](role ecs.RecordRole) part {
	return part{roundTrip: func(t *testing.T, w *ecs.World) {
		codec := ecs.CodecOf[T](w, role)
		roundTrip(t, codec.Name, codec.Fields, func(in, out []uint64) { codec.Append(out[:0], codec.Value(in)) })
	}}
}

func roundTripComponents(t *testing.T, w *ecs.World) {
	raw := w.Raw()
	for _, c := range raw.Components() {
		e := w.Resources()
		if !c.Resource {
			e, _ = raw.Place(ecs.None, ecs.NoKind, []int{c.ID})
		}
		roundTrip(t, c.Name, c.Fields, func(in, out []uint64) {
			if !raw.Unpack(e, c.ID, in) || !raw.Pack(e, c.ID, out) {
				t.Fatalf("no %s to pack", c.Name)
			}
		})
	}
}

// roundTrip checks that through gives valid words back, over whatever out
// held, and that no other words make it panic.
func roundTrip(t *testing.T, name string, fields []ecs.Field, through func(in, out []uint64)) {
	for range 20 {
		valid := appendValue(nil, ecs.Type{Base: ecs.TypeStruct, Fields: fields})
		noise := make([]uint64, len(valid))
		for i := range noise {
			noise[i] = random.Uint64() >> random.IntN(64)
		}
		through(noise, make([]uint64, len(valid)))
		if through(valid, noise); !slices.Equal(noise, valid) {
			t.Fatalf("%s turns\n%x into\n%x", name, valid, noise)
		}
	}
}

// appendValue appends a random value, laid out as ecs.Type.Words describes.
func appendValue(words []uint64, t ecs.Type) []uint64 {
	end := len(words) + t.Words()
	pad := func() []uint64 { return append(words, make([]uint64, end-len(words))...) }
	if t.Optional {
		if random.IntN(2) == 0 {
			return pad()
		}
		words = append(words, 1)
	}
	switch t.Base {
	case ecs.TypeStruct:
		for _, field := range t.Fields {
			words = appendValue(words, field.Type)
		}
	case ecs.TypeList:
		length := random.IntN(t.Capacity + 1)
		words = append(words, uint64(length))
		for range length {
			words = appendValue(words, *t.Elem)
		}
	case ecs.TypeString:
		length := random.IntN(t.Capacity + 1)
		words = append(words, uint64(length))
		for left := length; left > 0; left -= 8 {
			words = append(words, random.Uint64()>>(64-8*min(left, 8)))
		}
	default:
		for len(words) < end {
			words = append(words, scalar(t.Base))
		}
	}
	return pad()
}

func scalar(base ecs.Base) uint64 {
	bits := random.Uint64()
	switch base {
	case ecs.TypeBool, ecs.TypeButton:
		return bits & 1
	case ecs.TypeInt8, ecs.TypeInt16, ecs.TypeInt32:
		return uint64(int64(bits) >> (64 - 8<<(base-ecs.TypeInt8)))
	case ecs.TypeUint8:
		return bits >> 56
	case ecs.TypeUint16, ecs.TypeEnum:
		return bits >> 48
	case ecs.TypeUint32, ecs.TypeKind:
		return bits >> 32
	case ecs.TypeFloat, ecs.TypeAngle, ecs.TypeVec2, ecs.TypeVec3, ecs.TypeQuat:
		return uint64(math.Float32bits(float32(random.NormFloat64())))
	}
	return bits
}
