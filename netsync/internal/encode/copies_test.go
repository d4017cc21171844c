package encode

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// newCopyingFixture has a client with tables of its own, which stay empty.
func newCopyingFixture(t *testing.T) *fixture {
	f := newFixture(t, nil)
	f.client.learner = coding.NewPrivateLearner(f.client.stream.tables)
	return f
}

func randomBody(random *rand.Rand) game.Body {
	vector := func() mgl32.Vec3 {
		return mgl32.Vec3{float32(random.IntN(1000)), float32(random.IntN(1000)), float32(random.IntN(1000))}
	}
	return game.Body{Position: vector(), Velocity: vector()}
}

func (f *fixture) wantBody(e ecs.Entity) {
	f.t.Helper()
	if got, want := ecs.Get[game.Body](f.replica.World, f.mirrored(e)), ecs.Get[game.Body](f.world, e); got == nil || *got != *want {
		f.t.Fatalf("the mirror has %v, want %v", got, want)
	}
}

func TestANewEntityLikeAnotherInItsPacketCostsLittle(t *testing.T) {
	bytes := func(f *fixture) int {
		// The rocket gets the lower slot, and still follows its source.
		gone, crate := f.spawn(game.KindCrate), f.spawn(game.KindCrate)
		f.run(1)
		f.world.Despawn(gone)
		f.run(4)
		rocket := f.spawn(game.KindRocket)
		body := randomBody(rand.New(rand.NewPCG(1, 1)))
		*ecs.Get[game.Body](f.world, crate) = body
		*ecs.Get[game.Body](f.world, rocket) = body
		bytes := f.run(1)
		f.wantBody(rocket)
		f.wantBody(crate)
		return bytes
	}
	if alone, copied := bytes(newFixture(t, nil)), bytes(newCopyingFixture(t)); copied > alone*3/4 {
		t.Errorf("it took %d bytes as a copy, and %d on its own", copied, alone)
	}
}

func TestACopyTakesNeitherSecretsNorReferencesFromItsSource(t *testing.T) {
	f := newCopyingFixture(t)
	first, source := f.chest(200)
	source.Secret = 4711
	source.Slots.Append(game.Slot{From: first})
	second, copied := f.chest(200)
	copied.Slots.Append(game.Slot{})
	if bytes := f.run(1); bytes > 400 {
		t.Errorf("two notes took %d bytes", bytes)
	}
	f.wantBag(second, copied)
	from := func(e ecs.Entity) ecs.Entity {
		return ecs.Get[game.Bag](f.replica.World, f.mirrored(e)).Slots.Items()[0].From
	}
	if from(first) != f.mirrored(first) || from(second) != ecs.None {
		t.Errorf("they refer to %v and %v", from(first), from(second))
	}
}

func TestCopiesSurviveTheLossOfAnyOtherDatagram(t *testing.T) {
	f := newCopyingFixture(t)
	random := rand.New(rand.NewPCG(1, 1))
	var all []ecs.Entity
	for range 30 {
		body := randomBody(random)
		// Some sources have more copies than a datagram holds.
		for range 1 + random.IntN(2)*random.IntN(100) {
			e := f.spawn(game.KindChest)
			*ecs.Get[game.Body](f.world, e) = body
			ecs.Get[game.Bag](f.world, e).Count = random.Uint64()
			all = append(all, e)
		}
		f.send()
		for _, datagram := range f.conn.datagrams {
			if datagram[2]&packet.MoreFlag != 0 {
				t.Fatal("a packet is chained")
			}
		}
		f.conn.datagrams = slices.DeleteFunc(f.conn.datagrams, func([]byte) bool { return random.IntN(2) == 0 })
		f.deliver()
	}
	f.run(4 * rate) // the loss has cut the budget
	for _, e := range all {
		f.wantBody(e)
	}
}
