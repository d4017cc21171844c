package agones_test

import (
	"sync"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/agones"
)

func TestStandardTimingFromTheEnvironment(t *testing.T) {
	m := newMock(t)
	t.Setenv("MINE_AGONES", "true")
	p := run(t, newGame(), agones.Extension())
	m.awaitState("Ready")
	p.wantAddress("192.0.2.7:7042")
	p.interrupt()
	p.wantExit(0)
	m.wantChanges("/ready", "/shutdown")
}

func TestOffWithoutTheFlag(t *testing.T) {
	m := newMock(t)
	p := run(t, newGame(), agones.Quick(patience))
	p.command("quit")
	p.wantExit(0)
	if got := m.now(); got.reads+got.pings+len(got.changes) != 0 {
		t.Errorf("the sidecar was called: %+v", got)
	}
}

func TestBadPortVariable(t *testing.T) {
	for _, port := range []string{"0", "65536", "-1", "http", "80/ready"} {
		t.Setenv("AGONES_SDK_HTTP_PORT", port)
		p := run(t, newGame(), agones.Quick(patience), "--agones")
		p.wantExit(2)
		p.wantLogged("AGONES_SDK_HTTP_PORT must be a port", 1)
	}
}

func TestAdvertise(t *testing.T) {
	const web = `{"name": "web", "port": 7001}, `
	for name, c := range map[string]struct{ address, ports, given, want string }{
		"the only port":       {"node.example", `{"name": "any", "port": 7002}`, "", "node.example:7002"},
		"IPv6":                {"2001:db8::7", `{"port": 7002}`, "", "[2001:db8::7]:7002"},
		"default among many":  {"192.0.2.7", web + `{"name": "default", "port": 7002}`, "", "192.0.2.7:7002"},
		"game before default": {"192.0.2.7", `{"name": "default", "port": 7001}, {"name": "game", "port": 7002}`, "", "192.0.2.7:7002"},
		"TCP and UDP":         {"192.0.2.7", web + `{"name": "game-tcp", "port": 7002}, {"name": "game-udp", "port": 7002}`, "", "192.0.2.7:7002"},
		"the operator's":      {"192.0.2.7", web + `{"name": "other", "port": 7002}`, "play.example:1", "play.example:1"},
	} {
		t.Run(name, func(t *testing.T) {
			newMock(t).edit(func(s *mockState) {
				s.address = c.address
				s.ports = c.ports
			})
			run(t, newGame(), agones.Quick(patience), "--agones", "--advertise", c.given).wantAddress(c.want)
		})
	}
}

func TestNoPortForPlayers(t *testing.T) {
	newMock(t).edit(func(s *mockState) { s.ports = `{"name": "a", "port": 7001}, {"name": "b", "port": 7002}` })
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	p.wantExit(1)
	p.wantLogged("name the players' port game", 1)
}

func TestLateSidecarAndLaterAddress(t *testing.T) {
	m := newMock(t)
	m.edit(func(s *mockState) {
		s.away = true
		s.address = ""
	})
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	m.awaitRefusals(5)
	m.edit(func(s *mockState) { s.away = false })
	m.awaitRounds(5)
	m.edit(func(s *mockState) { s.address = "192.0.2.8" })
	m.awaitState("Ready")
	p.wantAddress("192.0.2.8:7042")
	p.wantLogged("sidecar fail", 1)
}

func TestStartsWithoutTheSidecar(t *testing.T) {
	m := newMock(t)
	m.edit(func(s *mockState) { s.away = true })
	p := run(t, newGame(), agones.Quick(50*time.Millisecond), "--agones")
	p.join()
	p.wantLogged("Agones has given no address", 1)
	m.edit(func(s *mockState) { s.away = false })
	m.awaitState("Allocated")
	m.wantChanges("/ready", "/allocate")
}

func TestInterruptedWhileWaiting(t *testing.T) {
	m := newMock(t)
	m.edit(func(s *mockState) { s.away = true })
	p := run(t, newGame(), agones.Quick(patience), "--agones")
	m.awaitRefusals(2)
	p.interrupt()
	p.wantExit(1)
	p.wantLogged("stopped while waiting for the Agones sidecar", 1)
}

func TestNotReadyWhileRoomsOpen(t *testing.T) {
	m := newMock(t)
	game := newGame()
	var slow sync.Once
	game.NewWorld = func(match *host.Match) (*ecs.World, error) {
		slow.Do(func() {
			time.Sleep(200 * time.Millisecond)
			m.wantChanges()
		})
		return newGame().NewWorld(match)
	}
	run(t, game, agones.Quick(patience), "--agones")
	m.awaitState("Ready")
}
