package game

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// A party is a number that its heroes keep, so it outlasts a session. In each zone it is a group, which subscribes to its heroes.
func partyGroup(server *netsync.Server, party uint32) netsync.Group {
	return server.Group(fmt.Sprint("party ", party))
}

func joinParty(p *netsync.Peer, party uint32) {
	hero := ecs.Get[Hero](p.Server().World(), p.Avatar())
	former := partyGroup(p.Server(), hero.Party)
	former.Remove(p)
	former.Unsubscribe(p.Avatar())
	hero.Party = party
	hero.Invited = ecs.None
	if party != 0 {
		group := partyGroup(p.Server(), party)
		group.Add(p)
		group.Subscribe(p.Avatar())
	}
}

// invite takes both heroes' word: the second to ask joins the party of the first.
func invite(from *netsync.Peer, c Invite) (InviteReply, error) {
	server := from.Server()
	w := server.World()
	hero := ecs.Get[Hero](w, from.Avatar())
	other := ecs.Get[Hero](w, c.Whom)
	inviter := server.Owner(c.Whom)
	switch {
	case hero == nil:
		return InviteReply{}, errFallen
	case c.Whom == ecs.None:
		joinParty(from, 0)
	case other == nil || other == hero || inviter == nil:
		return InviteReply{}, errors.New("that is not another player")
	case other.Invited != from.Avatar():
		hero.Invited = c.Whom
	default:
		party := other.Party
		if party == 0 {
			party = w.Rand().Uint32() ^ uint32(w.Now()) | 1 // the zones may share a seed
		}
		joinParty(inviter, party)
		joinParty(from, party)
		netsync.EmitTo(partyGroup(server, party), ecs.None, News{Text: Name(w, from.Avatar()) + " has joined " + Name(w, c.Whom) + "'s party."})
	}
	return InviteReply{}, nil
}

// Travellers returns those who take the passage with a player, who comes first: all of its party who are near and awake.
func Travellers(leader *netsync.Peer) ([]*netsync.Peer, error) {
	w := leader.Server().World()
	passage := ecs.Resource[Land](w).Passage
	at := Position(w, passage)
	hero, err := worker(w, leader.Avatar(), at)
	if err != nil {
		return nil, err
	}
	travellers := []*netsync.Peer{leader}
	for _, p := range partyGroup(leader.Server(), hero.Party).Peers() {
		isNear := Distance(w, p.Avatar(), at) <= ecs.Get[Passage](w, passage).Gathers
		if p != leader && p.Connected() && isNear && components.Living(w, p.Avatar()) {
			travellers = append(travellers, p)
		}
	}
	return travellers, nil
}
