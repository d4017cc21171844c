package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// Prowlers appear this far from the hearth, or in the cave from a hero.
const (
	gladeLair = 12
	caveLair  = 8
)

// threat says how many prowlers come, and which.
func (l *Land) threat(w *ecs.World) int32 {
	const worstNight = 5
	sky := ecs.Resource[Sky](w)
	players := peers(w)
	threat := int32(len(players))
	switch {
	case threat == 0:
	case l.Cave:
		for _, p := range players {
			if Carried(w, p.Avatar()) != ecs.None {
				threat += 3
			}
		}
	case sky.Phase == PhaseVigil:
		threat += worstNight + 2
	case sky.Phase == PhaseNight:
		threat += min(sky.Nights, worstNight)
	default:
		threat = 0
	}
	return threat
}

// ThinkBreed may spawn a prowler.
func (l *Land) ThinkBreed(ctx LandContext, _ ecs.Duration) {
	w := ctx.World
	threat := l.threat(w)
	var count int32
	for range ecs.Each[Prowler](w) {
		count++
	}
	if count >= min(l.MostProwlers, 2*threat) || w.Rand().Float32() >= l.Menace*float32(threat) {
		return
	}
	var kinds []ecs.Kind
	for _, kind := range ecs.KindsWith[Prowler](w) {
		if ecs.OfKind[Prowler](w, kind).Threat <= threat {
			kinds = append(kinds, kind)
		}
	}
	if at, found := l.findLair(w); found && len(kinds) > 0 {
		spawn(w, kinds[min(w.Rand().IntN(len(kinds)), w.Rand().IntN(len(kinds)))], components.At(at)) // the first are the likeliest
	}
}

func (l *Land) findLair(w *ecs.World) (mgl32.Vec3, bool) {
	center := Position(w, l.Hearth)
	distance := float32(gladeLair)
	if l.Cave {
		players := peers(w)
		center = Position(w, players[w.Rand().IntN(len(players))].Avatar())
		distance = caveLair
	}
	for range 10 {
		way := components.Direction(float32(w.Rand().IntN(360)), 0)
		cell := tilemap.Of(w).CellAt(detmath.AddScaled(center, way, distance))
		if CheckSite(w, cell) == nil {
			return Center(cell), true
		}
	}
	return mgl32.Vec3{}, false
}

// prey returns the nearest hero that a prowler senses, or else the hearth. In the cave it senses further, and may have none.
func (p *Prowler) prey(w *ecs.World, at mgl32.Vec3) ecs.Entity {
	land := ecs.Resource[Land](w)
	prey := land.Hearth
	nearest := p.Senses
	if land.Cave {
		nearest = 2 * caveLair
	}
	for e, distance := range components.SpaceOf(w).Near(at, nearest) {
		if distance < nearest && ecs.Has[Hero](w, e) && components.Living(w, e) {
			prey = e
			nearest = distance
		}
	}
	return prey
}

// ThinkBite bites the prey, or gnaws at what keeps the prowler from it.
func (p *Prowler) ThinkBite(ctx ProwlerContext, _ ecs.Duration) {
	const hearthRadius = 0.6
	w := ctx.World
	t := ctx.Transform()
	prey := p.prey(w, t.Position)
	distance := Distance(w, prey, t.Position)
	hearth := ecs.Get[Hearth](w, prey)
	switch {
	case hearth != nil && distance <= p.Bite.Range+hearthRadius:
		hearth.Fuel = max(hearth.Fuel-p.Drains, 0)
		show(w, prey, ActGutter)
	case distance <= p.Bite.Range:
		strike := components.Strike{Attack: p.Bite, Source: ctx.Entity}
		strike.Hit(w, prey, Position(w, prey), t.Facing(), distance)
	case detmath.Len(t.Velocity) < ctx.Mover().Speed/2:
		p.gnaw(w, ctx.Entity, t)
	}
}

// gnaw tries the cells beside the prowler that it is heading for. It spares chests, so no goods are lost.
func (p *Prowler) gnaw(w *ecs.World, self ecs.Entity, t *components.Transform) {
	way := t.Facing()
	for _, ahead := range []mgl32.Vec3{{way.X(), 0, 0}, {0, way.Y(), 0}, way} {
		cell := tilemap.Of(w).CellAt(detmath.AddScaled(t.Position, ahead, 0.9))
		vein, ok := ecs.Resource[Land](w).Vein(TileAt(w, cell))
		if !ok || vein.Hard || vein.Tile == TileChest {
			continue
		}
		act := ActChip
		if w.Rand().Float32() < p.Gnaws {
			act = ActBreak
			demolish(w, cell)
		}
		EmitActed(w, self, Acted{Act: act, At: Center(cell), Tile: vein.Tile})
		return
	}
}

// pack moves the prowlers, with the steps that players use.
type pack struct {
	world  *ecs.World
	puppet *netsync.Puppet
	paths  map[ecs.Entity]tilemap.Path
}

func newPack(w *ecs.World) *pack {
	p := &pack{world: w, puppet: netsync.NewPuppet(w, steps...), paths: map[ecs.Entity]tilemap.Path{}}
	ecs.OnRemove(w, func(e ecs.Entity, _ *Prowler) { delete(p.paths, e) })
	return p
}

func (p *pack) prowl(tick ecs.Tick) {
	w := p.world
	isOver := ecs.Resource[Land](w).threat(w) == 0
	for e, prowler := range ecs.Each[Prowler](w) {
		prey := prowler.prey(w, Position(w, e))
		if isOver || prey == ecs.None {
			components.Kill(w, e, components.Die{})
			continue
		}
		for lamp, light := range ecs.Each[Light](w) {
			if light.Slows < 1 && lights(w, lamp, e) {
				ecs.Get[components.Mover](w, e).Slow(light.Slows, ecs.Second/4)
			}
		}
		netsync.SetInput(p.puppet, p.chase(tick, e, Position(w, prey)))
		p.puppet.Run(tick, e)
	}
}

// chase follows a path, which it finds again each second. With none, or close by, it heads straight for the goal.
func (p *pack) chase(tick ecs.Tick, e ecs.Entity, goal mgl32.Vec3) (input components.Input) {
	const touching, near = 0.8, 1.5
	w := p.world
	at := Position(w, e)
	distance := detmath.Distance(at, goal)
	if (tick.Number+int64(e.Index()))%int64(w.Rate()) == 0 {
		p.paths[e], _ = tilemap.Of(w).Path(tilemap.Walker{Box: ecs.Get[components.Body](w, e).Box()}, at, goal)
	}
	if len(p.paths[e]) > 0 && distance > near {
		input, p.paths[e] = tilemap.Of(w).Steer(e, p.paths[e])
		return input
	}
	way := components.Unit(goal.Sub(at))
	input.Yaw, _ = components.Angles(way)
	if distance > touching {
		input.Move = way.Vec2()
	}
	return input
}

// lights reports whether an entity is within a lamp's radius.
func lights(w *ecs.World, lamp, e ecs.Entity) bool {
	return Distance(w, e, Position(w, lamp)) <= ecs.Get[Light](w, lamp).Radius
}
