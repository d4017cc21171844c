package ecs_test

import (
	"runtime"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

func liveHeap() int {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}

func spawnInBatch(t *testing.T, w *ecs.World, entities []ecs.Entity) {
	w.Batch(func() {
		for i := range entities {
			entities[i] = spawn(t, w, ecs.NoKind, ecs.With(position{X: float32(i)}), ecs.With(velocity{Y: float32(i)}))
		}
	})
}

func TestAWorldHoldsLittleBeyondItsRows(t *testing.T) {
	const count, rowBytes, overhead = 140_000, 16, 24 // just past a power of two
	entities := make([]ecs.Entity, count)
	w := ecs.NewWorld(nil)
	before := liveHeap()
	spawnInBatch(t, w, entities)
	if each := (liveHeap() - before) / count; each > (rowBytes+overhead)*13/10 {
		t.Errorf("an entity of %d bytes takes %d", rowBytes, each)
	}
	must(t, ecs.CheckStorage(w))
	for i, e := range entities {
		if ecs.Get[position](w, e).X != float32(i) || ecs.Get[velocity](w, e).Y != float32(i) {
			t.Fatalf("entity %d lost its values as the table grew", i)
		}
	}
}

func TestLargeBatchesKeepTheirMemoryOnlyWhileTheyGoOn(t *testing.T) {
	const count = 50_000
	w := ecs.NewWorld(nil)
	entities := make([]ecs.Entity, count)
	busy := true
	placed := ecs.With(position{})
	w.AddSystem("replace", func(ecs.Tick) {
		for i := 0; busy && i < count; i++ {
			w.Despawn(entities[i])
			entities[i], _ = w.Spawn(ecs.NoKind, placed)
		}
	})
	step(w, 3)
	equal(t, "allocations in a busy tick", testing.AllocsPerRun(3, w.Step), 0)

	busy = false
	before := liveHeap()
	step(w, 70)
	if freed := before - liveHeap(); freed < count*32 {
		t.Errorf("quiet ticks freed %d bytes", freed)
	}
	equal(t, "entities", w.Len(), count)
}
