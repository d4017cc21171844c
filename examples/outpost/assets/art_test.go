package assets

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	outpostmaps "github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/render/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	art   = sync.OnceValue(func() *Art { return must(Load()) })
	world = sync.OnceValue(func() *ecs.World { return ecs.NewWorld(game.Schema) })
)

// looksWith returns the looks of the kinds that have a component, with its values.
func looksWith[T any](t *testing.T) func(func(named, *T) bool) {
	kinds := ecs.KindsWith[T](world())
	if len(kinds) == 0 {
		t.Fatalf("no kind has %T", *new(T))
	}
	return func(yield func(named, *T) bool) {
		for _, kind := range kinds {
			if !yield(lookOf(t, kind), ecs.OfKind[T](world(), kind)) {
				return
			}
		}
	}
}

type named struct {
	*Look
	t    *testing.T
	kind ecs.Kind
	name string
}

func lookOf(t *testing.T, kind ecs.Kind) named {
	name := world().KindName(kind)
	return named{art().Look(name), t, kind, name}
}

func (n named) needs(what string, has bool) {
	if n.t.Helper(); !has {
		n.t.Errorf("%s lacks %s", n.name, what)
	}
}

// needsModel takes the names of parts and channels.
func (n named) needsModel(m *model.Model, names ...string) {
	n.t.Helper()
	if n.needs("a model", m != nil); m == nil {
		return
	}
	for _, name := range names {
		_, isPart := m.Locate(name, model.Pose{})
		n.needs(name, isPart || slices.Contains(m.Channels(), name))
	}
}

func whole(c Cue) bool { return c.Effect != nil && c.Sound != nil }

func TestEveryKindThatIsSeenHasItsArt(t *testing.T) {
	for n := range looksWith[game.Structure](t) {
		n.needsModel(n.Model, PartCore)
		n.needs("a cue of its life", n.Spawn.Sound != nil && n.Building.Effect != nil && whole(n.Finish) && whole(n.Hurt) && n.Wreck.Effect != nil && whole(n.Die) && whole(n.Impact))
	}
	for n := range looksWith[game.Fighter](t) {
		n.needsModel(n.Model, ChannelPitch, ChannelAttack, ChannelAir, ChannelDead)
		n.needs("a cue of its life", whole(n.Spawn) && n.Step.Sound != nil && whole(n.Hurt) && whole(n.Die))
		for _, weapon := range ecs.OfKind[components.Arsenal](world(), n.kind).Loadout.Items() {
			held := lookOf(t, weapon)
			held.needsModel(held.View, PartMuzzle, ChannelAttack)
		}
	}
	for n := range looksWith[game.Human](t) {
		n.needsModel(n.Model, PartHand, PartBack, ChannelCrouch)
	}
	for n, ware := range looksWith[game.Ware](t) {
		if n.needsModel(n.Model); ware.Place == game.PlaceHand {
			n.needsModel(n.Model, PartMuzzle)
			n.needsModel(n.View, PartMuzzle, ChannelReload)
		}
	}
	for n := range looksWith[components.Weapon](t) {
		n.needs("a flash or a sound", n.Fire != Cue{} || n.Active != Cue{})
	}
	for n := range looksWith[components.Missile](t) {
		n.needs("a trail or an impact", n.Idle.Effect != nil && n.Impact.Effect != nil)
	}
}

func TestModelsFitTheirBoxes(t *testing.T) {
	for n, body := range looksWith[components.Body](t) {
		if n.Model == nil || !body.Solid {
			continue
		}
		bounds, size := n.Model.Bounds(), body.Box().Size()
		for axis := range 3 {
			// Tails, horns and barrels may stick out a little.
			over := max(bounds.Max[axis]-body.Max[axis], body.Min[axis]-bounds.Min[axis])
			if over > max(size[axis]/5, 5) || bounds.Size()[axis] < 0.6*size[axis] {
				t.Errorf("%s goes from %.1f to %.1f in %c, and its box from %v to %v", n.name, bounds.Min[axis], bounds.Max[axis], "xyz"[axis], body.Min[axis], body.Max[axis])
			}
		}
		if gap := bounds.Min.Z() - body.Min.Z(); gap > 0.5 {
			t.Errorf("%s floats %.1f above the floor", n.name, gap)
		}
	}
}

func TestBarrelsFollowTheAim(t *testing.T) {
	var pose model.Pose
	pose.Set(ChannelYaw, 120)
	pose.Set(ChannelPitch, 25)
	check := func(n named, part string, want mgl32.Vec3) {
		if frame, _ := n.Model.Locate(part, pose); frame.Col(0).Vec3().Normalize().Sub(want).Len() > 0.02 {
			t.Errorf("the %s of %s points along %v, want %v", part, n.name, frame.Col(0), want)
		}
	}
	for n := range looksWith[components.Turret](t) {
		check(n, PartMuzzle, components.Direction(120, 25))
	}
	for n := range looksWith[game.Human](t) {
		check(n, PartHand, components.Direction(0, 25))
	}
}

func TestModelsAreLight(t *testing.T) {
	for _, m := range art().Models.All() {
		most := 3000
		if m.Name() == "Overmind" { // there is only one
			most = 4000
		}
		if m.Triangles() > most {
			t.Errorf("%s has %d triangles; the most is %d", m.Name(), m.Triangles(), most)
		}
	}
}

// constants returns the sorted values of those in names.go whose names have a prefix.
func constants(prefix string) (values []string) {
	ast.Inspect(must(parser.ParseFile(token.NewFileSet(), "names.go", nil, 0)), func(n ast.Node) bool {
		if spec, ok := n.(*ast.ValueSpec); ok && strings.HasPrefix(spec.Names[0].Name, prefix) {
			values = append(values, strings.Trim(spec.Values[0].(*ast.BasicLit).Value, `"`))
		}
		return true
	})
	slices.Sort(values)
	return values
}

func TestConstantsNameWhatTheFilesHave(t *testing.T) {
	var channels []string
	for _, m := range art().Models.All() {
		channels = append(channels, m.Channels()...)
	}
	slices.Sort(channels)
	for prefix, got := range map[string][]string{"Channel": slices.Compact(channels), "Cue": slices.Sorted(maps.Keys(art().cues))} {
		if want := constants(prefix); !slices.Equal(got, want) {
			t.Errorf("the files have %v, and the %s constants %v", got, prefix, want)
		}
	}
}

func TestEveryLookIsOfAKindOrOfScenery(t *testing.T) {
	scenery := map[string]bool{}
	for _, e := range must(outpostmaps.Load(outpostmaps.Builtin)).Level.Entities() {
		if scenery[e.Class] = true; !strings.Contains(e.Class, "_") && art().Look(e.Class).Model == nil {
			t.Errorf("the station's %s has no model", e.Class)
		}
	}
	for name := range art().looks {
		if _, isKind := world().KindNamed(name); !isKind && !scenery[name] {
			t.Errorf("nothing is called %s", name)
		}
	}
}

func TestNothingIsUnused(t *testing.T) {
	table, names := string(must(builtIn.ReadFile(looksFile))), []string{}
	for _, m := range art().Models.All() {
		names = append(names, "model: "+m.Name())
	}
	for _, e := range art().Effects.All() {
		names = append(names, "effect: "+e.Name())
	}
	for _, sound := range art().Sounds.Names() {
		names = append(names, "sound: "+sound)
	}
	table = strings.NewReplacer("view:", "model:", ",", "\n", "}", "\n").Replace(table)
	for _, name := range names {
		if !strings.Contains(table, name+"\n") {
			t.Errorf("%s has no %s", looksFile, name)
		}
	}
}

func TestCuesThatGoOnHaveEffectsThatStream(t *testing.T) {
	lasting := []Cue{art().Cue(CueBurning), art().Cue(CuePoisoned), art().Cue(CueBoosted), art().Cue(CueSlowed), art().Cue(CueZap)}
	for _, l := range art().looks {
		lasting = append(lasting, l.Tracer, l.Idle, l.Active, l.Building, l.Wreck)
	}
	for _, c := range lasting {
		if c.Effect != nil && !c.Effect.Streams() {
			t.Errorf("%s has no rate, spacing or trail", c.Effect.Name())
		}
	}
}
