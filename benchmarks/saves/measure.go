package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"time"

	after "github.com/chitin-ecs/chitin/benchmarks/saves/after"
	before "github.com/chitin-ecs/chitin/benchmarks/saves/before"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
)

// cost is what one call takes. Memory is in multiples of the file's size.
type cost struct {
	Allocated float64 `json:"allocated"`
	Peak      float64 `json:"peak"`
	Kept      float64 `json:"kept"`
	Ms        float64 `json:"ms"`
}

type result struct {
	Name      string `json:"name"`
	Entities  int    `json:"entities"`
	FileBytes int64  `json:"file_bytes"`
	Save      cost   `json:"save"`
	Load      cost   `json:"load"`
	Migrate   cost   `json:"migrate"`
}

// measure loads the workload's save in dir, which it first writes if there is none.
func (l workload) measure(dir string, entities int) (r result, err error) {
	w, err := l.build(entities)
	if err != nil {
		return r, err
	}
	path := filepath.Join(dir, l.name+".save")
	if _, err := os.Stat(path); err != nil {
		if err := save.WriteFile(path, w, nil); err != nil {
			return r, err
		}
	}
	file, err := os.Stat(path)
	if err != nil {
		return r, err
	}
	r = result{Name: l.name, Entities: entities, FileBytes: file.Size()}
	r.Save, err = costOf(r.FileBytes, func() error {
		_, err := save.Marshal(w, nil)
		return err
	})
	if err != nil {
		return r, err
	}

	hash := w.Hash()
	loaded := ecs.NewWorld(before.Schema)
	r.Load, err = costOf(r.FileBytes, func() error { return load(path, loaded) })
	if err != nil {
		return r, err
	}
	if loaded.Hash() != hash {
		return r, errors.New("the loaded world is not the saved one")
	}
	migrated := ecs.NewWorld(after.Schema)
	r.Migrate, err = costOf(r.FileBytes, func() error { return load(path, migrated) })
	if migrated.Len() != entities && err == nil {
		err = fmt.Errorf("the migrated world has %d entities", migrated.Len())
	}
	return r, err
}

func load(path string, w *ecs.World) error {
	s, err := save.ReadFile(path)
	if err != nil {
		return err
	}
	return s.Load(w)
}

func costOf(fileBytes int64, work func() error) (cost, error) {
	runtime.GC()
	var start, end runtime.MemStats
	runtime.ReadMemStats(&start)
	done := make(chan struct{})
	peak := make(chan uint64)
	go func() { peak <- watchHeap(done) }()
	began := time.Now()
	err := work()
	took := time.Since(began)
	close(done)
	highest := <-peak
	runtime.GC()
	runtime.ReadMemStats(&end)
	runtime.KeepAlive(work)

	times := func(from, to uint64) float64 { return max(float64(to)-float64(from), 0) / float64(fileBytes) }
	return cost{
		Allocated: times(start.TotalAlloc, end.TotalAlloc), Peak: times(start.HeapAlloc, highest),
		Kept: times(start.HeapAlloc, end.HeapAlloc), Ms: took.Seconds() * 1000,
	}, err
}

// watchHeap returns the most that the heap held, garbage included, in samples a millisecond apart.
func watchHeap(done <-chan struct{}) (peak uint64) {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	ticker := time.NewTicker(time.Millisecond)
	defer ticker.Stop()
	for running := true; running; {
		select {
		case <-done:
			running = false
		case <-ticker.C:
		}
		metrics.Read(sample)
		peak = max(peak, sample[0].Value.Uint64())
	}
	return peak
}
