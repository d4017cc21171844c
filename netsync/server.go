package netsync

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
)

// Server steps a world and replicates it. It is an [ecs.Stepper], so an
// [ecs.Loop] runs it, and the world's handlers can find it with [ecs.Service].
type Server struct {
	config ServerConfig
	*stage
	next *stage // the world to change to

	frame  int64
	clock  time.Duration // counted in ticks, so that tests need no real one
	epoch  int           // counts worlds
	paused bool

	peers      []*Peer
	byKey      map[Key]*Peer
	handshakes []*handshake
	arrivals   int // connections so far
	commands   []func(*Peer, []uint64)
	logged     struct {
		since time.Duration
		lines int
	}

	door struct {
		sync.Mutex
		arrived []Conn
		closed  *Disconnect
	}

	teams    map[int]*teamCodes
	noCodes  *coding.Book
	frozenAt time.Duration

	listeners listeners
	counting  bool

	crew    crew
	serving []served
	times   TickTimes

	step    Step
	message bitio.Writer
	bytes   []byte
	values  []int64
	words   []uint64
}

// TickTimes divides up the real time that a server's tick took.
type TickTimes struct {
	Receive  time.Duration // sessions, commands and steps of input
	Simulate time.Duration
	Capture  time.Duration
	Send     time.Duration // selecting and encoding for every client
}

// NewServer returns a server for a world. From now on, step the server in place of the world.
func NewServer(w *ecs.World, config ServerConfig) (*Server, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, frame: w.Tick(), byKey: map[Key]*Peer{}, teams: map[int]*teamCodes{}}
	first, err := s.newStage(w)
	if err != nil {
		return nil, err
	}
	s.enter(first)
	s.commands = make([]func(*Peer, []uint64), len(s.protocol.Commands))
	s.noCodes = coding.NewBook(s.protocol.Contexts)
	return s, nil
}

// World returns the world that the server steps.
func (s *Server) World() *ecs.World { return s.world }

// Rate returns that world's ticks in a second.
func (s *Server) Rate() int { return s.world.Rate() }

// Peers returns the clients in the order that they joined, with those that may yet reconnect.
func (s *Server) Peers() []*Peer { return slices.Clone(s.peers) }

// TickTimes returns how long the parts of the last tick took.
func (s *Server) TickTimes() TickTimes { return s.times }

// Accept takes a new connection, whose client joins during a later Step. Any goroutine may call it.
func (s *Server) Accept(conn Conn) {
	s.door.Lock()
	defer s.door.Unlock()
	switch {
	case s.door.closed != nil:
		conn.Close(*s.door.closed)
	case len(s.door.arrived) >= maxHandshakes:
		conn.Close(Disconnect{Full, "too many clients are connecting at once"})
	default:
		s.door.arrived = append(s.door.arrived, conn)
	}
}

// ChangeWorld moves every client to another world of the same schema, such as
// the next map, at the start of the next Step. They stay connected, and keep their teams.
func (s *Server) ChangeWorld(w *ecs.World) error {
	next, err := s.newStage(w)
	if err != nil {
		return err
	}
	if next.description != s.description {
		return errors.New("netsync: the new world has another schema")
	}
	s.next = next
	return nil
}

// Step runs one tick: it takes in what clients sent, steps the world, and sends to them.
func (s *Server) Step() {
	last := time.Now()
	lap := func() time.Duration {
		before := last
		last = time.Now()
		return last.Sub(before)
	}
	s.applyTunings()
	s.receive(false)
	s.runInput()
	s.times.Receive = lap()
	s.stepWorld()
	s.times.Simulate = lap()
	s.frame = s.world.Tick() + s.timeline.offset
	s.capture()
	s.tellListeners()
	s.times.Capture = lap()
	s.send()
	s.times.Send = lap()
}

// Idle keeps clients connected, and runs their commands, for one tick's time
// without stepping the world. A paused [ecs.Loop] calls it.
func (s *Server) Idle() {
	s.receive(true)
	for _, p := range s.peers {
		if p.link != nil {
			p.sendMessage(startMessage(&s.message, aliveMessage), &s.bytes)
		}
	}
}

func (s *Server) period() time.Duration { return time.Second / time.Duration(s.timeline.rate) }

// served is a connected client, and about where it looks from.
type served struct {
	peer        *Peer
	row, column float32
}

// send selects and encodes for every client, on all processors. Neighbours are
// served together, so that what they both see is still in the cache.
func (s *Server) send() {
	s.shareCodes()
	s.serving = s.serving[:0]
	for _, p := range s.peers {
		if p.link != nil {
			p.aim()
			row := float32(math.Floor(float64(p.viewpoint[1]+p.viewpoint[2]) / float64(4*s.config.Radius)))
			s.serving = append(s.serving, served{p, row, p.viewpoint[0]})
		}
	}
	if s.grid != nil {
		slices.SortFunc(s.serving, func(a, b served) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) })
	}
	const leastPeers = 4
	s.share(len(s.serving), leastPeers, func(w *sender, first, end int) {
		for _, client := range w.serving[first:end] {
			w.serve(client.peer)
		}
	})
	s.events.reset()
}

// Close tells every client that the server is shutting down, and why. OnLeave
// runs for each, and later connections are turned away.
func (s *Server) Close(reason string) {
	why := Disconnect{Shutdown, reason}.cleaned()
	s.door.Lock()
	s.door.closed = &why
	s.door.Unlock()
	s.openDoor()
	for _, h := range s.handshakes {
		h.conn.Close(why)
	}
	s.handshakes = nil
	for _, p := range s.Peers() {
		p.disconnect(why)
		p.ended = why
	}
	s.removeDeparted()
	s.stopObserving()
}

func (s *Server) log(what string, key Key, why string) {
	if s.clock-s.logged.since >= time.Second {
		s.logged.since, s.logged.lines = s.clock, 0
	}
	if s.logged.lines++; s.logged.lines <= logLines {
		s.config.Log.Info(what, "key", key.String()[:16], "why", why)
	}
}
