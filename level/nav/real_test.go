package nav

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
	"github.com/chitin-ecs/chitin/level/internal/realmaps"
)

var survey = flag.Bool("survey", false, "run along paths on every real map, which takes minutes")

const mostPaths = 3

var flagMaps = []string{"oa_bases3", "ctf_gate1", "oasago2", "ps37ctf", "oa_spirit3"}

func flags(l *level.Level) (found []vec) {
	for _, e := range l.Entities() {
		if e.Class == "team_CTF_redflag" || e.Class == "team_CTF_blueflag" {
			found = append(found, e.Position)
		}
	}
	return found
}

// travel runs from one point to another as a bot would, with a new path
// whenever it is lost. It returns how many paths that took.
func travel(t *testing.T, g *Graph, from, to vec) (paths int, arrived bool) {
	if len(g.level.Movers()) > 0 {
		return travelAmongMovers(t, g, from, to)
	}
	r := runner{level: g.level, body: g.body, Motion: Motion{Position: g.settle(from)}}
	for r.harm == "" && paths < mostPaths {
		path, ok := g.Path(r.Position, to)
		if !ok {
			break
		}
		paths++
		err := r.follow(g, path)
		if err == nil {
			return paths, true
		}
		t.Logf("from %v to %v: lost %v", from, to, err)
	}
	return paths, false
}

// travelAmongMovers is travel by the stock movement, since the runner has no movers.
func travelAmongMovers(t *testing.T, g *Graph, from, to vec) (paths int, arrived bool) {
	w := newWalker(t, g, from)
	for !w.isHurt() && paths < mostPaths {
		path, ok := g.PathAmong(w.movers, w.position(), to)
		if !ok {
			break
		}
		paths++
		err := w.follow(path)
		if err == nil {
			return paths, true
		}
		t.Logf("from %v to %v: lost %v", from, to, err)
	}
	return paths, false
}

func TestBodiesCrossRealMaps(t *testing.T) {
	human, small, large := soldier(32), soldier(32), soldier(32)
	human.JumpSpeed, human.Box.Max[2] = 220, 35
	small.Box, small.Speed, small.AirAcceleration, small.JumpSpeed = level.Box{}.Grow(15), 448, 448, 250
	large.Box, large.JumpSpeed = level.Box{Min: vec{-32, -32, -22}, Max: vec{32, 32, 70}}, 170
	packs := realmaps.Open(t, realmaps.Archives...)
	for _, name := range realmaps.Sample(flagMaps, len(flagMaps)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := realmaps.Load(t, packs, name)
			goals := flags(l)
			for _, body := range []Body{human, small, large} {
				g := mustBuild(t, l, body)
				starts := goals
				if body != large { // which does not fit at every start
					starts = append(realmaps.Starts(l), goals...)
				}
				for _, start := range starts {
					for _, goal := range goals {
						if _, arrived := travel(t, g, start, goal); !arrived {
							t.Errorf("%v did not get from %v to %v", body.Box, start, goal)
						}
					}
				}
			}
		})
	}
}

func TestSurveyOfRealMaps(t *testing.T) {
	packs := realmaps.Open(t, realmaps.Archives...)
	names := []string{"aggressor", "oa_dm4", "q3dm6ish", "am_lavactf", "oa_koth2", "wrackdm17"}
	if *survey {
		names = bsp.Maps(packs)
	}
	var trips, atOnce, atLast int
	for _, name := range realmaps.Sample(names, 3) {
		g := mustBuild(t, realmaps.Load(t, packs, name), soldier(32))
		random := rand.New(rand.NewPCG(1, 1))
		for range 50 {
			paths, arrived := travel(t, g, g.Place(random.IntN(g.Places())), g.Place(random.IntN(g.Places())))
			if trips++; paths == 0 {
				t.Errorf("%s: no path within the main area", name)
			}
			if arrived {
				atLast++
			}
			if arrived && paths == 1 {
				atOnce++
			}
		}
	}
	t.Logf("of %d trips, %d arrived by their first path and %d within three", trips, atOnce, atLast)
	if atOnce < trips*95/100 || atLast < trips*97/100 {
		t.Error("too few arrived")
	}
}

func BenchmarkBuild(b *testing.B) {
	l := realmaps.Load(b, realmaps.Open(b, realmaps.Archives...), "oasago2")
	for b.Loop() {
		mustBuild(b, l, soldier(32))
	}
}

func BenchmarkPath(b *testing.B) {
	g := mustBuild(b, realmaps.Load(b, realmaps.Open(b, realmaps.Archives...), "oasago2"), soldier(32))
	random := rand.New(rand.NewPCG(1, 1))
	b.ReportAllocs()
	for b.Loop() {
		if _, ok := g.Path(g.Place(random.IntN(g.Places())), g.Place(random.IntN(g.Places()))); !ok {
			b.Fatal("no path")
		}
	}
}
