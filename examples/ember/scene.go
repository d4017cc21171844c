package main

import (
	"cmp"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/art"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/level"
)

const tileSize = 16 // pixels

// The ground, in layers. A tile that is in none of them stands on what it would be once dug.
var layers = []map[game.Tile]art.Patch{
	{game.TileGrass: {Size: 16, Fill: 0x5aa552, Fleck: 0x4f984d}, game.TileFloor: {Size: 16, Fill: 0x7d7896, Fleck: 0x625d7c}},
	{
		game.TileTrail: {Size: 22, Rounding: 5, Fill: 0xbf9f68, Fleck: 0xab8a58}, game.TileLava: {Size: 24, Rounding: 6, Fill: 0x5a2530, Fleck: 0x5a2530},
		game.TileWater: {Size: 26, Rounding: 7, Fill: 0xdcc88a, Fleck: 0xc9b378},
	},
	{game.TileEdge: {Size: 24, Rounding: 7, Fill: 0x24493a, Fleck: 0x1c3d33}},
	{game.TileWater: {Size: 20, Rounding: 4, Fill: 0x3a7fc2, Fleck: 0x5499d4}, game.TileLava: {Size: 18, Rounding: 3, Fill: 0xf0622a, Fleck: 0xffc750}},
}

// The cave's walls.
var blocks = map[game.Tile]art.Patch{
	game.TileEarth:   {Size: 16, Fill: 0xa67a52, Fleck: 0x8d6444, Face: 0x66432f},
	game.TileCrystal: {Size: 16, Fill: 0xa67a52, Fleck: 0x8ff0f0, Face: 0x66432f},
	game.TileBasalt:  {Size: 16, Fill: 0x45405e, Fleck: 0xb85a48, Face: 0x2c2840},
	game.TileEdge:    {Size: 16, Fill: 0x1d1828, Fleck: 0x272135, Face: 0x2c2840},
}

var cloaks = []uint32{0xe8534a, 0x4f9ff0, 0xf5c542, 0xc678e8, 0x4fd6c0, 0xf28fb5, 0xf0f0e8}

type scene struct {
	screen  *ebiten.Image
	sprites map[string]*ebiten.Image
	patches map[art.Patch][4]*ebiten.Image
	glow    *ebiten.Image
	light   *ebiten.Image // as large as the screen
	ambient mgl32.Vec3
	figures []figure
}

// figure is a picture to draw. Those with a greater depth are in front.
type figure struct {
	picture *ebiten.Image
	foot    image.Point // the middle of its lower edge
	depth   int
	tint    ebiten.ColorScale
	flipped bool
	turn    float64 // radians, around its middle
}

func newScene() scene {
	s := scene{sprites: art.Sprites(), patches: map[art.Patch][4]*ebiten.Image{}, glow: art.Glow()}
	for _, layer := range append(layers, blocks) {
		for _, patch := range layer {
			s.patches[patch] = patch.Variants()
		}
	}
	return s
}

func tinted(c color.Color) (tint ebiten.ColorScale) {
	tint.ScaleWithColor(c)
	return tint
}

func (s *scene) draw(f figure) {
	if f.picture == nil { // a kind from a newer server
		return
	}
	size := f.picture.Bounds().Size()
	options := ebiten.DrawImageOptions{ColorScale: f.tint}
	options.GeoM.Translate(float64(-size.X/2), float64(-size.Y/2))
	if f.flipped {
		options.GeoM.Scale(-1, 1)
	}
	options.GeoM.Rotate(f.turn)
	options.GeoM.Translate(float64(f.foot.X), float64(f.foot.Y-size.Y+size.Y/2))
	s.screen.DrawImage(f.picture, &options)
}

func pixels(at mgl32.Vec3) image.Point {
	return image.Pt(int(math.Round(float64(at.X())*tileSize)), -int(math.Round(float64(at.Y())*tileSize)))
}

// toScreen has the player in the middle. The world's y is up, and the screen's is down.
func (a *app) toScreen(at mgl32.Vec3) image.Point { return pixels(at).Sub(a.camera) }

func (a *app) toWorld(p image.Point) mgl32.Vec3 {
	p = p.Add(a.camera)
	return mgl32.Vec3{float32(p.X) / tileSize, float32(-p.Y) / tileSize, 0}
}

// cellsInView runs from the top of the screen to the bottom.
func (a *app) cellsInView(yield func(image.Point) bool) {
	low := tilemap.Of(a.world).CellAt(a.toWorld(image.Pt(0, a.size.Y))).Sub(image.Pt(1, 2))
	high := tilemap.Of(a.world).CellAt(a.toWorld(image.Pt(a.size.X, 0))).Add(image.Pt(1, 1))
	for y := high.Y; y >= low.Y; y-- {
		for x := low.X; x <= high.X; x++ {
			if !yield(image.Pt(x, y)) {
				return
			}
		}
	}
}

func (a *app) drawScene() {
	a.drawGround()
	a.figures = a.figures[:0]
	for cell := range a.cellsInView {
		a.addTile(cell)
	}
	for e, t := range ecs.Each[components.Transform](a.world) {
		a.addEntity(e, t)
	}
	slices.SortStableFunc(a.figures, func(a, b figure) int { return cmp.Compare(a.depth, b.depth) })
	for _, f := range a.figures {
		a.draw(f)
	}
}

func (a *app) drawGround() {
	a.screen.Fill(art.RGB(layers[0][a.land.Ground(image.Point{})].Fill))
	for _, layer := range layers {
		for cell := range a.cellsInView {
			tile := game.TileAt(a.world, cell)
			variant := game.Hash(cell)
			switch tile {
			case game.TileWater, game.TileTrestle:
				tile = game.TileWater
				variant += int(a.now + float64(variant)/100)
			case game.TileLava:
				variant += int(a.now * 2)
			case game.TilePlinth, game.TileRail:
				tile = game.TileTrail
			case game.TileEdge:
			default:
				tile = a.land.Ground(cell)
			}
			if patch, ok := layer[tile]; ok {
				foot := a.toScreen(game.Center(cell)).Add(image.Pt(0, patch.Size/2+art.FaceHeight))
				a.draw(figure{picture: a.patches[patch][variant%4], foot: foot})
			}
		}
	}
}

func (a *app) addTile(cell image.Point) {
	const flat = -1000 // the depth of what lies on the ground
	tile := game.TileAt(a.world, cell)
	hash := game.Hash(cell)
	foot := a.toScreen(game.Center(cell)).Add(image.Pt(0, tileSize/2))
	f := figure{picture: a.sprites[tile.String()], foot: foot, depth: foot.Y - 4}
	if a.now-a.chipped[cell] < 0.12 {
		f.foot.X += int(a.now*40)%3 - 1
		f.tint.Scale(1.4, 1.4, 1.4, 1)
	}
	patch, isBlock := blocks[tile]
	switch {
	case tile == game.TileEdge && !a.land.Cave:
		f.picture = a.sprites["Tree"]
		f.tint = tinted(art.RGB(0x7088a0))
		f.foot = f.foot.Add(image.Pt(hash%5-2, hash%3))
	case tile == game.TileRock || tile == game.TileTree:
		f.foot = f.foot.Add(image.Pt(hash%3-1, hash/3%3-1))
		f.tint.Scale(1-float32(hash%4)/14, 1-float32(hash%3)/20, 1-float32(hash%5)/30, 1)
	case isBlock:
		f.foot.Y += 3 // or it would hide half of a hero behind it
		block := f
		block.picture = a.patches[patch][hash%4]
		a.figures = append(a.figures, block)
		// An outline, where no neighbour covers it.
		a.fill(image.Rect(-9, -17-art.FaceHeight, 9, 1).Add(f.foot), night, 1)
		f.foot.Y -= art.FaceHeight // any crystal is on top
	case tile == game.TileRail || tile == game.TileTrestle:
		f.picture = a.sprites["Rail"]
		f.depth = flat
	case tile == game.TileGrass && hash%9 == 0:
		f.picture = a.sprites[[]string{"tuft", "flower", "tuft"}[hash/9%3]]
		f.depth = flat
		f.flipped = hash%2 == 0
	}
	if f.picture != nil {
		a.figures = append(a.figures, f)
	}
}

func (a *app) addEntity(e ecs.Entity, t *components.Transform) {
	w := a.world
	foot := a.toScreen(t.Position).Add(image.Pt(0, 6))
	f := figure{picture: a.sprites[w.KindName(w.KindOf(e))], foot: foot, depth: foot.Y}
	if a.now-a.hurt[e] < 0.12 {
		f.tint.Scale(6, 3, 3, 1)
	}
	bob := int(math.Round(math.Sin(a.now*7 + float64(e.Index()))))
	switch {
	case ecs.Has[game.Recipe](w, e): // its tile shows it
		return
	case ecs.Has[game.Hero](w, e):
		a.addHero(e, t, f)
		return
	case ecs.Has[components.Deck](w, e):
		f.foot.Y += 7
		f.depth -= 2 * tileSize
	case ecs.Has[game.Passage](w, e):
		f.depth -= tileSize
	case ecs.Has[game.Prowler](w, e):
		f.foot.Y += bob
	case ecs.Has[game.Cargo](w, e):
		f.foot.Y += bob - 3
		f.depth++
		if !a.isFreeEmber(e) {
			f.foot.Y -= 12
		}
	}
	a.figures = append(a.figures, f)
}

func (a *app) addHero(e ecs.Entity, t *components.Transform, body figure) {
	w := a.world
	body.picture = a.sprites["stand"]
	stride := int(a.now*10) % 4
	if t.Velocity.Len() > 0.5 && stride%2 == 0 {
		body.picture = a.sprites["stride"]
		body.flipped = stride == 0
		body.foot.Y--
	}
	if !components.Living(w, e) {
		body.turn = math.Pi / 2
	}
	cloak := body
	cloak.picture = a.sprites["cloak"]
	cloak.tint.ScaleWithColor(a.colourOf(e))

	// The tool sweeps through the aim after each blow.
	blow := a.blows[e]
	yaw := float64(mgl32.DegToRad(t.Yaw))
	tool := figure{picture: a.sprites[w.KindName(ecs.Get[components.Arsenal](w, e).Held)], depth: body.depth}
	if a.now-blow.at < 0.4 && blow.digs && ecs.Get[game.Hero](w, e).Pick {
		tool.picture = a.sprites["Pick"]
	}
	sweep := 1.1
	if done := (a.now - blow.at) / 0.2; done < 1 {
		sweep -= 2.4 * done
	}
	yaw += math.Copysign(1, math.Cos(yaw)) * sweep
	tool.turn = math.Pi/4 - yaw
	tool.foot = body.foot.Add(image.Pt(int(10*math.Cos(yaw)), -int(9*math.Sin(yaw))))
	a.figures = append(a.figures, tool, cloak, body)
	isWet := components.SpaceOf(w).Contents(level.Box{}, t.Position)&level.Water != 0
	if isWet && ecs.Get[components.Mover](w, e).Carrier == ecs.None {
		a.figures = append(a.figures, figure{picture: a.sprites["ripple"], foot: body.foot.Add(image.Pt(0, 2)), depth: body.depth, flipped: stride < 2})
	}
}

func (a *app) colourOf(hero ecs.Entity) color.RGBA {
	return art.RGB(cloaks[crc32.ChecksumIEEE([]byte(game.Name(a.world, hero)))%uint32(len(cloaks))])
}
