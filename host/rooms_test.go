package host_test

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/live/game"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

func peerOf(r *host.Room, p *player) *netsync.Peer {
	for _, peer := range r.Net().Peers() {
		if peer.Key() == p.key {
			return peer
		}
	}
	return nil
}

func (s *server) move(from string, to join.Place, players ...*player) error {
	result := errors.New("the move has not ended")
	s.in(from, func(r *host.Room) {
		var peers []*netsync.Peer
		for _, p := range players {
			peers = append(peers, peerOf(r, p))
		}
		r.Move(to, func(err error) { result = err }, peers...)
	})
	return result
}

func TestOnePlayerMovesWithTheirCharacter(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(zones(), host.Config{Dir: t.TempDir(), Commands: []string{"+motd", "welcome"}})
		ann := n.logIn("ann")
		bo := n.logIn("bo")
		ann.dig(2)
		must(t, ann.Client.SetToken("")) // as if it had expired
		boConn := bo.conn
		must(t, s.move("town", join.Place{Room: "cave"}, ann))
		if !ann.isPlaying() || ann.Where().Room != "cave" || ann.ore() != 2 || ann.texts != "welcome\n" {
			t.Fatalf("after a second she is in %q, and was told %q: %v", ann.Where().Room, ann.texts, ann.err)
		}
		if !bo.isPlaying() || bo.conn != boConn || ecs.Resource[game.Mine](bo.Client.World()).Depth != 2 {
			t.Error("the other did not stay as he was")
		}
		ann.dig(1)
		s.exec("move ann town")
		ann.untilIn("town")
		if ann.ore() != 3 {
			t.Errorf("she has %d ore", ann.ore())
		}
		wantError(t, s.move("town", join.Place{Room: "moon"}, ann), "no room that fits")
		wantError(t, s.move("town", join.Place{Room: "moon"}, ann, ann), "on the way already")
		ann.dig(1)
		if ann.ore() != 4 {
			t.Errorf("after a failed move she has %d ore", ann.ore())
		}
	})
}

func TestAPrivateRoomNeedsATicketThatWorksOnce(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{})
		reserve := func() []join.Destination {
			places, err := s.Reserve(t.Context(), host.Request{Place: join.Place{Private: true}, Guests: 2, MayOpen: true})
			must(t, err)
			return places
		}
		places := reserve()
		const refused = "that you may enter"
		wantError(t, n.newPlayer().enter("uninvited", join.Config{To: join.Destination{Room: places[0].Room}}).err, refused)
		forged := places[0]
		forged.Ticket = forged.Ticket[:strings.Index(forged.Ticket, ".")+1] + strings.Split(places[1].Ticket, ".")[1]
		wantError(t, n.newPlayer().enter("forger", join.Config{To: forged}).err, refused)
		if _, err := s.Reserve(t.Context(), host.Request{Place: join.Place{Room: places[0].Room}, Guests: 1}); err == nil {
			t.Error("a stranger has got a ticket by the room's name")
		}

		guest := n.newPlayer().enter("guest", join.Config{To: places[0]})
		guest.untilIn(places[0].Room)
		wantError(t, n.newPlayer().enter("thief", join.Config{To: places[0]}).err, refused)
		guest.conn.Close(netsync.Disconnect{Cause: netsync.Lost})
		n.run(time.Second)
		guest.untilIn(places[0].Room)
		guest.Close()
		n.run(time.Second)
		wantError(t, guest.again("guest", join.Config{To: places[0]}).err, refused)
		n.run(30 * time.Second)
		wantError(t, n.newPlayer().enter("late", join.Config{To: places[1]}).err, refused)
		n.until("the empty room has closed", func() bool { return len(s.Rooms()) == 1 })
	})
}

func TestAPartyStaysTogetherAndItsPlacesAreHeld(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{Commands: []string{"+maxclients", "3", "+extrarooms", "1"}})
		party := []*player{n.join("ann"), n.join("bo")}
		stays := n.join("cy")
		must(t, s.move("main", join.Place{Map: "dale"}, party...))
		for _, p := range party {
			p.untilIn("room2")
		}
		wantText(t, s.exec("in room2 status"), "room room2: map dale", "2 of 3 people")
		wantError(t, s.move("main", join.Place{Private: true}, stays), "no room that fits")

		held, err := s.Reserve(t.Context(), host.Request{Guests: 2, MayOpen: true})
		if err != nil || held[0].Room != "main" {
			t.Fatalf("a party of two gets %v, %v", held, err)
		}
		n.join("fits").untilIn("room2")
		wantError(t, n.join("too many").err, "full")
		must(t, n.newPlayer().enter("expected", join.Config{To: held[1]}).err)
		if _, err := s.Reserve(t.Context(), host.Request{Place: join.Place{Map: "/etc/passwd"}, Guests: 1, MayOpen: true}); err == nil {
			t.Error("a stranger has named a map")
		}
	})
}

func TestAPanicEndsOnlyItsRoomAndStoresNothing(t *testing.T) {
	for name, crash := range map[string]func(*host.Room){
		"posted work": func(*host.Room) { panic("boom") },
		"a system":    func(r *host.Room) { r.World().AddSystem("bad", func(ecs.Tick) { panic("boom") }) },
		"the loop":    func(r *host.Room) { r.Loop().Post(func() { panic("boom") }) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T, n *network) {
				g := zones()
				g.Rooms[1].Private = false
				s := n.start(g, host.Config{Dir: t.TempDir()})
				safe := n.logIn("safe")
				p := n.newPlayer().enter("ann", join.Config{To: join.Destination{Room: "cave"}, Client: netsync.ClientConfig{Token: "ann"}})
				p.dig(1)
				s.in("cave", func(r *host.Room) { r.Zone().Checkpoint() })
				n.run(time.Second)
				safeConn := safe.conn
				s.in("cave", func(r *host.Room) {
					ecs.Get[game.Bag](r.World(), peerOf(r, p).Avatar()).Ore = 99
					crash(r)
				})
				wantText(t, s.log.String(), `msg="the room has failed" room=cave err="panic: boom" stack=`)
				p.untilIn("cave")
				if p.ore() != 1 || safe.conn != safeConn || !safe.isPlaying() {
					t.Errorf("she has %d ore, and the other room's player has %v", p.ore(), safe.Client.Err())
				}
				must(t, s.Health())
			})
		})
	}
}

func TestPlayersOfAnExtraRoomThatFailsGoBackToTheStart(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		g := mine()
		plain := g.ServerConfig
		g.ServerConfig = func(r *host.Room, w *ecs.World) netsync.ServerConfig {
			config := plain(r, w)
			if r.Name() == "extra" {
				config.OnLeave = func(*netsync.Peer, netsync.Disconnect) { panic("again") }
			}
			return config
		}
		s := n.start(g, host.Config{})
		s.exec("openroom extra")
		to := join.Config{To: join.Destination{Room: "extra"}}
		players := []*player{n.newPlayer().enter("ann", to), n.newPlayer().enter("bo", to)}
		s.in("extra", func(*host.Room) { panic("boom") })
		for _, p := range players {
			p.untilIn("main")
		}
	})
}

func TestHealthFailsWhenTicksStop(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{Rooms: []host.RoomConfig{{Name: "a"}, {Name: "b"}}})
		must(t, s.Health())
		release := make(chan struct{})
		s.in("b", func(*host.Room) { <-release })
		n.run(5 * time.Second)
		wantError(t, s.Health(), "the room b has stopped ticking")
		wantText(t, s.exec("status"), "room a: seed", "room b: stuck")
		must(t, n.join("ann").err)
		close(release)
		n.run(time.Second)
		must(t, s.Health())
	})
}

func TestHealthFailsWhileEveryRoomKeepsFailing(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		g := mine()
		g.BeforeTick = func(*host.Room) { panic("boom") }
		s := n.start(g, host.Config{})
		n.run(time.Minute)
		wantError(t, s.Health(), "no room is ticking")
		if failures := strings.Count(s.log.String(), `msg="the room has failed"`); failures < 4 || failures > 8 {
			t.Errorf("it has failed %d times in a minute", failures)
		}
	})
}

func TestMessagesReachEveryRoomThatSubscribes(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		var heard transcript
		g := mine()
		g.OnOpen = func(r *host.Room) {
			if r.Name() != "deaf" {
				r.Subscribe("news", func(data []byte) { _, _ = heard.Write([]byte(r.Name() + string(data))) })
			}
		}
		s := n.start(g, host.Config{Rooms: []host.RoomConfig{{Name: "a"}, {Name: "deaf"}}})
		ann := n.join("ann")
		bo := n.newPlayer().enter("bo", join.Config{To: join.Destination{Room: "deaf"}})
		r := s.room("deaf")
		must(t, errors.Join(r.Publish("news", []byte("1")), r.Publish("other", []byte("x")), r.Publish("news", []byte("2"))))
		wantError(t, r.Publish("host.announce", nil), "does not start with")
		wantError(t, r.Publish("news", make([]byte, 1<<20)), "the limit is")
		ann.do(ann.Say("near"))
		ann.do(ann.Shout("far"))
		if heard.String() != "a1a2" || bo.texts != "[all] <ann> far\n" {
			t.Errorf("the rooms heard %q, and bo %q", &heard, bo.texts)
		}
	})
}

func TestAKeyIsInOneRoomAtATime(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{Rooms: []host.RoomConfig{{Name: "a"}, {Name: "b"}}})
		first := n.join("ann")
		first.again("ann", join.Config{To: join.Destination{Room: "b"}}).untilIn("b")
		wantError(t, first.err, "another room")
		if people := s.Report().People; people != 1 {
			t.Errorf("%d people are there", people)
		}
	})
}

func TestUnusedTicketsHoldAtMostHalfOfARoom(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{Commands: []string{"+maxclients", "4", "+ban", "198.51.100.0/24"}})
		_, err := s.Reserve(t.Context(), host.Request{Guests: 1, From: netip.MustParseAddr("198.51.100.1")})
		wantError(t, err, "no room")
		for range 4 {
			_, err = s.Reserve(t.Context(), host.Request{Guests: 1})
		}
		wantError(t, err, "no room")
		must(t, errors.Join(n.join("ann").err, n.join("bo").err))
	})
}

func TestACrowdSpreadsOverTheRooms(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{Rooms: []host.RoomConfig{{Name: "a"}, {Name: "b"}}, Commands: []string{"+maxclients", "1"}})
		slow := n.newPlayer()
		slow.key[1] = 0
		session, err := join.Dial(t.Context(), join.Config{Schema: game.Schema, Dialer: slow.dial})
		must(t, err)
		defer session.Close()
		must(t, n.join("quick").err)
		if people := s.Report().People; people != 2 {
			t.Errorf("%d people are there", people)
		}
	})
}

func TestAMapIsFoundByItsNameOrItsTitle(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		g := matches()
		newWorld := g.NewWorld
		g.NewWorld = func(m *host.Match) (*ecs.World, error) {
			m.Title = "The " + m.Map
			return newWorld(m)
		}
		s := n.start(g, host.Config{})
		for _, name := range []string{"hill", "The hill"} {
			if places, err := s.Reserve(t.Context(), host.Request{Place: join.Place{Map: name}, Guests: 1, MayOpen: true}); err != nil || places[0].Room != "main" {
				t.Errorf("%q gives %v, %v", name, places, err)
			}
		}
	})
}

func TestAClientHearsOfArrivalsAndFailedMoves(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(zones(), host.Config{Dir: t.TempDir()})
		var heard []string
		ann := n.newPlayer().enter("ann", join.Config{
			Client:       netsync.ClientConfig{Token: "ann"},
			OnArrive:     func(to join.Destination) { heard = append(heard, "in "+to.Room) },
			OnMoveFailed: func(reason string) { heard = append(heard, reason) },
		})
		wantError(t, s.move("town", join.Place{Room: "moon"}, ann))
		wantError(t, s.move("town", join.Place{Room: "town"}, ann, ann))
		ann.conn.Close(netsync.Disconnect{Cause: netsync.Lost})
		n.run(time.Second)
		s.in("town", func(r *host.Room) {
			for range 2 { // the second fails, while the first goes on
				r.Move(join.Place{Room: "cave"}, func(error) {}, peerOf(r, ann))
			}
		})
		want := "in town; no room that fits has a place; they are in that room already; in town; in cave"
		if got := strings.Join(heard, "; "); got != want {
			t.Errorf("she heard %q, want %q", got, want)
		}
	})
}
