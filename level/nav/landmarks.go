package nav

import (
	"slices"

	"github.com/chitin-ecs/chitin/detmath"
)

const (
	landmarkCount = 8
	unreachable   = 1e30 // not infinity, since two of them must cancel
)

// landmarkCosts holds a place's cheapest costs from and to a few far-flung
// places. Unlike distance, these bound the cost of a path correctly where there
// are teleporters, and they reveal most hopeless searches before they start.
type landmarkCosts struct{ from, to [landmarkCount]float32 }

// estimate returns a lower bound on the cost of a path.
func (g *Graph) estimate(from, to int32) float32 {
	a, b := &g.landmarks[from], &g.landmarks[to]
	var bound float32
	for i := range landmarkCount {
		if c := b.from[i] - a.from[i]; c > bound {
			bound = c
		}
		if c := a.to[i] - b.to[i]; c > bound {
			bound = c
		}
	}
	return bound
}

func (b *builder) placeLandmarks() {
	b.landmarks = make([]landmarkCosts, len(b.places))
	b.main = slices.DeleteFunc(b.mainArea(), func(p int32) bool { return !b.places[p].open || b.places[p].mechanism != 0 })
	if len(b.main) == 0 {
		return
	}
	// Each landmark is the place farthest from those before it.
	gaps := make([]float32, len(b.main))
	for k := range b.main {
		gaps[k] = detmath.Distance(b.Place(k), b.Place(0))
	}
	for i := range landmarkCount {
		landmark := b.main[slices.Index(gaps, slices.Max(gaps))]
		for k := range gaps {
			if gap := detmath.Distance(b.Place(k), b.places[landmark].position); i == 0 || gap < gaps[k] {
				gaps[k] = gap
			}
		}
		from, to := b.costs(landmark, b.movesFrom), b.costs(landmark, b.movesInto)
		for p := range b.landmarks {
			b.landmarks[p].from[i], b.landmarks[p].to[i] = from[p], to[p]
		}
	}
}

// costs runs Dijkstra's algorithm from a place.
func (b *builder) costs(source int32, moves func(int32, func(int32, float32))) []float32 {
	costs := slices.Repeat([]float32{unreachable}, len(b.places))
	costs[source] = 0
	open := queue{{0, source}}
	var current entry
	relax := func(next int32, cost float32) {
		if cost += current.priority; cost < costs[next] {
			costs[next] = cost
			open.push(entry{cost, next})
		}
	}
	for len(open) > 0 {
		if current = open.pop(); current.priority == costs[current.place] {
			moves(current.place, relax)
		}
	}
	return costs
}

// mainArea returns the strongly connected component that holds the most
// entities, or else the most places.
func (b *builder) mainArea() (area []int32) {
	component, count := b.components()
	if count == 0 {
		return nil
	}
	scores := make([]int64, count)
	for _, c := range component {
		scores[c]++
	}
	for _, e := range b.level.Entities() {
		if p := b.nearest(b.settle(e.Position), 1, func(i int32) bool { return !b.places[i].away }); p != none {
			scores[component[p]] += MaxPlaces
		}
	}
	best := int32(slices.Index(scores, slices.Max(scores)))
	for p, c := range component {
		if c == best {
			area = append(area, int32(p))
		}
	}
	return area
}

// components numbers the strongly connected components by Kosaraju's algorithm.
func (b *builder) components() (component []int32, count int32) {
	// The stack holds places to enter, and the complements of those to finish.
	var stack, finished []int32
	seen := make([]bool, len(b.places))
	for root := range int32(len(b.places)) {
		for stack = append(stack, root); len(stack) > 0; {
			p := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if p < 0 {
				finished = append(finished, ^p)
			} else if !seen[p] {
				seen[p], stack = true, append(stack, ^p)
				b.movesFrom(p, func(next int32, _ float32) {
					if !seen[next] {
						stack = append(stack, next)
					}
				})
			}
		}
	}
	component = slices.Repeat([]int32{none}, len(b.places))
	claim := func(p int32, _ float32) {
		if component[p] == none {
			component[p], stack = count, append(stack, p)
		}
	}
	for _, root := range slices.Backward(finished) {
		if component[root] != none {
			continue
		}
		for claim(root, 0); len(stack) > 0; {
			p := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			b.movesInto(p, claim)
		}
		count++
	}
	return component, count
}
