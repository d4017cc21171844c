package host_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestClientsComeBackAfterARestartAndNotAfterAQuit(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		config := host.Config{Dir: t.TempDir()}
		s := n.start(zones(), config)
		ann := n.logIn("ann")
		bo := n.logIn("bo")
		must(t, s.move("town", join.Place{Room: "cave"}, bo))
		ann.dig(2)
		bo.dig(1)
		s.exec("restart for an upgrade")
		if err := <-s.ended; !errors.Is(err, host.ErrRestart) {
			t.Fatalf("it ends with %v", err)
		}
		n.run(20 * time.Second)
		if why, waits := ann.Interrupted(); !waits || !strings.Contains(why.Text, "for an upgrade") || ann.err != nil {
			t.Fatalf("she has %v and %v", why, ann.err)
		}

		s = n.start(zones(), config)
		ann.untilIn("town")
		bo.untilIn("cave")
		if depth := ecs.Resource[game.Mine](ann.Client.World()).Depth; ann.ore() != 2 || bo.ore() != 1 || depth != 2 {
			t.Errorf("they have %d and %d ore, at the depth %d", ann.ore(), bo.ore(), depth)
		}
		s.exec("quit good night")
		wantError(t, ann.err, "the server shut down: good night")
	})
}

// A page that is opened in the background dials, and then gets no frames.
func TestAClientThatStallsAsItJoinsGetsIn(t *testing.T) {
	for _, token := range []string{"", "ann"} {
		for updates := range 2 {
			simulate(t, func(t *testing.T, n *network) {
				g := mine()
				if token != "" {
					g = zones()
				}
				n.start(g, host.Config{Dir: t.TempDir()})
				session, err := join.Dial(t.Context(), join.Config{Schema: game.Schema, Dialer: n.newPlayer().dial, Client: netsync.ClientConfig{Token: token}})
				must(t, err)
				for range updates {
					must(t, session.Update(time.Now()))
				}
				n.run(30 * time.Second)
				n.until("it plays", func() bool {
					must(t, session.Update(time.Now()))
					return session.Client.Joined() && session.Client.Avatar() != ecs.None
				})
			})
		}
	}
}

func TestTimeWithoutUpdatesDoesNotUseUpPatience(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{})
		ann := n.join("ann")
		s.exec("restart")
		n.run(2 * time.Second)
		time.Sleep(5 * time.Minute)
		n.start(mine(), host.Config{})
		n.until("she is back", func() bool {
			must(t, ann.err)
			return ann.isPlaying()
		})
	})
}

func TestAClientGivesUpOnAServerThatStaysAway(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{})
		p := n.join("ann")
		s.exec("restart")
		n.run(55 * time.Second)
		must(t, p.err)
		n.run(10 * time.Second)
		wantError(t, p.err, "it is restarting")
	})
}

func TestADrainLetsTheMatchEnd(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{})
		p := n.join("ann")
		s.exec("drain 10m")
		wantText(t, p.texts, "shutting down within 10m")
		wantError(t, n.join("late").err, "takes no new players")
		p.conn.Close(netsync.Disconnect{Cause: netsync.Lost})
		n.run(time.Minute)
		p.dig(3)
		n.run(9 * time.Second)
		if s.hasEnded() || !p.isPlaying() {
			t.Fatal("it did not wait for the match and its intermission")
		}
		n.run(2 * time.Second)
		must(t, <-s.ended)
		wantNoText(t, s.log.String(), "map=dale")
		n.start(matches(), host.Config{})
		p.untilIn("main")
	})
}

func TestADrainEndsWhenItIsEmptyOrOutOfTime(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{})
		s.exec("drain")
		if !s.hasEnded() {
			t.Error("an empty server waits")
		}
		s = n.start(matches(), host.Config{})
		n.join("ann")
		s.exec("drain 1m; drain 1h")
		n.run(50 * time.Second)
		early := s.hasEnded()
		n.run(10 * time.Second)
		if early || !s.hasEnded() {
			t.Errorf("it has ended: %v after 50 s, and %v after a minute", early, s.hasEnded())
		}
	})
}

// neighbour is a fleet with one other server, in this process.
type neighbour struct {
	*host.Server
	address string
}

func (o neighbour) Reserve(ctx context.Context, q host.Request) ([]join.Destination, error) {
	places, err := o.Server.Reserve(ctx, q)
	for i := range places {
		places[i].Address = o.address
	}
	return places, err
}

func (o neighbour) Publish(topic string, data []byte) error {
	o.Deliver(topic, data)
	return nil
}

func TestADrainMovesPlayersToAnotherServer(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		g := zones()
		g.Rooms = nil
		g.Store.CharactersOnly = true
		config := host.Config{Database: filepath.Join(t.TempDir(), "shared.db")}
		old := n.start(g, config)
		config.Commands = []string{"+password", "its own", "+maxclients", "1"}
		other := n.startAt("other", g, config)
		old.SetFleet(neighbour{other.Server, "other"})
		players := []*player{n.logIn("ann"), n.logIn("bo"), n.logIn("cy")}
		for _, p := range players {
			p.dig(2)
		}
		old.exec("drain")
		n.until("it has drained", old.hasEnded)
		n.run(time.Second)
		for _, p := range players {
			if !p.isPlaying() || p.Where().Address != "other" || p.ore() != 2 {
				t.Errorf("one is at %+v, with %v", p.Where(), p.Client.Err())
			}
		}
	})
}

func TestAPlayerWhoCannotReachTheNextServerGoesHome(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		home := n.start(mine(), host.Config{})
		other := n.startAt("other", mine(), host.Config{Rooms: []host.RoomConfig{{Name: "far"}}})
		home.SetFleet(neighbour{other.Server, "other"})
		delete(n.servers, "other") // as for a page, if it has no web address
		ann := n.join("ann")
		home.exec("move ann far")
		n.until("she has left", func() bool { return !ann.isPlaying() })
		ann.untilIn("main")
	})
}

func TestAStandbyTakesOverAStoredRoom(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		g := zones()
		g.Rooms = g.Rooms[:1]
		config := host.Config{Database: filepath.Join(t.TempDir(), "shared.db")}
		first := n.start(g, config)
		n.logIn("ann").dig(2)
		standby := n.startAt("standby", g, config)
		n.run(time.Minute)
		must(t, standby.Health())
		wantText(t, standby.exec("status"), "room town: not open")
		first.exec("quit")
		n.until("it has the room", func() bool { return standby.room("town") != nil })
		p := n.newPlayer().enter("ann", join.Config{To: join.Destination{Address: "standby"}, Client: netsync.ClientConfig{Token: "ann"}})
		if p.ore() != 2 {
			t.Errorf("she has %d ore", p.ore())
		}
	})
}

func TestNothingThatARunLeavesBlocksTheNext(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		dir := t.TempDir()
		in := func(name string) string { return filepath.Join(dir, name) }
		g := matches()
		g.CheckMap = func(name string) error {
			if name == "hill" || name == "dale" {
				return nil
			}
			_, err := os.Stat(name)
			return err
		}
		newWorld := g.NewWorld
		g.NewWorld = func(m *host.Match) (*ecs.World, error) {
			if err := g.CheckMap(m.Map); err != nil {
				return nil, err
			}
			return newWorld(m)
		}
		config := host.Config{Dir: dir, Demo: in("all.demo"), Journals: in("journals")}
		write(t, in("own.map"), "")
		s := n.start(g, config)
		wantText(t, s.exec("rotation dale,typo; rotation"), "rotation stays as it was", `rotation is hill,dale`)
		s.exec("rotation " + in("own.map"))
		must(t, s.Close(""))
		must(t, os.Remove(in("own.map")))
		write(t, in("bans"), "half a li\n192.0.2.1\n")
		write(t, in("admins"), "\x00\x00")
		write(t, in("names"), "0123")

		s = n.start(g, config)
		wantText(t, s.log.String(), "of the rotation will be skipped", "a map was skipped", "own.map", "bans:1", "map=hill")
		wantText(t, read(t, in("server.cfg")), "own.map")
		wantError(t, n.join("banned").err, "you are banned")
		must(t, n.join("welcome").err)
		if demos, _ := filepath.Glob(in("all*.demo")); len(demos) != 2 {
			t.Errorf("the demos are %q", demos)
		}
	})
}

func TestMistakesStopTheStart(t *testing.T) {
	journals := filepath.Join(t.TempDir(), "journals")
	for want, config := range map[string]host.Config{
		`no map "typo"`:      {Maps: []string{"hill", "typo"}},
		`no map "slip"`:      {Rooms: []host.RoomConfig{{Name: "a", Map: "slip"}}},
		"cannot name a room": {Rooms: []host.RoomConfig{{Name: "../a"}}},
		"two rooms":          {Rooms: []host.RoomConfig{{Name: "a"}, {Name: "a"}}},
		"nonsense":           {Commands: []string{"+nonsense"}},
		"the limit is 64":    {Commands: []string{"+hostname", strings.Repeat("x", 65)}},
		`"5"`:                {Commands: []string{"5"}},
		"port":               {Listen: "127.0.0.1:99999"},
		"metrics need":       {Metrics: "9100"},
		"cannot read":        {Load: "missing.save"},
	} {
		config.Journals = journals
		_, err := host.New(matches(), config)
		wantError(t, err, want)
	}
	if _, err := os.Stat(journals); err == nil {
		t.Error("a server that did not start left journals")
	}
	_, err := host.New(matches(), host.Config{Demo: filepath.Join(journals, "missing", "demo")})
	wantError(t, err, "missing")
}

func TestTheRotationGoesOnAndASaveKeepsItsMap(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		dir := t.TempDir()
		s := n.start(matches(), host.Config{Dir: dir, Seed: 7})
		p := n.join("ann")
		p.dig(3)
		wantText(t, s.exec("status"), "map hill", "intermission; next dale")
		n.run(10 * time.Second)
		p.dig(1)
		wantText(t, s.exec("save lunch"), "saved")
		must(t, s.Close(""))

		s = n.start(matches(), host.Config{Load: filepath.Join(dir, "saves", "lunch.save")})
		wantText(t, s.exec("status"), "map dale, seed 8")
		if depth := ecs.Resource[game.Mine](n.join("bo").Client.World()).Depth; depth != 1 {
			t.Errorf("the depth is %d", depth)
		}
	})
}
