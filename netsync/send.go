package netsync

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// sending is the memory of a server's work on all processors. The jobs are kept so that a tick allocates nothing.
type sending struct {
	workers                   []*worker
	readJob, aimJob, serveJob func(worker, first, end int)
	clients                   []*encode.Client
	viewers                   []*interest.Viewer
	// order has a place in the world above each index in peers, and ready the peers in that order.
	order    []uint64
	ready    []readyPeer
	counting bool // costs
}

// worker is what one goroutine needs. The first is the server's own.
type worker struct {
	steps    packet.StepReader
	selector interest.Selector
	encoder  encode.Encoder
}

// readyPeer is a client that gets frames.
type readyPeer struct {
	peer     *Peer
	encoding *encode.Client // which can so be fetched before the peer has been
}

func (s *Server) prepareSending() {
	s.sending.readJob = s.readDatagrams
	s.sending.aimJob = s.aim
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

// send selects and encodes for every client.
func (s *Server) send() {
	const leastPeers = 4
	all := &s.sending
	slices.Sort(all.order)
	all.ready = all.ready[:0]
	for _, key := range all.order {
		if i := uint32(key); key>>32 == notReady {
			s.encoder().QueueEvents(s.store, all.clients[i])
		} else {
			all.ready = append(all.ready, readyPeer{s.peers[i], all.clients[i]})
		}
	}
	s.learners.StartFrame(s.clock.Now(), s.store.Frame, all.clients)
	s.share(len(all.ready), leastPeers, all.serveJob)

	oldestBaseline := s.store.Frame
	for _, w := range all.workers {
		oldestBaseline = min(oldestBaseline, w.encoder.OldestBaseline(s.store.Frame))
	}
	s.store.EndFrame(oldestBaseline)
	s.index.EndFrame()
}

// notReady is the place in the order of a client that gets no frames.
const notReady = 1<<32 - 1

// aimAll finds each client's viewpoint for the coming frame, and its place in the order.
func (s *Server) aimAll() {
	const leastPeers = 128
	all := &s.sending
	layout.Resize(&all.clients, len(s.peers))
	layout.Resize(&all.viewers, len(s.peers))
	layout.Resize(&all.order, len(s.peers))
	s.share(len(s.peers), leastPeers, all.aimJob)
}

func (s *Server) aim(_, first, end int) {
	for i := first; i < end; i++ {
		p := s.peers[i]
		s.index.Aim(&p.viewer)
		place := uint64(notReady)
		if p.encoding.IsReady() {
			place = placeOf(p.viewer.Position, s.config.Radius)
		}
		s.sending.clients[i] = p.encoding
		s.sending.viewers[i] = &p.viewer
		s.sending.order[i] = place<<32 | uint64(i)
	}
}

// placeOf orders viewpoints along strips, so that neighbours are served together and share what is in the cache.
func placeOf(at mgl32.Vec3, radius float32) uint64 {
	const stripWidth, columnWidth = 8, 0.25 // in radii
	if radius == 0 {
		return 0
	}
	strip := layout.Round(float64((at[1] + at[2]) / (stripWidth * radius)))
	column := layout.Round(float64(at[0] / (columnWidth * radius)))
	return uint64(strip+1<<14)%(1<<15)<<16 | uint64(column+1<<15)%(1<<16)
}

func (s *Server) serve(worker, first, end int) {
	w := s.sending.workers[worker]
	ready := s.sending.ready[first:end]
	for i := range ready {
		for before := min(encode.PrefetchStages, len(ready)-1-i); before > 0; before-- {
			ready[i+before].encoding.Prefetch(before)
		}
		p := ready[i].peer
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
