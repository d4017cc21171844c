package game

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// use sends Touched, so each component says for itself what using it means.
func use(from *netsync.Peer, c Use) (UseReply, error) {
	w := from.Server().World()
	if _, err := worker(w, from.Avatar(), Position(w, c.Target)); err != nil {
		return UseReply{}, err
	}
	touched := Touched{By: from.Avatar()}
	if !SendTouched(w, c.Target, &touched) {
		return UseReply{}, errors.New("that cannot be used")
	}
	if touched.Refusal != "" {
		return UseReply{}, errors.New(touched.Refusal)
	}
	return UseReply{}, nil
}

// HandleTouched opens the chest for one hero, or shuts it. Only then is that client sent what is in it.
func (*Chest) HandleTouched(ctx ChestContext, m *Touched) {
	hero := ecs.Get[Hero](ctx.World, m.By)
	wasOpen := hero.Opened == ctx.Entity
	hero.shutChest(ctx.World, m.By)
	if !wasOpen {
		hero.Opened = ctx.Entity
		netsync.Subscribe(ctx.World, m.By, ctx.Entity)
	}
}

func (h *Hero) shutChest(w *ecs.World, self ecs.Entity) {
	netsync.Unsubscribe(w, self, h.Opened)
	h.Opened = ecs.None
}

// Carried returns the ember that a hero or a nest holds. As a child, it is stored with a hero, and travels with it.
func Carried(w *ecs.World, holder ecs.Entity) ecs.Entity {
	for child := range w.Children(holder) {
		return child
	}
	return ecs.None
}

// HandleTouched lifts it, or puts it down.
func (*Cargo) HandleTouched(ctx CargoContext, m *Touched) {
	w := ctx.World
	holder := ctx.Attachment().To
	switch {
	case holder == m.By:
		drop(w, m.By)
	case ecs.Has[Hero](w, holder):
		m.Refusal = "someone else is carrying it"
	case Carried(w, m.By) != ecs.None:
		m.Refusal = "you can carry only one"
	case !components.SpaceOf(w).Sees(Position(w, m.By), Position(w, ctx.Entity)):
		m.Refusal = "dig through to it first"
	default:
		if ecs.Has[Nest](w, holder) {
			NestGrow.Start(w, holder)
		}
		ctx.Attachment().To = m.By
		CargoFade.Stop(w, ctx.Entity)
		show(w, m.By, ActLift)
	}
}

func drop(w *ecs.World, hero ecs.Entity) {
	e := Carried(w, hero)
	if cargo := ecs.Get[Cargo](w, e); cargo != nil {
		ecs.Get[components.Attachment](w, e).To = ecs.None
		CargoFade.Once(w, e, cargo.Lasts)
	}
}

// ThinkFade keeps forgotten embers from piling up.
func (*Cargo) ThinkFade(ctx CargoContext, _ ecs.Duration) { ctx.World.Despawn(ctx.Entity) }

// ThinkGrow replaces an ember that has been taken.
func (*Nest) ThinkGrow(ctx NestContext, _ ecs.Duration) {
	if Carried(ctx.World, ctx.Entity) == ecs.None {
		growEmber(ctx.World, ctx.Entity)
	}
}

func growEmber(w *ecs.World, nest ecs.Entity) {
	spawn(w, KindEmber, components.AttachedTo(nest, mgl32.Vec3{}))
}
