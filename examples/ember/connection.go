package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

// connection is the session, or the way to one. A session follows moves and restarts by itself.
type connection struct {
	config  join.Config
	session *join.Session // or nil
	dialing chan dialed   // or nil
	failure error         // why there is no session
	logged  string

	received int64 // bytes
	heardAt  float64
}

type dialed struct {
	session *join.Session
	err     error
}

func (a *app) stayConnected(now time.Time) error {
	switch {
	case a.session != nil:
		a.failure = a.session.Update(now)
		a.me = a.session.Client.Avatar()
		if received := a.session.Client.Stats().Received; received != a.received {
			a.received = received
			a.heardAt = a.now
		}
		if a.failure != nil {
			log.Print(a.failure)
			go a.session.Close() // it blocks
			a.session = nil
		}
	case len(a.dialing) > 0:
		result := <-a.dialing
		a.dialing = nil
		a.failure = result.err
		if result.err == nil {
			return a.begin(result.session)
		}
		log.Print(a.failure)
	case a.dialing == nil && (a.failure == nil || inpututil.IsKeyJustPressed(ebiten.KeyEnter)):
		a.dialing = make(chan dialed, 1)
		go dial(a.config, a.dialing)
	}
	return nil
}

func dial(config join.Config, result chan<- dialed) {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	session, err := join.Dial(ctx, config)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the server at %s does not answer", cmp.Or(config.To.Address, join.PageServer()))
	}
	result <- dialed{session, err}
}

func (a *app) begin(session *join.Session) error {
	a.session = session
	a.world = session.Client.World()
	a.me = ecs.None
	a.land = ecs.Resource[game.Land](a.world)
	a.sky = ecs.Resource[game.Sky](a.world)
	session.Client.OnRefused(func(err *netsync.CommandError) { a.refused(err) })
	a.listen(session.Client)
	return game.AddTiles(a.world)
}

func (a *app) hangUp() {
	if a.session != nil {
		a.session.Close()
	}
}

func (a *app) drawConnection() {
	const patience = 1.5 // seconds of silence
	var why netsync.Disconnect
	var interrupted bool
	if a.session != nil {
		why, interrupted = a.session.Interrupted()
	}
	switch {
	case a.session == nil && a.dialing == nil && a.failure != nil:
		a.drawNotice("You are not connected", a.failure.Error(), "Press Enter to try again.")
	case interrupted && why.Cause == netsync.Moved:
		a.fill(a.screen.Bounds(), night, 1)
		a.write("Through the passage...", a.size.Div(2), white)
	case interrupted:
		a.drawNotice("The server is away. Trying to get back in...", why.Error())
	case !a.isPlaying():
		a.drawNotice("Joining...")
	case a.now-a.heardAt > patience:
		a.drawNotice("The connection is interrupted...")
	}
}

func (a *app) drawNotice(title string, details ...string) {
	a.fill(a.screen.Bounds(), night, 0.75)
	at := image.Pt(a.size.X/2, a.size.Y/2-20)
	a.draw(figure{picture: a.sprites["Ember"], foot: at.Sub(image.Pt(0, 6))})
	at = a.writeWrapped(title, at, gold)
	for _, detail := range details {
		at = a.writeWrapped(detail, at.Add(image.Pt(0, 4)), white)
	}
}

// logView says what has been drawn, whenever that changes.
func (a *app) logView() {
	heroes := 0
	for range ecs.Each[game.Hero](a.world) {
		heroes++
	}
	view := fmt.Sprintf("drew the %s, heroes in view: %d", a.session.Where().Room, heroes)
	if _, interrupted := a.session.Interrupted(); interrupted {
		view = "waiting for the server"
	}
	if view != a.logged {
		a.logged = view
		log.Print(view)
	}
}
