package main

import (
	"errors"
	"image"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/ember/game"
	"github.com/chitin-ecs/chitin/netsync"
)

// workPeriod is the seconds between blows, which keeps within the limit on Dig.
const workPeriod = 0.27

type controls struct {
	building ecs.Kind // that a click places
	aimed    ecs.Opt[image.Point]
	workedAt float64
	onButton bool // the click began on one

	prompt string // what is being typed: "Say", "Name" or nothing
	typed  string
}

func held(keys ...ebiten.Key) float32 {
	for _, key := range keys {
		if ebiten.IsKeyPressed(key) {
			return 1
		}
	}
	return 0
}

var pressed = inpututil.IsKeyJustPressed

func cursor() image.Point { return image.Pt(ebiten.CursorPosition()) }

func (a *app) readControls() {
	var input components.Input
	pointed := a.toWorld(cursor())
	input.Yaw, _ = components.Angles(pointed.Sub(a.position()))
	if a.prompt != "" {
		a.readTyping()
	} else {
		input.Move = mgl32.Vec2{
			held(ebiten.KeyD, ebiten.KeyRight) - held(ebiten.KeyA, ebiten.KeyLeft),
			held(ebiten.KeyW, ebiten.KeyUp) - held(ebiten.KeyS, ebiten.KeyDown),
		}
		input.Fire = a.readMouse(pointed) || held(ebiten.KeySpace) > 0
		a.readKeys()
	}
	if foe := nearest[game.Prowler](a, 2.5, nil); foe != ecs.None && held(ebiten.KeySpace) > 0 {
		input.Yaw, _ = components.Angles(game.Position(a.world, foe).Sub(a.position()))
	}
	netsync.SetInput(a.session.Client, input)
}

// readMouse presses a button, digs or builds. It reports whether the click is left for the weapon.
func (a *app) readMouse(pointed mgl32.Vec3) (strikes bool) {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		a.onButton = a.click(cursor())
	}
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) {
		a.building = ecs.NoKind
	}
	cell := tilemap.Of(a.world).CellAt(pointed)
	a.aimed = a.aim(pointed)
	switch {
	case !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || a.onButton:
	case nearest[game.Prowler](a, 2, nil) != ecs.None:
		return true
	case a.building != ecs.NoKind && a.canBuild(cell):
		send(a, game.Build{What: a.building, X: int16(cell.X), Y: int16(cell.Y)}, 0.12)
	case a.building != ecs.NoKind:
	case a.aimed.OK:
		send(a, game.Dig{X: int16(a.aimed.Value.X), Y: int16(a.aimed.Value.Y)}, workPeriod)
	default:
		return true
	}
	return false
}

// aim returns the cell to dig: the one that is pointed at, or else the first natural one on the way there.
func (a *app) aim(pointed mgl32.Vec3) ecs.Opt[image.Point] {
	way := components.Unit(pointed.Sub(a.position()))
	for step := range 8 {
		cell := tilemap.Of(a.world).CellAt(pointed)
		if step > 0 {
			cell = tilemap.Of(a.world).CellAt(a.position().Add(way.Mul(float32(step) / 4)))
		}
		tile := game.TileAt(a.world, cell)
		_, diggable := a.land.Vein(tile)
		if diggable && game.InReach(a.world, a.me, game.Center(cell)) && (step == 0 || tile < game.TileWall) {
			return ecs.Some(cell)
		}
	}
	return ecs.Opt[image.Point]{}
}

func (a *app) canBuild(cell image.Point) bool {
	components.SpaceOf(a.world).Index()
	return game.InReach(a.world, a.me, game.Center(cell)) && game.CheckSite(a.world, cell) == nil
}

func (a *app) readKeys() {
	for i, kind := range ecs.KindsWith[game.Recipe](a.world) {
		if i < 9 && pressed(ebiten.Key1+ebiten.Key(i)) {
			a.choose(kind)
		}
	}
	if recipe := ecs.OfKind[game.Recipe](a.world, a.building); recipe != nil && a.hero.Lacks(recipe) != nil {
		a.building = ecs.NoKind
	}
	target, _ := a.usable()
	carried := game.Carried(a.world, a.me)
	switch {
	case pressed(ebiten.KeyE) && target == a.land.Passage:
		call(a, game.Travel{})
	case pressed(ebiten.KeyE) && target != ecs.None,
		held(ebiten.KeyE) > 0 && target != ecs.None && target == a.land.Hearth && a.now-a.workedAt > workPeriod:
		a.workedAt = a.now
		call(a, game.Use{Target: target})
	case pressed(ebiten.KeyQ) && carried != ecs.None:
		call(a, game.Use{Target: carried})
	case pressed(ebiten.KeyP) && a.stranger() != ecs.None:
		call(a, game.Invite{Whom: a.stranger()})
	case pressed(ebiten.KeyL):
		call(a, game.Invite{})
	case pressed(ebiten.KeyEscape):
		a.building = ecs.NoKind
	case pressed(ebiten.KeyH):
		a.helpToggled = !a.helpToggled
	case pressed(ebiten.KeyM):
		a.speaker.Muted = !a.speaker.Muted
	case pressed(ebiten.KeyN):
		a.prompt = "Name"
	case pressed(ebiten.KeyEnter):
		a.prompt = "Say"
	}
}

// choose crafts a tool, or takes up a building to place.
func (a *app) choose(kind ecs.Kind) {
	recipe := ecs.OfKind[game.Recipe](a.world, kind)
	switch err := a.hero.Lacks(recipe); {
	case recipe.IsTool():
		send(a, game.Craft{What: kind}, 0)
	case a.building == kind:
		a.building = ecs.NoKind
	case err != nil:
		a.refused(err)
	default:
		a.building = kind
	}
}

func (a *app) readTyping() {
	longest := map[string]int{"Name": 16, "Say": 60}[a.prompt]
	for _, r := range ebiten.AppendInputChars(nil) {
		if len(a.typed)+utf8.RuneLen(r) <= longest {
			a.typed += string(r)
		}
	}
	switch {
	case pressed(ebiten.KeyBackspace):
		_, size := utf8.DecodeLastRuneInString(a.typed)
		a.typed = a.typed[:len(a.typed)-size]
		return
	case pressed(ebiten.KeyEscape), pressed(ebiten.KeyEnter) && a.typed == "":
	case !pressed(ebiten.KeyEnter):
		return
	case a.prompt == "Name":
		call(a, game.Rename{Name: a.typed})
	default:
		a.refused(a.session.Shout(a.typed)) // which reaches both zones
	}
	a.prompt = ""
	a.typed = ""
}

// send sends a predicted command, unless the last was less than some seconds ago.
func send[C any](a *app, command C, pause float64) {
	if a.now-a.workedAt >= pause {
		a.workedAt = a.now
		a.refused(netsync.Send(a.session.Client, command))
	}
}

func call[C netsync.Request[R], R any](a *app, command C) {
	a.refused(netsync.Call(a.session.Client, command, func(_ R, err error) { a.refused(err) }))
}

// refused shows an error, if there is one.
func (a *app) refused(err error) {
	refusal, ok := errors.AsType[*netsync.CommandError](err)
	switch {
	case ok && errors.Is(err, netsync.ErrRefused):
		a.complain(refusal.Text)
	case errors.Is(err, netsync.ErrLimited):
		a.complain("not so fast")
	case err != nil && !errors.Is(err, netsync.ErrSessionEnded): // the screen says so already
		a.complain(err.Error())
	}
}
