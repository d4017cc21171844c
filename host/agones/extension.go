// Package agones runs a server under Agones, through the REST calls of its sidecar.
//
// It has been tested against a mock that was written from Agones's documents, and has not met a cluster.
package agones

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/cli"
)

// extension is what outlasts a restart of the server.
type extension struct {
	enabled bool
	timing  timing

	sidecar   *sidecar // nil until it is configured
	address   string   // empty until the sidecar has given it
	lifecycle lifecycle
}

// Extension gives a program the flag --agones. With that, the server:
//
//   - advertises its GameServer's address and port, unless it has --advertise. Of several ports it takes game, or else default;
//   - becomes Ready once it ticks, and sends a health ping every 2 seconds while [host.Server.Health] is nil;
//   - is Allocated while it has people, and Ready again a minute after the last has left, unless it is draining;
//   - leaves an allocation from outside alone until people have come and gone;
//   - asks for Shutdown once all is stored, unless it is restarting.
//
// No ping goes out while rooms open, so the GameServer's health settings must allow for that time, at a restart too.
// If the sidecar is away, the server logs that once and plays on.
func Extension() cli.Extension { return newExtension(standardTiming) }

func newExtension(t timing) cli.Extension {
	e := &extension{timing: t, lifecycle: lifecycle{timing: t}}
	return cli.Extension{Flags: e.addFlags, Configure: e.configure, Start: e.start}
}

func (e *extension) addFlags(f *flag.FlagSet) {
	f.BoolVar(&e.enabled, "agones", false, "tell the Agones sidecar how the server stands, and advertise the GameServer's address")
}

func (e *extension) configure(ctx context.Context, setup *cli.Setup) error {
	if !e.enabled {
		return nil
	}
	if e.sidecar == nil {
		url, err := sidecarURL(os.Getenv(portVariable))
		if err != nil {
			return cli.Misuse(err.Error())
		}
		log := cmp.Or(setup.Config.Log, slog.Default())
		e.sidecar = newSidecar(url, e.timing.call, log)
		if setup.Config.Advertise == "" {
			if err := e.findAddress(ctx, log); err != nil {
				return err
			}
		}
	}
	setup.Config.Advertise = cmp.Or(setup.Config.Advertise, e.address)
	return nil
}

// findAddress waits for the sidecar, which may start after the server, or before the GameServer has an address.
func (e *extension) findAddress(ctx context.Context, log *slog.Logger) error {
	deadline := time.Now().Add(e.timing.address)
	for {
		found, err := e.sidecar.gameServer(ctx)
		if ctx.Err() != nil {
			return fmt.Errorf("stopped while waiting for the Agones sidecar: %w", context.Cause(ctx))
		}
		e.sidecar.note(err)
		if err == nil && found.hasAddress() {
			e.address, err = found.address()
			return err
		}
		if time.Now().After(deadline) {
			log.Warn("Agones has given no address, so the server starts without one")
			return nil
		}
		time.Sleep(e.timing.retry)
	}
}

func (e *extension) start(server *host.Server) (stop func(restarting bool), err error) {
	if !e.enabled {
		return nil, nil
	}
	r := &reporter{server: server, sidecar: e.sidecar, lifecycle: &e.lifecycle, timing: e.timing}
	quit := make(chan struct{})
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.run(quit)
	}()
	return func(restarting bool) {
		close(quit)
		<-done // so that no other call arrives after Shutdown
		if !restarting {
			r.shutDown()
		}
	}, nil
}
