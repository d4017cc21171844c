package browsertest

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/fleet"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/internal/browsertest/walking"
	"github.com/chitin-ecs/chitin/internal/chromium"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestTwoPagesSeeEachOtherThroughAReloadAndARestart(t *testing.T) {
	forEachTransport(t, func(t *testing.T, script string) {
		game := walkingGame(netsync.ServerConfig{})
		config := host.Config{Dir: t.TempDir()}
		s := serve(t, game, config)
		b := chromium.Start(t)
		first := enter(b, s.WebURL(), script)
		second := enter(b, s.WebURL(), script)
		walk(second, first)

		second.Reload()
		second.Await(`seen.playing && seen.own > 1 && seen.players === 2`, "true") // with the same avatar
		walk(second, first)
		if log := s.log.String(); strings.Count(log, "client joined") != 2 || strings.Count(log, "client reconnected") != 1 {
			t.Error("the reloaded page did not get its own place back")
		}

		must(t, s.Queue("restart"))
		first.Await(`seen.playing`, "false")
		s.stop()
		udp, _ := s.Address()
		config.Listen = udp.String()
		config.Web.Listen = s.WebAddress().String()
		serve(t, game, config) // with other certificates
		second.Await(`seen.playing && seen.own === 0 && seen.players === 2`, "true")
		walk(second, first)
	})
}

func TestPagesAndANativePlayerShareAMatch(t *testing.T) {
	s := serve(t, walkingGame(netsync.ServerConfig{}), host.Config{})
	b := chromium.Start(t)
	pages := []*chromium.Page{enter(b, s.WebURL(), only["WebTransport"]), enter(b, s.WebURL(), only["WebSocket"])}
	address, _ := s.Address()
	native, err := join.Dial(t.Context(), join.Config{
		Schema: testgame.Schema, Folder: join.Folder(t.TempDir()), To: join.Destination{Address: address.String()}, Client: netsync.ClientConfig{Steps: walking.Steps},
	})
	must(t, err)
	defer native.Close()
	playUntil := func(done func() bool) {
		pages[0].Until(func() bool {
			must(t, native.Update(time.Now()))
			return done()
		}, func() string { return fmt.Sprintf("the native player sees %+v", walking.Look(native.Client)) })
	}

	netsync.SetInput(native.Client, testgame.Input{Move: mgl32.Vec2{1, 0}})
	for _, page := range pages {
		playUntil(func() bool { return page.Eval(`seen.players === 3 && seen.farthest > 1`) == "true" })
	}
	pages[1].Eval(`window.walks = true`)
	playUntil(func() bool { return walking.Look(native.Client).Farthest > 1 })
}

func TestAFrozenTabKeepsItsPlaceAndMissesNoEvent(t *testing.T) {
	forEachTransport(t, func(t *testing.T, script string) {
		const linger = 3 * time.Second
		s := serve(t, walkingGame(netsync.ServerConfig{Timeout: 2 * time.Second, Linger: linger}), host.Config{})
		b := chromium.Start(t)
		hidden := enter(b, s.WebURL(), script)
		hidden.Eval(`window.walks = true`)
		s.await(hidden, "it has walked", func(r *host.Room) bool {
			return ecs.Get[testgame.Body](r.World(), r.Net().Peers()[0].Avatar()).Position[0] > 1.1
		})
		hidden.Eval(`window.walks = false`)
		hidden.Hide()
		hidden.Call(nil, "Page.setWebLifecycleState", `{"state": "frozen"}`)

		var peer *netsync.Peer
		var since ecs.Time
		s.await(hidden, "it has timed out", func(r *host.Room) bool {
			peer = r.Net().Peers()[0]
			since = r.World().Now()
			return !peer.Connected()
		})
		s.inRoom(func(r *host.Room) { testgame.EmitChat(r.World(), ecs.None, testgame.Chat{Text: "while you were away"}) })
		s.await(hidden, "its linger would be over", func(r *host.Room) bool {
			return r.World().Now()-since > ecs.Time((linger + time.Second).Milliseconds())
		})

		hidden.Call(nil, "Page.setWebLifecycleState", `{"state": "active"}`)
		hidden.Show()
		hidden.Await(`[seen.playing, seen.own > 1, seen.heard]`, "true,true,while you were away")
		s.inRoom(func(r *host.Room) {
			if peers := r.Net().Peers(); len(peers) != 1 || peers[0] != peer || !peer.Connected() {
				t.Error("it has another session")
			}
		})

		hidden.Hide()
		s.await(hidden, "it has timed out again", func(*host.Room) bool { return !peer.Connected() })
		watcher := enter(b, s.WebURL(), script)
		watcher.Await(`seen.players`, "2")
		hidden.Close()
		watcher.Await(`seen.players`, "1")
	})
}

func TestAPageFollowsItsPlayerToAnotherServer(t *testing.T) {
	forEachTransport(t, func(t *testing.T, script string) {
		game := walkingGame(netsync.ServerConfig{})
		town := serve(t, game, host.Config{Rooms: []host.RoomConfig{{Name: "town"}}})
		cave := serve(t, game, host.Config{Rooms: []host.RoomConfig{{Name: "cave"}}, Web: host.WebConfig{Origins: []string{town.WebURL()}}})
		nats, err := fleet.StartNATS("nats://127.0.0.1:0", nil)
		must(t, err)
		defer func() { must(t, nats.Close()) }()
		var members []*fleet.Member
		for _, s := range []*server{town, cave} {
			member, err := fleet.Join(fleet.Config{URL: nats.URL(), Name: "walker", Server: s.Server})
			must(t, err)
			defer member.Close()
			members = append(members, member)
		}
		page := enter(chromium.Start(t), town.WebURL(), script)
		page.Until(func() bool { return len(members[0].Servers()) == 2 }, func() string { return "the servers have not met" })
		town.inRoom(func(r *host.Room) { r.Move(join.Place{Room: "cave"}, nil, r.Net().Peers()...) })
		page.Await(`seen.playing && seen.room`, "cave")
	})
}

func TestAPlainPageOnALANPlaysOverWebSocket(t *testing.T) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, socket.Close())
	url := fmt.Sprint("http://lan.test:", socket.Addr().(*net.TCPAddr).Port)
	serve(t, walkingGame(netsync.ServerConfig{}), host.Config{Web: host.WebConfig{Listen: socket.Addr().String(), URL: url}})
	if got := enter(chromium.Start(t), url, "").Eval(`[isSecureContext, typeof WebTransport]`); got != "false,undefined" {
		t.Errorf("the page is not as on a LAN: %s", got)
	}
}
