package hud

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/pilot"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/render/canvas"
)

const (
	promptTop = canvas.Height/2 + 96
	hintsTop  = gaugeTop - 34
	tipTime   = 12 // seconds for which a new class's moves are explained
)

// hint says what the key that runs a line does.
type hint struct{ line, does string }

const hintGap = 6

var hintStyle = ui.Plain(16, ui.White)

// space is the room in a hint besides its key and its words.
func (h hint) space() float32 {
	if h.does == "" {
		return hintGap
	}
	return 4 * hintGap
}

func (h *HUD) hintsWidth(hints []hint) (width float32) {
	for _, hint := range hints {
		if hint.line != "" {
			width += h.UI.KeycapWidth(h.Keys.For(hint.line)) + h.UI.Measure(hint.does, hintStyle).X() + hint.space()
		}
	}
	return width
}

// hints draws some in a row in the middle, on a plate. It skips those with no line.
func (h *HUD) hints(y float32, hints ...hint) {
	if width := h.hintsWidth(hints); width > 0 {
		h.UI.Plate(canvas.Rect{X: (h.UI.Size().X() - width) / 2, Y: y - 4, W: width, H: 30}, backing)
		h.bareHints(y, hints...)
	}
}

func (h *HUD) bareHints(y float32, hints ...hint) {
	u := h.UI
	x := (u.Size().X()-h.hintsWidth(hints))/2 + 1.5*hintGap
	for _, hint := range hints {
		if hint.line != "" {
			x = u.Left(u.Keycap(x, y, h.Keys.For(hint.line))+hintGap, y+1, hint.does, hintStyle) + hint.space() - hintGap
		}
	}
}

func (h hint) when(condition bool) hint {
	if condition {
		return h
	}
	return hint{}
}

func (h *HUD) headline(y float32, text string, style canvas.Style) {
	u := h.UI
	size := u.Measure(text, style)
	u.Plate(canvas.Rect{X: (u.Size().X()-size.X())/2 - 14, Y: y - 2, W: size.X() + 28, H: size.Y() + 4}, backing)
	u.Center(u.Size().X()/2, y, text, style)
}

// drawPrompts tells the player what is going on, and what they can do about it.
func (h *HUD) drawPrompts() {
	s := h.Session
	if kind := h.world.KindOf(s.Avatar); kind != h.class {
		h.class, h.classAt, h.followed = kind, h.UI.Seconds, false
	}
	if !s.Playing() {
		h.promptGhost()
	} else if h.Pilot.Plan.Kind != ecs.NoKind {
		h.promptPlan()
	} else if aimed := ecs.Get[components.Buildable](h.world, h.Pilot.Aimed); aimed != nil {
		mark := "Tap to mark for replacement, hold to take down"
		if aimed.Marked {
			mark = "Tap to unmark, hold to take down"
		}
		h.headline(promptTop, h.UI.Borrow(s.Title(h.world.KindOf(h.Pilot.Aimed))), ui.Bold(20, ui.White))
		h.hints(promptTop+36, hint{"+deconstruct", mark})
	}
	if s.Playing() && h.Pilot.Plan.Kind == ecs.NoKind && h.opacity(&h.refusal, refusalTime) == 0 {
		h.promptMoves()
	}
}

func (h *HUD) promptGhost() {
	u, s := h.UI, h.Session
	following := s.Subject != ecs.None && s.Subject != s.Avatar
	if following && !h.followed {
		h.classAt, h.followed = u.Seconds, true
	}
	y, explain := float32(hintsTop), !following || h.age(h.classAt) < tipTime/2
	if explain && (s.Demo == nil || s.Subject == ecs.None || following) {
		y -= 36
		h.hints(hintsTop, hint{"use", "Join a team"}.when(s.Demo == nil && s.Side == game.Neutral), hint{"use", "Choose a class"}.when(s.Demo == nil && s.Waiting()),
			hint{"+attack", "Follow the next player"}.when(!s.Own), hint{"+jump", "Stop following"}.when(following), hint{"toggle chase", "Camera"}.when(following))
	}
	if following {
		h.headline(y, u.Say("Following ").Bytes(s.Name(game.PlayerOf(h.world, s.Subject))).Done(), ui.Bold(20, u.Accent))
	}

	player := ecs.Get[game.Player](h.world, s.Player)
	if !s.Waiting() || player == nil || player.Choice == ecs.NoKind {
		return
	}
	text := u.Say("Spawning: ").Bytes(s.Title(player.Choice))
	if economy := game.EconomyOf(h.world, s.Side); economy != nil && economy.Spawns == 0 {
		text.Text(". Your team has nowhere to spawn")
	} else if player.Place > 1 {
		text.Text(". You are number ").Int(int(player.Place)).Text(" in the queue")
	}
	h.headline(promptTop, text.Done(), ui.Bold(24, ui.White))
}

func (h *HUD) promptPlan() {
	u, plan := h.UI, &h.Pilot.Plan
	text := u.Say("").Bytes(h.Session.Title(plan.Kind))
	if cost := ecs.OfKind[components.Buildable](h.world, plan.Kind).Cost; cost > 0 {
		text.Text(", ").Int(int(cost)).Text(" build points")
	}
	if miner := ecs.OfKind[components.Mining](h.world, plan.Kind); miner != nil {
		text.Text(", about ").Int(int(100*miner.EfficiencyAt(h.world, plan.Position) + 0.5)).Text("% efficient here")
	}
	if len(plan.Replaces) > 0 {
		text.Text(", replaces ").Int(len(plan.Replaces)).Text(" marked")
	}
	line, allowed := message{parts: [3]words{{text.Done(), ui.Green}}, at: u.Seconds}, plan.Refusal == components.RefusalNone
	if !allowed {
		line.parts[0].color = ui.White
	}
	y := h.banner(canvas.Height/2-130, &line, 1)
	if !allowed {
		line.parts[0] = words{game.Explain(plan.Refusal), ui.Red}
		h.banner(y, &line, 1)
	}
	h.hints(hintsTop, hint{"+attack", "Place"}.when(allowed), hint{"+special", "Cancel"})
}

// promptMoves offers what the player can do here, and for a while explains a new class.
func (h *HUD) promptMoves() {
	u, s, w := h.UI, h.Session, h.world
	fresh, ability, second := h.age(h.classAt) < tipTime, "Leap", "+special"
	if ecs.Has[game.Pounce](w, s.Subject) {
		ability = "Hold to pounce"
	} else if ecs.Has[game.Trample](w, s.Subject) {
		ability = "Hold while running to charge"
	}
	if pilot.HasAbility(w, s.Subject) {
		second = "+altfire"
	}
	weapon, build := ecs.OfKind[components.Weapon](w, s.Held()), "Build"
	if player := ecs.Get[game.Player](w, s.Player); player != nil && player.BuildWait > 0 {
		build = u.Say("Build in ").Int(int(player.BuildWait.Seconds()) + 1).Text(" s").Done()
	}
	h.hints(hintsTop,
		hint{"menu build", build}.when(s.Tool() != nil),
		hint{"use", "Armoury"}.when(s.AtArmoury()),
		hint{"use", "Evolve"}.when(s.Side == game.Aliens && (fresh || h.canEvolve())),
		hint{"+crouch", "Walk on walls"}.when(fresh && ecs.Has[game.WallWalk](w, s.Subject)),
		hint{"+special", ability}.when(fresh && pilot.HasAbility(w, s.Subject)),
		hint{second, "Second attack"}.when(fresh && weapon != nil && weapon.Secondary != ecs.NoKind))
}

// canEvolve reports whether a dearer class is unlocked and within the player's means.
func (h *HUD) canEvolve() bool {
	s, player := h.Session, ecs.Get[game.Player](h.world, h.Session.Player)
	worth := ecs.Get[game.Item](h.world, s.Subject).Price
	for _, class := range s.Catalogue(game.Aliens).Classes {
		if more := ecs.OfKind[game.Item](h.world, class).Price - worth; more > 0 && player != nil && more <= player.Credits && game.IsUnlocked(h.world, class) {
			return true
		}
	}
	return false
}
