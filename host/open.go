package host

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/netsync"
)

// open makes the room ready for its first tick. It is slow, and nobody else has the room yet.
func (r *Room) open(atStart bool) error {
	s := r.server
	if err := r.claimZone(); err != nil {
		return err
	}
	m, err := r.firstMatch(atStart && r.place == 0)
	if err != nil {
		return err
	}
	r.rotation.match = m
	if err := r.serve(m.world); err != nil {
		return err
	}
	r.loop = ecs.NewLoop(stepper{r})
	r.subscribeToChat()
	if s.game.OnOpen != nil {
		s.game.OnOpen(r)
	}
	if err := r.openInspector(); err != nil {
		return err
	}
	if err := r.startRecordings(atStart); err != nil {
		return err
	}
	r.begin(m)
	r.publishReport()
	r.openedAt = time.Now()
	r.lastTurn.Store(int64(s.now()))
	return nil
}

func (r *Room) claimZone() (err error) {
	s := r.server
	if s.game.Store == nil {
		return nil
	}
	config := *s.game.Store
	config.Log = s.log
	config.AcceptLosses = config.AcceptLosses || s.config.AcceptLosses
	config.CharactersOnly = !r.storesWorld()
	config.Note = func(*ecs.World) []byte { return r.rotation.match.note() }
	name := r.name
	if config.CharactersOnly {
		name = s.id + "/" + name // as other servers have rooms of that name
	}
	r.zone, err = s.db.Claim(s.open, name, config)
	return err
}

func (r *Room) storesWorld() bool { return r.server.game.storesWorlds() && r.place != onDemand }

// firstMatch goes on from a save or the stored world, or else plays the first map that works.
func (r *Room) firstMatch(isServersFirst bool) (*Match, error) {
	s := r.server
	switch {
	case isServersFirst && s.config.Load != "":
		saved, err := save.ReadFile(s.config.Load)
		if err != nil {
			return nil, err
		}
		return r.resume(saved.Note(), s.config.Load, func(w *ecs.World) error { return r.loadSave(saved, w) })
	case r.zone != nil && r.zone.HasWorld():
		return r.resume(r.zone.Note(), "the stored world of "+r.name, func(w *ecs.World) error {
			_, err := r.zone.Load(w)
			return err
		})
	case isServersFirst && s.firstMap != "":
		return r.newMatch(s.firstMap).made(s.game)
	}
	var failures error
	for _, name := range r.mapsToTry() {
		m, err := r.newMatch(name).made(s.game)
		if err == nil {
			if failures != nil {
				logError(r.log, "a map was skipped", failures)
			}
			r.rotation.passed(name, r.mapList())
			return m, nil
		}
		if isServersFirst && slices.Contains(s.config.Maps, name) {
			return nil, err
		}
		failures = errors.Join(failures, err)
	}
	return nil, failures
}

func (r *Room) loadSave(saved *save.Save, w *ecs.World) error {
	if !r.server.config.AcceptLosses {
		return saved.Load(w)
	}
	lost, err := saved.LoadWithLosses(w)
	for _, loss := range lost {
		r.log.Warn("dropped", "what", loss.What, "why", loss.Why, "count", loss.Count)
	}
	return err
}

func (r *Room) serve(w *ecs.World) (err error) {
	s := r.server
	var config netsync.ServerConfig
	if s.game.ServerConfig != nil {
		config = s.game.ServerConfig(r, w)
	}
	if config.MaxClients != 0 || config.Budget != 0 {
		return errors.New("host: MaxClients and Budget are the console's maxclients and budget; set their defaults in Game.Console")
	}
	config.MaxClients = s.game.MaxClients + adminPlaces
	if config.Log == nil {
		config.Log = r.log
	}
	config = r.withHooks(config)
	if r.zone != nil {
		r.net, err = r.zone.NewServer(w, config)
	} else {
		r.net, err = netsync.NewServer(w, config)
	}
	return err
}

func (r *Room) openInspector() error {
	s := r.server
	if s.config.Inspect == "" || r.place != 0 {
		return nil
	}
	var config inspect.Config
	if s.game.Inspector != nil {
		config = s.game.Inspector(r)
	}
	config.Tuner = s.tuner
	config.OnEdit = func(edit inspect.Edit) {
		entry, _ := json.Marshal(map[string]inspect.Edit{"edit": edit}) // it has only text and numbers
		r.AddEntry(entry)
	}
	inspector, err := inspect.New(r.loop, r.World(), config)
	if err != nil {
		return err
	}
	r.closers = append(r.closers, inspector.Close)
	url, err := inspector.Listen(s.config.Inspect)
	if err == nil {
		r.log.Info("inspector: " + url)
	}
	return err
}
