package netsync_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const tick = 100 * time.Millisecond

var (
	perfect  = nettest.Conditions{}
	clean    = nettest.Conditions{RoundTrip: 100 * time.Millisecond}
	internet = nettest.Conditions{RoundTrip: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
	awful    = nettest.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.25, Duplication: 0.25, Reordering: 0.25}

	watching  = netsync.ClientConfig{}
	immediate = netsync.ClientConfig{Immediate: true}
)

// placed has the server know where entities are, and whose.
func placed(config netsync.ServerConfig) netsync.ServerConfig {
	config.Position = netsync.From(func(b *game.Body) mgl32.Vec3 { return b.Position })
	config.Team = netsync.From(func(s *game.Side) int { return int(s.Team) })
	return config
}

func newGame(t testing.TB, config netsync.ServerConfig, options ...ecs.Option) (*nettest.Game, *ecs.World) {
	t.Helper()
	w := ecs.NewWorld(game.Schema, options...)
	return nettest.NewGame(t, w, placed(config)), w
}

func spawn(t testing.TB, w *ecs.World, kind ecs.Kind, x float32, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind, append(inits, ecs.With(game.Body{Position: mgl32.Vec3{x, 0, 0}}))...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func onTeam(team uint8) ecs.Init { return ecs.With(game.Side{Team: team}) }

func body(w *ecs.World, e ecs.Entity) *game.Body { return ecs.Get[game.Body](w, e) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func count[T any](w *ecs.World) int { return ecs.NewQuery[struct{ T []T }](w).Count() }

// drift moves what no player does.
func drift(w *ecs.World) {
	bodies := ecs.NewQuery[struct {
		Body []game.Body
		_    ecs.Without[game.Gun]
	}](w)
	w.AddSystem("drift", func(t ecs.Tick) {
		for table := range bodies.Tables() {
			for i := range table.Body {
				b := &table.Body[i]
				b.Position = b.Position.Add(b.Velocity.Mul(t.Seconds()))
			}
		}
	})
}

const runSpeed = 5

func walk(s *netsync.Step) {
	input, b := netsync.Input[game.Input](s), body(s.World, s.Entity)
	b.Velocity, b.Yaw = input.Move.Vec3(0).Mul(runSpeed), input.Aim
	b.Position = b.Position.Add(b.Velocity.Mul(s.Seconds()))
}

// trigger reports whether the step fires the avatar's gun, which it can five times a second.
func trigger(s *netsync.Step) bool {
	gun := ecs.Get[game.Gun](s.World, s.Entity)
	gun.Cooling = max(gun.Cooling-netsync.StepDuration, 0)
	if !netsync.Input[game.Input](s).Fire || gun.Cooling > 0 || gun.Ammo == 0 {
		return false
	}
	gun.Ammo, gun.Cooling = gun.Ammo-1, 200*ecs.Millisecond
	return true
}

// newMatch is a game that gives each client an avatar.
func newMatch(t testing.TB, steps []netsync.StepFunc, options ...ecs.Option) (*nettest.Game, *ecs.World) {
	t.Helper()
	return newGame(t, netsync.ServerConfig{
		Steps:   steps,
		OnEnter: func(p *netsync.Peer) { p.SetAvatar(spawn(t, p.Server().World(), game.KindPlayer, 0)) },
	}, options...)
}

// play joins a match, and waits for the avatar.
func play(g *nettest.Game, steps []netsync.StepFunc, conditions nettest.Conditions) *nettest.Player {
	p := g.Join(netsync.ClientConfig{Steps: steps}, conditions)
	g.RunUntil(func() bool { return p.Avatar() != ecs.None })
	return p
}

// departures counts what leaves a player's mirror.
type departures struct{ died, hidden int }

func watchDepartures(p *nettest.Player) *departures {
	var d departures
	p.OnLeave(func(_ ecs.Entity, died bool) {
		if died {
			d.died++
		} else {
			d.hidden++
		}
	})
	return &d
}

func collect[E any](p *nettest.Player) *[]E {
	var events []E
	netsync.OnEvent(p.Client, func(_ ecs.Entity, event E) { events = append(events, event) })
	return &events
}

func wantCause(t testing.TB, err error, cause netsync.Cause, text string) {
	t.Helper()
	if why, ok := errors.AsType[netsync.Disconnect](err); !ok || why.Cause != cause || !strings.Contains(why.Text, text) {
		t.Errorf("got %v, want %v with %q", err, cause, text)
	}
}

var quiet = slog.New(slog.DiscardHandler)

// logLines collects a server's log.
type logLines struct{ strings.Builder }

func (l *logLines) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

func (l *logLines) count(text string) int { return strings.Count(l.String(), text) }

// recovered returns what a function panics with.
func recovered(run func()) (value any) {
	defer func() { value = recover() }()
	run()
	return nil
}

// sampled returns all the cases, or for a short run only the last.
func sampled[T any](cases []T) []T {
	if testing.Short() {
		return cases[len(cases)-1:]
	}
	return cases
}
