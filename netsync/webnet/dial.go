package webnet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// DialConfig says who a client is, and whom it believes.
type DialConfig struct {
	Identity quicnet.Identity
	// Key, if set, is the one that the server must have. Otherwise the web address vouches for it, as it does for a page.
	Key netsync.Key
}

// Dial connects to a server at a web address such as "https://play.example.org". It tries WebTransport, and WebSocket
// a moment later, and keeps the first that opens. It gives up when ctx ends, or after 10 seconds. Once it has returned,
// ctx does not matter. If the server has the wrong key, the error is a [*quicnet.KeyError].
//
// In a browser it must not be called from within a JavaScript callback, as it blocks.
func Dial(ctx context.Context, address string, config DialConfig) (netsync.Conn, error) {
	return dialer{fetchOffer, openWebTransport, openWebSocket}.dial(ctx, address, config)
}

// dialer is a client's access to the network.
type dialer struct {
	fetch            func(ctx context.Context, url string) ([]byte, error)
	openWebTransport func(context.Context, offer) (link, error)
	openWebSocket    func(ctx context.Context, url string) (link, error)
}

func (d dialer) dial(ctx context.Context, text string, config DialConfig) (netsync.Conn, error) {
	parsed, err := parseAddress(text)
	if err != nil {
		return nil, fmt.Errorf("webnet: %w", err)
	}
	if config.Identity.Key() == (netsync.Key{}) {
		return nil, errors.New("webnet: no identity: use quicnet.LoadIdentity or NewIdentity")
	}
	address := parsed.String()
	ctx, stop := context.WithTimeout(ctx, handshakeTime)
	defer stop()
	l, err := d.open(ctx, address)
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, l.close)
	server, err := l.greet(address, config)
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		l.close()
		return nil, fmt.Errorf("connecting to %s: %w", address, err)
	}
	c := newConn(l, server)
	c.keptBytes = conns.KeptInputBytes
	context.AfterFunc(c.linked, watchPage(c.setHidden, address+frozenPath, server.secret))
	go c.run()
	return c, nil
}

func (d dialer) open(ctx context.Context, address string) (link, error) {
	data, err := d.fetch(ctx, address+offerPath)
	var offered offer
	switch {
	case err != nil:
		return link{}, fmt.Errorf("the server at %s does not answer: %w", address, err)
	case json.Unmarshal(data, &offered) != nil:
		return link{}, fmt.Errorf("there is no game server at %s just now", address)
	case offered.Refusal != "":
		return link{}, fmt.Errorf("the server at %s refuses this page: %q", address, offered.Refusal)
	}
	l, err := d.race(ctx, offered, "ws"+strings.TrimPrefix(address, "http")+webSocketPath)
	if err != nil {
		return link{}, fmt.Errorf("connecting to %s: %w", address, err)
	}
	return l, nil
}

// race starts WebSocket once WebTransport has failed or had its head start. The loser is closed.
func (d dialer) race(ctx context.Context, offered offer, webSocketURL string) (link, error) {
	if offered.WebTransport == "" {
		return d.openWebSocket(ctx, webSocketURL)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	opened := make(chan link)
	failed := make(chan error, 2)
	attempt := func(name string, open func() (link, error)) {
		l, err := open()
		if err != nil {
			failed <- fmt.Errorf("%s: %w", name, err)
			return
		}
		select {
		case opened <- l:
		case <-ctx.Done():
			l.close()
			failed <- ctx.Err()
		}
	}
	go attempt("WebTransport", func() (link, error) { return d.openWebTransport(ctx, offered) })
	var failures []error
	select {
	case l := <-opened:
		return l, nil
	case err := <-failed:
		failures = append(failures, err)
	case <-time.After(headStart):
	}
	go attempt("WebSocket", func() (link, error) { return d.openWebSocket(ctx, webSocketURL) })
	for len(failures) < cap(failed) {
		select {
		case l := <-opened:
			return l, nil
		case err := <-failed:
			failures = append(failures, err)
		}
	}
	return link{}, fmt.Errorf("%w; %w", failures[0], failures[1])
}
