// Command outpost is the game. docs/playing.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/chitin-ecs/chitin/examples/outpost/client"
	"github.com/chitin-ecs/chitin/host/join"
)

// On macOS a window must belong to the main thread.
func init() { runtime.LockOSThread() }

func main() {
	// A client has no need of the buffers that quic-go asks for.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	r, err := parse(os.Args[1:], os.Stdout)
	if errors.Is(err, flag.ErrHelp) {
		return
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "outpost: %v; --help lists the flags\n", err)
		os.Exit(2)
	}
	if err := r.run(); err != nil {
		fmt.Fprintf(os.Stderr, "outpost: %v\n", err)
		os.Exit(1)
	}
}

func (r request) run() error {
	if r.screenshot != "" {
		return client.Screenshot(r.Options, r.tick, r.screenshot)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	r.Log = os.Stderr
	r.PageServer = join.PageServer()
	r.Nearby = func() []netip.AddrPort { return join.LAN(join.DefaultPort) }
	return client.Run(ctx, r.Options)
}
