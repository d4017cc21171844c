package zones_test

import (
	"context"
	"errors"
	"image"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/examples/ember/zones"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

const frame = 50 * time.Millisecond

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// table is a server with its database, and its players, on virtual time.
type table struct {
	t       *testing.T
	dir     string
	server  atomic.Pointer[host.Server]
	players []*player
}

func simulate(t *testing.T, test func(*testing.T, *table)) {
	synctest.Test(t, func(t *testing.T) {
		tb := &table{t: t, dir: t.TempDir()}
		tb.start()
		test(t, tb)
	})
}

func (tb *table) start() {
	server, err := host.New(zones.Game(), host.Config{Dir: tb.dir, Seed: 1})
	must(tb.t, err)
	tb.server.Store(server)
	ended := make(chan error, 1)
	go func() { ended <- server.Run(context.Background()) }()
	tb.t.Cleanup(func() { must(tb.t, errors.Join(server.Close(""), <-ended)) })
	synctest.Wait()
}

func (tb *table) run(d time.Duration) {
	for range d / frame {
		time.Sleep(frame)
		synctest.Wait()
		for _, p := range tb.players {
			must(tb.t, p.Update(time.Now()))
		}
	}
}

// edit changes a player's hero on the server.
func (tb *table) edit(p *player, change func(w *ecs.World, hero ecs.Entity)) {
	for _, r := range tb.server.Load().Rooms() {
		r.Post(func() {
			for _, peer := range r.Net().Peers() {
				if peer.Key() == p.key {
					change(r.World(), peer.Avatar())
				}
			}
		})
	}
	tb.run(time.Second)
}

type player struct {
	*join.Session
	*table
	key      netsync.Key
	w        *ecs.World
	land     *game.Land
	refusals string
}

func (tb *table) join(number byte) *player {
	p := &player{table: tb, key: netsync.Key{number, number}}
	var err error
	p.Session, err = join.Dial(tb.t.Context(), join.Config{
		Schema: game.Schema, Client: game.ClientConfig(),
		Dialer: func(context.Context, join.Destination) (netsync.Conn, error) {
			return tb.server.Load().Connect(p.key), nil
		},
	})
	must(tb.t, err)
	tb.t.Cleanup(p.Close)
	p.w = p.Client.World()
	p.land = ecs.Resource[game.Land](p.w)
	must(tb.t, game.AddTiles(p.w))
	p.Client.OnRefused(func(err *netsync.CommandError) { p.refusals += err.Text + "\n" })
	tb.players = append(tb.players, p)
	tb.run(time.Second)
	return p
}

func (p *player) me() ecs.Entity       { return p.Client.Avatar() }
func (p *player) hero() *game.Hero     { return ecs.Get[game.Hero](p.w, p.me()) }
func (p *player) position() mgl32.Vec3 { return game.Position(p.w, p.me()) }
func (p *player) carries() bool        { return game.Carried(p.w, p.me()) != ecs.None }

// nearest returns another entity that has a T, if there is one within a distance.
func nearest[T any](p *player, within float32) (found ecs.Entity) {
	for e := range ecs.Each[T](p.w) {
		if distance := game.Distance(p.w, e, p.position()); e != p.me() && distance < within {
			found = e
			within = distance
		}
	}
	return found
}

func do[C any](p *player, command C) {
	must(p.t, netsync.Send(p.Client, command))
	p.run(300 * time.Millisecond)
}

// equip gives a player goods and an ember, and puts it somewhere.
func (p *player) equip(bag [3]int16, at mgl32.Vec3) {
	p.edit(p, func(w *ecs.World, hero ecs.Entity) {
		ecs.Get[game.Hero](w, hero).Bag = bag
		systems.Place(w, hero, at)
		if _, err := w.Spawn(game.KindEmber, components.AttachedTo(hero, mgl32.Vec3{})); err != nil {
			p.t.Error(err)
		}
	})
}

func (p *player) expect(room string, bag [3]int16) {
	p.t.Helper()
	if p.Where().Room != room || p.land.Cave != (room == game.Cave) || p.hero().Bag != bag || !p.carries() {
		p.t.Fatalf("in the %s with %v, and an ember: %v; want the %s with %v", p.Where().Room, p.hero().Bag, p.carries(), room, bag)
	}
}

func TestAHeroAndAChestOutliveTheServer(t *testing.T) {
	simulate(t, func(t *testing.T, tb *table) {
		ann := tb.join(1)
		spot := game.Center(image.Pt(21, 21))
		ann.equip([3]int16{10, 9, 1}, spot)
		do(ann, game.Rename{Name: "Ann"})
		do(ann, game.Craft{What: game.KindPick})
		do(ann, game.Build{What: game.KindChest, X: 21, Y: 22})
		do(ann, game.Use{Target: nearest[game.Chest](ann, 2)})
		do(ann, game.Stow{Chest: nearest[game.Chest](ann, 2), Item: game.ItemStone, Count: 3})
		tb.players = nil
		must(t, tb.server.Load().Close("for a restart"))

		tb.start()
		ann = tb.join(1)
		ann.expect(game.Glade, [3]int16{1, 2, 1})
		if !ann.hero().Pick || game.Name(ann.w, ann.me()) != "Ann" || ann.position() != spot {
			t.Errorf("she is %q at %v: %+v", game.Name(ann.w, ann.me()), ann.position(), ann.hero())
		}
		chest := nearest[game.Chest](ann, 2)
		shut := ecs.Get[game.Chest](ann.w, chest).Goods
		do(ann, game.Use{Target: chest})
		if open := ecs.Get[game.Chest](ann.w, chest).Goods; shut != [3]int16{} || open != [3]int16{0, 3, 0} {
			t.Errorf("the chest shows %v while shut, and %v when open", shut, open)
		}
	})
}

func TestAPartyTakesThePassageWithAllThatItHas(t *testing.T) {
	simulate(t, func(t *testing.T, tb *table) {
		ann := tb.join(1)
		do(ann, game.Travel{})
		if !strings.Contains(ann.refusals, "out of reach") {
			t.Errorf("travel from the hearth got %q", ann.refusals)
		}
		mouth := game.Position(ann.w, ann.land.Passage)
		ann.equip([3]int16{1, 2, 3}, mouth)
		bo := tb.join(2)
		bo.equip([3]int16{4, 5, 6}, mouth)
		do(ann, game.Invite{Whom: nearest[game.Hero](ann, 9)})
		do(bo, game.Invite{Whom: nearest[game.Hero](bo, 9)})
		stranger := tb.join(3)
		stranger.equip([3]int16{7, 8, 9}, mouth)

		for trip, room := range []string{game.Cave, game.Glade, game.Cave} {
			if trip == 2 { // both ask at once
				must(t, netsync.Send(bo.Client, game.Travel{}))
			}
			do(ann, game.Travel{})
			tb.run(2 * time.Second)
			ann.expect(room, [3]int16{1, 2, 3})
			bo.expect(room, [3]int16{4, 5, 6})
			stranger.expect(game.Glade, [3]int16{7, 8, 9})
			if !game.InReach(ann.w, ann.me(), game.Position(ann.w, ann.land.Passage)) || ann.position() == bo.position() {
				t.Errorf("they have arrived at %v and %v", ann.position(), bo.position())
			}
		}
		embers := 0
		for range ecs.Each[game.Cargo](stranger.w) {
			embers++
		}
		if embers != 1 || ann.hero().Party == 0 || ann.hero().Party != bo.hero().Party {
			t.Errorf("the glade has %d embers, and the parties are %d and %d", embers, ann.hero().Party, bo.hero().Party)
		}

		bo.Close()
		tb.players = []*player{ann, stranger}
		tb.run(2 * time.Second)
		bo = tb.join(2)
		bo.expect(game.Glade, [3]int16{4, 5, 6})
		if game.Distance(bo.w, bo.me(), mouth) > 3 {
			t.Errorf("he left in the cave, and is back at %v", bo.position())
		}
	})
}

func TestThePageLinksNoServer(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "..")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.Output()
	must(t, err)
	for name, wanted := range map[string]bool{"/host/join\n": true, "/host\n": false, "/host/store\n": false, "sqlite": false} {
		if strings.Contains(string(packages), name) != wanted {
			t.Errorf("it has %q: %v", name, !wanted)
		}
	}
}
