package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/host/internal/throttle"
	"github.com/chitin-ecs/chitin/netsync"
)

// vote is a proposal before a room. Only those who were there when it was called have a say.
type vote struct {
	proposal
	endsAt  time.Duration
	ballots map[*netsync.Peer]*bool // nil for one who has not voted
}

type proposal struct {
	text  string
	apply func()
}

// voteKinds are in the order that they are listed. The first two suit any game, and the rest one of matches.
var voteKinds = []string{"kick", "mute", "map", "nextmap", "pause", "unpause"}

func (r *Room) callVote(from *netsync.Peer, what, argument string) {
	p, err := r.propose(strings.ToLower(what), argument)
	switch {
	case err != nil:
		r.Tell(from, err.Error())
		return
	case r.AllowChat(from) != nil:
		return
	case !r.chat.votes.Take(throttle.SourceOf(from.Address().Addr()), 1, voteLimit, r.now):
		r.Tell(from, "too many votes have been called from your address; wait a minute")
		return
	}
	r.vote = &vote{proposal: p, endsAt: r.now + voteTime, ballots: map[*netsync.Peer]*bool{}}
	for _, voter := range r.net.Peers() {
		if voter.Connected() {
			r.vote.ballots[voter] = nil
		}
	}
	r.vote.ballots[from] = new(true)
	r.log.Info("vote called", "key", short(from.Key()), "to", p.text)
	r.TellAll(fmt.Sprintf("vote: %s asks to %s; vote yes or no", r.nameOf(from), p.text))
}

func (r *Room) propose(what, argument string) (proposal, error) {
	allowed := r.server.settings.Load().votes
	switch {
	case len(allowed) == 0:
		return proposal{}, errors.New("this server has no votes")
	case !slices.Contains(allowed, what) && (what != "unpause" || !slices.Contains(allowed, "pause")):
		return proposal{}, errors.New("the votes here are " + strings.Join(allowed, ", "))
	case r.loop.Paused() && r.pausedUntil == 0 && what != "kick" && what != "mute":
		return proposal{}, errors.New("an administrator has paused the game")
	case r.vote != nil:
		return proposal{}, errors.New("there is a vote already, to " + r.vote.text)
	}
	switch what {
	case "kick":
		return r.proposeSanction("kick", argument, r.server.lists.bans)
	case "mute":
		return r.proposeSanction("mute", argument, r.server.lists.mutes)
	case "map":
		return r.proposeMap(argument)
	case "nextmap":
		return proposal{"play the next map", r.NextMap}, r.checkReplaceable()
	}
	pause := what == "pause"
	if r.loop.Paused() == pause {
		return proposal{}, errors.New("that would change nothing")
	}
	return proposal{what, func() {
		r.setPaused(pause)
		if pause {
			r.pausedUntil = r.now + votedPauseTime
		}
	}}, nil
}

// proposeMap takes only the rotation's maps, as a player's text must not name a file.
func (r *Room) proposeMap(title string) (proposal, error) {
	var titles []string
	for _, name := range r.mapList() {
		if strings.EqualFold(titleOf(name), title) {
			return proposal{"play " + titleOf(name), func() { r.PlayMap(name) }}, r.checkReplaceable()
		}
		titles = append(titles, titleOf(name))
	}
	return proposal{}, errors.New("the maps here are " + strings.Join(titles, ", "))
}

func (r *Room) proposeSanction(verb, name string, list *sanctions.List) (proposal, error) {
	s := r.server
	named := slices.DeleteFunc(r.net.Peers(), func(p *netsync.Peer) bool { return !strings.EqualFold(r.nameOf(p), name) })
	switch {
	case len(named) != 1:
		return proposal{}, fmt.Errorf("%d people here are called %.64q", len(named), name)
	case s.isAdmin(named[0].Key()):
		return proposal{}, errors.New("that is an administrator")
	}
	targets := targetsOf(clientOf(named[0]))
	return proposal{verb + " " + r.nameOf(named[0]), func() {
		s.postToConsole(func() { // as it writes a file
			s.logOnce("a vote cannot be carried out", s.impose(list, targets, time.Now().Add(voteBanTime), "by a vote"))
		})
	}}, nil
}

func (r *Room) castVote(from *netsync.Peer, yes bool) {
	if r.vote == nil {
		r.Tell(from, "there is no vote")
	} else if _, hasSay := r.vote.ballots[from]; !hasSay {
		r.Tell(from, "the vote began before you came")
	} else {
		r.vote.ballots[from] = &yes
	}
}

// advanceVote passes a vote that has over half of those with a say. One who leaves counts as against, unless they have voted.
func (r *Room) advanceVote() {
	if r.pausedUntil != 0 && r.now >= r.pausedUntil {
		r.setPaused(false)
	}
	v := r.vote
	if v == nil {
		return
	}
	var yes, no int
	for _, ballot := range v.ballots {
		if ballot != nil && *ballot {
			yes++
		} else if ballot != nil {
			no++
		}
	}
	passed := 2*yes > len(v.ballots)
	if !passed && 2*no < len(v.ballots) && r.now < v.endsAt {
		return
	}
	r.vote = nil
	outcome := "failed"
	if passed {
		outcome = "passed"
		defer v.apply()
	}
	r.log.Info("vote "+outcome, "to", v.text, "yes", yes, "no", no)
	r.TellAll(fmt.Sprintf("vote: to %s has %s, with %d of %d", v.text, outcome, yes, len(v.ballots)))
}

func (r *Room) setPaused(paused bool) {
	r.pausedUntil = 0
	r.loop.SetPaused(paused)
	if paused {
		r.TellAll("server: the game is paused")
	} else {
		r.TellAll("server: the game goes on")
	}
}

// checkReplaceable refuses to let a change of map throw away a world that is stored and has no end.
func (r *Room) checkReplaceable() error {
	if r.storesWorld() && r.server.game.Over == nil {
		return errors.New("another map would replace the room's stored world")
	}
	return nil
}
