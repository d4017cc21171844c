package history_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/history"
)

func TestArraysGiveEachKeptVersionForLittleMemory(t *testing.T) {
	const length, kept = 1000, 8
	random := rand.New(rand.NewPCG(1, 1))
	var arrays history.Arrays
	versions := [][]uint64{make([]uint64, length)}
	for frame := 1; frame <= 100; frame++ {
		words := slices.Clone(versions[frame-1])
		if frame < 50 && frame%3 == 0 { // as when a component comes or goes
			words = append(words[:random.IntN(len(words))], make([]uint64, 1+random.IntN(length/2))...)
		}
		words[random.IntN(len(words))] = random.Uint64()
		versions = append(versions, words)
		oldest := max(frame-kept, 1)
		arrays.Push(int64(frame), words, int64(oldest))
		for at := oldest; at <= frame; at++ {
			if got := arrays.Append([]uint64{7}, int64(at)); got[0] != 7 || !slices.Equal(got[1:], versions[at]) {
				t.Fatalf("in frame %d, the version of %d is wrong", frame, at)
			}
		}
	}
	if arrays.Words() > 2*length {
		t.Errorf("it holds %d words", arrays.Words())
	}
}
