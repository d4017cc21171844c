package content

import (
	"slices"
	"sync"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// worker runs a fetcher on a goroutine, which lasts while there is work. Its methods are for
// the goroutine of Update, which sees the fetcher only through a status that Poll takes.
type worker struct {
	fetcher *fetcher
	running sync.WaitGroup

	// These belong to Update.
	offers       int
	offer        packet.Offer
	arrived      []job // since the last Poll
	arrivedBytes int
	seen         status
	entered      *Files

	mutex  sync.Mutex
	jobs   []job // the first is running
	bytes  int   // in those
	latest status
}

// job is a block, or else an offer.
type job struct {
	block  []byte
	offer  packet.Offer
	number int // of the offer
}

// status is how a fetcher stood after a job.
type status struct {
	offers   int // that it has taken
	requests []packet.Wanted
	err      error
	progress [2]Progress
	whole    []*Files
}

func (w *worker) Offer(o packet.Offer) {
	w.offers++
	before := w.seen.progress
	for place, id := range o {
		w.seen.progress[place] = Progress{}
		if was := slices.Index(w.offer[:], id); was >= 0 {
			w.seen.progress[place] = before[was]
		}
	}
	w.offer = o
	w.add(job{offer: o, number: w.offers})
}

func (w *worker) Take(block []byte) { w.add(job{block: block}) }

func (w *worker) add(j job) {
	w.arrived = append(w.arrived, j)
	w.arrivedBytes += len(j.block)
}

// startJobs passes on what has arrived. Only Poll does, so that no Update sees its own jobs finish, which would be by chance.
func (w *worker) startJobs() {
	if len(w.jobs) == 0 && len(w.arrived) > 0 {
		first := w.arrived[0]
		w.running.Go(func() { w.run(first) })
	}
	w.jobs = append(w.jobs, w.arrived...)
	w.bytes += w.arrivedBytes
	w.arrived = nil
	w.arrivedBytes = 0
}

func (w *worker) run(j job) {
	for more := true; more; {
		if j.block != nil {
			w.fetcher.take(j.block)
		} else {
			w.fetcher.offer(j.offer)
		}
		j, more = w.finishJob()
	}
}

// finishJob publishes the fetcher's status, and returns the next job.
func (w *worker) finishJob() (next job, ok bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	f := w.fetcher
	now := status{offers: w.latest.offers, requests: slices.Concat(w.latest.requests, f.requests), err: f.err}
	if w.jobs[0].block == nil {
		now.offers = w.jobs[0].number
		now.requests = f.requests
	}
	f.requests = nil
	for place, b := range f.offered {
		if b != nil {
			now.progress[place] = b.progress
		}
	}
	for _, b := range f.held() {
		if b.files != nil {
			now.whole = append(now.whole, b.files)
		}
	}
	w.latest = now

	w.bytes -= len(w.jobs[0].block)
	w.jobs[0] = job{}
	w.jobs = w.jobs[1:]
	if len(w.jobs) == 0 {
		return job{}, false
	}
	return w.jobs[0], true
}

func (w *worker) Poll() ([]packet.Wanted, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.startJobs()
	if len(w.jobs) > 0 && w.offers-max(w.latest.offers, w.jobs[0].number) > maxWaitingOffers {
		w.jobs = w.jobs[:1]
		w.bytes = len(w.jobs[0].block)
		return nil, packet.Violation("it names content faster than that can be checked")
	}
	if w.latest.offers != w.offers { // it is about an offer that has been replaced
		return nil, nil
	}
	w.seen = w.latest
	w.latest.requests = nil
	return w.seen.requests, w.seen.err
}

func (w *worker) Backlog() (jobs, bytes int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return len(w.jobs) + len(w.arrived), w.bytes + w.arrivedBytes
}

func (w *worker) Holds(id packet.BundleID) bool { return id.Size == 0 || w.find(id) != nil }

func (w *worker) Enter(id packet.BundleID) bool {
	w.entered = w.find(id)
	return w.Holds(id)
}

func (w *worker) find(id packet.BundleID) *Files {
	for _, files := range w.seen.whole {
		if files.hash == id.Hash {
			return files
		}
	}
	return nil
}
