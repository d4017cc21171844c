package game

import (
	"bytes"
	gomaps "maps"
	"math"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

// ServerConfig completes the configuration of a server that starts with a world:
// the steps, who sees what, and a player for each client, named by its greeting.
// config.OnEnter runs once the client has that player, and config.OnLeave while it still does.
// Steps and rules that config sets are kept.
//
// A client keeps its team in the next world. In a loaded save it takes over the player that had its key.
func ServerConfig(w *ecs.World, config netsync.ServerConfig) netsync.ServerConfig {
	if config.Steps == nil {
		config.Steps = Steps()
	}
	config.Rules = completeRules(w, config.Rules)

	onEnter, onLeave := config.OnEnter, config.OnLeave
	config.OnEnter = func(peer *netsync.Peer) {
		if seat(peer); onEnter != nil {
			onEnter(peer)
		}
	}
	config.OnLeave = func(peer *netsync.Peer, why netsync.Disconnect) {
		if onLeave != nil {
			onLeave(peer, why)
		}
		present := peer.Server().World()
		RemovePlayer(present, PlayerOf(present, peer.Avatar()))
	}
	return systems.ServerConfig(w, config)
}

// completeRules adds Outpost's rule for each kind that has none given, for itself or for a kind that it extends.
func completeRules(w *ecs.World, given map[ecs.Kind]netsync.Rule) map[ecs.Kind]netsync.Rule {
	rules := map[ecs.Kind]netsync.Rule{
		KindParticipant:  {Interest: netsync.Always},
		KindHeadquarters: {Interest: netsync.Teammates},
	}
	for _, kind := range ecs.KindsWith[Ghost](w) {
		rules[kind] = netsync.Rule{Interest: netsync.OwnerOnly}
	}
	for _, kind := range ecs.KindsWith[Structure](w) {
		rules[kind] = netsync.Rule{Interest: netsync.Nearby | netsync.Teammates}
	}
	for _, kind := range ecs.KindsWith[Fighter](w) {
		rules[kind] = netsync.Rule{Priority: 4}
	}

	extends := map[ecs.Kind]ecs.Kind{}
	for _, kind := range w.Raw().Kinds() {
		extends[kind.Kind] = kind.Extends
	}
	for kind := range rules {
		for base := kind; base != ecs.NoKind; base = extends[base] {
			if rule, ok := given[base]; ok {
				rules[kind] = rule
				break
			}
		}
	}
	gomaps.Copy(rules, given)
	return rules
}

// seat gives a client its player.
func seat(peer *netsync.Peer) {
	server := peer.Server()
	w, key, player := server.World(), peer.Key(), ecs.None
	for e, p := range Players(w) {
		if bytes.Equal(p.Key.Items(), key[:]) {
			player = e
		}
	}
	if player == ecs.None {
		player = AddPlayer(w, peer.Greeting(), false)
		ecs.Get[Player](w, player).Key.Set(key[:])
		if side := peer.Team(); side == int(Aliens) || side == int(Humans) {
			setSide(w, player, uint8(side))
		}
	}
	server.SetOwner(player, peer)
	peer.SetAvatar(ecs.Get[Player](w, player).Avatar)
	peer.SetTeam(int(components.SideOf(w, player)))
}

// HandleCommands makes a server [Do] its clients' commands, and answer those that it refuses with [Refused].
func HandleCommands(server *netsync.Server) {
	handle[JoinTeam](server)
	handle[Choose](server)
	handle[Evolve](server)
	handle[Buy](server)
	handle[Sell](server)
	handle[UseMedkit](server)
	handle[Throw](server)
	handle[Build](server)
	handle[Mark](server)
	handle[Deconstruct](server)
	handle[Follow](server)
	handle[Suicide](server)
	handle[Say](server)
	handle[Rename](server)
}

func handle[C Command](server *netsync.Server) {
	netsync.OnCommand(server, func(from *netsync.Peer, command C) {
		w := server.World()
		player := PlayerOf(w, from.Avatar())
		if why := Do(w, player, command); why != components.RefusalNone {
			EmitRefused(w, player, Refused{Why: why})
		}
	})
}

// PrepareClient gives a client's world the map that [Match] names, for
// prediction and the commands' checks. Call it again for each new map.
func PrepareClient(w *ecs.World, m *maps.Map) { components.NewSpace(w, m.Level) }

// ThinkPing tells everyone each person's ping. That is an event, so that the world does not depend on the network.
func (m *Match) ThinkPing(ctx MatchContext, _ ecs.Duration) {
	for e := range Players(ctx.World) {
		if peer := peerOf(ctx.World, e); peer != nil {
			EmitPinged(ctx.World, e, Pinged{Milliseconds: uint16(min(peer.Stats().Ping.Milliseconds(), math.MaxUint16))})
		}
	}
}

// peerOf returns a player's client, or nil.
func peerOf(w *ecs.World, player ecs.Entity) *netsync.Peer {
	if server, ok := ecs.Service[*netsync.Server](w); ok && server.World() == w {
		return server.Owner(player)
	}
	return nil
}

// teleported keeps clients from drawing an entity on the way to its new place.
func teleported(w *ecs.World, e ecs.Entity) {
	if server, ok := ecs.Service[*netsync.Server](w); ok && server.World() == w {
		server.Teleport(e)
	}
}
