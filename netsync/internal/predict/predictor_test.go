package predict

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// fixture is a predictor whose steps move an avatar by their input, on a replica that is given its frames by hand.
type fixture struct {
	*Predictor
	t        *testing.T
	world    *ecs.World
	frame    int64
	replayed []int64
	// also, if set, runs in each step.
	also func(number int64)
}

func newFixture(t *testing.T) *fixture {
	w := ecs.NewWorld(game.Schema, ecs.Mirror())
	r := replica.New(w, layout.New(w), new(session.Channel[session.QueuedCommand]), replica.Config{Immediate: true, Predicts: true})
	f := &fixture{t: t, world: w}
	f.Predictor = New(r, f.move)
	r.Connect()
	r.EnterWorld(&packet.World{Rate: 50, Depth: 32, Values: w.Raw().Values()})
	f.EnterWorld(1)
	f.serverSays(0, 0)
	f.give(game.Input{Move: mgl32.Vec2{1}})
	return f
}

func (f *fixture) move(avatar ecs.Entity, number int64, replay bool, input []uint64) {
	ecs.Get[game.Body](f.world, avatar).Position[0] += ecs.CodecOf[game.Input](f.world, model.InputRecord).Value(input).Move[0]
	if replay {
		f.replayed = append(f.replayed, number)
	}
	if f.also != nil {
		f.also(number)
	}
}

func (f *fixture) give(input game.Input) {
	f.SetInput(0, ecs.CodecOf[game.Input](f.world, model.InputRecord).Append(nil, input))
	f.Sample()
}

// serverSays gives the replica a frame in which the avatar is at x after a step.
func (f *fixture) serverSays(step, x int64) {
	r := f.replica
	f.frame++
	header := packet.Header{Last: true, Settles: true, Datagrams: 1, Lag: 1, Ticks: 1, InputState: packet.InputState{Step: step}}
	var w bitio.Writer
	header.Write(&w, true)
	w.Bool(false) // no events
	if err := r.ReadDatagram(0, w.Append([]byte{byte(f.frame - 1), 0, 0})); err != nil {
		f.t.Fatal(err)
	}
	kind := r.Protocol.KindIndex(game.KindPlayer)
	shape := r.Protocol.ShapeOf(kind, r.Protocol.Toggle(kind, nil))
	values := slices.Clone(shape.Defaults)
	values[shape.RoleLane] = packet.AvatarRole
	values[shape.Parts[0].Lanes[0]] = 100 * x
	r.Store(0, shape, layout.Owner, values, nil, 0)
	r.Seek(float64(f.frame))
	r.Show(false)
	f.Reconcile()
	r.RunHooks()
}

func (f *fixture) step(count int) {
	f.restore()
	for range count {
		f.Step()
	}
}

func (f *fixture) want(x float32, corrections int64, replayed ...int64) {
	f.t.Helper()
	f.restore()
	got := ecs.Get[game.Body](f.world, f.replica.Avatar().Handle).Position[0]
	if got != x || f.Corrections != corrections || !slices.Equal(f.replayed, replayed) {
		f.t.Errorf("x is %v after %d corrections that replayed %v, want %v, %d and %v", got, f.Corrections, f.replayed, x, corrections, replayed)
	}
}

func TestARightPredictionIsNotRunAgain(t *testing.T) {
	f := newFixture(t)
	f.step(5)
	f.serverSays(2, 2)
	f.want(5, 0)
}

func TestACorrectionReplaysTheLaterStepsWithTheirOwnInput(t *testing.T) {
	f := newFixture(t)
	f.step(5)
	f.give(game.Input{})
	f.serverSays(2, 12)
	f.want(15, 1, 3, 4, 5)
	f.serverSays(4, 14)
	f.want(15, 1, 3, 4, 5)
}

func TestATapBetweenStepsIsNotLost(t *testing.T) {
	f := newFixture(t)
	f.give(game.Input{Fire: true})
	f.give(game.Input{})
	f.step(2)
	for number, want := range map[int64]int64{1: 1, 2: 0} {
		if _, values := f.StepAt(number); values[3] != want {
			t.Errorf("step %d is %v", number, values)
		}
	}
}

func TestNoStepIsDueInAPause(t *testing.T) {
	f := newFixture(t)
	if due := f.Due(11 * stepTime / 2); due != 5 {
		t.Errorf("%d steps are due, want 5", due)
	}
	f.replica.SetPace(session.Pace{Speed: 1, Paused: true})
	if due := f.Due(5 * stepTime); due != 0 {
		t.Errorf("%d steps are due in a pause", due)
	}
}

func TestASpawnSurvivesAReplayAndGoesIfTheServerHasNone(t *testing.T) {
	f := newFixture(t)
	var spawned []ecs.Entity
	f.also = func(number int64) {
		if number != 3 {
			return
		}
		e, err := f.Spawn(number, game.KindRocket, nil)
		if err != nil {
			t.Fatal(err)
		}
		spawned = append(spawned, e)
	}
	f.step(4)
	f.serverSays(1, 11)
	if len(spawned) != 2 || spawned[0] != spawned[1] || !f.world.Alive(spawned[0]) {
		t.Fatalf("the step and its replay spawned %v", spawned)
	}
	f.serverSays(3, 13)
	if f.world.Alive(spawned[0]) {
		t.Error("it outlasts the server's step")
	}
}

func TestTheServersCopyOfAnEffectIsShownOnlyIfItWasNotPredicted(t *testing.T) {
	const step = 100
	for name, c := range map[string]struct {
		steps  []int64
		played []bool
	}{
		"the same step": {[]int64{step}, []bool{true}},
		"a near step":   {[]int64{step + effectTolerance}, []bool{true}},
		"a far step":    {[]int64{step + effectTolerance + 1}, []bool{false}},
		"one more":      {[]int64{step, step + 1}, []bool{true, false}},
		"one before":    {[]int64{step - 1, step}, []bool{true, false}},
	} {
		f := newFixture(t)
		codec := ecs.CodecOf[game.Fired](f.world, model.EventRecord)
		shown := 0
		f.replica.Hooks.OnEvent[codec.ID] = []replica.EventHook{func(ecs.Entity, []uint64) { shown++ }}
		f.PlayEffect(codec.ID, f.replica.Avatar().Handle, codec.Append(nil, game.Fired{}), step)
		f.replica.RunHooks()
		var played []bool
		for _, number := range c.steps {
			played = append(played, f.Confirm(replica.Event{ID: codec.ID, Subject: 1, Values: []int64{0}}, number).Played)
		}
		if shown != 1 || !slices.Equal(played, c.played) {
			t.Errorf("%s: it was shown %d times, and the copies count as played: %v", name, shown, played)
		}
	}
}
