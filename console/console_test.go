package console_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/console"
)

func TestLines(t *testing.T) {
	dir := folder(t, "a.cfg", "echo in a\n\nexec b\necho back", "b.cfg", "# b\nfvo 1", "server.key", "secret")
	for _, c := range [][2]string{
		{"echo a  b;echo\tc;;ECHO\u00a0d\recho e", "a b|c|d|e"},
		{`kick "a;b // c" "" "say \"hi\" \\" "C:\new\xyz" 5" \x41 "\x41"`, `kicked ["a;b // c" "" "say \"hi\" \\" "C:\\new\\xyz" "5\"" "\\x41" "A"]`},
		{"echo quic://host #f80 // no; echo no", "quic://host #f80"},
		{"#echo no\necho a # no", "a"},
		{`echo a; echo "b` + "\necho c", `a quote is not closed; inside quotes, write \" for " and \\ for \|c`},
		{`bind x "echo "hi""`, `a space must follow a closing quote; inside quotes, write \" for "`},
		{`echo "\x1b[2J\x0a\xff" é`, `\x1b[2J\x0a\xff é`},
		{"ecoh a; echo b", `unknown command "ecoh"; did you mean echo?|b`},
		{"kick", "usage: kick PLAYER [REASON...]"},
		{"meminfo x", "usage: meminfo"},
		{"set name Big Bob", `usage: set VARIABLE VALUE; put text with spaces in "plain double quotes"`},
		{"name “Big Bob”", `name takes one value; put text with spaces in "plain double quotes"`},
		{"set fob 1", `set: unknown variable "fob"; did you mean fov?`},
		{"FOV 100; fov", "fov is 100 (a whole number from 60 to 130; default 90; saved): field of view"},
		{"fov 131", `fov must be a whole number from 60 to 130, not "131"`},
		{"volume NaN; volume 0,5", `volume must be a number from 0 to 1, not "NaN"|volume must be a number from 0 to 1, not "0,5"`},
		{"timelimit 5", `timeLimit must be a time with its unit, from 1s to 1h0m0s, not "5"`},
		{"timelimit 90s; cvarlist TIME", "timeLimit 1m30s of a match"},
		{"quality ultra", `quality must be one of low, medium, high, not "ultra"`},
		{"quality HIGH; toggle quality; toggle quality; cvarlist qual", "quality medium saved detail"},
		{"volume .5; toggle volume 1.0 0.50 0; cvarlist vol", "volume 0 saved loudness"},
		{"toggle fov", "toggle: give the values for fov to step through"},
		{"fov 70; reset fov; cvarlist fov", "fov 90 saved field of view"},
		{"version 2; reset version", "cannot change version: it is read-only|reset: cannot change version: it is read-only"},
		{"toggle noclip; give", "toggle: cannot change noclip: cheats are off|give: cheats are off"},
		{"cmdlist ick; cmdlist zzz", "kick PLAYER [REASON...] removes a player|none"},
		{"help kick; help version; help kik", `kick PLAYER [REASON...]: removes a player|version is 1 (text; default 1; read-only)|help: unknown name "kik"; did you mean kick?`},
		{`alias Hi "echo a; echo b"; hi; echo c; alias; hi there`, `a|b|c|alias hi "echo a; echo b"|hi is an alias, and takes no arguments`},
		{`alias k kick "a; echo b"; k`, `kicked ["a; echo b"]`},
		{"alias k echo; unalias k; k", `unknown command "k"`},
		{`alias set x; alias fov x; alias "a b" x`, `alias: set is already a command|alias: fov is already a variable|alias: "a b" cannot be a name: it must be one plain word`},
		{`bind ";" echo a b; bind X "a;b"; bindlist`, `bind ";" "echo a b"|bind w +forward|bind x "a;b"`},
		{"bind w; unbind W; bind w; bind x a; unbindall; bindlist", "bind w +forward|w is not bound|none"},
		{"bind upp a", `bind: unknown key "upp"; did you mean up?`},
		{"wait -1", `wait: FRAMES must be a whole number from 0 to 100000, not "-1"`},
		{"exec a; echo end", `in a|b.cfg:2: unknown command "fvo"; did you mean fov?|back|end`},
		{"exec server.key", "exec: server.key.cfg: file does not exist"},
		{"exec ../a", `exec: "../a.cfg" is outside the config folder`},
		{strings.Repeat(" ", console.MaxLineBytes+1), "the line is longer than the limit of 16 KiB"},
	} {
		got := started(t, dir).run(c[0])
		equal(t, strings.Join(strings.Fields(got), " "), c[1])
	}
	contains(t, newGame(dir).run("meminfo"), "MiB from the system")
}

func TestVarFromCode(t *testing.T) {
	g := newGame(t.TempDir())
	var seen []int
	g.fov.OnChange(func(fov int) { seen = append(seen, fov) })
	equal(t, g.Exec("fov 100; fov 100"), true)
	equal(t, g.Exec("fov 1"), false)
	must(t, g.fov.Set(110))
	contains(t, fmt.Sprint(g.fov.Set(500)), "from 60 to 130")
	equal(t, fmt.Sprint(seen, g.fov.Get()), "[100 110] 110")
	must(t, g.version.Set("2"))
	equal(t, g.version.Get(), "2")
}

func TestCheats(t *testing.T) {
	g := newGame(t.TempDir())
	g.AllowCheats(true)
	equal(t, g.run("noclip YES; give"), "give: invalid argument")
	equal(t, g.noclip.Get(), true)
	g.AllowCheats(false)
	equal(t, g.noclip.Get(), false)
}

func TestMisusePanics(t *testing.T) {
	for want, misuse := range map[string]func(*game){
		"already a variable": func(g *game) { g.Bool("FOV", true, 0, "") },
		"already a command":  func(g *game) { g.Button("forward", "") },
		"one plain word":     func(g *game) { g.Text("a;b", "", 0, "") },
		"needs a default":    func(g *game) { g.Int("n", 0, 1, 2, 0, "") },
		"only one flag":      func(g *game) { g.Text("n", "", console.Saved|console.Cheat, "") },
		"before Load":        func(g *game) { g.Text("n", "", console.Saved, "") },
		"needs Run":          func(g *game) { g.Add(console.Command{Name: "n"}) },
	} {
		func() {
			defer func() { contains(t, fmt.Sprint(recover()), want) }()
			misuse(started(t, ""))
		}()
	}
}

func TestComplete(t *testing.T) {
	g := newGame(folder(t, "duel.cfg", "", "server.key", ""))
	for _, c := range [][3]string{
		{"ki", "kick ", "kick"},
		{"echo a; UNB", "echo a; unbind", "echo a; unbind|echo a; unbindall"},
		{"v", "v", "version|volume"},
		{"set qu", "set quality ", "set quality"},
		{"set quality m", "set quality medium ", "set quality medium"},
		{"set quality low ", "set quality low ", ""},
		{"fov ", "fov 90 ", "fov 90"},
		{"kick b", `kick "Big B`, `kick "Big Ben"|kick "Big Bob"`},
		{`kick "Big Bo`, `kick "Big Bob" `, `kick "Big Bob"`},
		{"kick a", `kick "a;quit" `, `kick "a;quit"`},
		{"bind u", "bind up ", "bind up"},
		{"bind x toggle noclip of", "bind x toggle noclip off ", "bind x toggle noclip off"},
		{"exec ", "exec duel.cfg ", "exec duel.cfg"},
		{"help mem", "help meminfo ", "help meminfo"},
		{"ki // ki", "ki // ki", ""},
	} {
		typed, candidates := g.Complete(c[0])
		equal(t, [3]string{c[0], typed, strings.Join(candidates, "|")}, c)
	}
}

func FuzzLine(f *testing.F) {
	f.Add(`alias a "a; wait; a"; a; bind x "+forward; a"; set name "\x00\"" // c`)
	f.Add("toggle quality\r\nexec config;unbindall # \xff")
	f.Fuzz(func(t *testing.T, line string) {
		g := started(t, "")
		g.Complete(line)
		g.Exec(line)
		g.Press("x")
		g.ReleaseAll()
		g.Update()
		if out := g.out.String(); strings.ContainsAny(out, "\x00\x1b\r\u009b") {
			t.Errorf("printed a control: %q", out)
		}
		if g = newGame(""); g.Exec("set name " + console.Quote(line)) {
			equal(t, g.name.Get(), line)
			equal(t, g.out.String(), "")
		} else {
			contains(t, g.out.String(), "longer than the limit")
		}
	})
}
