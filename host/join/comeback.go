package join

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const (
	firstPause = 100 * time.Millisecond
	lastPause  = 2 * time.Second
	// loyalty is how long a session tries only the place that it was in. A crashed server's lease runs out within it.
	loyalty = 15 * time.Second
)

// comeback is a session's way from one connection that it played on to the next.
type comeback struct {
	why      netsync.Disconnect
	since    time.Time
	updated  time.Time
	to       *Destination // nil for home
	attempts int
	dueAt    time.Time
	failure  error // the latest

	// These are nil between attempts.
	result chan dialled
	stop   func()
}

type dialled struct {
	conn   netsync.Conn
	to     Destination
	isHome bool
	err    error
}

func (c Config) dialHome(ctx context.Context) dialled {
	to := c.To
	if c.Find != nil {
		var err error
		to, err = c.Find(ctx)
		if err != nil {
			return dialled{err: err}
		}
	}
	d := c.dial(ctx, to)
	d.isHome = true
	return d
}

func (c Config) dial(ctx context.Context, to Destination) dialled {
	conn, err := c.Dialer(ctx, to)
	return dialled{conn: conn, to: to, err: err}
}

// comeBack runs while the client has no connection. Its error ends the session.
func (s *Session) comeBack(why netsync.Disconnect, now time.Time) error {
	if s.way == nil || s.way.failure == nil {
		if err := s.noteEnd(why, now); err != nil {
			return err
		}
	}
	way := s.way
	// Time without updates, as in a hidden tab, is not time spent trying.
	if gap := now.Sub(way.updated); gap > attemptTime {
		way.since = way.since.Add(gap)
	}
	way.updated = now
	select {
	case d := <-way.result:
		way.stop()
		way.result = nil
		return s.takeAttempt(d, now)
	default:
	}
	switch {
	case way.result != nil || now.Before(way.dueAt):
	case way.attempts > 0 && now.Sub(way.since) > s.config.Patience:
		return way.giveUp()
	default:
		s.startAttempt(now)
	}
	return nil
}

// noteEnd decides where to go after a connection has ended.
func (s *Session) noteEnd(why netsync.Disconnect, now time.Time) error {
	next := s.next
	isMove := next != nil && next.Ticket != ""
	mayReturn := s.config.Patience > 0 && (s.joined && next != nil || why.Cause == netsync.Lost)
	if !isMove && !mayReturn {
		return why
	}
	if s.way == nil || isMove {
		s.way = &comeback{why: why, since: now, updated: now, to: new(s.at)}
	}
	way := s.way
	way.fail(why, now)
	switch {
	case isMove:
		s.joined = true // it may have been moved as it entered
		to := Destination{Address: s.at.Address, Web: s.at.Web, Key: s.at.Key, Room: next.Room, Ticket: next.Ticket}
		if next.Address != "" {
			to.Address = next.Address
			to.Web = next.Web
			to.Key = next.Key
		}
		way.to = &to
	case next != nil && next.Home:
		way.to = nil
		if s.config.To.Room == s.at.Room {
			s.config.To.Room = ""
		}
	}
	return nil
}

// fail has the next attempt wait a little longer, and not for as long as other clients do.
func (c *comeback) fail(err error, now time.Time) {
	c.failure = err
	if c.attempts > 0 {
		pause := min(firstPause<<min(c.attempts-1, 8), lastPause)
		c.dueAt = now.Add(pause/2 + rand.N(pause/2))
	}
}

func (c *comeback) giveUp() error {
	if errors.Is(c.failure, c.why) {
		return c.why
	}
	return fmt.Errorf("%w; it was not possible to get back in: %w", c.why, c.failure)
}

func (s *Session) startAttempt(now time.Time) {
	way := s.way
	way.attempts++
	to := way.to
	if now.Sub(way.since) > loyalty && way.attempts%2 == 0 && s.homeMayDiffer() {
		to = nil
	}
	ctx, stop := context.WithTimeout(context.Background(), attemptTime)
	result := make(chan dialled, 1)
	way.result = result
	way.stop = stop
	config := s.config
	config.To.Ticket = "" // it has been used
	go func() {
		if to == nil {
			result <- config.dialHome(ctx)
		} else {
			result <- config.dial(ctx, *to)
		}
	}()
}

// homeMayDiffer is false while the server that is home, too, is away.
func (s *Session) homeMayDiffer() bool {
	why, _ := errors.AsType[netsync.Disconnect](s.way.failure)
	isMovingAway := s.way.to != nil && s.way.to.Address != s.config.To.Address
	return s.config.Find != nil || isMovingAway || s.config.To.Address != s.at.Address || why.Cause == netsync.Refused
}

func (s *Session) takeAttempt(d dialled, now time.Time) error {
	way := s.way
	if _, wrongKey := errors.AsType[*quicnet.KeyError](d.err); wrongKey {
		if d.isHome && s.config.Find == nil {
			return d.err
		}
		way.to = nil // another server has the address now
	}
	if d.err == nil {
		way.failure = nil
		s.Client.Reconnect(s.greet(d))
	} else {
		way.fail(d.err, now)
	}
	return nil
}

// cancel ends any attempt that is under way.
func (c *comeback) cancel() {
	if c == nil || c.result == nil {
		return
	}
	c.stop()
	if d := <-c.result; d.err == nil {
		quicnet.HangUp(d.conn)
	}
}
