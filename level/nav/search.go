package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// search is the memory for A*, kept between runs.
type search struct {
	visits []visit
	round  uint32 // visits of other rounds are stale
	open   queue
	route  []int32

	obstacles []level.Box
	here      space // with movers where they are now, if that is known
}

type visit struct {
	round   uint32
	blocked uint32 // the last round in which an obstacle was there
	before  int32
	cost    float32
	done    bool
}

// begin starts a round, and marks the places where the body would touch an obstacle.
func (s *search) begin(g *Graph) {
	if s.round++; s.round == 0 {
		clear(s.visits)
		s.round++
	}
	for _, o := range s.obstacles {
		// A body steps onto what is low, and cuts corners by up to half a spacing.
		margin := detmath.Scale(mgl32.Vec3{1, 1, 0}, g.body.Spacing/2)
		low, high := o.Min.Sub(g.body.Box.Max).Sub(margin), o.Max.Sub(g.body.Box.Min).Add(margin).Sub(up(g.body.StepHeight))
		for i := range g.within(level.Box{Min: low, Max: high}) {
			s.visits[i].blocked = s.round
		}
	}
}

func (s *search) isBlocked(place int32) bool { return s.visits[place].blocked == s.round }

// run looks for a route, which may hold errands or not.
func (s *search) run(g *Graph, start, goal int32, errands bool) bool {
	s.visits[start] = visit{round: s.round, blocked: s.visits[start].blocked, before: none}
	s.open = append(s.open[:0], entry{0, start})
	for len(s.open) > 0 {
		current := s.open.pop().place
		if current == goal {
			s.route = s.route[:0]
			for p := goal; p != none; p = s.visits[p].before {
				s.route = append(s.route, p)
			}
			slices.Reverse(s.route)
			return true
		}
		here := &s.visits[current]
		if here.done {
			continue
		}
		here.done = true
		relax := func(next int32, cost float32) {
			if g.machinery != nil && s.here.isOutOfUse(&g.places[next]) {
				return
			}
			if cost += here.cost; s.isBlocked(next) {
				cost += obstacleCost
			}
			if v := &s.visits[next]; v.round != s.round || !v.done && cost < v.cost {
				*v = visit{round: s.round, blocked: v.blocked, before: current, cost: cost}
				if left := g.estimate(next, goal); left < unreachable/2 {
					s.open.push(entry{cost + float32(greed*left), next})
				}
			}
		}
		if errands {
			g.movesFrom(current, relax)
		} else {
			g.directMovesFrom(current, relax)
		}
	}
	return false
}

// rerun looks for another route past the same obstacles, with no errand in it.
func (s *search) rerun(g *Graph, start, goal int32) bool {
	s.begin(g)
	return s.run(g, start, goal, false)
}
