package game

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

const frame = 17 * time.Millisecond

var beside = lawn.Add(image.Pt(0, 1))

func TestDiggingWalkingAndBuildingArePredicted(t *testing.T) {
	z := newZone(t, false)
	setTile(z.w, beside, TileTree)
	ann := z.join(lawn)
	bo := z.join(hearthCell.Sub(image.Pt(2, 0)))
	corrections := ann.Stats().Corrections
	do(ann, digAt(beside), "")
	do(ann, digAt(beside), "")
	must(t, netsync.Send(ann.Client, digAt(beside)))
	z.Run(frame)
	equal(t, "her tile after a frame", TileAt(ann.World(), beside), TileGrass)
	equal(t, "her wood after a frame", ann.shown().Bag[ItemWood], 3)
	equal(t, "the server's tile", TileAt(z.w, beside), TileTree)

	netsync.SetInput(ann, components.Input{Move: mgl32.Vec2{0, 1}})
	z.Run(400 * time.Millisecond)
	netsync.SetInput(ann, components.Input{})
	must(t, netsync.Send(ann.Client, buildAt(KindTorch, lawn)))
	z.Run(frame)
	equal(t, "her torch after a frame", TileAt(ann.World(), lawn), TileTorch)
	z.Run(time.Second)
	equal(t, "through the gap", Position(z.w, ann.e).Y() > Center(beside).Y(), true)
	equal(t, "the other's tile", TileAt(bo.World(), lawn), TileTorch)
	equal(t, "the torch's entity", z.w.KindOf(fixtureAt(z.w, lawn)), KindTorch)
	equal(t, "wood", ann.hero().Bag[ItemWood], 1)
	equal(t, "corrections", ann.Stats().Corrections, corrections)

	do(ann, digAt(lawn), "")
	equal(t, "the entity of a dug torch", fixtureAt(z.w, lawn), ecs.None)
}

func TestAHeroSlipsIntoATunnel(t *testing.T) {
	z := newZone(t, false)
	setTile(z.w, beside.Sub(image.Pt(1, 0)), TileWall)
	setTile(z.w, beside.Add(image.Pt(1, 0)), TileWall)
	ann := z.join(lawn)
	for _, offset := range []float32{-0.45, 0.45} {
		systems.Place(z.w, ann.e, Center(lawn).Add(mgl32.Vec3{offset, 0, 0}))
		netsync.SetInput(ann, components.Input{Move: mgl32.Vec2{0, 1}})
		z.Run(time.Second)
		equal(t, "through", Position(z.w, ann.e).Y() > Center(beside).Y()+1, true)
	}
}

func TestOnlyOneOfTwoDiggersGetsTheYield(t *testing.T) {
	z := newZone(t, false)
	setTile(z.w, beside, TileTorch)
	ann := z.join(lawn)
	bo := z.join(lawn)
	must(t, netsync.Send(ann.Client, digAt(beside)))
	do(bo, digAt(beside), "nothing to dig")
	equal(t, "the wood that they see", [2]int16{ann.shown().Bag[ItemWood], bo.shown().Bag[ItemWood]}, [2]int16{1, 0})
}

func TestCrafting(t *testing.T) {
	z := newZone(t, false)
	setTile(z.w, beside, TileCrystal)
	ann := z.join(lawn, 5, 4, 2)
	do(ann, digAt(beside), "takes a pick")
	do(ann, Craft{What: KindPick}, "")
	do(ann, Craft{What: KindPick}, "already")
	do(ann, Craft{What: KindSword}, "1 more crystal")
	do(ann, digAt(beside), "")
	do(ann, digAt(beside), "")
	do(ann, Craft{What: KindSword}, "")
	equal(t, "in hand", ecs.Get[components.Arsenal](z.w, ann.e).Held, KindSword)
	equal(t, "bag", ann.hero().Bag, [3]int16{})
}

func TestBadCommandsChangeNothing(t *testing.T) {
	z := newZone(t, false)
	far := lawn.Sub(image.Pt(6, 0))
	setTile(z.w, far, TileTorch)
	ann := z.join(lawn, 9, 9, 9)
	bo := z.join(beside)
	do(ann, digAt(far), "out of reach")
	do(ann, digAt(image.Pt(63, 63)), "out of reach")
	do(ann, digAt(lawn), "nothing to dig")
	do(ann, buildAt(KindWall, far.Add(image.Pt(1, 0))), "out of reach")
	do(ann, buildAt(KindWall, beside), "in the way")
	do(ann, buildAt(KindSword, lawn.Sub(image.Pt(1, 0))), "not a building")
	do(bo, buildAt(KindWall, beside.Sub(image.Pt(1, 0))), "1 more stone")
	do(ann, Craft{What: KindSentry}, "not a tool")
	do(ann, Stow{Chest: ann.Mirrored(bo.e), Count: -1}, "not open")
	do(ann, Rename{Name: "  "}, "not a name")
	do(ann, Invite{Whom: ann.Avatar()}, "not another player")
	do(ann, Invite{Whom: ann.Mirrored(z.land.Hearth)}, "not another player")
	ann.use(z.land.Beacon, "out of reach")
	ann.use(ecs.None, "out of reach")
	ann.use(bo.e, "no help")
	for _, err := range []error{
		netsync.Send(ann.Client, Dig{X: -1}), netsync.Send(ann.Client, Stow{Count: -32768}),
		netsync.Send(ann.Client, Stow{Item: 7}), netsync.Send(ann.Client, Craft{What: KindEmber}), netsync.Send(ann.Client, Build{}),
	} {
		equal(t, "a command out of bounds is refused", err != nil, true)
	}
	ann.goTo(hearthCell.Sub(image.Pt(1, 1)))
	do(ann, buildAt(KindWall, hearthCell), "cannot build there")
	do(ann, buildAt(KindWall, z.land.entrance()), "cannot build there")
	do(ann, digAt(hearthCell), "nothing to dig")
	components.Kill(z.w, ann.e, components.Die{})
	do(ann, Craft{What: KindPick}, "fallen")
	equal(t, "bag", ann.hero().Bag, [3]int16{9, 9, 9})
	equal(t, "the bag that she sees", ann.shown().Bag, [3]int16{9, 9, 9})
	equal(t, "the far tile", TileAt(z.w, far), TileTorch)
}

func TestDiggingIsLimited(t *testing.T) {
	z := newZone(t, false)
	setTile(z.w, beside, TileSentry)
	ann := z.join(lawn)
	for range 20 {
		must(t, netsync.Send(ann.Client, digAt(beside)))
	}
	z.Run(time.Second)
	equal(t, "blows", ann.hero().Blows, 4)
	equal(t, "her tile", TileAt(ann.World(), beside), TileSentry)
}

func TestAChestIsSharedAndSecretWhileShut(t *testing.T) {
	z := newZone(t, false)
	ann := z.join(lawn, 6, 500)
	bo := z.join(lawn, 0, 999)
	do(ann, buildAt(KindChest, beside), "")
	chest := fixtureAt(z.w, beside)
	stone := func(p *player) int16 { return ecs.Get[Chest](p.World(), p.Mirrored(chest)).Goods[ItemStone] }
	stow := func(p *player, count int16, refusal string) {
		t.Helper()
		do(p, Stow{Chest: p.Mirrored(chest), Item: ItemStone, Count: count}, refusal)
	}
	stow(ann, 1, "not open")
	ann.use(chest, "")
	stow(ann, 501, "not that many")
	stow(ann, -1, "not that many")
	stow(ann, 437, "")
	equal(t, "to her", stone(ann), 437)
	equal(t, "to him", stone(bo), 0)
	equal(t, "he is sent its secrets", bo.Peer().Gets(chest, ecs.Subscribers), false)
	equal(t, "her bag to him", ecs.Get[Hero](bo.World(), bo.Mirrored(ann.e)).Bag, [3]int16{})
	stow(bo, -1, "not open")

	bo.use(chest, "")
	equal(t, "to him, once open", stone(bo), 437)
	stow(bo, -1, "do not fit")
	stow(bo, 999, "do not fit")
	ann.goTo(hearthCell.Sub(image.Pt(3, 0)))
	stow(bo, 3, "")
	equal(t, "to its builder, who has walked off", stone(ann), 0)
	bo.use(chest, "")
	equal(t, "to him, once shut", stone(bo), 0)
	do(bo, digAt(beside), "empty the chest")
	equal(t, "all the stone", ann.hero().Bag[ItemStone]+bo.hero().Bag[ItemStone]+ecs.Get[Chest](z.w, chest).Goods[ItemStone], 1499)
}

func TestTheLandGrowsBackButNotOverBuildings(t *testing.T) {
	z := newZone(t, false)
	var trees []image.Point
	for i := range Area.Dx() * Area.Dy() {
		if cell := image.Pt(i%Area.Dx(), i/Area.Dx()); TileAt(z.w, cell) == TileTree {
			trees = append(trees, cell)
			setTile(z.w, cell, []Tile{TileGrass, TileWall}[len(trees)%2])
		}
	}
	z.Run(4 * time.Minute)
	now := map[Tile]int{}
	for _, cell := range trees {
		now[TileAt(z.w, cell)]++
	}
	equal(t, "walls", now[TileWall], (len(trees)+1)/2)
	equal(t, "most have grown back", now[TileTree] > 3*now[TileGrass], true)
	equal(t, "the clock of an empty zone", *z.sky, *ecs.Resource[Sky](ecs.NewWorld(Schema)))
}
