package bsp_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
	"github.com/chitin-ecs/chitin/level/internal/realmaps"
)

func TestRealMaps(t *testing.T) {
	count := 0
	for _, archive := range realmaps.Archives {
		packs := realmaps.Open(t, archive)
		count += len(bsp.Maps(packs))
		for _, name := range realmaps.Sample(bsp.Maps(packs), 12) {
			t.Run(archive+"/"+name, func(t *testing.T) {
				t.Parallel()
				l := realmaps.Load(t, packs, name)
				starts := realmaps.Starts(l)
				if len(starts) == 0 || len(l.Surfaces()) == 0 {
					t.Fatalf("%d starts, %d surfaces", len(starts), len(l.Surfaces()))
				}
				for i, start := range starts {
					starts[i] = land(t, l, start)
				}
				checkSealedAndVisible(t, l, starts)
				checkWinding(t, l)
				checkMovers(t, l)
			})
		}
	}
	if count != 88 {
		t.Errorf("found %d maps, want 88", count)
	}
}

// land drops a player at a start. All of these maps mean it to land unharmed.
func land(t *testing.T, l *level.Level, start mgl32.Vec3) mgl32.Vec3 {
	from, ok := l.Unstick(realmaps.Player, start, 24, level.BlocksBodies)
	hit := l.Trace(realmaps.Player, from, from.Sub(mgl32.Vec3{0, 0, 1e5}), level.BlocksBodies)
	if !ok || !hit.Blocked || hit.Normal.Z() < 0.7 || hit.Material.Sky {
		t.Fatalf("from %v: free %v, %+v", start, ok, hit)
	}
	for z := hit.Position.Z(); z <= from.Z(); z += 4 {
		if at := from.Vec2().Vec3(z); l.Contents(realmaps.Player, at)&(level.BlocksBodies|level.Lava) != 0 {
			t.Errorf("from %v it passes through a solid or lava at %v", start, at)
		}
	}
	for trigger := range l.Touching(realmaps.Player, from, hit.Position) {
		if trigger.Kind == level.Hurt {
			t.Errorf("from %v it falls into a hurt volume", start)
		}
	}
	return hit.Position
}

// checkSealedAndVisible throws boxes and rays about. The map's compiler sealed
// it, so a box that gets outside has passed through a solid. The compiler's
// visibility sets miss a few sight lines, but a misreading would miss many.
func checkSealedAndVisible(t *testing.T, l *level.Level, starts []mgl32.Vec3) {
	const throws = 2000
	random := rand.New(rand.NewPCG(1, 1))
	hidden := 0
	for i := range throws {
		at := &starts[i%len(starts)]
		to := at.Add(mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(l.Bounds().Size().Len()))
		if !l.Sees(l.Cluster(*at), l.Cluster(l.Ray(*at, to, level.Solid).Position)) {
			hidden++
		}
		hit := l.Trace(realmaps.Player, *at, to, level.BlocksBodies)
		if hit.StartSolid || !l.Bounds().Overlaps(level.BoxAround(hit.Position)) {
			t.Fatalf("a box thrown from %v toward %v left the map: %+v", *at, to, hit)
		}
		*at = hit.Position
	}
	if hidden > throws/100 {
		t.Errorf("%d of %d clear lines are hidden", hidden, throws)
	}
}

// checkMovers looks for a misread origin or direction, which would take a mover out of its map.
func checkMovers(t *testing.T, l *level.Level) {
	for i, m := range l.Movers() {
		route := m.Route
		if m.Ease { // some bob far out of sight on purpose
			route = []level.Waypoint{{Position: route[0].Position.Add(route[1].Position).Mul(0.5)}}
		}
		for _, point := range route {
			if !l.Bounds().Overlaps(point.Pose().Bounds(m.Bounds)) {
				t.Errorf("mover %d, a %s, leaves the map at %v", i, m.Entity.Class, point.Position)
			}
		}
	}
}

func checkWinding(t *testing.T, l *level.Level) {
	total, backward := 0, 0
	for _, s := range l.Surfaces() {
		for corners := range slices.Chunk(s.Indices, 3) {
			a, b, c := s.Vertices[corners[0]], s.Vertices[corners[1]], s.Vertices[corners[2]]
			if total++; b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Dot(a.Normal) < 0 {
				backward++
			}
		}
	}
	if backward > total/20 {
		t.Errorf("%d of %d triangles face away from their normals", backward, total)
	}
}

const benchmarkMap = "oasago2"

func BenchmarkLoad(b *testing.B) {
	packs := realmaps.Open(b, realmaps.Archives...)
	for b.Loop() {
		realmaps.Load(b, packs, benchmarkMap)
	}
}

func BenchmarkQuery(b *testing.B) {
	l := realmaps.Load(b, realmaps.Open(b, realmaps.Archives...), benchmarkMap)
	random, starts := rand.New(rand.NewPCG(1, 1)), realmaps.Starts(l)
	var points, ways [1024]mgl32.Vec3
	var clusters [1024]level.Cluster
	for i := range points {
		ways[i] = mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, (random.Float32() - 0.5) / 4}.Normalize()
		from := starts[i%len(starts)].Add(mgl32.Vec3{0, 0, 16})
		points[i] = from.Add(l.Trace(realmaps.Player, from, from.Add(ways[i].Mul(1000)), level.BlocksBodies).Position).Mul(0.5)
		clusters[i] = l.Cluster(points[i])
	}
	for _, c := range []struct {
		name  string
		query func(i int) bool
	}{
		{"Ray", func(i int) bool { return l.Ray(points[i], points[i].Add(ways[1023-i].Mul(8192)), level.Solid).Blocked }},
		{"Step", func(i int) bool {
			return l.Trace(realmaps.Player, points[i], points[i].Add(ways[1023-i].Mul(8)), level.BlocksBodies).Blocked
		}},
		{"Cluster", func(i int) bool { return l.Cluster(points[i]) != level.NoCluster }},
		{"Sees", func(i int) bool { return l.Sees(clusters[i], clusters[1023-i]) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				c.query(i % len(points))
			}
		})
	}
}
