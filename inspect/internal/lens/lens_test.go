package lens

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect/internal/yard"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// The entities of newWorld, which come after the resources' #1.1.
const (
	crate ecs.Entity = 1<<32 + 2 + iota
	tower
	bigTower
	sign
	chest
	player
)

func newWorld(t testing.TB) *ecs.World {
	w := ecs.NewWorld(testgame.Schema)
	for i, kind := range []ecs.Kind{testgame.KindCrate, testgame.KindTower, testgame.KindBigTower, testgame.KindSign, testgame.KindChest, testgame.KindPlayer} {
		inits := []ecs.Init{testgame.BodyValues{Position: ecs.Some(mgl32.Vec3{float32(10 * i), 1, 2})}.Apply}
		if kind == testgame.KindSign {
			inits = append(inits, testgame.LabelValues{Text: ecs.Some("Way Öut")}.Apply)
		}
		if _, err := w.Spawn(kind, inits...); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func set(t *testing.T, l *Lens, e ecs.Entity, pathsAndTexts ...string) {
	t.Helper()
	for pair := range slices.Chunk(pathsAndTexts, 2) {
		change, err := l.Prepare(e, pair[0], pair[1])
		if err != nil {
			t.Fatalf("%s: %v", pair[0], err)
		}
		change.Apply()
	}
}

// texts returns an entity's values and their parts, by path.
func texts(d *Detail) map[string]string {
	all := map[string]string{}
	var add func([]Value)
	add = func(values []Value) {
		for _, v := range values {
			all[v.Path] = v.Text
			add(v.Parts)
		}
	}
	for _, c := range d.Components {
		add(c.Values)
	}
	return all
}

func TestEachTypeIsEditedAsText(t *testing.T) {
	w := newWorld(t)
	l := New(w)
	for _, c := range [][3]string{
		{"Body.position", " 1, 2.5,-3e2 ", "[1, 2.5, -300]"},
		{"Body.position.z", "0.1", "0.1"},
		{"Side.team", "0xff", "255"},
		{"Bag.mood", "asleep", "Asleep"},
		{"Bag.perks", "Quiet, Fast", "[Fast, Quiet]"},
		{"Bag.perks", "none", "[]"},
		{"Bag.secret", "-9_223_372_036_854_775_808", "-9223372036854775808"},
		{"Bag.count", "18446744073709551615", "18446744073709551615"},
		{"Bag.exact", "1e-30", "1e-30"},
		{"Bag.open", "yes", "true"},
		{"Bag.since", "90.5 s", "1m30.5s"},
		{"Bag.tilt", "[0, 0, 1, 0]", "[0, 0, 1, 0]"},
		{"Bag.note", ` "null": #1, é `, ` "null": #1, é `},
		{"Bag.slots", "{item: Tower, from: 3.1}, {}", `[{item: Tower, count: 1, from: "#3.1"}, {item: none, count: 1, from: none}]`},
		{"Bag.slots.1.count", "99", "99"},
		{"Bag.slots.1.from", "#2.1", "#2.1"},
	} {
		set(t, l, chest, c[0], c[1])
		if got := texts(l.As(nil).Detail(chest))[c[0]]; got != c[2] {
			t.Errorf("%s = %q shows as %q, want %q", c[0], c[1], got, c[2])
		}
	}
	bag := ecs.Get[testgame.Bag](w, chest)
	if want := []testgame.Slot{{Item: testgame.KindTower, Count: 1, From: tower}, {Count: 99, From: crate}}; !slices.Equal(bag.Slots.Items(), want) || bag.Since != 90500 {
		t.Errorf("the bag is %+v", bag)
	}

	// What the game left out of bounds, or let die, does not stand in the way.
	bag.Slots.Items()[1].Count = 200
	w.Despawn(crate)
	hash := w.Hash()
	for path, text := range texts(l.As(nil).Detail(chest)) {
		if set(t, l, chest, path, text); w.Hash() != hash {
			t.Fatalf("giving %s its own text %q changed it", path, text)
		}
	}
}

func TestABadEditIsRefusedByName(t *testing.T) {
	l := New(newWorld(t))
	for _, c := range [][3]string{
		{"Health.lost", "1", "has no field"},
		{"Bag.slots.0", "{}", "has no field"},
		{"Bag.tilt.x", "1", "has no field"},
		{"Bag.tilt", "1, 1, 1, 1", "has length 2"},
		{"Bag.exact", "NaN", "expected a number"},
		{"Bag.exact", "1e39", "too large"},
		{"Side.team", "256", "from 0 to 255"},
		{"Body.position", "1 2 3", "3 numbers with commas"},
		{"Bag.since", "5", "needs a unit"},
		{"Bag.mood", "Angy", `did you mean "Angry"`},
		{"Bag.perks", "[Fast, Slow]", `no flag is called "Slow"`},
		{"Bag.note", strings.Repeat("é", 1501), "capacity is 3000"},
		{"Bag.slots", "[{}, {}, {}, {}]", "capacity is 3"},
		{"Bag.slots", "[{count: 100}]", "above the maximum of 99"},
		{"Bag.slots", "[{item: Castle}]", "no kind is called"},
		{"Bag.slots", "[{from: 99.1}]", "no entity #99.1"},
		{"Bag.slots", "[{cuont: 1}]", `did you mean "count"`},
		{"Bag.slots", "[{", "not YAML"},
		{"Bag.slots", strings.Repeat("[", 100_000), "not YAML"},
	} {
		if _, err := l.Prepare(chest, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s = %.20q: want %q, got %v", c[0], c[1], c[2], err)
		}
	}
}

func TestAKindMustHaveWhatTheFieldAsksFor(t *testing.T) {
	w := ecs.NewWorld(yard.Schema)
	body := components.BodyValues{Min: ecs.Some(mgl32.Vec3{}), Max: ecs.Some(mgl32.Vec3{})}
	e, err := w.Spawn(ecs.NoKind, body.Apply, components.ArsenalValues{}.Apply)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := New(w).Prepare(e, "Arsenal.loadout", "[Knight]"); fmt.Sprint(err) != "Knight has no Weapon" {
		t.Errorf("got %v", err)
	}
}

func TestSearch(t *testing.T) {
	l := New(newWorld(t))
	set(t, l, chest, "Bag.perks", "Fast, Quiet", "Bag.mood", "Angry", "Bag.count", "18446744073709551615")
	set(t, l, tower, "Turret.target", "#7.1", "Health.lost", "0.1")
	for search, want := range map[string]string{
		"":                              "Crate Tower BigTower Sign Chest Player",
		"- # lost>":                     "Crate Tower BigTower Sign Chest Player",
		"TOWER":                         "Tower BigTower",
		"kind:tower":                    "Tower",
		"health -turret":                "Crate Player",
		"öut way":                       "Sign",
		"text=WAY":                      "Sign",
		"#4":                            "BigTower",
		"4.1":                           "BigTower",
		"#4.2":                          "",
		"maxhealth > 100":               "Tower BigTower",
		"Health.maxHealth<=100":         "Crate Player",
		"maxHealth!=220 maxHealth>=100": "BigTower Player",
		"lost=0.1":                      "Tower",
		"lost<0.1":                      "Crate BigTower Player",
		"position.x>30":                 "Chest Player",
		"cooldown<100ms":                "BigTower",
		"target=#7.1":                   "Tower",
		"mood=angry perks=Quiet":        "Chest",
		"perks=none":                    "",
		"count=18446744073709551614":    "",
		"mood>Calm":                     "Bag.mood: Mood takes only = and !=",
		"lost=few":                      `Health.lost: expected a number, found "few"`,
		strings.Repeat("a ", 17):        "a search has at most 16 terms",
	} {
		s := l.As(nil).Search(Query{Search: search, Rows: 10})
		var kinds []string
		for _, row := range s.Rows {
			kinds = append(kinds, row.Kind)
		}
		got := strings.Join(kinds, " ")
		if s.Problem != "" {
			got = s.Problem
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", search, got, want)
		}
	}
}

func TestABodyBorrowsItsPartnersName(t *testing.T) {
	w := ecs.NewWorld(yard.Schema)
	var e [3]ecs.Entity // a record, its body, and another that refers to the record
	for i := range e {
		e[i], _ = w.Spawn(ecs.NoKind, yard.SwornValues{}.Apply)
		if i > 0 {
			_ = ecs.Add[components.Transform](w, e[i])
			ecs.Get[yard.Sworn](w, e[i]).To = e[0]
		}
	}
	l := New(w)
	set(t, l, e[0], "Sworn.label", "Ada", "Sworn.to", e[1].String())
	if got := fmt.Sprint(l.As(nil).Search(Query{Rows: 3}).Rows); got != "[{{#2.1 entity Ada} 0} {{#3.1 entity Ada} 0} {{#4.1 entity } 0}]" {
		t.Errorf("the rows are %s", got)
	}
}

func TestTheMap(t *testing.T) {
	w := newWorld(t)
	ecs.Get[testgame.Body](w, crate).Position[0] = float32(math.Inf(1))
	l, q := New(w), Query{Search: "kind:Tower", Low: Place{5, -5}, High: Place{25, 5}}
	shown := func() (text string) {
		dots := l.As(nil).Search(q).Dots
		slices.SortFunc(dots, func(a, b Dot) int { return strings.Compare(a.ID, b.ID) })
		for _, dot := range dots {
			text += fmt.Sprint(dot.Kind, dot.At, dot.Dim, ";")
		}
		return text
	}
	if got := shown(); got != "Tower[10 1] false;BigTower[20 1] true;" {
		t.Errorf("with z up: %s", got)
	}
	l = New(w)
	ecs.Get[testgame.Body](w, tower).Velocity = mgl32.Vec3{6, 7, 3}
	if err := l.SetMapAxes("Body.velocity", true); err != nil || shown() != "Tower[6 -3] false;" {
		t.Errorf("by another field, with y up: %s, %v", shown(), err)
	}
	if got := *New(w).As(nil).Search(Query{}).Bounds; got != [2]Place{{10, 1}, {50, 1}} {
		t.Errorf("the bounds are %v", got)
	}
}

func TestACrowdGivesASmallAnswer(t *testing.T) {
	w := ecs.NewWorld(testgame.Schema)
	for i := range 5000 {
		if _, err := w.Spawn(testgame.KindRocket, testgame.BodyValues{Position: ecs.Some(mgl32.Vec3{float32(i % 100), float32(i / 100), 0})}.Apply); err != nil {
			t.Fatal(err)
		}
	}
	view, q := New(w).As(nil), Query{First: 9999, Rows: 9999, High: Place{100, 100}, Cells: [2]int{10, 10}}
	s := view.Search(q)
	if s.First != 4800 || len(s.Rows) != 200 || s.Rows[199].ID != "#5001.1" || s.Dots != nil || s.Legend[0] != (Group{"Rocket", 5, 5000}) {
		t.Errorf("rows from %d, %d of them, %d dots, legend %v", s.First, len(s.Rows), len(s.Dots), s.Legend)
	}
	if want := append(slices.Repeat([]byte{100, 5, 0}, 50), make([]byte, 150)...); !slices.Equal(s.Heatmap.Cells, want) {
		t.Errorf("want 100 rockets in each cell of the lower half, got %v", s.Heatmap.Cells)
	}
	q.Search = "position.x<2"
	if s := view.Search(q); s.Heatmap != nil || len(s.Dots) != 100 {
		t.Errorf("a search in a crowd gives %d dots", len(s.Dots))
	}
}

// A real client is the oracle: the view has its entities and its values, and none that it lacks.
func TestAClientsViewIsWhatItHolds(t *testing.T) {
	w := newWorld(t)
	l := New(w)
	set(t, l, crate, "Body.position.x", "900")
	set(t, l, tower, "Side.team", "1", "Shield.charge", "3", "Turret.target", "#2.1", "Health.lost", "1.3", "Body.yaw", "10.1")
	set(t, l, bigTower, "Side.team", "2", "Shield.charge", "4", "Body.position.y", "0.123456")
	set(t, l, chest, "Side.team", "1", "Bag.secret", "5", "Bag.perks", "Fast", "Bag.slots", "{from: 2.1, count: 7}", "Bag.tilt", "0, 0, 0.70710678, 0.70710678")
	set(t, l, player, "Gun.ammo", "6")
	g := nettest.NewGame(t, w, netsync.ServerConfig{
		Position: netsync.From(func(b *testgame.Body) mgl32.Vec3 { return b.Position }),
		Team:     netsync.From(func(s *testgame.Side) int { return int(s.Team) }),
		Radius:   100,
		OnEnter:  func(p *netsync.Peer) { p.SetTeam(1); p.SetAvatar(player) },
	})
	client := g.Join(netsync.ClientConfig{Immediate: true}, nettest.Conditions{})
	g.Run(time.Second)
	view, mirror := l.As(client.Peer()), New(client.World()).As(nil)

	if got := view.Search(Query{}).Total; got != 5 || got != client.World().Len() || view.Detail(crate) != nil {
		t.Errorf("the view has %d entities, and the client %d", got, client.World().Len())
	}
	for _, e := range []ecs.Entity{tower, bigTower, sign, chest, player, w.Resources()} {
		held := texts(mirror.Detail(netsync.Mirrored(client.Peer(), client.Client, e)))
		for path, text := range texts(view.Detail(e)) {
			if text != held[path] {
				t.Errorf("%v %s shows %s, and the client has %s", e, path, text, held[path])
			}
		}
	}
	for search, want := range map[string]int{"charge>=0": 1, "ammo=6": 1, "perks=Fast": 1, "secret>=0": 0, "shots>=0": 0, "target=#2.1": 0} {
		if got := view.Search(Query{Search: search}).Matches; got != want {
			t.Errorf("%q finds %d, want %d", search, got, want)
		}
	}
	if got := slices.Sorted(maps.Keys(texts(view.Detail(w.Resources())))); fmt.Sprint(got) != "[Match.leader Match.round]" {
		t.Errorf("the resources show %v", got)
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("Bag.slots", `[{item: Tower, count: 3, from: "#3.1"}]`)
	f.Add("Bag.perks", "Fast")
	f.Add("Body.position", "1, 2, 3")
	f.Add("Bag.slots.0", "{}")
	f.Add("Bag.since", "1h")
	f.Fuzz(func(t *testing.T, path, text string) {
		w := newWorld(t)
		l := New(w)
		set(t, l, chest, "Bag.slots", "{}")
		change, err := l.Prepare(chest, path, text)
		if err != nil {
			return
		}
		change.Apply()
		hash, shown := w.Hash(), texts(l.As(nil).Detail(chest))[path]
		if set(t, l, chest, path, shown); w.Hash() != hash && !strings.Contains(shown, "-0") {
			t.Errorf("%q does not read back as itself", shown)
		}
	})
}

func FuzzSearch(f *testing.F) {
	for _, search := range []string{"tower -kind:Tower", "position.x >= 3", "slots=[{}]", "#3.1", "perks!=Fast text=a"} {
		f.Add(search)
	}
	view := New(newWorld(f)).As(nil)
	f.Fuzz(func(t *testing.T, search string) {
		if s := view.Search(Query{Search: search, Rows: 10}); len(s.Rows) != s.Matches || s.Total != 6 {
			t.Errorf("%d rows for %d matches of %d", len(s.Rows), s.Matches, s.Total)
		}
	})
}

// mark is a different plain component for each N.
type mark[N any] struct{}

func toggle[N any](w *ecs.World, e ecs.Entity) error {
	if ecs.Has[mark[N]](w, e) {
		return ecs.Remove[mark[N]](w, e)
	}
	return ecs.Add[mark[N]](w, e)
}

func TestALensFollowsAWorldThatForgetsShapes(t *testing.T) {
	w := newWorld(t)
	l := New(w)
	forgot := 0
	w.Raw().Observe(ecs.Observer{Forgot: func() { forgot++ }})
	toggles := []func(*ecs.World, ecs.Entity) error{
		toggle[int8], toggle[int16], toggle[int32], toggle[int64], toggle[uint8], toggle[uint16], toggle[uint32], toggle[uint64], toggle[bool],
	}
	for forgot < 2 {
		e := crate + ecs.Entity(w.Rand().IntN(6))
		if err := toggles[w.Rand().IntN(len(toggles))](w, e); err != nil {
			t.Fatal(err)
		}
		if s, _ := l.As(nil).subject(e); s.kind != w.KindOf(e) {
			t.Fatalf("a %s shows as a %s", w.KindName(w.KindOf(e)), s.kindName)
		}
	}
}
