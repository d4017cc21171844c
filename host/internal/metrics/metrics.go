//go:build !js

package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/chitin-ecs/chitin/netsync"
)

// maxCorrections bounds what one sample of a client adds, as clients count their own.
const maxCorrections = 100

// Metrics is for any goroutine.
type Metrics struct {
	Joins, Refusals, Moves, FailedMoves, RoomFailures prometheus.Counter

	registry                         *prometheus.Registry
	tick                             prometheus.Observer
	receive, simulate, capture, send prometheus.Observer
	ping, loss, copyTime             prometheus.Observer
	sent, received                   prometheus.Counter
	corrections, checkpoints         prometheus.Counter
}

// New returns metrics that call state whenever they are read.
func New(game, version string, state func() State) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	histogram := func(name, help string, buckets ...float64) prometheus.Observer {
		return factory.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	gauge := func(name, help string, read func(State) float64) {
		factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return read(state()) })
	}

	factory.NewGauge(prometheus.GaugeOpts{
		Name: "chitin_build_info", Help: "The game and its version.", ConstLabels: prometheus.Labels{"game": game, "version": version},
	}).Set(1)
	gauge("chitin_clients", "People in all rooms, with those who may yet reconnect.", func(s State) float64 { return float64(s.Clients) })
	gauge("chitin_rooms", "Open rooms.", func(s State) float64 { return float64(s.Rooms) })
	gauge("chitin_failing_stores", "Rooms that cannot store.", func(s State) float64 { return float64(s.FailingStores) })
	gauge("chitin_checkpoint_age_seconds", "The most that a crash would undo.", func(s State) float64 { return s.CheckpointAge.Seconds() })
	gauge("chitin_draining", "1 while the server drains.", func(s State) float64 {
		if s.Draining {
			return 1
		}
		return 0
	})

	times := []float64{0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.016, 0.033, 0.05, 0.1, 0.25, 1}
	phases := factory.NewHistogramVec(prometheus.HistogramOpts{Name: "chitin_tick_phase_seconds", Help: "The parts of each tick.", Buckets: times}, []string{"phase"})
	return &Metrics{
		Joins:        counter("chitin_joins_total", "Clients that were admitted to a room."),
		Refusals:     counter("chitin_refusals_total", "Clients that the host turned away."),
		Moves:        counter("chitin_moves_total", "Players who were sent to another room."),
		FailedMoves:  counter("chitin_failed_moves_total", "Players who could not be sent to another room."),
		RoomFailures: counter("chitin_room_failures_total", "Rooms that ended in a panic, or lost their lease."),

		registry: registry,
		tick:     histogram("chitin_tick_seconds", "The time of each tick, in all rooms.", times...),
		receive:  phases.WithLabelValues("receive"),
		simulate: phases.WithLabelValues("simulate"),
		capture:  phases.WithLabelValues("capture"),
		send:     phases.WithLabelValues("send"),
		ping:     histogram("chitin_client_ping_seconds", "Each client's round trip, once a second.", 0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 1),
		loss:     histogram("chitin_client_loss_ratio", "Each client's share of lost datagrams, once a second.", 0, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5),
		copyTime: histogram("chitin_checkpoint_copy_seconds", "What each checkpoint added to its tick.", times...),
		sent:     counter("chitin_sent_bytes_total", "Bytes to clients, without the transport's own."),
		received: counter("chitin_received_bytes_total", "Bytes from clients, without the transport's own."),

		corrections: counter("chitin_corrections_total", "Wrong predictions, as clients report them."),
		checkpoints: counter("chitin_checkpoints_total", "Checkpoints that were stored."),
	}
}

// Handler serves them.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 8})
}

// NoteTick takes a tick's whole time, and its parts.
func (m *Metrics) NoteTick(whole time.Duration, parts netsync.TickTimes) {
	m.tick.Observe(whole.Seconds())
	m.receive.Observe(parts.Receive.Seconds())
	m.simulate.Observe(parts.Simulate.Seconds())
	m.capture.Observe(parts.Capture.Seconds())
	m.send.Observe(parts.Send.Seconds())
}

// NoteClient takes a client's figures, and those of the last call.
func (m *Metrics) NoteClient(now, before netsync.Stats, connected bool) {
	m.sent.Add(float64(max(now.Sent-before.Sent, 0)))
	m.received.Add(float64(max(now.Received-before.Received, 0)))
	m.corrections.Add(float64(min(max(now.Corrections-before.Corrections, 0), maxCorrections)))
	if connected {
		m.ping.Observe(now.Ping.Seconds())
		m.loss.Observe(float64(now.Loss))
	}
}

// NoteCheckpoints takes a count of new ones, and what the last added to its tick.
func (m *Metrics) NoteCheckpoints(count int, copyTime time.Duration) {
	if count > 0 {
		m.checkpoints.Add(float64(count))
		m.copyTime.Observe(copyTime.Seconds())
	}
}
