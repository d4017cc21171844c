package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// search is the memory for A*, kept between runs.
type search struct {
	visits []visit
	round  uint32 // visits of other rounds are stale
	open   queue
	route  []int32
}

type visit struct {
	round   uint32
	blocked uint32 // the last round in which an obstacle was there
	before  int32
	cost    float32
	done    bool
}

// begin starts a round, and marks the places where the body would touch an obstacle.
func (s *search) begin(g *Graph, obstacles []level.Box) {
	if s.round++; s.round == 0 {
		clear(s.visits)
		s.round++
	}
	for _, o := range obstacles {
		// A body steps onto what is low, and cuts corners by up to half a spacing.
		margin := mgl32.Vec3{1, 1, 0}.Mul(g.body.Spacing / 2)
		low, high := o.Min.Sub(g.body.Box.Max).Sub(margin), o.Max.Sub(g.body.Box.Min).Add(margin).Sub(up(g.body.StepHeight))
		left, bottom := g.columnOf(low)
		right, top := g.columnOf(high)
		for y := max(bottom, 0); y <= min(top, g.height); y++ {
			for x := max(left, 0); x <= min(right, g.width); x++ {
				for i, end := g.column(x, y); i < end; i++ {
					if p := &g.places[i].position; p[2] >= low[2] && p[2] <= high[2] &&
						p[0] >= low[0] && p[0] <= high[0] && p[1] >= low[1] && p[1] <= high[1] {
						s.visits[i].blocked = s.round
					}
				}
			}
		}
	}
}

func (s *search) isBlocked(place int32) bool { return s.visits[place].blocked == s.round }

func (s *search) run(g *Graph, start, goal int32) bool {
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
		g.movesFrom(current, func(next int32, cost float32) {
			if cost += here.cost; s.isBlocked(next) {
				cost += obstacleCost
			}
			if v := &s.visits[next]; v.round != s.round || !v.done && cost < v.cost {
				*v = visit{round: s.round, blocked: v.blocked, before: current, cost: cost}
				if left := g.estimate(next, goal); left < unreachable/2 {
					s.open.push(entry{cost + greed*left, next})
				}
			}
		})
	}
	return false
}
