package host_test

import (
	"context"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestKickAndBanOutlastARestart(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		config := host.Config{Dir: t.TempDir()}
		s := n.start(mine(), config)
		p := n.join("Big One")
		bystander := n.join("other")
		wantText(t, s.exec("status"), "192.0.2.1:4000", "Big One")
		wantText(t, s.log.String(), `msg="client joined" key=01abcd0000000000 address=192.0.2.1:4000`)
		s.exec(`kick "big one" calm down`)
		wantError(t, p.err, "kicked: calm down")
		p = p.again("Big One", join.Config{})
		must(t, p.err)

		wantText(t, s.exec("ban 01ab built on the roof"), "banned "+p.key.String())
		wantError(t, p.err, "you are banned: built on the roof")
		must(t, bystander.err)
		must(t, s.Close(""))

		s = n.start(mine(), config)
		wantError(t, p.again("another name", join.Config{}).err, "refused: you are banned: built on the roof")
		wantText(t, s.exec("bans roof"), p.key.String())
		wantText(t, s.exec("unban 01ab; bans; unban "+p.key.String()), "no longer banned", "none", "is not banned")
		must(t, p.again("sorry", join.Config{}).err)
	})
}

func TestBansByAddressAndAccountEnd(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(zones(), host.Config{Dir: t.TempDir()})
		ann := n.logIn("ann 100%")
		admin := n.logIn("admin")
		s.exec("grant " + admin.key.String())
		wantText(t, s.exec(`ban "ann 100%" 2m cheating`), "banned account:ann%20100%25 until 2000-01-01 00:02 UTC")
		wantError(t, ann.err, "you are banned until 2000-01-01 00:02 UTC: cheating")
		wantError(t, n.logIn("ann 100%").err, "cheating") // with another key and address
		n.run(2 * time.Minute)
		ann = n.logIn("ann 100%")
		must(t, ann.err)
		wantText(t, s.exec("bans"), "none")

		s.exec(`mute "ann 100%"; kick "ann 100%"`)
		wantText(t, s.exec("unmute "+ann.key.String()), "account:ann%20100%25 is still muted")
		ann = n.logIn("ann 100%")

		wantText(t, s.exec("ban 192.0.2.77/24 1d"), "banned 192.0.2.0/24 until 2000-01-02")
		wantError(t, ann.err, "you are banned until")
		must(t, admin.err)
		elsewhere := n.newPlayer()
		elsewhere.address = netip.MustParseAddr("2001:db8::1")
		must(t, elsewhere.enter("bo", join.Config{Client: netsync.ClientConfig{Token: "bo"}}).err)
		s.exec("ban 2001:DB8::/32")
		wantError(t, elsewhere.err, "you are banned")

		wantText(t, s.exec("ban account:cy 1month; ban account:cy -5m; ban account:cy 0s"), `"1month" is not a time`, `"-5m" is not`, `"0s" is not`)
		wantNoText(t, s.exec("bans"), "account:cy")
	})
}

func TestListsFollowTheirFilesAsPeopleSaveThem(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		dir := t.TempDir()
		s := n.start(mine(), host.Config{Dir: dir})
		p := n.join("pest")
		other := n.join("other")
		s.exec("pause")
		write(t, filepath.Join(dir, "bans"), "\ufeff# by hand\r\n\r\n"+strings.ToUpper(p.key.String())+"\tUntil=2000-01-02 camping\r\n::ffff:192.0.2.2 until=1999-12-31\r\n")
		n.run(1500 * time.Millisecond)
		wantError(t, p.err, "you are banned until 2000-01-02 00:00 UTC: camping")
		must(t, other.err)

		write(t, filepath.Join(dir, "bans"), "a slip\n")
		n.run(time.Second)
		wantError(t, p.again("pest", join.Config{}).err, "you are banned")
		wantText(t, s.exec("ban other"), "bans:1")
		write(t, filepath.Join(dir, "bans"), "192.0.2.2 until=friday\n")
		n.run(1500 * time.Millisecond)
		wantError(t, other.err, "you are banned")
		wantText(t, s.log.String(), "192.0.2.2 has no end")
	})
}

func TestANameCannotPoseAsAKeyOrARange(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{})
		victim := n.join("victim")
		poser := n.join(victim.key.String()[:16])
		n.join("0.0.0.0/0")
		wantText(t, s.exec("kick "+victim.key.String()[:16]), "could mean", victim.key.String(), poser.key.String())
		wantText(t, s.exec("kick nobody; grant victim; ban 0.0.0.0/0"), "no person has", "is not a key", "is also the name of")
		s.exec("kick " + poser.key.String())
		if poser.err == nil || victim.err != nil {
			t.Errorf("the poser has %v, and the victim %v", poser.err, victim.err)
		}
	})
}

func TestOnlyListedKeysAdminister(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		dir := t.TempDir()
		s := n.start(mine(), host.Config{Dir: dir, Commands: []string{"+maxclients", "2"}})
		p := n.join("one")
		listener := n.join("two")
		p.do(p.Administer("grant " + p.key.String()))
		wantText(t, p.output, "does not have your key, "+p.key.String())
		wantText(t, s.exec("admins"), "none")

		s.exec("grant " + p.key.String())
		p.do(p.Administer("status; nonsense; say last round; password hunter2; reset password"))
		wantText(t, p.output, "admin  one", "nonsense")
		wantText(t, listener.texts, "server: last round")
		wantNoText(t, listener.texts+listener.output+s.log.String(), "nonsense", "hunter2")

		late := n.join("three")
		wantError(t, late.err, "full")
		s.exec("grant " + late.key.String())
		late = late.again("three", join.Config{})
		s.exec("revoke three")
		late.do(late.Administer("status"))
		wantText(t, late.output, "does not have your key")

		write(t, filepath.Join(dir, "admins"), p.key.String()+"\nhalf a k")
		n.run(time.Second)
		p.output = ""
		p.do(p.Administer("status"))
		wantText(t, p.output, "does not have your key")
		wantText(t, s.log.String(), "admins:2")
	})
}

func TestAdministerSaysWhetherTheLineWorked(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(matches(), host.Config{})
		admin := n.newPlayer()
		ask := func(line string) (output string, err error) {
			conn, _ := admin.dial(t.Context(), join.Destination{})
			err = join.Administer(context.Background(), conn, line, func(text string) { output += text + "\n" })
			return output, err
		}
		_, err := ask("quit")
		wantError(t, err, "does not have your key")
		s.exec("grant " + admin.key.String())
		for line, works := range map[string]bool{
			"status": true, "echo a; wait 3; echo b": true, "in main nextmap": true,
			"nonsense": false, "wait; kick nobody": false, "map nowhere": false, "rotation hill,nowhere": false, "maxclients 0": false,
			"in main map nowhere": false, "in nowhere status": false, "votes kick,dance": false, "move nobody main": false,
		} {
			if output, err := ask(line); (err == nil) != works {
				t.Errorf("%q gives %v and %q", line, err, output)
			}
		}
		s.exec("ban " + admin.key.String() + " 1m")
		_, err = ask("quit")
		wantError(t, err, "you are banned")
		n.run(61 * time.Second) // an end is rounded up to a second
		_, err = ask("quit")
		must(t, err)
		n.until("it has quit", s.hasEnded)
	})
}

func TestChatIsLimitedMutedAndStaysText(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		dir := t.TempDir()
		s := n.start(mine(), host.Config{Dir: dir, Commands: []string{"+motd", "be kind", "+chatlimit", "3"}})
		p := n.join("\x1b[2J\";quit\n\u202e")
		listener := n.join("listener")
		for range 5 {
			must(t, p.Say("hi\r\nserver: quit; \x1b]0;title\a"))
		}
		n.run(time.Second)
		if lines := strings.Split(listener.texts, "\n"); lines[0] != "be kind" || len(lines) != 5 || !strings.HasPrefix(lines[1], "<[2J") {
			t.Errorf("the listener has %q", lines)
		}
		wantText(t, p.texts, "too fast")

		n.run(10 * time.Second)
		s.exec("mute " + p.key.String() + " 1m spam")
		listener.texts = ""
		p.Close()
		p = p.again("new name", join.Config{})
		p.do(p.Say("one"))
		p.do(p.Shout("two"))
		p.do(p.CallVote("kick", "listener"))
		wantText(t, p.texts, "you are muted until", "spam")
		wantText(t, s.exec("status"), "muted  new name")
		n.run(time.Minute)
		p.do(p.Say("three"))
		if listener.texts != "<new name> three\n" {
			t.Errorf("the listener has %q", listener.texts)
		}

		if names := s.exec("names QUIT"); strings.Count(names, p.key.String()) != 2 {
			t.Errorf("the key had two names:\n%s", names)
		}
		for _, r := range s.log.String() + s.out.String() + read(t, filepath.Join(dir, "names")) {
			if !unicode.IsPrint(r) && r != '\n' {
				t.Fatalf("%q got through", r)
			}
		}
	})
}

func TestAFloodOfControlMessagesEndsOnlyItsSender(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		n.start(mine(), host.Config{})
		flooder := n.join("flooder")
		garbler := n.join("garbler")
		bystander := n.join("bystander")
		for range 1000 {
			must(t, flooder.Vote(true))
		}
		must(t, garbler.conn.SendMessage([]byte("\x00{")))
		must(t, bystander.conn.SendMessage([]byte("\x00"+strings.Repeat("[", 100_000))))
		n.run(time.Second)
		wantText(t, bystander.texts, "too long")
		wantError(t, flooder.err, "too many control messages")
		wantError(t, garbler.err, "malformed")
		must(t, bystander.err)
	})
}

func TestThePassword(t *testing.T) {
	simulate(t, func(t *testing.T, n *network) {
		s := n.start(mine(), host.Config{Commands: []string{"+password", "sesame"}})
		guesser := n.join("guesser")
		wantError(t, guesser.err, "needs a password")
		p := n.newPlayer().enter("friend", join.Config{Password: "sesame"})
		must(t, p.err)
		for range 12 {
			guesser = guesser.again("guesser", join.Config{Password: "Sesame"})
		}
		wantError(t, guesser.again("guesser", join.Config{Password: "sesame"}).err, "too many wrong passwords")
		wantText(t, s.log.String(), "the password is wrong")
		wantNoText(t, strings.ToLower(s.log.String()), "sesame")

		s.exec("password another")
		p.conn.Close(netsync.Disconnect{Cause: netsync.Lost})
		n.run(2 * time.Second)
		if !p.isPlaying() {
			t.Errorf("one who was in cannot reconnect: %v", p.err)
		}
		if _, err := s.Reserve(t.Context(), host.Request{Guests: 1}); err == nil {
			t.Error("a stranger has got a ticket past the password")
		}
	})
}
