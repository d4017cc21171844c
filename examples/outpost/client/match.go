package client

import (
	"cmp"
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/hud"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/menu"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/show"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/input"
	"github.com/chitin-ecs/chitin/render/scene"
)

// match is a session, and all that presents it.
type match struct {
	*session.Session
	show *show.Show
	hud  *hud.HUD

	mapID   mapID // that is shown, or is being loaded
	loading *task[*venue]

	frames  int // that showed the map
	seconds float64
}

// count notes how long the last frame took.
func (m *match) count(seconds float32, shown bool) {
	if m.hud.Measure(seconds); shown {
		m.frames, m.seconds = m.frames+1, m.seconds+float64(seconds)
	}
}

func (a *app) enter(s *session.Session) {
	m := &match{Session: s, show: show.New(s, a.pilot, a.art, a.mixer)}
	m.hud = hud.New(hud.Parts{
		UI: a.ui, Keys: &a.keys, Session: s, Pilot: a.pilot, Show: m.show, Sound: a.sound,
		Print: func(line string) { a.console.Printf("%s", line) },
	})
	s.OnOutput = func(line string) {
		if line != "" && a.terminal.Open {
			a.console.Printf("%s", line)
		} else if line != "" {
			m.hud.Tell(line)
		}
	}
	netsync.OnEvent(s.Client, func(_ ecs.Entity, printed game.Printed) { s.OnOutput(printed.Text) })
	firstName := ecs.StringOf[[32]byte](a.settings.Name.Get()).String()
	s.Client.OnWorld(func() {
		if !m.hasFilesOf(m.mapID) {
			m.dropMap()
		}
		// A new world names its player by the greeting.
		if name := ecs.StringOf[[32]byte](a.settings.Name.Get()).String(); s.Link != nil && name != firstName {
			_ = netsync.Send(s.Client, game.Rename{Name: name}) // at worst the first name stays
		}
	})
	a.match = m
	a.pilot.Attach(s)
	a.menu.Attach(s)
	if s.Demo != nil && s.Demo.Err() != nil {
		m.hud.Tell("This demo ends early: " + s.Demo.Err().Error())
	}
	if path := a.Record; path != "" {
		a.Record = ""
		a.tell("Recording to "+path, s.Record(path))
	}
}

// playing reports whether there is a match with a map to show.
func (a *app) playing() bool {
	return a.match != nil && a.match.mapID.name != "" && a.match.loading == nil
}

// update moves the match on. Its error ends the session.
func (a *app) update(now time.Time, in input.Frame, seconds float32) error {
	m := a.match
	if a.playing() {
		if err := a.pilot.Steer(m.Session, in, seconds); err != nil {
			a.refuse(sentence(err))
		}
		a.spectate()
	}
	m.show.Advance(seconds * m.Pace())
	if err := m.Update(now); err != nil {
		return fmt.Errorf("disconnected: %w", err)
	}
	if m.RecordingFailed() {
		a.tell(m.StopRecording())
	}
	return a.followMap()
}

// spectate gives the attack and jump buttons their meaning for a player with no body.
func (a *app) spectate() {
	m := a.match
	if m.Own {
		return
	}
	var err error
	switch attack, special, jump := a.pilot.Pressed(); {
	case attack:
		err = m.FollowNext(1)
	case special:
		err = m.FollowNext(-1)
	case jump && m.Subject != ecs.None:
		a.pilot.Face(components.Angles(m.show.Camera.Forward))
		err = m.Follow(ecs.None)
	}
	if err != nil {
		a.refuse(sentence(err))
	}
}

// followMap loads the map that the match names, whenever that changes.
func (a *app) followMap() error {
	m := a.match
	if m.Downloads != nil && !m.Client.Joined() {
		m.dropMap()
		return nil
	}
	if len(m.Match.Map.Bytes()) > 0 && !m.mapID.isIn(m.Match) {
		// Until its first frame, a new world's Match is still the last one's.
		if id := idOf(m.Match); m.hasFilesOf(id) {
			m.dropMap()
			m.mapID = id
			m.loading = a.findVenue(m.Host, m.Files(), id)
		}
	}
	if m.loading == nil || !m.loading.finished() {
		return nil
	}
	v, err := m.loading.value, m.loading.err
	if m.loading = nil; err != nil {
		return err
	}
	a.warnOfVenue(v)
	a.venue, m.hud.Chart = v, v.chart
	game.PrepareClient(m.World, v.Map)
	m.show.SetArt(cmp.Or(v.art, a.art))
	m.show.SetLevel(v.Level, v.stage)
	if m.Subject == ecs.None {
		a.pilot.Roam = v.Overview.Position
		a.pilot.Face(v.Overview.Yaw, 0)
	}
	return nil
}

// hasFilesOf reports false if a remote server has sent the files of another map.
func (m *match) hasFilesOf(id mapID) bool { return m.Files() == nil || m.Files().Hash() == id.bundle }

// dropMap stops showing the map, and predicting on it.
func (m *match) dropMap() {
	if m.mapID != (mapID{}) {
		m.mapID = mapID{}
		m.loading = nil
		components.NewSpace(m.World, nil)
	}
}

func (a *app) drawMatch() *scene.Scene {
	m, chat := a.match, a.keyboard.chat
	if side := m.ShownSide(); side != game.Neutral {
		a.ui.Accent = hud.SideColor(side)
	}
	a.pilot.Foresee(m.Session)
	m.show.Draw(show.Lens{FOV: a.settings.FOV.Get(), Chase: a.settings.Chase.Get() && !m.Own})

	if chat == nil {
		a.menu.Prompt()
	}
	inMenu := a.menu.Screen() != menu.None
	scores := !inMenu && (a.scores.Held() || m.Match.Over)
	if a.settings.HUD.Get() && !m.Match.Over && a.menu.Screen() != menu.Main {
		m.hud.Draw(inMenu || scores)
	}
	if a.settings.NetGraph.Get() {
		m.hud.DrawGraph()
	}
	if scores {
		m.hud.DrawScores()
	}
	if m.Link != nil && m.Client.Paused() && !inMenu {
		a.ui.Center(a.ui.Size().X()/2, 200, "Paused", ui.Bold(44, ui.White))
	}
	if chat != nil {
		m.hud.DrawMessages(chat.prompt, &chat.line)
	} else if a.settings.HUD.Get() && (!inMenu || a.menu.Screen() == menu.Team) { // which opens as the message of the day comes
		m.hud.DrawMessages("", nil)
	}
	a.menu.Draw()
	m.hud.DrawRefusal()
	return m.show.Scene
}
