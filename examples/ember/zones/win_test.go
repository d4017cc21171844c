package zones_test

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/netsync"
)

// bot plays with only what a client knows and can send.
type bot struct {
	*player
	sky     *game.Sky
	started time.Time
}

func TestOnePlayerCanWinAFreshWorld(t *testing.T) {
	simulate(t, func(t *testing.T, tb *table) {
		b := bot{player: tb.join(1), started: time.Now()}
		b.sky = ecs.Resource[game.Sky](b.w)
		netsync.OnEvent(b.Client, func(_ ecs.Entity, news game.News) { t.Log(time.Since(b.started), news.Text) })
		netsync.OnEvent(b.Client, func(e ecs.Entity, _ components.Died) {
			if e == b.me() {
				t.Log(time.Since(b.started), "The bot has fallen.")
			}
		})
		for b.sky.Phase != game.PhaseBlaze {
			if time.Since(b.started) > 15*time.Minute {
				t.Fatalf("it is stuck in the %s at %v", b.Where().Room, b.position())
			}
			b.act()
			b.run(frame)
		}
		if stars := ecs.Get[components.Client](b.w, b.me()).Score; stars != 1 {
			t.Errorf("it has %d stars", stars)
		}
		t.Log("fuel left:", ecs.Get[game.Hearth](b.w, b.land.Hearth).Fuel)
	})
}

func (b bot) act() {
	if b.hero() == nil { // between zones
		return
	}
	netsync.SetInput(b.Client, components.Input{})
	foe := nearest[game.Prowler](b.player, 1.8)
	switch {
	case foe != ecs.None:
		yaw, _ := components.Angles(game.Position(b.w, foe).Sub(b.position()))
		netsync.SetInput(b.Client, components.Input{Yaw: yaw, Fire: true})
	case b.canMake(game.KindPick):
		do(b.player, game.Craft{What: game.KindPick})
	case b.canMake(game.KindSword):
		do(b.player, game.Craft{What: game.KindSword})
	case b.land.Cave:
		b.explore()
	default:
		b.keepCamp()
	}
}

func (b bot) canMake(tool ecs.Kind) bool {
	return !game.Owns(b.w, b.me(), tool) && b.hero().Lacks(ecs.OfKind[game.Recipe](b.w, tool)) == nil
}

func (b bot) explore() {
	ember := nearest[game.Cargo](b.player, 100)
	switch {
	case b.carries():
		b.takePassage()
	case ember == ecs.None || !game.Owns(b.w, b.me(), game.KindSword) && b.hero().Bag[game.ItemCrystal] < 3:
		b.gather(game.TileCrystal)
	default:
		b.use(ember)
	}
}

func (b bot) keepCamp() {
	hearth := ecs.Get[game.Hearth](b.w, b.land.Hearth)
	beacon := ecs.Get[game.Beacon](b.w, b.land.Beacon)
	bag := b.hero().Bag
	isReady := beacon.Embers == beacon.Needs
	isHome := b.position().X() < float32(game.WestStop.X)
	foe := nearest[game.Prowler](b.player, 4)
	switch {
	case b.carries():
		b.use(b.land.Beacon)
	case b.sky.IsDark() && hearth.Fuel < 20*ecs.Second && bag[game.ItemWood] > 0:
		b.use(b.land.Hearth)
	case b.sky.IsDark() && foe != ecs.None && game.Distance(b.w, foe, game.Position(b.w, b.land.Hearth)) < 3:
		b.walk(game.Position(b.w, foe), 1)
	case b.sky.IsDark():
		b.walk(game.Position(b.w, b.land.Hearth), 1.5)
	case isHome && bag[game.ItemWood] < 4:
		b.gather(game.TileTree)
	case isHome && (hearth.Fuel < 70*ecs.Second || isReady && !hearth.IsFull()):
		b.use(b.land.Hearth)
	case isReady:
		b.use(b.land.Beacon)
	case !b.hero().Pick:
		b.gather(game.TileRock)
	default:
		b.takePassage()
	}
}

func (b bot) use(e ecs.Entity) {
	if b.walk(game.Position(b.w, e), 1.5) {
		do(b.player, game.Use{Target: e})
	}
}

func (b bot) takePassage() {
	if b.walk(game.Position(b.w, b.land.Passage), 1.5) {
		do(b.player, game.Travel{})
		b.run(time.Second)
	}
}

func (b bot) gather(tile game.Tile) {
	b.step(func(cell image.Point) bool { return game.TileAt(b.w, cell) == tile })
}

// walk takes the cart if need be, and reports whether the bot is near a goal.
func (b bot) walk(goal mgl32.Vec3, near float32) bool {
	const midLake = 39
	at := b.position()
	if at.Sub(goal).Len() <= near {
		return true
	}
	stop, farStop := game.Center(game.WestStop), game.Center(game.EastStop)
	if goal.X() < midLake {
		stop, farStop = farStop, stop
	}
	carrier := ecs.Get[components.Mover](b.w, b.me()).Carrier
	switch {
	case carrier != ecs.None && game.Distance(b.w, carrier, farStop) > 0.1:
		return false
	case !b.land.Cave && (at.X() < midLake) != (goal.X() < midLake):
		goal = stop
		near = 0.1
	}
	b.step(func(cell image.Point) bool { return game.Center(cell).Sub(goal).Len() <= max(near-0.4, 0.1) })
	return false
}

// step walks or digs toward the nearest cell that is wanted, by a search in breadth.
func (b bot) step(wanted func(image.Point) bool) {
	start := tilemap.Of(b.w).CellAt(b.position())
	first := map[image.Point]image.Point{start: start} // the first step on the way to each cell
	queue := []image.Point{start}
	for ; len(queue) > 0 && !wanted(queue[0]); queue = queue[1:] {
		for _, way := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			next := queue[0].Add(way)
			if _, seen := first[next]; seen || !b.canPass(next) {
				continue
			}
			first[next] = first[queue[0]]
			if queue[0] == start {
				first[next] = next
			}
			queue = append(queue, next)
		}
	}
	if len(queue) == 0 {
		return
	}
	next := first[queue[0]]
	if _, diggable := b.land.Vein(game.TileAt(b.w, next)); diggable {
		do(b.player, game.Dig{X: int16(next.X), Y: int16(next.Y)})
	} else {
		netsync.SetInput(b.Client, components.Input{Move: components.Unit(game.Center(next).Sub(b.position())).Vec2()})
	}
}

func (b bot) canPass(cell image.Point) bool {
	switch game.TileAt(b.w, cell) {
	case game.TileEdge, game.TileLava, game.TilePlinth, game.TileChest:
		return false
	default:
		return true
	}
}
