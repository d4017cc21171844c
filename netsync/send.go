package netsync

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// sending is the memory of a server's work on all processors. The jobs are kept so that a tick allocates nothing.
type sending struct {
	workers           []*worker
	readJob, serveJob func(worker, first, end int)
	clients           []*encode.Client
	order             []placedPeer
	counting          bool // costs
}

// worker is what one goroutine needs. The first is the server's own.
type worker struct {
	steps    packet.StepReader
	selector interest.Selector
	encoder  encode.Encoder
}

// placedPeer is a client that is ready, and about where it looks from.
type placedPeer struct {
	peer        *Peer
	row, column float32
}

func (s *Server) prepareSending() {
	s.sending.readJob = s.readDatagrams
	s.sending.serveJob = s.serve
	s.addWorker()
}

func (s *Server) addWorker() {
	w := &worker{encoder: encode.Encoder{Warn: s.logs.warnOnce}}
	if s.sending.counting {
		w.encoder.Costs = map[string]int64{}
	}
	s.sending.workers = append(s.sending.workers, w)
}

// share runs a job on all processors. least is the fewest items that are worth a call.
func (s *Server) share(items, least int, job func(worker, first, end int)) {
	count := workers.Count(items, least)
	for len(s.sending.workers) < count {
		s.addWorker()
	}
	s.pool.Ranges(count, items, least, job)
}

// encoder returns the one for work on the server's own goroutine.
func (s *Server) encoder() *encode.Encoder { return &s.sending.workers[0].encoder }

// send selects and encodes for every client. Neighbours are served together, so that what they both see is still in the cache.
func (s *Server) send() {
	all := &s.sending
	all.clients = all.clients[:0]
	all.order = all.order[:0]
	for _, p := range s.peers {
		all.clients = append(all.clients, p.encoding)
		s.index.Aim(&p.viewer)
		if p.encoding.IsReady() {
			at := p.viewer.Position
			row := float32(math.Floor(float64(at[1]+at[2]) / float64(4*s.config.Radius)))
			all.order = append(all.order, placedPeer{p, row, at[0]})
		} else {
			s.encoder().QueueEvents(s.store, p.encoding)
		}
	}
	s.learners.StartFrame(s.clock.Now(), s.store.Frame, all.clients)
	if s.config.Radius > 0 {
		slices.SortFunc(all.order, func(a, b placedPeer) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) })
	}
	const leastPeers = 4
	s.share(len(all.order), leastPeers, all.serveJob)
	oldestBaseline := s.store.Frame
	for _, w := range all.workers {
		oldestBaseline = min(oldestBaseline, w.encoder.OldestBaseline(s.store.Frame))
	}
	s.store.EndFrame(oldestBaseline)
	s.index.EndFrame()
}

func (s *Server) serve(worker, first, end int) {
	w := s.sending.workers[worker]
	for _, placed := range s.sending.order[first:end] {
		p := placed.peer
		p.encoding.ApplyAcks()
		selection := w.selector.Select(s.index, &p.viewer)
		w.encoder.Send(s.store, p.encoding, selection, p.inputState())
	}
}

// flushEvents sends a client's reliable events now, up to a number of bytes, since its world or its session is ending.
func (p *Peer) flushEvents(room int) {
	s := p.server
	s.index.AddressPending()
	s.encoder().FlushEvents(s.store, p.encoding, room)
}
