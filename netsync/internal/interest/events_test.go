package interest

import (
	"slices"
	"testing"

	game "github.com/chitin-ecs/chitin/internal/testgame"
)

// wantEvents checks how many events each viewer has been given since the last check.
func (f *fixture) wantEvents(want ...int) {
	f.t.Helper()
	var got []int
	for _, v := range f.viewers {
		got = append(got, len(v.Events))
		v.Events = nil
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("the viewers got %v events, want %v", got, want)
	}
}

func TestAnEventReachesOnlyItsAudience(t *testing.T) {
	f := newFixture(t, nil)
	owner := f.viewer(1000, 0)
	f.viewer(1000, 1)
	f.viewer(0, 2)
	f.viewer(0, 2).Client = connected(false)
	e := f.spawn(game.KindPlayer, 0, 1)
	f.SetOwner(e, owner)
	game.EmitPaid(f.world, e, game.Paid{})
	f.wantEvents(1, 0, 0, 0)
	game.EmitWarning(f.world, e, game.Warning{})
	f.wantEvents(1, 1, 0, 0)
	game.EmitFired(f.world, e, game.Fired{})
	f.wantEvents(1, 0, 1, 0)
	game.EmitChat(f.world, e, game.Chat{})
	f.wantEvents(1, 1, 1, 1)
}

func TestAnEventReachesAnOwnerThatIsSetInTheSameBatchAsTheSpawn(t *testing.T) {
	f := newFixture(t, nil)
	owner := f.viewer(0, 0)
	f.viewer(0, 0)
	f.world.Batch(func() {
		e := f.spawn(game.KindCrate, 0, 0)
		game.EmitPaid(f.world, e, game.Paid{})
		f.SetOwner(e, owner)
	})
	f.wantEvents(1, 0)
}

func TestAnEventReachesTheOwnerOfAnEntityThatHasJustLostItsIndex(t *testing.T) {
	f := newFixture(t, nil)
	owner := f.viewer(0, 0)
	other := f.viewer(0, 0)
	e := f.spawn(game.KindCrate, 0, 0)
	f.SetOwner(e, owner)
	f.frame()
	f.world.Despawn(e)
	f.SetOwner(f.spawn(game.KindCrate, 0, 0), other)
	game.EmitPaid(f.world, e, game.Paid{})
	f.wantEvents(1, 0)
}
