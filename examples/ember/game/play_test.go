package game

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestAnEmberIsCarriedDroppedAndReplaced(t *testing.T) {
	z := newZone(t, true)
	z.land.Menace = 0
	var nest ecs.Entity
	for e := range ecs.Each[Nest](z.w) {
		if Position(z.w, e) == Center(nestCells[0]) {
			nest = e
		}
	}
	ember := Carried(z.w, nest)
	wall := nestCells[0].Sub(image.Pt(1, 0))
	setTile(z.w, wall, TileBasalt)
	ann := z.join(wall.Sub(image.Pt(1, 0)))
	bo := z.join(nestCells[0].Add(image.Pt(0, 1)))
	ann.use(ember, "dig through")
	setTile(z.w, wall, TileFloor)
	ann.use(ember, "")
	bo.use(ember, "someone else")
	second := z.put(KindEmber, wall)
	z.Run(time.Second)
	ann.use(second, "only one")

	corrections := ann.Stats().Corrections
	netsync.SetInput(ann, components.Input{Move: mgl32.Vec2{1, 0}})
	z.Run(700 * time.Millisecond)
	speed := ecs.Get[components.Transform](z.w, ann.e).Velocity.X()
	equal(t, "it slows her", speed > 3.5 && speed < 4.5, true)
	netsync.SetInput(ann, components.Input{})
	z.Run(time.Second)
	equal(t, "corrections", ann.Stats().Corrections, corrections)
	equal(t, "where he sees it", Position(bo.World(), bo.Mirrored(ember)), Position(z.w, ann.e))
	ann.use(ember, "")
	equal(t, "carried", Carried(z.w, ann.e), ecs.None)
	ann.Leave()
	bo.Leave()
	z.Run(301 * time.Second)
	equal(t, "the dropped one lives", z.w.Alive(ember), false)
	equal(t, "the nest has another", z.w.KindOf(Carried(z.w, nest)), KindEmber)
}

func TestTheCartCarriesARiderOverTheLake(t *testing.T) {
	z := newZone(t, false)
	ann := z.join(lawn)
	var cart ecs.Entity
	for e := range ecs.Each[components.Deck](z.w) {
		cart = e
	}
	z.RunUntil(func() bool { return Position(z.w, cart) == Center(EastStop) })
	z.RunUntil(func() bool { return Position(z.w, cart) == Center(WestStop) })
	ann.goTo(WestStop)
	corrections := ann.Stats().Corrections
	z.Run(4500 * time.Millisecond)
	equal(t, "where she is drawn", Position(ann.World(), ann.Avatar()), Center(EastStop))
	equal(t, "corrections", ann.Stats().Corrections, corrections)
}

func TestProwlersPutOutAFireThatNobodyGuards(t *testing.T) {
	z := newZone(t, false)
	ann := z.join(mouthCell)
	z.beacon().Embers = 2
	z.hearth().Fuel = z.sky.Night + 5*ecs.Second
	z.Run(20 * time.Second)
	equal(t, "prowlers by day", count[Prowler](z.w), 0)
	z.sky.Left = 0
	z.Run(35 * time.Second)
	equal(t, "she has heard", strings.Contains(ann.news, "has taken an ember"), true)
	equal(t, "embers", z.beacon().Embers, 1)
	equal(t, "prowlers afterwards", count[Prowler](z.w), 0)
	equal(t, "a new day with a fire", z.sky.Phase == PhaseDay && z.hearth().Fuel > 0, true)
}

// night has no prowlers but those that a test spawns.
func (z *zone) night() {
	z.land.Menace = 0
	z.sky.Phase = PhaseNight
	z.sky.Left = 100 * ecs.Second
	z.hearth().Fuel = 100 * ecs.Second
}

func TestACrowdOfProwlersReachesTheHearthFromEverySide(t *testing.T) {
	z := newZone(t, false)
	z.join(mouthCell)
	z.night()
	for range 30 {
		at, found := z.land.findLair(z.w)
		equal(t, "a lair", found, true)
		spawn(z.w, KindShade, components.At(at))
	}
	for range 30 * z.w.Rate() {
		z.Tick()
		for e := range ecs.Each[Prowler](z.w) {
			if Distance(z.w, e, Center(hearthCell)) < 3 {
				z.w.Despawn(e)
			}
		}
	}
	equal(t, "phase", z.sky.Phase, PhaseNight)
	for e := range ecs.Each[Prowler](z.w) {
		t.Errorf("one is stuck at %v", Position(z.w, e))
	}
}

func TestWallsHoldProwlersUntilTheyAreGnawed(t *testing.T) {
	z := newZone(t, false)
	z.join(mouthCell)
	z.night()
	for i := range 25 {
		if way := image.Pt(i%5-2, i/5-2); max(way.X, -way.X, way.Y, -way.Y) == 2 {
			setTile(z.w, hearthCell.Add(way), TileWall)
		}
	}
	shade := z.put(KindShade, hearthCell.Add(image.Pt(5, 1)))
	ecs.Get[Prowler](z.w, shade).Gnaws = 0
	z.Run(10 * time.Second)
	equal(t, "fuel behind walls", z.hearth().Fuel, 90*ecs.Second)
	ecs.Get[Prowler](z.w, shade).Gnaws = 1
	z.Run(10 * time.Second)
	equal(t, "it has got through", z.hearth().Fuel < 75*ecs.Second, true)
}

func TestHeroesSentriesAndTorchesFightProwlers(t *testing.T) {
	z := newZone(t, false)
	ann := z.join(lawn, 2, 4, 2)
	z.night()
	shade := z.put(KindShade, beside)
	z.Run(3 * time.Second)
	equal(t, "she is bitten", ecs.Get[components.Health](z.w, ann.e).Share() < 1, true)
	netsync.SetInput(ann, components.Input{Yaw: 90, Fire: true})
	z.Run(2 * time.Second)
	equal(t, "it outlives her stick", z.w.Alive(shade), false)

	netsync.SetInput(ann, components.Input{})
	do(ann, buildAt(KindTorch, beside), "")
	do(ann, buildAt(KindSentry, lawn.Sub(image.Pt(1, 0))), "")
	brute := z.put(KindBrute, lawn.Add(image.Pt(1, 3)))
	z.Run(time.Second)
	equal(t, "the torch slows it", ecs.Get[components.Mover](z.w, brute).Slowed > 0, true)
	z.Run(8 * time.Second)
	equal(t, "it outlives the sentry", z.w.Alive(brute), false)
}

func TestAFallenHeroLosesOnlyTheEmber(t *testing.T) {
	z := newZone(t, false)
	ann := z.join(lawn, 1, 2, 3)
	bo := z.join(beside)
	ember := spawn(z.w, KindEmber, components.AttachedTo(ann.e, mgl32.Vec3{}))
	z.Tick()
	components.Kill(z.w, ann.e, components.Die{})
	bo.use(ann.e, "")
	z.Run(7 * time.Second)
	equal(t, "helped up where she lay", components.Living(z.w, ann.e) && Position(z.w, ann.e) == Center(lawn), true)
	components.Kill(z.w, ann.e, components.Die{})
	z.Run(7 * time.Second)
	equal(t, "awake by the fire", components.Living(z.w, ann.e) && Position(z.w, ann.e) == Center(z.land.entrance()), true)
	equal(t, "the ember", Position(z.w, ember), Center(lawn))
	equal(t, "bag", ann.hero().Bag, [3]int16{1, 2, 3})
}

func TestAPartyTakesConsentAndSeesItsOwnFromAfar(t *testing.T) {
	z := newZone(t, false)
	ann := z.join(lawn)
	bo := z.join(lawn)
	cy := z.join(lawn)
	do(ann, Invite{Whom: ann.Mirrored(bo.e)}, "")
	do(cy, Invite{Whom: cy.Mirrored(ann.e)}, "")
	equal(t, "parties before anyone accepts", ann.hero().Party|bo.hero().Party|cy.hero().Party, 0)
	do(bo, Rename{Name: "Bø"}, "")
	do(bo, Invite{Whom: bo.Mirrored(ann.e)}, "")
	equal(t, "together", ann.hero().Party != 0 && ann.hero().Party == bo.hero().Party, true)
	equal(t, "she hears", strings.Contains(ann.news, "Bø has joined"), true)
	equal(t, "what the third hears", cy.news, "")
	ann.goTo(mouthCell)
	equal(t, "he sees her", bo.Mirrored(ann.e) != ecs.None, true)
	equal(t, "the third sees her", cy.Mirrored(ann.e) != ecs.None, false)
	do(ann, Invite{}, "")
	equal(t, "they see each other once she has left", bo.Mirrored(ann.e) != ecs.None || ann.Mirrored(bo.e) != ecs.None, false)
}

func TestTheGameStartsAgainAfterAWin(t *testing.T) {
	z := newZone(t, false)
	z.land.Menace = 0
	ann := z.join(hearthCell.Add(image.Pt(0, 2)), 20)
	ann.use(z.land.Beacon, "needs embers")
	for range 9 {
		ann.use(z.land.Hearth, "")
	}
	ann.use(z.land.Hearth, "roaring")
	for range 3 {
		spawn(z.w, KindEmber, components.AttachedTo(ann.e, mgl32.Vec3{}))
		ann.use(z.land.Beacon, "")
	}
	ann.use(z.land.Beacon, "")
	ann.use(z.land.Beacon, "burning already")
	z.Run(45 * time.Second)
	equal(t, "phase", z.sky.Phase, PhaseBlaze)
	equal(t, "stars", ecs.Get[components.Client](z.w, ann.e).Score, 1)
	z.Run(40 * time.Second)
	equal(t, "a fresh start", z.sky.Phase == PhaseDay && z.sky.Nights == 0 && z.beacon().Embers == 0, true)
}
