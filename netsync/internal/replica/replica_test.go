package replica_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// fixture is a replica that is given its frames by hand, and a log of its hooks.
type fixture struct {
	*replica.Replica
	t      *testing.T
	frame  int64
	rocket *layout.Shape
	fired  int // the event's id
	log    []string
}

func newFixture(t *testing.T) *fixture {
	w := ecs.NewWorld(game.Schema, ecs.Mirror())
	f := &fixture{t: t, Replica: replica.New(w, layout.New(w), new(session.Channel[session.QueuedCommand]), replica.Config{})}
	predict.New(f.Replica, nil)
	f.Connect()
	f.EnterWorld(&packet.World{Rate: 25, Depth: 32, Values: w.Raw().Values()})
	kind := f.Protocol.KindIndex(game.KindRocket)
	f.rocket = f.Protocol.ShapeOf(kind, f.Protocol.Toggle(kind, nil))
	f.fired = ecs.CodecOf[game.Fired](w, model.EventRecord).ID

	note := func(words ...any) { f.log = append(f.log, fmt.Sprint(words...)) }
	h := &f.Hooks
	h.OnWorld = append(h.OnWorld, func() { note("world") })
	h.OnEnter = append(h.OnEnter, func(ecs.Entity) { note("enter") })
	h.AddOnChange(f.rocket.Components[0], func(ecs.Entity, []uint64, []uint64) { note("change") })
	h.OnEvent[f.fired] = append(h.OnEvent[f.fired], func(subject ecs.Entity, _ []uint64) { note("event, alive ", w.Alive(subject)) })
	h.OnLeave = append(h.OnLeave, func(_ ecs.Entity, died bool) { note("leave, died ", died) })
	return f
}

// next starts a frame that leaves nothing out.
func (f *fixture) next() {
	f.frame++
	f.BeginFrame(packet.FrameID{Number: f.frame, Frame: f.frame, Tick: f.frame})
	f.EndFrame()
}

// put starts a frame with a rocket in slot 0.
func (f *fixture) put(x, teleports int64) {
	f.next()
	values := slices.Clone(f.rocket.Defaults)
	values[layout.TeleportLane] = teleports
	values[f.rocket.Parts[0].Lanes[0]] = 100 * x
	f.Store(0, f.rocket, layout.Public, values, nil, 0)
}

func (f *fixture) fire() { f.Emit(f.fired, 1, []int64{0}) }

func (f *fixture) show(frame float64) {
	f.Seek(frame)
	f.Show(false)
	f.RunHooks()
}

func (f *fixture) wantX(frame float64, want float32) {
	f.t.Helper()
	f.show(frame)
	if body := ecs.Get[game.Body](f.World, f.Resolve(packet.Reference(0, 1))); body == nil || body.Position[0] != want {
		f.t.Errorf("frame %v shows %v, want x = %v", frame, body, want)
	}
}

func (f *fixture) wantLog(want ...string) {
	f.t.Helper()
	if !slices.Equal(f.log, want) {
		f.t.Errorf("the hooks ran as %q, want %q", f.log, want)
	}
	f.log = nil
}

func TestAnEntityMovesBetweenItsVersionsButNotAcrossATeleport(t *testing.T) {
	f := newFixture(t)
	f.put(0, 0)
	f.put(4, 0)
	f.put(100, 1)
	f.wantX(1.25, 1)
	f.wantX(2.5, 4)
	f.wantX(3, 100)
}

func TestWhenFramesStopMotionGoesOnAndThenReturns(t *testing.T) {
	f := newFixture(t)
	f.put(0, 0)
	f.put(4, 0)
	f.wantX(3, 8)
	f.wantX(7, 4)
}

func TestNothingHappensBeforeItsFrameIsShown(t *testing.T) {
	f := newFixture(t)
	f.put(0, 0)
	f.next()
	f.fire()
	f.next()
	f.Remove(0, false, 0)
	for frame, want := range [][]string{{"world"}, {"enter", "change"}, {"event, alive true"}, {"change", "leave, died false"}} {
		f.show(float64(frame) + 0.9)
		f.wantLog(want...)
	}
	if f.Len() != 0 {
		t.Error("the entity is still shown")
	}
}

func TestHooksRunInOrderAndWhatDiesIsThereForItsLastEvent(t *testing.T) {
	f := newFixture(t)
	f.put(0, 0)
	f.next()
	f.Remove(0, true, 0)
	f.fire()
	f.show(2)
	f.wantLog("world", "enter", "change", "change", "event, alive true", "leave, died true")
}

func TestHooksGoOnAfterOneThatPanics(t *testing.T) {
	f := newFixture(t)
	f.Hooks.OnEnter = append(f.Hooks.OnEnter, func(ecs.Entity) { panic("in a hook") })
	f.put(0, 0)
	func() {
		defer func() { f.log = append(f.log, fmt.Sprint(recover())) }()
		f.show(1)
	}()
	f.RunHooks()
	f.wantLog("world", "enter", "in a hook", "change")
}

func TestASlotsNextHolderIsAnotherEntity(t *testing.T) {
	f := newFixture(t)
	f.put(0, 0)
	f.show(1)
	first := f.Resolve(packet.Reference(0, 1))
	f.next()
	f.Remove(0, true, 0)
	f.put(5, 0)
	f.show(3)
	if f.World.Alive(first) || !f.World.Alive(f.Resolve(packet.Reference(0, 3))) || f.Resolve(packet.Reference(0, 1)) != ecs.None {
		t.Error("the two holders are not told apart")
	}
}

func TestLeavingAWorldShowsTheEventsThatWait(t *testing.T) {
	f := newFixture(t)
	f.put(0, 0)
	f.fire()
	f.LeaveWorld()
	f.wantLog("world", "enter", "change", "event, alive true", "change", "leave, died false")
}

func TestABadDatagramIsRefused(t *testing.T) {
	for _, data := range [][]byte{nil, {0, 0, 0}, {0, 0, 0, 0xff}, make([]byte, packet.MaxDatagramBytes+1)} {
		if newFixture(t).ReadDatagram(0, data) == nil {
			t.Errorf("one of %d bytes was accepted", len(data))
		}
	}
}
