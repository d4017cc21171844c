package history

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestItKeepsEveryVersionStillOfUseUpToItsLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var h History
	var all []Version
	for frame := int64(1); frame < 600; frame += 1 + random.Int64N(3) {
		values := slices.Repeat([]int64{frame * 7}, 1+random.IntN(1+int(frame)/60))
		keepFrom := frame - frame/6
		h.Push(frame, len(values), -frame, values, keepFrom)
		all = append(all, append(Version{frame, int64(len(values)), -frame}, values...))

		for i := range h.Len() {
			if want := all[len(all)-h.Len()+i]; !slices.Equal(h.At(i)[:len(want)], want) || h.Find(want.Frame()) != i {
				t.Fatalf("in frame %d, version %d is %v and should be %v", frame, i, h.At(i), want)
			}
		}
		for past := frame - 200; past <= frame+1; past++ {
			if i := h.Find(past); i >= 0 && h.At(i).Frame() > past || i+1 < h.Len() && h.At(i+1).Frame() <= past {
				t.Fatalf("in frame %d, frame %d is found at %d", frame, past, i)
			}
		}
		if h.Len() > Most || h.Len() < min(Most, len(all)) && h.Find(keepFrom) < 0 {
			t.Fatalf("in frame %d it has %d versions, from frame %d", frame, h.Len(), h.At(0).Frame())
		}
	}
}

func TestRareChangesTakeTwoVersions(t *testing.T) {
	var h History
	for frame := int64(100); frame < 10_000; frame += 100 {
		h.Push(frame, 0, 0, []int64{frame}, frame-32)
	}
	if h.Words() != 2*(header+1) {
		t.Errorf("it takes %d words", h.Words())
	}
}

func TestItDropsEvenVersionsOfUsePastItsLimit(t *testing.T) {
	var h History
	for frame := range int64(3 * Most) {
		h.Push(frame, 0, 0, nil, -1)
	}
	if h.Len() != Most || h.At(0).Frame() != 2*Most {
		t.Errorf("it has %d versions, from frame %d", h.Len(), h.At(0).Frame())
	}
}
