package main

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/game"
)

func (a *app) position() mgl32.Vec3 { return game.Position(a.world, a.me) }

// nearest returns the entity with a T that is within a distance, and that passes any test.
func nearest[T any](a *app, within float32, passes func(ecs.Entity) bool) (found ecs.Entity) {
	for e := range ecs.Each[T](a.world) {
		distance := game.Distance(a.world, e, a.position())
		if e != a.me && distance <= within && (passes == nil || passes(e)) {
			found = e
			within = distance
		}
	}
	return found
}

// stranger returns a hero nearby who is not in the player's party.
func (a *app) stranger() ecs.Entity {
	return nearest[game.Hero](a, 4, func(e ecs.Entity) bool { return !a.inParty(e) })
}

func (a *app) inParty(e ecs.Entity) bool {
	return a.hero.Party != 0 && ecs.Get[game.Hero](a.world, e).Party == a.hero.Party
}

// usable returns what the key E would use, and what that would do.
func (a *app) usable() (ecs.Entity, string) {
	e := nearest[components.Transform](a, a.land.Reach, func(e ecs.Entity) bool { return a.verb(e) != "" })
	return e, a.verb(e)
}

func (a *app) verb(e ecs.Entity) string {
	w := a.world
	beacon := ecs.Get[game.Beacon](w, e)
	switch {
	case ecs.Has[game.Hearth](w, e):
		return "add wood"
	case ecs.Has[game.Passage](w, e) && a.land.Cave:
		return "climb out"
	case ecs.Has[game.Passage](w, e):
		return "go down"
	case ecs.Has[game.Chest](w, e) && e == a.hero.Opened:
		return "shut"
	case ecs.Has[game.Chest](w, e):
		return "open"
	case ecs.Has[game.Hero](w, e) && !components.Living(w, e):
		return "help up"
	case a.isFreeEmber(e):
		return "lift"
	case beacon == nil || a.sky.Phase >= game.PhaseVigil:
		return ""
	case beacon.Embers >= beacon.Needs:
		return "light it"
	}
	return "add an ember"
}

func (a *app) isFreeEmber(e ecs.Entity) bool {
	return ecs.Has[game.Cargo](a.world, e) && !ecs.Has[game.Hero](a.world, ecs.Get[components.Attachment](a.world, e).To)
}

// hint returns what to do next, and where. The place is zero if there is none.
func (a *app) hint() (string, mgl32.Vec3) {
	w := a.world
	hearth := ecs.Get[game.Hearth](w, a.land.Hearth)
	beacon := ecs.Get[game.Beacon](w, a.land.Beacon)
	carrying := game.Carried(w, a.me) != ecs.None
	ember := nearest[game.Cargo](a, 100, a.isFreeEmber)
	var nowhere mgl32.Vec3
	switch {
	case !components.Living(w, a.me):
		return "You have fallen. A friend can help you up, or you will soon wake.", nowhere
	case a.land.Cave && carrying:
		return "They have smelt the ember. Carry it out!", game.Position(w, a.land.Passage)
	case a.land.Cave && !a.hero.Pick:
		return "The embers are sealed in basalt. Go back, and make a pick.", game.Position(w, a.land.Passage)
	case a.land.Cave && a.canMake(game.KindSword):
		return "You have the crystal for a sword. Press 2.", nowhere
	case a.land.Cave && ember != ecs.None:
		return "Dig your way to an ember. Mine blue crystal on the way.", game.Position(w, ember)
	case hearth == nil || beacon == nil:
		return "New embers are growing. Mine crystal meanwhile.", nowhere
	case a.sky.Phase == game.PhaseBlaze:
		return "The beacon is lit, and you have a star. Well done!", nowhere
	case carrying && beacon.Embers < beacon.Needs:
		return a.route("Take the ember to the beacon.", a.land.Beacon)
	case a.sky.IsDark() && hearth.Fuel > 15*ecs.Second:
		thief := nearest[game.Prowler](a, 100, func(e ecs.Entity) bool { return game.Distance(w, e, game.Position(w, a.land.Hearth)) < 2 })
		return "Keep prowlers off the fire! Go to them, and hold Space.", game.Position(w, cmp.Or(thief, a.land.Hearth))
	case hearth.Fuel < 2*a.sky.Night && a.hero.Bag[game.ItemWood] == 0:
		return "The fire needs wood. Hold the mouse button on a tree.", a.nearestTile(game.TileTree)
	case hearth.Fuel < 2*a.sky.Night:
		return a.route("Feed the fire with E, so that it lasts the night.", a.land.Hearth)
	case beacon.Embers >= beacon.Needs:
		return "Fill the fire and build defences. Then light the beacon.", game.Position(w, a.land.Beacon)
	case ember != ecs.None:
		return "An ember lies on the ground. Lift it with E.", game.Position(w, ember)
	case a.hero.Pick:
		return a.route("The beacon needs embers. Fetch one from the cave.", a.land.Passage)
	case a.canMake(game.KindPick):
		return "Press 1 to make a pick.", nowhere
	case a.hero.Bag[game.ItemWood] < 3:
		return "You need a pick for the cave. Chop wood for it.", a.nearestTile(game.TileTree)
	}
	return "You need a pick for the cave. Break rocks for it.", a.nearestTile(game.TileRock)
}

func (a *app) canMake(tool ecs.Kind) bool {
	return !game.Owns(a.world, a.me, tool) && a.hero.Lacks(ecs.OfKind[game.Recipe](a.world, tool)) == nil
}

// route leads to the cart first, if the goal is across the lake.
func (a *app) route(text string, goal ecs.Entity) (string, mgl32.Vec3) {
	west := game.Center(game.WestStop)
	east := game.Center(game.EastStop)
	from := a.position()
	to := game.Position(a.world, goal)
	switch {
	case from.X() < west.X()+2 && to.X() > east.X():
		return text + " Ride the cart.", west
	case from.X() > east.X()-2 && to.X() < west.X():
		return text + " Ride the cart.", east
	}
	return text, to
}

func (a *app) nearestTile(tile game.Tile) (found mgl32.Vec3) {
	from := a.position()
	least := float32(1000)
	for y := range game.Area.Max.Y {
		for x := range game.Area.Max.X {
			at := game.Center(image.Pt(x, y))
			if game.TileAt(a.world, image.Pt(x, y)) == tile && at.Sub(from).Len() < least {
				found = at
				least = at.Sub(from).Len()
			}
		}
	}
	return found
}
