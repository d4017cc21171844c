package store_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, text any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(text), want) {
		t.Errorf("got %q, want %q in it", fmt.Sprint(text), want)
	}
}

func spawn(t testing.TB, w *ecs.World, kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind, inits...)
	must(t, err)
	return e
}

// spawnItem makes one whose number is in its Memory.
func spawnItem(t testing.TB, w *ecs.World, number int32, holder ecs.Entity) ecs.Entity {
	t.Helper()
	return spawn(t, w, hamlet.KindItem, ecs.With(hamlet.Held{By: holder}), ecs.With(hamlet.Memory{Kept: number}))
}

func entitiesOf(w *ecs.World, kind ecs.Kind) (found []ecs.Entity) {
	for table := range ecs.NewQuery[struct{ Entities []ecs.Entity }](w).Tables() {
		for _, e := range table.Entities {
			if w.KindOf(e) == kind {
				found = append(found, e)
			}
		}
	}
	return found
}

// itemsIn lists the numbers of a world's items.
func itemsIn(w *ecs.World) string {
	var numbers []int32
	for _, e := range entitiesOf(w, hamlet.KindItem) {
		numbers = append(numbers, ecs.Get[hamlet.Memory](w, e).Kept)
	}
	slices.Sort(numbers)
	return fmt.Sprint(numbers)
}

// contents has what a database holds, each in a world of its own.
type contents struct{ worlds, characters map[string]*ecs.World }

func readContents(t testing.TB, db *store.Store) contents {
	t.Helper()
	c := contents{map[string]*ecs.World{}, map[string]*ecs.World{}}
	rows, err := db.DB().Query(`SELECT zone, NULL, data FROM chitin_worlds UNION ALL
		SELECT account, s.data, c.data FROM chitin_characters c JOIN chitin_schemas s ON s.hash = c.schema_hash WHERE alive`)
	must(t, err)
	for rows.Next() {
		var name string
		var encodedSchema, data []byte
		must(t, rows.Scan(&name, &encodedSchema, &data))
		w := ecs.NewWorld(hamlet.Schema)
		if encodedSchema == nil {
			saved, err := save.Parse(data)
			must(t, err)
			must(t, saved.Load(w))
			c.worlds[name] = w
			continue
		}
		schema, err := save.ParseSchema(encodedSchema)
		must(t, err)
		saved, err := schema.ParseEntity(data)
		must(t, err)
		_, err = saved.Spawn(w)
		must(t, err)
		c.characters[name] = w
	}
	must(t, rows.Err())
	return c
}

// storedItems describes where a database has its items, as in "ann:[1] island:[2]".
func storedItems(t testing.TB, db *store.Store) string {
	t.Helper()
	c := readContents(t, db)
	var parts []string
	for _, worlds := range []map[string]*ecs.World{c.worlds, c.characters} {
		for name, w := range worlds {
			parts = append(parts, name+":"+itemsIn(w))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

// loginByToken takes a token of the form ACCOUNT or ACCOUNT/CHARACTER.
func loginByToken(_ context.Context, login netsync.Login) (netsync.Account, error) {
	account, character, _ := strings.Cut(login.Token, "/")
	return netsync.Account{ID: account, Attributes: map[string]string{store.CharacterAttribute: character}}, nil
}

type logBuffer struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

// game is a zone whose characters are guards, and whose world starts with one chest.
type game struct {
	*nettest.Game
	t    *testing.T
	zone *store.Zone
	log  *logBuffer
}

type setup struct {
	name   string
	zone   store.Config
	server netsync.ServerConfig
	// prepare gets the world once it is loaded.
	prepare func(*ecs.World)
	// noNewCharacter leaves that to OnEnter.
	noNewCharacter bool
}

func newGuard(p *netsync.Peer) (ecs.Entity, error) { return p.Server().World().Spawn(hamlet.KindGuard) }

func start(t *testing.T, db *store.Store, s setup) *game {
	t.Helper()
	g := &game{t: t, log: &logBuffer{}}
	s.zone.Log = slog.New(slog.NewTextHandler(g.log, nil))
	s.zone.MinInterval = cmp.Or(s.zone.MinInterval, time.Millisecond)
	if !s.noNewCharacter {
		s.zone.NewCharacter = newGuard
	}
	s.server.Login = loginByToken
	s.server.Log = s.zone.Log
	var err error
	g.zone, err = db.Claim(t.Context(), cmp.Or(s.name, "island"), s.zone)
	must(t, err)
	t.Cleanup(func() { _ = g.zone.Close(t.Context()) }) // which has ended, so this only stops the writer
	w := ecs.NewWorld(hamlet.Schema)
	found, err := g.zone.Load(w)
	must(t, err)
	if !found {
		spawn(t, w, hamlet.KindRock)
	}
	if s.prepare != nil {
		s.prepare(w)
	}
	server, err := g.zone.NewServer(w, s.server)
	must(t, err)
	g.Game = nettest.Drive(t, server, ecs.NewLoop(server))
	return g
}

func (g *game) world() *ecs.World { return g.Server.World() }
func (g *game) chest() ecs.Entity { return entitiesOf(g.world(), hamlet.KindRock)[0] }

func (g *game) give(item, to ecs.Entity) { ecs.Get[hamlet.Held](g.world(), item).By = to }

func (g *game) join(token string) (*nettest.Player, ecs.Entity) {
	g.t.Helper()
	p := g.Join(netsync.ClientConfig{Token: token}, nettest.Conditions{})
	return p, p.Peer().Avatar()
}

func (g *game) refusal(token string) error {
	g.t.Helper()
	p := g.Connect(netsync.ClientConfig{Token: token}, nettest.Conditions{})
	g.RunUntil(func() bool { return p.Err() != nil })
	return p.Err()
}

func (g *game) leave(p *nettest.Player) {
	peer := p.Peer()
	p.Leave()
	g.RunUntil(func() bool { return !slices.Contains(g.Server.Peers(), peer) })
}

// await ticks while real time passes, which the database needs.
func (g *game) await(what string, done func() bool) {
	g.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			g.t.Fatalf("still waiting for %s: %+v\n%s", what, g.zone.Status(), g.log)
		}
		g.Tick()
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (g *game) checkpoint() {
	g.t.Helper()
	stored := g.zone.Checkpoint()
	g.await("a checkpoint", func() bool { return isClosed(stored) })
}

func (g *game) close() {
	g.t.Helper()
	must(g.t, g.zone.Close(g.t.Context()))
}

// heldCharacters counts those that the database has in some zone's hands.
func heldCharacters(t *testing.T, db *store.Store) (count int) {
	t.Helper()
	must(t, db.DB().QueryRow(`SELECT COUNT(*) FROM chitin_characters WHERE zone IS NOT NULL`).Scan(&count))
	return count
}
