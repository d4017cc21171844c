package main

import (
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/chitin-ecs/chitin/benchmarks/internal/child"
	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// slowPeriod is the real time of a tick in slow motion.
const slowPeriod = 4 * period

// remote is players in another process, which reach the server by QUIC on loopback, in real time.
type remote struct {
	listener *quicnet.Listener
	process  *child.Process
	ticks    <-chan time.Time
}

func startRemote(server *netsync.Server, config settings) (*remote, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	identity := quicnet.NewIdentity()
	listener, err := quicnet.Listen("127.0.0.1:0", quicnet.ListenConfig{Identity: identity, Accept: server.Accept})
	if err != nil {
		return nil, err
	}
	command := exec.Command(program)
	command.Env = append(os.Environ(), playersVariable+"=1")
	process, err := child.Start("the clients' process", command)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	r := &remote{listener, process, time.Tick(period)}
	_, err = child.Call[child.None](process, "join", invitation{listener.Addr().String(), identity.Key(), config.workload, config.clients})
	if err != nil {
		return nil, errors.Join(err, r.close())
	}
	return r, nil
}

func (r *remote) wait() { <-r.ticks }

// slowDown runs both sides in slow motion from now on, so that an overloaded machine can catch up.
func (r *remote) slowDown() error {
	r.ticks = time.Tick(slowPeriod)
	_, err := child.Call[child.None](r.process, "slowDown", child.None{})
	return err
}

func (r *remote) counters() (counters, error) {
	return child.Call[counters](r.process, "counters", child.None{})
}

func (r *remote) finish() ([]views.View, error) {
	return child.Call[[]views.View](r.process, "finish", child.None{})
}

func (r *remote) close() error { return errors.Join(r.process.Close(), r.listener.Close()) }
