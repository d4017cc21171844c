package tilemap_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/level"
)

func TestTilesAreKeptInChunksOnBothSidesOfTheOrigin(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, "")
	s.w.Batch(func() { // so that the chunks do not exist yet
		s.check(s.Fill(image.Rect(-2, -2, 2, 2), air))
		s.Set(image.Pt(-1, 1), water)
		equal(s, "a tile that was just set", s.At(image.Pt(-1, 1)), water)
	})
	equal(s, "chunks", s.w.Len(), 4)
	equal(s, "a cell with no chunk was set", s.Set(image.Pt(64, 0), air), false)

	loaded := newScene(t, components.PlaneTopDown, "....")
	s.check(must(save.Parse(must(save.Marshal(s.w, nil)))).Load(loaded.w))
	for cell, want := range map[image.Point]uint8{{-1, 1}: water, {-2, -2}: air, {-3, 0}: rock, {3, 0}: rock, {900, 0}: rock} {
		equal(s, "the tile at "+cell.String(), s.At(cell), want)
		equal(s, "the loaded tile at "+cell.String(), loaded.At(cell), want)
	}
	equal(s, "the cell of a position", s.CellAt(vec{-0.1, 1.9, 7}), image.Pt(-1, 1))
}

func TestMistakesAreRefused(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, "")
	_, twice := tilemap.New(s.w, config)
	_, unimported := tilemap.New(ecs.NewWorld(components.Schema), config)
	_, negative := tilemap.New(ecs.NewWorld(tilemap.Schema), tilemap.Config{TileSize: -1})
	for what, err := range map[string]error{
		"a second map": twice, "a schema without chunks": unimported, "a negative size": negative,
		"a huge area": s.Fill(image.Rect(0, 0, 1<<30, 1<<30), air),
	} {
		equal(s, "an error for "+what, err != nil, true)
	}
}

func TestATraceStopsWhereSmallStepsWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := newScene(t, components.PlaneTopDown, "")
	s.check(s.Fill(image.Rect(-20, -20, 20, 20), air))
	for range 120 {
		s.Set(image.Pt(random.IntN(40)-20, random.IntN(40)-20), rock)
	}
	somewhere := func() vec { // often on a line of the grid
		return vec{float32(random.IntN(160)-80) / 4, float32(random.IntN(4000)-2000) / 100, 0}
	}
	blocked := 0
	for range 3000 {
		half := []float32{0, 0.4, 0.5, 1.3}[random.IntN(4)]
		box := level.Box{Min: vec{-half, -half, 0}, Max: vec{half, half, 0}}
		from, to := somewhere(), somewhere()
		hit := s.Trace(box, from, to, level.Solid)
		if equal(s, "starting inside", hit.StartSolid, s.Contents(box, from)&level.Solid != 0); hit.StartSolid {
			continue
		}
		for step := float32(0); step <= 1; step += 1.0 / 64 {
			if at := from.Add(hit.Position.Sub(from).Mul(step)); s.Contents(box, at)&level.Solid != 0 {
				t.Fatalf("a box of %v passes through a tile at %v, from %v to %v", half, at, from, to)
			}
		}
		if !hit.Blocked {
			continue
		}
		blocked++
		way := to.Sub(from)
		beyond := hit.Position.Add(way.Mul(1.6 * s.Skin() / -way.Dot(hit.Normal)))
		if s.Contents(box.Grow(s.Skin()), beyond)&level.Solid == 0 {
			t.Fatalf("a box of %v stops at %v for nothing, from %v to %v", half, hit.Position, from, to)
		}
	}
	equal(s, "enough are blocked", blocked > 1000, true)
}

func TestAnyTraceEnds(t *testing.T) {
	w := ecs.NewWorld(tilemap.Schema)
	s := &scene{T: t, Map: must(tilemap.New(w, tilemap.Config{Contents: config.Contents}))}
	s.check(s.Fill(image.Rect(0, 0, 1, 1), rock))
	nan, huge := float32(math.NaN()), float32(math.MaxFloat32)
	for _, far := range []vec{{nan, nan, 0}, {huge, -huge, 0}, {float32(math.Inf(1)), 5, 0}} {
		equal(s, "a ray to nowhere is blocked", s.Trace(level.Box{}, vec{5, 5, 0}, far, level.Solid).Blocked, false)
	}
	equal(s, "a ray from far off is blocked", s.Trace(level.Box{}, vec{-1e5, 0.5, 0}, vec{1e5, 0.5, 0}, level.Solid).Blocked, true)
	equal(s, "a huge box is blocked", s.Trace(level.Box{}.Grow(1e9), vec{}, vec{1, 0, 0}, level.Solid).Blocked, true)
}
