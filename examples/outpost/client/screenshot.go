package client

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/input"
	"github.com/chitin-ecs/chitin/render/scene"
)

const (
	warmUpTicks   = 80 // that the spectator watches first, so that there is smoke, and a kill feed
	choiceTicks   = 5  // between choices of a bot
	lastChoice    = 2  // before its tick, which leaves time to be sent what that bot sees
	patienceTicks = 50 // that it waits past its tick for a bot to be alive
	framesPerTick = 4
)

// watchBots plays a bot match with no clock, and returns a spectator's frame at a tick.
// A match that is over by then gives its end screen.
func (a *app) watchBots(tick int64) (*scene.Scene, error) {
	server, err := host.New(a.hostConfig(a.Map, ""))
	if err != nil {
		return nil, err
	}
	w, loop := server.World(), server.Loop()
	state := ecs.Resource[game.Match](w)
	for w.Tick() < tick-warmUpTicks && !state.Over {
		loop.Step()
	}
	s, err := session.Local(server, "Spectator")
	if err != nil {
		return nil, err
	}
	a.enter(s)
	a.menu.Quiet = true

	period := time.Second / time.Duration(w.Rate())
	goal, now := ecs.Time(time.Duration(tick)*period/time.Millisecond), time.Unix(0, 0)
	for {
		if (tick-w.Tick())%choiceTicks == lastChoice || s.Subject == ecs.None {
			followBusiest(server)
		}
		loop.Step()
		for range framesPerTick {
			if loading := a.match.loading; loading != nil {
				<-loading.done
			}
			now = now.Add(period / framesPerTick)
			shown := a.frame(now, input.Frame{})
			if a.match == nil {
				return nil, errors.New(a.menu.Reason)
			}
			due := s.Now >= goal && (s.Subject != ecs.None || w.Tick() > tick+patienceTicks)
			if a.playing() && (due || s.Match.Over && s.Subject != ecs.None || s.Match.Over && w.Now().Sub(state.EndedAt) > ecs.Second) {
				return shown, nil
			}
		}
	}
}

// followBusiest has the spectator follow the bot with the most to see.
func followBusiest(server *host.Server) {
	w := server.World()
	for _, peer := range server.Net().Peers() {
		best, most := ecs.None, float32(-1)
		for player, p := range game.Players(w) {
			if !components.Living(w, p.Avatar) {
				continue
			}
			interest := interestOf(w, p.Avatar)
			if ghost := ecs.Get[components.Spectator](w, peer.Avatar()); ghost.Following == p.Avatar {
				interest *= 1.3
			}
			if interest > most {
				best, most = player, interest
			}
		}
		game.Do(w, game.PlayerOf(w, peer.Avatar()), game.Follow{Player: best})
	}
}

// interestOf rates a body's view by the room ahead of it, and by the bodies there.
func interestOf(w *ecs.World, viewer ecs.Entity) float32 {
	const near, far, cone = 110, 1000, 0.75
	space, t := components.SpaceOf(w), ecs.Get[components.Transform](w, viewer)
	eye := ecs.Get[components.Body](w, viewer).EyeAt(t)
	interest, unblocked := float32(0.2), float32(1)
	for e, distance := range space.Near(eye, far) {
		box := ecs.Get[components.Body](w, e).Bounds(ecs.Get[components.Transform](w, e))
		toward := components.Unit(box.Center().Sub(eye)).Dot(t.Facing())
		if e != viewer && toward > 0.3 && distance < 0.7*box.Size().Len()+20 {
			unblocked /= 3 // it fills the picture
		}
		if e == viewer || toward < cone || !components.Living(w, e) || !space.Sees(eye, box.Center()) {
			continue
		}
		size := box.Size().Len() / max(distance, near) * min(distance/near, 1)
		switch {
		case components.Friends(w, viewer, e):
		case ecs.Has[game.Fighter](w, e):
			size *= 10 // or else a quiet base beats any fight
		default:
			size *= 3
		}
		interest += size
	}
	room := space.TraceScenery(level.Box{}, eye, eye.Add(t.Facing().Mul(far)), level.Solid).Fraction
	if ecs.Has[game.Human](w, viewer) {
		interest *= 2 // its eye is off the floor, and it has a gun to show
	}
	return unblocked * interest * min(0.1+3*room, 1) * (0.3 + ecs.Get[components.Health](w, viewer).Share())
}

// saveScreenshot keeps a picture of the window in the player's folder.
func (a *app) saveScreenshot(shown *scene.Scene, width, height int) (string, error) {
	picture, err := a.display.Capture(shown, a.ui.Canvas, width, height)
	if err != nil {
		return "", err
	}
	path := filepath.Join(a.path("screenshots"), stamp()+".png")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return "Saved " + path, writePNG(path, picture)
}

func writePNG(path string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
