package encode

import (
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	rate = 25
	tick = time.Second / rate
)

// pipe is a transport that holds what a server has sent.
type pipe struct{ datagrams, messages [][]byte }

func (p *pipe) ReceiveDatagram() ([]byte, bool) { return nil, false }
func (p *pipe) ReceiveMessage() ([]byte, bool)  { return nil, false }
func (p *pipe) IsClosed() bool                  { return false }

func (p *pipe) SendDatagrams(batch [][]byte) {
	for _, datagram := range batch {
		p.datagrams = append(p.datagrams, slices.Clone(datagram))
	}
}

func (p *pipe) SendMessage(message []byte) error {
	p.messages = append(p.messages, slices.Clone(message))
	return nil
}

// fixture encodes a world's frames for one client, and gives them to a replica.
type fixture struct {
	t       *testing.T
	world   *ecs.World
	store   *capture.Store
	index   *interest.Index
	client  *Client
	replica *replica.Replica

	pool     workers.Pool
	clock    session.Clock
	viewer   interest.Viewer
	selector interest.Selector
	encoder  Encoder
	conn     pipe
}

func (f *fixture) Connected() bool { return true }

func newFixture(t *testing.T, rules map[ecs.Kind]interest.Rule) *fixture {
	f := &fixture{t: t, world: ecs.NewWorld(game.Schema, ecs.Rate(rate))}
	warn := func(what, about string) { t.Error(what, about) }
	f.encoder.Warn = warn
	f.store = capture.New(f.world, layout.New(f.world), capture.Config{Warn: warn})
	f.index = interest.NewIndex(f.world, f.store, interest.Config{Rules: rules, Warn: warn})
	f.store.Start(1, 1, f.index)
	f.world.Raw().Observe(ecs.Observer{Changed: f.store.NoteChange, Emitted: func(record *model.Record, subject ecs.Entity, words []uint64) {
		f.index.Address(f.store.AddEvent(record.ID, subject, words, 0, true), []*interest.Viewer{&f.viewer}, nil)
	}})

	events := new(session.Session[Event])
	f.viewer.Client = f
	f.client = NewClient(&f.viewer, events, 1<<20)
	f.client.Connect(session.NewLink(&f.conn, &f.clock, &events.Traffic, false, 0), NewLearners(f.store.Protocol.Contexts).Empty())
	first := packet.FrameID{Number: f.client.StartWorld(f.store), Frame: 1}
	f.client.Ready()

	mirror := ecs.NewWorld(game.Schema, ecs.Mirror())
	f.replica = replica.New(mirror, layout.New(mirror), new(session.Channel[session.QueuedCommand]), replica.Config{Immediate: true})
	predict.New(f.replica, nil)
	f.replica.Connect()
	f.replica.EnterWorld(&packet.World{FrameID: first, Rate: rate, Depth: f.store.Depth, Values: f.world.Raw().Values()})
	f.run(1)
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) spawn(kind ecs.Kind) ecs.Entity {
	e, err := f.world.Spawn(kind)
	f.check(err)
	return e
}

// mirrored returns the mirror's entity for one of the world's, or none.
func (f *fixture) mirrored(e ecs.Entity) ecs.Entity { return f.replica.Resolve(f.client.Reference(e)) }

// send encodes a tick, and returns the bytes of its datagrams.
func (f *fixture) send() (bytes int) {
	f.clock.Turn(tick, false)
	f.world.Step()
	f.store.Capture(&f.pool, nil)
	f.index.Update(&f.pool)
	f.client.ApplyAcks()
	f.encoder.Send(f.store, f.client, f.selector.Select(f.index, &f.viewer), packet.InputState{})
	f.store.EndFrame(f.encoder.OldestBaseline(f.store.Frame))
	f.index.EndFrame()
	return len(slices.Concat(f.conn.datagrams...))
}

// deliver has the replica show and acknowledge what the transport holds.
func (f *fixture) deliver() {
	r := f.replica
	for _, message := range f.conn.messages {
		r.NoteDelivered(len(message))
		if in, kind := packet.Open(message); kind == packet.EventsMessage {
			f.check(r.ReadEvents(&in))
			f.check(packet.Malformed(&in, "message"))
		}
	}
	for _, datagram := range f.conn.datagrams {
		f.check(r.ReadDatagram(f.clock.Now(), datagram))
	}
	f.conn = pipe{}
	r.EndDatagrams()
	r.Advance()
	r.Show(false)
	r.RunHooks()

	var w bitio.Writer
	r.WriteAck(&w)
	r.NoteAckSent()
	if in := bitio.NewReader(w.Append(nil)); in.Bool() {
		f.check(f.client.ReadAcks(&in, true))
		f.client.EndAcks(tick)
	}
}

// run sends and delivers some ticks, and returns the bytes of their datagrams.
func (f *fixture) run(ticks int) (bytes int) {
	for range ticks {
		bytes += f.send()
		f.deliver()
	}
	return bytes
}

// lose runs some ticks whose datagrams never arrive.
func (f *fixture) lose(ticks int) {
	for range ticks {
		f.send()
		f.conn.datagrams = nil
		f.deliver()
	}
}
