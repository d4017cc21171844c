package netsync_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// bagGame is a game for commands. Each player starts with the items 1 to 3, and the chest with none.
type bagGame struct {
	*nettest.Game
	t     testing.TB
	world *ecs.World
	chest ecs.Entity
	// locked has the server refuse every predicted command, which no client can foresee.
	locked  bool
	replays int // of steps and commands
}

var errLocked = errors.New("it is locked")

func newBagGame(t testing.TB, config netsync.ServerConfig, options ...ecs.Option) *bagGame {
	g := &bagGame{t: t, world: ecs.NewWorld(bags.Schema, options...)}
	config.Position = netsync.From(func(b *bags.Body) mgl32.Vec3 { return b.Position })
	config.Steps = g.steps()
	config.Commands = g.commands()
	config.OnEnter = func(p *netsync.Peer) {
		w := p.Server().World()
		avatar := place(t, w, bags.KindPlayer)
		ecs.Get[bags.Bag](w, avatar).Slots.Set([]int32{1, 2, 3})
		p.SetAvatar(avatar)
	}
	if config.Log == nil {
		config.Log = quiet
	}
	g.chest = place(t, g.world, bags.KindChest)
	g.Game = nettest.NewGame(t, g.world, config)
	netsync.OnCall(g.Server, func(from *netsync.Peer, c bags.Craft) (reply bags.CraftReply, err error) {
		if c.Number < 0 {
			return reply, fmt.Errorf("no recipe\n%d", c.Number)
		}
		reply.Note = "done"
		reply.Made, err = from.Server().World().Spawn(bags.KindApple, ecs.With(bags.Sign(c)))
		return reply, err
	})
	return g
}

func place(t testing.TB, w *ecs.World, kind ecs.Kind) ecs.Entity {
	e, err := w.Spawn(kind)
	check(t, err)
	return e
}

func (g *bagGame) steps() []netsync.StepFunc {
	return []netsync.StepFunc{func(s *netsync.Step) {
		g.count(s)
		b := ecs.Get[bags.Body](s.World, s.Entity)
		b.Position[0] += netsync.Input[bags.Input](s).Move * b.Speed * s.Seconds()
	}}
}

func (g *bagGame) count(s *netsync.Step) {
	if s.Replay {
		g.replays++
	}
}

func (g *bagGame) refuses(s *netsync.Step) bool {
	g.count(s)
	return g.locked && !s.Predicting
}

func (g *bagGame) commands() []netsync.CommandFunc {
	return []netsync.CommandFunc{
		netsync.Predict(func(s *netsync.Step, c bags.MoveItem) error {
			from, to := ecs.Get[bags.Bag](s.World, c.From), ecs.Get[bags.Bag](s.World, c.To)
			switch {
			case g.refuses(s):
				return errLocked
			case from == nil || to == nil || from.Slots.Len() == 0 || to.Slots.Len() == to.Slots.Cap():
				return errors.New("it does not fit")
			}
			item := from.Slots.Items()[0]
			from.Slots.Delete(0)
			to.Slots.Append(item)
			to.Moves++
			netsync.Effect(s, c.To, bags.Clink{Item: item})
			return nil
		}),
		netsync.Predict(func(s *netsync.Step, c bags.SetSpeed) error {
			b := ecs.Get[bags.Body](s.World, s.Entity)
			if g.refuses(s) || b == nil {
				return errLocked
			}
			b.Speed = c.Speed
			return nil
		}),
		netsync.Predict(func(s *netsync.Step, c bags.Give) error {
			held := ecs.Get[bags.Held](s.World, c.Item)
			if g.refuses(s) || held == nil {
				return errLocked
			}
			held.By = c.To
			return nil
		}),
		netsync.Predict(func(s *netsync.Step, c bags.Dig) error {
			ground := ecs.Get[bags.Ground](s.World, c.Field)
			if g.refuses(s) || ground == nil {
				return errLocked
			}
			ground.Tiles[c.Tile] = 0
			return nil
		}),
		netsync.Predict(func(s *netsync.Step, _ bags.Pay) error { // it names none of what it changes
			for table := range ecs.NewQuery[struct{ Purse []bags.Purse }](s.World).Tables() {
				table.Purse[0].Coins++
			}
			return nil
		}),
		netsync.PredictCall(func(s *netsync.Step, c bags.Eat) (bags.EatReply, error) {
			if g.refuses(s) || !ecs.Has[bags.Sign](s.World, c.Apple) {
				return bags.EatReply{}, errLocked
			}
			s.World.Despawn(c.Apple)
			b := ecs.Get[bags.Body](s.World, s.Entity)
			b.Speed++
			return bags.EatReply{Speed: b.Speed}, nil
		}),
		netsync.PredictCall(func(s *netsync.Step, _ bags.Drop) (reply bags.DropReply, err error) {
			if g.refuses(s) {
				return reply, errLocked
			}
			reply.Apple, err = s.Spawn(bags.KindApple)
			return reply, err
		}),
	}
}

func (g *bagGame) predicting() netsync.ClientConfig {
	return netsync.ClientConfig{Steps: g.steps(), Commands: g.commands()}
}

// enter joins, and waits until the steps run steadily.
func (g *bagGame) enter(config netsync.ClientConfig, conditions nettest.Conditions) *nettest.Player {
	p := g.Join(config, conditions)
	p.OnRefused(func(*netsync.CommandError) {})
	g.RunUntil(func() bool { return p.Avatar() != ecs.None && p.Mirrored(g.chest) != ecs.None })
	g.Run(2 * time.Second)
	return p
}

// crowd adds posts that never rest.
func (g *bagGame) crowd(count int) (posts []ecs.Entity) {
	for range count {
		posts = append(posts, place(g.t, g.world, bags.KindPost))
	}
	g.world.AddSystem("sway", func(t ecs.Tick) {
		for i, post := range posts {
			ecs.Get[bags.Body](g.world, post).Position[1] = float32((int64(t.Now) * int64(t.Now) * int64(7919+i)) % 997)
		}
	})
	return posts
}

// slots describes a bag.
func slots(w *ecs.World, e ecs.Entity) string {
	return fmt.Sprint(ecs.Get[bags.Bag](w, e).Slots.Items())
}

// answers is what the hook of one call was given.
type answers[R any] struct {
	reply R
	err   error
	count int
}

func call[C netsync.Request[R], R any](t testing.TB, p *nettest.Player, command C) *answers[R] {
	t.Helper()
	a := &answers[R]{}
	check(t, netsync.Call(p.Client, command, func(reply R, err error) {
		a.reply = reply
		a.err = err
		a.count++
	}))
	return a
}

// await runs until the answer, and for long enough to see a second.
func (a *answers[R]) await(t testing.TB, g *nettest.Game, want error) {
	t.Helper()
	g.RunUntil(func() bool { return a.count > 0 })
	g.Run(2 * time.Second)
	if a.count != 1 || !errors.Is(a.err, want) {
		t.Fatalf("%d answers, the last with the error %v; want one with %v", a.count, a.err, want)
	}
}

func refusals(p *nettest.Player) *[]error {
	var all []error
	p.OnRefused(func(err *netsync.CommandError) { all = append(all, err) })
	return &all
}
