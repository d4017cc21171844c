package store_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

var (
	kills    = flag.Int("kills", 6, "how often to kill the server on each database")
	killSeed = flag.Uint64("seed", 1, "of the play and the moments of the kills")
)

// Two zones share the players. Each zone's ledger counts the items that it has made and the trades that it has
// seen, and each item counts its own trades. So the sums agree only if all that is stored is of one history.
var marketZones = []string{"east", "west"}

const (
	traders     = 8
	zoneNumbers = 1 << 24 // that each zone may give to items
)

func TestKillsNeitherDoubleNorLoseItems(t *testing.T) {
	if location := os.Getenv("CHITIN_TEST_MARKET"); location != "" {
		runMarket(t, location)
		return
	}
	onEachDatabase(t, func(t *testing.T, location string) {
		random := rand.New(rand.NewPCG(*killSeed, 0))
		db := open(t, location)
		var found audit
		// On a busy machine, the first kills may come before anyone has traded.
		for kill := 0; kill < *kills || found.isIdle() && kill < 10**kills; kill++ {
			confirmed := runAndKill(t, location, random)
			found = auditMarket(t, readContents(t, db), confirmed)
			if t.Failed() {
				t.Fatalf("after kill %d with the seed %d", kill+1, *killSeed)
			}
		}
		t.Logf("%d kills with the seed %d: %+v", *kills, *killSeed, found)
		if found.isIdle() {
			t.Errorf("too little was played: %+v", found)
		}
	})
}

// runAndKill returns, by zone, the last tick that the server was told is stored.
func runAndKill(t *testing.T, location string, random *rand.Rand) map[string]int64 {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	server := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestKillsNeitherDoubleNorLoseItems$", fmt.Sprint("-seed=", random.Uint64()))
	server.Env = append(os.Environ(), "CHITIN_TEST_MARKET="+location)
	server.Stderr = os.Stderr
	output, err := server.StdoutPipe()
	must(t, err)
	_, err = server.StdinPipe()
	must(t, err)
	must(t, server.Start())

	untilKill := 1 + random.IntN(12) // checkpoints
	delay := time.Duration(random.Int64N(int64(20 * time.Millisecond)))
	confirmed := map[string]int64{}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		var zone string
		var tick int64
		if _, err := fmt.Sscanf(lines.Text(), "stored %s %d", &zone, &tick); err != nil {
			t.Errorf("the server says: %s", lines.Text())
			continue
		}
		confirmed[zone] = tick
		untilKill--
		if untilKill == 0 {
			time.Sleep(delay)
			must(t, server.Process.Kill())
		}
	}
	if err := server.Wait(); untilKill > 0 {
		t.Fatalf("the server ended before it was killed: %v", err)
	}
	return confirmed
}

type audit struct{ items, trades, characters int }

func (a audit) isIdle() bool { return a.trades == 0 || a.characters < 2 }

func auditMarket(t *testing.T, stored contents, confirmed map[string]int64) (found audit) {
	copies := map[int32]int{}
	for _, worlds := range []map[string]*ecs.World{stored.worlds, stored.characters} {
		for _, w := range worlds {
			for _, e := range entitiesOf(w, hamlet.KindItem) {
				item := ecs.Get[hamlet.Memory](w, e)
				copies[item.Kept]++
				found.items++
				found.trades += int(item.Last)
			}
		}
	}
	found.characters = len(stored.characters)
	var want audit
	for i, zone := range marketZones {
		w := stored.worlds[zone]
		if w == nil {
			equal(t, zone+"'s confirmed tick", confirmed[zone], 0)
			continue
		}
		if w.Tick() < confirmed[zone] {
			t.Errorf("%s is back at tick %d, but %d was stored", zone, w.Tick(), confirmed[zone])
		}
		equal(t, zone+"'s characters", len(entitiesOf(w, hamlet.KindGuard)), 0)
		ledger := ledgerOf(w)
		for number := range ledger.Kept {
			equal(t, fmt.Sprint("copies of item ", number, " from ", zone), copies[int32(i)*zoneNumbers+number], 1)
		}
		want.items += int(ledger.Kept)
		want.trades += int(ledger.Last)
	}
	equal(t, "items", found.items, want.items)
	equal(t, "trades", found.trades, want.trades)
	return found
}

func ledgerOf(w *ecs.World) *hamlet.Memory {
	return ecs.Get[hamlet.Memory](w, ecs.Resource[hamlet.Match](w).Leader)
}

// runMarket is the server's process. It ends with its parent, which holds its input open.
func runMarket(t *testing.T, location string) {
	for i := range marketZones {
		m := &market{t: exitOnFailure{t}, db: open(t, location), index: i, random: rand.New(rand.NewPCG(*killSeed, uint64(i)))}
		go func() {
			for { // as its lease is short enough to be lost now and then
				m.run()
			}
		}()
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(1)
}

type exitOnFailure struct{ testing.TB }

func (e exitOnFailure) Fatalf(format string, args ...any) { e.Fatal(fmt.Sprintf(format, args...)) }

func (exitOnFailure) Fatal(args ...any) {
	fmt.Println(args...)
	os.Exit(1)
}

type market struct {
	t      testing.TB
	db     *store.Store
	index  int
	random *rand.Rand
	world  *ecs.World
}

func (m *market) run() {
	quiet := slog.New(slog.DiscardHandler)
	zone, err := m.db.Claim(context.Background(), marketZones[m.index], store.Config{
		NewCharacter: func(*netsync.Peer) (ecs.Entity, error) { return m.spawnHolder(hamlet.KindGuard), nil },
		Interval:     4 * time.Millisecond, MinInterval: time.Millisecond, Lease: 100 * time.Millisecond, Log: quiet,
	})
	if errors.Is(err, store.ErrHeld) { // the killed server's last commit has arrived late
		return
	}
	must(m.t, err)
	m.world = ecs.NewWorld(hamlet.Schema)
	found, err := zone.Load(m.world)
	must(m.t, err)
	if !found {
		ecs.Resource[hamlet.Match](m.world).Leader = spawn(m.t, m.world, hamlet.KindRock, ecs.With(hamlet.Memory{}))
		m.spawnHolder(hamlet.KindRock)
		m.spawnHolder(hamlet.KindRock)
	}
	server, err := zone.NewServer(m.world, netsync.ServerConfig{Login: loginByToken, Log: quiet})
	must(m.t, err)
	netsync.OnCommand(server, m.put)
	game := nettest.Drive(m.t, server, ecs.NewLoop(server))
	game.SlowLogins = true

	players := make([]*nettest.Player, traders)
	tick := m.world.Tick()
	for stored := zone.Checkpoint(); !isClosed(zone.Lost()); time.Sleep(200 * time.Microsecond) {
		for i := range players {
			players[i] = m.play(game, i, players[i])
		}
		game.Tick()
		if isClosed(stored) {
			fmt.Println("stored", marketZones[m.index], tick)
			tick = m.world.Tick()
			stored = zone.Checkpoint()
		}
	}
	equal(m.t, "lost", errors.Is(zone.Close(context.Background()), store.ErrLeaseLost), true)
}

func (m *market) spawnHolder(kind ecs.Kind) ecs.Entity {
	holder := spawn(m.t, m.world, kind)
	for range 4 {
		spawnItem(m.t, m.world, int32(m.index)*zoneNumbers+ledgerOf(m.world).Kept, holder)
		ledgerOf(m.world).Kept++
	}
	return holder
}

// play has a trader log in, trade or log out.
func (m *market) play(game *nettest.Game, number int, p *nettest.Player) *nettest.Player {
	switch chance := m.random.IntN(30); {
	case p == nil && chance < 3:
		p = game.Connect(netsync.ClientConfig{Token: fmt.Sprint("trader", number)}, nettest.Conditions{})
		p.FrameRate = 10
	case p == nil:
	case p.Err() != nil || chance == 0:
		p.Leave()
		return nil
	case p.Joined():
		items := entitiesOf(m.world, hamlet.KindItem)
		holders := append(entitiesOf(m.world, hamlet.KindRock), entitiesOf(m.world, hamlet.KindGuard)...)
		if len(items) > 0 {
			holders = append(holders, items[m.random.IntN(len(items))]) // as a bag
			trade := hamlet.Put{Item: p.Mirrored(items[m.random.IntN(len(items))]), Into: p.Mirrored(holders[m.random.IntN(len(holders))])}
			_ = netsync.Send(p.Client, trade) // it may have been disconnected
		}
	}
	return p
}

func (m *market) put(_ *netsync.Peer, trade hamlet.Put) {
	w := m.world
	if held := ecs.Get[hamlet.Held](w, trade.Item); held != nil && w.Alive(trade.Into) && !w.DescendsFrom(trade.Into, trade.Item) {
		held.By = trade.Into
		ecs.Get[hamlet.Memory](w, trade.Item).Last++
		ledgerOf(w).Last++
	}
}
