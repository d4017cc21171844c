package demo

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// Player plays a demo. Like a client, it has no goroutine of its own: the
// game's loop calls [Player.Update].
type Player struct {
	frames    *frameReader
	migration *migration
	client    *netsync.Client
	replica   *replica.Replica
	shownAt   time.Duration

	position time.Duration
	speed    float64
	paused   bool
	seeking  bool
	updating bool
	last     time.Time

	state  state
	delta  delta
	read   moment // of the state
	values []int64
	arrays []uint64
}

// NewPlayer checks a demo, and returns a player at its start. It reads the file
// as it plays, so keep that open. A demo that is cut short or damaged plays up
// to there: see [Player.Err].
func NewPlayer(file io.ReadSeeker, schema *ecs.Schema) (*Player, error) {
	r, err := newFrameReader(file)
	if err != nil {
		return nil, fmt.Errorf("cannot play the demo: %w", err)
	}
	_, conn := netsync.Pipe(netsync.Key{})
	client, err := netsync.NewClient(schema, nowhere{conn}, netsync.ClientConfig{})
	if err != nil {
		return nil, err
	}
	shown, _ := ecs.Service[*replica.Replica](client.World())
	return &Player{frames: r, migration: &migration{losses: map[save.Loss]bool{}}, client: client, replica: shown, speed: 1, seeking: true}, nil
}

// nowhere is a connection that takes any number of commands.
type nowhere struct{ netsync.Conn }

func (nowhere) SendMessage([]byte) error { return nil }

// Client returns the client that shows the demo. Add hooks to it and draw its
// world as with any other, but leave its Update to the player. It predicts nothing.
func (p *Player) Client() *netsync.Client { return p.client }

// Note returns what the game gave [Create] or [Record].
func (p *Player) Note() []byte { return bytes.Clone(p.frames.note) }

// Length returns the position of the last tick. The player stops there.
func (p *Player) Length() time.Duration { return p.frames.length }

// Position returns how far the demo has played, through all its worlds.
func (p *Player) Position() time.Duration { return p.position }

// Seek makes the next Update show a position, within the demo's length. Every entity
// then leaves and enters afresh, as in a new world, and the events between are skipped.
func (p *Player) Seek(to time.Duration) {
	p.position = min(max(to, 0), p.Length())
	p.seeking = true
}

// Paused reports whether the player is paused.
func (p *Player) Paused() bool { return p.paused }

// SetPaused stops or resumes playing. Seek works in a pause too.
func (p *Player) SetPaused(paused bool) { p.paused = paused }

// Speed returns how many of the demo's seconds pass in a real one.
func (p *Player) Speed() float64 { return p.speed }

// SetSpeed sets that, from 0.01 to 100.
func (p *Player) SetSpeed(speed float64) {
	p.speed = slowest
	if speed > slowest {
		p.speed = min(speed, fastest)
	}
}

// Losses lists, by name, what has been left out so far because today's schema
// has no place for it. They are not counted.
func (p *Player) Losses() []save.Loss {
	return slices.SortedFunc(maps.Keys(p.migration.losses), func(a, b save.Loss) int {
		return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.Why, b.Why))
	})
}

// Err returns why the demo ends early, such as [ErrTruncated], or nil if it is whole.
func (p *Player) Err() error {
	if p.frames.err == nil {
		return nil
	}
	return fmt.Errorf("the demo ends at %v: %w", p.Length(), p.frames.err)
}

// Update moves the demo on to now, and runs the client's hooks. Call it once in each frame that the game draws.
func (p *Player) Update(now time.Time) {
	if p.updating {
		panic("demo: a hook called Player.Update")
	}
	p.updating = true
	defer func() { p.updating = false }()

	if !p.paused && !p.seeking {
		passed := min(max(now.Sub(p.last), 0), maxAdvance)
		p.position = min(p.position+time.Duration(float64(passed)*p.speed), p.Length())
	}
	p.last = now
	// A hook may seek, which is for the next Update.
	position := p.position
	seeking := p.seeking
	p.seeking = false

	var err error
	if seeking {
		err = p.jump(position)
	}
	if err == nil {
		err = p.play(position)
	}
	if err != nil {
		p.frames.err = err
		p.frames.more = false
		p.frames.length = min(p.frames.length, position)
		p.position = min(p.position, p.Length())
	}
}

// jump starts the client afresh at the last tick up to a position.
func (p *Player) jump(to time.Duration) error {
	if err := p.frames.rewind(to); err != nil || !p.frames.more {
		return err
	}
	var events []event
	for p.frames.more && p.frames.next.position() <= to {
		if err := p.readFrame(); err != nil {
			return err
		}
		if p.read.position() == to && p.read.frameType != keyFrame {
			events = p.delta.events
		}
	}
	p.delta.events = events
	return p.restart()
}

// play gives the client the ticks up to a position, and the next to move toward, and shows that position.
func (p *Player) play(to time.Duration) error {
	for r := p.frames; r.more && (r.next.position() <= to || r.next.frameType != worldFrame && p.read.position() < to); {
		if r.next.frameType != keyFrame && r.next.position() <= to {
			p.show(p.read.position()) // so that hooks miss no tick, however fast it plays
		}
		err := p.readFrame()
		switch {
		case err != nil:
		case p.read.frameType == worldFrame:
			err = p.restart()
		case p.read.frameType == deltaFrame:
			err = p.store()
		}
		if err != nil {
			return err
		}
	}
	if p.read.rate != 0 {
		p.show(to)
	}
	return nil
}

func (p *Player) show(at time.Duration) {
	ahead := max(p.read.position()-at, 0)
	tick := float64(p.read.tick) - float64(ahead)*float64(p.read.rate)/float64(time.Second)
	p.replica.Seek(tick + float64(p.replica.Timeline.Frame(0)))
	p.replica.Show(false)
	p.replica.Derive((at - p.shownAt).Abs())
	p.shownAt = at
	p.replica.RunHooks()
}

func (p *Player) readFrame() error {
	r := p.frames
	p.read = r.next
	if p.read.frameType != deltaFrame {
		p.state.reset(r.schema.values)
		p.migration.follow(r.schema, p.client.World().Raw().Model())
	}
	p.state.read(&r.rest, r.schema.Schema, &p.delta)
	if r.rest.Failed() || r.rest.Left() > 0 {
		return corrupt("a tick does not fit its schema")
	}
	return r.advance()
}
