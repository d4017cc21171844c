package game

import (
	"image"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
)

// Area is the cells of a zone.
var Area = image.Rect(0, 0, 64, 48)

// The landmarks of the glade.
var (
	hearthCell = image.Pt(18, 24)
	beaconCell = image.Pt(18, 28)
	chestCell  = image.Pt(15, 26)
	mouthCell  = image.Pt(55, 25)
	// WestStop and EastStop are the ends of the cart's rails.
	WestStop = image.Pt(29, 24)
	EastStop = image.Pt(49, 24)
)

// The landmarks of the cave.
var (
	stairsCell = image.Pt(32, 38)
	nestCells  = []image.Point{{17, 31}, {49, 29}, {30, 17}}
)

// Populate lays out a new zone.
func Populate(w *ecs.World, cave bool) error {
	if err := tilemap.Of(w).Fill(Area, uint8(TileEdge)); err != nil {
		return err
	}
	land := ecs.Resource[Land](w)
	land.Cave = cave
	for y := range Area.Max.Y {
		for x := range Area.Max.X {
			setTile(w, image.Pt(x, y), land.original(image.Pt(x, y)))
		}
	}
	put := func(kind ecs.Kind, cell image.Point) ecs.Entity { return spawn(w, kind, components.At(Center(cell))) }
	if cave {
		land.Passage = put(KindPassage, stairsCell)
		for _, cell := range nestCells {
			growEmber(w, put(KindNest, cell))
		}
		return nil
	}
	land.Passage = put(KindPassage, mouthCell)
	land.Hearth = put(KindHearth, hearthCell)
	land.Beacon = put(KindBeacon, beaconCell)
	put(KindCart, WestStop)
	setTile(w, chestCell, TileChest)
	ecs.Get[Chest](w, put(KindChest, chestCell)).Goods[ItemWood] = 2
	return nil
}

// ThinkRegrow brings back a tree or a rock where nobody is looking, so that a stored world never runs out.
func (l *Land) ThinkRegrow(ctx LandContext, _ ecs.Duration) {
	const unseen = 9
	w := ctx.World
	cell := image.Pt(w.Rand().IntN(Area.Max.X), w.Rand().IntN(Area.Max.Y))
	if TileAt(w, cell) != l.Ground(cell) {
		return
	}
	for e := range components.SpaceOf(w).Near(Center(cell), unseen) {
		if ecs.Has[components.Mover](w, e) {
			return
		}
	}
	setTile(w, cell, l.original(cell))
}

// Ground returns what a cell is once it has been dug.
func (l *Land) Ground(cell image.Point) Tile {
	switch {
	case l.Cave:
		return TileFloor
	case gladeTile(cell) == TileTrail:
		return TileTrail
	}
	return TileGrass
}

func (l *Land) original(cell image.Point) Tile {
	switch {
	case !cell.In(Area.Inset(2 + Hash(cell)%2)):
		return TileEdge
	case l.Cave:
		return caveTile(cell)
	}
	return gladeTile(cell)
}

func gladeTile(cell image.Point) Tile {
	shore := noise(image.Pt(0, cell.Y), 4) / 34
	inLake := cell.X >= WestStop.X+2+shore && cell.X <= EastStop.X-4+shore
	onLine := cell.Y == hearthCell.Y && cell.X >= WestStop.X-1 && cell.X <= EastStop.X+1
	byLine := cell.X > hearthCell.X && cell.X <= mouthCell.X && max(cell.Y-hearthCell.Y, hearthCell.Y-cell.Y) <= 1
	switch {
	case cell == hearthCell || cell == beaconCell:
		return TilePlinth
	case onLine && inLake:
		return TileTrestle
	case onLine:
		return TileRail
	case inLake:
		return TileWater
	case within(cell, hearthCell, 2) || within(cell, beaconCell, 1) || within(cell, mouthCell, 1) || byLine && cell.Y == hearthCell.Y:
		return TileTrail
	case byLine || within(cell, hearthCell, 5) || within(cell, beaconCell, 3):
		return TileGrass
	case within(cell, mouthCell, 4) && Hash(cell) < 55 || noise(cell.Add(image.Pt(100, 0)), 3) > 70+Hash(cell)/4 || Hash(cell) > 97:
		return TileRock
	case Hash(cell) < noise(cell, 5)-22:
		return TileTree
	}
	return TileGrass
}

func caveTile(cell image.Point) Tile {
	for _, nest := range nestCells {
		switch {
		case within(cell, nest, 2):
			return TileFloor
		case within(cell, nest, 3) && Hash(cell) < 20:
			return TileCrystal
		case within(cell, nest, 3):
			return TileBasalt
		}
	}
	height := noise(cell, 5)
	switch {
	case within(cell, stairsCell, 3):
		return TileFloor
	case height < 13 && !within(cell, stairsCell, 7):
		return TileLava
	case height < 46:
		return TileFloor
	case Hash(cell) < 5:
		return TileCrystal
	}
	return TileEarth
}

func within(cell, center image.Point, radius int) bool {
	way := cell.Sub(center)
	return way.X*way.X+way.Y*way.Y <= radius*radius+radius
}

// Hash gives each cell a number from 0 to 99.
func Hash(cell image.Point) int {
	h := uint32(cell.X)*0x9e3779b1 + uint32(cell.Y)*0x7f4a7c15 + 77
	for range 2 {
		h = (h ^ h>>15) * 0x2c1b3c6d
	}
	return int(h >> 8 % 100)
}

// noise is value noise from 0 to 99, with hills of about a size.
func noise(cell image.Point, size int) int {
	corner := cell.Div(size)
	part := cell.Sub(corner.Mul(size))
	row := func(y int) int {
		return Hash(corner.Add(image.Pt(0, y)))*(size-part.X) + Hash(corner.Add(image.Pt(1, y)))*part.X
	}
	return (row(0)*(size-part.Y) + row(1)*part.Y) / (size * size)
}
