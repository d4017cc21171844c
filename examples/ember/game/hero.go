package game

import (
	"errors"
	"image"
	"strings"
	"unicode"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

var (
	firstNames = strings.Fields("Ash Birch Fern Flint Hazel Moss Reed Rowan Sorrel Thorn Wren Yew")
	lastNames  = strings.Fields("Badger Crow Fox Hare Mole Newt Otter Owl Stoat Toad Vole")
)

// NewHero spawns the character of a new player, with a name that comes from its key.
func NewHero(p *netsync.Peer) (ecs.Entity, error) {
	w := p.Server().World()
	e, err := w.Spawn(KindHero)
	if err != nil {
		return ecs.None, err
	}
	key := p.Key()
	ecs.Get[components.Client](w, e).Name.Set(firstNames[int(key[0])%len(firstNames)] + " " + lastNames[int(key[1])%len(lastNames)])
	land := ecs.Resource[Land](w)
	ecs.Get[Hero](w, e).InCave = land.Cave
	systems.Place(w, e, Center(land.entrance()))
	return e, nil
}

// Name returns a hero's, or "".
func Name(w *ecs.World, e ecs.Entity) string {
	if client := ecs.Get[components.Client](w, e); client != nil {
		return client.Name.String()
	}
	return ""
}

func rename(from *netsync.Peer, c Rename) (RenameReply, error) {
	name := strings.TrimSpace(c.Name)
	client := ecs.Get[components.Client](from.Server().World(), from.Avatar())
	if client == nil || name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return RenameReply{}, errors.New("that is not a name")
	}
	client.Name.Set(name)
	return RenameReply{}, nil
}

// entrance is where heroes start, and wake.
func (l *Land) entrance() image.Point {
	if l.Cave {
		return stairsCell.Sub(image.Pt(0, 1))
	}
	return hearthCell.Sub(image.Pt(0, 2))
}

// enter runs once the store has made the player's character its avatar.
func enter(p *netsync.Peer) {
	w := p.Server().World()
	land := ecs.Resource[Land](w)
	hero := ecs.Get[Hero](w, p.Avatar())
	if hero == nil {
		return
	}
	at := Position(w, p.Avatar())
	switch {
	case hero.InCave != land.Cave:
		at = Position(w, land.Passage)
		at[1]--
	case !components.SpaceOf(w).Fits(ecs.Get[components.Body](w, p.Avatar()).Box(), at, p.Avatar()): // something has grown there
		at = Center(land.entrance())
	}
	hero.InCave = land.Cave
	systems.Place(w, p.Avatar(), at)
	joinParty(p, hero.Party)
}

// ThinkLook shuts a chest that the hero has walked away from, and lets the hearth warm it.
func (h *Hero) ThinkLook(ctx HeroContext, _ ecs.Duration) {
	w := ctx.World
	if h.Opened != ecs.None && !InReach(w, ctx.Entity, Position(w, h.Opened)) {
		h.shutChest(w, ctx.Entity)
	}
	ctx.Health().RegenScale = 1
	fire := ecs.Resource[Land](w).Hearth
	if hearth := ecs.Get[Hearth](w, fire); hearth != nil && lights(w, fire, ctx.Entity) {
		ctx.Health().RegenScale = hearth.Warmth
	}
}

// HandleDie costs a hero only time, and the ember in its arms.
func (h *Hero) HandleDie(ctx HeroContext, _ *components.Die) {
	drop(ctx.World, ctx.Entity)
	HeroWake.Once(ctx.World, ctx.Entity, h.Sleep)
}

// ThinkWake brings back a hero whom nobody has helped up.
func (*Hero) ThinkWake(ctx HeroContext, _ ecs.Duration) {
	systems.Place(ctx.World, ctx.Entity, Center(ecs.Resource[Land](ctx.World).entrance()))
	ctx.Health().Revive()
	show(ctx.World, ctx.Entity, ActWake)
}

// HandleTouched helps a fallen hero up, where it lies.
func (*Hero) HandleTouched(ctx HeroContext, m *Touched) {
	if !ctx.Health().Dead {
		m.Refusal = "they need no help"
		return
	}
	HeroWake.Stop(ctx.World, ctx.Entity)
	ctx.Health().Revive()
	show(ctx.World, ctx.Entity, ActWake)
}

// HandleDamage gets only what did harm.
func (*Flinch) HandleDamage(ctx FlinchContext, _ *components.Damage) {
	show(ctx.World, ctx.Entity, ActHurt)
}
