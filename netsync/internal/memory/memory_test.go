package memory

import (
	"slices"
	"testing"
)

func TestAListKeepsItsItemsAndGainsZeros(t *testing.T) {
	list := []int{1, 2, 3}[:2]
	for _, length := range []int{1, 3, 100, 1 << 20} {
		Extend(&list, length)
		want := max(length, 2)
		if len(list) != want || list[1] != 2 || slices.Max(list) != 2 || cap(list) > want+want/8+16 {
			t.Errorf("at %d it has %d of %d items, and the highest is %d", length, len(list), cap(list), slices.Max(list))
		}
	}
}

func TestAFramesListShrinksOnlyAfterAQuietFrame(t *testing.T) {
	busy := make([]int, 100_000)
	if kept := Trimmed(busy); len(kept) != 0 || cap(kept) != cap(busy) {
		t.Errorf("after a busy frame it has %d of %d", len(kept), cap(kept))
	}
	if kept := Trimmed(busy[:100]); len(kept) != 0 || cap(kept) > 200 {
		t.Errorf("after a quiet frame it has %d of %d", len(kept), cap(kept))
	}
}
