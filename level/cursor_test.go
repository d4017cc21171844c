package level_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

func TestACursorAnswersAsItsLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	offset := func(most float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * most)
	}
	var levels [2]*level.Level
	for i := range levels {
		source := level.Source{Materials: []level.Material{{Name: "plain"}}}
		for range 200 {
			contents := []level.Contents{level.Solid, level.Water}[random.IntN(2)]
			source.Brushes = append(source.Brushes, level.BoxBrush(level.BoxAround(offset(20)).Grow(0.5+2*random.Float32()), contents, 0))
		}
		var err error
		if levels[i], err = level.New(source); err != nil {
			t.Fatal(err)
		}
	}
	var cursor level.Cursor
	var at mgl32.Vec3
	blocked := 0
	for i := range 20000 {
		l, box := levels[i/100%2], level.Box{}.Grow(float32(i/7%3)/2)
		to := at.Mul(0.99).Add(offset([]float32{0.3, 1, 6}[i%3]))
		want := l.Trace(box, at, to, level.Solid)
		if got := cursor.Trace(l, box, at, to, level.Solid); got != want {
			t.Fatalf("from %v to %v: got %+v, want %+v", at, to, got, want)
		}
		if got, want := cursor.Contents(l, box, to), l.Contents(box, to); got != want {
			t.Fatalf("at %v: got %v, want %v", to, got, want)
		}
		if at = to; want.Blocked {
			blocked++
		}
	}
	if blocked < 1000 {
		t.Errorf("only %d moves met anything", blocked)
	}
}
