package host_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/host"
)

func TestNamesAndChatAreLoggedAsText(t *testing.T) {
	dir := t.TempDir()
	f := start(t, host.Config{Dir: dir, Commands: []string{"+motd", strings.Repeat("é", 200) + "!"}})
	p := f.connect("\x1b[2J\";quit\n\u202e")
	send(p, game.Say{Text: "hi\r\nquit; \x1b]0;title\a \u009b2J"})
	for _, name := range []string{"a; quit", "b", "a; quit"} {
		send(p, game.Rename{Name: name})
	}
	if len(p.printed) != 2 || p.printed[0].Text+p.printed[1].Text != strings.Repeat("é", 200)+"!" {
		t.Errorf("the message of the day comes as %v", p.printed)
	}
	line, _ := f.server.Complete("kick a")
	wantText(t, f.run("status"), "score kills deaths", p.Link.Address.String(), "a; quit")
	wantText(t, f.run(line), "kicked "+p.key())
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

func TestAMutedPlayerIsUnheardAndTheJournalStillReplays(t *testing.T) {
	journals := t.TempDir()
	f := start(t, host.Config{Journals: journals})
	p := f.connect("pest")
	send(p, game.Say{Text: "heard"})
	f.run("mute pest 1h")
	send(p, game.Say{Text: "silenced"})
	send(p, game.Rename{Name: "silenced"})
	if log := f.log.String(); !strings.Contains(log, "heard") || strings.Contains(log, "silenced") || len(p.printed) != 2 {
		t.Errorf("it was told %v, and the log has:\n%s", p.printed, log)
	}
	f.close()
	files, err := filepath.Glob(filepath.Join(journals, "*"))
	must(t, err)
	replayed(t, files[0])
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
