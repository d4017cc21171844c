package probe

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
)

var random = rand.New(rand.NewPCG(1, 2))

func record[T any](codecOf func(*ecs.World) ecs.Codec[T]) part {
	return part{roundTrip: func(t *testing.T, w *ecs.World) {
		codec := codecOf(w)
		roundTrip(t, codec.Name, codec.Fields, func(in, out []uint64) { codec.Append(out[:0], codec.Value(in)) })
	}}
}

func roundTripComponents(t *testing.T, w *ecs.World) {
	raw := w.Raw()
	for _, c := range raw.Model().Components {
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
func roundTrip(t *testing.T, name string, fields []gensupport.Field, through func(in, out []uint64)) {
	for range 20 {
		valid := appendValue(nil, gensupport.Type{Base: gensupport.TypeStruct, Fields: fields})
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

// appendValue appends a random value, laid out as model.Type.Words describes.
func appendValue(words []uint64, t gensupport.Type) []uint64 {
	end := len(words) + t.Words()
	pad := func() []uint64 { return append(words, make([]uint64, end-len(words))...) }
	if t.Optional {
		if random.IntN(2) == 0 {
			return pad()
		}
		words = append(words, 1)
	}
	switch t.Base {
	case gensupport.TypeStruct:
		for _, field := range t.Fields {
			words = appendValue(words, field.Type)
		}
	case gensupport.TypeList:
		length := random.IntN(t.Capacity + 1)
		words = append(words, uint64(length))
		for range length {
			words = appendValue(words, *t.Elem)
		}
	case gensupport.TypeArray:
		t.Optional = false
		array := make([]uint64, t.Words())
		for i := range t.Capacity {
			t.Items().Set(array, i, appendValue(nil, *t.Elem))
		}
		words = append(words, array...)
	case gensupport.TypeString, gensupport.TypeBytes:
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

func scalar(base gensupport.Base) uint64 {
	bits := random.Uint64()
	switch base {
	case gensupport.TypeBool, gensupport.TypeButton:
		return bits & 1
	case gensupport.TypeInt8, gensupport.TypeInt16, gensupport.TypeInt32:
		return uint64(int64(bits) >> (64 - 8<<(base-gensupport.TypeInt8)))
	case gensupport.TypeUint8:
		return bits >> 56
	case gensupport.TypeUint16, gensupport.TypeEnum:
		return bits >> 48
	case gensupport.TypeUint32, gensupport.TypeKind:
		return bits >> 32
	case gensupport.TypeFloat, gensupport.TypeAngle, gensupport.TypeVec2, gensupport.TypeVec3, gensupport.TypeQuat:
		return uint64(math.Float32bits(float32(random.NormFloat64())))
	}
	return bits
}
