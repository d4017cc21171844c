package interest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

const (
	side       = 6 * radius
	strips     = 12
	groupCount = 3
)

// stripsAt divides space along x. Something near the edge of a strip reaches the next too.
func stripsAt(clusters []int32, _ ecs.Entity, at mgl32.Vec3) []int32 {
	return append(clusters, int32(at[0]*strips/side), int32((at[0]+10)*strips/side))
}

func stripSees(from, to int32) bool { return (from-to)*(from-to) <= 1 || (from+2*to)%5 == 0 }

// play changes a world and its viewers at random.
type play struct {
	*fixture
	random   *rand.Rand
	entities []ecs.Entity
	seen     []map[ecs.Entity]layout.Level // by viewer, as found with no index
	groups   Groups
	// These are the test's own record of the groups that subscribe to each entity, and that each viewer is in.
	subscribed map[ecs.Entity]*[groupCount]bool
	joined     map[*Viewer]*[groupCount]bool
}

func (p *play) point() mgl32.Vec3 {
	return mgl32.Vec3{side * p.random.Float32(), side * p.random.Float32(), 20 * p.random.Float32()}
}

func (p *play) nudge(at *mgl32.Vec3) {
	switch reach := float32(radius * shortMove); p.random.IntN(40) {
	case 0:
		*at = p.point()
	case 1:
		at[0] = float32(math.NaN())
	default:
		if p.random.IntN(3) > 0 {
			reach /= 4
		}
		*at = at.Add(mgl32.Vec3{reach * (p.random.Float32() - 0.5), 2 * reach * (p.random.Float32() - 0.5)})
	}
}

func (p *play) filter(c Client, e ecs.Entity) bool { return (int64(e.Index())+p.store.Frame/3)%3 != 0 }

func (p *play) changeEntity(e *ecs.Entity) {
	kinds := []ecs.Kind{game.KindCrate, game.KindCrate, game.KindCrate, game.KindTower, game.KindPlayer}
	switch n := p.random.IntN(200); {
	case !p.world.Alive(*e) || n == 0:
		p.world.Despawn(*e)
		*e = p.spawn(kinds[p.random.IntN(len(kinds))], 0, uint8(p.random.IntN(3)))
		ecs.Get[game.Body](p.world, *e).Position = p.point()
	case n == 1:
		p.world.Despawn(*e)
	case n == 2:
		ecs.Get[game.Side](p.world, *e).Team = uint8(p.random.IntN(4))
	case n == 3:
		p.SetOwner(*e, append([]*Viewer{nil}, p.viewers...)[p.random.IntN(len(p.viewers)+1)])
	case n == 4:
		rule := Rule{Scope: Scope(p.random.IntN(32) * p.random.IntN(2))}
		if p.random.IntN(3) == 0 {
			rule.Filter = p.filter
		}
		StoreRule(p.world, *e, rule)
		p.ReloadRule(*e)
	case n < 20 || e.Index()%3 == 0 && n < 180:
		p.nudge(&ecs.Get[game.Body](p.world, *e).Position)
	}
}

func (p *play) changeRelations(e ecs.Entity) {
	group := p.random.IntN(groupCount)
	name := fmt.Sprint(group)
	switch n := p.random.IntN(100); {
	case !p.world.Alive(e):
	case n < 4:
		parent := p.entities[p.random.IntN(len(p.entities))]
		if n == 0 || !p.world.Alive(parent) || p.world.DescendsFrom(parent, e) {
			parent = ecs.None
		}
		component := []string{"Held", "Tied"}[n/3]
		if err := errors.Join(dynamic.Add(p.world, e, component, nil), dynamic.Set(p.world, e, component, dynamic.Values{"parent": parent})); err != nil {
			p.t.Fatal(err)
		}
	case n < 8:
		p.subscribed[e] = cmp.Or(p.subscribed[e], new([groupCount]bool))
		p.subscribed[e][group] = n > 4
		if n > 4 {
			p.Subscribe(p.groups.Open(name), e)
		} else {
			p.Unsubscribe(p.groups[name], e)
		}
	}
}

func (p *play) changeGroups(v *Viewer) {
	group := p.random.IntN(20 * groupCount)
	if group >= groupCount {
		return
	}
	p.joined[v][group] = !p.joined[v][group]
	if p.joined[v][group] {
		p.groups.Open(fmt.Sprint(group)).Add(v)
	} else {
		p.groups[fmt.Sprint(group)].Remove(v)
	}
}

func (p *play) subscribes(v *Viewer, e ecs.Entity) bool {
	for group := range groupCount {
		if p.subscribed[e] != nil && p.subscribed[e][group] && p.joined[v][group] {
			return true
		}
	}
	return false
}

func (p *play) changeViewer(v *Viewer) {
	switch n := p.random.IntN(60); {
	case n == 0:
		v.Team = p.random.IntN(4)
	case n == 1:
		v.Radius = radius * (0.2 + 2*p.random.Float32())
	case n == 2:
		v.Followed = p.entities[p.random.IntN(len(p.entities))]
	case n < 6:
		v.Followed = ecs.None
		v.Position = p.point()
	case n < 54:
		p.nudge(&v.Position)
	}
}

// sees decides with no index, and no memory but what was in view.
func (p *play) sees(v *Viewer, e ecs.Entity, before map[ecs.Entity]layout.Level) (layout.Level, bool) {
	_, was := before[e]
	rule := p.RuleOf(e)
	for parent := range p.world.Parents(e) {
		if _, seen := p.sees(v, parent, before); !seen {
			return 0, false
		}
		rule.Scope = cmp.Or(rule.Scope, Always)
	}
	about := facts{subject: subject{Owner: p.Owner(e), Scope: cmp.Or(rule.Scope, Nearby)}, entity: e, rule: &rule}
	if p.subscribes(v, e) {
		about.Subscribers = subscribers{v.groups[0]: true}
	}
	about.Position, about.Placed = position(p.world, e)
	about.Team, _ = team(p.world, e)
	access, level := decide(v, &about.subject)
	if access&ifInView != 0 && !was || !about.passesFilter(v, access) {
		return 0, false
	}
	if access&ifLineOfSight == 0 {
		return level, true
	}
	inSight := p.clusters == nil || p.clusters.anySees(p.clusters.appendReached(nil, e, v.Position), p.clusters.appendReached(nil, e, about.Position))
	return level, inSight && p.passesVisible(v, &about)
}

func (p *play) check() {
	for i, v := range p.viewers {
		want := map[ecs.Entity]layout.Level{}
		for _, e := range append(slices.Clone(p.entities), p.world.Resources()) {
			if !p.world.Alive(e) {
				continue
			}
			if level, ok := p.sees(v, e, p.seen[i]); ok {
				want[e] = level
			}
			wantLevel, wanted := want[e]
			if level, seen := v.View.Level(e); seen != wanted || level != wantLevel {
				p.t.Fatalf("frame %d: %+v sees %+v: %v, at level %d", p.store.Frame, v.Viewpoint, p.store.States[e.Index()], seen, level)
			}
		}
		for slot, e := range v.View.Shown() {
			if _, wanted := want[e]; e != ecs.None && !wanted {
				p.t.Fatalf("frame %d: %v is still in view", p.store.Frame, e)
			}
			if e == ecs.None && v.View.Holder(slot) != ecs.None && p.random.IntN(3) == 0 {
				v.View.Release(slot)
			}
		}
		p.seen[i] = want
	}
}

func TestAViewThatIsUpdatedEqualsOneThatIsFoundAfresh(t *testing.T) {
	related, err := dynamic.Load("testdata/related.yaml", game.Schema)
	if err != nil {
		t.Fatal(err)
	}
	for variant := range 8 {
		ranged, clustered, tested := variant&1 != 0, variant&2 != 0, variant&4 != 0
		t.Run(fmt.Sprintf("radius %v, clusters %v, Visible %v", ranged, clustered, tested), func(t *testing.T) {
			p := &play{random: rand.New(rand.NewPCG(1, uint64(variant))), entities: make([]ecs.Entity, 300)}
			config := Config{Rules: map[ecs.Kind]Rule{game.KindTower: {Scope: Nearby | Teammates}}}
			if ranged {
				config.Radius = radius
			}
			if tested {
				config.Visible = func(c Client, e ecs.Entity, _ mgl32.Vec3) bool { return p.filter(c, e+1) }
			}
			p.fixture = newFixtureOf(t, related, config)
			p.groups = Groups{}
			p.subscribed = map[ecs.Entity]*[groupCount]bool{}
			p.joined = map[*Viewer]*[groupCount]bool{}
			for range 6 {
				p.joined[p.viewer(side/2, 1)] = new([groupCount]bool)
				p.seen = append(p.seen, nil)
			}
			for frame := range 120 {
				if clustered && frame%60 == 5 {
					p.SetClusters(&Clusters{Count: strips, Sees: stripSees, Append: stripsAt})
				}
				for i := range p.entities {
					p.changeEntity(&p.entities[i])
					if frame >= 60 {
						p.changeRelations(p.entities[i])
					}
				}
				for _, v := range p.viewers {
					p.changeViewer(v)
					p.changeGroups(v)
				}
				p.frame()
				p.check()
			}
		})
	}
}

func TestOnlyTheEdgeOfAViewIsOffered(t *testing.T) {
	f := newFixture(t, nil)
	v := f.viewer(0, 0)
	for x := range 10 * radius {
		f.spawn(game.KindCrate, float32(x), 0)
	}
	f.frame()
	f.frame()
	still := len(f.selector.offered)
	v.Position[0] = 1
	entered := f.frame().Entered
	if moving := len(f.selector.offered); still != 0 || moving > 6 || len(entered) != 1 {
		t.Errorf("a viewer is offered %d entities at rest, and %d after a step that lets in %d", still, moving, len(entered))
	}
}

func TestChildrenAndSubscriptionsAreOfferedOnlyAsTheyChange(t *testing.T) {
	related, err := dynamic.Load("testdata/related.yaml", game.Schema)
	if err != nil {
		t.Fatal(err)
	}
	f := newFixtureOf(t, related, Config{Radius: radius, Rules: map[ecs.Kind]Rule{game.KindTower: {Scope: Subscribers}}})
	v := f.viewer(0, 0)
	adopt := func(parent ecs.Entity) {
		if err := dynamic.Add(f.world, f.spawn(game.KindCrate, 0, 0), "Held", dynamic.Values{"parent": parent}); err != nil {
			t.Fatal(err)
		}
	}
	near, far := f.spawn(game.KindCrate, 0, 0), f.spawn(game.KindCrate, 9*radius, 0)
	for range 100 {
		adopt(near)
		adopt(far)
		f.Subscribe(v.Alone(), f.spawn(game.KindTower, 9*radius, 0))
	}
	first := len(f.frame().Entered)
	f.frame()
	still := len(f.selector.offered)
	adopt(near)
	adopt(far)
	f.Subscribe(v.Alone(), f.spawn(game.KindTower, 9*radius, 0))
	entered := len(f.frame().Entered)
	if offered := len(f.selector.offered); first < 201 || first > 202 || still != 0 || offered != 2 || entered != 2 {
		t.Errorf("%d enter at first; then %d are offered at rest, and %d after changes that let in %d", first, still, offered, entered)
	}
}

func TestClustersAreAskedOnlyAboutWhatChanged(t *testing.T) {
	f := newFixtureWith(t, Config{})
	asked := 0
	f.SetClusters(&Clusters{Count: strips, Sees: stripSees, Append: func(clusters []int32, e ecs.Entity, at mgl32.Vec3) []int32 {
		asked++
		return stripsAt(clusters, e, at)
	}})
	var last ecs.Entity
	for x := range 20 {
		last = f.spawn(game.KindCrate, float32(x), 0)
		f.viewer(0, 0).Followed = last
	}
	f.frame()
	asked = 0
	ecs.Get[game.Body](f.world, last).Position[0]++
	f.frame()
	if asked != 1 || len(f.selector.offered) != 0 {
		t.Errorf("one move within a cluster took %d calls, and %d offers to a viewer", asked, len(f.selector.offered))
	}
}

func TestMovesFarFromEveryViewerAreDroppedAndNoOthers(t *testing.T) {
	rules := map[ecs.Kind]Rule{game.KindCrate: {Rates: Rates{FarSendRate: 1, Far: 3 * side}}}
	p := &play{fixture: newFixture(t, rules), random: rand.New(rand.NewPCG(5, 6)), seen: make([]map[ecs.Entity]layout.Level, 1)}
	v := p.viewer(side/2, 0)
	for range 2100 {
		e := p.spawn(game.KindCrate, 0, 0)
		ecs.Get[game.Body](p.world, e).Position = p.point().Mul(3)
		p.entities = append(p.entities, e)
	}
	fewest := len(p.entities)
	for frame := range 60 {
		for _, e := range p.entities {
			if p.random.IntN(10) > 0 && p.world.Alive(e) {
				p.nudge(&ecs.Get[game.Body](p.world, e).Position)
			}
		}
		p.changeEntity(&p.entities[frame])
		p.nudge(&v.Position)
		if frame%10 == 0 {
			v.Position = p.point()
		}
		p.frame()
		p.check()
		p.checkPositions()
		fewest = min(fewest, p.moves.Len())
	}
	if fewest > len(p.entities)/2 {
		t.Errorf("it lists %d moves or more", fewest)
	}
}

// checkPositions also checks that of an entity which has just died.
func (p *play) checkPositions() {
	same := func(a, b mgl32.Vec3) bool { return fmt.Sprint(a) == fmt.Sprint(b) } // as NaN is too
	for i := range 20 {
		e := p.entities[p.random.IntN(len(p.entities))]
		want, alive := position(p.world, e)
		if !alive {
			continue
		}
		about := p.factsAt(e.Index())
		lag := p.Lag(p.viewers[0], e)
		if i > 0 {
			p.store.Touch(e) // which brings its state up to date
		}
		if want := p.Lag(p.viewers[0], e); lag != want {
			p.t.Fatalf("frame %d: %v has a lag of %d, want %d", p.store.Frame, e, lag, want)
		}
		if i == 0 {
			p.world.Despawn(e)
			about, _ = p.factsNow(e, false)
		}
		if !same(about.Position, want) {
			p.t.Fatalf("frame %d: %v is at %v, want %v", p.store.Frame, e, about.Position, want)
		}
	}
}
