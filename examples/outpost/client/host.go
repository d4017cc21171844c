package client

import (
	"errors"
	"strings"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

// addHostCommands adds those that are for a server's host, and not for the match.
func (a *app) addHostCommands() {
	a.addHostCommand("rcon", "LINE...", "runs a line in the server's console, if it lists your key", func(link *join.Session, args []string) error {
		return link.Administer(console.Line(args))
	})
	a.addHostCommand("shout", "TEXT...", "tells every match of the server, and of its fleet", func(link *join.Session, args []string) error {
		return link.Shout(strings.Join(args, " "))
	})
	a.addHostCommand("callvote", "[WHAT] [ARGUMENT...]", "asks everyone to kick PLAYER, mute PLAYER, map MAP, nextmap, pause or unpause", func(link *join.Session, args []string) error {
		what, argument, _ := strings.Cut(strings.Join(args, " "), " ")
		return link.CallVote(what, argument)
	})
	a.addHostCommand("vote", "ANSWER", "votes yes or no", func(link *join.Session, args []string) error {
		answer := strings.ToLower(args[0])
		if answer != "yes" && answer != "no" {
			return errors.New("the answer is yes or no")
		}
		return link.Vote(answer == "yes")
	})
}

func (a *app) addHostCommand(name, usage, help string, run func(link *join.Session, args []string) error) {
	a.console.Add(console.Command{Name: name, Usage: usage, Help: help, Run: func(call console.Call) error {
		if !a.playing() || a.match.Link == nil {
			return errNoMatch
		}
		return run(a.match.Link, call.Args)
	}})
}

// describeInterruption says why a session is between rooms, or is empty.
func describeInterruption(link *join.Session) string {
	switch why, interrupted := link.Interrupted(); {
	case !interrupted:
		return ""
	case why.Cause == netsync.Moved:
		return "Moving to another match"
	default:
		return sentence(why) + ". Trying to get back in"
	}
}
