package game_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// anyCommand returns a command that may or may not make sense for a player.
func anyCommand(w *ecs.World, player ecs.Entity, random *rand.Rand) game.Command {
	side := components.SideOf(w, player)
	kind := func(kinds []ecs.Kind) ecs.Kind {
		if len(kinds) == 0 || random.IntN(10) == 0 {
			kinds = w.Kinds()
		}
		return kinds[random.IntN(len(kinds))]
	}
	things := []ecs.Entity{ecs.None, player}
	for e := range components.Buildings(w, side) {
		things = append(things, e)
	}
	for e := range game.Players(w) {
		things = append(things, e)
	}
	thing := things[random.IntN(len(things))]
	plan := game.PlanAhead(w, player, kind(game.Catalogue[game.Structure](w, side)))
	commands := []game.Command{
		game.Choose{Starter: kind(game.Catalogue[game.Starter](w, side))}, game.Evolve{Class: kind(game.Catalogue[game.Alien](w, side))},
		game.Buy{Ware: kind(game.Catalogue[game.Ware](w, side))}, game.Sell{Ware: kind(game.Gear(w, ecs.Get[game.Player](w, player).Avatar))},
		game.Build{What: plan.Kind, At: plan.Position, Up: plan.Up}, game.Mark{Building: thing}, game.Deconstruct{Building: thing},
		game.UseMedkit{}, game.Throw{}, game.Follow{Player: thing}, game.Say{Text: "hi"}, game.Rename{Name: "Name"},
	}
	if side == game.Neutral || random.IntN(100) == 0 {
		commands = []game.Command{game.Suicide{}, game.JoinTeam{Side: uint8(random.IntN(4))}}
	}
	return commands[random.IntN(len(commands))]
}

func anyInput(random *rand.Rand) controls {
	sometimes := func() bool { return random.IntN(3) == 0 }
	return controls{
		components.Input{
			Move: mgl32.Vec2{random.Float32() - 0.5, 1}, Yaw: 360 * random.Float32(), Pitch: 60*random.Float32() - 30,
			Jump: sometimes(), Crouch: sometimes(), Fire: sometimes(), AltFire: sometimes(),
		},
		game.Input{Sprint: sometimes(), Ability: sometimes()},
	}
}

// brawl is a rich match in a small room with every building, where bots act at random. All that they go by is in the world.
func brawl(t *testing.T) *scene {
	s := newScene(t, `boxes:
  - {min: [-2000, 400, 0], max: [2000, 2000, 1000]}
  - {min: [-2000, -2000, 0], max: [2000, -400, 1000]}
  - {min: [-2000, -400, 0], max: [-1000, 400, 1000]}
  - {min: [1000, -400, 0], max: [2000, 400, 1000]}`)
	ecs.Resource[game.Budget](s.w).Initial, ecs.Resource[game.Evolution](s.w).Shelter = 300, 0
	for side, spawn := range [...]ecs.Kind{game.Aliens: game.KindEgg, game.Humans: game.KindTelenode} {
		x := 1500*float32(side) - 2250
		for i, kind := range game.Catalogue[game.Structure](s.w, uint8(side)) {
			if ecs.OfKind[components.MainBuildable](s.w, kind) == nil {
				s.building(kind, vec{x, 85*float32(i) - 350, 0})
				s.building(spawn, vec{x * 0.75, 85*float32(i) - 350, 0})
			}
		}
		for range 4 {
			s.player(s.ghost(uint8(side))).Credits = 2000
		}
	}
	s.unlock(game.Aliens)
	s.unlock(game.Humans)
	puppet := netsync.NewPuppet(s.w, game.Steps()...)
	s.w.AddSystem("brawl", func(tick ecs.Tick) {
		for player, p := range game.Players(s.w) {
			if ecs.Get[components.Client](s.w, player).Bot {
				for range 2 {
					game.Do(s.w, player, anyCommand(s.w, player, s.w.Rand()))
				}
				anyInput(rand.New(rand.NewPCG(uint64(player), uint64(tick.Now)/700))).apply(puppet)
				puppet.Run(tick, p.Avatar)
			}
		}
	})
	return s
}

func TestASaveGoesOnToTheSameHash(t *testing.T) {
	const length = 60 * second
	s := brawl(t)
	for range 3 {
		data, err := save.Marshal(s.w, nil)
		s.must(err)
		saved, err := save.Parse(data)
		s.must(err)
		loaded := brawl(t)
		s.must(saved.Load(loaded.w))
		for range length / 3 / tick {
			s.w.Step()
			if loaded.w.Step(); loaded.w.Hash() != s.w.Hash() {
				t.Fatalf("the loaded world differs after tick %d", s.w.Tick())
			}
			s.checkBooks()
		}
	}
	match := ecs.Resource[game.Match](s.w)
	s.check("they killed, built and destroyed", match.Kills > 0 && match.Built > 0 && match.Destroyed > 0)
}

// checkBooks tests what holds between any two ticks.
func (s *scene) checkBooks() {
	s.Helper()
	for e, p := range game.Players(s.w) {
		alive := components.Living(s.w, p.Avatar)
		if p.Credits < 0 || p.Credits > 2000 || alive != (p.Class != ecs.NoKind) || alive && p.Class != s.w.KindOf(p.Avatar) ||
			components.SideOf(s.w, e) != components.SideOf(s.w, p.Avatar) || math.IsNaN(float64(s.position(p.Avatar).Len())) {
			s.Fatalf("tick %d: %s\nsteers %s", s.w.Tick(), s.w.Describe(e), s.w.Describe(p.Avatar))
		}
	}
	if a, h := s.economy(game.Aliens), s.economy(game.Humans); a.Captured != -h.Captured || min(a.Queued, h.Queued) < 0 {
		s.Fatalf("tick %d: the economies are %+v and %+v", s.w.Tick(), *a, *h)
	}
}

// offer sends a command if it is a C. Send refuses one with a kind of the wrong sort, as the server would.
func offer[C game.Command](p person, command game.Command) {
	if c, ok := command.(C); ok {
		_ = netsync.Send(p.Client, c)
	}
}

func TestAJournalReplaysToTheSameHash(t *testing.T) {
	var file bytes.Buffer
	original := brawl(t)
	writer, err := journal.Record(&file, original.w, nil)
	original.must(err)
	s, random := serve(original), rand.New(rand.NewPCG(1, 2))
	people := []person{s.join(game.Aliens), s.join(game.Humans), s.join(game.Neutral)}
	people[0].Link.Conditions = nettest.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1}
	for i := range 60 {
		for _, p := range people {
			anyInput(random).apply(p.Client)
			w := p.World()
			components.SpaceOf(w).Index()
			command := anyCommand(w, game.PlayerOf(w, p.Avatar()), random)
			command.Check(w, game.PlayerOf(w, p.Avatar())) // a client may ask at any time, however little it knows
			for _, send := range []func(person, game.Command){
				offer[game.JoinTeam], offer[game.Evolve], offer[game.Buy], offer[game.Build], offer[game.Mark], offer[game.Follow], offer[game.Rename],
			} {
				send(p, command)
			}
			if i%10 == 0 {
				s.must(netsync.Send(p.Client, game.Choose{Starter: []ecs.Kind{game.KindGranger, game.KindRifle}[i/10%2]}))
			}
		}
		s.Run(200 * time.Millisecond)
	}
	s.check("the people played", s.player(people[0].avatar).Class != ecs.NoKind || s.player(people[0].avatar).Deaths > 0)
	people[1].Leave()
	s.Run(time.Second)
	s.must(writer.Close())

	recorded, err := journal.Parse(file.Bytes())
	s.must(err)
	again := brawl(t)
	replay, err := recorded.Load(again.w)
	s.must(err)
	server, err := netsync.NewServer(again.w, game.ServerConfig(again.w, netsync.ServerConfig{}))
	s.must(err)
	for game.HandleCommands(server); err == nil; {
		err = replay.Step()
	}
	if !errors.Is(err, io.EOF) || again.w.Hash() != s.w.Hash() {
		t.Errorf("the replay ends with %v at tick %d of %d", err, again.w.Tick(), s.w.Tick())
	}
}

func TestBuildRefusesWildNumbers(t *testing.T) {
	s := newScene(t, "")
	granger := s.fighter(game.KindGranger, vec{})
	for _, x := range []float64{math.NaN(), math.Inf(1), math.MaxFloat32, -1e20, 1e-40} {
		wild := vec{float32(x), float32(x), float32(x)}
		for _, build := range []game.Build{{What: game.KindEgg, At: wild, Up: up}, {What: game.KindEgg, At: vec{100, 0, 200}, Up: wild}} {
			s.check("it is refused", game.Do(s.w, game.PlayerOf(s.w, granger), build) != allowed)
		}
	}
}
