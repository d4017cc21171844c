package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
)

// thing is a living fighter or building, as it stood when the bots' turn began.
type thing struct {
	entity   ecs.Entity
	box      level.Box
	middle   mgl32.Vec3
	velocity mgl32.Vec3
	tags     components.Tags
	health   *components.Health

	// For a building.
	buildable *components.Buildable
	structure *game.Structure
}

func (t *thing) feet() mgl32.Vec3 { return mgl32.Vec3{t.middle[0], t.middle[1], t.box.Min[2]} }

// roster lists each side's things once a tick, so that no bot searches the world.
type roster struct {
	query               *ecs.Query[thingColumns]
	fighters, buildings [game.Humans + 1][]thing
}

type thingColumns struct {
	Entity    []ecs.Entity
	Transform []components.Transform
	Body      []components.Body
	Health    []components.Health
	Team      []components.Team
	Buildable ecs.Optional[components.Buildable]
	Structure ecs.Optional[game.Structure]
}

func newRoster(w *ecs.World) roster { return roster{query: ecs.NewQuery[thingColumns](w)} }

func (r *roster) call(w *ecs.World) {
	for side := range r.fighters {
		r.fighters[side], r.buildings[side] = r.fighters[side][:0], r.buildings[side][:0]
	}
	for table := range r.query.Tables() {
		for i, e := range table.Entity {
			body, side := &table.Body[i], table.Team[i].Side
			if table.Health[i].Dead || side > game.Humans || !w.Alive(e) {
				continue
			}
			box := body.Bounds(&table.Transform[i])
			t := thing{entity: e, box: box, middle: box.Center(), velocity: table.Transform[i].Velocity, tags: body.Tags, health: &table.Health[i]}
			if table.Structure == nil {
				r.fighters[side] = append(r.fighters[side], t)
			} else {
				t.buildable, t.structure = &table.Buildable[i], &table.Structure[i]
				r.buildings[side] = append(r.buildings[side], t)
			}
		}
	}
}

func find(things []thing, e ecs.Entity) *thing {
	for i := range things {
		if things[i].entity == e && !things[i].health.Dead {
			return &things[i]
		}
	}
	return nil
}

// best returns the thing that scores highest, or nil if none scores above 0.
func best(things []thing, score func(*thing) float32) (found *thing) {
	var highest float32
	for i := range things {
		if s := score(&things[i]); s > highest {
			found, highest = &things[i], s
		}
	}
	return found
}

// nearest returns the nearest thing that is accepted, or nil.
func nearest(things []thing, to mgl32.Vec3, accept func(*thing) bool) *thing {
	return best(things, func(t *thing) float32 {
		if !accept(t) {
			return 0
		}
		return 1 / (1 + distance(t.middle, to))
	})
}

// working accepts the active buildings that have a component.
func working[T any](w *ecs.World) func(*thing) bool {
	return func(t *thing) bool { return t.buildable.Active() && ecs.Has[T](w, t.entity) }
}
