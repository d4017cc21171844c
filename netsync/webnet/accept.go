//go:build !js

package webnet

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/chitin-ecs/chitin/internal/remote"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// serveOffer answers any page, since browsers hide why a connection was refused.
func (l *Listener) serveOffer(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "application/json")
	var offered offer
	if err := l.origins.checkPage(r); err != nil {
		w.WriteHeader(http.StatusForbidden)
		offered.Refusal = err.Error()
	} else {
		offered = l.offerWebTransport(r)
	}
	_ = json.NewEncoder(w).Encode(offered) // a client that has gone needs no answer
}

func (l *Listener) serveFrozen(w http.ResponseWriter, r *http.Request) {
	var given secret
	_, err := io.ReadFull(r.Body, given[:])
	if frozen, ok := l.bySecret.Load(given); ok && err == nil {
		frozen.(*atomic.Bool).Store(true)
	}
	w.WriteHeader(http.StatusNoContent)
}

func (l *Listener) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	if err := l.origins.checkPage(r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	from, ok := l.addressOf(r)
	if !ok {
		http.Error(w, "the proxy did not give the client's address in X-Forwarded-For", http.StatusBadRequest)
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // of the origin, which has been checked
	if err != nil {
		return // Accept has answered
	}
	link := webSocketLink(socket)
	if unproved, ok := l.startHandshake(l.open, from, link.close); ok {
		l.serveLink(link, unproved)
	}
}

func (l *Listener) addressOf(r *http.Request) (netip.AddrPort, bool) {
	if !l.config.BehindProxy {
		from, err := netip.ParseAddrPort(r.RemoteAddr)
		return from, err == nil
	}
	from, ok := remote.Forwarded(r.Header.Values("X-Forwarded-For"))
	return netip.AddrPortFrom(from, 0), ok
}

// handshake is a link that has yet to prove a key.
type handshake struct {
	open context.Context // ends when its socket is about to close
	from netip.AddrPort
	// finish frees its place, and reports false if it has run out of time or has finished before.
	finish func() bool
}

// startHandshake takes a place for a link, and closes one that gets none or takes too long.
func (l *Listener) startHandshake(open context.Context, from netip.AddrPort, closeLink func()) (handshake, bool) {
	free, ok := l.handshakes.Start(remote.Source(from.Addr()), true)
	if !ok {
		closeLink()
		return handshake{}, false
	}
	limit, stop := context.WithTimeout(open, handshakeTime)
	context.AfterFunc(limit, free)
	keep := context.AfterFunc(limit, closeLink)
	return handshake{open, from, func() bool {
		defer stop()
		return keep()
	}}, true
}

// serveLink returns once the link has ended.
func (l *Listener) serveLink(link link, h handshake) {
	defer link.close()
	defer h.finish()
	client, err := link.challenge(l.config.Identity, l.origins.checkDialled)
	if err != nil {
		refuse(link, reasonOf(err))
		return
	}
	c := newConn(link, client)
	c.address = h.from
	if !h.finish() || !l.accept(c) {
		return
	}
	defer l.running.Done()
	l.bySecret.Store(client.secret, c.frozen)
	defer func() { time.AfterFunc(handshakeTime, func() { l.bySecret.Delete(client.secret) }) }() // a beacon may come after the link's end
	defer context.AfterFunc(h.open, func() { c.closeWithin(conns.HangUpTime, netsync.Disconnect{Cause: netsync.Shutdown}) })()
	c.run()
}

// refuse waits for the client to close, as closing first could lose the reason.
func refuse(link link, why netsync.Disconnect) {
	defer time.AfterFunc(conns.HangUpTime, link.close).Stop()
	if _, err := link.out.Write(appendFarewell(nil, why)); err == nil {
		_, _ = io.Copy(io.Discard, link.in)
	}
}

// accept counts the connection as running, unless the listener has closed.
func (l *Listener) accept(c *conn) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.open.Err() != nil {
		return false
	}
	l.running.Add(1)
	l.pending.Add(conns.Newcomer{
		Conn: c, Source: remote.Source(c.address.Addr()), Messages: c.messages, SentDatagrams: c.sentDatagrams.Load,
		Evict: func(why netsync.Disconnect) { c.closeWithin(conns.HangUpTime, why) },
	})
	l.config.Accept(c)
	return true
}
