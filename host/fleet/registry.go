package fleet

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/chitin-ecs/chitin/host"
)

// registry is a member's copy of the bucket that every server writes its heartbeat to.
//
// Entries age only while the member hears its own. So when NATS is away, the list stays as it was and does not empty.
type registry struct {
	mutex   sync.Mutex
	entries map[string]entry
	heardAt time.Time     // its own heartbeat
	clock   time.Duration // that entries age by
	// These are the first of an outage, as later ones follow from it. The connection's says more, and may come second.
	connectionErr, requestErr error
}

type entry struct {
	host.Report
	seenAt time.Duration
}

func (r *registry) note(id string, report *host.Report, isOwn bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.entries == nil {
		r.entries = map[string]entry{}
	}
	if isOwn {
		r.clock += min(time.Since(r.heardAt), heartbeat)
		r.heardAt = time.Now()
		r.connectionErr = nil
		r.requestErr = nil
		maps.DeleteFunc(r.entries, func(_ string, e entry) bool { return r.clock-e.seenAt > memory })
	}
	if report == nil || report.Address == "" {
		delete(r.entries, id)
		return
	}
	report.ID = id
	r.entries[id] = entry{*report, r.clock}
}

func (r *registry) noteErrors(ofConnection, ofRequest error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.connectionErr = cmp.Or(r.connectionErr, ofConnection)
	r.requestErr = cmp.Or(r.requestErr, ofRequest)
}

func (r *registry) silence() (time.Duration, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return time.Since(r.heardAt), cmp.Or(r.connectionErr, r.requestErr)
}

// seenWithin returns the servers in the order of their IDs.
func (r *registry) seenWithin(age time.Duration) (found []host.Report) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, id := range slices.Sorted(maps.Keys(r.entries)) {
		if e := r.entries[id]; r.clock-e.seenAt < age {
			found = append(found, e.Report)
		}
	}
	return found
}

// Servers returns those whose heartbeats go on. While NATS is away, they are the ones that were last known.
func (m *Member) Servers() []host.Report { return m.registry.seenWithin(lifetime) }

var errNoEcho = errors.New("its heartbeats do not come back")

// watch is a member's hold on the bucket.
type watch struct {
	bucket jetstream.KeyValue
	since  time.Time
	stop   func()
}

func (m *Member) keepRegistered() {
	var w *watch
	started := time.Now()
	isAway := false
	for {
		next := time.After(heartbeat)
		w = m.beat(w)
		silence, err := m.registry.silence()
		switch silent := min(silence, time.Since(started)) > lifetime; {
		case silent && !isAway:
			m.config.Log.Error("the fleet's list of servers cannot be reached; matches go on, and this will keep trying", "err", cmp.Or(err, errNoEcho))
			isAway = true
		case !silent && isAway:
			m.config.Log.Info("the fleet's list of servers can be reached again")
			isAway = false
		}
		select {
		case <-m.open.Done():
			m.deregister(w)
			return
		case <-next:
		}
	}
}

// beat writes one heartbeat. It starts afresh if those have not come back, as NATS may have lost the bucket or the watcher.
func (m *Member) beat(w *watch) *watch {
	const patience = 3 * heartbeat
	if silence, _ := m.registry.silence(); w != nil && min(silence, time.Since(w.since)) > patience {
		w.stop()
		w = nil
	}
	ctx, stop := context.WithTimeout(m.open, answerTime)
	defer stop()
	var err error
	if w == nil {
		w, err = m.startWatch(ctx)
	}
	if err == nil {
		_, err = w.bucket.Put(ctx, m.id, m.encodeReport())
	}
	if err != nil {
		m.registry.noteErrors(m.conn.LastError(), err)
	}
	return w
}

func (m *Member) encodeReport() []byte {
	var report host.Report
	if m.config.Server != nil {
		report = m.config.Server.Report()
		report.Players = nil
	}
	data, _ := json.Marshal(report) // it has only text and numbers
	return data
}

func (m *Member) openBucket(ctx context.Context) (jetstream.KeyValue, error) {
	config := jetstream.KeyValueConfig{Bucket: "chitin_" + m.config.Name, TTL: lifetime, Storage: jetstream.MemoryStorage}
	bucket, err := m.streams.KeyValue(ctx, config.Bucket)
	if !errors.Is(err, jetstream.ErrBucketNotFound) {
		return bucket, err
	}
	if m.conn.ConnectedClusterName() != "" {
		config.Replicas = 3
	}
	return m.streams.CreateKeyValue(ctx, config)
}

// startWatch gives up when ctx ends, and otherwise lasts until it is stopped.
func (m *Member) startWatch(ctx context.Context) (*watch, error) {
	bucket, err := m.openBucket(ctx)
	if err != nil {
		return nil, err
	}
	watching, stop := context.WithCancel(m.open)
	keep := context.AfterFunc(ctx, stop)
	watcher, err := bucket.WatchAll(watching)
	if err != nil || !keep() {
		stop()
		return nil, cmp.Or(ctx.Err(), err)
	}
	go func() {
		for update := range watcher.Updates() { // which closes once the context has ended
			if update != nil && watching.Err() == nil {
				m.takeUpdate(update)
			}
		}
	}()
	return &watch{bucket, time.Now(), stop}, nil
}

func (m *Member) takeUpdate(update jetstream.KeyValueEntry) {
	var report host.Report
	switch {
	case update.Operation() != jetstream.KeyValuePut:
		m.registry.note(update.Key(), nil, false)
	case json.Unmarshal(update.Value(), &report) != nil:
		m.config.Log.Warn("an entry in the fleet's bucket cannot be read", "key", update.Key())
	default:
		m.registry.note(update.Key(), &report, update.Key() == m.id)
	}
}

func (m *Member) deregister(w *watch) {
	if w == nil {
		return
	}
	w.stop()
	ctx, stop := context.WithTimeout(context.Background(), heartbeat)
	defer stop()
	_ = w.bucket.Delete(ctx, m.id) // or else it expires
}
