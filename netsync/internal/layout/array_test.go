package layout_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/tiles"
)

func TestRedoLeavesTheOtherNumbersOfAWord(t *testing.T) {
	w := ecs.NewWorld(tiles.Schema)
	id, _ := ecs.ComponentID[tiles.Terrain](w)
	c := &layout.New(w).Components[id]
	words, before, after := make([]uint64, c.Words), make([]uint64, c.Words), make([]uint64, c.Words)
	words[7] = 0x0003_0003_0300_0003
	before[7] = 0x0001_0001_0001_0001
	after[7] = 0x0001_0001_0002_0001
	c.Redo(words, before, after)
	if words[7] != 0x0003_0003_0002_0003 {
		t.Errorf("got %#016x", words[7])
	}
}
