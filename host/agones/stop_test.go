package agones_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	mine "github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host/agones"
	"github.com/chitin-ecs/chitin/host/store"
)

func TestRestartIsNoShutdown(t *testing.T) {
	m := newMock(t)
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	m.awaitState("Ready")
	m.edit(func(s *mockState) { s.away = true })
	p.restart()
	p.wantAddress("192.0.2.7:7042")

	m.edit(func(s *mockState) { s.away = false })
	before := m.now().pings
	await(t, "the next server's pings", func() bool { return m.now().pings > before+3 })
	p.restart()
	p.command("quit")
	p.wantExit(0)
	m.wantChanges("/ready", "/shutdown")
}

// checkStored fails if the room's zone is still held, or has no world.
func checkStored(ctx context.Context, database string) (err error) {
	db, err := store.Open(ctx, database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	zone, err := db.Claim(ctx, "main", store.Config{NewCharacter: mine.NewCharacter})
	if err != nil {
		return err
	}
	if !zone.HasWorld() {
		err = errors.New("no world is stored")
	}
	return errors.Join(err, zone.Close(ctx))
}

func TestShutdownFollowsTheLastCheckpoint(t *testing.T) {
	m := newMock(t)
	database := filepath.Join(t.TempDir(), "mine.db")
	m.onShutdown = func() {
		if err := checkStored(t.Context(), database); err != nil {
			t.Errorf("at Shutdown: %v", err)
		}
	}
	game := newGame()
	game.Store = &store.Config{NewCharacter: mine.NewCharacter}
	p := run(t, game, agones.Quick(patience), "--agones", "--database", database)
	m.awaitState("Ready")
	p.command("drain")
	p.wantExit(0)
	m.wantChanges("/ready", "/shutdown")
}

func TestShutdownIsTriedAgain(t *testing.T) {
	m := newMock(t)
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	m.awaitState("Ready")
	m.edit(func(s *mockState) { s.failing = true })
	p.interrupt()
	await(t, "a refused Shutdown", func() bool { return m.now().lastRefused == "/shutdown" })
	m.edit(func(s *mockState) { s.failing = false })
	p.wantExit(0)
	m.wantChanges("/ready", "/shutdown")
}

func TestEndsWithoutTheSidecar(t *testing.T) {
	m := newMock(t)
	m.edit(func(s *mockState) { s.away = true })
	p := run(t, newGame(), agones.Quick(50*time.Millisecond), "--agones")
	p.command("quit")
	p.wantExit(0)
	p.wantLogged("Agones was not told of the shutdown", 1)
}
