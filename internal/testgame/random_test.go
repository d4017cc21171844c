package testgame_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	. "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const (
	busyTicks = 200
	radius    = 100
)

var spawnable = []ecs.Kind{KindChest, KindChest, KindPlayer, KindTower, KindCrate, ecs.NoKind}

// randomGame changes its world at random for busyTicks, from the world's own random source.
type randomGame struct {
	world    *ecs.World
	entities []ecs.Entity
	interest map[ecs.Entity]netsync.Interest
	chat     []string
}

func newRandomGame(seed uint64, rate int, start int64) *randomGame {
	g := &randomGame{
		world:    ecs.NewWorld(Schema, ecs.Seed(seed), ecs.Rate(rate), ecs.StartTick(start)),
		interest: map[ecs.Entity]netsync.Interest{},
	}
	g.world.AddSystem("random", func(ecs.Tick) {
		g.entities = slices.DeleteFunc(g.entities, func(e ecs.Entity) bool { return !g.world.Alive(e) })
		if g.world.Tick() > start+busyTicks {
			return
		}
		for range 12 {
			g.changeStructure()
			g.changeAudience()
			g.changeValues(g.pick())
		}
	})
	return g
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (g *randomGame) pick() ecs.Entity {
	return oneOf(g.world.Rand(), append(slices.Clip(g.entities), ecs.None)...)
}

func toggle[T any](w *ecs.World, e ecs.Entity) {
	// It fails for an entity that is gone or a component that another requires, and then nothing changes.
	if ecs.Get[T](w, e) == nil {
		_ = ecs.Add[T](w, e)
	} else {
		_ = ecs.Remove[T](w, e)
	}
}

func (g *randomGame) changeStructure() {
	w := g.world
	r := w.Rand()
	switch r.IntN(40) {
	case 0, 1, 2:
		if e, err := w.Spawn(oneOf(r, spawnable...)); err == nil {
			g.entities = append(g.entities, e)
		}
	case 3:
		w.Despawn(g.pick())
	case 4:
		_ = w.Become(g.pick(), oneOf(r, spawnable[:5]...)) // as in toggle
	case 5, 6:
		oneOf(r, toggle[Body], toggle[Side], toggle[Bag], toggle[Gun], toggle[Marker])(w, g.pick())
	case 7:
		text := strconv.Itoa(len(g.chat))
		g.chat = append(g.chat, text)
		EmitChat(w, ecs.None, Chat{Text: text})
	case 8:
		g.changeMany()
	}
}

// changeMany spawns a few entities in one call, or now and then despawns all such.
func (g *randomGame) changeMany() {
	type traitors struct {
		Entities []ecs.Entity
		Body     []Body
		Traitor  []Traitor
	}
	r := g.world.Rand()
	if r.IntN(4) == 0 {
		ecs.NewQuery[traitors](g.world).DespawnAll()
		return
	}
	// None of the kinds has an open parameter.
	_ = ecs.SpawnMany(g.world, oneOf(r, spawnable...), 3, func(rows traitors) {
		g.entities = append(g.entities, rows.Entities...)
		for i := range rows.Body {
			rows.Body[i].Position[0] = float32(r.IntN(radius))
		}
	})
}

func (g *randomGame) changeAudience() {
	r := g.world.Rand()
	server, _ := ecs.Service[*netsync.Server](g.world)
	peer := oneOf(r, append(slices.Clone(server.Peers()), nil)...)
	e := g.pick()
	switch choice := r.IntN(30); {
	case choice == 0:
		server.SetOwner(e, peer)
	case choice == 1 && peer != nil:
		peer.SetTeam(r.IntN(3))
	case choice == 2 && peer != nil:
		peer.SetViewpoint(mgl32.Vec3{oneOf[float32](r, 0, 0, 10*radius)})
	case choice == 3 && g.world.Alive(e):
		g.interest[e] = oneOf(r, netsync.Nearby, netsync.Always, netsync.OwnerOnly, netsync.Teammates, netsync.Nearby|netsync.Teammates)
		server.SetRule(e, netsync.Rule{Interest: g.interest[e]})
	}
}

func (g *randomGame) changeValues(e ecs.Entity) {
	w := g.world
	r := w.Rand()
	word := oneOf(r, 0, 1, 1<<31, 1<<53+1, 1<<63, math.MaxUint64, r.Uint64(), r.Uint64()>>r.IntN(64))
	if body := ecs.Get[Body](w, e); body != nil && r.IntN(2) == 0 {
		// Each place is well inside or well outside a view, whose edge has a margin.
		body.Position = mgl32.Vec3{oneOf[float32](r, 0, 0, 0, 10*radius) + 20*r.Float32(), 20 * r.Float32()}
		body.Velocity = mgl32.Vec3{r.Float32(), -1000 * r.Float32()}
	}
	if side := ecs.Get[Side](w, e); side != nil && r.IntN(8) == 0 {
		side.Team = uint8(r.IntN(3))
	}
	if gun := ecs.Get[Gun](w, e); gun != nil {
		gun.Cooling = ecs.Duration(word)
	}
	if turret := ecs.Get[Turret](w, e); turret != nil {
		turret.Target = g.pick()
	}
	bag := ecs.Get[Bag](w, e)
	if bag == nil {
		return
	}
	oneOf(r,
		func() { bag.Count = word },
		func() { bag.Secret = int64(word) },
		func() { bag.Since = ecs.Time(word) },
		func() { bag.Open = !bag.Open },
		func() { bag.Mood = Mood(r.IntN(3)) },
		func() { bag.Perks = Perks(r.IntN(4)) },
		func() { bag.Exact = math.Float32frombits(oneOf(r, 1<<31, 0x7f800000, 0xffc00001, 1, r.Uint32())) },
		func() { bag.Note.Set(string(bytes.Repeat([]byte("é語\x00"), oneOf(r, 0, 1, 3, 400)))) },
		func() { bag.Slots.Append(Slot{Item: oneOf(r, spawnable...), Count: uint8(word), From: g.pick()}) },
		func() { bag.Slots.Resize(r.IntN(bag.Slots.Len() + 1)) },
	)()
}

// access is how much of an entity a client is due.
type access int

const (
	hidden access = iota
	public
	teammate
	owner
)

// accessOf restates the rules of interest, without the code that it checks.
func (g *randomGame) accessOf(server *netsync.Server, peer *netsync.Peer, e ecs.Entity) access {
	interest, ruled := g.interest[e]
	if !ruled {
		interest = netsync.Nearby
	}
	level := public
	if side := ecs.Get[Side](g.world, e); side != nil && side.Team != 0 && int(side.Team) == peer.Team() {
		level = teammate
	}
	near := true
	if body := ecs.Get[Body](g.world, e); body != nil {
		viewpoint, placed := peer.Viewpoint()
		near = placed && body.Position.Sub(viewpoint).Len() < radius
	}
	switch {
	case server.Owner(e) == peer:
		return owner
	case interest&netsync.Always != 0, interest&netsync.Nearby != 0 && near, interest&netsync.Teammates != 0 && level == teammate:
		return level
	}
	return hidden
}

// values prints what an access may know of an entity, but for references and what is interpolated.
func values(w *ecs.World, e ecs.Entity, level access) string {
	text := fmt.Sprint(w.KindName(w.KindOf(e)), ecs.Get[Marker](w, e) != nil)
	if body := ecs.Get[Body](w, e); body != nil {
		text += fmt.Sprint(" velocity ", inSteps(body.Velocity))
	}
	if side := ecs.Get[Side](w, e); side != nil {
		text += fmt.Sprint(" side ", side.Team)
	}
	if gun := ecs.Get[Gun](w, e); gun != nil && gun.Cooling != 0 && level == owner {
		text += fmt.Sprint(" cooling ", int64(gun.Cooling))
	}
	bag := ecs.Get[Bag](w, e)
	if bag == nil {
		return text
	}
	text += fmt.Sprint(" bag ", bag.Count, int64(bag.Since), bag.Open, bag.Mood, math.Float32bits(bag.Exact), strconv.Quote(bag.Note.String()))
	for _, slot := range bag.Slots.Items() {
		text += fmt.Sprint(" slot ", slot.Item, slot.Count)
	}
	if level >= teammate && bag.Perks != 0 {
		text += fmt.Sprint(" perks ", bag.Perks)
	}
	if level == owner && bag.Secret != 0 {
		text += fmt.Sprint(" secret ", bag.Secret)
	}
	return text
}

func inSteps(v mgl32.Vec3) (steps [3]int64) {
	for axis := range v {
		steps[axis] = int64(math.RoundToEven(float64(v[axis]) / 0.01))
	}
	return steps
}

// state prints a world at rest, in an order that does not depend on its handles.
func state(w *ecs.World, entities []ecs.Entity, accessOf func(ecs.Entity) access) (lines []string) {
	describe := func(e ecs.Entity) string {
		if !w.Alive(e) || accessOf(e) == hidden {
			return "none"
		}
		text := values(w, e, accessOf(e))
		if body := ecs.Get[Body](w, e); body != nil {
			text += fmt.Sprint(" at ", inSteps(body.Position))
		}
		return text
	}
	for _, e := range entities {
		if accessOf(e) == hidden {
			continue
		}
		line := describe(e)
		if turret := ecs.Get[Turret](w, e); turret != nil {
			line += "\n  target: " + describe(turret.Target)
		}
		if bag := ecs.Get[Bag](w, e); bag != nil {
			for _, slot := range bag.Slots.Items() {
				line += "\n  from: " + describe(slot.From)
			}
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

func everything(ecs.Entity) access { return owner }

func entitiesOf(w *ecs.World) (entities []ecs.Entity) {
	for table := range w.Raw().Tables() {
		for _, e := range table.Entities() {
			if ecs.Get[Match](w, e) == nil {
				entities = append(entities, e)
			}
		}
	}
	return entities
}

func wantState(t *testing.T, who string, w *ecs.World, want []string) {
	t.Helper()
	got := state(w, entitiesOf(w), everything)
	if len(got) != len(want) {
		t.Fatalf("%s has %d entities, want %d", who, len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("%s has\n%s\nwant\n%s", who, got[i], want[i])
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serverConfig() netsync.ServerConfig {
	return netsync.ServerConfig{
		Position: netsync.From(func(b *Body) mgl32.Vec3 { return b.Position }),
		Team:     netsync.From(func(s *Side) int { return int(s.Team) }),
		Radius:   radius,
	}
}

// checkedPlayer fails the test on showing a state that the server never had for it.
type checkedPlayer struct {
	*nettest.Player
	due  map[string]bool
	chat []string
}

func joinChecked(t *testing.T, g *randomGame, game *nettest.Game, config netsync.ClientConfig) *checkedPlayer {
	p := &checkedPlayer{Player: game.Connect(config, nettest.Conditions{}), due: map[string]bool{}}
	p.FrameRate = max(g.world.Rate(), 20)
	netsync.OnEvent(p.Client, func(_ ecs.Entity, chat Chat) { p.chat = append(p.chat, chat.Text) })
	game.Loop.AfterStep(func() {
		for _, e := range entitiesOf(g.world) {
			if peer := p.Peer(); peer != nil && g.accessOf(game.Server, peer, e) != hidden {
				p.due[values(g.world, e, g.accessOf(game.Server, peer, e))] = true
			}
		}
	})
	p.OnFrame = func() {
		for _, e := range entitiesOf(p.World()) {
			if shown := values(p.World(), e, owner); !p.due[shown] {
				t.Fatalf("tick %d: a client shows what it was never due: %s", g.world.Tick(), shown)
			}
		}
	}
	return p
}

func disturb(r *rand.Rand, p *checkedPlayer) {
	span := time.Duration(r.IntN(1500)) * time.Millisecond
	switch r.IntN(40) {
	case 0:
		p.Link.Cut(span)
	case 1:
		p.Stall(span)
	case 2:
		p.Reconnect()
	case 3:
		p.Peer().SetBudget(oneOf(r, 1000, 5000, 100_000))
	case 4, 5, 6, 7:
		p.Link.Conditions = nettest.Conditions{
			RoundTrip: span / 4, Jitter: span / 30, Loss: oneOf(r, 0, 0.05, 0.3), Duplication: 0.05, Reordering: 0.1,
		}
	}
}

func TestRandomWorldsReachClientsAndFiles(t *testing.T) {
	for seed, c := range []struct {
		rate  int
		start int64
	}{{10, 0}, {20, 1<<16 - 100}, {30, 1<<31 - 100}, {60, 1<<32 - 100}} {
		t.Run(fmt.Sprint(c.rate, "Hz"), func(t *testing.T) { runRandomGame(t, uint64(seed), c.rate, c.start) })
	}
}

func runRandomGame(t *testing.T, seed uint64, rate int, start int64) {
	g := newRandomGame(seed, rate, start)
	var journalFile, demoFile bytes.Buffer
	journalRecorder, err := journal.Record(&journalFile, g.world, nil)
	must(t, err)
	game := nettest.NewGame(t, g.world, serverConfig())
	game.Network = nettest.NewNetwork(seed)
	demoRecorder, err := demo.Record(&demoFile, game.Server, nil)
	must(t, err)

	var players []*checkedPlayer
	for i := range 3 {
		players = append(players, joinChecked(t, g, game, netsync.ClientConfig{Immediate: i == 0}))
	}
	game.RunUntil(func() bool {
		return !slices.ContainsFunc(players, func(p *checkedPlayer) bool { return !p.Joined() })
	})
	chatBefore := len(g.chat)
	r := rand.New(rand.NewPCG(seed, 1))
	for range busyTicks {
		game.Tick()
		disturb(r, oneOf(r, players...))
	}
	for _, p := range players {
		p.Link.Conditions = nettest.Conditions{}
		p.Peer().SetBudget(100_000)
	}
	game.Run(5 * time.Second)

	entities := entitiesOf(g.world)
	if len(entities) < 20 || len(g.chat) < 20 {
		t.Fatalf("too little happened: %d entities and %d events", len(entities), len(g.chat))
	}
	for i, p := range players {
		must(t, p.Err())
		want := state(g.world, entities, func(e ecs.Entity) access { return g.accessOf(game.Server, p.Peer(), e) })
		wantState(t, fmt.Sprint("client ", i), p.World(), want)
		if missed := len(g.chat) - len(p.chat); missed < 0 || missed > chatBefore || !slices.Equal(p.chat, g.chat[missed:]) {
			t.Errorf("client %d got the reliable events %v of %d", i, p.chat, len(g.chat))
		}
	}
	must(t, errors.Join(demoRecorder.Close(), journalRecorder.Close()))
	checkSave(t, g.world)
	checkDemo(t, demoFile.Bytes(), state(g.world, entities, everything))
	checkJournal(t, journalFile.Bytes(), newRandomGame(seed+1, rate, start).world, g.world.Hash())
}

func checkSave(t *testing.T, w *ecs.World) {
	data, err := save.Marshal(w, nil)
	must(t, err)
	saved, err := save.Parse(data)
	must(t, err)
	loaded := ecs.NewWorld(Schema)
	must(t, saved.Load(loaded))
	if loaded.Hash() != w.Hash() {
		t.Error("the save loads as another world")
	}
}

func checkDemo(t *testing.T, data []byte, want []string) {
	player, err := demo.NewPlayer(bytes.NewReader(data), Schema)
	must(t, err)
	for now := time.Unix(1, 0); player.Position() < player.Length(); now = now.Add(200 * time.Millisecond) {
		player.Update(now)
	}
	must(t, player.Err())
	wantState(t, "the demo", player.Client().World(), want)
}

func checkJournal(t *testing.T, data []byte, w *ecs.World, want uint64) {
	j, err := journal.Parse(data)
	must(t, err)
	replay, err := j.Load(w)
	must(t, err)
	_, err = netsync.NewServer(w, serverConfig())
	for err == nil {
		err = replay.Step()
	}
	if !errors.Is(err, io.EOF) || !replay.Checking() || w.Hash() != want {
		t.Errorf("the replay ends with %v and the hash %x, want %x", err, w.Hash(), want)
	}
}
