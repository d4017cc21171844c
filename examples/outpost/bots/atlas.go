package bots

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
)

const (
	spacingShare = 0.85 // of a body's width: coarser than nav's default, for quicker paths
	maxSpacing   = 32
	landmarks    = 96  // spots of each territory
	gateDistance = 600 // on foot from home
	fearlessDrop = 640 // for a body that falls do not hurt
)

// Atlas is what bots know of a map before a match: its paths, and where the bases
// begin. It never changes, so any number of worlds and goroutines may share it.
type Atlas struct {
	level       *level.Level
	gaits       map[ecs.Kind]*gait
	territories [game.Humans + 1]territory
}

// gait is the paths of some bodies. Its box holds each of theirs, and stands on its position.
type gait struct {
	*nav.Graph
	body nav.Body
}

// territory is a map as one team sees it. Its points are on the floor.
type territory struct {
	home  mgl32.Vec3
	walks *gait // of its builder
	spots []spot
	gates []mgl32.Vec3 // where the ways out leave the base, relative to home
}

// spot is a roomy place that a team can reach.
type spot struct {
	at mgl32.Vec3
	// The distances on foot from home and on to the enemy's, as shares of that between the two.
	out, onward float32
}

func (s spot) depth() float32 { return s.out / (s.out + s.onward) }

// Survey works out the ways through a map for every class, at the schema's own sizes and speeds.
func Survey(m *maps.Map) (*Atlas, error) {
	w, err := game.NewWorld(m)
	if err != nil {
		return nil, err
	}
	atlas := &Atlas{level: m.Level, gaits: map[ecs.Kind]*gait{}}
	groups := gaitGroups(w)
	built := make(chan error, len(groups))
	for _, kinds := range groups {
		g := &gait{body: sharedBody(w, kinds)}
		for _, kind := range kinds {
			atlas.gaits[kind] = g
		}
		go func() {
			var err error
			g.Graph, err = nav.Build(m.Level, g.body)
			built <- err
		}()
	}
	// The first failure is told at once: on a map that is too large, the other graphs take long.
	for range groups {
		if err := <-built; err != nil {
			return nil, fmt.Errorf("bots cannot find their way in %s: %w", m.Name, err)
		}
	}
	for _, side := range sides {
		body, _ := builderOf(w, side)
		atlas.territories[side] = territory{home: homeOf(w, side), walks: atlas.gaits[body]}
	}
	var work sync.WaitGroup
	for _, side := range sides {
		enemy := atlas.territories[game.Enemy(side)].home
		work.Go(func() { atlas.territories[side].explore(enemy) })
	}
	work.Wait()
	return atlas, nil
}

// gaitGroups returns the schema's groups, and one for each body that it leaves out.
func gaitGroups(w *ecs.World) (groups [][]ecs.Kind) {
	left := slices.Clone(ecs.KindsWith[game.Fighter](w))
	for _, g := range ecs.Resource[game.BotTactics](w).Gaits.Items() {
		if bodies := g.Bodies.Items(); len(bodies) > 0 {
			groups = append(groups, bodies)
			left = slices.DeleteFunc(left, func(kind ecs.Kind) bool { return slices.Contains(bodies, kind) })
		}
	}
	return slices.AppendSeq(groups, slices.Chunk(left, 1))
}

// sharedBody is as large as the largest of some kinds, and as able as the least.
func sharedBody(w *ecs.World, kinds []ecs.Kind) nav.Body {
	const most = math.MaxFloat32
	b := nav.Body{
		Gravity: components.SpaceOf(w).Gravity(), MaxDrop: fearlessDrop,
		Speed: most, StepHeight: most, JumpSpeed: most, AirAcceleration: most,
	}
	for _, kind := range kinds {
		box, mover := ecs.OfKind[components.Body](w, kind).Box(), ecs.OfKind[components.Mover](w, kind)
		b.Box = b.Box.Union(box.Translate(above(-box.Min.Z())))
		b.Speed, b.StepHeight = min(b.Speed, mover.Speed), min(b.StepHeight, mover.StepHeight)
		b.JumpSpeed, b.AirAcceleration = min(b.JumpSpeed, mover.JumpSpeed), min(b.AirAcceleration, mover.AirAcceleration*mover.Speed)
		if fall := ecs.OfKind[components.FallDamage](w, kind); fall != nil {
			bearable := fall.SafeSpeed + (fall.WorstSpeed-fall.SafeSpeed)/3
			b.MaxDrop = min(b.MaxDrop, bearable*bearable/(2*b.Gravity))
		}
	}
	b.Spacing = min(b.Box.Size().X()*spacingShare, maxSpacing)
	return b
}

// homeOf returns the floor under a team's main building, or else under another.
func homeOf(w *ecs.World, side uint8) (home mgl32.Vec3) {
	for e := range components.Buildings(w, side) {
		home = feetOf(ecs.Get[components.Body](w, e).Bounds(ecs.Get[components.Transform](w, e)))
		if ecs.Has[components.MainBuildable](w, e) {
			break
		}
	}
	return home
}

// explore samples the map evenly, and measures each sample from both bases.
func (t *territory) explore(enemy mgl32.Vec3) {
	direct, _, ok := t.walks.measure(t.home, enemy)
	if !ok {
		direct = detmath.Distance(enemy, t.home)
	}
	direct = max(direct, 1)
	count := min(landmarks, t.walks.Places())
	for i := range count {
		at := t.walks.Place((2*i + 1) * t.walks.Places() / (2 * count))
		out, gate, ok := t.walks.measure(t.home, at)
		if !ok {
			continue
		}
		if out > 2*gateDistance {
			t.gates = append(t.gates, gate.Sub(t.home))
		}
		onward, _, ok := t.walks.measure(at, enemy)
		if !ok {
			onward = detmath.Distance(enemy, at)
		}
		t.spots = append(t.spots, spot{at, out / direct, max(onward, 1) / direct})
	}
}

// measure returns the length of a path, and the point where it leaves a base at its start.
func (g *gait) measure(from, to mgl32.Vec3) (length float32, gate mgl32.Vec3, ok bool) {
	path, ok := g.Path(from.Add(above(1)), to.Add(above(1)))
	gate = from
	for _, next := range path {
		if leg := next.Position.Sub(from); next.Move != nav.Teleport {
			if length < gateDistance && next.Move == nav.Walk {
				gate = detmath.AddScaled(from, components.Unit(leg), min(detmath.Len(leg), gateDistance-length))
			}
			length += detmath.Len(leg)
		}
		from = next.Position
	}
	return length, gate, ok
}
