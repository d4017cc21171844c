package session

import (
	"strings"
	"unicode"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
)

// View is who the player is in this frame, and whose eyes they see through.
type View struct {
	World *ecs.World
	Match *game.Match
	Now   ecs.Time

	Player, Avatar ecs.Entity // None in a demo of a whole server
	Side           uint8
	// Subject is the body that the camera and the HUD are about: the player's
	// own, one that is followed, or None.
	Subject ecs.Entity
	// Own is true if the player steers the Subject, alive or not.
	Own bool

	watching   watching
	catalogues [game.Humans + 1]Catalogue
}

func (v *View) refresh(c *netsync.Client, inDemo bool) {
	w := v.World
	v.Match, v.Now, v.Avatar = ecs.Resource[game.Match](w), c.Now(), c.Avatar()
	if v.Player = game.PlayerOf(w, v.Avatar); !ecs.Has[game.Player](w, v.Player) {
		v.Player = ecs.None
	}
	v.Side, v.Subject = components.SideOf(w, v.Avatar), v.Avatar
	if spectator := ecs.Get[components.Spectator](w, v.Avatar); spectator != nil {
		v.Subject = spectator.Following
	}
	if inDemo {
		v.watch()
	}
	if !ecs.Has[game.Fighter](w, v.Subject) {
		v.Subject = ecs.None
	}
	v.Own = !inDemo && v.Subject != ecs.None && v.Subject == v.Avatar
}

// Playing reports whether the player has a living body.
func (v *View) Playing() bool { return v.Own && components.Living(v.World, v.Subject) }

// Waiting reports whether the player is in a team, and between lives.
func (v *View) Waiting() bool { return v.Side != game.Neutral && !components.Living(v.World, v.Avatar) }

// ShownSide returns the side that the HUD is about.
func (v *View) ShownSide() uint8 {
	if v.Subject != ecs.None {
		return components.SideOf(v.World, v.Subject)
	}
	return v.Side
}

// Held returns the weapon in the Subject's hand, or none.
func (v *View) Held() ecs.Kind {
	if arsenal := ecs.Get[components.Arsenal](v.World, v.Subject); arsenal != nil {
		return arsenal.Held
	}
	return ecs.NoKind
}

// Tool returns what the player builds with, or nil.
func (v *View) Tool() *game.Tool {
	if !v.Playing() {
		return nil
	}
	return ecs.OfKind[game.Tool](v.World, v.Held())
}

// AtArmoury reports whether the player is alive, and within reach of an armoury that works.
func (v *View) AtArmoury() bool {
	if !v.Playing() {
		return false
	}
	w := v.World
	at := ecs.Get[components.Transform](w, v.Subject).Position
	for e, b := range components.Buildings(w, v.Side) {
		if armoury := ecs.Get[game.Armoury](w, e); armoury != nil && b.Active() && ecs.Get[components.Transform](w, e).Position.Sub(at).Len() <= armoury.Range {
			return true
		}
	}
	return false
}

// Name returns a player's name, or nothing for what is no player.
func (v *View) Name(player ecs.Entity) []byte {
	if client := ecs.Get[components.Client](v.World, player); client != nil {
		return client.Name.Bytes()
	}
	return nil
}

// Title returns what menus call a kind, or nothing if it is in none.
func (v *View) Title(kind ecs.Kind) []byte {
	if item := ecs.OfKind[game.Item](v.World, kind); item != nil {
		return item.Title.Bytes()
	}
	return nil
}

// Describe returns a kind's title, or else its name as words: "Dretch bite".
func (v *View) Describe(kind ecs.Kind) string {
	if title := v.Title(kind); title != nil || kind == ecs.NoKind {
		return string(title)
	}
	var words strings.Builder
	for i, r := range v.World.KindName(kind) {
		if i > 0 && unicode.IsUpper(r) {
			words.WriteByte(' ')
			r = unicode.ToLower(r)
		}
		words.WriteRune(r)
	}
	return words.String()
}
