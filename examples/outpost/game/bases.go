package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// site is a building as a node of a spanning forest.
type site struct {
	at      mgl32.Vec3
	cluster level.Cluster
	main    bool
	parent  int // an earlier site, or -1
	length  float32
}

// ThinkSurvey spots the enemy buildings that the team's players see, and groups what the team knows into bases.
func (b *Bases) ThinkSurvey(ctx BasesContext, _ ecs.Duration) {
	w, side := ctx.World, ctx.Team().Side
	l := components.SpaceOf(w).Level()
	scouts := make([]site, 0, 32)
	for e, p := range Players(w) {
		if components.SideOf(w, e) == side && components.Living(w, p.Avatar) {
			eye := ecs.Get[components.Body](w, p.Avatar).EyeAt(ecs.Get[components.Transform](w, p.Avatar))
			scouts = append(scouts, site{at: eye, cluster: l.Cluster(eye)})
		}
	}
	siteOf := func(e ecs.Entity) site {
		at := positionOf(w, e)
		return site{at: at, cluster: l.Cluster(at), main: ecs.Has[components.MainBuildable](w, e)}
	}

	sites := make([]site, 0, 64)
	for e := range components.Buildings(w, side) {
		sites = append(sites, siteOf(e))
	}
	b.Own.Set(b.group(l, sites, b.Own.Cap()))

	sites = sites[:0]
	for e := range components.Buildings(w, Enemy(side)) {
		s, structure := siteOf(e), ecs.Get[Structure](w, e)
		if structure == nil {
			continue
		}
		structure.Spotted = structure.Spotted || slices.ContainsFunc(scouts, func(scout site) bool {
			return l.Sees(scout.cluster, s.cluster) && visible(w, scout.at, e)
		})
		if structure.Spotted {
			sites = append(sites, s)
		}
	}
	b.Enemy.Set(b.group(l, sites, b.Enemy.Cap()))
}

// group cuts the unusually long edges of the sites' spanning forest, and returns
// up to a number of the trees that are left: the main base first, and then the largest.
func (b *Bases) group(l *level.Level, sites []site, most int) []Base {
	span(l, sites)
	var lengths []float32
	for _, s := range sites {
		if s.parent >= 0 {
			lengths = append(lengths, s.length)
		}
	}
	const rounding = 1.0001
	mean, deviation := spread(lengths)
	var trees [][]site
	treeOf := make([]int, len(sites))
	for i, s := range sites {
		if s.parent >= 0 && s.length <= (mean+float32(b.Deviations*deviation))*rounding {
			treeOf[i] = treeOf[s.parent]
		} else {
			treeOf[i], trees = len(trees), append(trees, nil)
		}
		trees[treeOf[i]] = append(trees[treeOf[i]], s)
	}
	weight := func(tree []site) int {
		if holdsMain(tree) {
			return math.MaxInt
		}
		return len(tree)
	}
	slices.SortStableFunc(trees, func(x, y []site) int { return cmp.Compare(weight(y), weight(x)) })
	bases := make([]Base, min(len(trees), most))
	for i := range bases {
		bases[i] = b.measure(trees[i])
	}
	return bases
}

// span is Prim's algorithm over the pairs that may see each other. It reorders the sites so that each follows its parent.
func span(l *level.Level, sites []site) {
	for i := range sites {
		sites[i].parent, sites[i].length = -1, math.MaxFloat32
	}
	for done := range sites {
		next := done + 1
		for i := next; i < len(sites); i++ {
			if length := detmath.Distance(sites[i].at, sites[done].at); length < sites[i].length && l.Sees(sites[done].cluster, sites[i].cluster) {
				sites[i].parent, sites[i].length = done, length
			}
			if sites[i].length < sites[next].length {
				sites[i], sites[next] = sites[next], sites[i]
			}
		}
	}
}

func (b *Bases) measure(tree []site) Base {
	var center mgl32.Vec3
	for _, s := range tree {
		center = detmath.AddScaled(center, s.at, 1/float32(len(tree)))
	}
	distances := make([]float32, len(tree))
	for i, s := range tree {
		distances[i] = detmath.Distance(s.at, center)
	}
	mean, deviation := spread(distances)
	return Base{Center: center, Radius: max(mean+deviation, b.MinRadius), Outpost: !holdsMain(tree)}
}

func holdsMain(tree []site) bool {
	return slices.ContainsFunc(tree, func(s site) bool { return s.main })
}

// spread returns the mean of some values, and their standard deviation as a population.
func spread(values []float32) (mean, deviation float32) {
	var variance float32
	for _, value := range values {
		mean += value / float32(len(values))
	}
	for _, value := range values {
		variance += (value - mean) * (value - mean) / float32(len(values))
	}
	return mean, float32(math.Sqrt(float64(variance)))
}

// nearest returns the team's own base that is nearest a point. It needs at least one.
func (b *Bases) nearest(to mgl32.Vec3) Base {
	return slices.MinFunc(b.Own.Items(), func(x, y Base) int {
		return cmp.Compare(detmath.Distance(x.Center, to), detmath.Distance(y.Center, to))
	})
}

// warn tells a team that the base around a point is under attack, and keeps its buildings quiet for a while.
func warn(w *ecs.World, side uint8, at mgl32.Vec3) {
	team := headquarters(w, side)
	bases := ecs.Get[Bases](w, team)
	if bases == nil || bases.Own.Len() == 0 {
		return
	}
	attacked := bases.nearest(at)
	EmitBaseAttacked(w, team, BaseAttacked{Base: attacked})
	for table := range directoryOf(w).structures.Tables() {
		for i := range table.Structure {
			if table.Team[i].Side == side && bases.nearest(table.Transform[i].Position) == attacked {
				table.Structure[i].QuietUntil = w.Now().Add(bases.WarnEvery)
			}
		}
	}
}
