package console_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/chitin-ecs/chitin/console"
)

func TestOrder(t *testing.T) {
	saved := []string{"config.cfg", "wait; set fov 100"}
	both := append([]string{"autoexec.cfg", "wait 5; fov 110"}, saved...)
	for want, g := range map[int]*game{
		90:  started(t, folder(t)),
		100: started(t, folder(t, saved...)),
		110: started(t, folder(t, both...)),
		120: started(t, folder(t, both...), "+set", "fov", "120"),
	} {
		equal(t, g.fov.Get(), want)
		const waited = ":1: wait: start-up files cannot wait, so what follows runs at once"
		printed := map[int]string{90: "", 100: "config.cfg" + waited}
		printed[110] = printed[100] + "|autoexec.cfg" + waited
		printed[120] = printed[110]
		equal(t, g.printed(), printed[want])
		for range 10 {
			equal(t, g.update(), "")
		}
		equal(t, g.fov.Get(), want)
	}
}

func TestCommandLine(t *testing.T) {
	g := started(t, t.TempDir(), "+set", "name", "+a; echo b", "+bind", "x", "+forward", "+kick", "-1", "a b", "+wait", "+bind", "x", "+forward", "+zzz")
	equal(t, g.name.Get(), "+a; echo b")
	equal(t, g.run("bind x"), `kicked ["-1" "a b"]|bind x +forward`)
	equal(t, g.update(), `unknown command "zzz"`)

	contains(t, fmt.Sprint(newGame("").Load([]string{"fov"})), `unexpected argument "fov"`)
	err := newGame("").Load([]string{"+fov", "1", "+set", "zzz", "1"})
	equal(t, fmt.Sprint(err), "fov must be a whole number from 60 to 130, not \"1\"\nset: unknown variable \"zzz\"")
}

func TestSaveKeepsWhatItDidNotChange(t *testing.T) {
	const foreign = "// mine\n\nset fov 100\nset future \"a b\"\nbind pad1 +jump\nset quality ultra\necho \"open\n"
	dir := folder(t, "config.cfg", foreign+"volume 0.1; set other 1 // quiet\nset name Old", "autoexec.cfg", "bind up +forward; alias a echo; quality high")
	g := started(t, dir, "+fov", "120", "+unbind", "w")
	equal(t, g.printed(), `config.cfg:6: set: quality must be one of low, medium, high, not "ultra"|`+
		`config.cfg:7: a quote is not closed; inside quotes, write \" for " and \\ for \|`+
		`config.cfg:4: set: unknown variable "future" (skipped with 2 more, and kept in the file)`)
	must(t, g.fov.Set(120)) // as a menu does that applies every setting
	g.Exec("volume 0.3; volume 0.25; reset name; timeLimit 1m")

	other := started(t, dir)
	other.Exec("bind x echo")
	must(t, other.Save())
	must(t, g.Save())
	equal(t, savedConfig(t, dir), foreign+"set other 1; // quiet\nbind x echo\nset volume 0.25\n")

	g.Exec("fov 120")
	must(t, g.Save())
	equal(t, started(t, dir).fov.Get(), 120)
}

func TestAMisspeltSettingIsNamed(t *testing.T) {
	g := started(t, folder(t, "config.cfg", "name Zoë\nset fvo 100"))
	equal(t, g.printed(), `config.cfg:2: set: unknown variable "fvo"; did you mean fov? (skipped, and kept in the file)`)
}

func TestBindsAndAliasesAreSaved(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	for _, c := range [][2]string{
		{`alias hi "echo a; echo b"; bind ";" hi`, `bind ";" hi|bind w +forward|alias hi "echo a; echo b"`},
		{"unbind w; unalias hi", `bind ";" hi|none`},
		{"bind up a; unbindall; bind x b", "bind x b|none"},
		{"bind w c", "bind w c|bind x b|none"},
		{"unbindall", "none|none"},
	} {
		g := started(t, dir)
		g.Exec(c[0])
		must(t, g.Save())
		equal(t, started(t, dir).run("bindlist; alias"), c[1])
	}
	equal(t, savedConfig(t, dir), "unbindall\n")
}

func TestTextSurvivesASave(t *testing.T) {
	dir := t.TempDir()
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		`"`, `\`, ";", "\n", "\r", "//", "#", " ", `\x41`, "\x00", "\xff", "\ufeff", "\u2028", "; echo ran",
	}))
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(r, "text"), "")
		g := started(t, dir)
		must(t, g.name.Set(text))
		must(t, g.Bind("x", "kick "+console.Quote(text)))
		must(t, g.Save())

		g = started(t, dir)
		g.Press("x")
		if got, want := g.out.String(), fmt.Sprintf("kicked %q\n", []string{text}); g.name.Get() != text || got != want {
			r.Fatalf("name %q, printed %q, from\n%s", g.name.Get(), got, savedConfig(t, dir))
		}
	})
}

func TestFilesAsSaved(t *testing.T) {
	for text, saved := range map[string]string{
		"\ufeffset fov 100\r\nname \"Zoë\"\r\n": "\ufeffname \"Zoë\"\r\nset fov 70\r\n",
		"set fov 100\rname Zoë":                 "name Zoë\rset fov 70\r",
		"\tSET  Fov\t100 \n// \xe9\nname Zoë;":  "// \xe9\nname Zoë;\nset fov 70\n",
	} {
		g := started(t, folder(t, "config.cfg", text))
		equal(t, fmt.Sprint(g.fov.Get(), g.name.Get(), g.run("fov 70")), "100Zoë")
		must(t, g.Save())
		equal(t, savedConfig(t, g.dir), saved)
	}
	g := started(t, folder(t, "autoexec.cfg", "name Zo\xeb\nfov 100"))
	equal(t, g.printed(), "autoexec.cfg:1: this line is not UTF-8; save the file as plain text in UTF-8")
	equal(t, g.fov.Get(), 100)
}

func TestUnreadableConfigIsNotReplaced(t *testing.T) {
	for cause, text := range map[string]string{
		"UTF-16":         "\xff\xfef\x00o\x00v\x00",
		"limit of 1 MiB": strings.Repeat("\n", console.MaxFileBytes+1),
	} {
		g := started(t, folder(t, "config.cfg", text))
		contains(t, g.run("fov 70"), cause)
		contains(t, fmt.Sprint(g.Save()), cause)
		equal(t, savedConfig(t, g.dir) == text, true)

		must(t, os.Remove(filepath.Join(g.dir, "config.cfg")))
		must(t, g.Save())
		equal(t, savedConfig(t, g.dir), "set fov 70\n")

		must(t, g.name.Set(strings.Repeat("a", console.MaxFileBytes)))
		contains(t, fmt.Sprint(g.Save()), "would be larger")
	}
}

func TestSaveReplacesTheFileBehindALink(t *testing.T) {
	dir := folder(t, "real.cfg", "set a 1\n")
	target := filepath.Join(dir, "real.cfg")
	if err := os.Symlink(target, filepath.Join(dir, "config.cfg")); err != nil {
		t.Skip(err)
	}
	must(t, os.Chmod(target, 0o640))
	before, err := os.Stat(target)
	must(t, err)
	g := started(t, dir)
	g.Exec("fov 70")
	must(t, g.Save())
	after, err := os.Stat(target)
	must(t, err)
	equal(t, os.SameFile(before, after), false) // not rewritten in place
	equal(t, after.Mode(), before.Mode())
	equal(t, savedConfig(t, dir), "set a 1\nset fov 70\n")
	entries, err := os.ReadDir(dir)
	must(t, err)
	equal(t, len(entries), 2)
}

// Whatever the saved config holds, a change that is saved into it wins.
func FuzzSavedConfig(f *testing.F) {
	f.Add("name a; unbindall // c\r\nset fov 100\necho \"", "b\"\n")
	f.Add("alias n \"name x\"\nn\nreset name", "//")
	f.Fuzz(func(t *testing.T, old, name string) {
		g := started(t, folder(t, "config.cfg", old))
		if !g.Exec("name "+console.Quote(name)) || g.Save() != nil {
			return
		}
		if g = started(t, g.dir); !strings.Contains(g.printed(), "stopped") {
			equal(t, g.name.Get(), name)
		}
	})
}

func TestOnlyTheFirstMistakesAreShown(t *testing.T) {
	g := started(t, folder(t, "autoexec.cfg", strings.Repeat("joined\n", 500)+"fov 100"))
	lines := strings.Split(g.printed(), "|")
	equal(t, lines[len(lines)-1], "autoexec.cfg:101: more than 100 mistakes; the rest are not shown")
	equal(t, g.fov.Get(), 100)
}

func TestACheckRefusesAllButTheSavedConfig(t *testing.T) {
	dir := folder(t, "config.cfg", "name bad1\n", "autoexec.cfg", "name bad2\n")
	g := newGame(dir)
	g.name.SetCheck(func(name string) error { return fmt.Errorf("%s will not do", name) })
	contains(t, fmt.Sprint(g.Load([]string{"+name", "bad3"})), "bad3 will not do")
	contains(t, g.run("name bad4"), "autoexec.cfg:1: name stays as it was: bad2 will not do|name stays as it was: bad4")
	must(t, g.Save())
	equal(t, g.name.Get()+savedConfig(t, dir), "bad1name bad1\n")
}
