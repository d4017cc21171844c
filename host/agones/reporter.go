package agones

import (
	"context"
	"errors"
	"time"

	"github.com/chitin-ecs/chitin/host"
)

// reporter tells the sidecar about one server, on a goroutine that no tick waits for.
type reporter struct {
	server    *host.Server
	sidecar   *sidecar
	lifecycle *lifecycle
	timing    timing
	healthy   bool // at the last round
}

func (r *reporter) run(quit <-chan struct{}) {
	wait := r.timing.retry // for the server's first tick, which is about to come
	for {
		select {
		case <-quit:
			return
		case <-time.After(wait):
		}
		next := time.Now().Add(r.timing.period)
		r.sidecar.note(errors.Join(r.ping(), r.updateState()))
		wait = time.Until(next)
	}
}

func (r *reporter) ping() error {
	problem := r.server.Health()
	if problem != nil && r.healthy {
		r.server.Log().Error("health pings to Agones have stopped", "err", problem)
	}
	r.healthy = problem == nil
	if !r.healthy {
		return nil
	}
	return r.sidecar.post(callHealth)
}

func (r *reporter) updateState() error {
	found, err := r.sidecar.gameServer(context.Background())
	report := r.server.Report()
	if report.People > 0 {
		r.lifecycle.sawPeople(time.Now()) // in an outage too
	}
	if err != nil {
		return err
	}
	c := r.lifecycle.next(observation{
		at:            time.Now(),
		state:         found.Status.State,
		lastAllocated: found.Meta.Annotations.LastAllocated,
		occupied:      report.People > 0,
		canBeReady:    r.healthy && !report.Draining,
	})
	if c == noCall {
		return nil
	}
	if err := r.sidecar.post(c); err != nil {
		return err
	}
	r.lifecycle.accepted(c, time.Now())
	r.server.Log().Info("told Agones", "call", string(c), "people", report.People)
	return nil
}

func (r *reporter) shutDown() {
	deadline := time.Now().Add(r.timing.shutdown)
	err := r.sidecar.post(callShutdown)
	for err != nil && time.Now().Before(deadline) {
		time.Sleep(r.timing.retry)
		err = r.sidecar.post(callShutdown)
	}
	if err != nil {
		r.server.Log().Warn("Agones was not told of the shutdown", "err", err)
		return
	}
	r.server.Log().Info("told Agones", "call", string(callShutdown))
}
