package game

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

var upright = mgl32.Vec3{0, 0, 1}

// directory keeps a world's queries. It holds no state of the match.
type directory struct {
	players    *ecs.Query[playerColumns]
	teams      *ecs.Query[teamColumns]
	missiles   *ecs.Query[missileColumns]
	structures *ecs.Query[structureColumns]
	items      []ecs.Kind
}

type playerColumns struct {
	Entity []ecs.Entity
	Player []Player
}

type teamColumns struct {
	Entity  []ecs.Entity
	Team    []components.Team
	Economy []Economy
}

type missileColumns struct {
	Entity  []ecs.Entity
	Missile []components.Missile
}

type structureColumns struct {
	Structure []Structure
	Team      []components.Team
	Transform []components.Transform
}

func directoryOf(w *ecs.World) *directory {
	d, ok := ecs.Service[*directory](w)
	if !ok {
		d = &directory{
			ecs.NewQuery[playerColumns](w), ecs.NewQuery[teamColumns](w), ecs.NewQuery[missileColumns](w),
			ecs.NewQuery[structureColumns](w), ecs.KindsWith[Item](w),
		}
		ecs.Provide(w, d)
	}
	return d
}

// Players yields every player, spectators too.
func Players(w *ecs.World) iter.Seq2[ecs.Entity, *Player] {
	return func(yield func(ecs.Entity, *Player) bool) {
		for table := range directoryOf(w).players.Tables() {
			for i, e := range table.Entity {
				if w.Alive(e) && !yield(e, &table.Player[i]) {
					return
				}
			}
		}
	}
}

// PlayerOf returns the player that steers an avatar, or None for anything else.
func PlayerOf(w *ecs.World, avatar ecs.Entity) ecs.Entity {
	if a := ecs.Get[Avatar](w, avatar); a != nil {
		return a.Player
	}
	return ecs.None
}

func headquarters(w *ecs.World, side uint8) ecs.Entity {
	for table := range directoryOf(w).teams.Tables() {
		for i, e := range table.Entity {
			if table.Team[i].Side == side {
				return e
			}
		}
	}
	return ecs.None
}

// EconomyOf returns a team's build points and momentum. A client has only its own team's, and gets nil for another.
func EconomyOf(w *ecs.World, side uint8) *Economy { return ecs.Get[Economy](w, headquarters(w, side)) }

// BasesOf returns the bases that a team knows of, or nil as [EconomyOf] does.
func BasesOf(w *ecs.World, side uint8) *Bases { return ecs.Get[Bases](w, headquarters(w, side)) }

// Catalogue lists a side's items that have the component T, cheapest first.
// T is Starter, Alien, Ware or Structure.
func Catalogue[T any](w *ecs.World, side uint8) []ecs.Kind {
	kinds := slices.DeleteFunc(ecs.KindsWith[T](w), func(k ecs.Kind) bool {
		item := ecs.OfKind[Item](w, k)
		return item == nil || item.Side != side
	})
	slices.SortStableFunc(kinds, func(a, b ecs.Kind) int {
		x, y := ecs.OfKind[Item](w, a), ecs.OfKind[Item](w, b)
		return cmp.Or(cmp.Compare(x.Price, y.Price), cmp.Compare(x.Unlock, y.Unlock))
	})
	return kinds
}

// fighters yields a side's living bodies within a range of a point, and how far they are.
func fighters(w *ecs.World, side uint8, at mgl32.Vec3, within float32) iter.Seq2[ecs.Entity, float32] {
	return func(yield func(ecs.Entity, float32) bool) {
		for e, distance := range components.SpaceOf(w).Near(at, within) {
			if ecs.Has[Fighter](w, e) && components.SideOf(w, e) == side && components.Living(w, e) && !yield(e, distance) {
				return
			}
		}
	}
}

// hostile reports whether two entities are on the two teams.
func hostile(w *ecs.World, a, b ecs.Entity) bool {
	side := components.SideOf(w, a)
	return side != Neutral && components.SideOf(w, b) == Enemy(side)
}

func active(w *ecs.World, e ecs.Entity) bool {
	b := ecs.Get[components.Buildable](w, e)
	return b != nil && b.Active()
}

// mainOf returns a side's main building, finished or not, or None.
func mainOf(w *ecs.World, side uint8) ecs.Entity {
	for e := range components.Buildings(w, side) {
		if ecs.Has[components.MainBuildable](w, e) {
			return e
		}
	}
	return ecs.None
}

func positionOf(w *ecs.World, e ecs.Entity) mgl32.Vec3 {
	return ecs.Get[components.Transform](w, e).Position
}

// middleOf returns the centre of a body's box.
func middleOf(w *ecs.World, e ecs.Entity) mgl32.Vec3 {
	return ecs.Get[components.Body](w, e).Bounds(ecs.Get[components.Transform](w, e)).Center()
}

// visible reports whether the level leaves the line to a body's middle clear.
func visible(w *ecs.World, from mgl32.Vec3, e ecs.Entity) bool {
	return components.SpaceOf(w).Sees(from, middleOf(w, e))
}

// doubled returns 2 to the power of a time over the time in which it doubles.
func doubled(after, doubles ecs.Duration) float32 {
	return float32(detmath.Exp2(float64(after) / float64(doubles)))
}

// whole rounds down, but not what only rounding has left below a whole number.
func whole(x float32) int32 { return int32(detmath.Int(math.Floor(float64(x) * (1 + 1e-6)))) }

func scaled(d ecs.Duration, by float32) ecs.Duration {
	return ecs.Duration(detmath.Int(math.Round(float64(d) * float64(by))))
}

// must is for changes that the schema rules out failing: the game's kinds have no open parameters.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
