package host_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

func TestKickAndBan(t *testing.T) {
	skipIfShort(t)
	config := host.Config{Dir: t.TempDir()}
	f := start(t, config)
	p, bystander := f.connect("Big One"), f.connect("other")
	f.run(`kick "big one" calm down`)
	f.Run(time.Second)
	wantError(t, p.Err(), "kicked: calm down")
	must(t, p.rejoin())

	wantText(t, f.run("ban "+p.key()[:16]+" built on the roof"), "banned "+p.key())
	f.Run(time.Second)
	wantError(t, p.Err(), "you are banned: built on the roof")
	must(t, bystander.Err())
	f.close()

	f = start(t, config)
	p = f.connect("another name")
	wantError(t, p.Err(), "refused: you are banned: built on the roof")
	wantText(t, f.run("bans roof"), p.key())
	wantText(t, f.run("unban "+p.key()[:16]+"; bans"), "no longer banned", "none")
	must(t, p.rejoin())

	write(t, filepath.Join(config.Dir, "bans"), "\ufeff# by hand\r\n"+p.key()+"\r\n")
	f.Run(2 * time.Second)
	wantError(t, p.Err(), "you are banned")
	write(t, filepath.Join(config.Dir, "bans"), "a slip\n")
	wantError(t, p.rejoin(), "you are banned")
	wantText(t, f.run("ban "+bystander.key()), "bans:1")
}

func TestNameCannotPoseAsAKey(t *testing.T) {
	skipIfShort(t)
	f := start(t, host.Config{})
	victim := f.connect("victim")
	poser := f.connect(victim.key()[:16])
	wantText(t, f.run("kick "+victim.key()[:16]), "could mean", victim.key(), poser.key())
	wantText(t, f.run("kick nobody; grant victim"), "no person has", "is not a key")
	f.run("kick " + poser.key())
	if f.Run(time.Second); poser.Err() == nil || victim.Err() != nil {
		t.Errorf("the poser has %v, and the victim %v", poser.Err(), victim.Err())
	}
}

func TestOnlyListedKeysAdminister(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	f := start(t, host.Config{Dir: dir, Commands: []string{"+maxclients", "2"}})
	p, listener := f.connect("one"), f.connect("two")
	wantText(t, p.ask("bots 2; grant "+p.key()), "does not have your key, "+p.key())
	wantText(t, f.run("admins; status"), "none", "0 bots")

	f.run("grant " + p.key())
	wantText(t, p.ask("bots 2; status; nonsense"), "map yard", "admin  one", "nonsense")
	f.wantTeams([3]int{2, 0, 0}, [3]int{0, 1, 1})
	if len(listener.printed) > 0 {
		t.Errorf("another client heard %v", listener.printed)
	}
	long := strings.Repeat("é", 100)
	f.run("alias long echo x" + long + long + long)
	wantText(t, strings.ReplaceAll(p.ask("long"), "\n", ""), "x"+long+long+long)
	p.ask("say last round")
	wantText(t, listener.printed[0].Text, "server: last round")

	late := f.connect("three")
	wantError(t, late.Err(), "full")
	f.run("grant " + late.key())
	must(t, late.rejoin())
	f.run("revoke three")
	wantText(t, late.ask("status"), "does not have your key")

	write(t, filepath.Join(dir, "admins"), p.key()+"\nhalf a k")
	wantText(t, p.ask("status"), "does not have your key")
	wantText(t, f.log.String(), "admins:2")
}

func TestNamesAndChatStayText(t *testing.T) {
	dir := t.TempDir()
	f := start(t, host.Config{Dir: dir})
	p := f.connect("\x1b[2J\";quit\n\u202e")
	send(p, game.Say{Text: "hi\r\nquit; \x1b]0;title\a \u009b2J"})
	for _, name := range []string{"a; quit", "b", "a; quit"} {
		send(p, game.Rename{Name: name})
	}
	line, _ := f.server.Complete("kick a")
	wantText(t, f.run("status"), "a; quit")
	wantText(t, f.run(line), "kicked "+p.key())
	must(t, p.rejoin())
	f.close()

	f = start(t, host.Config{Dir: dir})
	if names := f.run("names QUIT"); strings.Count(names, p.key()) != 3 || !strings.Contains(names, " b\n") {
		t.Errorf("the key had three names:\n%s", names)
	}
	wantText(t, p.f.log.String(), "msg=chat", "hi quit;")
	for _, r := range p.f.log.String() + p.f.out.String() + f.out.String() + read(t, filepath.Join(dir, "names")) {
		if !unicode.IsPrint(r) && r != '\n' {
			t.Fatalf("%q got through", r)
		}
	}
}

func TestLocalKeyIsAnAdminOnlyInTheProcess(t *testing.T) {
	f := start(t, host.Config{Listen: "127.0.0.1:0"})
	identity := quicnet.NewIdentity()
	local, err := netsync.NewClient(game.Schema, f.server.Connect(identity.Key()), netsync.ClientConfig{})
	must(t, err)
	must(t, netsync.Send(local, game.Admin{Line: "bots 2"}))
	for range 5 {
		f.Tick()
		local.Update(f.Network.Now())
	}
	f.wantTeams([3]int{1, 0, 0}, [3]int{0, 1, 1})

	address, key := f.server.Address()
	conn, err := quicnet.Dial(context.Background(), address.String(), quicnet.DialConfig{Identity: identity, Trust: quicnet.TrustKey(key)})
	must(t, err)
	defer quicnet.HangUp(conn)
	f.await("the refusal", func() bool { return conn.Closed() != nil })
	wantError(t, conn.Closed(), "the host's own")
}

func TestABanInTheFileAppliesWithinASecondAtAnyPace(t *testing.T) {
	for name, slowDown := range map[string]func(*ecs.Loop){
		"paused":      func(loop *ecs.Loop) { loop.SetPaused(true) },
		"slow motion": func(loop *ecs.Loop) { loop.SetSpeed(0.1) },
	} {
		dir := t.TempDir()
		f := start(t, host.Config{Dir: dir})
		p := f.connect("pest")
		f.RunUntil(func() bool { return f.server.World().Tick()%10 == 1 })
		slowDown(f.server.Loop())
		write(t, filepath.Join(dir, "bans"), p.key()+" for camping\n")
		f.Run(1500 * time.Millisecond)
		if err := p.Err(); err == nil || !strings.Contains(err.Error(), "for camping") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
