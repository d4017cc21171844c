package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const fightRange = 700

// player plays from what its own client shows, as a person does: it joins a
// team, spawns, roams, fights, shops, evolves, builds and talks. Its aim never
// rests, as a hand on a mouse does not.
type player struct {
	*nettest.Player
	session *session
	builds  bool

	place    *maps.Map
	targets  *ecs.Query[targets]
	target   ecs.Entity
	follower *nav.Follower
	frame    int
	yaw      float32
	pitch    float32
	strafe   float32
}

type targets struct {
	Entity    []ecs.Entity
	Transform []components.Transform
	Team      []components.Team
	Health    []components.Health
}

func (p *player) prepare(frameRate int) {
	content.Skip(p.Client)
	p.FrameRate, p.OnFrame, p.targets = frameRate, p.play, ecs.NewQuery[targets](p.World())
	p.OnWorld(func() { p.place, p.follower = nil, nil })
}

func (p *player) play() {
	w := p.World()
	self := game.PlayerOf(w, p.Avatar())
	state := ecs.Get[game.Player](w, self)
	if state == nil || !p.Joined() || !p.findMap() {
		return
	}
	if p.frame++; p.frame%p.FrameRate == 0 && !p.session.silent {
		p.decide(self, state)
	}
	if !components.Living(w, p.Avatar()) {
		p.follower = nil
		netsync.SetInput(p.Client, components.Input{Yaw: p.yaw})
		return
	}
	if p.frame%(p.FrameRate/5) == 0 {
		p.look()
	}
	p.steer()
}

func (p *player) findMap() (known bool) {
	if p.place == nil {
		var hash [32]byte
		copy(hash[:], ecs.Resource[game.Match](p.World()).MapHash.Bytes())
		p.place, known = p.session.findMap(hash)
		if known {
			game.PrepareClient(p.World(), p.place)
		}
	}
	return p.place != nil
}

// try sends a command that the client expects to work.
func try[C game.Command](p *player, self ecs.Entity, command C) {
	if command.Check(p.World(), self) == components.RefusalNone {
		if err := netsync.Send(p.Client, command); err != nil && p.Err() == nil && (p.Link == nil || p.Link.ClientEnd.Closed() == nil) {
			p.session.Fatalf("%T: %v", command, err)
		}
	}
}

// decide runs once a second.
func (p *player) decide(self ecs.Entity, state *game.Player) {
	w, random, side := p.World(), p.session.random, components.SideOf(p.World(), self)
	pick := func(kinds []ecs.Kind) ecs.Kind { return kinds[random.IntN(len(kinds))] }
	p.strafe = float32(random.IntN(3) - 1)
	switch {
	case side == game.Neutral:
		try(p, self, game.JoinTeam{Side: game.Aliens + uint8(random.IntN(2))})
	case state.Class == ecs.NoKind && state.Choice == ecs.NoKind:
		starter := map[uint8][2]ecs.Kind{game.Aliens: {game.KindDretch, game.KindGranger}, game.Humans: {game.KindRifle, game.KindConstructionKit}}[side]
		if p.builds {
			starter[0] = starter[1]
		}
		try(p, self, game.Choose{Starter: starter[0]})
	case state.Class == ecs.NoKind:
	case random.IntN(120) == 0:
		try(p, self, game.Say{Text: "two of them by the north door, and one is hurt", TeamOnly: random.IntN(2) == 0})
	case p.builds:
		if plan := game.PlanAhead(w, self, pick(game.Catalogue[game.Structure](w, side))); plan.Refusal == components.RefusalNone {
			try(p, self, game.Build{What: plan.Kind, At: plan.Position, Up: plan.Up})
		}
	case side == game.Aliens:
		if class := pick(game.Catalogue[game.Alien](w, side)); ecs.OfKind[game.Item](w, class).Price > ecs.OfKind[game.Item](w, state.Class).Price {
			try(p, self, game.Evolve{Class: class})
		}
	default:
		if ware := pick(game.Catalogue[game.Ware](w, side)); ecs.OfKind[game.Item](w, ware).Price > 0 {
			try(p, self, game.Buy{Ware: ware})
		}
	}
}

// look picks the nearest enemy in sight.
func (p *player) look() {
	w := p.World()
	at, enemy := ecs.Get[components.Transform](w, p.Avatar()).Position, game.Enemy(components.SideOf(w, p.Avatar()))
	nearest := float32(fightRange)
	p.target = ecs.None
	for table := range p.targets.Tables() {
		for i, t := range table.Transform {
			if distance := t.Position.Sub(at).Len(); distance < nearest && table.Team[i].Side == enemy && table.Health[i].Health > 0 && components.SpaceOf(w).Sees(at, t.Position) {
				p.target, nearest = table.Entity[i], distance
			}
		}
	}
}

func (p *player) steer() {
	w, random := p.World(), p.session.random
	t, seconds := ecs.Get[components.Transform](w, p.Avatar()), 1/float32(p.FrameRate)
	var input components.Input
	var toward mgl32.Vec3
	if target := ecs.Get[components.Transform](w, p.target); target != nil && !p.builds {
		toward, p.follower = target.Position.Sub(ecs.Get[components.Body](w, p.Avatar()).EyeAt(t)), nil
		input.Fire, input.Move = true, mgl32.Vec2{p.strafe, 0}
		if components.SideOf(w, p.Avatar()) == game.Aliens {
			input.Move, input.Jump = mgl32.Vec2{0, 1}, random.Float32() < seconds
		}
	} else {
		steering := p.roam(t, seconds)
		toward, input.Jump = steering.Direction.Vec3(0), steering.Jump
		if toward != (mgl32.Vec3{}) {
			input.Move = mgl32.Vec2{0, 1}
		}
	}

	const turnRate, tremor = 15, 0.3 // a second; degrees
	if toward != (mgl32.Vec3{}) {
		share := min(turnRate*seconds, 1)
		p.yaw += share * float32(math.Remainder(degrees(toward.Y(), toward.X())-float64(p.yaw), 360))
		p.pitch += share * (float32(degrees(toward.Z(), toward.Vec2().Len())) - p.pitch)
	}
	input.Yaw, input.Pitch = p.yaw+tremor*float32(random.NormFloat64()), p.pitch+tremor*float32(random.NormFloat64())
	netsync.SetInput(p.Client, input)
}

func degrees(y, x float32) float64 { return math.Atan2(float64(y), float64(x)) * 180 / math.Pi }

// roam heads for a random place, or for a building of either base.
func (p *player) roam(t *components.Transform, seconds float32) (steering nav.Steering) {
	graph, random := p.session.graph(p.place), p.session.random
	if p.follower == nil && graph != nil && p.frame%(p.FrameRate/5) == 0 {
		goal := graph.Place(random.IntN(graph.Places()))
		if random.IntN(2) == 0 {
			goal = p.place.Layout[random.IntN(len(p.place.Layout))].Position
		}
		if path, found := graph.Path(t.Position, goal); found {
			p.follower = graph.Follow(path)
		}
	}
	if p.follower == nil {
		return nav.Steering{Direction: mgl32.Vec2{p.strafe, 1}, Jump: random.Float32() < seconds}
	}
	grounded := math.Abs(float64(t.Velocity.Z())) < 1
	if steering = p.follower.Steer(nav.Motion{Position: t.Position, Velocity: t.Velocity, Grounded: grounded}, seconds); steering.Status != nav.Moving {
		p.follower = nil
	}
	return steering
}
