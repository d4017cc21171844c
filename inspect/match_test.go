package inspect_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/inspect/internal/lens"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// markup is a name that would run as a script if it were not shown as text.
const markup = `<img src=x onerror="document.title='run'">`

// match is an inspected server with two players of different teams, who see 100 units.
type match struct {
	*nettest.Game
	t            *testing.T
	w            *ecs.World
	inspector    *inspect.Inspector
	red, blue    *nettest.Player
	tower, chest ecs.Entity // of red's team, and near both
	far          ecs.Entity // a crate that the tower aims at
}

func spawn(t *testing.T, w *ecs.World, kind ecs.Kind, x, y float32, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind, append(inits, testgame.BodyValues{Position: ecs.Some(mgl32.Vec3{x, y, 0})}.Apply)...)
	must(t, err)
	return e
}

func onTeam(team int) ecs.Init { return ecs.With(testgame.Side{Team: uint8(team)}) }

func newMatch(t *testing.T, config inspect.Config) *match {
	m := &match{t: t, w: ecs.NewWorld(testgame.Schema)}
	m.far = spawn(t, m.w, testgame.KindCrate, 300, 120)
	m.tower = spawn(t, m.w, testgame.KindTower, 50, 20, onTeam(1), testgame.TurretValues{Target: ecs.Some(m.far)}.Apply)
	m.chest = spawn(t, m.w, testgame.KindChest, 10, -30, onTeam(1))
	m.w.AddSystem("nap", func(ecs.Tick) { time.Sleep(time.Millisecond) })
	m.Game = nettest.NewGame(t, m.w, netsync.ServerConfig{
		Position: netsync.From(func(b *testgame.Body) mgl32.Vec3 { return b.Position }),
		Team:     netsync.From(func(s *testgame.Side) int { return int(s.Team) }),
		Radius:   100,
		OnEnter: func(p *netsync.Peer) {
			p.SetTeam(len(m.Server.Peers()))
			p.SetAvatar(spawn(t, m.Server.World(), testgame.KindPlayer, float32(20*p.Team()), 0, onTeam(p.Team())))
		},
	})
	m.red = m.Join(netsync.ClientConfig{Greeting: "Red", Immediate: true}, nettest.Conditions{})
	m.blue = m.Join(netsync.ClientConfig{Greeting: markup, Immediate: true}, nettest.Conditions{})
	m.Settle()
	m.inspector = newInspector(t, m.Loop, m.w, config)
	return m
}

func newInspector(t *testing.T, loop *ecs.Loop, w *ecs.World, config inspect.Config) *inspect.Inspector {
	inspector, err := inspect.New(loop, w, config)
	must(t, err)
	t.Cleanup(func() { must(t, inspector.Close()) })
	return inspector
}

func request(inspector *inspect.Inspector, method, path, body string) *http.Request {
	return httptest.NewRequest(method, "http://localhost:7000"+inspector.Path()+path, strings.NewReader(body))
}

// serve runs the loop's posted work until the request is answered, but no tick.
func serve(inspector *inspect.Inspector, loop *ecs.Loop, r *http.Request) *httptest.ResponseRecorder {
	reply, done := httptest.NewRecorder(), make(chan struct{})
	go func() {
		defer close(done)
		inspector.ServeHTTP(reply, r)
	}()
	for {
		select {
		case <-done:
			return reply
		case <-time.After(100 * time.Microsecond):
			loop.Advance(0)
		}
	}
}

func (m *match) post(path, body string) *httptest.ResponseRecorder {
	return serve(m.inspector, m.Loop, request(m.inspector, http.MethodPost, path, body))
}

// frame is what the tests read of the page's data.
type frame struct {
	lens.Results
	World, Client, CostTicks int
	Entity                   *lens.Detail
	Costs                    []netsync.Cost
	Clients                  []struct {
		ID      int
		Name    string
		History []int64

		Limited int
	}
	Times []struct {
		Name    string
		History []int64
	}
	Messages []struct {
		Name   string
		Fields []struct{ Name, Text string }
	}
}

func (m *match) frame(query string) (f frame) {
	m.t.Helper()
	reply := m.post("frame", query)
	if err := json.Unmarshal(reply.Body.Bytes(), &f); err != nil {
		m.t.Fatalf("%v in %s", err, reply.Body)
	}
	return f
}
