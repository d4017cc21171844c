package main

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/art"
	"github.com/chitin-ecs/chitin/examples/ember/game"
)

var help = []string{"WASD: walk", "Click: dig, build", "Space: strike", "E: use  Q: drop", "Enter: chat", "N: change name", "L: leave party", "M: mute  H: hide"}

type hud struct {
	font              art.Font
	buttons           []button
	banner, complaint line
	chat              []line
	helpToggled       bool
}

// line is text that shows until a time.
type line struct {
	text  string
	until float64
}

func (a *app) announce(text string) { a.banner = line{text, a.now + 4} }

func (a *app) note(text string) {
	a.chat = append(a.chat[max(len(a.chat)-4, 0):], line{text, a.now + 12})
}

func (a *app) complain(text string) {
	a.complaint = line{text, a.now + 1.5}
	a.speaker.Play(buzz, 0.6)
}

func itemName(item game.Item) string { return strings.ToLower(item.String()) }

func (a *app) drawHUD() {
	a.drawLabels()
	a.drawCursor()
	a.drawPrompts()
	a.drawBag()
	a.drawCamp()
	a.drawRecipes()
	a.drawChest()
	a.drawChat()

	text, goal := a.hint()
	a.writeWrapped(text, image.Pt(a.size.X/2, a.size.Y-46), gold)
	if goal != (mgl32.Vec3{}) {
		a.point(goal)
	}
	if a.now < a.banner.until {
		a.writeWrapped(a.banner.text, image.Pt(a.size.X/2, 40), white)
	}
	if isNew := !a.hero.Pick; isNew != a.helpToggled {
		a.fill(image.Rect(a.size.X-92, 41, a.size.X-2, 44+len(help)*art.LineHeight), night, 0.7)
		for i, text := range help {
			a.font.Draw(a.screen, text, image.Pt(a.size.X-89, 43+i*art.LineHeight), grey)
		}
	}
}

// point draws an arrow over a place, or toward it if it is far.
func (a *app) point(goal mgl32.Vec3) {
	const far = 5
	arrow := figure{picture: a.sprites["arrow"]}
	way := goal.Sub(a.position())
	bounce := float32(math.Sin(a.now*6)) / 8
	switch {
	case way.Len() > far:
		arrow.foot = a.toScreen(a.position().Add(way.Normalize().Mul(2.5 + bounce))).Add(image.Pt(0, 4))
		arrow.turn = -math.Atan2(float64(way.Y()), float64(way.X()))
	case way.Len() > a.land.Reach:
		arrow.foot = a.toScreen(goal.Add(mgl32.Vec3{0, 1.1 + bounce, 0}))
		arrow.turn = math.Pi / 2
	default:
		return
	}
	a.draw(arrow)
}

// drawLabels puts health under things, and names over them.
func (a *app) drawLabels() {
	w := a.world
	var taken []image.Rectangle
	for e, health := range ecs.Each[components.Health](w) {
		at := a.toScreen(game.Position(w, e))
		if health.Share() < 1 && e != a.me {
			a.bar(image.Rect(-7, 7, 7, 10).Add(at), health.Share(), red)
		}
		client := ecs.Get[components.Client](w, e)
		if client == nil || e == a.me && nearest[components.Health](a, 3, nil) != ecs.None { // mine gives way in a crowd
			continue
		}
		at.Y -= 20
		if game.Carried(w, e) != ecs.None {
			at.Y -= 9
		}
		colour := white
		if a.inParty(e) {
			colour = green
		}
		if a.inParty(e) && !at.In(a.screen.Bounds()) { // the party is seen at any distance
			at = image.Pt(min(max(at.X, 36), a.size.X-36), min(max(at.Y, 42), a.size.Y-60))
		}
		name := client.Name.String() + strings.Repeat("*", int(min(max(client.Score, 0), 5)))
		area := image.Rect(-a.font.Width(name)/2, 0, a.font.Width(name)/2, art.LineHeight-2).Add(at)
		for slices.ContainsFunc(taken, area.Overlaps) {
			area = area.Sub(image.Pt(0, 1))
		}
		taken = append(taken, area)
		a.write(name, image.Pt(at.X, area.Min.Y), colour)
	}
}

// drawPrompts says what the keys E and P would do.
func (a *app) drawPrompts() {
	at := a.size.Div(2).Add(image.Pt(0, 9))
	say := func(text string, colour color.RGBA) {
		a.write(text, at, colour)
		at.Y += art.LineHeight
	}
	if e, verb := a.usable(); e != ecs.None && components.Living(a.world, a.me) {
		say("E: "+verb, gold)
	}
	if a.now < a.complaint.until {
		say(a.complaint.text, red)
	}
	if e := a.stranger(); e != ecs.None {
		text := "P: invite " + game.Name(a.world, e) + " to a party"
		if ecs.Get[game.Hero](a.world, e).Invited == a.me {
			text = "P: join " + game.Name(a.world, e) + "'s party"
		} else if a.hero.Invited == e {
			text = game.Name(a.world, e) + " is invited"
		}
		a.font.Draw(a.screen, text, image.Pt(3, 30), green)
	}
}

func (a *app) drawCursor() {
	square := func(cell image.Point) image.Rectangle {
		return image.Rect(-8, -8, 8, 8).Add(a.toScreen(game.Center(cell)))
	}
	switch cell := tilemap.Of(a.world).CellAt(a.toWorld(cursor())); {
	case a.building != ecs.NoKind:
		ghost := figure{picture: a.sprites[a.world.KindName(a.building)], foot: square(cell).Min.Add(image.Pt(8, 16))}
		if !a.canBuild(cell) {
			ghost.tint = tinted(red)
		}
		ghost.tint.ScaleAlpha(0.7)
		a.draw(ghost)
	case a.aimed.OK:
		area := square(a.aimed.Value)
		a.frame(area, white)
		vein, _ := a.land.Vein(game.TileAt(a.world, a.aimed.Value))
		if a.hero.Blows > 0 && a.aimed.Value == image.Pt(int(a.hero.DigX), int(a.hero.DigY)) {
			a.bar(image.Rect(0, 16, 16, 20).Add(area.Min), float32(a.hero.Blows)/float32(max(vein.Blows, 1)), gold)
		}
	}
}

func (a *app) drawBag() {
	a.fill(image.Rect(2, 2, 90, 28), night, 0.7)
	a.icon("heart", "", image.Pt(4, 4), white)
	a.bar(image.Rect(15, 6, 86, 12), ecs.Get[components.Health](a.world, a.me).Share(), red)
	for item, count := range a.hero.Bag {
		a.icon(itemName(game.Item(item)), fmt.Sprint(count), image.Pt(4+28*item, 15), white)
	}
}

// drawCamp shows the clock, the fire and the beacon.
func (a *app) drawCamp() {
	hearth := ecs.Get[game.Hearth](a.world, a.land.Hearth)
	beacon := ecs.Get[game.Beacon](a.world, a.land.Beacon)
	if hearth == nil || beacon == nil {
		return
	}
	corner := image.Pt(a.size.X-92, 2)
	a.fill(image.Rect(0, 0, 90, 37).Add(corner), night, 0.7)
	next := map[game.Phase]string{game.PhaseDay: "Night in", game.PhaseNight: "Dawn in", game.PhaseVigil: "Hold out for", game.PhaseBlaze: "Blazing for"}
	a.write(fmt.Sprintf("%s %.0f s", next[a.sky.Phase], a.sky.Left.Seconds()), corner.Add(image.Pt(45, 2)), white)
	colour := gold
	if hearth.Fuel < 15*ecs.Second && int(a.now*4)%2 == 0 {
		colour = red
	}
	a.font.Draw(a.screen, "Fire", corner.Add(image.Pt(3, 13)), grey)
	a.bar(image.Rect(24, 14, 86, 21).Add(corner), hearth.Fuel.Seconds()/hearth.Capacity.Seconds(), colour)
	a.font.Draw(a.screen, "Beacon", corner.Add(image.Pt(3, 25)), grey)
	for i := range int(beacon.Needs) {
		ember := figure{picture: a.sprites["Ember"], foot: corner.Add(image.Pt(44+11*i, 34))}
		if i >= int(beacon.Embers) {
			ember.tint = tinted(slate)
		}
		a.draw(ember)
	}
}

func (a *app) drawRecipes() {
	const width, height = 50, 29
	kinds := ecs.KindsWith[game.Recipe](a.world)
	for i, kind := range kinds {
		recipe := ecs.OfKind[game.Recipe](a.world, kind)
		name := a.world.KindName(kind)
		corner := image.Pt((a.size.X-len(kinds)*width)/2+i*width, a.size.Y-height-2)
		area := image.Rect(1, 0, width-1, height).Add(corner)
		if a.addButton(area, "", func() { a.choose(kind) }) || kind == a.building {
			about := name + ": " + recipe.About.String() + "."
			if kind == a.building {
				about += " Click to build, Esc to stop."
			}
			a.writeWrapped(about, image.Pt(a.size.X/2, a.size.Y-58), white)
		}
		owned := game.Owns(a.world, a.me, kind)
		colour := grey
		switch {
		case kind == a.building:
			a.frame(area, gold)
			colour = gold
		case !owned && a.hero.Lacks(recipe) == nil:
			a.frame(area, green)
			colour = white
		}
		picture := a.sprites[name]
		if picture != nil && picture.Bounds().Dy() > 17 { // the wall is too tall
			picture = picture.SubImage(image.Rect(0, picture.Bounds().Dy()-15, 18, picture.Bounds().Dy())).(*ebiten.Image)
		}
		a.draw(figure{picture: picture, foot: corner.Add(image.Pt(13, 27))})
		a.font.Draw(a.screen, fmt.Sprint(i+1, " ", name), corner.Add(image.Pt(3, 2)), colour)
		if owned {
			a.font.Draw(a.screen, "made", corner.Add(image.Pt(23, 15)), green)
			continue
		}
		for row, stack := range recipe.Cost.Items() {
			colour := white
			if a.hero.Bag[stack.Item] < stack.Count {
				colour = red
			}
			a.icon(itemName(stack.Item), fmt.Sprint(stack.Count), corner.Add(image.Pt(27, 19-8*(recipe.Cost.Len()-1-row))), colour)
		}
	}
}

func (a *app) drawChest() {
	opened := a.hero.Opened
	chest := ecs.Get[game.Chest](a.world, opened)
	if chest == nil {
		return
	}
	corner := image.Pt(4, 56)
	a.fill(image.Rect(0, 0, 132, 58).Add(corner), night, 0.85)
	a.write("In the chest", corner.Add(image.Pt(66, 2)), gold)
	for i, count := range chest.Goods {
		item := game.Item(i)
		row := corner.Add(image.Pt(4, 14+14*i))
		a.icon(itemName(item), fmt.Sprint(count), row, white)
		mine := a.hero.Bag[item]
		for column, label := range []string{"take", "put 1", "put all"} {
			moved := []int16{-count, min(mine, 1), mine}[column]
			a.addButton(image.Rect(0, 0, 31, 12).Add(row).Add(image.Pt(29+32*column, 0)), label, func() {
				send(a, game.Stow{Chest: opened, Item: item, Count: moved}, 0)
			})
		}
	}
}

func (a *app) drawChat() {
	at := image.Pt(4, a.size.Y-70)
	if a.prompt != "" {
		a.fill(image.Rect(-2, -1, 260, art.LineHeight).Add(at), night, 0.85)
		a.font.Draw(a.screen, a.prompt+": "+a.typed+"_", at, gold)
	}
	for i, line := range a.chat {
		if a.now < line.until || a.prompt != "" {
			a.font.Draw(a.screen, line.text, at.Sub(image.Pt(0, (len(a.chat)-i)*art.LineHeight+2)), white)
		}
	}
}
