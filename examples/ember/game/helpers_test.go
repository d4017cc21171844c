package game

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
)

// lawn is open grass beside the hearth.
var lawn = image.Pt(21, 21)

// zone is one on virtual time, with no store.
type zone struct {
	*nettest.Game
	t    *testing.T
	w    *ecs.World
	land *Land
	sky  *Sky
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func newZone(t *testing.T, cave bool) *zone {
	w, err := NewWorld()
	must(t, err)
	must(t, Populate(w, cave))
	config := ServerConfig(w)
	config.OnEnter = func(p *netsync.Peer) {
		hero, err := NewHero(p)
		must(t, err)
		p.SetAvatar(hero)
		enter(p)
	}
	z := &zone{Game: nettest.NewGame(t, w, config), t: t, w: w, land: ecs.Resource[Land](w), sky: ecs.Resource[Sky](w)}
	Handle(z.Server)
	return z
}

// put spawns something in a cell.
func (z *zone) put(kind ecs.Kind, cell image.Point) ecs.Entity {
	return spawn(z.w, kind, components.At(Center(cell)))
}

func (z *zone) hearth() *Hearth { return ecs.Get[Hearth](z.w, z.land.Hearth) }
func (z *zone) beacon() *Beacon { return ecs.Get[Beacon](z.w, z.land.Beacon) }

func count[T any](w *ecs.World) (n int) {
	for range ecs.Each[T](w) {
		n++
	}
	return n
}

type player struct {
	*nettest.Player
	z        *zone
	e        ecs.Entity // on the server
	refusals string
	news     string
}

// join adds a player on a slow link, with some wood, stone and crystal.
func (z *zone) join(at image.Point, bag ...int16) *player {
	p := &player{Player: z.Connect(ClientConfig(), nettest.Conditions{RoundTrip: 200 * time.Millisecond}), z: z}
	must(z.t, AddTiles(p.World()))
	p.OnRefused(func(err *netsync.CommandError) { p.refusals += err.Error() })
	netsync.OnEvent(p.Client, func(_ ecs.Entity, n News) { p.news += n.Text })
	z.RunUntil(p.Joined)
	p.e = p.Peer().Avatar()
	copy(p.hero().Bag[:], bag)
	p.goTo(at)
	return p
}

func (p *player) goTo(cell image.Point) {
	systems.Place(p.z.w, p.e, Center(cell))
	p.z.Run(time.Second)
}

func (p *player) hero() *Hero  { return ecs.Get[Hero](p.z.w, p.e) }
func (p *player) shown() *Hero { return ecs.Get[Hero](p.World(), p.Avatar()) }

// do sends a command, and checks its refusal. With "", there must be none.
func do[C any](p *player, command C, refusal string) {
	p.z.t.Helper()
	p.refusals = ""
	must(p.z.t, netsync.Send(p.Client, command))
	p.z.Run(700 * time.Millisecond)
	if !strings.Contains(p.refusals, refusal) || refusal == "" && p.refusals != "" {
		p.z.t.Errorf("%T%+v: the refusal is %q, want %q", command, command, p.refusals, refusal)
	}
}

func (p *player) use(e ecs.Entity, refusal string) {
	p.z.t.Helper()
	do(p, Use{Target: p.Mirrored(e)}, refusal)
}

func digAt(cell image.Point) Dig { return Dig{X: int16(cell.X), Y: int16(cell.Y)} }

func buildAt(what ecs.Kind, cell image.Point) Build {
	return Build{What: what, X: int16(cell.X), Y: int16(cell.Y)}
}
