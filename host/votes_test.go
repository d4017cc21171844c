package host_test

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestAVoteNeedsOverHalfOfThoseWhoWereThere(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{})
		ann := n.join("ann")
		bo := n.join("bo")
		cy := n.join("cy")
		ann.do(ann.CallVote("map", "../../etc/passwd"))
		ann.do(ann.CallVote("quit", ""))
		wantText(t, ann.texts, "the maps here are hill, dale", "the votes here are kick, mute, map")

		ann.do(ann.CallVote("MAP", "Dale"))
		late := n.join("late")
		late.do(late.Vote(true))
		ann.do(ann.Vote(true))
		bo.do(bo.CallVote("nextmap", ""))
		wantText(t, late.texts, "before you came")
		wantText(t, bo.texts, "ann asks to play dale", "there is a vote already")
		n.run(30 * time.Second)
		wantText(t, cy.texts, "has failed, with 1 of 3")

		late.Close()
		n.run(time.Second)
		ann.do(ann.CallVote("map", "dale"))
		bo.do(bo.Vote(true))
		wantText(t, s.exec("status"), "map dale")
		ann.do(ann.CallVote("nextmap", ""))
		wantText(t, ann.texts, "too many votes")

		bo.do(bo.CallVote("kick", "cy"))
		ann.do(ann.Vote(true))
		wantError(t, cy.err, "banned until", "by a vote")
		wantError(t, cy.again("cy", join.Config{}).err, "by a vote")
		n.run(10 * time.Minute)
		must(t, cy.again("cy", join.Config{}).err)
	})
}

func TestAVotedPauseEndsAndAnAdministratorsDoesNot(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{})
		p := n.join("ann")
		p.do(p.CallVote("pause", ""))
		if !p.Client.Paused() {
			t.Fatalf("it is not paused: %s", p.texts)
		}
		n.run(2 * time.Minute)
		if p.Client.Paused() {
			t.Error("it is still paused")
		}

		s.exec("pause")
		p.do(p.CallVote("unpause", ""))
		p.do(p.CallVote("nextmap", ""))
		n.run(3 * time.Minute)
		wantText(t, s.exec("status"), "map hill", "paused")
		must(t, s.Health())
		wantNoText(t, s.exec("unpause; status"), "paused")
	})
}

func TestNothingReplacesAStoredWorld(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(zones(), host.Config{Dir: t.TempDir(), Commands: []string{"+votes", "nextmap"}})
		p := n.logIn("ann")
		p.do(p.CallVote("nextmap", ""))
		wantText(t, p.texts, "would replace the room's stored world")
		wantText(t, s.exec("nextmap"), "would replace the room's stored world")
	})
}

func TestAVoteCannotBeRigged(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{})
		ann := n.join("ann")
		victim := n.newPlayer().enter("victim", join.Config{Patience: -1})
		var puppets []*player
		for range 3 {
			p := n.newPlayer()
			p.address = ann.address
			puppets = append(puppets, p.enter("victim", join.Config{}))
		}
		victim.conn.Close(netsync.Disconnect{Cause: netsync.Lost})
		n.run(time.Second)
		ann.do(ann.CallVote("kick", "victim"))
		ann.do(ann.CallVote("kick", "victim#2"))
		ann.do(ann.CallVote("kick", "victim#1"))
		for _, p := range puppets {
			p.do(p.Vote(true))
		}
		n.run(30 * time.Second)
		wantText(t, ann.texts, "several are called", "you share one vote", "to kick victim#1 has failed, with 1 of 2")

		bo := n.join("bo")
		bo.do(bo.CallVote("nextmap", ""))
		s.exec("pause")
		ann.do(ann.Vote(true))
		wantText(t, s.exec("status"), "map hill", "paused")
	})
}
