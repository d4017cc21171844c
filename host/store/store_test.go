package store_test

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/host/store"
)

func TestSeveralServersMigrateAtOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		failures := make([]error, 4)
		var servers sync.WaitGroup
		for i := range failures {
			servers.Go(func() {
				db, err := store.Open(t.Context(), location)
				if err == nil {
					err = db.Close()
				}
				failures[i] = err
			})
		}
		servers.Wait()
		must(t, errors.Join(failures...))
	})
}

func TestAMigrationIsWholeAndANewerDatabaseIsRefused(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		const addColumn = `ALTER TABLE chitin_characters ADD COLUMN portrait BLOB`
		contains(t, db.MigrateFurther(t.Context(), addColumn, `nonsense`), "migrating to version 2")
		open(t, location)
		must(t, db.MigrateFurther(t.Context(), addColumn))
		must(t, db.MigrateFurther(t.Context(), addColumn))
		_, err := store.Open(t.Context(), location)
		equal(t, "newer", errors.Is(err, store.ErrNewer), true)
	})
}

var writeVersion = flag.String("write-database", "", "write a database for testdata to this `path`")

func TestVersion1Opens(t *testing.T) {
	if *writeVersion != "" {
		g := start(t, open(t, *writeVersion), setup{})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 2, spawnItem(t, g.world(), 1, ann))
		spawnItem(t, g.world(), 3, g.chest())
		g.close()
		return
	}
	data, err := os.ReadFile("testdata/version1.db")
	must(t, err)
	location := filepath.Join(t.TempDir(), "game.db")
	must(t, os.WriteFile(location, data, 0o600))
	db := open(t, location)
	g := start(t, db, setup{})
	g.join("ann")
	equal(t, "loaded", itemsIn(g.world()), "[1 2 3]")
	g.close()
	equal(t, "stored", storedItems(t, db), "ann:[1 2] island:[3]")
}

func TestFilesArePrivateAndAPathIsOnlyAPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no such modes or names")
	}
	for location, name := range map[string]string{"": "chitin.db", "a b?mode=memory#%41.db": "a b?mode=memory#%41.db", ":memory:": ":memory:"} {
		t.Chdir(t.TempDir())
		start(t, open(t, location), setup{}).checkpoint()
		files, err := os.ReadDir(".")
		must(t, err)
		var listed []string
		for _, file := range files {
			info, err := file.Info()
			must(t, err)
			listed = append(listed, fmt.Sprint(file.Name(), " ", info.Mode()))
		}
		equal(t, "files", strings.Join(listed, ", "), fmt.Sprintf("%s -rw-------, %[1]s-shm -rw-------, %[1]s-wal -rw-------", name))
	}
}

func TestAnotherSortOfFileIsLeftAlone(t *testing.T) {
	location := filepath.Join(t.TempDir(), "notes.txt")
	text := strings.Repeat("not a database\n", 100)
	must(t, os.WriteFile(location, []byte(text), 0o600))
	_, err := store.Open(t.Context(), location)
	contains(t, err, "not a database")
	after, err := os.ReadFile(location)
	must(t, err)
	equal(t, "content", string(after), text)
}

func TestNoErrorHasThePassword(t *testing.T) {
	t.Chdir(t.TempDir())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { must(t, listener.Close()) }()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	// Whichever way one of these is split, its host and port are the listener's or are invalid.
	for _, form := range []string{
		"postgres://ann:hunter2@ADDRESS/game",
		"postgres://ann@ADDRESS/game?password=hunter2",
		"postgres://ann@ADDRESS/game?password=hunter2&sslmode=nonsense",
		"postgres://ann:hunter2%zz@ADDRESS/game",
		"postgres://ADDRESS/hunter2@ADDRESS/game",
		"postgres://ann:x@ADDRESS/hunter2@ADDRESS/game",
		"postgres:/ann:hunter2@ADDRESS/game",
		"POSTGRES://ann:hunter2@ADDRESS/game",
		"mysql://ann:hunter2@ADDRESS/game",
		"user=ann password=hunter2",
	} {
		_, err := store.Open(t.Context(), strings.ReplaceAll(form, "ADDRESS", listener.Addr().String()))
		if err == nil || strings.Contains(fmt.Sprintf("%+v", err), "hunter2") {
			t.Errorf("%s: got %v", form, err)
		}
	}
}

func TestOnlyThisPackageCompilesTheDrivers(t *testing.T) {
	const module = "github.com/chitin-ecs/chitin/"
	dependencies := func(packages ...string) string {
		output, err := exec.Command("go", append([]string{"list", "-deps"}, packages...)...).Output()
		must(t, err)
		return string(output)
	}
	plain := dependencies(module+"ecs", module+"ecs/save", module+"netsync", module+"netsync/quicnet", module+"host/join")
	own := dependencies(module + "host/fleet")
	if strings.Contains(dependencies(module+"host/cli"), "github.com/nats-io/") {
		t.Error("a server with no fleet compiles NATS")
	}
	for _, name := range []string{"modernc.org/", "github.com/jackc/", "database/sql\n", "github.com/nats-io/", "github.com/prometheus/"} {
		if strings.Contains(plain, name) || !strings.Contains(own, name) {
			t.Errorf("%q is in the wrong build", name)
		}
	}
}
