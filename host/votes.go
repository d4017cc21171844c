package host

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/internal/remote"
	"github.com/chitin-ecs/chitin/netsync"
)

// vote is a proposal before a room. Only those who were there when it was called have a say.
type vote struct {
	proposal
	endsAt  time.Duration
	ballots map[voter]*bool // nil for one who has not voted
}

// voter is an account, or else an address, since anyone can make keys.
type voter struct {
	account string
	source  netip.Prefix
}

func voterOf(p *netsync.Peer) voter {
	if id := p.Account().ID; id != "" && id != p.Key().String() {
		return voter{account: id}
	}
	return voter{source: remote.Source(p.Address().Addr())}
}

type proposal struct {
	text   string
	apply  func()
	target *netsync.Peer // or nil
}

// voteKinds are in the order that they are listed. The first two suit any game, and the rest one of matches.
var voteKinds = []string{"kick", "mute", "map", "nextmap", "pause", "unpause"}

func (r *Room) callVote(from *netsync.Peer, what, argument string) {
	p, err := r.propose(from, strings.ToLower(what), argument)
	switch {
	case err != nil:
		r.Tell(from, err.Error())
		return
	case r.AllowChat(from) != nil:
		return
	case !r.chat.votes.Take(remote.Source(from.Address().Addr()), 1, voteLimit, r.now):
		r.Tell(from, "too many votes have been called from your address; wait a minute")
		return
	}
	r.vote = &vote{proposal: p, endsAt: r.now + voteTime, ballots: map[voter]*bool{}}
	for _, present := range r.net.Peers() {
		if present.Connected() || present == p.target {
			r.vote.ballots[voterOf(present)] = nil
		}
	}
	r.vote.ballots[voterOf(from)] = new(true)
	r.log.Info("vote called", "key", short(from.Key()), "to", p.text)
	r.TellAll(fmt.Sprintf("vote: %s asks to %s; vote yes or no", r.nameOf(from), p.text))
}

func (r *Room) propose(from *netsync.Peer, what, argument string) (proposal, error) {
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
		return r.proposeSanction(from, "kick", argument, r.server.lists.bans)
	case "mute":
		return r.proposeSanction(from, "mute", argument, r.server.lists.mutes)
	case "map":
		return r.proposeMap(argument)
	case "nextmap":
		return proposal{text: "play the next map", apply: r.NextMap}, r.checkReplaceable()
	}
	pause := what == "pause"
	if r.loop.Paused() == pause {
		return proposal{}, errors.New("that would change nothing")
	}
	return proposal{text: what, apply: func() {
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
			return proposal{text: "play " + titleOf(name), apply: func() { r.PlayMap(name) }}, r.checkReplaceable()
		}
		titles = append(titles, titleOf(name))
	}
	return proposal{}, errors.New("the maps here are " + strings.Join(titles, ", "))
}

// findNamed reads a name, or NAME#2 for the second of those who share one.
func (r *Room) findNamed(text string) (*netsync.Peer, error) {
	called := func(name string) []*netsync.Peer {
		return slices.DeleteFunc(r.net.Peers(), func(p *netsync.Peer) bool { return !strings.EqualFold(r.nameOf(p), name) })
	}
	if i := strings.LastIndexByte(text, '#'); i >= 0 {
		named := called(text[:i])
		if number, err := strconv.Atoi(text[i+1:]); err == nil && number >= 1 && number <= len(named) {
			return named[number-1], nil
		}
	}
	switch named := called(text); len(named) {
	case 0:
		return nil, fmt.Errorf("nobody here is called %.64q", text)
	case 1:
		return named[0], nil
	}
	return nil, fmt.Errorf("several are called %.64q; add #1 for the first who came, #2 for the second, and so on", text)
}

func (r *Room) proposeSanction(from *netsync.Peer, verb, name string, list *sanctions.List) (proposal, error) {
	s := r.server
	target, err := r.findNamed(name)
	switch {
	case err != nil:
		return proposal{}, err
	case s.isAdmin(target.Key()):
		return proposal{}, errors.New("that is an administrator")
	case voterOf(target) == voterOf(from):
		return proposal{}, errors.New("you share one vote with that player, as you have one address")
	}
	targets := targetsOf(clientOf(target))
	return proposal{text: verb + " " + plain.Line(name, 2*maxNameBytes), target: target, apply: func() {
		s.postToConsole(func() { // as it writes a file
			s.logOnce("a vote cannot be carried out", s.impose(list, targets, time.Now().Add(voteBanTime), "by a vote"))
		})
	}}, nil
}

func (r *Room) castVote(from *netsync.Peer, yes bool) {
	if r.vote == nil {
		r.Tell(from, "there is no vote")
	} else if _, hasSay := r.vote.ballots[voterOf(from)]; !hasSay {
		r.Tell(from, "the vote began before you came")
	} else {
		r.vote.ballots[voterOf(from)] = &yes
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
