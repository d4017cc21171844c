package session

import (
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// watching is the viewer's own choice in a demo, where no server can be asked.
type watching struct {
	chosen bool       // or else the view is the recorded one
	name   string     // of the player that is followed; handles do not outlast a seek
	player ecs.Entity // None for a free camera
}

func (v *View) watch() {
	if !v.watching.chosen {
		return
	}
	v.Subject = ecs.None
	if player := ecs.Get[game.Player](v.World, v.watching.player); player != nil {
		v.Subject = player.Avatar
	}
}

func (v *View) lookAgain() {
	for player := range game.Players(v.World) {
		if v.watching.name != "" && string(v.Name(player)) == v.watching.name {
			v.watching.player = player
		}
	}
}

// Roaming reports whether the camera is the viewer's own, with no avatar to carry it.
func (s *Session) Roaming() bool {
	return s.Demo != nil && s.Subject == ecs.None && (s.watching.chosen || s.Avatar == ecs.None)
}

// Follow watches a player, or with None stops.
func (s *Session) Follow(player ecs.Entity) error {
	if s.Demo != nil {
		s.watching = watching{chosen: player == ecs.None || player != s.Player, name: string(s.Name(player)), player: player}
		return nil
	}
	return Order(s, game.Follow{Player: player})
}

// FollowNext watches the next player that may be watched, or with a step of -1 the one before.
func (s *Session) FollowNext(step int) error {
	var players []ecs.Entity
	for e, player := range game.Players(s.World) {
		if s.Demo != nil && (e == s.Player || ecs.Has[game.Fighter](s.World, player.Avatar)) ||
			s.Demo == nil && e != s.Player && (game.Follow{Player: e}).Check(s.World, s.Player) == components.RefusalNone {
			players = append(players, e)
		}
	}
	if len(players) == 0 {
		return errors.New("there is nobody to follow")
	}
	slices.Sort(players)
	at := slices.Index(players, game.PlayerOf(s.World, s.Subject))
	return s.Follow(players[(at+step+2*len(players))%len(players)])
}
