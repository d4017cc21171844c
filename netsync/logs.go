package netsync

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"sync"
	"time"
)

// logs writes a server's lines, so that neither clients nor a game's mistake can flood them.
type logs struct {
	lines, warnings *slog.Logger

	since time.Duration
	count int // of lines about clients since then

	mutex  sync.Mutex
	warned map[[2]string]bool
}

// client is how a line names one.
type client struct {
	key     Key
	address netip.AddrPort
}

func (p *Peer) logged() client      { return client{p.key, p.address} }
func (h *handshake) logged() client { return client{h.conn.Key(), h.address} }

func (l *logs) open(given *slog.Logger) {
	l.lines = cmp.Or(given, slog.New(slog.DiscardHandler))
	l.warnings = cmp.Or(given, slog.Default())
	l.warned = map[[2]string]bool{}
}

func (l *logs) startTurn(now time.Duration) {
	if now-l.since < time.Second {
		return
	}
	if l.count > logLines {
		l.lines.Warn("lines about clients were left out", "count", l.count-logLines)
	}
	l.since = now
	l.count = 0
}

func (l *logs) info(what string, who client, why string) {
	l.aboutClient(l.lines, slog.LevelInfo, what, who, why)
}

func (l *logs) warn(what string, who client, why string) {
	l.aboutClient(l.warnings, slog.LevelWarn, what, who, why)
}

func (l *logs) aboutClient(to *slog.Logger, level slog.Level, what string, who client, why string) {
	l.count++
	if l.count > logLines {
		return
	}
	attributes := []slog.Attr{slog.String("key", who.key.String()[:16])}
	if who.address.IsValid() {
		attributes = append(attributes, slog.String("address", who.address.String()))
	}
	to.LogAttrs(context.Background(), level, what, append(attributes, slog.String("why", why))...)
}

// undone logs a mistake that the world has undone. A client's command may cause it, so it counts as a line about clients.
func (l *logs) undone(err error) {
	l.count++
	if l.count <= logLines {
		l.warnings.Warn("the world has undone a change", "err", err)
	}
}

// warnOnce logs something that the game can mend, the first time that it happens. Any goroutine may call it.
func (l *logs) warnOnce(what, about string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if key := [2]string{what, about}; !l.warned[key] {
		l.warned[key] = true
		l.warnings.Warn(what, "about", about)
	}
}

// notePanic logs the stack of a worker's panic, which the panic that reaches the game lacks.
func (l *logs) notePanic(value any, stack []byte) {
	l.warnings.Error("a panic on one of the server's goroutines", "panic", value, "stack", string(stack))
}
