package hud

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/ui"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
)

// words is text in a colour.
type words struct {
	text  string
	color mgl32.Vec4
}

// message is a line on the screen.
type message struct {
	parts [3]words
	at    float64
	mine  bool // it is about the viewer
}

// alarm is a base that is under attack.
type alarm struct {
	place mgl32.Vec3
	at    float64
}

// messages is what the server has lately told the player.
type messages struct {
	kills, chat, notices recent[message]
	refusal              message
	alarms               recent[alarm]
}

func (h *HUD) listenForMessages() {
	c := h.Session.Client
	c.OnWorld(func() { h.kills, h.notices, h.alarms = recent[message]{}, recent[message]{}, recent[alarm]{} })
	netsync.OnEvent(c, h.onKilled)
	netsync.OnEvent(c, func(e ecs.Entity, said game.Said) { h.hear(e, ": ", said.Text, ui.White) })
	netsync.OnEvent(c, func(e ecs.Entity, said game.SaidToTeam) { h.hear(e, " (team): ", said.Text, ui.Green) })
	netsync.OnEvent(c, func(e ecs.Entity, joined game.Joined) {
		if client := ecs.Get[components.Client](h.world, e); client != nil && !client.Bot {
			h.Tell(client.Name.String() + " joined the " + strings.ToLower(SideTitle(joined.Side)))
		}
	})
	netsync.OnEvent(c, func(_ ecs.Entity, refused game.Refused) {
		h.Print(game.Explain(refused.Why))
		h.Refuse(game.Explain(refused.Why))
	})
	netsync.OnEvent(c, func(_ ecs.Entity, ended game.MatchEnded) {
		if side := h.Session.Side; side == game.Neutral || side == ended.Winner {
			h.Sound(assets.CueVictory)
		} else {
			h.Sound(assets.CueDefeat)
		}
	})
	h.listenToTeam()
}

// onTeamEvent skips the other team's events, which a server's demo has too.
func onTeamEvent[E any](h *HUD, hook func(ecs.Entity, E)) {
	netsync.OnEvent(h.Session.Client, func(e ecs.Entity, event E) {
		if h.Session.Avatar != ecs.None || components.SideOf(h.world, e) == h.Session.ShownSide() {
			hook(e, event)
		}
	})
}

func (h *HUD) listenToTeam() {
	s := h.Session
	onTeamEvent(h, func(_ ecs.Entity, attacked game.BaseAttacked) {
		text := "Our base is under attack"
		if attacked.Base.Outpost {
			text = "An outpost is under attack"
		}
		h.notify(text, ui.Red, assets.CueBaseWarning)
		h.alarms.add(alarm{attacked.Base.Center, h.UI.Seconds})
	})
	onTeamEvent(h, func(e ecs.Entity, warning components.MainWarning) {
		states := [...]string{"is under attack", "is badly damaged", "is about to fall"}
		h.notify("The "+s.Describe(h.world.KindOf(e))+" "+states[min(max(int(warning.Level), 1), len(states))-1], ui.Red, assets.CueBaseWarning)
	})
	onTeamEvent(h, func(_ ecs.Entity, lost game.Lost) {
		h.kills.add(message{parts: [3]words{h.named(lost.By), {"destroyed", ui.Grey}, {s.Describe(lost.What), SideColor(s.ShownSide())}}, at: h.UI.Seconds})
		if ecs.OfKind[components.MainBuildable](h.world, lost.What) != nil {
			h.notify("The "+s.Describe(lost.What)+" is lost. Build another!", ui.Red, assets.CueBaseWarning)
		}
	})
	onTeamEvent(h, func(_ ecs.Entity, completed game.Completed) {
		if ecs.OfKind[components.MainBuildable](h.world, completed.What) != nil {
			h.notify("The "+s.Describe(completed.What)+" is ready", ui.Green, assets.CueUnlock)
		}
	})
	onTeamEvent(h, h.onUnlocked)
}

// onUnlocked joins the items of one threshold into one notice.
func (h *HUD) onUnlocked(_ ecs.Entity, unlocked game.Unlocked) {
	heading, color, cue := "Unlocked: ", ui.Green, assets.CueUnlock
	if !unlocked.Open {
		heading, color, cue = "Locked again: ", ui.Amber, assets.CueRefusal
	}
	if h.notices.len() > 0 {
		if last := h.notices.get(0); last.at == h.UI.Seconds && strings.HasPrefix(last.parts[0].text, heading) {
			last.parts[0].text += ", " + h.Session.Describe(unlocked.Item)
			return
		}
	}
	h.notify(heading+h.Session.Describe(unlocked.Item), color, cue)
}

func (h *HUD) named(player ecs.Entity) words {
	return words{string(h.Session.Name(player)), SideColor(components.SideOf(h.world, player))}
}

func (h *HUD) onKilled(victim ecs.Entity, killed game.Killed) {
	s := h.Session
	killer, via := h.named(killed.Killer), s.Describe(killed.Via)
	if killed.Killer == victim {
		killer = words{}
	}
	parts := [3]words{killer, {via + " »", ui.Grey}, h.named(victim)}
	if via == "" && killer.text == "" {
		parts = [3]words{h.named(victim), {"died", ui.Grey}}
	}
	if killed.Via == components.KindLevelMover {
		parts = [3]words{h.named(victim), {"was crushed", ui.Grey}}
	}
	if victim == s.Player && killer.text != "" {
		h.notices.add(message{parts: [3]words{{"Killed by " + killer.text, killer.color}}, at: h.UI.Seconds})
	}
	viewer := game.PlayerOf(h.world, s.Subject)
	h.kills.add(message{parts, h.UI.Seconds, viewer != ecs.None && (viewer == victim || viewer == killed.Killer)})
	h.Print(strings.TrimSpace(fmt.Sprint(parts[0].text, " ", parts[1].text, " ", parts[2].text)))
}

func (h *HUD) hear(player ecs.Entity, separator, text string, color mgl32.Vec4) {
	speaker := h.named(player)
	speaker.text += separator
	h.chat.add(message{parts: [3]words{speaker, {text, color}}, at: h.UI.Seconds})
	h.Print(speaker.text + text)
	h.Sound(assets.CueChat)
}

// Tell shows a line among the chat, and prints it.
func (h *HUD) Tell(text string) {
	h.chat.add(message{parts: [3]words{{}, {text, ui.Steel}}, at: h.UI.Seconds})
	h.Print(text)
}

// Refuse shows why something that the player asked for did not happen.
func (h *HUD) Refuse(why string) {
	h.refusal = message{parts: [3]words{{why, ui.Red}}, at: h.UI.Seconds}
	h.Sound(assets.CueRefusal)
}

func (h *HUD) notify(text string, color mgl32.Vec4, cue string) {
	h.notices.add(message{parts: [3]words{{text, color}}, at: h.UI.Seconds})
	h.Sound(cue)
}
