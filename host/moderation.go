package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/console"
	"github.com/chitin-ecs/chitin/host/internal/sanctions"
	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func (s *Server) moderationCommands() []console.Command {
	l := &s.lists
	who := s.completePerson
	return []console.Command{
		{Name: "kick", Usage: "PLAYER [REASON...]", Help: "removes a person, by name or key", Run: s.kick, Complete: who},
		{Name: "ban", Usage: "WHO [TIME] [REASON...]", Help: "keeps out a person, a key, account:ID, an address or a range", Run: s.sanction(l.bans, "banned"), Complete: who},
		{Name: "unban", Usage: "WHO", Help: "lifts a ban", Run: s.lift(l.bans, "banned")},
		{Name: "bans", Usage: "[TEXT]", Help: "lists the bans, or those with TEXT in them", Run: showSanctions(l.bans)},
		{Name: "mute", Usage: "WHO [TIME] [REASON...]", Help: "keeps someone from chatting and calling votes", Run: s.sanction(l.mutes, "muted"), Complete: who},
		{Name: "unmute", Usage: "WHO", Help: "lifts a mute", Run: s.lift(l.mutes, "muted"), Complete: who},
		{Name: "mutes", Usage: "[TEXT]", Help: "lists the mutes", Run: showSanctions(l.mutes)},
		{Name: "grant", Usage: "KEY [NOTE...]", Help: "makes a key an administrator, who may use this console from afar", Run: s.grant},
		{Name: "revoke", Usage: "KEY", Help: "removes an administrator", Run: s.revoke},
		{Name: "admins", Usage: "[TEXT]", Help: "lists the administrators", Run: showKeys(&l.admins)},
		{Name: "names", Usage: "[TEXT]", Help: "lists every name of each key that has TEXT in it or in a name", Run: showKeys(&l.names), Complete: who},
	}
}

func (s *Server) kick(call console.Call) error {
	who, err := s.findPresent(call.Args[0])
	if err != nil {
		return err
	}
	return who.room.call(func() error {
		who.peer.Kick(strings.Join(call.Args[1:], " "))
		call.Printf("kicked %s", who.Key)
		return nil
	})
}

// parseTime reads a Go duration, or whole days or weeks as in 7d or 2w.
func parseTime(word string) (time.Duration, error) {
	const day, longest = 24 * time.Hour, 100 * 365
	word = strings.ToLower(word)
	length, err := time.ParseDuration(word)
	for suffix, days := range map[string]int{"d": 1, "w": 7} {
		digits, hasSuffix := strings.CutSuffix(word, suffix)
		if count, bad := strconv.Atoi(digits); hasSuffix && bad == nil && count <= longest/days {
			length = time.Duration(max(count, 0)*days) * day
			err = nil
		}
	}
	if err != nil || length <= 0 {
		return 0, fmt.Errorf("%q is not a time such as 90s, 30m, 12h, 7d or 2w", word)
	}
	return length, nil
}

func (s *Server) sanction(list *sanctions.List, state string) func(console.Call) error {
	return func(call console.Call) error {
		known, _ := s.lists.names.Words() // a mistake there only hides those who have left
		targets, err := s.findTargets(call.Args[0], known)
		if err != nil {
			return err
		}
		if key, err := quicnet.ParseKey(targets[0]); err == nil && s.isLocal(key) {
			return errors.New("that key is the host's own")
		}
		var until time.Time
		reason := call.Args[1:]
		// A mistyped time must not give a sanction with no end.
		if len(reason) > 0 && strings.ContainsAny(reason[0][:min(len(reason[0]), 1)], "-0123456789") {
			length, err := parseTime(reason[0])
			if err != nil {
				return fmt.Errorf("%w; for no end, start the reason with a letter", err)
			}
			until = time.Now().Add(length + time.Second - 1).Truncate(time.Second)
			reason = reason[1:]
		}
		if err := s.impose(list, targets, until, strings.Join(reason, " ")); err != nil {
			return err
		}
		for _, target := range targets {
			call.Printf("%s", sanctions.Sanction{Until: until}.Explain(state+" "+target))
		}
		return nil
	}
}

func (s *Server) impose(list *sanctions.List, targets []string, until time.Time, reason string) error {
	for _, target := range targets {
		added := sanctions.Sanction{Target: target, Until: until, Reason: reason}
		if err := list.Add(added, time.Now()); err != nil {
			return err
		}
		if list == s.lists.bans {
			s.log.Info("banned", "who", added.String())
		} else {
			s.log.Info("muted", "who", added.String())
		}
	}
	for _, r := range s.Rooms() {
		r.Post(r.enforceBans)
	}
	return nil
}

func (s *Server) lift(list *sanctions.List, state string) func(console.Call) error {
	return func(call console.Call) error {
		var listed []string
		for _, sanction := range list.All(time.Now()) {
			listed = append(listed, sanction.Target)
		}
		targets, err := s.findTargets(call.Args[0], listed)
		if err != nil {
			return err
		}
		companion := accountBeside(list.All(time.Now()), targets[0])
		notListed := fmt.Errorf("%s is not %s", targets[0], state)
		for _, target := range targets {
			removed, err := list.Remove(target)
			if err != nil {
				return err
			}
			if removed {
				notListed = nil
				s.log.Info("no longer "+state, "who", target)
				call.Printf("%s is no longer %s", target, state)
			}
		}
		if companion != "" && !slices.Contains(targets, companion) {
			call.Printf("%s is still %s, and may be the same person", companion, state)
		}
		return notListed
	}
}

// accountBeside returns the account that one command seems to have listed with a key, or "".
func accountBeside(all []sanctions.Sanction, key string) string {
	for i := 1; i < len(all); i++ {
		with := all[i]
		with.Target = key
		if all[i-1] == with && strings.HasPrefix(all[i].Target, sanctions.Account("")) {
			return all[i].Target
		}
	}
	return ""
}

// grant takes neither a name nor part of a key, since an impostor can have those.
func (s *Server) grant(call console.Call) error {
	key, err := quicnet.ParseKey(call.Args[0])
	if err == nil {
		err = s.lists.admins.Add(key.String(), strings.Join(call.Args[1:], " "))
	}
	if err = cmp.Or(err, s.refreshAdmins()); err == nil {
		s.log.Info("granted", "key", key.String())
		call.Printf("%s is an administrator", key)
	}
	return err
}

func (s *Server) revoke(call console.Call) error {
	listed, _ := s.lists.admins.Words() // a mistake shows below
	targets, err := s.findTargets(call.Args[0], listed)
	if err != nil {
		return err
	}
	key := targets[0]
	removed, err := s.lists.admins.Remove(func(line listfile.Line) bool { return line.Word == key })
	switch err = cmp.Or(err, s.refreshAdmins()); {
	case err != nil:
		return err
	case !removed:
		return fmt.Errorf("%s is not an administrator", key)
	}
	s.log.Info("no longer an administrator", "key", key)
	call.Printf("%s is no longer an administrator", key)
	return nil
}

func hasText(line string, call console.Call) bool {
	return strings.Contains(strings.ToLower(line), strings.ToLower(strings.Join(call.Args, "")))
}

func showSanctions(list *sanctions.List) func(console.Call) error {
	return func(call console.Call) error {
		var lines []string
		err := list.Refresh()
		for _, sanction := range list.All(time.Now()) {
			if hasText(sanction.String(), call) {
				lines = append(lines, sanction.String())
			}
		}
		printNewest(call, lines)
		return err
	}
}

// showKeys prints all of a key's lines, if any has the text.
func showKeys(list *keyList) func(console.Call) error {
	return func(call console.Call) error {
		all, err := list.Lines()
		if err != nil {
			return err
		}
		wanted := map[string]bool{}
		for _, line := range all {
			wanted[line.Word] = wanted[line.Word] || hasText(line.Word+" "+line.Note, call)
		}
		var lines []string
		for _, line := range slices.DeleteFunc(all, func(line listfile.Line) bool { return !wanted[line.Word] }) {
			lines = append(lines, strings.TrimSpace(line.Word+" "+line.Note))
		}
		printNewest(call, lines)
		return nil
	}
}

func printNewest(call console.Call, lines []string) {
	if len(lines) == 0 {
		call.Printf("none")
	} else if len(lines) > listedLines {
		call.Printf("the last %d lines; give some text to find others", listedLines)
	}
	for _, line := range lines[max(len(lines)-listedLines, 0):] {
		call.Printf("%s", line)
	}
}
