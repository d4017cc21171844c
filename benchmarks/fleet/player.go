package main

import (
	"context"
	"log"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

const (
	frame = time.Second / 60
	// A player trades after each pause of up to this long, and travels straight after its last trade in a zone.
	longestPause = 300 * time.Millisecond
	mostTrades   = 3
	dialTime     = 3 * time.Second // of a session's first connection, as of its later ones
	redialPause  = 200 * time.Millisecond
)

// player trades and travels, on a goroutine of its own.
type player struct {
	number    int
	config    join.Config
	addresses [len(zones)]string
	board     *board
	random    *rand.Rand
	log       *log.Logger
	// lastTried is the zone that it was last in, or has since tried to log in to.
	lastTried atomic.Int64

	session *join.Session
	trip    *trip // or nil
	actsAt  time.Time
	// tradesLeft come before its next trip.
	tradesLeft int
	refusedFor int // the zone of its last request, if that was refused, or nowhere
}

// trip is a request to travel that has no outcome yet.
type trip struct {
	to     int
	sentAt time.Time
	// isMoved says that the server has sent the player on, and isCut that the link failed before that.
	isMoved, isCut bool
}

// play starts another session whenever one has given up, as a person would.
func (p *player) play(ctx context.Context) {
	p.refusedFor = nowhere
	p.config.Find = p.findNext
	p.config.OnText = p.noteRefusal
	for ctx.Err() == nil {
		if err := p.playSession(ctx); err != nil && ctx.Err() == nil {
			p.log.Printf("player %d: %v", p.number, err)
			time.Sleep(redialPause)
		}
	}
}

// findNext goes through the servers in turn, so it ends with the one that may still have the character.
func (p *player) findNext(context.Context) (join.Destination, error) {
	zone := int(p.lastTried.Add(1)) % len(zones)
	return join.Destination{Address: p.addresses[zone], Room: zones[zone]}, nil
}

func (p *player) playSession(ctx context.Context) (err error) {
	dialling, stop := context.WithTimeout(ctx, dialTime)
	defer stop()
	p.session, err = join.Dial(dialling, p.config)
	if err != nil {
		return err
	}
	defer p.session.Close()
	frames := time.NewTicker(frame)
	defer frames.Stop()
	for hasPlayed := false; ctx.Err() == nil; <-frames.C {
		now := time.Now()
		if err := p.session.Update(now); err != nil {
			p.noteEnd(hasPlayed)
			return err
		}
		zone := p.zone()
		hasPlayed = hasPlayed || zone != nowhere
		p.followTrip(zone, now)
		if err := p.act(zone, now); err != nil {
			return err
		}
	}
	return nil
}

// zone is the one that the player has its avatar in, as the server has marked that.
func (p *player) zone() int {
	client := p.session.Client
	if _, isAway := p.session.Interrupted(); isAway || !client.Joined() {
		return nowhere
	}
	hero := ecs.Get[Holder](client.World(), client.Avatar())
	if hero == nil || zones[hero.Zone] != p.session.Where().Room {
		return nowhere
	}
	return int(hero.Zone)
}

func (p *player) followTrip(zone int, now time.Time) {
	t := p.trip
	why, isAway := p.session.Interrupted()
	switch {
	case t == nil:
	case isAway:
		t.isMoved = t.isMoved || why.Cause == netsync.Moved
		t.isCut = !t.isMoved
	case zone == t.to && t.isMoved:
		p.board.add(transfer{span{t.sentAt, now}, p.number, zone})
		p.trip = nil
	case zone != nowhere && (t.isMoved || t.isCut):
		p.board.count(&p.board.interrupted)
		p.trip = nil
	}
}

func (p *player) noteRefusal(string) {
	if p.trip != nil {
		p.board.count(&p.board.refused)
		p.refusedFor = p.trip.to
		p.trip = nil
	}
}

func (p *player) noteEnd(hasPlayed bool) {
	p.lastTried.Store(int64(slices.Index(zones[:], p.session.Where().Room)))
	if hasPlayed {
		p.board.count(&p.board.ended)
	}
	if p.trip != nil {
		p.board.count(&p.board.interrupted)
		p.trip = nil
	}
	p.board.noteIdleIn(p.number, nowhere)
}

func (p *player) act(zone int, now time.Time) error {
	if p.trip != nil {
		zone = nowhere
	}
	isStaying := p.board.noteIdleIn(p.number, zone)
	if zone == nowhere {
		p.actsAt = time.Time{}
		return nil
	}
	p.lastTried.Store(int64(zone))
	if p.actsAt.IsZero() {
		p.actsAt = now.Add(time.Duration(p.random.Int64N(int64(longestPause))))
	}
	if now.Before(p.actsAt) {
		return nil
	}
	p.actsAt = time.Time{}
	p.tradesLeft--
	if err := p.trade(); err != nil || isStaying || p.tradesLeft > 0 {
		return err
	}
	return p.travel(zone)
}

// travel asks for another zone, though not for one that it has just been refused.
func (p *player) travel(from int) error {
	choices := slices.DeleteFunc(p.random.Perm(len(zones)), func(zone int) bool { return zone == from || zone == p.refusedFor })
	to := choices[0]
	p.refusedFor = nowhere
	p.tradesLeft = 1 + p.random.IntN(mostTrades)
	p.trip = &trip{to: to, sentAt: time.Now()}
	return netsync.Send(p.session.Client, Travel{Zone: int32(to)})
}

// trade takes an item from a chest, or puts one of its own into a chest or gives it to another player.
func (p *player) trade() error {
	client := p.session.Client
	w := client.World()
	holders, _ := each[Holder](w)
	items, _ := each[Item](w)
	items = slices.DeleteFunc(items, func(e ecs.Entity) bool { return !mayTake(w, client.Avatar(), ecs.Get[Item](w, e)) })
	if len(items) == 0 {
		return nil
	}
	c := Put{Item: items[p.random.IntN(len(items))], Into: client.Avatar()}
	if ecs.Get[Item](w, c.Item).Holder == client.Avatar() {
		c.Into = holders[p.random.IntN(len(holders))]
	}
	return netsync.Send(client, c)
}
