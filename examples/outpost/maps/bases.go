package maps

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// plot is a building of a founded base, and the room that it needs.
type plot struct {
	name         string
	half, height float32 // a spawn's include whoever appears on it
	from         float32 // its best distance from the middle of the base
}

var (
	humanBase = []plot{
		{"reactor", 42, 106, 0}, {"telenode", 37, 90, 200}, {"telenode", 37, 90, 200}, {"arm", 32, 80, 200},
		{"medistat", 36, 70, 200}, {"mgturret", 26, 42, 120}, {"mgturret", 26, 42, 300},
	}
	alienBase = []plot{
		{"overmind", 46, 112, 0}, {"eggpod", 24, 80, 200}, {"eggpod", 24, 80, 200},
		{"acid_tube", 21, 32, 120}, {"acid_tube", 21, 32, 300},
	}
)

const (
	stride    = 24   // between the spots that are tried
	maxSpots  = 3000 // around one base
	maxSites  = 8    // tried for one base
	maxStarts = 512
	aisle     = 40 // left free around a building, where there is room
	step      = 18 // that a player walks up
	hazards   = level.Lava | level.Slime
)

// foundBases lays out two bases on a map that was made for another game.
func foundBases(l *level.Level) ([]Placement, error) {
	starts := positions(l, "info_player_deathmatch", "info_player_start",
		"team_ctf_blueplayer", "team_ctf_bluespawn", "team_ctf_redplayer", "team_ctf_redspawn")
	humans, aliens, err := baseSites(l, starts)
	if err != nil {
		return nil, err
	}
	layout, err := foundNear(l, nil, humanBase, humans, aliens, starts)
	if err != nil {
		return nil, err
	}
	return foundNear(l, layout, alienBase, aliens, humans, starts)
}

func positions(l *level.Level, classes ...string) (found []mgl32.Vec3) {
	for _, e := range l.Entities() {
		if slices.Contains(classes, strings.ToLower(e.Class)) && len(found) < maxStarts {
			found = append(found, e.Position)
		}
	}
	return found
}

// baseSites returns the two flags, or else the two starts that are farthest apart.
func baseSites(l *level.Level, starts []mgl32.Vec3) (humans, aliens mgl32.Vec3, err error) {
	if blue, red := positions(l, "team_ctf_blueflag"), positions(l, "team_ctf_redflag"); len(blue) > 0 && len(red) > 0 {
		return blue[0], red[0], nil
	}
	for i, a := range starts {
		for _, b := range starts[:i] {
			if detmath.Distance(a, b) > detmath.Distance(humans, aliens) {
				humans, aliens = a, b
			}
		}
	}
	if humans == aliens {
		err = errors.New("it has no place for bases: it needs a team_human_spawn and a team_alien_spawn, " +
			"a layout file, a red and a blue flag, or two info_player_deathmatch")
	}
	return humans, aliens, err
}

// foundNear adds a base at its site or, if that is cramped, at the nearest start with more room.
func foundNear(l *level.Level, layout []Placement, plots []plot, site, enemy mgl32.Vec3, starts []mgl32.Vec3) ([]Placement, error) {
	starts = slices.Clone(starts)
	slices.SortStableFunc(starts, func(a, b mgl32.Vec3) int { return cmp.Compare(detmath.Distance(a, site), detmath.Distance(b, site)) })
	var fullest []Placement
	for _, at := range slices.Insert(starts[:min(len(starts), maxSites)], 0, site) {
		if len(fullest) == len(layout)+len(plots) || detmath.Distance(at, site) > detmath.Distance(at, enemy) {
			continue
		}
		if tried := foundBase(l, slices.Clone(layout), plots, at, enemy); len(tried) > len(fullest) {
			fullest = tried
		}
	}
	if fullest == nil {
		return nil, fmt.Errorf("it has no room for the %s and a spawn near %v", plots[0].name, site)
	}
	return fullest, nil
}

// foundBase adds the plots that fit around a site. It returns nil unless the first two do.
func foundBase(l *level.Level, layout []Placement, plots []plot, site, enemy mgl32.Vec3) []Placement {
	spots := spotsAround(l, site)
	order := make([]int, len(spots))
	for i := range order {
		order[i] = i
	}
	toEnemy := enemy.Sub(site)
	yaw := mgl32.RadToDeg(detmath.Atan2(toEnemy.Y(), toEnemy.X()))
	for i, p := range plots {
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Compare(mgl32.Abs(spots[a].walked-p.from), mgl32.Abs(spots[b].walked-p.from))
		})
		best, least := mgl32.Vec3{}, float32(math.Inf(1))
		for _, j := range order {
			s := spots[j]
			cost := mgl32.Abs(s.walked - p.from)
			if cost >= least || crowded(layout, s.floor, p.half) || !p.fits(l, s.floor, 0) {
				continue
			}
			if !p.fits(l, s.floor, aisle) {
				cost += 250
			}
			if cost < least && p.blocks(spots, s.floor) {
				cost += 2000
			}
			if cost < least {
				best, least = s.floor, cost
			}
		}
		if !math.IsInf(float64(least), 1) {
			for j := range spots {
				spots[j].taken = spots[j].taken || p.covers(best, spots[j].floor)
			}
			// High enough for any building's box, which reaches up to 20 below its position.
			placed := Placement{Name: p.name, Position: detmath.AddScaled(best, up, min(22, float32(p.height/2)+5)), Normal: up, Yaw: yaw}
			if p.name == "telenode" || p.name == "eggpod" {
				placed.Yaw += 180 // players come out facing the other way
			}
			layout = append(layout, placed)
		} else if i < 2 {
			return nil
		}
	}
	return layout
}

func crowded(layout []Placement, floor mgl32.Vec3, half float32) bool {
	const widest = 46
	return slices.ContainsFunc(layout, func(other Placement) bool {
		d := other.Position.Sub(floor)
		return max(mgl32.Abs(d.X()), mgl32.Abs(d.Y())) < half+widest+aisle && mgl32.Abs(d.Z()) < 160
	})
}

// fits reports whether the plot, with a margin, has room and level ground at a spot.
func (p plot) fits(l *level.Level, floor mgl32.Vec3, margin float32) bool {
	if l.Contents(upright(p.half, p.height), floor.Add(up))&(level.BlocksBodies|level.Liquid|level.NoDrop) != 0 {
		return false
	}
	half, raised := p.half+margin, detmath.AddScaled(floor, up, step)
	if l.Contents(upright(half, p.height-step), raised)&level.BlocksBodies != 0 || triggered(l, upright(half, p.height), floor) {
		return false
	}
	if l.InMoversWay(upright(half, p.height).Translate(floor).Grow(step)) {
		return false
	}
	for _, side := range []mgl32.Vec3{{}, {half, half, 0}, {-half, half, 0}, {half, -half, 0}, {-half, -half, 0}} {
		over := raised.Add(side)
		if hit := l.Ray(over, over.Sub(detmath.Scale(up, 3*step)), level.BlocksBodies); !hit.Blocked || hit.Normal.Z() < 0.97 {
			return false
		}
	}
	return true
}

// spot is a place to stand, and how far it is on foot from a base's site.
type spot struct {
	floor  mgl32.Vec3
	walked float32
	next   []int // the spots a stride away
	taken  bool  // by a building
}

// covers reports whether the plot, at a site, leaves a walker no easy way past a spot.
func (p plot) covers(site, floor mgl32.Vec3) bool {
	d := floor.Sub(site)
	return max(mgl32.Abs(d.X()), mgl32.Abs(d.Y())) < p.half+aisle && mgl32.Abs(d.Z()) < p.height
}

// blocks reports whether the plot would stand in a passage: whether the spots at its edge have no short way to each other.
func (p plot) blocks(spots []spot, site mgl32.Vec3) bool {
	const detour, nook = 300, 6
	free := func(i int) bool { return !spots[i].taken && !p.covers(site, spots[i].floor) }
	reached, ways := map[int]bool{}, 0
	for i, s := range spots {
		if reached[i] || !free(i) || !slices.ContainsFunc(s.next, func(j int) bool { return p.covers(site, spots[j].floor) }) {
			continue
		}
		area := []int{i}
		reached[i] = true
		for k := 0; k < len(area); k++ {
			for _, j := range spots[area[k]].next {
				if !reached[j] && free(j) && detmath.Distance(spots[j].floor, site) < detour {
					reached[j], area = true, append(area, j)
				}
			}
		}
		if len(area) > nook {
			ways++
		}
	}
	return ways > 1
}

// spotsAround walks outward from a site, so that no building lands behind a wall or over a pit.
func spotsAround(l *level.Level, site mgl32.Vec3) []spot {
	walker := upright(15, 56)
	site, _ = l.Unstick(walker, site, 64, level.BlocksBodies)
	spots := []spot{{floor: l.Trace(walker, site, site.Sub(detmath.Scale(up, 4096)), level.BlocksBodies).Position}}
	seen := map[[3]int]int{}
	for i := 0; i < len(spots) && len(spots) < maxSpots; i++ {
		from := l.Trace(walker, spots[i].floor, detmath.AddScaled(spots[i].floor, up, step), level.BlocksBodies).Position
		for _, way := range []mgl32.Vec3{{stride, 0, 0}, {0, stride, 0}, {-stride, 0, 0}, {0, -stride, 0}} {
			to := from.Add(way)
			ground := l.Trace(walker, to, to.Sub(detmath.Scale(up, 3*step)), level.BlocksBodies)
			offset := detmath.Scale(ground.Position.Sub(site), 1.0/stride)
			cell := [3]int{round(offset.X()), round(offset.Y()), round(offset.Z() / 2)}
			if ground.Normal.Z() < 0.7 || l.Trace(walker, from, to, level.BlocksBodies).Blocked {
				continue
			}
			j, known := seen[cell]
			if !known {
				if l.Contents(walker, ground.Position)&hazards != 0 || triggered(l, walker, ground.Position) {
					continue
				}
				j, seen[cell] = len(spots), len(spots)
				spots = append(spots, spot{floor: ground.Position, walked: spots[i].walked + stride})
			}
			spots[i].next = append(spots[i].next, j)
		}
	}
	return spots
}

func triggered(l *level.Level, box level.Box, at mgl32.Vec3) bool {
	for trigger := range l.Touching(box, at, at) {
		if trigger.Kind != level.Volume {
			return true
		}
	}
	return false
}

// upright returns a box that stands on its position.
func upright(half, height float32) level.Box {
	return level.Box{Min: mgl32.Vec3{-half, -half, 0}, Max: mgl32.Vec3{half, half, height}}
}

func round(x float32) int { return int(math.Round(float64(x))) }
