package host

import (
	"encoding/csv"
	"slices"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/content"
)

// rotation is how far a room has come through its maps.
type rotation struct {
	fixed   string // the only map, if the room has one
	seed    uint64
	matches uint64
	match   *Match

	list     []string // that place is in
	place    int      // of the next map
	failures int      // of maps in a row
	overAt   *ecs.Time
	next     *loading
	preview  *preview
}

// loading is a match on its way. That may take seconds, so the present one goes on meanwhile.
type loading struct {
	name   string
	match  *Match
	atOnce bool // and not after the intermission
	chosen bool // so that no other map will do
	done   chan struct{}
	err    error
}

// preview is the content of the next map, which clients fetch during the match.
type preview struct {
	name    string
	done    chan struct{}
	bundle  *content.Bundle // nil if the map cannot be read, which is logged when its turn comes
	offered bool
}

// joinMaps and splitMaps spell a rotation as a line of CSV, so that a path may hold a comma.
func joinMaps(names []string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{names}) // a builder takes all
	return strings.TrimSuffix(line.String(), "\n")
}

func splitMaps(line string) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.TrimLeadingSpace = true
	reader.LazyQuotes = true
	names, _ := reader.Read() // with lazy quotes, only an empty line fails
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// mapList is never empty. A game with no maps has the one named "".
func (r *Room) mapList() []string {
	if r.rotation.fixed != "" {
		return []string{r.rotation.fixed}
	}
	return r.server.settings.Load().rotation
}

// mapsToTry ends with the game's own, in case the rotation's files are gone.
func (r *Room) mapsToTry() []string {
	names := slices.Clone(r.mapList())
	for _, name := range r.server.game.Maps {
		if r.rotation.fixed == "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// passed makes the map after one the next.
func (t *rotation) passed(name string, list []string) {
	t.list = list
	t.place = (slices.Index(list, name) + 1) % len(list)
}

func (r *Room) upcomingMap() string {
	t := &r.rotation
	if list := r.mapList(); !slices.Equal(list, t.list) {
		t.list = list
		t.place = 0
	}
	return t.list[t.place]
}

func (r *Room) takeMap() string {
	name := r.upcomingMap()
	r.rotation.place = (r.rotation.place + 1) % len(r.rotation.list)
	return name
}

// PlayMap ends the match as soon as another map is ready. If that fails, the match goes on, and the log says why.
func (r *Room) PlayMap(name string) {
	r.load(name, true)
	r.rotation.next.chosen = true
}

// NextMap ends the match as soon as the rotation's next map is ready.
func (r *Room) NextMap() {
	if r.rotation.next == nil {
		r.load(r.takeMap(), true)
	}
	r.rotation.next.atOnce = true
}

func (r *Room) load(name string, atOnce bool) {
	next := &loading{name: name, match: r.newMatch(name), atOnce: atOnce, done: make(chan struct{})}
	r.rotation.next = next
	go func() {
		defer close(next.done)
		_, next.err = next.match.made(r.server.game)
	}()
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// rotate moves toward the next match, and reports whether that starts with this turn.
func (r *Room) rotate() bool {
	t := &r.rotation
	if over := r.server.game.Over; t.overAt == nil && over != nil && over(r.World()) {
		t.overAt = new(r.World().Now())
		r.log.Info("match over", "map", t.match.Title, "ticks", r.World().Tick(), "state", r.scoreboard().State)
	}
	if t.overAt != nil && r.server.draining() {
		return false
	}
	if t.overAt != nil && t.next == nil {
		r.load(r.takeMap(), false)
	}
	next := t.next
	if next == nil || !isClosed(next.done) || next.err == nil && !next.atOnce && !r.hasRested() {
		return false
	}
	t.next = nil
	err := next.err
	if err == nil {
		err = r.change(next.match)
	}
	if err != nil {
		r.skip(next, err)
	}
	return err == nil
}

func (r *Room) hasRested() bool {
	overAt := r.rotation.overAt
	return overAt != nil && time.Duration(r.World().Now()-*overAt)*time.Millisecond >= r.server.settings.Load().intermission
}

// skip goes on to the rotation's next map. If none works, it tries the present one again and then the game's own, and last gives the room up.
func (r *Room) skip(failed *loading, err error) {
	t := &r.rotation
	logError(r.log, "a map was skipped", err)
	r.tellAdmins(err.Error())
	if failed.chosen {
		return
	}
	t.failures++
	fallbacks := append([]string{t.match.Map}, r.server.game.Maps...)
	if t.fixed != "" {
		fallbacks = fallbacks[:1]
	}
	switch past := t.failures - len(r.mapList()); {
	case past < 0:
		r.load(r.takeMap(), failed.atOnce)
	case past < len(fallbacks):
		r.load(fallbacks[past], failed.atOnce)
	case t.overAt != nil:
		r.Close("none of its maps can be played")
	default:
		t.failures = 0
	}
}

func (r *Room) change(m *Match) error {
	if err := r.net.ChangeWorld(m.world); err != nil {
		return err
	}
	r.rotation.match = m
	r.switchJournal()
	r.begin(m)
	return nil
}

func (r *Room) begin(m *Match) {
	t := &r.rotation
	t.matches++
	t.failures = 0
	t.overAt = nil
	t.preview = nil
	r.vote = nil
	r.pausedUntil = 0
	r.loop.SetPaused(false)
	r.log.Info("match", "map", m.Title, "seed", m.Seed)
	if onMatch := r.server.game.OnMatch; onMatch != nil {
		onMatch(r)
	}
	r.reportAt = 0
}

// prefetch keeps clients fetching the map that will be played next.
func (r *Room) prefetch() {
	t := &r.rotation
	contentOf := r.server.game.Content
	if contentOf == nil || t.next != nil || t.preview != nil && !isClosed(t.preview.done) {
		return
	}
	if p := t.preview; p != nil && p.name == r.upcomingMap() {
		if !p.offered {
			p.offered = true
			content.Prefetch(r.World(), p.bundle)
		}
		return
	}
	p := &preview{name: r.upcomingMap(), done: make(chan struct{})}
	t.preview = p
	if p.name == t.match.Map {
		close(p.done)
		return
	}
	go func() {
		defer close(p.done)
		_ = protect(func() (err error) {
			p.bundle, err = contentOf(p.name)
			return err
		})
	}()
}
