package netsync_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/after"
	"github.com/chitin-ecs/chitin/netsync/internal/versions/before"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func walkBefore(s *netsync.Step) {
	b := ecs.Get[before.Body](s.World, s.Entity)
	b.Position = b.Position.Add(netsync.Input[before.Input](s).Move.Mul(b.Speed * s.Seconds()))
	if netsync.Input[before.Input](s).Wave {
		netsync.Effect(s, s.Entity, before.Wave{})
	}
}

func walkAfter(s *netsync.Step) {
	b := ecs.Get[after.Body](s.World, s.Entity)
	b.Position = b.Position.Add(netsync.Input[after.Input](s).Move.Mul(b.Speed * s.Seconds()))
}

func payBefore(s *netsync.Step, pay before.Pay) (before.PayReply, error) {
	ecs.Get[before.Purse](s.World, s.Entity).Coins -= 10
	ecs.Get[before.Purse](s.World, pay.To).Coins += 10
	return before.PayReply{}, nil
}

func payAfter(s *netsync.Step, pay after.Pay) (after.PayReply, error) {
	payer := ecs.Get[after.Health](s.World, s.Entity)
	payer.Gold -= 10
	ecs.Get[after.Health](s.World, pay.To).Gold += 10
	return after.PayReply{Fee: 1, Left: int32(payer.Gold)}, nil
}

var (
	playsBefore = netsync.ClientConfig{Steps: []netsync.StepFunc{walkBefore}, Commands: []netsync.CommandFunc{netsync.PredictCall(payBefore)}}
	playsAfter  = netsync.ClientConfig{Steps: []netsync.StepFunc{walkAfter}, Commands: []netsync.CommandFunc{netsync.PredictCall(payAfter)}}
	longLink    = nettest.Conditions{RoundTrip: 200 * time.Millisecond}
)

func spawnKind(t testing.TB, w *ecs.World, kind ecs.Kind) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(kind)
	check(t, err)
	return e
}

func serveVersion(t testing.TB, schema *ecs.Schema, plays netsync.ClientConfig, config netsync.ServerConfig) (*nettest.Game, *ecs.World) {
	w := ecs.NewWorld(schema)
	player, _ := w.KindNamed("Player")
	config.Steps = plays.Steps
	config.Commands = plays.Commands
	config.OnEnter = func(p *netsync.Peer) { p.SetAvatar(spawnKind(t, p.Server().World(), player)) }
	if config.Log == nil {
		config.Log = quiet
	}
	return nettest.NewGame(t, w, config), w
}

func serveAfter(t testing.TB, config netsync.ServerConfig) (*nettest.Game, *ecs.World) {
	return serveVersion(t, after.Schema, playsAfter, config)
}

func serveBefore(t testing.TB, config netsync.ServerConfig) (*nettest.Game, *ecs.World) {
	return serveVersion(t, before.Schema, playsBefore, config)
}

func loadSchema(t testing.TB, yaml string) *ecs.Schema {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.yaml")
	check(t, os.WriteFile(path, []byte("package: game\n"+yaml), 0o600))
	schema, err := dynamic.Load(path)
	if err != nil {
		t.Fatalf("%v\n%s", err, yaml)
	}
	return schema
}

func wantEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func TestAnOldClientReadsANewServersStateByName(t *testing.T) {
	g, w := serveAfter(t, netsync.ServerConfig{})
	box, safe := spawnKind(t, w, after.KindBox), spawnKind(t, w, after.KindSafe)
	*ecs.Get[after.Health](w, box) = after.Health{Name: ecs.StringOf[[16]byte]("oak"), Perks: after.PerksFast, Left: -3, Mood: after.MoodFurious}
	ecs.Get[after.Bag](w, box).Slots.Set([]after.Slot{{Count: 200, Item: after.KindBox}, {Item: after.KindSafe}})
	ecs.Get[after.Health](w, safe).Mood = after.MoodBored
	ecs.Get[after.Health](w, safe).Perks = after.PerksLucky | after.PerksQuiet
	ecs.Resource[after.Weather](w).Rain = 4

	p := g.ConnectWith(before.Schema, playsBefore, longLink)
	m := p.World()
	type label struct{ N int }
	labelled := ecs.NewQuery[struct{ Label []label }](m) // which takes an id before the server's components do
	p.OnEnter(func(e ecs.Entity) { check(t, ecs.Add[label](m, e)) })
	g.Settle()

	crate := p.Mirrored(box)
	wantEqual(t, "the kind", m.KindOf(crate), before.KindCrate)
	wantEqual(t, "its life", *ecs.Get[before.Life](m, crate), before.Life{
		Points: -3, Mood: before.MoodAngry, Perks: before.PerksFast, Shine: 7, Name: ecs.StringOf[[8]byte]("oak"),
	})
	unknown := m.KindOf(p.Mirrored(safe))
	wantEqual(t, "its bag", fmt.Sprint(ecs.Get[before.Bag](m, crate).Slots), fmt.Sprintf("%+v", []before.Slot{{Item: before.KindCrate, Count: 200}, {Item: unknown}}))
	wantEqual(t, "the new kind", m.KindName(unknown), "Safe")
	wantEqual(t, "what that extends", m.KindExtends(unknown), before.KindCrate)
	wantEqual(t, "its value", ecs.OfKind[before.Life](m, unknown).Points, 90)
	wantEqual(t, "a parameter that is not sent", ecs.Get[before.Body](m, p.Avatar()).Speed, 8)
	wantEqual(t, "the labelled", labelled.Count(), 3)

	life := ecs.Get[before.Life](m, p.Mirrored(safe))
	if life.Mood <= before.MoodAsleep || life.Perks&(before.PerksFast|before.PerksQuiet) != before.PerksQuiet {
		t.Errorf("new values pass for old ones: %+v", life)
	}
	for _, c := range []struct {
		e                      ecs.Entity
		component, field, want string
	}{
		{p.Mirrored(safe), "Life", "mood", "Bored"}, {p.Mirrored(safe), "Life", "perks", "[Quiet Lucky]"},
		{p.Mirrored(safe), "Armour", "plates", "3"}, {m.Resources(), "Weather", "rain", "4"},
	} {
		values, err := dynamic.Get(m, c.e, c.component)
		check(t, err)
		wantEqual(t, c.field, fmt.Sprint(values[c.field]), c.want)
	}
}

func TestANewClientReadsAnOldServersStateByName(t *testing.T) {
	g, w := serveBefore(t, netsync.ServerConfig{})
	crate, barrel := spawnKind(t, w, before.KindCrate), spawnKind(t, w, before.KindBarrel)
	*ecs.Get[before.Life](w, crate) = before.Life{Points: -3, Mood: before.MoodAngry, Perks: before.PerksFast}
	ecs.Get[before.Bag](w, crate).Slots.Set([]before.Slot{{Item: before.KindCrate, Count: 200}})
	p := g.JoinWith(after.Schema, playsAfter, longLink)
	ecs.Get[before.Purse](w, p.Peer().Avatar()).Coins = 31
	g.Settle()

	m := p.World()
	box := p.Mirrored(crate)
	wantEqual(t, "the kind", m.KindOf(box), after.KindBox)
	wantEqual(t, "its health", *ecs.Get[after.Health](m, box), after.Health{Left: -3, Mood: after.MoodFurious, Perks: after.PerksFast})
	wantEqual(t, "its slot", ecs.Get[after.Bag](m, box).Slots.Items()[0], after.Slot{Count: 200, Worn: true, Item: after.KindBox})
	wantEqual(t, "the kind that is gone", m.KindName(m.KindOf(p.Mirrored(barrel))), "Barrel")
	wantEqual(t, "a moved field", ecs.Get[after.Health](m, p.Avatar()).Gold, 31)
	wantEqual(t, "a component that the server lacks", *ecs.Get[after.Armour](m, p.Avatar()), after.Armour{Plates: 3})
	wantEqual(t, "a field that it lacks", ecs.Get[after.Body](m, p.Avatar()).Stamina, 50)
}

func TestHooksOfAnotherVersionSeeChangesAndTuning(t *testing.T) {
	g, w := serveAfter(t, netsync.ServerConfig{})
	p := g.ConnectWith(before.Schema, netsync.ClientConfig{}, longLink)
	var coins []int32
	lives := 0
	netsync.OnChange(p.Client, func(_ ecs.Entity, _, now *before.Purse) { coins = append(coins, now.Coins) })
	netsync.OnChange(p.Client, func(ecs.Entity, *before.Life, *before.Life) { lives++ })
	hits := collect[before.Hit](p)
	g.Settle()
	ecs.Get[after.Health](w, p.Peer().Avatar()).Gold = 12
	after.EmitThunder(w, ecs.None)
	after.EmitStruck(w, ecs.None, after.Struck{By: after.KindBox, Damage: 40, Critical: true})

	faster := ecs.NewWorld(after.Schema)
	ecs.OfKind[after.Body](faster, after.KindPlayer).Speed = 11
	check(t, g.Server.Tune(faster.Raw().Values()))
	g.Run(2 * time.Second)
	g.Settle()
	if !slices.Equal(coins, []int32{0, 12}) || lives != 1 || !slices.Equal(*hits, []before.Hit{{Damage: 40, By: before.KindCrate}}) {
		t.Errorf("the hooks saw the coins %v, %d lives and the hits %v", coins, lives, *hits)
	}
	wantEqual(t, "the tuned speed", ecs.Get[before.Body](p.World(), p.Avatar()).Speed, 11)
}

func TestAClientOfAnotherVersionPredictsWithoutCorrections(t *testing.T) {
	g, w := serveAfter(t, netsync.ServerConfig{})
	p := g.JoinWith(before.Schema, playsBefore, longLink)
	other := g.JoinWith(after.Schema, playsAfter, longLink)
	waves := collect[before.Wave](p)
	g.Run(time.Second)
	netsync.SetInput(p, before.Input{Move: mgl32.Vec2{1, 0.25}, Stance: before.MoodAngry, Wave: true})
	w.AddSystem("tire", func(ecs.Tick) { ecs.Get[after.Body](w, p.Peer().Avatar()).Stamina-- })
	g.Run(2 * time.Second)

	at, shown := ecs.Get[after.Body](w, p.Peer().Avatar()).Position, ecs.Get[before.Body](p.World(), p.Avatar()).Position
	if at[0] < 6 || mgl32.Abs(at[0]-2*at[1]) > 0.01 || shown[0] <= at[0] || len(*waves) != 0 {
		t.Errorf("the server has it at %v, and the client at %v, with %d waves that the server cannot read", at, shown, len(*waves))
	}

	var reply before.PayReply
	payee := p.Mirrored(other.Peer().Avatar())
	check(t, netsync.Call(p.Client, before.Pay{To: payee}, func(r before.PayReply, err error) {
		check(t, err)
		reply = r
	}))
	for range 60 {
		g.Run(20 * time.Millisecond)
		wantEqual(t, "the payer's purse", ecs.Get[before.Purse](p.World(), p.Avatar()).Coins, -10)
		wantEqual(t, "the payee's", ecs.Get[before.Purse](p.World(), payee).Coins, 10)
	}
	wantEqual(t, "the reply", reply.Left, -10)
	wantEqual(t, "the corrections", p.Stats().Corrections, 0)
}

func TestAClientWithOtherStepsPlaysUnpredicted(t *testing.T) {
	g, w := serveAfter(t, netsync.ServerConfig{StepsVersion: 2})
	for _, version := range []int{0, 1, 2} {
		config := playsAfter
		config.StepsVersion = version
		p := g.JoinWith(after.Schema, config, longLink)
		netsync.SetInput(p, after.Input{Move: mgl32.Vec2{0.5, 0}})
		g.Run(2 * time.Second)
		check(t, netsync.Call(p.Client, after.Pay{To: p.Avatar()}, func(after.PayReply, error) {}))
		g.Run(time.Second)
		at := ecs.Get[after.Body](w, p.Peer().Avatar()).Position[0]
		leads := ecs.Get[after.Body](p.World(), p.Avatar()).Position[0] > at
		if same := version == 2; at < 8 || leads != same || p.Predicts() != same {
			t.Errorf("with version %d it is at %v, leads: %v, predicts: %v", version, at, leads, p.Predicts())
		}
	}
}

func TestCommandsGoInTheServersLayoutOrFail(t *testing.T) {
	pay := netsync.PredictCall(func(*netsync.Step, after.Pay) (after.PayReply, error) { return after.PayReply{Left: 5}, nil })
	g, _ := serveVersion(t, after.Schema, netsync.ClientConfig{Commands: []netsync.CommandFunc{pay}}, netsync.ServerConfig{})
	var heard []string
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, c after.Speak) { heard = append(heard, fmt.Sprint(c)) })
	netsync.OnCommand(g.Server, func(_ *netsync.Peer, c after.Emote) { heard = append(heard, c.Mood.String()) })
	p := g.ConnectWith(before.Schema, netsync.ClientConfig{}, longLink)
	var refused []string
	p.OnRefused(func(err *netsync.CommandError) {
		wantEqual(t, "the cause", err.Err, netsync.ErrIncompatible)
		refused = append(refused, err.Error())
	})
	sends := []struct {
		send func() error
		want string
	}{
		{func() error { return netsync.Send(p.Client, before.Dance{}) }, "no command before.Dance"},
		{func() error { return netsync.Send(p.Client, before.Say{Text: "hi", Volume: 50}) }, ""},
		{func() error { return netsync.Send(p.Client, before.Say{Volume: 51}) }, "volume: 51 is not between 0 and 50"},
		{func() error { return netsync.Send(p.Client, before.Say{Text: strings.Repeat("a", 21)}) }, "Say.text"},
		{func() error { return netsync.Send(p.Client, before.Emote{Mood: before.MoodAsleep}) }, "Emote.mood"},
		{func() error { return netsync.Send(p.Client, before.Emote{Mood: before.MoodAngry}) }, ""},
	}
	for _, c := range sends { // before it knows the server
		check(t, c.send())
	}
	var left []int8
	check(t, netsync.Call(p.Client, before.Pay{}, func(r before.PayReply, _ error) { left = append(left, r.Left) }))
	g.Run(2 * time.Second)
	for _, c := range sends {
		err := c.send()
		if c.want == "" {
			check(t, err)
			continue
		}
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(refused[0], c.want) {
			t.Errorf("Send gave %v, and OnRefused %q, want %q", err, refused[0], c.want)
		}
		refused = refused[1:]
	}
	g.Run(time.Second)
	wantEqual(t, "what the server heard", fmt.Sprint(heard), "[{1 50 hi} Furious {1 50 hi} Furious]")
	wantEqual(t, "the replies", fmt.Sprint(left), "[5]")
	check(t, p.Err())
}

func TestAKindInAnEventMayNeedAComponentThatTheClientLacks(t *testing.T) {
	schema := loadSchema(t, `
components: {Wooden: {}}
entities: {Crate: {components: [Wooden]}}
events: {Hit: {to: all, reliable: true, fields: [{name: by, type: kind, with: Wooden}]}}`)
	w := ecs.NewWorld(schema)
	g := nettest.NewGame(t, w, netsync.ServerConfig{})
	hits := collect[before.Hit](g.JoinWith(before.Schema, netsync.ClientConfig{}, clean))
	netsync.EmitWords(g.Server, &w.Raw().Model().Events[0], []uint64{uint64(w.Kinds()[0])})
	g.Run(time.Second)
	wantEqual(t, "the hits", fmt.Sprint(*hits), fmt.Sprint([]before.Hit{{By: before.KindCrate}}))
}

func TestAValueThatDoesNotFitEndsOnlyThatSession(t *testing.T) {
	type scene struct {
		w   *ecs.World
		box ecs.Entity
		p   *nettest.Player
	}
	for field, misfit := range map[string]func(scene){
		"Health.left":  func(s scene) { ecs.Get[after.Health](s.w, s.box).Left = 128 },
		"Health.name":  func(s scene) { ecs.Get[after.Health](s.w, s.box).Name.Set("nine long") },
		"Bag.slots":    func(s scene) { ecs.Get[after.Bag](s.w, s.box).Slots.Resize(3) },
		"slots.count":  func(s scene) { ecs.Get[after.Bag](s.w, s.box).Slots.Set([]after.Slot{{Count: 256}}) },
		"Hit.damage":   func(s scene) { after.EmitStruck(s.w, ecs.None, after.Struck{Damage: 101}) },
		"Input.stance": func(s scene) { netsync.SetInput(s.p, before.Input{Stance: before.MoodAsleep}) },
		"Health.left has": func(s scene) {
			e := spawnKind(t, s.w, after.KindBox)
			ecs.Get[after.Health](s.w, e).Left = 128
			after.EmitStruck(s.w, e, after.Struck{})
		},
		"PayReply.left": func(s scene) {
			ecs.Get[after.Health](s.w, s.p.Peer().Avatar()).Gold = 500
			check(t, netsync.Call(s.p.Client, before.Pay{To: s.p.Mirrored(s.box)}, func(_ before.PayReply, err error) {
				if !errors.Is(err, netsync.ErrIncompatible) {
					t.Errorf("the call ended with %v", err)
				}
			}))
		},
	} {
		t.Run(field, func(t *testing.T) {
			var log logLines
			g, w := serveAfter(t, netsync.ServerConfig{Log: log.logger()})
			box := spawnKind(t, w, after.KindBox)
			p := g.JoinWith(before.Schema, netsync.ClientConfig{}, longLink)
			other := g.JoinWith(after.Schema, netsync.ClientConfig{}, longLink)
			g.Settle()
			hits := collect[before.Hit](p)
			netsync.OnChange(p.Client, func(_ ecs.Entity, _, now *before.Life) { t.Errorf("it showed %+v", now) })
			netsync.OnChange(p.Client, func(_ ecs.Entity, _, now *before.Bag) { t.Errorf("it showed %+v", now) })
			misfit(scene{w, box, p})
			g.Run(2 * time.Second)
			wantCause(t, p.Err(), netsync.Mismatch, field)
			check(t, other.Err())
			if len(*hits) > 0 || log.count("has had to leave") != 1 || log.count(field) == 0 {
				t.Errorf("it showed %v, and the log has:\n%s", *hits, &log)
			}
		})
	}
}

func TestAKindsValueThatDoesNotFitEndsNothingUntilItIsSent(t *testing.T) {
	schema := loadSchema(t, `
components:
  Body: {parameters: {speed: {type: string, capacity: 4, default: fast}}}
  Life: {state: {points: {type: int, default: 500, replicate: owner}}}
entities: {Crate: {components: [Life]}, Player: {components: [Body]}}`)
	g, w := serveVersion(t, schema, netsync.ClientConfig{}, netsync.ServerConfig{})
	kind, _ := w.KindNamed("Crate")
	crate := spawnKind(t, w, kind)
	p := g.JoinWith(before.Schema, netsync.ClientConfig{}, clean)
	g.Settle()
	wantEqual(t, "the points", ecs.Get[before.Life](p.World(), p.Mirrored(crate)).Points, 100)
	wantEqual(t, "the speed", ecs.Get[before.Body](p.World(), p.Avatar()).Speed, 5)
	g.Server.SetOwner(crate, p.Peer())
	g.Run(time.Second)
	wantCause(t, p.Err(), netsync.Mismatch, "Life.points")
}

func TestWhatCannotBeMatchedIsRefusedBeforeOnJoin(t *testing.T) {
	for yaml, want := range map[string]string{
		"components: {Life: {state: {points: {type: float, replicate: all}}}}": "game.Life.points: its type is float on the server, and int8 on the client",
		"components: {Life: {state: {mood: {type: int, replicate: team}}}}":    "game.Life.mood",
		"events: {Hit: [{name: by, type: entity}]}":                            "game.Hit.by",
		"input: {move: vec3}": "game.Input.move",
		"commands: {Pay: {reply: [{name: left, type: string, capacity: 4}]}}":                                                    "game.PayReply.left",
		"structs: {Slot: {item: int}}\ncomponents: {Bag: {state: {slots: {type: list, of: Slot, capacity: 2, replicate: all}}}}": "game.Bag.slots.item",
	} {
		var log logLines
		onJoin := func(*netsync.Peer) error { t.Errorf("OnJoin ran for %s", yaml); return nil }
		g := nettest.NewGame(t, ecs.NewWorld(loadSchema(t, yaml)), netsync.ServerConfig{Log: log.logger(), OnJoin: onJoin})
		p := g.ConnectWith(before.Schema, netsync.ClientConfig{}, clean)
		g.Run(time.Second)
		wantCause(t, p.Err(), netsync.Mismatch, want)
		wantCause(t, p.Err(), netsync.Mismatch, "update it")
		wantEqual(t, "the lines that name "+want, log.count("is refused"), 1)
	}
}

func TestAServerCanDemandALeastVersion(t *testing.T) {
	g, _ := serveAfter(t, netsync.ServerConfig{LeastVersion: 3, UpdateMessage: "get the new game at example.com"})
	old := g.ConnectWith(after.Schema, netsync.ClientConfig{Version: 2}, clean)
	g.JoinWith(before.Schema, netsync.ClientConfig{Version: 3}, clean)
	wantCause(t, old.Err(), netsync.Mismatch, "get the new game at example.com (the client has version 2, and the server needs 3 or later)")
}

// containsAtAnyBit reports whether a message has some text, which need not start at a byte.
func containsAtAnyBit(message []byte, text string) bool {
	for shift := range 8 {
		r := bitio.NewReader(message)
		r.Skip(shift)
		var shifted []byte
		for r.Left() >= 8 {
			shifted = append(shifted, byte(r.Bits(8)))
		}
		if bytes.Contains(bytes.ToLower(shifted), []byte(text)) {
			return true
		}
	}
	return false
}

func TestAClientIsNotToldOfWhatOnlyANewServerKeeps(t *testing.T) {
	var sent [2][]byte
	for i := range sent {
		g, w := serveAfter(t, netsync.ServerConfig{})
		other := ecs.NewWorld(after.Schema)
		ecs.OfKind[after.SecretBrain](other, after.KindBox).SecretPlan = int32(1000 * i)
		check(t, g.Server.Tune(other.Raw().Values()))
		spawnKind(t, w, after.KindBox)
		p := g.ConnectWith(before.Schema, netsync.ClientConfig{}, clean)
		toldOfArmour := false
		p.Link.ToClient.Watch = func(data []byte, reliable bool) {
			sent[i] = append(sent[i], data...)
			if reliable {
				data = netsync.RecodeSchema(data, false)
			}
			toldOfArmour = toldOfArmour || containsAtAnyBit(data, "armour")
			if containsAtAnyBit(data, "secret") {
				t.Error("it was sent a secret's name")
			}
		}
		g.Run(2 * time.Second)
		wantEqual(t, "whether it was told of a public component", toldOfArmour, true)
	}
	if !bytes.Equal(sent[0], sent[1]) {
		t.Error("what it was sent depends on a secret value")
	}
}

func TestAClientFollowsItsServerThroughUpgradesAndRecordsThem(t *testing.T) {
	network := nettest.NewNetwork(1)
	_, nowhere := netsync.Pipe(netsync.Key{})
	client, err := netsync.NewClient(before.Schema, nowhere, playsBefore)
	check(t, err)
	var file bytes.Buffer
	recorder, err := demo.Record(&file, client, nil)
	check(t, err)
	m := client.World()
	type label struct{ N int }
	var local ecs.Entity
	for round := range 5 {
		serve := []func(testing.TB, netsync.ServerConfig) (*nettest.Game, *ecs.World){serveAfter, serveBefore}[round%2]
		g, w := serve(t, netsync.ServerConfig{})
		g.Network = network
		link := network.Connect(clean)
		client.Reconnect(link.ClientEnd)
		g.Server.Accept(link.ServerEnd)
		kind, _ := w.KindNamed([]string{"Safe", "Crate"}[round%2])
		spawnKind(t, w, kind)
		netsync.SetInput(client, before.Input{Move: mgl32.Vec2{0.5, 0}})
		for range 100 {
			g.Run(20 * time.Millisecond)
			client.Update(network.Now())
		}
		check(t, client.Err())
		b := ecs.Get[before.Body](m, client.Avatar())
		_, hasSafe := m.KindNamed("Safe")
		if b.Speed != []float32{8, 5}[round%2] || b.Position[0] < 3 || count[before.Bag](m) != 1 || hasSafe != (round%2 == 0) {
			t.Errorf("on server %d it has %+v and %d bags", round, b, count[before.Bag](m))
		}
		if round == 0 { // of a kind that has a component from this server
			local, err = m.Spawn(before.KindPlayer, ecs.With(label{7}))
			check(t, err)
		}
		wantEqual(t, "the game's own entity", *ecs.Get[label](m, local), label{7})
		wantEqual(t, "whether that has the first server's armour", strings.Contains(m.Describe(local), "Armour"), round == 0)
	}
	check(t, recorder.Close())

	player, err := demo.NewPlayer(bytes.NewReader(file.Bytes()), after.Schema)
	check(t, errors.Join(err, player.Err()))
	for _, round := range []int{3, 0, 4, 1, 2} {
		player.Seek(player.Length() * time.Duration(2*round+1) / 10)
		player.Update(network.Now())
		shown := player.Client().World()
		b := ecs.Get[after.Body](shown, player.Client().Avatar())
		if b.Speed != []float32{8, 5}[round%2] || b.Position[0] < 1 || count[after.Bag](shown) != 1 {
			t.Errorf("the demo of server %d has %+v and %d bags", round, b, count[after.Bag](shown))
		}
	}
}

func TestLargeSchemasWaitForEachOtherButNotForUsualOnes(t *testing.T) {
	g, _ := serveAfter(t, netsync.ServerConfig{})
	var large [2]*nettest.Player
	for i := range large {
		var values []string
		for n := range 3000 {
			values = append(values, fmt.Sprintf("AValueWithAVeryLongName%dOf%d", n, i))
		}
		large[i] = g.ConnectWith(loadSchema(t, "enums: {Many: ["+strings.Join(values, ",")+"]}"), netsync.ClientConfig{}, clean)
	}
	g.RunUntil(large[0].Joined)
	g.JoinWith(before.Schema, netsync.ClientConfig{}, clean)
	wantEqual(t, "whether the second has joined before a later client", large[1].Joined(), false)
	g.RunUntil(large[1].Joined)
}
