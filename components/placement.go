package components

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

type buildingColumns struct {
	Entity    []ecs.Entity
	Buildable []Buildable
	Team      []Team
}

// Buildings yields a side's buildings that are constructing or standing.
func Buildings(w *ecs.World, side uint8) iter.Seq2[ecs.Entity, *Buildable] {
	return func(yield func(ecs.Entity, *Buildable) bool) {
		for table := range SpaceOf(w).buildings.Tables() {
			for i, e := range table.Entity {
				if b := &table.Buildable[i]; table.Team[i].Side == side && b.Intact() && w.Alive(e) && !yield(e, b) {
					return
				}
			}
		}
	}
}

// HasMain reports whether a side has a finished main building. In a game with no such kind, every side has.
func HasMain(w *ecs.World, side uint8) bool {
	for e, b := range Buildings(w, side) {
		if b.Stage == StageStanding && ecs.Has[MainBuildable](w, e) {
			return true
		}
	}
	return len(ecs.KindsWith[MainBuildable](w)) == 0
}

// Plan is where a building would stand, and whether it may.
type Plan struct {
	Kind         ecs.Kind
	Side         uint8
	Position, Up mgl32.Vec3
	Yaw          float32
	// Replaces lists the marked buildings that must go. A game may add to it, as to free their cost.
	Replaces []ecs.Entity
	Refusal  Refusal
}

// PlanBuilding moves a kind's box from one point toward another until it rests
// on the level or the terrain, and checks the rules there. In a top-down game it
// goes as far as walls let it. It changes nothing, so a client can
// draw a preview from it.
func PlanBuilding(w *ecs.World, kind ecs.Kind, side uint8, from, toward mgl32.Vec3) Plan {
	plan := Plan{Kind: kind, Side: side, Position: from, Up: mgl32.Vec3{0, 0, 1}}
	plan.Refusal = plan.check(w, toward)
	return plan
}

func (p *Plan) check(w *ecs.World, toward mgl32.Vec3) Refusal {
	rules, space := ecs.OfKind[Buildable](w, p.Kind), SpaceOf(w)
	if rules == nil {
		return RefusalNotBuildable
	}
	box := ecs.OfKind[Body](w, p.Kind).Box()
	hit := space.traceScenery(box, p.Position, toward, level.BlocksBodies, ecs.None)
	p.Position = hit.Position
	if space.Plane() == PlaneTopDown && !hit.StartSolid { // the floor is everywhere
		hit = Contact{Hit: level.Hit{Blocked: true, Normal: p.Up, Contents: level.Solid}}
	}
	switch {
	case hit.StartSolid:
		return RefusalNoRoom
	case !hit.Blocked, hit.Sky(), hit.Entity != ecs.None, hit.Contents&level.Solid == 0,
		space.Contents(box, p.Position)&(level.Lava|level.Slime|level.NoDrop) != 0:
		return RefusalNoSurface
	}
	upright := p.Up
	switch p.Up = hit.Normal; {
	case !within(p.Up, upright, rules.MaxSlope):
		return RefusalTooSteep
	case rules.NeedsMain && !HasMain(w, p.Side):
		return RefusalNoMain
	}

	for e := range space.Obstacles(box.Translate(p.Position), ecs.None) {
		if b := ecs.Get[Buildable](w, e); b == nil || !b.Marked || SideOf(w, e) != p.Side {
			return RefusalNoRoom
		}
		p.Replaces = append(p.Replaces, e)
	}
	if rules.Limit > 0 && !p.keepWithin(w, int(rules.Limit)) {
		return RefusalTooMany
	}
	if p.blocksExit(w, box) || space.isOnRoute(box, p.Position) {
		return RefusalNoRoom
	}
	for _, e := range p.Replaces {
		if w.KindOf(e) != p.Kind && Essential(w, e, p.Replaces...) {
			return RefusalEssential
		}
	}
	return RefusalNone
}

// blocksExit reports whether the building would stand in a friendly spawner's way, or be a spawner with no way out.
func (p *Plan) blocksExit(w *ecs.World, box level.Box) bool {
	space := SpaceOf(w)
	for e := range Buildings(w, p.Side) {
		if s, t := ecs.Get[Spawner](w, e), space.transforms.Get(e); s != nil && !slices.Contains(p.Replaces, e) &&
			s.room(w, space.bodies.Get(e).Box(), t.Position, space.outward(t.Up, t.Yaw)).Overlaps(box.Translate(p.Position)) {
			return true
		}
	}
	s := ecs.OfKind[Spawner](w, p.Kind)
	if s == nil {
		return false
	}
	room := s.room(w, box, p.Position, space.outward(p.Up, p.Yaw))
	for e := range space.Obstacles(room, ecs.None) {
		if ecs.Has[Buildable](w, e) && !slices.Contains(p.Replaces, e) {
			return true
		}
	}
	middle := room.Center()
	return space.TraceTerrain(room.Translate(middle.Mul(-1)), middle, middle, level.BlocksBodies).Blocked
}

// keepWithin replaces marked buildings of the plan's kind until there is room for one more.
func (p *Plan) keepWithin(w *ecs.World, limit int) bool {
	var marked []ecs.Entity
	count := 1
	for e, b := range Buildings(w, p.Side) {
		if w.KindOf(e) == p.Kind && !slices.Contains(p.Replaces, e) {
			if count++; b.Marked {
				marked = append(marked, e)
			}
		}
	}
	excess := max(count-limit, 0)
	p.Replaces = append(p.Replaces, marked[:min(excess, len(marked))]...)
	return excess <= len(marked)
}

// Essential reports whether a building is the main one, or the last spawner once some others have gone.
func Essential(w *ecs.World, e ecs.Entity, going ...ecs.Entity) bool {
	if !ecs.Has[Spawner](w, e) {
		return ecs.Has[MainBuildable](w, e)
	}
	for other := range Buildings(w, SideOf(w, e)) {
		if other != e && ecs.Has[Spawner](w, other) && !slices.Contains(going, other) {
			return false
		}
	}
	return true
}

// Build takes down what the plan replaces, and starts the construction. It fails if the plan was refused.
func (p Plan) Build(w *ecs.World, builder ecs.Entity, inits ...ecs.Init) (ecs.Entity, error) {
	if p.Refusal != RefusalNone {
		return ecs.None, fmt.Errorf("components: cannot build %s: %v", w.KindName(p.Kind), p.Refusal)
	}
	e, err := w.Spawn(p.Kind, append([]ecs.Init{
		TransformValues{Position: ecs.Some(p.Position), Up: ecs.Some(p.Up), Yaw: ecs.Some(p.Yaw)}.Apply,
		BuildableValues{Stage: ecs.Some(StageConstructing), Builder: ecs.Some(builder)}.Apply,
		OnSide(p.Side),
	}, inits...)...)
	if err == nil {
		for _, old := range p.Replaces {
			takeDown(w, old, builder)
		}
	}
	return e, err
}

// Deconstruct removes a building with no blast, unless it is the main one or the last spawner.
func Deconstruct(w *ecs.World, e, by ecs.Entity) Refusal {
	if b := ecs.Get[Buildable](w, e); b == nil || !b.Intact() {
		return RefusalNotBuildable
	}
	if Essential(w, e) {
		return RefusalEssential
	}
	takeDown(w, e, by)
	return RefusalNone
}

// takeDown sends Die with the health left as it is, so that a refund can follow it.
func takeDown(w *ecs.World, e, by ecs.Entity) {
	if Living(w, e) {
		ecs.Get[Health](w, e).Dead = true
		SendDie(w, e, &Die{Killer: by, Deconstructed: true})
		w.Despawn(e)
	}
}
