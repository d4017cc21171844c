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
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Server steps a world and replicates it. It is an [ecs.Pacer], so an
// [ecs.Loop] runs it, and the world's handlers can find it with [ecs.Service].
type Server struct {
	config ServerConfig
	*stage
	next *ecs.World // the world to change to

	frame   int64 // the last that was captured
	clock   session.Clock
	turn    time.Duration // the real time between the last two reads
	turnAt  time.Duration
	running bool // a Step or Idle
	epoch   int  // counts worlds

	peers      []*Peer
	joining    *Peer // while OnJoin runs
	byKey      map[Key]*Peer
	handshakes []*handshake
	arrivals   int // connections so far
	commands   [][]func(*Peer, []uint64)
	logs       logs
	// strayRules are those given since the last Step to entities that its world lacks.
	strayRules map[ecs.Entity]Rule
	// recentRules are the others, within a Step or between two.
	recentRules map[ecs.Entity]recentRule

	door struct {
		sync.Mutex
		arrived []Conn
		closed  *Disconnect
	}

	teams    map[int]*teamCodes
	noCodes  *coding.Book
	frozenAt time.Duration
	crowded  bool // so clients share their teams' codes

	listeners listeners
	counting  bool

	crew    crew
	serial  *sender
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
	s := &Server{
		config: config, byKey: map[Key]*Peer{}, teams: map[int]*teamCodes{},
		strayRules: map[ecs.Entity]Rule{}, recentRules: map[ecs.Entity]recentRule{},
	}
	s.logs.open(config.Log)
	first, err := s.newStage(w)
	if err != nil {
		return nil, err
	}
	s.enter(first)
	s.commands = make([][]func(*Peer, []uint64), len(s.protocol.Commands))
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
	if next.fingerprint != s.fingerprint {
		return errors.New("netsync: the new world has another schema")
	}
	s.next = w
	s.carryRules(next)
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
	s.startTurn(false)
	defer s.endTurn()
	s.applyTunings()
	s.receive()
	s.runInput()
	s.times.Receive = lap()
	s.stepWorld()
	s.times.Simulate = lap()
	s.capture()
	s.tellListeners(true)
	s.times.Capture = lap()
	s.send()
	s.keepAlive()
	s.times.Send = lap()
}

// Idle keeps clients connected and runs their commands, without stepping the
// world. In a pause it also sends them events and changes. An [ecs.Loop] calls it.
func (s *Server) Idle() {
	s.startTurn(true)
	defer s.endTurn()
	s.receive()
	if s.clock.Pace().Paused {
		s.capture()
		s.tellListeners(false)
		s.send()
	}
	s.keepAlive()
}

// Elapse takes the real time that has passed, and the pace that clients are to follow. An [ecs.Loop]
// calls it. Without it, each Step or Idle counts as one tick's length, and an Idle as a pause.
func (s *Server) Elapse(elapsed time.Duration, speed float64, paused bool) {
	if !(speed >= slowest) {
		speed = slowest
	}
	s.clock.Elapse(elapsed, session.Pace{Speed: min(speed, fastest), Paused: paused})
}

// The speeds of a loop.
const slowest, fastest = 0.01, 100

func (s *Server) startTurn(idle bool) {
	s.clock.Turn(time.Second/time.Duration(s.timeline.Rate), idle)
	s.turn = s.clock.Now() - s.turnAt
	s.turnAt = s.clock.Now()
	s.running = true
	clear(s.strayRules)
	clear(s.recentRules)
	s.logs.startTurn(s.clock.Now())
}

func (s *Server) endTurn() {
	s.running = false
	clear(s.recentRules)
}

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
		p.aim()
		if p.link == nil {
			s.serialSender(p).queueEvents()
		} else {
			row := float32(math.Floor(float64(p.viewer.Position[1]+p.viewer.Position[2]) / float64(4*s.config.Radius)))
			s.serving = append(s.serving, served{p, row, p.viewer.Position[0]})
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
	s.forgetEvents()
}

// serialSender returns a sender for work on one client outside its frame.
func (s *Server) serialSender(p *Peer) *sender {
	if s.serial == nil {
		s.serial = &sender{Server: s}
	}
	s.serial.peer, s.serial.link = p, p.link
	return s.serial
}

// Close tells every client that the server is shutting down, and why. First it runs
// the commands that have arrived, unless it is called during a tick, and sends the
// reliable events that wait. OnLeave runs for each, and later connections are turned away.
func (s *Server) Close(reason string) {
	why := Disconnect{Shutdown, reason}.cleaned()
	s.door.Lock()
	wasOpen := s.door.closed == nil
	s.door.closed = &why
	s.door.Unlock()
	s.openDoor()
	for _, h := range s.handshakes {
		h.conn.Close(why)
	}
	s.handshakes = nil
	if wasOpen && !s.running {
		s.receiveMessages()
	}
	for _, p := range s.Peers() {
		p.close(why)
	}
	s.removeDeparted()
	s.stopObserving()
}
