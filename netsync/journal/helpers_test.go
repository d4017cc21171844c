package journal_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/journal"
	game "github.com/chitin-ecs/chitin/netsync/journal/internal/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

var awful = nettest.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.25, Duplication: 0.25, Reordering: 0.25}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The game below has no multiplication that could be fused, so that the kept journal has the same hashes on every processor.

// newWorld has a ball that wanders by the world's random source.
func newWorld(seed uint64) *ecs.World {
	w := ecs.NewWorld(game.Schema, ecs.Seed(seed))
	balls := ecs.NewQuery[struct {
		Body []game.Body
		_    ecs.Without[game.Runner]
	}](w)
	w.AddSystem("wander", func(ecs.Tick) {
		for table := range balls.Tables() {
			for i := range table.Body {
				table.Body[i].Position[0] += float32(w.Rand().IntN(5))
			}
		}
		server, served := ecs.Service[*netsync.Server](w)
		if !served {
			return
		}
		for _, p := range server.Peers() {
			if runner := ecs.Get[game.Runner](w, p.Avatar()); runner != nil {
				runner.Ping = ecs.Duration(p.Stats().Ping.Milliseconds() + int64(p.Team()+len(p.Greeting())))
			}
			if !p.Connected() {
				ecs.Resource[game.Match](w).Away++
			}
		}
	})
	addBall(w)
	return w
}

func addBall(w *ecs.World) { _, _ = w.Spawn(game.KindBall) }

// run walks, and looks at where the player saw the other bodies.
func run(s *netsync.Step) {
	input, runner, body := netsync.Input[game.Input](s), ecs.Get[game.Runner](s.World, s.Entity), ecs.Get[game.Body](s.World, s.Entity)
	body.Position[0] += float32(input.Move[0] * runner.Speed)
	body.Position[1] += input.Aim
	if past, ok := netsync.Rewind[game.Body](s.View, runner.Friend); ok && input.Look && !s.Predicting {
		runner.Seen += float32(int(past.Position[0]) + int(s.Number%7))
	}
}

func serverConfig(world func() *ecs.World) netsync.ServerConfig {
	return netsync.ServerConfig{
		Steps: []netsync.StepFunc{run}, Timeout: 2 * time.Second, Linger: 3 * time.Second,
		OnJoin: func(p *netsync.Peer) error {
			if p.Greeting() == "pest" {
				return errors.New("go away")
			}
			match := ecs.Resource[game.Match](world())
			match.Joined++
			p.SetTeam(int(match.Joined))
			return nil
		},
		OnEnter: func(p *netsync.Peer) {
			e, _ := world().Spawn(game.KindPlayer)
			p.SetAvatar(e)
		},
		OnLeave: func(_ *netsync.Peer, why netsync.Disconnect) {
			ecs.Resource[game.Match](world()).Left += int32(why.Cause) + int32(len(why.Text))
		},
	}
}

func handleCommands(s *netsync.Server) {
	netsync.OnCommand(s, func(p *netsync.Peer, say game.Say) {
		if runner := ecs.Get[game.Runner](s.World(), p.Avatar()); runner != nil {
			runner.Said, runner.Mood, runner.Friend = ecs.StringOf[[16]byte](say.Text), say.Mood, say.To
		}
		if say.Text == "rude" {
			p.Kick("for rudeness")
		}
	})
	netsync.OnCommand(s, func(p *netsync.Peer, _ game.Wave) {
		if runner := ecs.Get[game.Runner](s.World(), p.Avatar()); runner != nil {
			runner.Waves++
		}
	})
}

// session is a server that is being recorded.
type session struct {
	*nettest.Game
	recorder *journal.Recorder
	file     *bytes.Buffer
	random   *rand.Rand
}

func newSession(t testing.TB, seed uint64) *session {
	s := &session{random: rand.New(rand.NewPCG(seed, 0))}
	w := s.record(t, seed)
	s.Game = nettest.NewGame(t, w, serverConfig(func() *ecs.World { return s.Server.World() }))
	s.Network = nettest.NewNetwork(seed)
	handleCommands(s.Server)
	return s
}

// record starts the journal of a new world.
func (s *session) record(t testing.TB, seed uint64) *ecs.World {
	w := newWorld(seed)
	s.file = new(bytes.Buffer)
	var err error
	s.recorder, err = journal.Record(s.file, w, []byte("park"))
	check(t, err)
	return w
}

// join adds a player who moves, looks and talks at random.
func (s *session) join(greeting string, conditions nettest.Conditions) *nettest.Player {
	p := s.Connect(netsync.ClientConfig{Greeting: greeting, Steps: []netsync.StepFunc{run}}, conditions)
	var others []ecs.Entity
	p.OnEnter(func(e ecs.Entity) { others = append(others, e) })
	p.OnFrame = func() {
		r := s.random
		netsync.SetInput(p, game.Input{Move: mgl32.Vec2{r.Float32()*2 - 1, 0}, Aim: r.Float32() * 360, Look: r.IntN(4) == 0})
		if len(others) > 0 && r.IntN(30) == 0 {
			_ = netsync.Send(p.Client, game.Say{Text: "grüß " + greeting, Mood: game.MoodAngry, To: others[r.IntN(len(others))]})
			_ = netsync.Send(p.Client, game.Wave{})
		}
	}
	return p
}

// withSpeed returns the schema's values with another speed for players.
func withSpeed(speed float32) []uint64 { return ecs.NewWorld(schemaWithSpeed(speed)).Raw().Values() }

func schemaWithSpeed(speed float32) *ecs.Schema {
	tuned := *game.Schema.Linker.(*gensupport.Package)
	values := game.RunnerValues{Speed: ecs.Some(speed)}.Apply
	tuned.AmendKinds = []gensupport.KindAmendment{{Kind: game.KindPlayer, Components: []gensupport.Use{{Component: "game.Runner", Values: values}}}}
	return tuned.Schema()
}

// smallJournal has each kind of record that one world can.
func smallJournal(t testing.TB) []byte {
	s := newSession(t, 1)
	first := s.join("ann", nettest.Conditions{RoundTrip: 40 * time.Millisecond})
	s.Run(time.Second)
	check(t, s.Server.ChangeWorld(s.record(t, 2)))
	second := s.join("bo", nettest.Conditions{})
	check(t, s.Server.Tune(withSpeed(6)))
	s.Run(time.Second)
	check(t, s.Server.Tune(withSpeed(7)))
	s.recorder.AddEntry([]byte("ball"))
	addBall(s.Server.World())
	first.Reconnect()
	s.Run(time.Second)
	second.Close()
	s.Run(300 * time.Millisecond)
	check(t, s.recorder.Close())
	return s.file.Bytes()
}

// startReplay loads a journal into a world, and gives it a server.
func startReplay(t testing.TB, j *journal.Journal, w *ecs.World) (*journal.Replay, error) {
	r, err := j.Load(w)
	if err != nil {
		return nil, err
	}
	server, err := netsync.NewServer(w, serverConfig(func() *ecs.World { return w }))
	check(t, err)
	handleCommands(server)
	r.OnEntry = func([]byte) error {
		addBall(w)
		return nil
	}
	return r, nil
}

// finish returns the first error of a replay, or nil at a clean end.
func finish(r *journal.Replay) error {
	for {
		if err := r.Step(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// replay runs a journal in a world of another seed.
func replay(t testing.TB, data []byte) (*ecs.World, error) {
	w := newWorld(999)
	j, err := journal.Parse(data)
	if err != nil {
		return w, err
	}
	r, err := startReplay(t, j, w)
	if err != nil {
		return w, err
	}
	return w, finish(r)
}
