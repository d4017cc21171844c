package inspect

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
)

// Config sets up an [Inspector]. The zero value suits most games.
type Config struct {
	// Tuner, if set, has its changes and diagnostics shown.
	Tuner *Tuner
	// Position names the vec2 or vec3 field that puts an entity on the map, as in
	// "Ship.place". The default is any field that is called position.
	Position string
	// YUp says that y is height, so that the map shows x and z.
	YUp bool
	// Ground gives triangles to draw under the entities, such as a level's
	// floors. It runs between ticks, once for each world that a page shows.
	Ground func(*ecs.World) iter.Seq[[3]mgl32.Vec3]
	// OnEdit runs between ticks, just before an edit changes the world. It is the
	// place to add an entry to a journal.
	OnEdit func(Edit)
	// Hosts lists the names by which a browser may reach the inspector, besides
	// localhost and the address that it connects to.
	Hosts []string
}

// Inspector is a web page that shows a running world, and lets it be paused and
// edited. Any goroutine may call its methods.
type Inspector struct {
	loop   *ecs.Loop
	config Config
	token  string
	routes http.Handler

	monitor *monitor                      // only for the loop's goroutine
	ticked  atomic.Pointer[chan struct{}] // closed by the next tick
	queued  chan struct{}

	closed context.Context
	close  func()
	mutex  sync.Mutex
	served []*http.Server
}

// New returns an inspector for a world that loop steps. Call it before the loop
// runs, or on its goroutine.
//
// If a [netsync.Server] runs the world, now or later, the inspector shows its
// clients, and follows it to other worlds. While a page is open, it has the
// world's [ecs.Probe] and the server's count of costs.
func New(loop *ecs.Loop, w *ecs.World, config Config) (*Inspector, error) {
	in := &Inspector{loop: loop, config: config, token: rand.Text(), queued: make(chan struct{}, maxQueued)}
	var err error
	in.monitor, err = newMonitor(w, config)
	if err != nil {
		return nil, err
	}
	in.routes = in.newRoutes()
	in.ticked.Store(new(make(chan struct{})))
	stop := loop.AfterStep(in.afterStep)
	closed, cancel := context.WithCancel(context.Background())
	in.closed = closed
	in.close = sync.OnceFunc(func() {
		cancel()
		loop.Post(func() {
			stop()
			in.monitor.stopMeasuring()
		})
	})
	return in, nil
}

func (in *Inspector) afterStep() {
	if in.monitor.afterStep() {
		close(*in.ticked.Swap(new(make(chan struct{}))))
	}
}

// Path returns where the page is, for a program that serves the inspector
// itself. It holds the token, and whoever knows that controls the game.
func (in *Inspector) Path() string { return "/" + in.token + "/" }

// Listen serves the inspector until Close, and returns the URL to open.
//
// An address with no host, such as "7000" or ":7000", is on loopback, and so is
// the empty one, which takes a free port. "0.0.0.0:7000" lets other machines in.
func (in *Inspector) Listen(address string) (url string, err error) {
	if strings.Trim(address, "0123456789") == "" {
		address = ":" + cmp.Or(address, "0")
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", fmt.Errorf("inspect: %q is no port or HOST:PORT", address)
	}
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.closed.Err() != nil {
		return "", errClosed
	}
	const loopback = "127.0.0.1"
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, loopback), port))
	if err != nil {
		return "", fmt.Errorf("inspect: %w", err)
	}
	server := &http.Server{Handler: in, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	in.served = append(in.served, server)
	go func() { _ = server.Serve(listener) }() // it ends with Close

	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.ParseIP(loopback)
	}
	return "http://" + at.String() + in.Path(), nil
}

// Close stops serving and measuring. The loop keeps the pace that it has.
func (in *Inspector) Close() (err error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.close()
	for _, server := range in.served {
		err = errors.Join(err, server.Close())
	}
	in.served = nil
	return err
}

var (
	errClosed  = errors.New("inspect: the inspector is closed")
	errStalled = errors.New("the game's loop is not running, or a tick is stuck; the goroutine profile shows where")
)

// betweenTicks runs work on the loop's goroutine. After an error it has not run, and never will.
func (in *Inspector) betweenTicks(ctx context.Context, work func(*monitor)) error {
	ctx, cancel := context.WithTimeout(ctx, loopTimeout)
	defer cancel()
	select {
	case in.queued <- struct{}{}:
	case <-ctx.Done():
		return errStalled
	}
	var claimed atomic.Bool
	done := make(chan error, 1)
	in.loop.Post(func() {
		<-in.queued
		switch {
		case claimed.Swap(true):
		case in.closed.Err() != nil:
			done <- errClosed
		default:
			in.monitor.follow()
			work(in.monitor)
			done <- nil
		}
	})
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	if claimed.Swap(true) {
		return <-done
	}
	return errStalled
}
