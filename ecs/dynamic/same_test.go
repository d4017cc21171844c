package dynamic_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	"github.com/chitin-ecs/chitin/ecs/save"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// trace is all that can be seen of a match from outside.
type trace struct {
	hashes, mirrors []uint64
	datagrams       [][]byte
	save            []byte
}

// play runs a match that reaches its world only by name, on a link that loses packets.
func play(t *testing.T, server, client *ecs.Schema) trace {
	w := ecs.NewWorld(server)
	g := nettest.NewGame(t, w, netsync.ServerConfig{Log: slog.New(slog.DiscardHandler), OnEnter: func(p *netsync.Peer) {
		p.SetAvatar(spawn(t, w, "Player"))
	}})
	var seen trace
	link := g.Network.Connect(nettest.Conditions{RoundTrip: 80 * time.Millisecond, Loss: 0.05})
	link.ToClient.Watch = func(data []byte, _ bool) { seen.datagrams = append(seen.datagrams, slices.Clone(data)) }
	g.Server.Accept(link.ServerEnd)
	mirror, err := netsync.NewClient(client, link.ClientEnd, netsync.ClientConfig{})
	must(t, err)

	random := rand.New(rand.NewPCG(1, 2))
	var entities []ecs.Entity
	for range 100 {
		entities = change(t, w, entities, random)
		g.Run(100 * time.Millisecond)
		mirror.Update(g.Network.Now())
		// Only the generated Turret has the methods that count these.
		for _, e := range entities {
			if get(t, w, e, "Turret") != nil {
				must(t, dynamic.Set(w, e, "Turret", dynamic.Values{"shots": 0, "scans": 0, "waited": ecs.Duration(0)}))
			}
		}
		seen.hashes = append(seen.hashes, w.Hash())
		seen.mirrors = append(seen.mirrors, mirror.World().Hash())
	}
	if got := mirror.World().Len(); got < len(entities)/2 {
		t.Fatalf("the client has %d of %d entities", got, len(entities))
	}
	seen.save, err = save.Marshal(w, nil)
	must(t, err)
	return seen
}

func change(t *testing.T, w *ecs.World, entities []ecs.Entity, random *rand.Rand) []ecs.Entity {
	place := dynamic.Values{"position": mgl32.Vec3{random.Float32() * 50, -3, 0}, "yaw": random.IntN(360)}
	entities = append(entities, spawn(t, w, []string{"Crate", "Tower", "BigTower", "Chest"}[random.IntN(4)], with(t, w, "Body", place)))
	i := random.IntN(len(entities))
	e := entities[i]
	switch random.IntN(6) {
	case 0:
		w.Despawn(e)
		return slices.Delete(entities, i, i+1)
	case 1:
		must(t, dynamic.Add(w, e, "Label", dynamic.Values{"text": fmt.Sprint("né ", i)}))
	case 2:
		must(t, dynamic.Remove(w, e, "Label"))
	case 3:
		must(t, w.Become(e, game.KindBigTower))
	case 4:
		must(t, dynamic.Set(w, w.Resources(), "Match", dynamic.Values{"round": -i, "leader": e}))
	case 5:
		must(t, dynamic.Add(w, e, "Bag", fullBag(entities[0])))
	}
	return entities
}

func fullBag(from ecs.Entity) dynamic.Values {
	return dynamic.Values{
		"slots": []dynamic.Values{{"item": "Crate", "from": from}, {"count": 7}},
		"mood":  "Asleep", "perks": []string{"Quiet"}, "secret": -5, "count": uint64(1 << 63), "exact": 0.1, "open": true,
		"since": ecs.Time(1500), "tilt": mgl32.Quat{W: 0.6, V: mgl32.Vec3{0, 0.8, 0}}, "note": "more than eight bytes",
	}
}

func TestAWorldFromYAMLHasTheHashesAndBytesOfTheGeneratedOne(t *testing.T) {
	loaded := load(t, testgameFile)
	want := play(t, game.Schema, game.Schema)
	for name, got := range map[string]trace{
		"both":   play(t, loaded, loaded),
		"server": play(t, loaded, game.Schema),
		"client": play(t, game.Schema, loaded),
	} {
		equal(t, name+": the same hashes", slices.Equal(got.hashes, want.hashes), true)
		equal(t, name+": the same mirrors", slices.Equal(got.mirrors, want.mirrors), true)
		equal(t, name+": the same datagrams", slices.EqualFunc(got.datagrams, want.datagrams, bytes.Equal), true)
		equal(t, name+": the same save", bytes.Equal(got.save, want.save), true)
	}

	saved, err := save.Parse(want.save)
	must(t, err)
	w := ecs.NewWorld(loaded)
	must(t, saved.Load(w))
	equal(t, "the hash after a load", w.Hash(), want.hashes[len(want.hashes)-1])
}

func TestANaNHashesAlikeWithAndWithoutAGoType(t *testing.T) {
	hash := func(schema *ecs.Schema, bits uint32) uint64 {
		nan := math.Float32frombits(bits)
		w := ecs.NewWorld(schema)
		spawn(t, w, "Chest", with(t, w, "Body", dynamic.Values{"position": mgl32.Vec3{1, 2, nan}, "yaw": nan}))
		return w.Hash()
	}
	equal(t, "hash", hash(load(t, testgameFile), 0xffc00001), hash(game.Schema, 0x7fc00002))
}

func TestValuesByNameAreThoseOfTheGoType(t *testing.T) {
	typed := ecs.NewWorld(game.Schema)
	e, err := game.SpawnChest(typed, game.ChestArgs{Bag: game.BagValues{
		Slots: ecs.Some([]game.Slot{{Item: game.KindCrate, Count: 1, From: typed.Resources()}, {Count: 7}}),
		Mood:  ecs.Some(game.MoodAsleep), Perks: ecs.Some(game.PerksQuiet), Secret: ecs.Some[int64](-5), Count: ecs.Some[uint64](1 << 63),
		Exact: ecs.Some[float32](0.1), Open: ecs.Some(true), Since: ecs.Some[ecs.Time](1500),
		Tilt: ecs.Some(mgl32.Quat{W: 0.6, V: mgl32.Vec3{0, 0.8, 0}}), Note: ecs.Some("more than eight bytes"),
	}})
	must(t, err)

	w := ecs.NewWorld(load(t, testgameFile))
	spawn(t, w, "Chest", with(t, w, "Bag", fullBag(w.Resources())))
	equal(t, "hash", w.Hash(), typed.Hash())
	equal(t, "description", w.Describe(e), "Chest #2.1 Body{position:[0 0 0] velocity:[0 0 0] yaw:0} Side{team:0} "+
		"Bag{slots:[{item:Crate count:1 from:#1.1} {item:0 count:7 from:none}] mood:Asleep perks:[Quiet] secret:-5 "+
		"count:9223372036854775808 exact:0.1 open:true since:1.5s tilt:[0 0.8 0 0.6] note:more than eight bytes}")

	copied := ecs.NewWorld(game.Schema)
	spawn(t, copied, "Chest", with(t, w, "Bag", get(t, w, e, "Bag")))
	equal(t, "the hash of what Get gave", copied.Hash(), typed.Hash())
}
