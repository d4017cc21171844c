package host

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

// rotation is how far the server has come through its maps.
type rotation struct {
	common   setup // to every round
	place    int   // of the next map, in the variable rotation
	rounds   uint64
	failures int // of maps in a row
	ended    bool
	first    string // what the command map chose before there was a match
	next     *loading
	preview  *preview
	offered  *content.Bundle // to clients, as the next
}

// loading is a map on its way. That takes seconds, so the match goes on meanwhile.
type loading struct {
	spec   string
	atOnce bool // and not after the intermission
	chosen bool // by the command map, so that no other will do
	done   chan struct{}
	arena  *arena
	err    error
}

// joinMaps and splitMaps spell a rotation as a line of CSV, so that a path may hold a comma.
func joinMaps(specs []string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{specs}) // a builder takes all
	return strings.TrimSuffix(line.String(), "\n")
}

func splitMaps(line string) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.TrimLeadingSpace, reader.LazyQuotes = true, true
	specs, _ := reader.Read() // with lazy quotes, only an empty line fails
	for i := range specs {
		specs[i] = strings.TrimSpace(specs[i])
	}
	if specs = slices.DeleteFunc(specs, func(spec string) bool { return spec == "" }); len(specs) == 0 {
		return []string{maps.Builtin}
	}
	return specs
}

func (s *Server) mapList() []string { return splitMaps(s.settings.rotation.Get()) }

func (s *Server) upcomingMap() string {
	specs := s.mapList()
	return specs[s.rotation.place%len(specs)]
}

func (s *Server) takeMap() string {
	spec := s.upcomingMap()
	s.rotation.place = (s.rotation.place + 1) % len(s.mapList())
	return spec
}

// firstMap also reads the later ones, so that a mistake shows now and not in an hour.
func (s *Server) firstMap() (string, error) {
	first := s.rotation.first
	if first == "" && s.config.Load.File == "" {
		first = s.takeMap()
	}
	for _, spec := range s.mapList() {
		if spec == first {
			continue
		}
		if _, err := maps.Load(spec); err != nil {
			return "", err
		}
	}
	return first, nil
}

func (s *Server) nextSetup() setup {
	next := s.rotation.common
	next.Seed, next.Bots, next.Served = s.config.Seed+s.rotation.rounds, s.settings.bots.Get(), true
	return next
}

// load starts on a map. A file is read again each time, so that its edits show.
func (s *Server) load(spec string, atOnce bool) {
	next := &loading{spec: spec, atOnce: atOnce, done: make(chan struct{})}
	s.rotation.next = next
	if now := s.round.arena; spec == now.spec && now.File == "" {
		next.arena = now
		close(next.done)
		return
	}
	go func() {
		defer close(next.done)
		next.arena, next.err = s.loadServedArena(spec)
	}()
}

func (l *loading) finished() bool { return isClosed(l.done) }

func isClosed(done chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// rotate moves toward the next match, and reports whether that starts with this tick.
func (s *Server) rotate() bool {
	match, state := s.round.match(), &s.rotation
	if match.Over && !state.ended {
		result := s.round.Result()
		s.log.Info("match over", "map", result.Map, "winner", result.Winner, "ticks", result.Ticks)
		state.ended = true
	}
	if match.Over && state.next == nil {
		s.load(s.takeMap(), false)
	}
	next := state.next
	rested := time.Duration(s.round.world.Now()-match.EndedAt)*time.Millisecond >= s.settings.intermission.Get()
	if next == nil || !next.finished() || next.err == nil && !next.atOnce && !rested {
		return false
	}

	state.next = nil
	err := next.err
	if err == nil {
		err = s.change(next.arena)
	}
	if err == nil {
		return true
	}
	s.log.Error("a map was skipped", "err", err)
	s.tellAdmins(err.Error())
	if next.chosen {
		return false
	}
	if state.failures++; state.failures < len(s.mapList()) {
		s.load(s.takeMap(), next.atOnce)
	} else { // play this one again
		state.next = &loading{spec: s.round.arena.spec, atOnce: next.atOnce, done: next.done, arena: s.round.arena}
	}
	return false
}

func (s *Server) change(a *arena) error {
	r, err := newRound(a, s.nextSetup(), s.tuner)
	if err == nil {
		err = r.nameContent()
	}
	if err != nil {
		return err
	}
	if err := errors.Join(s.round.endJournal(), s.startJournal(r)); err != nil {
		s.log.Error("a journal is missing or cut short", "err", err)
	}
	if err := s.net.ChangeWorld(r.world); err != nil {
		return errors.Join(err, r.endJournal())
	}
	s.begin(r)
	return nil
}

func (s *Server) begin(r *round) {
	s.round, s.reclaimBy = r, 0
	s.rotation.rounds, s.rotation.failures, s.rotation.ended = s.rotation.rounds+1, 0, false
	s.rotation.preview = nil
	s.rotation.offered = nil
	s.played.Lock()
	s.played.before, s.played.now = s.played.now, r.arena.Map
	s.played.Unlock()
	ecs.OnEmit(r.world, func(player ecs.Entity, said game.Said) { s.logChat(player, said.Text, false) })
	ecs.OnEmit(r.world, func(player ecs.Entity, said game.SaidToTeam) { s.logChat(player, said.Text, true) })
	s.log.Info("match", "map", r.MapName, "seed", r.Seed, "bots", r.Bots)
	r.logLayout(s.log)
}

// startJournal names the file by the time and the map, and never replaces one.
func (s *Server) startJournal(r *round) error {
	if s.config.Journals == "" {
		return nil
	}
	if err := os.MkdirAll(s.config.Journals, 0o700); err != nil {
		return err
	}
	for try := 0; ; try++ {
		name := fmt.Sprintf("%s-%d-%s.journal", time.Now().UTC().Format("20060102-150405"), s.rotation.rounds+uint64(try), filepath.Base(r.MapName))
		path := filepath.Join(s.config.Journals, name)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		var err error
		r.journal, err = journal.Create(path, r.world, r.encode())
		return err
	}
}

func (r *round) endJournal() error {
	writer := r.journal
	if r.journal = nil; writer == nil {
		return nil
	}
	return writer.Close()
}
