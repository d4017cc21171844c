package game

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

// The commands in this file are predicted. Each runs on both sides, and checks everything before it changes anything.

// maxGoods is the schema's bound on Goods.
const maxGoods = 999

var (
	errFallen = errors.New("you have fallen")
	errTooFar = errors.New("that is out of reach")
)

// InReach reports whether a hero can work at a position.
func InReach(w *ecs.World, hero ecs.Entity, at mgl32.Vec3) bool {
	return Distance(w, hero, at) <= ecs.Resource[Land](w).Reach
}

// worker returns a hero who is awake and in reach of a position.
func worker(w *ecs.World, e ecs.Entity, at mgl32.Vec3) (*Hero, error) {
	switch {
	case !ecs.Has[Hero](w, e) || !components.Living(w, e):
		return nil, errFallen
	case !InReach(w, e, at):
		return nil, errTooFar
	}
	return ecs.Get[Hero](w, e), nil
}

// Vein returns how a tile is dug, or false if it cannot be.
func (l *Land) Vein(tile Tile) (Vein, bool) {
	for _, vein := range l.Veins.Items() {
		if vein.Tile == tile {
			return vein, true
		}
	}
	return Vein{}, false
}

// dig strikes one blow.
func dig(s *netsync.Step, c Dig) error {
	w := s.World
	cell := image.Pt(int(c.X), int(c.Y))
	hero, err := worker(w, s.Entity, Center(cell))
	if err != nil {
		return err
	}
	vein, ok := ecs.Resource[Land](w).Vein(TileAt(w, cell))
	chest := ecs.Get[Chest](w, fixtureAt(w, cell))
	switch {
	case !ok:
		return errors.New("there is nothing to dig")
	case vein.Hard && !hero.Pick:
		return errors.New("that takes a pick")
	case chest != nil && chest.Goods != (Chest{}).Goods: // a client that has not opened it cannot tell, and is corrected
		return errors.New("empty the chest first")
	}

	blows := 1
	if hero.Pick {
		blows = 2
	}
	if hero.DigX == c.X && hero.DigY == c.Y {
		blows += int(hero.Blows)
	}
	hero.DigX = c.X
	hero.DigY = c.Y
	if blows < int(vein.Blows) {
		hero.Blows = uint8(blows)
		netsync.Effect(s, s.Entity, Acted{Act: ActChip, At: Center(cell), Tile: vein.Tile})
		return nil
	}
	hero.Blows = 0
	hero.Bag[vein.Yields.Item] = min(hero.Bag[vein.Yields.Item]+vein.Yields.Count, maxGoods)
	demolish(w, cell)
	netsync.Effect(s, s.Entity, Acted{Act: ActBreak, At: Center(cell), Tile: vein.Tile})
	return nil
}

func demolish(w *ecs.World, cell image.Point) {
	setTile(w, cell, ecs.Resource[Land](w).Ground(cell))
	w.Despawn(fixtureAt(w, cell))
}

// fixtureAt returns the entity of the torch, chest or sentry in a cell.
func fixtureAt(w *ecs.World, cell image.Point) ecs.Entity {
	for e := range ecs.Each[Recipe](w) {
		if Position(w, e) == Center(cell) {
			return e
		}
	}
	return ecs.None
}

// CheckSite says why nothing can be built in a cell.
func CheckSite(w *ecs.World, cell image.Point) error {
	const keptClear = 2 // around where heroes appear
	land := ecs.Resource[Land](w)
	if TileAt(w, cell) != land.Ground(cell) || within(cell, land.entrance(), 0) || Distance(w, land.Passage, Center(cell)) < keptClear {
		return errors.New("you cannot build there")
	}
	for range components.SpaceOf(w).Touching(level.BoxAround(Center(cell)).Grow(0.49)) {
		return errors.New("something is in the way")
	}
	return nil
}

func build(s *netsync.Step, c Build) error {
	w := s.World
	cell := image.Pt(int(c.X), int(c.Y))
	hero, err := worker(w, s.Entity, Center(cell))
	if err != nil {
		return err
	}
	recipe := ecs.OfKind[Recipe](w, c.What)
	if recipe == nil || recipe.IsTool() {
		return errors.New("that is not a building")
	}
	if err := CheckSite(w, cell); err != nil {
		return err
	}
	if err := hero.pay(recipe); err != nil {
		return err
	}
	setTile(w, cell, recipe.Tile)
	// The tile shows at once. Step.Spawn would make the builder an owner, who sees into a chest for good.
	if !s.Predicting && ecs.OfKind[components.Transform](w, c.What) != nil {
		spawn(w, c.What, components.At(Center(cell)))
	}
	netsync.Effect(s, s.Entity, Acted{Act: ActBuild, At: Center(cell), Tile: recipe.Tile})
	return nil
}

// IsTool reports whether it is crafted, and not built.
func (r *Recipe) IsTool() bool { return r.Tile == TileEdge }

// Owns reports whether a hero has a tool.
func Owns(w *ecs.World, hero ecs.Entity, tool ecs.Kind) bool {
	return tool == KindPick && ecs.Get[Hero](w, hero).Pick || ecs.Get[components.Arsenal](w, hero).Slot(tool) != nil
}

func craft(s *netsync.Step, c Craft) error {
	w := s.World
	hero, err := worker(w, s.Entity, Position(w, s.Entity))
	if err != nil {
		return err
	}
	recipe := ecs.OfKind[Recipe](w, c.What)
	switch {
	case recipe == nil || !recipe.IsTool():
		return errors.New("that is not a tool")
	case Owns(w, s.Entity, c.What):
		return errors.New("you have one already")
	}
	if err := hero.pay(recipe); err != nil {
		return err
	}
	hero.Pick = hero.Pick || c.What == KindPick
	if arsenal := ecs.Get[components.Arsenal](w, s.Entity); arsenal.Give(w, c.What) {
		arsenal.Held = c.What
	}
	netsync.Effect(s, s.Entity, Acted{Act: ActCraft, At: Position(w, s.Entity)})
	return nil
}

// Lacks says what the hero needs more of for a recipe.
func (h *Hero) Lacks(recipe *Recipe) error {
	bag := h.Bag
	for _, stack := range recipe.Cost.Items() {
		bag[stack.Item] -= stack.Count
		if bag[stack.Item] < 0 {
			return fmt.Errorf("you need %d more %s", -bag[stack.Item], strings.ToLower(stack.Item.String()))
		}
	}
	return nil
}

func (h *Hero) pay(recipe *Recipe) error {
	if err := h.Lacks(recipe); err != nil {
		return err
	}
	for _, stack := range recipe.Cost.Items() {
		h.Bag[stack.Item] -= stack.Count
	}
	return nil
}

func stow(s *netsync.Step, c Stow) error {
	hero, err := worker(s.World, s.Entity, Position(s.World, c.Chest))
	if err != nil {
		return err
	}
	chest := ecs.Get[Chest](s.World, c.Chest)
	if chest == nil || hero.Opened != c.Chest {
		return errors.New("that chest is not open")
	}
	inBag := hero.Bag[c.Item] - c.Count
	inChest := chest.Goods[c.Item] + c.Count
	if min(inBag, inChest) < 0 || max(inBag, inChest) > maxGoods {
		return errors.New("there are not that many, or they do not fit")
	}
	hero.Bag[c.Item] = inBag
	chest.Goods[c.Item] = inChest
	return nil
}
