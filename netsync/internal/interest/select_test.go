package interest

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

func TestAnEntityEntersAtTheRadiusAndLeavesBeyondTheMargin(t *testing.T) {
	f := newFixture(t, nil)
	f.viewer(0, 0)
	e := f.spawn(game.KindCrate, 0, 0)
	for _, c := range []struct {
		x    float32
		want layout.Level
	}{{105, hidden}, {99, layout.Public}, {105, layout.Public}, {111, hidden}, {105, hidden}} {
		ecs.Get[game.Body](f.world, e).Position[0] = c.x
		f.wantLevels(e, c.want)
	}
}

func TestAViewerSeesFromWhatItFollowsAndThenFromItsAvatar(t *testing.T) {
	f := newFixture(t, nil)
	v := f.viewer(0, 0)
	v.Avatar = f.spawn(game.KindPlayer, 500, 0)
	v.Followed = f.spawn(game.KindRocket, 1000, 0)
	e := f.spawn(game.KindCrate, 510, 0)
	f.wantLevels(e, hidden)
	f.world.Despawn(v.Followed)
	f.wantLevels(e, layout.Public)
}

func TestTeammatesSeeAnEntityAnywhereByItsBaseKindsRule(t *testing.T) {
	f := newFixture(t, map[ecs.Kind]Rule{game.KindTower: {Scope: Nearby | Teammates}})
	f.viewer(0, 1)
	f.viewer(0, 2)
	near := f.viewer(1000, 2)
	e := f.spawn(game.KindBigTower, 1000, 1)
	f.wantLevels(e, layout.Team, hidden, layout.Public)
	near.Team = 1
	f.wantLevels(e, layout.Team, hidden, layout.Team)
}

func TestAnOwnerSeesAndPredictsAnEntityUntilItHasAnother(t *testing.T) {
	f := newFixture(t, map[ecs.Kind]Rule{game.KindPlayer: {Scope: OwnerOnly}})
	first := f.viewer(0, 0)
	second := f.viewer(0, 0)
	e := f.spawn(game.KindPlayer, 1000, 0)
	f.Control(e, first, packet.ControlledRole)
	f.wantLevels(e, layout.Owner, hidden)
	f.SetOwner(e, second)
	f.wantLevels(e, hidden, layout.Owner)
	if len(first.Owned())+len(first.Predicted()) != 0 || f.store.Versions(f.store.Watch(e.Index(), new(capture.Scratch))).Predicted {
		t.Error("the first owner still has it")
	}
	f.world.Despawn(e)
	if len(second.Owned()) != 0 {
		t.Error("the second owner still lists it when it is dead")
	}
}

func TestAFilterIsAskedAgainThoughNothingChanges(t *testing.T) {
	var allowed bool
	f := newFixture(t, map[ecs.Kind]Rule{game.KindCrate: {Filter: func(Client, ecs.Entity) bool { return allowed }}})
	f.viewer(0, 0)
	e := f.spawn(game.KindCrate, 0, 0)
	for _, want := range []layout.Level{hidden, layout.Public, hidden} {
		allowed = want != hidden
		f.wantLevels(e, want)
	}
}

func TestOnlyWhatHasANewVersionIsChangedAndNearerIsCloser(t *testing.T) {
	f := newFixture(t, nil)
	v := f.viewer(0, 0)
	near := f.spawn(game.KindCrate, 10, 0)
	far := f.spawn(game.KindCrate, 90, 0)
	f.frame()
	ecs.Get[game.Health](f.world, far).Lost = 1
	selection := f.frame()
	nearSlot, _ := v.View.Slot(near)
	farSlot, _ := v.View.Slot(far)
	changed := slices.Collect(selection.Changed.All())
	if !slices.Equal(changed, []int{int(farSlot)}) || len(selection.Entered)+len(selection.Left) > 0 {
		t.Errorf("with the far one in slot %d, the selection is %+v", farSlot, selection)
	}
	if selection.Closeness(int(nearSlot)) <= selection.Closeness(int(farSlot)) {
		t.Error("the near one is no closer")
	}
}

func TestASlotIsUsedAgainOnlyAfterItsRelease(t *testing.T) {
	f := newFixture(t, nil)
	view := f.viewer(0, 0).View
	enter := func() (ecs.Entity, int) {
		e := f.spawn(game.KindCrate, 0, 0)
		f.frame()
		slot, _ := view.Slot(e)
		return e, int(slot)
	}
	first, slot := enter()
	ref := packet.Reference(slot, f.store.Frame)
	f.world.Despawn(first)
	if _, next := enter(); next == slot {
		t.Error("a slot that is held was used again")
	}
	view.Release(slot)
	third, next := enter()
	if next != slot || view.Resolve(packet.Reference(slot, f.store.Frame)) != third {
		t.Errorf("the next entity has slot %d, want %d", next, slot)
	}
	if e := view.Resolve(ref); e != ecs.None {
		t.Errorf("a reference to the first holder names %v", e)
	}
}
